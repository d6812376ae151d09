export function mountArmy() {}
