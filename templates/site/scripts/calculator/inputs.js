// From the cells of a calculator's form to its call, and the cells that it starts with.
import { isEmpty, readCell } from "../engine/cells.js";
import { attempt, Failure } from "../engine/failure.js";
import { ceil } from "../engine/numbers.js";

const MOST_TRIED = 12;

export const isNeeded = (field) =>
  !field.optional && !field.formula && field.default === null && !["boolean", "list"].includes(field.type.kind);

/** The input's value, null for its default, or a Failure. */
function valueOf(world, field, cell) {
  if (field.type.kind === "list" && Array.isArray(cell) && isEmpty(cell)) return [];
  return attempt(() => readCell(cell, field, world.rules, world.keysOf));
}

/** `{ call }`; or the inputs that are `missing`, and the `faults` of the others by field, or by null if of none. */
export function called(world, calculator, cellFor) {
  const given = [...calculator.inputs.values()].map((field) => [field, valueOf(world, field, cellFor(field))]);
  const faults = new Map(given.filter(([, value]) => value instanceof Failure));
  for (const [field, value] of given.filter(
    ([its, value]) => (its.min || its.max) && value !== null && !faults.has(its),
  )) {
    const alone = attempt(() => world.call(calculator.name, new Map([[field.name, value]])));
    if (alone instanceof Failure) faults.set(field, alone);
  }
  const missing = given.filter(([field, value]) => value === null && isNeeded(field)).map(([field]) => field);
  if (faults.size || missing.length) return { faults, missing };
  const call = attempt(() => world.call(calculator.name, new Map(given.map(([field, value]) => [field.name, value]))));
  return call instanceof Failure ? { faults: faults.set(null, call), missing } : { call, faults, missing };
}

function candidatesFor(world, field) {
  if (field.type.kind === "row")
    return world
      .rows(field.type.of)
      .slice(0, MOST_TRIED)
      .map((row) => world.keyOf(row));
  const [low] = world.range(field);
  return field.whole && low !== null ? [`${ceil(low)}`, `${ceil(low)}`.replace(/^0$/, "1")] : [];
}

/** By field, where the author gives no default: the first row, or the least whole number, that raises no warning. */
export function startsOf(world, calculator) {
  const needed = [...calculator.inputs.values()].filter(isNeeded).map((field) => [field, candidatesFor(world, field)]);
  const starts = new Map(needed.map(([field, [first]]) => [field, first]));
  const warningsWith = (field, cell) => {
    const { call } = called(world, calculator, (its) => (its === field ? cell : starts.get(its)));
    return (call && attempt(() => world.raised(call)).length) ?? Infinity;
  };
  for (const [field, cells] of calculator.warnings.length ? needed : []) {
    const count = warningsWith(field, cells[0]);
    if (count > 0) starts.set(field, cells.find((cell) => warningsWith(field, cell) < count) ?? cells[0]);
  }
  return starts;
}
