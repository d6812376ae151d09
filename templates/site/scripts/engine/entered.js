// The rules' tables and values with a player's entries in them, as `--fill` puts them there.
//
// Entries are `{ values: { name: cell }, tables: { name: [{ column: cell }] } }`; cells.js says what a cell is.
// A name that starts with @ is not a column's. In a table whose rows the rules give, `@row` holds the row's key.
import { isEmpty, isRequired, readCell } from "./cells.js";
import { attempt, Failure } from "./failure.js";
import { fold, Keys, singleSpaced } from "./spelling.js";

export const ROW = "@row";

/** An object's own property: a column may well be called `constructor`. */
export const own = (object, name) => (object && Object.hasOwn(object, name) ? object[name] : undefined);
export const cellsIn = (record) => Object.entries(record).filter(([name]) => !name.startsWith("@"));

export class Entered {
  /**
   * What cannot be placed: `{ table, record, column, cell, failure, isLeftOut }`. A value has no table and no record.
   * A row that cannot be read is left out whole; a cell that has no column any more leaves its row in.
   */
  misfits = [];
  #records = new Map(); // by entry table, those that count
  #keys = new Map();
  #cells = new Map(); // by field

  constructor(rules, { values = {}, tables = {} } = {}) {
    this.rules = rules;
    this.keysOf = this.keysOf.bind(this);
    const given = Object.entries(tables).map(([name, records]) => [name, rules.tables.get(name), records]);
    const open = given.filter(([, table]) => table?.isEntry);
    for (const [name, , records] of open) this.#records.set(name, records);
    // Rows that name a row which is left out cannot be read either.
    while (open.map(([, table]) => this.#readRows(table)).includes(false)) this.#keys.clear();
    for (const table of rules.tables.values()) {
      if (table.source && this.#records.has(rules.origin(table).name)) this.#followOrigin(table);
    }
    for (const [name, table, records] of given) {
      for (const record of records) {
        if (!table) this.#leaveOut(name, record, new Failure("unknown-name", { what: name }));
        else if (table.isEntry) this.#noteStrayCells(table, record, (field) => field.given);
        else this.#fillByKey(table, record);
      }
    }
    for (const [name, cell] of Object.entries(values)) this.#fillValue(name, cell);
  }

  sizeOf(name) {
    const origin = this.rules.origin(this.rules.tables.get(name));
    return this.#records.get(origin.name)?.length ?? origin.size ?? 0;
  }

  /** What was entered for a row of an entry table. Nothing, if the row is the rules' own. */
  recordOf(row) {
    return this.#records.get(row.table)?.[row.index];
  }

  /** What is typed down a column, or the one cell of a value. Null if it is computed. */
  cellsOf(field) {
    return this.#cells.get(field) ?? field.cells;
  }

  keysOf(name) {
    if (!this.#keys.has(name)) {
      const origin = this.rules.origin(this.rules.tables.get(name));
      const isEntered = origin.key && this.#records.has(origin.name);
      this.#keys.set(name, !isEntered ? origin.keys : origin.name === name ? this.#newKeys(origin) : this.keysOf(origin.name));
    }
    return this.#keys.get(name);
  }

  #newKeys(table) {
    const { kind, of: named } = table.columns.get(table.key).type;
    const other = kind === "row" ? this.keysOf(named) : null;
    const pairs = this.#records.get(table.name).map((record) => {
      const [key, name] = [table.key, "name"].map((column) => singleSpaced(`${own(record, column) ?? ""}`));
      const index = attempt(() => other?.find(key));
      const [spelt, called] = typeof index === "number" ? [other.keys[index], other.names[index]] : [key, key];
      return [spelt, (table.key !== "name" && name) || called];
    });
    return new Keys(pairs.map(([key]) => key), pairs.map(([, name]) => name));
  }

  #read(cell, field) {
    return attempt(() => readCell(cell, field, this.rules, this.keysOf));
  }

  /** Whether every row could be read. Those that could not are taken out. */
  #readRows(table) {
    const [records, faults, seen] = [this.#records.get(table.name), new Map(), new Set()];
    for (const field of [...table.columns.values()].filter((its) => its.given)) {
      const isNeeded = isRequired(field, table);
      this.#cells.set(field, records.map((record, at) => {
        let value = this.#read(own(record, field.name), field);
        if (value === null && isNeeded) value = new Failure("missing-cell", { label: field.label });
        if (value instanceof Failure && !faults.has(record)) faults.set(record, [value, field.name]);
        if (field.name === table.key && !faults.has(record)) {
          const key = this.keysOf(table.name).keys[at];
          if (seen.has(fold(key))) faults.set(record, [new Failure("repeated-key", { what: key }), field.name]);
          seen.add(fold(key));
        }
        return value ?? field.default;
      }));
    }
    for (const [record, fault] of faults) this.#leaveOut(table.name, record, ...fault);
    this.#records.set(table.name, records.filter((record) => !faults.has(record)));
    return !faults.size;
  }

  /** A table that takes its rows from an entry table keeps what the rules type under each key. */
  #followOrigin(table) {
    const [keys, size] = [this.keysOf(table.name), this.sizeOf(table.name)];
    for (const field of [...table.columns.values()].filter((its) => its.given)) {
      const typed = (at) => field.cells[keys && table.keys?.rowsCalled.get(fold(keys.keys[at]))?.[0]];
      this.#cells.set(field, Array.from({ length: size }, (_, at) => typed(at) ?? field.default));
    }
  }

  #fillByKey(table, record) {
    const key = own(record, ROW) ?? "";
    const index = attempt(() => this.keysOf(table.name)?.find(key));
    if (typeof index !== "number") return this.#leaveOut(table.name, record, new Failure("unknown-row", { what: key }));
    this.#noteStrayCells(table, record, (field) => field.entry);
    for (const [column, cell] of cellsIn(record).filter(([name]) => table.columns.get(name)?.entry)) {
      this.#fill(table.columns.get(column), index, cell, { table: table.name, record, column, cell });
    }
  }

  #fillValue(name, cell) {
    const field = this.rules.values.get(name);
    if (isEmpty(cell)) return;
    if (field?.entry) this.#fill(field, 0, cell, { column: name, cell });
    else this.misfits.push({ column: name, cell, failure: new Failure("unknown-name", { what: name }) });
  }

  #fill(field, index, cell, where) {
    const value = this.#read(cell, field);
    if (value instanceof Failure) return this.misfits.push({ ...where, failure: value });
    if (!this.#cells.has(field)) this.#cells.set(field, [...(field.cells ?? [])]);
    this.#cells.get(field)[index] = value ?? field.default;
  }

  #noteStrayCells(table, record, isFilled) {
    for (const [column, cell] of cellsIn(record)) {
      const field = table.columns.get(column);
      if ((field && isFilled(field)) || isEmpty(cell)) continue;
      const failure = new Failure("unknown-name", { what: field?.label ?? column });
      this.misfits.push({ table: table.name, record, column, cell, failure });
    }
  }

  #leaveOut(table, record, failure, column) {
    this.misfits.push({ table, record, column, cell: own(record, column), failure, isLeftOut: true });
  }
}
