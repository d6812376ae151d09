// One entry table of the current save: its records, the rows that they are, and the changes that a player makes.
import { cellOf, isEmpty } from "../engine/cells.js";
import { own } from "../engine/entered.js";
import { attempt, Failure } from "../engine/failure.js";
import { newRecord } from "../entries/shelf.js";
import { ID, ownRecords } from "../entries/saves.js";

/** A cell with nothing in it is not kept. */
export function write(record, cells) {
  for (const [name, cell] of cells) {
    if (isEmpty(cell)) delete record[name];
    else record[name] = cell;
  }
  return record;
}

const placeOf = (records, id) => records.findIndex((record) => record[ID] === id);

/** It stands for one state of the shelf: make another when that changes. */
export class Book {
  constructor(shelf, table) {
    Object.assign(this, { shelf, table, save: shelf.current, world: shelf.world });
    this.records = own(this.save.tables, table.name) ?? ownRecords(shelf.rules, table.name);
    const leftOut = this.world.entered.misfits.filter((its) => its.isLeftOut && its.table === table.name);
    /** By record, why it does not count. */
    this.faults = new Map(leftOut.map((its) => [its.record, its.failure]));
  }

  placeOf(id) {
    return placeOf(this.records, id);
  }

  /** How many rows that count stand before that place. */
  rowsBefore(place) {
    return this.faults.size ? this.records.slice(0, place).filter((record) => !this.faults.has(record)).length : place;
  }

  /** Null for a record that does not count. */
  rowAt(place) {
    return !this.records[place] || this.faults.has(this.records[place])
      ? null
      : this.world.rows(this.table.name)[this.rowsBefore(place)];
  }

  /** What a row's column comes to, as a cell. */
  cellIn(row, name) {
    const value = row ? attempt(() => this.world.member(row, name)) : null;
    return value instanceof Failure ? "" : cellOf(this.world, value);
  }

  /** Before the record `before`, or last. Gives the new one's id. */
  add(cells, before, words) {
    const record = newRecord(write({}, cells));
    this.#change(words, (records) => {
      const at = placeOf(records, before);
      records.splice(at < 0 ? records.length : at, 0, record);
    });
    return record[ID];
  }

  /** Whatever named the row goes on naming it, if it gets another key. */
  amend(id, cells, words) {
    this.shelf.change((save) => this.amendIn(save, id, cells), words);
  }

  amendIn(save, id, cells) {
    const [{ name, key }, row] = [this.table, this.rowAt(this.placeOf(id))];
    const records = this.shelf.recordsIn(save, name);
    // Another tab may have just deleted it.
    if (placeOf(records, id) < 0) records.push({ ...this.records[this.placeOf(id)] });
    // The new cells were chosen under the old key, so they are renamed with the others.
    const record = write(records[placeOf(records, id)], [...cells].filter(([column]) => column !== key));
    if (row && cells.has(key)) this.shelf.renameRow(save, name, this.world.keyOf(row), cells.get(key));
    write(record, [...cells].filter(([column]) => column === key));
  }

  remove(id, words) {
    const turn = this.#turnAt(this.placeOf(id) + 1);
    this.#change(words, (records) => {
      const at = placeOf(records, id);
      if (at < 0) return;
      this.#pin(records, [turn], own(records[at], this.table.turn));
      records.splice(at, 1);
    });
  }

  /** `by` is −1 or 1. */
  move(id, by, words) {
    const first = this.placeOf(id) + Math.min(by, 0);
    const turns = [0, 1, 2].map((step) => this.#turnAt(first + step));
    const isTyped = this.records.slice(first, first + 2).some((record) => own(record, this.table.turn));
    this.#change(words, (records) => {
      const at = placeOf(records, id);
      if (at < 0 || !records[at + by]) return;
      this.#pin(records, turns, isTyped);
      [records[at], records[at + by]] = [records[at + by], records[at]];
    });
  }

  /** How many rows, of any table, would count no more without this one. */
  dependents(id) {
    if (!this.table.key || !this.rowAt(this.placeOf(id))) return 0;
    const lost = (world) => world.entered.misfits.filter((its) => its.isLeftOut).length;
    return lost(this.worldWith(this.records.filter((record) => record[ID] !== id))) - lost(this.world);
  }

  worldWith(records) {
    return this.shelf.worldOf({ ...this.save, tables: { ...this.save.tables, [this.table.name]: records } });
  }

  #turnAt(place) {
    return {
      id: this.records[place]?.[ID],
      cell: this.table.turn ? this.cellIn(this.rowAt(place), this.table.turn) : "",
    };
  }

  /** A turn may be typed on its first row alone. The others keep it when that row goes, or moves. */
  #pin(records, turns, isTyped) {
    if (!isTyped || !this.table.columns.get(this.table.turn).given) return;
    for (const { id, cell } of turns.filter((its) => its.cell && placeOf(records, its.id) >= 0)) {
      records[placeOf(records, id)][this.table.turn] ??= cell;
    }
  }

  #change(words, edit) {
    this.shelf.change((save) => edit(this.shelf.recordsIn(save, this.table.name)), words);
  }
}
