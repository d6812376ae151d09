// Answers a generator over a table without going through every row each time, by the plan that came with it.
// Whenever that meets a failure it gives no answer, and the plain evaluation decides whether the formula touches it.
import { attempt, Failure } from "./failure.js";
import { add } from "./numbers.js";
import { blankIfEmpty, compare, identity, ListMap } from "./values.js";

/** How many of the first items pass the test. None passes after one has failed. */
function countWhile(items, test) {
  let [low, high] = [0, items.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (test(items[middle])) low = middle + 1;
    else high = middle;
  }
  return low;
}

const unlessFailing = (work) => {
  const result = attempt(work);
  return result instanceof Failure ? null : result;
};
const newGroup = () => ({ rows: [], totals: [0], ladders: new Map() });

/** The rows of one generator, filed from the top under what they must equal, with running totals. */
export class Filing {
  #groups = new ListMap();
  #filed = 0;

  constructor(selection, formulas, world) {
    const { plan, variable, of: [source, item] } = selection;
    const prepared = (node) => node && formulas.part(node);
    this.plan = plan;
    this.isOfEarlier = source.op === "earlier";
    this.rows = world.rows(source.table);
    this.tests = plan.mine.map((mine, at) => [prepared(mine), prepared(plan.theirs[at])]);
    this.wanted = plan.theirs.filter(Boolean).map(prepared);
    this.item = formulas.required(item);
    this.ranking = plan.signs && { mine: plan.ranked.map(prepared), theirs: plan.against.map(prepared) };
    this.frameOf = (row) => ({ world, [variable]: row });
  }

  /** `{ group, count }`: the first `count` of the group's rows pass all but the remaining conditions. */
  find(frame) {
    const end = this.isOfEarlier ? frame.current.index : this.rows.length;
    return unlessFailing(() => {
      for (; this.#filed < end; this.#filed++) this.#file(this.rows[this.#filed]);
      const group = this.#groups.get(this.wanted.map((side) => identity(blankIfEmpty(side(frame))))) ?? newGroup();
      return { group, count: countWhile(group.rows, (row) => row.index < end) };
    });
  }

  /** Null if only going through the rows can tell. */
  total(frame, isCounting) {
    const isKnown = (this.ranking || !this.plan.remaining.length) && (isCounting || this.plan.isItemOwn);
    const { group, count } = (isKnown && this.find(frame)) || {};
    if (!group) return null;
    if (this.ranking) return unlessFailing(() => this.#totalAhead(group, frame, isCounting));
    return isCounting ? count : unlessFailing(() => this.#runningTotal(group, count));
  }

  #file(row) {
    const [frame, keys] = [this.frameOf(row), []];
    for (const [mine, theirs] of this.tests) {
      const value = mine(frame);
      if (theirs) keys.push(identity(blankIfEmpty(value)));
      else if (!value) return;
    }
    this.#groups.get(keys, newGroup).rows.push(row);
  }

  #runningTotal({ rows, totals }, count) {
    while (totals.length <= count) totals.push(add(totals.at(-1), this.item(this.frameOf(rows[totals.length - 1]))));
    return totals[count];
  }

  #totalAhead(group, frame, isCounting) {
    if (!group.ladders.has(isCounting)) {
      group.ladders.set(isCounting, null);
      group.ladders.set(isCounting, this.#ladder(group, isCounting));
    }
    const [ladder, rank] = [group.ladders.get(isCounting), this.ranking.theirs.map((side) => side(frame))];
    if (!ladder || rank.includes(null)) return null;
    const least = this.plan.signs.at(-1).includes("=") ? 1 : 0;
    return ladder.totals[countWhile(ladder.rungs, (rung) => Math.sign(this.#order(rung.rank, rank)) < least)];
  }

  #ladder(group, isCounting) {
    const rungs = group.rows.map(this.frameOf).map((frame) => ({
      rank: this.ranking.mine.map((side) => side(frame)),
      item: isCounting ? 1 : this.item(frame),
    }));
    if (rungs.some((rung) => rung.rank.includes(null))) return null;
    const totals = [0];
    for (const rung of rungs.sort((a, b) => this.#order(a.rank, b.rank))) totals.push(add(totals.at(-1), rung.item));
    return { rungs, totals };
  }

  #order(first, second) {
    const differences = this.plan.signs.map((sign, at) => compare(first[at], second[at]) * (sign[0] === ">" ? -1 : 1));
    return differences.find(Boolean) ?? 0;
  }
}
