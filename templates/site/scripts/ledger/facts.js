// What a row or a calculator comes to, in few words.
import { element } from "../dom.js";
import { attempt, Failure } from "../engine/failure.js";
import { plainText } from "../engine/prose.js";
import { dataValue, failed, isBlank, shownIn, warningList, warningsOf } from "../tools/results.js";
import { labelOf } from "../tools/words.js";
import { inOrder, labelIn } from "./form.js";

/** `{ data, words }`, or null for a blank. */
export function resultOf(world, context, field) {
  const found = attempt(() => {
    const value = world.member(context, field.name);
    return isBlank(value) ? null : { data: dataValue(world, value), words: shownIn(world, value, field) };
  });
  return found instanceof Failure ? { words: failed(found) } : found;
}

/** Each result that is not blank, after its label. */
export function facts(world, context, fields) {
  const parts = fields.map((field) => [field, resultOf(world, context, field)]).filter(([, result]) => result);
  return (
    parts.length > 0 &&
    element(
      "span",
      { className: "facts" },
      parts.map(([field, { data, words }]) => [
        element(
          "span",
          { "data-column": field.name, "data-value": data },
          element("small", {}, labelOf(field)),
          " ",
          element("b", {}, words),
        ),
        " ",
      ]),
    )
  );
}

export const resultsIn = (table, plan) => plan.results.map((name) => table.columns.get(name));

/** What was typed in a row, or stands in for that: "Turn 3 · Red · Hire · Number 2". */
export function headline(world, row, plan) {
  const table = world.rules.tables.get(row.table);
  const parts = inOrder(table).map((field) =>
    attempt(() => {
      const [value, label] = [world.member(row, field.name), labelIn(plan, field)];
      if (isBlank(value) || value === false) return "";
      const text = plainText(world, value, field.type.style);
      return (
        { boolean: label, number: [label, text, field.unit].filter(Boolean).join("\u00a0") }[field.type.kind] ?? text
      );
    }),
  );
  return parts.filter((part) => part && !(part instanceof Failure)).join(" · ");
}

/** A calculator that has no inputs, and so tells how things stand. */
export function summary(world, name) {
  const [calculator, call] = [world.rules.calculators.get(name), world.call(name)];
  const outputs = [...calculator.outputs.values()].filter((field) => !field.hidden && field.type.kind !== "view");
  return element(
    "section",
    { className: "summary", "data-calculator": name },
    element("h3", {}, calculator.title),
    facts(world, call, outputs),
    warningList(warningsOf(world, call)),
  );
}
