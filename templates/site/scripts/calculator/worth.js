// What a calculator's formulas tell about its inputs: what a tick or a row is worth, and whether counts matter.
import { attempt } from "../engine/failure.js";
import { isNumber, negate } from "../engine/numbers.js";
import { shownIn } from "../tools/results.js";

const KEEP_A_SUM = ["+", "-", "min", "max"]; // a term under these still reads as "so much more"

/** The node and all those under it. */
export function nodesIn(roots) {
  const found = new Set(roots.filter(Boolean));
  for (const node of found) for (const part of [...node.of, ...node.draws]) if (part) found.add(part);
  return [...found];
}

const isVariable = (node, name) => node?.op === "variable" && node.variable === name;
const isInput = (node, field) => node?.op === "member" && node.name === field.name && isVariable(node.of[0], "current");

/** `[node, sign]` for each term of a sum. */
function termsIn(node, sign = 1) {
  if (!KEEP_A_SUM.includes(node.op)) return [[node, sign]];
  return node.of.flatMap((part, at) => termsIn(part, node.op === "-" && at ? -sign : sign));
}

/** Where a result adds `2 if charging else 0`, and nothing else reads the tick. */
function worthOfTick(world, outputs, field) {
  const readers = outputs.filter((its) => nodesIn([its.formula]).some((node) => isInput(node, field)));
  if (readers.length !== 1 || readers[0].hidden) return null;
  const terms = termsIn(readers[0].formula).filter(([term]) => nodesIn([term]).some((node) => isInput(node, field)));
  const [
    [
      {
        op,
        of: [test, then, otherwise],
      },
      sign,
    ],
  ] = terms;
  if (terms.length > 1 || op !== "choice" || !isInput(test, field) || otherwise.value !== 0) return null;
  const worth = nodesIn([then]).some((node) => isVariable(node, "current")) ? null : attempt(() => world.run(then));
  if (!isNumber(worth)) return null;
  const { type, unit } = readers[0];
  const signed = sign < 0 ? negate(worth) : worth;
  if (type.style !== "percent") return shownIn(world, signed, { type: { style: "signed" }, unit });
  return world.write(signed, "percent").replace(/^(?!−)/, "+");
}

/** The columns of numbers that are read from the chosen rows. */
function columnsRead(nodes, field, columns) {
  const isOver = ({ op, of: [source, , ...tests] }) =>
    op === "selection" && nodesIn([source, ...tests]).some((its) => isInput(its, field));
  const variables = nodes.filter(isOver).map((selection) => selection.variable);
  const isChosen = (node) => isInput(node, field) || variables.some((name) => isVariable(node, name));
  const names = new Set(nodes.filter((node) => node.op === "member" && isChosen(node.of[0])).map((node) => node.name));
  return columns.filter((column) => names.has(column.name));
}

function worthOfRows(world, nodes, field) {
  const numbers = [...world.rules.tables.get(field.type.of).columns.values()].filter(
    (its) => its.type.kind === "number",
  );
  const [read, isSigned] = [columnsRead(nodes, field, numbers), (column) => column.type.style === "signed"];
  // A row with several numbers has no one worth. A list may be passed on to another calculator, which then reads it.
  const likely =
    field.type.kind === "row"
      ? [numbers.length === 1 ? read : []]
      : [read, (read.length ? read : numbers).filter(isSigned)];
  const [column] = likely.find((columns) => columns.length === 1) ?? [];
  return (
    column &&
    ((row) => {
      const worth = attempt(() => world.member(row, column.name));
      return isNumber(worth) ? shownIn(world, worth, column) : null;
    })
  );
}

/** A long drop-down is cut up by the first of these columns that the table has. */
const HEADINGS = ["faction", "category", "group"];

function headingOfRows(world, field) {
  const { columns } = world.rules.tables.get(field.type.of);
  const name = HEADINGS.find((its) => ["text", "row"].includes(columns.get(its)?.type.kind));
  return (
    name &&
    ((row) => {
      const heading = attempt(() => world.write(world.member(row, name)));
      return typeof heading === "string" ? heading : "";
    })
  );
}

/** Options for an input's `control`. */
export function hintsFor(world, calculator, field) {
  const outputs = [...calculator.outputs.values()];
  if (field.type.kind === "boolean") return { worth: worthOfTick(world, outputs, field) };
  if (!["row", "list"].includes(field.type.kind) || !field.type.of) return {};
  const nodes = nodesIn([...outputs.map((its) => its.formula), ...calculator.warnings.map((its) => its.when)]);
  const isAsked = (op) =>
    nodes.some((node) => node.op === op && nodesIn([node.of[0]]).some((its) => isInput(its, field)));
  return {
    note: worthOfRows(world, nodes, field),
    group: headingOfRows(world, field),
    isCounted: isAsked("times"),
    isRated: isAsked("rating"),
  };
}
