// The working behind a result: every step of its evaluation, down to what is typed.
import { Formulas } from "./formulas.js";
import { Row } from "./values.js";

// A ledger's last balance rests on every row above it, which nobody wants to read.
const DEEPEST = 6;

class Tracer extends Formulas {
  isIndexed = false; // each row is to show what it adds
  open = [{ steps: [] }];
  #explained = new Map();
  #depth = 0;

  constructor(world) {
    super();
    this.world = world;
  }

  prepare(node) {
    const run = super.prepare(node);
    return (frame) => this.record({ node }, (step) => {
      step.value = run(frame);
      if (node.op === "value") this.define(step, this.world.rules.values.get(node.name), null);
      if (node.op === "member") this.define(step, this.world.fieldOf(step.steps[0].value, node.name), step.steps[0].value);
    });
  }

  quiet(node) {
    return this.world.rules.formulas.part(node);
  }

  item(selection) {
    const run = super.item(selection);
    return (frame) => {
      const value = run(frame);
      this.open.at(-1).steps.at(-1).item = frame[selection.variable];
      return value;
    };
  }

  record(known, work) {
    const step = { ...known, steps: [] };
    this.open.at(-1).steps.push(step);
    this.open.push(step);
    try {
      work(step);
    } finally {
      this.open.pop();
    }
    return step.value;
  }

  define(step, field, context) {
    Object.assign(step, { field, context, steps: [] });
    const typed = context && !(context instanceof Row) ? field.given : this.#isTyped(field, context);
    const explained = this.#explained.get(field) ?? this.#explained.set(field, new Set()).get(field);
    if (typed || !field.formula || explained.has(context) || this.#depth >= DEEPEST) return;
    explained.add(context);
    this.#depth++;
    this.part(field.formula)({ world: this.world, current: context });
    this.#depth--;
  }

  #isTyped(field, row) {
    return (this.world.entered.cellsOf(field)?.[row?.index ?? 0] ?? null) !== null;
  }
}

/**
 * How a row's or a call's member comes about: `{ value, steps }`, and for each of the steps the formula's `node`.
 * A step that names something has its `field` and `context` too, and then its one step, if any, is that field's formula.
 * A step that a generator gives has the `item` that it is for.
 */
export function working(world, target, name) {
  const tracer = new Tracer(world);
  tracer.record({ value: world.member(target, name) }, (step) => tracer.define(step, world.fieldOf(target, name), target));
  return tracer.open[0].steps[0];
}
