// One row, tried at a place of its table. Every other cell is read from a world that is already worked out, so it
// costs the same in a journal of any length. It is exact if the row changes nothing that it reads.
import { Evaluation } from "../engine/evaluation.js";
import { attempt, Failure, unlessFailed } from "../engine/failure.js";
import { Row } from "../engine/values.js";

export class Trial extends Evaluation {
  #world;
  #rows;
  #typed = new Map();
  #settled = new Map();

  constructor(world, table, index) {
    super(world.rules);
    const rows = world.rows(table);
    this.#world = world;
    this.row = world.rules.row(table, index);
    this.#rows = index < rows.length ? rows : [...rows, this.row];
    this.keysOf = world.keysOf;
    this.filings = new Map(world.filings);
  }

  /** `typed` is a Map by column of values, and of Failures for what cannot be read. */
  with(typed) {
    [this.#typed, this.#settled] = [typed, new Map()];
    for (const [selection, filing] of this.filings) {
      if (!filing.isOfEarlier && selection.of[0].table === this.row.table) this.filings.delete(selection);
    }
    return this;
  }

  value(name) {
    return this.#world.value(name);
  }

  rows(table) {
    return table === this.row.table ? this.#rows : this.#world.rows(table);
  }

  nameOf(row) {
    return this.#world.nameOf(row);
  }

  member(target, name) {
    if (!(target instanceof Row)) return super.member(target, name);
    if (target.plain !== this.row) {
      // A table that takes its rows from this one has none yet for a new row.
      if (target.index >= this.#world.rows(target.table).length) throw new Failure("nothing-found");
      return this.#world.member(target, name);
    }
    if (!this.#settled.has(name)) {
      const field = this.fieldOf(target, name);
      this.#settled.set(
        name,
        attempt(() => this.settle(field, unlessFailed(this.#typed.get(name) ?? field.default), this.row)),
      );
    }
    return unlessFailed(this.#settled.get(name));
  }
}
