// Dice notation and its exact odds. "Ways" are a Map from each result to the number of ways (a BigInt) it comes up.
import { Failure } from "./failure.js";
import { bitsOf, gcd, MAX_BITS } from "./numbers.js";

export const MAX_DICE = 100;
const [MAX_KEPT_POOL, MAX_EXPLOSIONS, EXPLOSIONS, MAX_RESULTS, MAX_KEEPING_STEPS] = [20, 20, 9, 2000, 5_000_000];
const DICE_KEPT = 500;

const SPELLINGS = [["−", "-"], ["≥", ">="], ["≤", "<="], ["+-", "-"], ["--", "+"]];
const TERM = new RegExp(
  String.raw`(?<sign>[+-]|^)(?:(?<count>\d{0,6})d(?<sides>\d{1,6}|%|av)(?<explodes>!)?` +
    String.raw`(?:k(?<end>[hl])(?<kept>\d{1,6})|(?<test>[<>]=?)(?<target>-?\d{1,6})(?<orMore>\+(?![\dd]))?)?` +
    String.raw`|(?<constant>\d{1,6}))`,
  "g",
);
const REROLL_WORDS = new Map([
  ["", []], ["none", []], ["0", []], ["ones", [1]], ["1s", [1]],
  ["failures", "failures"], ["misses", "failures"], ["successes", "successes"], ["hits", "successes"],
]);

const upTo = (last) => Array.from({ length: last }, (_, at) => at + 1);
const sumOf = (items, each) => items.reduce((sum, item) => sum + each(item), 0);

function facesOf(sides) {
  if (sides === "av") return [2, 3, 3, 4, 4, 5];
  if (sides === "66") return upTo(6).flatMap((tens) => upTo(6).map((units) => 10 * tens + units));
  return upTo(sides === "%" ? 100 : Math.min(Number(sides), MAX_RESULTS + 1));
}

function readReroll(given) {
  if (typeof given === "string") {
    const word = given.toLowerCase().trim().replace(/\s+/g, " ");
    if (REROLL_WORDS.has(word)) return REROLL_WORDS.get(word);
    if (!/^\d{1,4}(( ?, ?| )\d{1,4})*$/.test(word)) throw new Failure("bad-argument");
    given = word.match(/\d+/g).map(Number);
  }
  const faces = [given].flat().filter(Boolean);
  if (faces.some((face) => typeof face !== "number")) throw new Failure("bad-argument");
  return faces;
}

/** Dice of one kind, such as the `3d6kh2` of `3d6kh2+1`. `isHit` is null without a target. */
function termOf({ sign, count, sides, explodes, end, kept, test, target }, explosions, unreadable) {
  const [faces, number] = [facesOf(sides), Number(count || 1)];
  if (!faces.length || Number(kept ?? 0) > number) throw unreadable();
  if (explodes && (faces.length === 1 || test?.includes("<"))) throw unreadable();
  const edge = Number(target) + (test === ">" || test === "<=");
  return {
    sign: sign === "-" ? -1 : 1,
    count: number,
    faces,
    isHit: test ? (face) => face >= edge === test.includes(">") : null,
    keeps: kept ? { isHighest: end === "h", count: Number(kept) } : null,
    explosions: explodes ? explosions : null,
  };
}

function checkSize(terms) {
  const throws = (term) => 1 + (term.explosions ?? 0);
  const results = (term) => (term.isHit ? 2 : term.faces.length) * throws(term);
  const isTooManyKept = (term) =>
    Math.max(term.count, term.faces.length) > MAX_KEPT_POOL ||
    (term.count ** 2 * results(term) ** 2 * term.keeps.count) / 2 > MAX_KEEPING_STEPS;
  if (
    sumOf(terms, (term) => term.count) > MAX_DICE ||
    sumOf(terms, (term) => term.count * (term.isHit ? 1 : term.faces.at(-1)) * throws(term)) > MAX_RESULTS ||
    sumOf(terms, (term) => term.faces.at(-1)) > MAX_RESULTS ||
    terms.some((term) => term.keeps && isTooManyKept(term))
  ) throw new Failure("limit");
}

function withReroll(terms, reroll) {
  const isListed = Array.isArray(reroll);
  const isAbsent = (face) => terms.length && !terms.some((term) => term.faces.includes(face));
  if (isListed ? reroll.some(isAbsent) : terms.some((term) => !term.isHit)) throw new Failure("bad-argument");
  const isRerolled = (term, face) => (isListed ? reroll.includes(face) : term.isHit(face) === (reroll === "successes"));
  return terms.map((term) => ({ ...term, rerolled: new Set(term.faces.filter((face) => isRerolled(term, face))) }));
}

function parsed(notation, reroll, explosions, countsMisses) {
  const unreadable = () => new Failure("bad-dice", { what: notation });
  const text = SPELLINGS.reduce((its, pair) => its.replaceAll(...pair), notation.toLowerCase().replace(/\s/g, ""));
  const matches = [...text.matchAll(TERM)];
  const found = matches.map((its) => its.groups);
  const isWhole = text && matches.map((its) => its[0]).join("") === text;
  if (!isWhole || found.some((its) => its.orMore && its.test !== ">=")) throw unreadable();
  const rolled = found.filter((its) => its.sides);
  const isInRange = typeof explosions === "number" && explosions >= 0 && explosions <= MAX_EXPLOSIONS;
  if (rolled.length && explosions !== null && !isInRange) throw new Failure("bad-argument");
  const terms = rolled.map((its) => termOf(its, explosions ?? EXPLOSIONS, unreadable));
  checkSize(terms);
  if (explosions !== null && terms.length && terms.every((term) => term.explosions === null)) throw unreadable();
  const isOneTest = found.length === 1 && found[0].test && terms[0].count === 1 && !found[0].explodes;
  if (countsMisses && !isOneTest) throw unreadable();
  const bonus = sumOf(found, (its) => Number(its.sign + (its.constant ?? 0)));
  return { terms: withReroll(terms, readReroll(reroll)), bonus, countsMisses };
}

const diceRead = new Map();

/** `{ terms, bonus, countsMisses }`, and the same object when asked again. A plain number passes. */
export function readDice(notation, reroll = null, explosions = null, countsMisses = false) {
  const key = `${countsMisses} ${explosions} ${typeof reroll} ${reroll}\0${notation}`;
  if (!diceRead.has(key)) {
    if (diceRead.size >= DICE_KEPT) diceRead.clear();
    diceRead.set(key, parsed(notation, reroll, explosions, countsMisses));
  }
  return diceRead.get(key);
}

const surely = (result) => new Map([[result, 1n]]);
const addWays = (ways, result, count) => count && ways.set(result, (ways.get(result) ?? 0n) + count);
export const totalOf = (ways) => [...ways.values()].reduce((sum, count) => sum + count, 0n);

function simplified(ways) {
  const common = [...ways.values()].reduce((known, count) => (known === 1n ? known : gcd(known, count)), 0n);
  return new Map([...ways].sort(([a], [b]) => a - b).map(([result, count]) => [result, count / common]));
}

function plus(first, second, sign = 1) {
  const ways = new Map();
  for (const [a, left] of first) for (const [b, right] of second) addWays(ways, a + sign * b, left * right);
  return ways;
}

function oneDie({ faces, isHit, rerolled, explosions }) {
  const again = BigInt(faces.filter((face) => rerolled.has(face)).length);
  let die = null;
  for (let throws = 0; throws <= (explosions ?? 0); throws++) {
    const [next, ifPlain] = [new Map(), surely(0).set(0, die ? totalOf(die) : 1n)];
    for (const face of faces) {
      const [score, count] = [isHit ? Number(isHit(face)) : face, again + BigInt(rerolled.has(face) ? 0 : faces.length)];
      for (const [more, its] of die && face === faces.at(-1) ? die : ifPlain) addWays(next, score + more, count * its);
    }
    die = simplified(next);
  }
  return die;
}

/** From the best result down, each number of the remaining dice is tried on it. */
function keeping(die, count, { isHighest, count: kept }) {
  let placed = [surely(0)]; // by the number of dice placed so far
  for (const [result, its] of isHighest ? [...die].reverse() : die) {
    const next = Array.from({ length: count + 1 }, () => new Map());
    placed.forEach((totals, used) => {
      for (let more = 0, factor = 1n; used + more <= count; more++) {
        const gain = result * Math.max(0, Math.min(more, kept - used));
        for (const [total, ways] of totals) addWays(next[used + more], total + gain, ways * factor);
        factor = (factor * its * BigInt(count - used - more)) / BigInt(more + 1);
      }
    });
    placed = next;
  }
  return placed[count];
}

const waysKnown = new WeakMap();

/** Lowest result first. */
export function waysOf(dice) {
  if (!waysKnown.has(dice)) {
    let total = surely(dice.bonus);
    for (const term of dice.terms) {
      const die = oneDie(term);
      if (term.keeps) total = plus(total, keeping(die, term.count, term.keeps), term.sign);
      else for (let rolled = 0; rolled < term.count; rolled++) total = plus(total, die, term.sign);
    }
    if (dice.countsMisses) total = new Map([...total].map(([hits, count]) => [Number(hits === 0), count]));
    waysKnown.set(dice, simplified(total));
  }
  return waysKnown.get(dice);
}

/** One of these `[ways, count]`, each chosen in so many ways. */
export function either(rolls) {
  if (rolls.length === 1) return rolls[0][0];
  const totals = rolls.map(([ways]) => totalOf(ways));
  const [all, common] = [new Map(), totals.reduce((a, b) => (a / gcd(a, b)) * b)];
  rolls.forEach(([ways, count], at) => {
    const factor = (count * common) / totals[at];
    for (const [result, its] of ways) addWays(all, result, its * factor);
  });
  return simplified(all);
}

/** The total of as many rolls of `each` as `counts` gives. */
export function repeated(counts, each) {
  const [most, results, total] = [Math.max(...counts.keys()), [...each.keys()], totalOf(each)];
  const [low, high] = [results[0], results.at(-1)];
  if (most * Math.max(high - low, high, -low) > MAX_RESULTS) throw new Failure("limit");
  if (bitsOf(totalOf(counts)) + most * bitsOf(total) > 8 * MAX_BITS) throw new Failure("limit");
  let ways = new Map();
  for (let count = most, scale = 1n; count >= 0; count--, scale *= total) {
    ways = plus(ways, each);
    addWays(ways, 0, (counts.get(count) ?? 0n) * scale);
  }
  return simplified(ways);
}
