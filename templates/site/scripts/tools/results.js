// Values, prose, tables and warnings, as they stand in a page.
import { element } from "../dom.js";
import { withRating } from "../engine/counts.js";
import { attempt, Failure } from "../engine/failure.js";
import { isNumber } from "../engine/numbers.js";
import { deeper, exactForm } from "../engine/prose.js";
import { Call, identity, Passage, View } from "../engine/values.js";
import { failureInWords, labelOf } from "./words.js";

const TAGS = ["br", "code", "em", "mark", "s", "small", "strong", "sub", "sup", "u"];
// Units that are written as part of their number.
const SIGNS = new Map([
  ['"', "″"],
  ["″", "″"],
  ["”", "″"],
  ["°", "°"],
  ["+", "+"],
]);

function quoted(world, pieces, quotation, depth) {
  return pieces.map((piece) => {
    if (piece.insert) return shown(world, world.run(piece.insert, quotation.context), piece.insert, depth);
    if (piece.label)
      return piece.address ? element("a", { className: "rule", href: piece.address }, piece.label) : piece.label;
    if (!piece.children) return withRating(piece.set ?? piece, quotation.rating);
    const inside = quoted(world, piece.children, quotation, depth);
    if (piece.tag === "footnote") return [" (", inside, ")"];
    if (piece.tag === "sc") return element("span", { className: "small-capitals" }, inside);
    return TAGS.includes(piece.tag) ? element(piece.tag, {}, inside) : inside;
  });
}

/** Children for `element`. Throws a Failure if a formula in its prose does. */
export function shown(world, value, { style = "" } = {}, depth = 0) {
  if (value instanceof Passage) {
    return value.parts.map((part) => (part.pieces ? quoted(world, part.pieces, part, deeper(world, depth)) : part));
  }
  if (value instanceof View) return viewTable(world, value);
  if (value instanceof Call) {
    const outputs = [...world.rules.calculators.get(value.calculator).outputs.values()].filter((its) => !its.hidden);
    const lines = outputs.map((its) => [labelOf(its), " ", shownIn(world, world.member(value, its.name), its)]);
    return lines.flatMap((line) => [element("br"), line]).slice(1);
  }
  if (!Array.isArray(value)) return world.write(value, style);
  return value
    .filter((item) => item !== null)
    .flatMap((item) => [", ", shown(world, item, { style }, depth)])
    .slice(1);
}

/** The same for a field's value, with its unit. */
export function shownIn(world, value, { type, unit }) {
  if (!unit || !isNumber(value)) return shown(world, value, type);
  return [shown(world, value, type), SIGNS.get(unit) ?? element("span", { className: "unit" }, `\u00a0${unit}`)];
}

/** Whether there would be nothing to see. */
export const isBlank = (value) => value === null || value === "" || value.length === 0 || value.parts?.length === 0;

export const failed = (failure) => element("span", { className: "failure" }, failureInWords(failure));

/** What the work gives, or its failure in words. */
export function orFailure(work) {
  const result = attempt(work);
  return result instanceof Failure ? failed(result) : result;
}

/** For an output's `data-value`: what `eval --json` gives, with `yes` and `no` for ticks, and a list as JSON. */
export function dataValue(world, value) {
  const form = exactForm(world, value);
  if (typeof form === "boolean") return form ? "yes" : "no";
  return typeof form === "string" || form === null ? (form ?? "") : JSON.stringify(form);
}

/** A table in a frame that scrolls if it must. `columns` have `label`, `unit` and `type`; `lines` are `<tr>`s. */
export function framedTable(title, columns, lines) {
  const heading = (column) =>
    element(
      "th",
      { scope: "col", className: alignmentOf(column) },
      labelOf(column),
      column.unit && element("span", { className: "unit" }, ` (${column.unit})`),
    );
  const head = element("thead", {}, element("tr", {}, columns.map(heading)));
  const table = element("table", { "aria-label": title }, head, element("tbody", {}, lines));
  return element(
    "div",
    { className: "table" },
    element("div", { className: "scroller", role: "group", tabIndex: 0, "aria-label": title }, table),
  );
}

const alignmentOf = (column) => (column.type.kind === "number" ? "right" : "");

/** A line of `framedTable`, from children for each column. */
export const tableLine = (columns, cells) =>
  element(
    "tr",
    {},
    cells.map((cell, at) =>
      element(at ? "td" : "th", { scope: at ? null : "row", className: alignmentOf(columns[at]) }, cell),
    ),
  );

function viewTable(world, { title, across, columns, rows }) {
  const lines = rows.map(({ cells, group }, at) => [
    group !== null &&
      identity(group) !== identity(rows[at - 1]?.group) &&
      element("tr", { className: "group" }, element("th", { colSpan: columns.length }, shown(world, group))),
    tableLine(
      columns,
      cells.map((cell, column) => shown(world, cell, columns[column].type)),
    ),
  ]);
  const caption = [title, across].filter(Boolean).join(" – ");
  const table = framedTable(caption || columns.map(labelOf).join(", "), columns, lines);
  if (caption) table.prepend(element("p", { className: "caption" }, caption));
  return table;
}

/** The warnings that hold for a row or a call, each as children for `element`. */
export function warningsOf(world, context) {
  const raised = attempt(() => world.raised(context));
  return raised instanceof Failure ? [failed(raised)] : raised.map(({ words }) => orFailure(() => shown(world, words)));
}

export const warningList = (warnings) =>
  warnings.length > 0 &&
  element(
    "ul",
    { className: "warnings" },
    warnings.map((its) => element("li", {}, its)),
  );

const PAUSE = 400; // ms, so that a run of taps is told once

/** `{ element, tell(words) }`: what a screen reader says, and nobody sees. */
export function announcer() {
  const region = element("p", { className: "unseen", role: "status" });
  let timer;
  return {
    element: region,
    tell(words) {
      clearTimeout(timer);
      region.textContent = "";
      timer = setTimeout(() => (region.textContent = words), PAUSE);
    },
  };
}
