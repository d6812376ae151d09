// What a player sets a value, a column or an input with, for one thumb. Each control holds a cell: see engine/cells.js.
import { all, button, element, fill, newId } from "../dom.js";
import { cellOf, isEmpty } from "../engine/cells.js";
import { add, compareNumbers, divide, multiply, readNumber, termsOf } from "../engine/numbers.js";
import { failureInWords, labelOf, say } from "./words.js";

const [MOST_CHIPS, MOST_LETTERS_ON_CHIPS, MOST_NUMBERS] = [8, 90, 12];

const choice = (type, name, value, words, className) =>
  element("label", { className }, element("input", { type, name, value }), element("span", {}, words));

/** One of a few `[cell, words]`, all in view. */
function chips(choices, changed) {
  const name = newId();
  const box = element("div", { className: "chips" }, choices.map(([cell, words]) => choice("radio", name, cell, words, "chip")));
  box.onchange = (event) => changed(event.target.value);
  return { box, show: (cell) => all("input", box).forEach((input) => (input.checked = input.value === cell)) };
}

function dropDown(choices, changed) {
  const blank = choices[0]?.[0] === "" ? null : element("option", { value: "", disabled: true }, say("choose"));
  const input = element("select", {}, blank, choices.map(([value, words]) => element("option", { value }, words)));
  input.onchange = () => changed(input.value);
  return { box: input, input, show: (cell) => (input.value = cell) };
}

/** The rows that a field may name, as `[key, name]`. Two of one name are told apart by their keys. */
export function rowChoices(world, rows) {
  const [named, uses] = [rows.map((row) => [world.keyOf(row), world.nameOf(row)]), new Map()];
  for (const [, name] of named) uses.set(name, (uses.get(name) ?? 0) + 1);
  return named.map(([key, name]) => [key, uses.get(name) > 1 ? `${name} (${key})` : name]);
}

const noneIf = (mayBeBlank) => (mayBeBlank ? [["", say("none")]] : []);

function oneRow({ world, rows, mayBeBlank }, changed) {
  const choices = [...noneIf(mayBeBlank), ...rowChoices(world, rows)];
  const isFew = choices.length <= MOST_CHIPS && choices.map(([, name]) => name).join("").length <= MOST_LETTERS_ON_CHIPS;
  return (isFew ? chips : dropDown)(choices, changed);
}

/** An item with a count or a rating, such as `2x pistol`, keeps it for as long as it is ticked. */
function someRows({ world, rows, note }, changed) {
  let held = [];
  const itemFor = (key) => held.find((item) => [item, item.replace(/^\d+x /, "")].some((its) => its === key || its.startsWith(`${key} (`)));
  const lines = rowChoices(world, rows).map(([key, name], at) =>
    choice("checkbox", null, key, [name, note && element("small", {}, note(rows[at]))], "tick"));
  const box = element("div", { className: "ticks" }, lines);
  box.onchange = () => changed(all(":checked", box).map(({ value }) => itemFor(value) ?? value));
  return {
    box,
    show(cell) {
      held = [cell].flat();
      for (const input of all("input", box)) input.checked = itemFor(input.value) !== undefined;
    },
  };
}

function tick({ field }, changed) {
  const box = choice("checkbox", null, "yes", labelOf(field), "tick");
  const input = box.firstChild;
  input.onchange = () => changed(input.checked ? "yes" : "no");
  return { box, input, isLabelled: true, show: (cell) => (input.checked = cell === "yes") };
}

/** As people type it: `1,5`, `−2`, `1 200`. What is no number stays as it is, for its failure to be told. */
function typedNumber(text, isPercent) {
  const bare = text.replace(/\s/g, "").replace(/[−–]/, "-").replace(",", ".").replace(/^([-+]?)\./, "$10.").replace(/\.$/, "");
  const number = readNumber(isPercent ? bare.replace(/%$/, "") : bare);
  return number === null ? text : `${isPercent ? divide(number, 100) : number}`;
}

function stepper({ field, world, range: [low, high] }, changed) {
  const [isPercent, { notation }] = [field.type.style === "percent", world.rules];
  let number = null;
  const typed = (cell) => {
    const size = readNumber(cell) !== null && multiply(readNumber(cell), isPercent ? 100 : 1);
    if (size === false) return cell;
    return 10_000n % termsOf(size)[1] ? `${size}` : notation.number(size).replaceAll(notation.habits.group, "");
  };
  const isSigned = low === null || compareNumbers(low, 0) < 0; // a phone's pad of figures has no minus sign
  const input = element("input", { type: "text", autocomplete: "off", inputMode: isSigned ? "text" : field.whole ? "numeric" : "decimal" });
  input.oninput = () => changed(typedNumber(input.value, isPercent));
  const step = (by) => () => {
    const next = number === null ? (low ?? 0) : add(number, isPercent ? divide(by, 100) : by);
    const within = low !== null && compareNumbers(next, low) < 0 ? low : high !== null && compareNumbers(next, high) > 0 ? high : next;
    input.value = typed(`${within}`);
    changed(`${within}`);
  };
  const [less, more] = [["−", "less", -1], ["+", "more of", 1]].map(([sign, label, by]) =>
    button(sign, step(by), { className: "step", "aria-label": say(label, { label: labelOf(field) }) }));
  const unit = isPercent ? "%" : field.unit;
  return {
    box: element("div", { className: "stepper" }, less, input, more, unit && element("span", { className: "unit" }, unit)),
    input,
    show(cell) {
      number = readNumber(cell);
      if (document.activeElement !== input) input.value = typed(cell);
    },
  };
}

function aNumber(setting, changed) {
  const { field, world, range: [low, high], mayBeBlank } = setting;
  const isFew = field.whole && typeof low === "number" && typeof high === "number" && high - low < MOST_NUMBERS;
  if (!isFew) return stepper(setting, changed);
  const numbers = Array.from({ length: high - low + 1 }, (_, at) => [`${low + at}`, world.write(low + at, field.type.style)]);
  return chips([...noneIf(mayBeBlank), ...numbers], changed);
}

function typedIn({ field }, changed) {
  const input = element("input", { type: field.type.kind === "date" ? "date" : "text", autocomplete: "off" });
  input.oninput = () => changed(field.type.kind === "roll" ? input.value.replace(/\s/g, "").replace(/[−–]/g, "-").replace("<=", "≤") : input.value);
  return { box: input, input, show: (cell) => document.activeElement === input || (input.value = cell) };
}

const WIDGETS = { row: oneRow, list: someRows, boolean: tick, number: aNumber };

/**
 * `{ element, show(cell, failure) }`. An empty cell shows the field's default. `changed` is given each new cell.
 * Options: the `rows` to offer, a `note` beside each of a list's, the `range` of a number, and whether it `mayBeBlank`.
 */
export function control(world, field, changed, options = {}) {
  const { kind, of: table } = field.type;
  const mayBeBlank = Boolean(field.optional) && field.default === null && !field.formula;
  const setting = { world, field, mayBeBlank, rows: table && world.rows(table), range: world.range(field), ...options };
  const { box, input, isLabelled, show } = (WIDGETS[kind] ?? typedIn)(setting, changed);
  const help = field.help && element("p", { className: "help", id: newId() }, field.help);
  const fault = element("p", { className: "failure", id: newId(), role: "alert" });
  if (input) input.id = newId();
  const label = !isLabelled && element(input ? "label" : "legend", { htmlFor: input?.id }, labelOf(field));
  const whole = element(input ? "div" : "fieldset", { className: "field", "data-field": field.name }, label, box, help, fault);
  (input ?? whole).setAttribute("aria-describedby", `${help?.id ?? ""} ${fault.id}`.trim());
  return {
    element: whole,
    show(cell, failure = null) {
      show(isEmpty(cell) && !Array.isArray(cell) ? cellOf(world, field.default) : cell);
      fill(fault, failure && failureInWords(failure));
      input?.setAttribute("aria-invalid", Boolean(failure));
    },
  };
}
