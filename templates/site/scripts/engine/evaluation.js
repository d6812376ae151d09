// Every value and cell of a rule set with a player's entries, each column worked out when it is first read.
// A cell that fails keeps its Failure, and whatever reads it throws that same one.
import { withCount, withRating } from "./counts.js";
import { Entered } from "./entered.js";
import { attempt, Failure, unlessFailed } from "./failure.js";
import { compareNumbers, isNumber, isWhole } from "./numbers.js";
import { Call, Card, Cards, Day, Passage, Quotation, Roll, Row } from "./values.js";

const MAX_IN_FORMULA = 1_000_000; // rows, rolls and calls
const MAX_IN_ALL = 50_000_000; // so that no entries hang a phone for long
const DEEPEST = 40; // columns that wait for one another

function rated(value, row) {
  if (typeof value === "string") return withRating(value, row.rating);
  if (value instanceof Passage) return new Passage(value.parts.map((part) => rated(part, row)));
  if (!(value instanceof Quotation)) return value;
  return new Quotation(value.pieces, value.context?.plain === row.plain ? row : value.context, value.rating || row.rating);
}

export class Evaluation {
  filings = new Map();
  calls = new Map();
  #rows = new Map();
  #cells = new Map(); // by field
  #step = Infinity; // that is being worked out
  #depth = 0;
  #inFormula = 0;
  #inAll = 0;

  /** It never changes: make another when the entries do. */
  constructor(rules, entries) {
    this.rules = rules;
    this.entered = new Entered(rules, entries);
    this.keysOf = this.entered.keysOf;
  }

  value(name) {
    return unlessFailed(this.#cellsOf(this.rules.values.get(name))[0]);
  }

  rows(table) {
    if (!this.#rows.has(table)) {
      this.#rows.set(table, Array.from({ length: this.entered.sizeOf(table) }, (_, at) => this.rules.row(table, at)));
    }
    return this.#rows.get(table);
  }

  /** The column, input or output of that name, for a row or a call. */
  fieldOf(target, name) {
    const { tables, calculators } = this.rules;
    return (target instanceof Row ? tables.get(target.table).columns : calculators.get(target.calculator).fields).get(name);
  }

  member(target, name) {
    const field = this.fieldOf(target, name);
    if (target instanceof Row) {
      const value = unlessFailed(this.#cellsOf(field)[target.index]);
      return target.rating ? rated(value, target) : value;
    }
    if (!target.members.has(name)) {
      target.members.set(name, this.#conform(field, this.#evaluate(field.formula, target), target));
    }
    return target.members.get(name);
  }

  /** `inputs` is a Map. One that is left out or null takes its default. */
  call(calculator, inputs = new Map()) {
    const call = new Call(calculator);
    for (const [name, field] of this.rules.calculators.get(calculator).inputs) {
      const given = inputs.get(name) ?? null;
      if (given !== null || !field.formula) call.members.set(name, this.#conform(field, given ?? field.default, call));
    }
    return call;
  }

  keyOf(value) {
    if (!(value instanceof Row)) return `${value}`;
    return this.keysOf(value.table)?.keys[value.index] ?? `${value.index + 1}`;
  }

  nameOf(row) {
    // A name that is computed later than what asks for it is not known yet.
    const column = this.rules.tables.get(row.table).columns.get("name");
    const computed = column && column.step[0] <= this.#step && this.#cellsOf(column)[row.index];
    const name = (typeof computed === "string" && computed) || this.keysOf(row.table)?.names[row.index];
    return name === undefined ? `${row.index + 1}` : withRating(name, row.rating);
  }

  /** Any value but prose, as the rule set's language prints it. */
  write(value, style = "") {
    const { notation } = this.rules;
    if (value === null || typeof value === "string") return value ?? "";
    if (typeof value === "boolean") return notation.boolean(value);
    if (isNumber(value)) return notation.number(value, style);
    if (value instanceof Row) return withCount(this.nameOf(value), value.times);
    if (value instanceof Day) return notation.date(value);
    if (value instanceof Roll) return notation.roll(value);
    if (value instanceof Card || value instanceof Cards) return notation.cards(value.cards ?? [value]);
    if (Array.isArray(value)) return notation.list(value.map((item) => this.write(item, style)));
    throw new Failure("wrong-type");
  }

  /** A whole formula, for a row, a call or neither. */
  run(node, context = null) {
    this.#inFormula = 0;
    return this.#evaluate(node, context);
  }

  /** The warnings that hold for a row or a call: `{ code, words }`, of which the second is a Passage. */
  raised(context) {
    const { tables, calculators } = this.rules;
    const { warnings } = context instanceof Row ? tables.get(context.table) : calculators.get(context.calculator);
    const holding = warnings.filter(({ when }) => this.run(when, context));
    return holding.map(({ code, say }) => ({ code, words: new Passage([new Quotation(say, context)]) }));
  }

  /** A field's least and greatest number. Either is null if there is none, or if it cannot be told without a row. */
  range(field, context = null) {
    const ends = [field.min, field.max].map((end) => end && attempt(() => this.#evaluate(end, context)));
    return ends.map((end) => (isNumber(end) ? end : null));
  }

  goThrough(count) {
    this.#inFormula += count;
    this.#inAll += count;
    if (this.#inFormula > MAX_IN_FORMULA || this.#inAll > MAX_IN_ALL) throw new Failure("limit");
  }

  #evaluate(node, context) {
    return this.rules.formulas.part(node)({ world: this, current: context });
  }

  #cellsOf(field) {
    return this.#cells.get(field) ?? this.#workOut(field.step[0]).get(field);
  }

  #workOut(step) {
    const [outer, inFormula, fields] = [this.#step, this.#inFormula, this.rules.steps[step]];
    if (this.#depth++ === DEEPEST) {
      // In their order, none waits for another, so the stack grows no further.
      this.rules.steps.slice(0, step).forEach((earlier) => this.#cellsOf(earlier[0]));
    }
    this.#step = step;
    const columns = fields.map((field) => [field, this.#cells.set(field, []).get(field), this.entered.cellsOf(field)]);
    for (const row of fields[0].table ? this.rows(fields[0].table) : [null]) {
      for (const [field, cells, typed] of columns) {
        const isHopeless = cells.at(-1) instanceof Failure && cells.at(-1).code === "limit";
        cells.push(isHopeless ? cells.at(-1) : attempt(() => this.settle(field, typed?.[cells.length] ?? null, row)));
      }
    }
    [this.#step, this.#inFormula] = [outer, inFormula];
    this.#depth--;
    return this.#cells;
  }

  /** A cell or a value, from what is typed for it or else from its formula. */
  settle(field, typed, row) {
    return this.#conform(field, typed === null && field.formula ? this.run(field.formula, row) : typed, row);
  }

  /** The value as its field promises it: within its limits, and a blank tick as no. */
  #conform(field, value, context) {
    if (value === null) return field.given ? ({ boolean: false, list: [] }[field.type.kind] ?? null) : null;
    if (value instanceof Quotation) return new Passage([new Quotation(value.pieces, context)]);
    if (field.whole && !isWhole(value)) throw new Failure("not-whole", { label: field.label, what: this.write(value) });
    if ((field.min || field.max) && isNumber(value)) {
      for (const [end, side, label] of [[field.min, -1, "too-low"], [field.max, 1, "too-high"]]) {
        const limit = end && this.#evaluate(end, context);
        if (limit === null || compareNumbers(value, limit) * side <= 0) continue;
        const [what, bound] = [value, limit].map((number) => this.write(number, field.type.style));
        throw new Failure("out-of-range", { label: field.label, what, limit: bound }, label);
      }
    }
    return value;
  }
}
