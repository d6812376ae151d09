// One edition of a rule set, read from the data that playaid writes. It holds nothing that a player has entered.
import { Formulas } from "./formulas.js";
import { Notation } from "./notation.js";
import { ratio } from "./numbers.js";
import { Keys } from "./spelling.js";
import { Card, Cards, Day, Quotation, Roll, Row } from "./values.js";

const byName = (items) => new Map(items.map((item) => [item.name, item]));
const PLAN_NODES = ["mine", "theirs", "remaining", "ranked", "against"];

/**
 * `values`, `tables` and `calculators` are Maps by name, as are a table's `columns` and a calculator's `inputs`,
 * `outputs` and `fields`. site/tools/rules_data.py says what each holds. What is blank or false there is left out.
 */
export class Rules {
  #rows = new Map();
  formulas = new Formulas();

  constructor(data) {
    const { game, language, version, amendments, renamed, stems } = data;
    Object.assign(this, { game, language, version, amendments, renamed, stems });
    this.notation = new Notation(data.notation);
    /** What is worked out together, from the top row down, each after all that it reads. */
    this.steps = [];
    this.prose = data.prose.map(() => []);
    this.nodes = [];
    for (const node of data.nodes) this.nodes.push(this.#node(node));
    data.prose.forEach((pieces, at) => this.prose[at].push(...this.#pieces(pieces)));
    this.values = byName(data.values.map((value) => this.#field(value, null)));
    this.tables = byName(data.tables.map((table) => this.#table(table)));
    this.calculators = byName(data.calculators.map((calculator) => this.#calculator(calculator)));
  }

  /** The one plain row that stands at that place of the table. */
  row(table, index) {
    const rows = this.#rows.get(table) ?? this.#rows.set(table, new Map()).get(table);
    return rows.get(index) ?? rows.set(index, new Row(table, index)).get(index);
  }

  /** A value, from the form that it has in the data. */
  read(given) {
    if (Array.isArray(given)) return given.map((item) => this.read(item));
    if (typeof given !== "object" || given === null) return given;
    if ("fraction" in given) return ratio(...given.fraction.split("/").map(BigInt));
    if ("date" in given) return new Day(given.date);
    if ("roll" in given) return new Roll(...given.roll);
    if ("cards" in given) return new Cards(given.cards.map((card) => new Card(...card)));
    if ("prose" in given) return new Quotation(this.prose[given.prose]);
    const { row: [table, index], ...more } = given;
    return Object.keys(more).length ? this.row(table, index).with(more) : this.row(table, index);
  }

  /** The table whose rows this one has, through any number of `from`s. */
  origin(table) {
    return table.source ? this.origin(this.tables.get(table.source)) : table;
  }

  #nodesAt(places = []) {
    return places.map((at) => this.nodes[at] ?? null);
  }

  #node(given) {
    const node = { ...given, of: this.#nodesAt(given.of), draws: this.#nodesAt(given.draws) };
    if (given.op === "constant") node.value = this.read(given.value);
    if (given.plan) node.plan = { ...given.plan };
    for (const name of given.plan ? PLAN_NODES : []) node.plan[name] = this.#nodesAt(given.plan[name]);
    return node;
  }

  #pieces(pieces) {
    return pieces.map((piece) => {
      if (piece.children) return { ...piece, children: this.#pieces(piece.children) };
      return piece.insert === undefined ? piece : { insert: this.nodes[piece.insert] };
    });
  }

  #field(given, table) {
    const [formula, min, max] = this.#nodesAt([given.formula, given.min, given.max]);
    const [cells, byDefault] = this.read([given.cells ?? null, given.default ?? null]);
    const field = { ...given, table, formula, min, max, cells, default: byDefault };
    if (given.step) (this.steps[given.step[0]] ??= [])[given.step[1]] = field;
    return field;
  }

  #warnings(given = []) {
    return given.map(({ when, say, code }) => ({ when: this.nodes[when], say: this.prose[say], code }));
  }

  #table(given) {
    return {
      ...given,
      columns: byName(given.columns.map((column) => this.#field(column, given.name))),
      keys: given.keys ? new Keys(given.keys, given.names, given.sourceNames) : null,
      warnings: this.#warnings(given.warnings),
      dice: this.nodes[given.dice] ?? null,
      deck: this.read(given.deck ?? null),
    };
  }

  #calculator(given) {
    const [inputs, outputs] = [given.inputs, given.outputs].map((its) => byName(its.map((it) => this.#field(it, null))));
    const fields = new Map([...inputs, ...outputs]);
    return { ...given, inputs, outputs, fields, warnings: this.#warnings(given.warnings) };
  }
}
