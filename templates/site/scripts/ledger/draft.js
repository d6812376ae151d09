// A row that is being written: what it starts with, what it comes to, and which fields are worth showing.
import { cellOf, isEmpty, isRequired, readCell } from "../engine/cells.js";
import { own } from "../engine/entered.js";
import { attempt, Failure } from "../engine/failure.js";
import { ceil, compareNumbers, isNumber } from "../engine/numbers.js";
import { fold } from "../engine/spelling.js";
import { identity } from "../engine/values.js";
import { ID } from "../entries/saves.js";
import { write } from "./book.js";
import { whatMatters } from "./relevance.js";
import { Trial } from "./trial.js";

const [RECENT_ROWS, ENOUGH_ALIKE] = [200, 3];
const MOST_UNFOLDED = 4; // optional fields of a table that lists who takes part

export const givenIn = (table) => [...table.columns.values()].filter((field) => field.given);

/** One that a row may well do without. A name or a line of text is asked for unless the author says otherwise. */
const isOptional = (field, table) =>
  !isRequired(field, table) &&
  !field.formula &&
  field.default === null &&
  (field.optional || !["text", "prose"].includes(field.type.kind));

const sameness = (value) => (typeof value === "string" ? fold(value) : identity(value));

/** For one state of the shelf. `aim` is `{ edits }` or `{ before }` with a record's id, or empty for a new last row. */
export class Draft {
  #trial;
  #probe; // apart, so that trying fields leaves the outcome as it is
  #start;
  #tried = { about: null, found: null };

  constructor(book, plan, aim, touched) {
    Object.assign(this, {
      book,
      plan,
      aim,
      touched,
      table: book.table,
      world: book.world,
      fields: givenIn(book.table),
    });
    const found = book.placeOf(aim.edits ?? aim.before);
    this.place = found < 0 ? book.records.length : found;
    this.record = aim.edits ? book.records[found] : null;
    [this.#trial, this.#probe] = [0, 1].map(() => new Trial(this.world, this.table.name, book.rowsBefore(this.place)));
    this.#start = this.record
      ? new Map(this.fields.map(({ name }) => [name, own(this.record, name)]))
      : this.#carried();
  }

  cell(name) {
    return this.touched.get(name) ?? this.#start.get(name) ?? "";
  }

  get cells() {
    return new Map(this.fields.map(({ name }) => [name, this.cell(name)]));
  }

  /**
   * `faults` by field, and the fields that are `missing`. With none of either, the row as `{ world, row }`.
   * `standIns` are the cells that formulas give where nothing is typed. `more` are cells to try besides.
   */
  outcome(more = []) {
    const cells = new Map([...this.cells, ...more]);
    const typed = this.#read(cells);
    const missing = this.fields.filter((field) => isRequired(field, this.table) && !typed.has(field.name));
    const trial = this.#trial.with(
      new Map([...typed, ...missing.map((its) => [its.name, new Failure("missing-cell")])]),
    );
    const settled = (field) => attempt(() => trial.member(trial.row, field.name));
    const checked = this.fields
      .filter(({ name }) => typed.has(name))
      .map((field) => [field, this.#fault(field, settled(field))]);
    const faults = new Map(checked.filter(([, fault]) => fault));
    const standIns = new Map(
      this.fields
        .filter((field) => field.formula)
        .map((field) => {
          const cell = attempt(() => cellOf(trial, trial.run(field.formula, trial.row)));
          return [field, cell instanceof Failure ? "" : cell];
        }),
    );
    const result =
      faults.size || missing.length
        ? null
        : this.plan.readsOnlyEarlier
          ? { world: trial, row: trial.row }
          : this.#inFull(cells);
    return { faults, missing, standIns, result };
  }

  /** By field to show: the rows that would change something if it is a list, else true. */
  get wanted() {
    const optional = this.fields.filter((field) => isOptional(field, this.table));
    const wanted = new Map(this.fields.filter((field) => !optional.includes(field)).map((field) => [field, true]));
    if (this.table.key && optional.length <= MOST_UNFOLDED) return new Map(this.fields.map((field) => [field, true]));
    const deed = this.table.columns.get(this.plan.deed);
    const isDeedKnown = !deed || !isRequired(deed, this.table) || !isEmpty(this.cell(deed.name));
    const [found, alike] = isDeedKnown && optional.length ? [this.#whatMatters(optional), this.#alike(deed)] : [];
    for (const field of optional) {
      const rows = field.type.kind === "list" && found?.get(field)?.flat();
      if (found && this.#isUsual(field, alike))
        wanted.set(field, rows && !this.plan.readElsewhere.includes(field.name) ? rows : true);
      else if (found?.has(field) || !isEmpty(this.cell(field.name))) wanted.set(field, rows || true);
    }
    return wanted.size ? wanted : new Map(this.fields.map((field) => [field, true]));
  }

  /** The turn and the choices of its neighbour. A table that is filled in earlier in a turn may have begun the next. */
  #carried() {
    const { book, world, table, plan } = this;
    const rows = world.rows(table.name);
    const neighbour = rows[Math.min(book.rowsBefore(this.place), rows.length - 1)];
    const start = new Map(plan.carried.map((name) => [name, book.cellIn(neighbour, name)]));
    const field = table.columns.get(table.turn);
    if (!field?.given || field.type.kind !== "number" || (field.formula && !plan.follows.length)) return start;
    const leaders = this.aim.before ? [] : plan.follows.map((name) => world.rows(name).at(-1));
    const turns = [neighbour, ...leaders].map(
      (row) => row && attempt(() => world.member(row, world.rules.tables.get(row.table).turn)),
    );
    const [low] = world.range(field);
    const first = field.formula ? "" : (field.default ?? (low === null ? 1 : ceil(low)));
    return start.set(field.name, `${turns.filter(isNumber).sort(compareNumbers).at(-1) ?? first}`);
  }

  #read(cells) {
    const { rules, keysOf } = this.world;
    const values = this.fields.map((field) => [
      field.name,
      attempt(() => readCell(cells.get(field.name), field, rules, keysOf)),
    ]);
    return new Map(values.filter(([, value]) => value !== null));
  }

  #fault(field, value) {
    if (value instanceof Failure) return value;
    if (!field.unique && field.name !== this.table.key) return null;
    const [self, sought] = [this.record && this.book.rowAt(this.place), sameness(value)];
    const isTwin = (row) => row !== self && sameness(attempt(() => this.world.member(row, field.name))) === sought;
    return this.world.rows(this.table.name).some(isTwin)
      ? new Failure("repeated-key", { what: this.world.write(value) })
      : null;
  }

  #inFull(cells) {
    const { book, place, record, table } = this;
    let world;
    if (record && this.touched.has(table.key)) {
      const save = structuredClone(book.save);
      book.amendIn(save, record[ID], cells);
      world = book.shelf.worldOf(save);
    } else {
      world = book.worldWith([
        ...book.records.slice(0, place),
        write({}, cells),
        ...book.records.slice(place + (record ? 1 : 0)),
      ]);
    }
    const row = world.rows(table.name)[book.rowsBefore(place)];
    return row ? { world, row } : null;
  }

  /** It does not rest on the optional fields, so the form keeps its shape while those are filled in. */
  #whatMatters(optional) {
    const cells = new Map([...this.cells].filter(([name]) => !optional.some((field) => field.name === name)));
    const about = JSON.stringify([...cells]);
    if (this.#tried.about !== about) {
      const typed = new Map([...this.#read(cells)].filter(([, value]) => !(value instanceof Failure)));
      this.#tried = { about, found: whatMatters(this.#probe, this.table, this.plan, typed, optional) };
    }
    return this.#tried.found;
  }

  /** The recent records of the same sort. */
  #alike(deed) {
    const valueIn = (cell) => attempt(() => readCell(cell, deed, this.world.rules, this.world.keysOf)) ?? deed.default;
    const recent = this.book.records.slice(-RECENT_ROWS);
    return deed ? recent.filter((record) => valueIn(own(record, deed.name)) === valueIn(this.cell(deed.name))) : recent;
  }

  /** Trying a row cannot tell what other rows make of a field, or that players like to keep a note. Habit can. */
  #isUsual({ name }, alike) {
    const isUsed = (record) => !isEmpty(own(record, name));
    if (this.plan.readElsewhere.includes(name)) return alike.length < ENOUGH_ALIKE || alike.some(isUsed);
    return alike.length >= ENOUGH_ALIKE && alike.slice(-ENOUGH_ALIKE).every(isUsed);
  }
}
