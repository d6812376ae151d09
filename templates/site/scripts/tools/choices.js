// The controls that offer choices: one of several, or any of a table's rows. Each gives `{ box, show(cell) }`.
import { all, button, element, fill, newId } from "../dom.js";
import { readCell } from "../engine/cells.js";
import { MAX_TIMES, PLACEHOLDER, speltWith } from "../engine/counts.js";
import { attempt, Failure } from "../engine/failure.js";
import { fold } from "../engine/spelling.js";
import { say } from "./words.js";

const [MOST_CHIPS, MOST_LETTERS_ON_CHIPS] = [8, 90];
const [MOST_UNSEARCHED, MOST_UNFOLDED, TICKS_WHEN_FOLDED] = [16, 30, 10];

export const choice = (type, name, value, words, className) =>
  element("label", { className }, element("input", { type, name, value }), element("span", {}, words));

/** One of a few `{ cell, words, note }`, all in view. */
export function chips(choices, changed) {
  const name = newId();
  const chip = ({ cell, words, note }) =>
    choice("radio", name, cell, [words, note && [" ", element("small", {}, note)]], "chip");
  const box = element("div", { className: "chips" }, choices.map(chip));
  box.onchange = (event) => changed(event.target.value);
  return { box, show: (cell) => all("input", box).forEach((input) => (input.checked = input.value === cell)) };
}

function dropDown(choices, changed) {
  const blank = choices[0].cell === "" ? null : element("option", { value: "", disabled: true }, say("choose"));
  const option = ({ cell, words, note }) => element("option", { value: cell }, words, note && [" (", note, ")"]);
  const groups = new Map();
  for (const its of choices) groups.set(its.group || "", [...(groups.get(its.group || "") ?? []), option(its)]);
  const grouped = [...groups].map(([label, options]) => (label ? element("optgroup", { label }, options) : options));
  const input = element("select", { onchange: () => changed(input.value) }, blank, grouped);
  return { box: input, input, show: (cell) => (input.value = choices.some((its) => its.cell === cell) ? cell : "") };
}

/** The rows that a field may name, as `[key, name]`. Two of one name are told apart by their keys. */
export function rowChoices(world, rows) {
  const [named, uses] = [rows.map((row) => [world.keyOf(row), world.nameOf(row)]), new Map()];
  for (const [, name] of named) uses.set(name, (uses.get(name) ?? 0) + 1);
  return named.map(([key, name]) => [key, uses.get(name) > 1 ? `${name} (${key})` : name]);
}

const nothingToChoose = () => ({ box: element("p", { className: "help" }, say("no choices")), show() {} });

/** A cell may call a row by its name, or in another case. Null if it names none. */
function read({ world, field }, cell) {
  const value = attempt(() => readCell(cell, field, world.rules, world.keysOf));
  return value instanceof Failure ? null : value;
}

export function oneRow(setting, changed) {
  const { world, rows, blanks, note, group } = setting;
  if (!rows.length) return nothingToChoose();
  const own = rowChoices(world, rows).map(([cell, words], at) => ({
    cell,
    words,
    note: note?.(rows[at]),
    group: group?.(rows[at]),
  }));
  const choices = [...blanks, ...own];
  const isFew =
    choices.length <= MOST_CHIPS && choices.map((its) => its.words).join("").length <= MOST_LETTERS_ON_CHIPS;
  const widget = (isFew ? chips : dropDown)(choices, changed);
  return {
    ...widget,
    show(cell) {
      const row = read(setting, cell);
      widget.show(row ? world.keyOf(row) : cell);
    },
  };
}

/** A row's tick. Once ticked, it asks for a count or a rating if the list takes one, or the row already has one. */
function tickFor({ world, note, isCounted, isRated }, row, [key, name]) {
  const worth = note?.(row);
  const label = choice(
    "checkbox",
    null,
    key,
    [element("span", {}, name), worth && [" ", element("small", {}, worth)]],
    "tick",
  );
  const beside = (words, properties) =>
    element("input", { type: "text", autocomplete: "off", "aria-label": say(words, { label: name }), ...properties });
  const [input, times, rating] = [
    label.firstChild,
    beside("how many", { inputMode: "numeric" }),
    beside("its rating", { placeholder: "X" }),
  ];
  const takesRating = isRated && world.keysOf(row.table).sourceNames[row.index].search(PLACEHOLDER) >= 0;
  const line = element("div", { className: "tick-line" }, label);
  return {
    line,
    input,
    sought: fold(name),
    cell() {
      const count = Math.min(MAX_TIMES, Math.max(1, Number.parseInt(times.value, 10) || 1));
      return speltWith(key, { times: count, rating: rating.value.replace(/[()]/g, "").trim() });
    },
    show(held) {
      input.checked = Boolean(held);
      for (const [box, text, isWanted] of [
        [times, held?.times ?? 1, isCounted || held?.times > 1],
        [rating, held?.rating ?? "", takesRating || held?.rating],
      ]) {
        if (document.activeElement === box) continue;
        box.value = text;
        if (!held || !isWanted) box.remove();
        else if (!box.parentNode) line.append(box);
      }
    },
  };
}

/** A long list can be searched, and a longer one starts folded. What is ticked stays in view. */
function narrowing(ticks, label) {
  let isFolded = ticks.length > MOST_UNFOLDED;
  const words = say("find among", { label });
  const search = element("input", {
    type: "search",
    placeholder: say("search list"),
    "aria-label": words,
    autocomplete: "off",
  });
  const none = element("p", { className: "help", role: "status" });
  const unfold = button(say("show all choices", { number: ticks.length }), () => {
    const next = ticks.find((its) => its.line.hidden);
    isFolded = false;
    narrow();
    next?.input.focus();
  });
  function narrow() {
    const sought = fold(search.value).split(" ").filter(Boolean);
    const isFound = (tick, at) =>
      sought.length ? sought.every((word) => tick.sought.includes(word)) : !isFolded || at < TICKS_WHEN_FOLDED;
    ticks.forEach(
      (tick, at) =>
        (tick.line.hidden = !(isFound(tick, at) || tick.input.checked || tick.input === document.activeElement)),
    );
    unfold.hidden = !isFolded || sought.length > 0;
    fill(none, !ticks.some(isFound) && say("none found"));
  }
  search.oninput = narrow;
  search.onkeydown = (event) => void (event.key === "Enter" && event.preventDefault()); // or it would submit a form
  return { above: search, below: [none, unfold], narrow };
}

export function someRows(setting, changed) {
  const { world, rows, label } = setting;
  if (!rows.length) return nothingToChoose();
  const ticks = rowChoices(world, rows).map((named, at) => tickFor(setting, rows[at], named));
  const list = element(
    "div",
    { className: "ticks" },
    ticks.map((its) => its.line),
  );
  list.oninput = () => changed(ticks.filter((its) => its.input.checked).map((its) => its.cell()));
  const long = ticks.length > MOST_UNSEARCHED ? narrowing(ticks, label) : null;
  long?.narrow();
  return {
    box: long ? element("div", { className: "ticks" }, long.above, list, long.below) : list,
    show(cell) {
      const held = new Map(
        [cell]
          .flat()
          .flatMap((item) => read(setting, [item]) ?? [])
          .map((row) => [row.index, row]),
      );
      ticks.forEach((tick, at) => tick.show(held.get(rows[at].index)));
      long?.narrow();
    },
  };
}
