// What a player sets a value, a column or an input with, for one thumb. Each control holds a cell: see engine/cells.js.
import { element, newId } from "../dom.js";
import { cellOf, isEmpty, readCell } from "../engine/cells.js";
import { attempt, Failure } from "../engine/failure.js";
import { chips, choice, oneRow, someRows } from "./choices.js";
import { stepper } from "./stepper.js";
import { typedRoll } from "./typed.js";
import { failureInWords, labelOf, say } from "./words.js";

const MOST_NUMBERS = 12;

function tick({ label, worth }, changed) {
  const box = choice(
    "checkbox",
    null,
    "yes",
    [element("span", {}, label), worth && [" ", element("small", {}, worth)]],
    "tick",
  );
  const input = box.firstChild;
  input.onchange = () => changed(input.checked ? "yes" : "no");
  return { box, input, isLabelled: true, show: (cell) => (input.checked = cell === "yes") };
}

function aNumber(setting, changed) {
  const {
    field,
    world,
    range: [low, high],
    blanks,
  } = setting;
  const isFew =
    field.whole && typeof low === "number" && typeof high === "number" && low <= high && high - low < MOST_NUMBERS;
  if (!isFew) return stepper(setting, changed);
  const numbers = Array.from({ length: high - low + 1 }, (_, at) => ({
    cell: `${low + at}`,
    words: world.write(low + at, field.type.style),
  }));
  const widget = chips([...numbers, ...blanks], changed);
  widget.box.classList.add("numbers");
  return { ...widget, unit: field.unit };
}

function typedIn({ field }, changed) {
  const { kind } = field.type;
  const input = element("input", { type: kind === "date" ? "date" : "text", autocomplete: "off", dir: "auto" });
  const cell = () => (kind === "roll" ? typedRoll(input.value) : input.value);
  input.oninput = () => changed(cell());
  return {
    box: input,
    input,
    show(its, standIn, given) {
      const isNoDay = kind === "date" && attempt(() => readCell(its, field)) instanceof Failure; // its box takes none
      if (document.activeElement !== input || given !== cell()) input.value = isNoDay ? "" : its;
      input.placeholder = standIn;
    },
  };
}

const WIDGETS = { row: oneRow, list: someRows, boolean: tick, number: aNumber };
const SHOW_A_STAND_IN = ["boolean", "list"]; // as if it were chosen, for they have no blank of their own

/**
 * `{ element, show(cell, failure, standIn), focus() }`. `changed` is given each new cell. An empty cell shows the
 * field's default, or the `standIn`: the cell that its formula gives.
 *
 * Options: a `label` and a `help` in place of the field's; whether it `mayBeBlank`; the `range` of a number; a tick's
 * `worth`; the `rows` to offer, with a `note(row)` beside each, and a `group(row)` to head it in a drop-down; whether
 * a list `isCounted` or `isRated`, as in `2x pistol` and `pierce (2)`.
 */
export function control(world, field, changed, options = {}) {
  const { kind, of: table } = field.type;
  const setting = {
    world,
    field,
    label: labelOf(field),
    help: field.help,
    mayBeBlank: Boolean(field.formula || (field.optional && field.default === null)),
    rows: world.rules.tables.has(table) ? world.rows(table) : [],
    range: world.range(field),
    ...options,
  };
  setting.blanks = setting.mayBeBlank ? [{ cell: "", words: say(field.formula ? "by the rules" : "none") }] : [];
  const { box, input, isLabelled, unit, show } = (WIDGETS[kind] ?? typedIn)(setting, changed);
  const help = setting.help && element("p", { className: "help", id: newId() }, setting.help);
  const fault = element("p", { className: "failure", id: newId(), "aria-live": "polite" });
  if (input) input.id = newId();
  const words = [setting.label, unit && element("span", { className: "unit" }, ` (${unit})`)];
  const label = !isLabelled && element(input ? "label" : "legend", { htmlFor: input?.id }, words);
  const parts = kind === "list" ? [label, help, fault, box] : [label, box, help, fault]; // a list's end may be far off
  const whole = element(
    input ? "div" : "fieldset",
    { className: `field field-${kind}`, "data-field": field.name },
    parts,
  );
  (input ?? whole).setAttribute("aria-describedby", `${help?.id ?? ""} ${fault.id}`.trim());
  return {
    element: whole,
    show(cell, failure = null, standIn = "") {
      const isBlank = isEmpty(cell) && !(kind === "list" && Array.isArray(cell));
      const held = isBlank ? cellOf(world, field.default) || (SHOW_A_STAND_IN.includes(kind) ? standIn : "") : cell;
      // What is being typed is left alone, so a widget is given the cell as well as what to show for it.
      show(kind === "list" ? held : [held].flat().join(", "), standIn, cell ?? "");
      const said = failure ? failureInWords(failure) : "";
      if (fault.textContent !== said) fault.textContent = said; // or it would be read out again
      input?.setAttribute("aria-invalid", Boolean(failure));
    },
    focus: () => (input ?? box.querySelector(":checked") ?? box.querySelector("input"))?.focus(),
  };
}
