// `chance` and `mean`, worked out over every way that their dice and cards can fall.
import { either, MAX_DICE, readDice, repeated, totalOf, waysOf } from "./dice.js";
import { Failure } from "./failure.js";
import { gcd, ratio, termsOf } from "./numbers.js";

const MAX_OUTCOMES = 200_000;
const MAX_ROLLED_COUNT = 400; // dice in a pool whose size is a roll

/** Calls `visit` with a frame for each result of all these rolls together, and the ways in which it comes up. */
function eachFall(rolls, frame, hands, visit) {
  const outcomes = rolls.reduce((count, [, ways]) => count * ways.size, hands);
  if (!outcomes || outcomes > MAX_OUTCOMES) throw new Failure("limit");
  frame.world.goThrough(outcomes);
  const inner = { ...frame };
  (function fall(at, count) {
    if (at === rolls.length) return visit(inner, count);
    for (const [result, its] of rolls[at][1]) {
      inner[rolls[at][0].variable] = result;
      fall(at + 1, count * its);
    }
  })(0, 1n);
}

function eachHand(draws, deck, frame, visit) {
  if (!draws.length) return visit();
  for (const card of deck) {
    frame[draws[0].variable] = card;
    eachHand(draws.slice(1), draws.length > 1 ? deck.filter((its) => its !== card) : [], frame, visit);
  }
}

/** The rolls in a draw's arguments are made first. They say which dice it rolls, and how many. */
function waysToFall(draw, frame, formulas) {
  const rolls = draw.draws.map((its) => [its, waysToFall(its, frame, formulas)]);
  const [notation, reroll, explosions, times] = draw.of.map((part, at) => {
    if (!part) return () => null;
    const isNeeded = at === 0 || at === 3;
    const run = isNeeded ? formulas.required(part, formulas.quiet(part)) : formulas.quiet(part);
    if (draw.rolled[at]) return run;
    const known = (isNeeded ? formulas.required(part) : formulas.part(part))(frame);
    return () => known;
  });
  const pools = new Map();
  eachFall(rolls, frame, 1, (inner, ways) => {
    const dice = readDice(notation(inner), reroll(inner), explosions(inner), draw.countsMisses);
    const count = times(inner) ?? 1;
    if (typeof count !== "number" || count < 0) throw new Failure("bad-dice", { what: `${count}` });
    if (count > (draw.rolled[3] ? MAX_ROLLED_COUNT : MAX_DICE)) throw new Failure("limit");
    const counts = pools.get(dice) ?? pools.set(dice, new Map()).get(dice);
    counts.set(count, (counts.get(count) ?? 0n) + ways);
  });
  const pool = (dice, counts) => (draw.of[3] ? repeated(counts, waysOf(dice)) : waysOf(dice));
  return either([...pools].map(([dice, counts]) => [pool(dice, counts), totalOf(counts)]));
}

export function expectation(node, formulas) {
  const body = formulas.required(node.of[0], formulas.quiet(node.of[0]));
  const [cards, dice] = [true, false].map((isCard) => node.draws.filter((draw) => Boolean(draw.isCard) === isCard));
  const deck = cards[0]?.of[0].value.cards;
  const hands = cards.reduce((count, _, at) => count * Math.max(0, deck.length - at), 1);
  return (frame) => {
    const rolls = dice.map((draw) => [draw, waysToFall(draw, frame, formulas)]);
    let [over, under] = [0n, 1n];
    eachFall(rolls, frame, hands, (inner, ways) => {
      eachHand(cards, deck, inner, () => {
        const outcome = body(inner);
        const [p, q] = termsOf(typeof outcome === "boolean" ? Number(outcome) : outcome);
        const scale = q / gcd(under, q);
        [over, under] = [over * scale + (ways * p * under * scale) / q, under * scale];
      });
    });
    return ratio(over, rolls.reduce((all, [, ways]) => all * totalOf(ways), under * BigInt(hands)));
  };
}
