export function mountRoll() {}
