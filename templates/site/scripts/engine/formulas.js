// The interpreter. Each node of a formula's tree is made once into a function of a frame, which holds the evaluation
// (`world`), the row or call that the formula belongs to (`current`), and the variables of generators and rolls.
import { Failure } from "./failure.js";
import { AGGREGATES, selected, tabulation } from "./generators.js";
import { expectation } from "./odds.js";
import { OPERATIONS } from "./operations.js";
import { blankIfEmpty, identity, ListMap, Row } from "./values.js";

function applied(node, formulas) {
  const { run, takesBlanks, needsWorld } = OPERATIONS[node.op];
  const parts = node.of.map((part) => formulas.part(part));
  const [first, second] = parts;
  if (parts.length === 2 && !needsWorld) {
    return (frame) => {
      const left = first(frame);
      const right = second(frame);
      if (!takesBlanks && (left === null || right === null)) throw blank(node.of[left === null ? 0 : 1]);
      return run(left, right);
    };
  }
  return (frame) => {
    const values = parts.map((part) => part(frame));
    if (!takesBlanks && values.includes(null)) throw blank(node.of[values.indexOf(null)]);
    return needsWorld ? run(frame.world, node, ...values) : run(...values);
  };
}

/** A blank is never a silent zero. */
const blank = (node) => new Failure("blank", { what: node.label }, node.label ? "blank" : "nothing-found");

function logic(node, formulas, decisive) {
  const operands = node.of.map((part) => formulas.part(part));
  return (frame) => {
    for (const operand of operands) if (Boolean(operand(frame)) === decisive) return decisive;
    return !decisive;
  };
}

const isShareable = (value) => !Array.isArray(value) && (!(value instanceof Row) || value === value.plain);

function invoked(node, formulas) {
  const parts = node.of.map((part) => formulas.part(part));
  return (frame) => {
    const [{ world }, inputs] = [frame, parts.map((part) => blankIfEmpty(part(frame)))];
    const call = () => world.call(node.calculator, new Map(node.inputs.map((name, at) => [name, inputs[at]])));
    world.goThrough(1);
    if (!inputs.every(isShareable)) return call();
    // A journal asks the same few things of a calculator again and again.
    const known = world.calls.get(node) ?? world.calls.set(node, new ListMap()).get(node);
    return known.get(inputs.map(identity), call);
  };
}

const variable = (node) => (frame) => frame[node.variable];

const FORMS = {
  constant: ({ value }) => () => value,
  variable,
  draw: variable,
  value: ({ name }) => (frame) => frame.world.value(name),
  rows: ({ table }) => (frame) => frame.world.rows(table),
  earlier: ({ table }) => (frame) => frame.world.rows(table).slice(0, frame.current.index),
  member({ name, of: [owner] }, formulas) {
    const target = formulas.required(owner);
    return (frame) => frame.world.member(target(frame), name);
  },
  and: (node, formulas) => logic(node, formulas, false),
  or: (node, formulas) => logic(node, formulas, true),
  choice(node, formulas) {
    const [test, then, otherwise] = node.of.map((part) => formulas.part(part));
    return (frame) => (test(frame) ? then(frame) : otherwise(frame));
  },
  selection: selected,
  aggregate: (node, formulas) => AGGREGATES[node.name](node, formulas),
  call: invoked,
  expectation,
  tabulation,
};

export class Formulas {
  isIndexed = true;
  #prepared = new Map();

  /** The node as a function of a frame. */
  part(node) {
    let run = this.#prepared.get(node);
    if (!run) this.#prepared.set(node, (run = this.prepare(node)));
    return run;
  }

  prepare(node) {
    return (FORMS[node.op] ?? applied)(node, this);
  }

  /** For a condition or an outcome, which the working does not show. */
  quiet(node) {
    return this.part(node);
  }

  /** What a generator gives for each match. */
  item(selection) {
    return this.part(selection.of[1]);
  }

  required(node, run = this.part(node)) {
    return (frame) => {
      const value = run(frame);
      if (value === null) throw blank(node);
      return value;
    };
  }
}
