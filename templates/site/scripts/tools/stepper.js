// A number that is typed, or stepped up and down.
import { button, element } from "../dom.js";
import { attempt, Failure } from "../engine/failure.js";
import { add, compareNumbers, divide, multiply, negate, readNumber, termsOf } from "../engine/numbers.js";
import { typedNumber } from "./typed.js";
import { say } from "./words.js";

export function stepper({ field, world, label, range: [low, high] }, changed) {
  const [isPercent, { notation }] = [field.type.style === "percent", world.rules];
  let [cell, standIn] = ["", ""];
  const written = (its) => {
    const size = readNumber(its) === null ? null : attempt(() => multiply(readNumber(its), isPercent ? 100 : 1));
    if (size === null || size instanceof Failure) return its;
    if (10_000n % termsOf(size)[1]) return `${size}`;
    return notation.number(size, field.type.style === "signed" ? "signed" : "").replaceAll(notation.habits.group, "");
  };
  const input = element("input", {
    type: "text",
    autocomplete: "off",
    dir: "ltr",
    inputMode: field.whole ? "numeric" : "decimal",
  });
  const set = (its) => changed((cell = its));
  const isPast = (number, end, side) => end !== null && compareNumbers(number, end) * side > 0;
  function move(next) {
    const number = attempt(next);
    if (number instanceof Failure) return;
    const within = isPast(number, low, -1) ? low : isPast(number, high, 1) ? high : number;
    input.value = written(`${within}`);
    set(`${within}`);
  }
  const current = () => readNumber(cell || standIn);
  const step = (by) =>
    move(() =>
      current() === null && low !== null && isPast(low, 0, 1)
        ? low
        : add(current() ?? 0, isPercent ? divide(by, 100) : by),
    );
  const key = (sign, words, action) => button(sign, action, { className: "step", "aria-label": say(words, { label }) });
  const [less, more] = [key("−", "less", () => step(-1)), key("+", "more of", () => step(1))];
  // A phone's pad of figures has no minus sign.
  const turn =
    (low === null || isPast(low, 0, -1)) && key("±", "other sign", () => current() && move(() => negate(current())));
  if (turn) turn.classList.add("sign");
  input.oninput = () => set(typedNumber(input.value, notation, isPercent));
  input.onfocus = () => input.select();
  input.onblur = () => (input.value = written(cell));
  input.onkeydown = (event) => {
    if (event.key !== "ArrowUp" && event.key !== "ArrowDown") return;
    event.preventDefault();
    step(event.key === "ArrowUp" ? 1 : -1);
  };
  const unit = isPercent ? "%" : field.unit;
  return {
    box: element(
      "div",
      { className: "stepper" },
      less,
      input,
      more,
      unit && element("span", { className: "unit" }, unit),
      turn,
    ),
    input,
    show(its, worked, given) {
      const isOwn = document.activeElement === input && given === typedNumber(input.value, notation, isPercent);
      [cell, standIn] = [its, worked];
      if (!isOwn) input.value = written(cell);
      input.placeholder = written(standIn);
      // Not `disabled`, which would take the focus away.
      for (const [its, end, side] of [
        [less, low, -1],
        [more, high, 1],
      ]) {
        its.setAttribute("aria-disabled", current() !== null && end !== null && !isPast(current(), end, -side));
      }
    },
  };
}
