// Makes a change again on a save that has moved on meanwhile, cell by cell.
import { own } from "../engine/entered.js";
import { identitiesOf, isSame } from "./saves.js";

const namesIn = (...objects) => [...new Set(objects.flatMap((object) => Object.keys(object)))];

/**
 * `present`, with what changed from `from` to `to`. A row that either has altered is never removed.
 * Where both have changed one cell, the change wins, unless it `yields`. `startOf` gives a table that a save lacks.
 */
export function merged(from, to, present, { yields, startOf }) {
  const choose = (was, wanted, now) => (isSame(was, wanted) || (yields && !isSame(was, now)) ? now : wanted);

  function cells(...states) {
    const cell = (name) => choose(...states.map((its) => own(its, name)));
    const chosen = namesIn(...states.toReversed()).map((name) => [name, cell(name)]);
    return Object.fromEntries(chosen.filter(([, its]) => its !== undefined));
  }

  function record(was, wanted, now) {
    if (isSame(was, wanted)) return now;
    if (isSame(was, now)) return wanted;
    return wanted && now ? cells(was ?? {}, wanted, now) : (wanted ?? now);
  }

  function records(...states) {
    const [was, wanted, now] = states.map((its) => new Map(identitiesOf(its).map((id, at) => [id, its[at]])));
    const common = (mine, other) => [...mine.keys()].filter((id) => other.has(id));
    const isMoved = (mine) => !isSame(common(was, mine), common(mine, was));
    const order = isMoved(wanted) && !(yields && isMoved(now)) ? woven(wanted, now, was) : woven(now, wanted, was);
    return order.map((id) => record(was.get(id), wanted.get(id), now.get(id))).filter(Boolean);
  }

  const states = [from, to, present];
  const tables = namesIn(present.tables, to.tables).map((name) => [
    name,
    records(...states.map((its) => own(its.tables, name) ?? startOf(name))),
  ]);
  const [name, values] = [choose(from.name, to.name, present.name), cells(...states.map((its) => its.values))];
  return { ...present, name, values, tables: Object.fromEntries(tables) };
}

/** The keys of `first` in their order, with those that only `second` has, each before the old row that it preceded. */
function woven(first, second, old) {
  const before = new Map();
  const waiting = [];
  for (const id of second.keys()) {
    if (!first.has(id)) waiting.push(id);
    else if (old.has(id)) before.set(id, waiting.splice(0));
  }
  return [...[...first.keys()].flatMap((id) => [...(before.get(id) ?? []), id]), ...waiting];
}
