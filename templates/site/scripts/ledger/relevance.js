// Which of a row's optional fields matter, found by trying them: one matters if filling it in changes what the row
// shows or posts to other rows, or ends a warning. A warning that it only raises is no reason to ask for it.
import { isRequired } from "../engine/cells.js";
import { attempt, Failure } from "../engine/failure.js";
import { compareNumbers } from "../engine/numbers.js";
import { exactForm } from "../engine/prose.js";
import { Day, Quotation, Roll } from "../engine/values.js";

const MOST_ROWS_TRIED = 100;
const NUMBERS_TRIED = [1, 0, 2, 10, 100, 1000];

function numbersFor(trial, field) {
  const [low, high] = trial.range(field, trial.row);
  const isWithin = (number) =>
    number !== null && compareNumbers(number, low ?? number) * compareNumbers(number, high ?? number) <= 0;
  return [...new Set([...NUMBERS_TRIED, low, high].filter(isWithin))];
}

/** What it might hold. The first and the last are far apart. */
function samplesFor(trial, field) {
  const rows = field.type.of ? trial.rows(field.type.of).slice(0, MOST_ROWS_TRIED) : [];
  const makers = {
    number: () => numbersFor(trial, field),
    row: () => rows,
    list: () => rows.map((row) => [row]),
    boolean: () => [true],
    text: () => ["…"],
    prose: () => [new Quotation(["…"])],
    date: () => [new Day("0001-01-01"), new Day("9999-12-31")],
    roll: () => [new Roll(1, 1)],
  };
  return makers[field.type.kind]?.() ?? [];
}

function outcomeOf(trial, columns) {
  const results = columns.map((name) => attempt(() => exactForm(trial, trial.member(trial.row, name))));
  return JSON.stringify(results.map((its) => (its instanceof Failure ? [its.code] : its)));
}

/**
 * A Map from those of the `optional` fields that matter to the values with which they do: all such for a list, whose
 * items are tried one by one. `typed` holds the row's other values; any that it lacks is made up.
 */
export function whatMatters(trial, table, plan, typed, optional) {
  const watched = [...plan.results, ...plan.posted];
  const holds = ({ when }) => attempt(() => trial.run(when, trial.row)) === true;
  const lacking = [...table.columns.values()].filter((field) => isRequired(field, table) && !typed.has(field.name));
  trial.with(typed);
  const samples = new Map([...optional, ...lacking].map((field) => [field, samplesFor(trial, field)]));
  const found = new Map();
  // One field may count only once another is filled in, so each is tried among the others: all low, then all high.
  for (const end of [0, -1]) {
    const others = [...samples].filter(([{ type }]) => type.kind !== "list" && (end || type.kind !== "boolean"));
    const filled = [...typed, ...others.map(([field, its]) => [field.name, its.at(end) ?? null])];
    for (const field of optional.filter((its) => its.type.kind === "list" || !found.has(its))) {
      const tried = (value) => trial.with(new Map([...filled, [field.name, value]]));
      const [blank, warnings] = [outcomeOf(tried(null), watched), table.warnings.filter(holds)];
      const matters = (value) => outcomeOf(tried(value), watched) !== blank || !warnings.every(holds);
      const known = found.get(field) ?? [];
      const untried = samples.get(field).filter((value) => !known.includes(value));
      const more = field.type.kind === "list" ? untried.filter(matters) : untried.some(matters) ? untried : [];
      if (more.length) found.set(field, [...known, ...more]);
    }
  }
  return found;
}
