// Exact numbers. A whole one that fits is a plain number, which is many times quicker; any other is a Fraction.
import { Failure } from "./failure.js";

const MAX_DIGITS = 300;
export const MAX_BITS = 1000;
const TOO_LARGE = 2n ** BigInt(MAX_BITS);
const SAFE = BigInt(Number.MAX_SAFE_INTEGER);

export class Fraction {
  constructor(over, under) {
    this.over = over;
    this.under = under;
  }

  toString() {
    return this.under === 1n ? `${this.over}` : `${this.over}/${this.under}`;
  }
}

const size = (big) => (big < 0n ? -big : big);
const isSmall = (a, b) => typeof a === "number" && typeof b === "number";
const floorOf = (over, under) => over / under - (over % under < 0n ? 1n : 0n);

export const isNumber = (value) => typeof value === "number" || value instanceof Fraction;
export const isWhole = (number) => typeof number === "number" || number.under === 1n;
export const termsOf = (number) => (typeof number === "number" ? [BigInt(number), 1n] : [number.over, number.under]);
export const bitsOf = (big) => size(big).toString(2).length;

export function gcd(a, b) {
  for ([a, b] = [size(a), size(b)]; b; ) [a, b] = [b, a % b];
  return a;
}

export function ratio(over, under = 1n) {
  if (!under) throw new Failure("division-by-zero");
  const common = gcd(over, under) * (under < 0n ? -1n : 1n);
  [over, under] = [over / common, under / common];
  if (under === 1n && size(over) <= SAFE) return Number(over);
  if (size(over) >= TOO_LARGE || under >= TOO_LARGE) throw new Failure("limit");
  return new Fraction(over, under);
}

export function add(a, b) {
  if (isSmall(a, b) && Number.isSafeInteger(a + b)) return a + b;
  const [[p, q], [r, s]] = [termsOf(a), termsOf(b)];
  return ratio(p * s + r * q, q * s);
}

export const negate = (a) => (typeof a === "number" ? 0 - a : new Fraction(-a.over, a.under));
export const subtract = (a, b) => add(a, negate(b));

export function multiply(a, b) {
  if (isSmall(a, b) && Number.isSafeInteger(a * b)) return a * b + 0; // never a negative zero
  const [[p, q], [r, s]] = [termsOf(a), termsOf(b)];
  return ratio(p * r, q * s);
}

export function divide(a, b) {
  const [[p, q], [r, s]] = [termsOf(a), termsOf(b)];
  return ratio(p * s, q * r);
}

export const floor = (a) => (typeof a === "number" ? a : ratio(floorOf(a.over, a.under)));
export const ceil = (a) => negate(floor(negate(a)));
export const divideDown = (a, b) => floor(divide(a, b));
export const remainder = (a, b) => subtract(a, multiply(b, divideDown(a, b)));
export const abs = (a) => (compareNumbers(a, 0) < 0 ? negate(a) : a);

export function compareNumbers(a, b) {
  if (isSmall(a, b)) return a - b;
  const [[p, q], [r, s]] = [termsOf(a), termsOf(b)];
  return Number(p * s > r * q) - Number(p * s < r * q);
}

export function power(base, exponent) {
  if (!isWhole(exponent)) throw new Failure("bad-power");
  const [[p, q], [times]] = [termsOf(base), termsOf(exponent)];
  if (BigInt(Math.max(bitsOf(p), bitsOf(q)) - 1) * size(times) > MAX_BITS) throw new Failure("limit");
  return times < 0n ? ratio(q ** -times, p ** -times) : ratio(p ** times, q ** times);
}

/** Halves go away from zero, as in Excel. */
export function round(number, digits = 0) {
  if (typeof digits !== "number" || Math.abs(digits) > MAX_DIGITS) throw new Failure("bad-argument");
  const [[p, q], scale] = [termsOf(number), 10n ** BigInt(Math.abs(digits))];
  const [up, down] = digits < 0 ? [1n, scale] : [scale, 1n];
  const rounded = (2n * size(p) * up + q * down) / (2n * q * down);
  return ratio((p < 0n ? -rounded : rounded) * down, up);
}

/** `12`, `-0.5` or `7/12`. Anything else gives null. */
export function readNumber(text) {
  const [, sign, whole, decimals = "", under = "1"] =
    /^([-+]?)(\d{1,300})(?:\.(\d{1,300})|\/(0*[1-9]\d{0,299}))?$/.exec(text) ?? [];
  if (!whole || whole.length + decimals.length > MAX_DIGITS) return null;
  return ratio(BigInt(sign + whole + decimals), BigInt(under) * 10n ** BigInt(decimals.length));
}

/** For drawing only. */
export const roughly = (number) => (typeof number === "number" ? number : Number(number.over) / Number(number.under));
