// The row that a roll or a card leads to. `settings` come from site/tools/rolls.py.
import { element } from "../dom.js";
import { attempt, Failure } from "../engine/failure.js";
import { View } from "../engine/values.js";
import { failed, isBlank, orFailure, shownIn } from "../tools/results.js";
import { labelOf } from "../tools/words.js";

const LONGEST_IN_LINE = 28; // letters

/** `{ field, value }`, of a column or a formula. */
function read(world, row, { table, column, node }) {
  const { rules } = world;
  if (!column) return { field: { type: rules.nodes[node] }, value: attempt(() => world.run(rules.nodes[node], row)) };
  return {
    field: rules.tables.get(table).columns.get(column),
    value: attempt(() => world.member(rules.row(table, row.index), column)),
  };
}

const inWords = (world, { field, value }) =>
  value instanceof Failure ? failed(value) : orFailure(() => shownIn(world, value, field));
const filledLines = (world, row, { lines }) =>
  lines.map((line) => read(world, row, line)).filter(({ value }) => !isBlank(value));

/** Children for `element`. Null if the table gives its rows no names. */
function headingOf(world, row, { heading }) {
  if (heading) return inWords(world, read(world, row, heading));
  return world.rules.tables.get(row.table).columns.has("name") || world.rules.tables.get(row.table).names
    ? world.nameOf(row)
    : null;
}

/** For a list: its name or, failing that, the first thing that it says. */
export function inShort(world, row, settings) {
  const [first] = filledLines(world, row, settings).filter(({ value }) => !(value instanceof View));
  return headingOf(world, row, settings) ?? (first ? inWords(world, first) : world.nameOf(row));
}

/** All that it says. What is blank is left out. */
export function inFull(world, row, settings) {
  const heading = headingOf(world, row, settings);
  const lines = filledLines(world, row, settings).map((line) => {
    const words = element("div", {}, inWords(world, line));
    const label = line.field.label && element("span", {}, labelOf(line.field));
    const isSentence = line.field.type.kind === "prose" || words.textContent.length > LONGEST_IN_LINE;
    return element("div", { className: isSentence || !label ? "said" : "stated" }, label, " ", words, " ");
  });
  return [heading && element("h2", {}, heading), " ", lines];
}
