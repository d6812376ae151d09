// A calculator's inputs and results: on its own page, or in a ledger or an army, whose entries it may read.
import { element, fill } from "../dom.js";
import { readCell } from "../engine/cells.js";
import { attempt, Failure } from "../engine/failure.js";
import { control } from "../tools/fields.js";
import { dataValue, orFailure, shownIn, warningList, warningsOf } from "../tools/results.js";
import { labelOf } from "../tools/words.js";

/** `cells` is a Map of what is set so far, which the form keeps up to date; `changed` is then called. */
export function calculatorForm(world, name, cells = new Map(), changed = () => {}) {
  const calculator = world.rules.calculators.get(name);
  const results = element("div", { className: "results" });
  const controls = [...calculator.inputs.values()].map((field) => [field, control(world, field, (cell) => {
    cells.set(field.name, cell);
    workOut();
    changed(cells);
  })]);
  function workOut() {
    const inputs = new Map();
    for (const [field, its] of controls) {
      const value = attempt(() => readCell(cells.get(field.name), field, world.rules, world.keysOf));
      its.show(cells.get(field.name), value instanceof Failure ? value : null);
      inputs.set(field.name, value instanceof Failure ? null : value);
    }
    const result = (call, field) => element("p", {}, labelOf(field), " ", orFailure(() => {
      const value = world.member(call, field.name);
      return element("output", { name: field.name, "data-value": dataValue(world, value) }, shownIn(world, value, field));
    }));
    fill(results, orFailure(() => {
      const call = world.call(name, inputs);
      const outputs = [...calculator.outputs.values()].filter((field) => !field.hidden);
      return [outputs.map((field) => result(call, field)), warningList(warningsOf(world, call))];
    }));
  }
  workOut();
  return element("div", { className: "calculator" }, controls.map(([, its]) => its.element), results);
}
