// Counts and ratings in lists of rows, as in `2x Pistol` and `Pierce (2)`, and what becomes of them in a join.
import { Failure } from "./failure.js";
import { compareNumbers, negate, readNumber } from "./numbers.js";

export const MAX_TIMES = 9999;
// An X by itself, as in `(X)`, `X+`, `Anti-X` and `Xd6`; not that of `X-ray`.
export const PLACEHOLDER = /(?<![\p{L}\p{N}_])X(?=[dD]\d|(?![\p{L}\p{N}_]|-[\p{L}_]))/gu;

export const withRating = (text, rating) => (rating ? text.replace(PLACEHOLDER, () => rating) : text);
export const withCount = (name, times) => (times === 1 ? name : `${times}x ${name}`);
/** As a cell may hold it. */
export const speltWith = (key, row) => withCount(row.rating ? `${key} (${row.rating})` : key, row.times);

/** `4+` and `6"` are amounts, and `2d6` is not. */
function amountOf(rating) {
  const [, sign, whole, decimals = "0"] = /^([-+−]?)\s*(\d{1,15})(?:[.,](\d{1,15}))?\D*$/.exec(rating) ?? [];
  return whole ? readNumber(`${sign.replace("−", "-")}${whole}.${decimals}`) : null;
}

/** The first, unless the second has a better rating. */
function better(first, second) {
  const [a, b] = [first, second].map((row) => {
    const amount = amountOf(row.rating);
    return { kind: Boolean(row.rating) + (amount !== null), worth: row.isScore ? negate(amount ?? 0) : (amount ?? 0) };
  });
  return (b.kind - a.kind || compareNumbers(b.worth, a.worth)) > 0 ? second : first;
}

function counted(row, times) {
  if (times > MAX_TIMES) throw new Failure("limit");
  return row.with({ times });
}

/** Each row once, where it first stands. Its counts add up, and its best rating holds. */
export function joined(lists) {
  const rows = new Map();
  for (const row of lists.flat().filter(Boolean)) {
    const known = rows.get(row.plain);
    rows.set(row.plain, known ? counted(better(known, row), known.times + row.times) : row);
  }
  return [...rows.values()];
}

export function repeatedList(rows, times) {
  if (typeof times !== "number" || times < 0) throw new Failure("bad-argument");
  return times ? rows.filter(Boolean).map((row) => counted(row, row.times * times)) : [];
}

const found = (rows, row) => (rows ?? []).filter((its) => its && its.plain === row?.plain);

export const timesIn = (rows, row) => found(rows, row).reduce((sum, its) => sum + its.times, 0);

export function ratingIn(rows, row, world) {
  const held = found(rows, row);
  if (!held.length) return 0;
  const best = held.reduce(better);
  const amount = amountOf(best.rating);
  if (amount === null) throw new Failure("blank", { what: world.nameOf(best) });
  return amount;
}
