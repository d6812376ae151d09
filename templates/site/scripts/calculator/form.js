// A calculator's inputs and results: on its own page, or in a ledger or an army, whose entries it may read.
import { button, element, fill } from "../dom.js";
import { cellOf } from "../engine/cells.js";
import { attempt, Failure } from "../engine/failure.js";
import { choice } from "../tools/choices.js";
import { control } from "../tools/fields.js";
import { announcer, dataValue, failed, isBlank, shownIn, warningList, warningsOf } from "../tools/results.js";
import { labelOf, say } from "../tools/words.js";
import { explanation } from "./explanation.js";
import { called, startsOf } from "./inputs.js";
import { hintsFor } from "./worth.js";

const LONGEST_IN_LINE = 24; // letters: a longer result is a sentence, and stands under its label

function resultLine(field) {
  // The form's own announcement has the labels too.
  const output = element("output", {
    name: field.name,
    "aria-label": labelOf(field),
    "aria-live": "off",
    hidden: Boolean(field.hidden),
  });
  const line = element(
    "div",
    { className: "result", hidden: Boolean(field.hidden) },
    element("span", { "aria-hidden": true }, labelOf(field)),
    output,
  );
  return {
    field,
    line,
    /** Gives what a screen reader is to say of it. */
    show(world, call) {
      const found =
        call &&
        attempt(() => {
          const value = world.member(call, field.name);
          return { data: dataValue(world, value), words: isBlank(value) ? null : shownIn(world, value, field) };
        });
      if (found && !(found instanceof Failure)) output.dataset.value = found.data;
      else delete output.dataset.value;
      fill(output, found instanceof Failure ? failed(found) : (found?.words ?? "–"));
      line.classList.toggle("long", output.textContent.length > LONGEST_IN_LINE);
      return call && !field.hidden && field.type.kind !== "view"
        ? `${labelOf(field)}${say("colon")}${output.textContent}.`
        : "";
    },
  };
}

/**
 * An element, with `update(world)` for when the entries or the cells have changed.
 * `cells` is a Map of what is set so far, which the form keeps up to date; `changed` is then called.
 * Options: `isPinned` keeps the results in view while the inputs scroll; `more` stands under the inputs.
 */
export function calculatorForm(
  world,
  name,
  cells = new Map(),
  changed = () => {},
  { isPinned = false, more = null } = {},
) {
  const calculator = world.rules.calculators.get(name);
  const fields = [...calculator.inputs.values()];
  const cellFor = (field) => cells.get(field.name) ?? starts.get(field);
  const lines = [...calculator.outputs.values()].map(resultLine);
  const linesOf = (isTable) =>
    lines.filter(({ field }) => (field.type.kind === "view") === isTable).map(({ line }) => line);
  const [inputs, remarks, steps, voice] = [element("div"), element("div"), element("div"), announcer()];
  const withFormulas = choice("checkbox", null, "yes", say("with formulas"), "tick with-formulas");
  const working = element(
    "details",
    { className: "working", ontoggle: explain },
    element("summary", {}, say("working")),
    steps,
    withFormulas,
  );
  const reset = button(say("reset inputs"), () => {
    cells.clear();
    workOut();
    changed(cells);
  });
  let [starts, controls, call, told] = [null, new Map(), null, null];

  function set(field, cell) {
    // So that a link holds all that the results rest on.
    for (const its of fields.filter((its) => cellFor(its) !== undefined)) cells.set(its.name, cellFor(its));
    cells.set(field.name, cell);
    workOut();
    changed(cells);
  }

  /** A control is made again only if what it offers has changed, so that it keeps the focus. */
  function makeControls() {
    const earlier = controls;
    controls = new Map(
      fields.map((field) => {
        const hints = hintsFor(world, calculator, field);
        const rows = world.rules.tables.has(field.type.of)
          ? world.rows(field.type.of).map((row) => [world.keyOf(row), world.nameOf(row), hints.note?.(row)])
          : [];
        const offer = JSON.stringify([rows, hints.worth, world.range(field).map(String)]);
        const own = earlier.get(field);
        return [
          field,
          own?.offer === offer ? own : { offer, ...control(world, field, (cell) => set(field, cell), hints) },
        ];
      }),
    );
    for (const [field, its] of controls) {
      if (!earlier.has(field)) inputs.append(its.element);
      else if (earlier.get(field) !== its) earlier.get(field).element.replaceWith(its.element);
    }
  }

  function explain() {
    fill(
      steps,
      working.open && (call ? explanation(world, call) : element("p", { className: "help" }, say("no working yet"))),
    );
  }

  function workOut() {
    const { faults, missing, ...outcome } = called(world, calculator, cellFor);
    call = outcome.call ?? null;
    for (const [field, its] of controls) {
      const standIn =
        call && field.formula && !call.members.has(field.name)
          ? attempt(() => cellOf(world, world.run(field.formula, call)))
          : "";
      its.show(cellFor(field), faults.get(field), standIn instanceof Failure ? "" : standIn);
    }
    const asked = missing.length > 0 && say("still needed", { list: world.rules.notation.list(missing.map(labelOf)) });
    fill(
      remarks,
      asked && element("p", { className: "asked" }, asked),
      [...faults.values()].map((fault) => element("p", {}, failed(fault))),
      call && warningList(warningsOf(world, call)),
    );
    const said = [
      ...lines.map((its) => its.show(world, call)),
      ...[...remarks.querySelectorAll("p, li")].map((its) => its.textContent),
    ];
    const news = said.filter((its) => its && !told?.includes(its));
    if (told && news.length) voice.tell(news.join(" "));
    told = said;
    explain();
  }

  // Remarks come first: they are not lost under many results, and those stay put when one appears.
  const results = element(
    "div",
    { className: "results", role: "group", "aria-label": say("calculator results"), tabIndex: isPinned ? 0 : null },
    remarks,
    linesOf(false),
  );
  const form = element(
    "div",
    { className: `calculator${isPinned && fields.length ? " pinned" : ""}` },
    element("div", { className: "inputs" }, inputs, more),
    results,
    element("div", { className: "after" }, linesOf(true), working, (fields.length > 0 || more) && reset),
    voice.element,
  );
  form.update = (latest = world) => {
    world = latest;
    starts = startsOf(world, calculator);
    makeControls();
    workOut();
  };
  form.update();
  return form;
}
