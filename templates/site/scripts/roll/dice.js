// A table of dice: rolled here, or looked up with the player's own dice.
import { button, element, fill, newId } from "../dom.js";
import { readCell } from "../engine/cells.js";
import { readDice } from "../engine/dice.js";
import { attempt, Failure } from "../engine/failure.js";
import { control } from "../tools/fields.js";
import { announcer, failed } from "../tools/results.js";
import { typedNumber } from "../tools/typed.js";
import { failureInWords, say } from "../tools/words.js";
import { inFull, inShort } from "./face.js";
import { thrown } from "./throwing.js";

const MOST_REMEMBERED = 8;

const wholeNumber = (name, label, style) => ({
  name,
  label,
  type: { kind: "number", style },
  whole: true,
  default: null,
  min: null,
  max: null,
});

/** A number that sums can be done with, or a Failure. */
function wholeFrom(cell, field, world) {
  const number = attempt(() => readCell(cell, field, world.rules, world.keysOf) ?? 0);
  return typeof number === "number" || number instanceof Failure ? number : new Failure("limit");
}

/** A modifier may carry a roll past the table's end, where players take the nearest line. */
function lineFor(world, table, total) {
  const lines = world
    .rows(table.name)
    .map((row) => ({ row, roll: attempt(() => world.member(row, table.roll)) }))
    .filter(({ roll }) => roll?.has);
  const distance = ({ roll: { low, high } }) => Math.max(0, (low ?? total) - total, total - (high ?? total));
  const nearest = lines.reduce((best, line) => (distance(line) < distance(best) ? line : best), lines[0]);
  return { row: nearest?.row, isExact: Boolean(nearest?.roll.has(total)) };
}

function die({ throws, isKept, isHit, sign }) {
  const remark = !isKept ? say("die not kept") : isHit && say("die hits");
  const className = `die${!isKept || isHit === false ? " spent" : ""}`;
  return [
    sign < 0 && "−",
    element(
      "span",
      { className },
      throws.join("+"),
      remark && element("span", { className: "unseen" }, ` (${remark})`),
    ),
    " ",
  ];
}

/** `entries` is what `entriesRead` gives. Returns what to call when they change. */
export function mountDice(host, settings, entries) {
  const table = entries.world.rules.tables.get(settings.table);
  const [modifierField, ownField] = [
    wholeNumber("modifier", say("roll modifier"), "signed"),
    wholeNumber("own", say("roll")),
  ];
  const [outcome, earlier, voice] = [
    element("div", { className: "outcome" }),
    element("section", { className: "earlier" }),
    announcer(),
  ];
  const rolls = []; // the latest first
  let modifier = "0";

  const stepper = control(entries.world, modifierField, (cell) => {
    modifier = cell;
    const read = wholeFrom(cell, modifierField, entries.world);
    stepper.show(cell, read instanceof Failure ? read : null);
  });
  stepper.show(modifier);

  const diceNow = () =>
    attempt(() => {
      const notation = entries.world.run(table.dice);
      if (notation === null) throw new Failure("blank", { what: table.dice.label ?? table.title });
      return { notation, ...readDice(notation) };
    });

  function record(roll) {
    const added = wholeFrom(modifier, modifierField, entries.world);
    if (added instanceof Failure) return stepper.focus();
    rolls.unshift({ ...roll, added, total: roll.total + added });
    rolls.splice(MOST_REMEMBERED + 1);
    show();
    voice.tell(outcome.textContent);
  }

  function inFigures({ fallen, bonus, added, total, own }) {
    const { world } = entries;
    const terms = [bonus, added]
      .filter(Boolean)
      .map((number) => [element("span", {}, world.write(number, "signed")), " "]);
    const first = fallen ? fallen.map(die) : [element("span", {}, world.write(own)), " "];
    const isBare = !terms.length && (!fallen || (fallen.length === 1 && `${fallen[0].throws}` === `${total}`));
    const sum = element(
      "output",
      { name: "roll", "data-value": total, "aria-live": "off", className: isBare && fallen ? "die" : "" },
      world.write(total),
    );
    return element("p", { className: "fallen", dir: "ltr" }, !isBare && [first, terms, "= "], sum, " ");
  }

  function show() {
    const [{ world }, [latest, ...others], dice] = [entries, rolls, diceNow()];
    roller.disabled = dice instanceof Failure;
    fill(roller, say("roll dice", { dice: dice.notation ?? "" }));
    const { row, isExact } = latest ? lineFor(world, table, latest.total) : {};
    fill(
      outcome,
      dice instanceof Failure && element("p", {}, failed(dice)),
      latest ? inFigures(latest) : element("p", { className: "help" }, say("not rolled yet")),
      row && [
        !isExact && element("p", { className: "help" }, say("nearest line", { what: world.write(latest.total) }), " "),
        inFull(world, row, settings),
      ],
    );
    const item = ({ total }) => {
      const its = lineFor(world, table, total).row;
      return element(
        "li",
        {},
        element("b", {}, world.write(total)),
        " ",
        element("span", {}, its && inShort(world, its, settings)),
      );
    };
    fill(earlier, others.length > 0 && [element("h2", {}, say("earlier rolls")), element("ol", {}, others.map(item))]);
  }

  const roller = button("", () => record({ ...thrown(diceNow()), bonus: diceNow().bonus }), {
    className: "button main",
  });
  const fault = element("p", { className: "failure", id: newId(), role: "alert" });
  const typed = element("input", {
    type: "text",
    id: newId(),
    inputMode: "numeric",
    autocomplete: "off",
    "aria-describedby": fault.id,
  });
  function lookUp() {
    const cell = typedNumber(typed.value, entries.world.rules.notation);
    const own = cell
      ? wholeFrom(cell, ownField, entries.world)
      : new Failure("missing-cell", { label: ownField.label });
    fill(fault, own instanceof Failure && failureInWords(own));
    if (own instanceof Failure) return typed.focus();
    typed.value = "";
    record({ own, total: own });
  }
  typed.onkeydown = (event) => void (event.key === "Enter" && lookUp());
  const ownRoll = element(
    "div",
    { className: "field" },
    element("label", { htmlFor: typed.id }, say("own roll")),
    element("div", { className: "own-roll" }, typed, button(say("read own roll"), lookUp)),
    fault,
  );
  const controls = element("div", { className: "roll-controls" }, stepper.element, ownRoll);
  fill(host, entries.notice, roller, outcome, controls, entries.controls, earlier, voice.element);
  show();
  return show;
}
