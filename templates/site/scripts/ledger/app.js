export function mountLedger() {}
