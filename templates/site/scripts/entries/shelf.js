// The games of one ledger, or the armies of one list, as this browser keeps them.
import { Evaluation } from "../engine/evaluation.js";

const randomId = () => crypto.getRandomValues(new Uint32Array(2)).join("-");

/** A new row for an entry table. Its `@id` finds it again, whatever another tab has done to the table. */
export const newRecord = (cells) => ({ "@id": randomId(), ...cells });

/** A save is `{ id, name, values, tables }`: see engine/entered.js. There is always a current one. */
export class Shelf {
  #listeners = [];
  #undone = [];
  #world = null;

  /** `id` is a workbook's, or `army-NAME`. `title` is what a new save is named after. */
  constructor(rules, id, title = "") {
    Object.assign(this, { rules, id, title, key: `playaid/${rules.game}/${id}` });
    this.current = JSON.parse(localStorage.getItem(this.key)) ?? { id: randomId(), name: title, values: {}, tables: {} };
  }

  /** The rules with the current save's entries. */
  get world() {
    return (this.#world ??= new Evaluation(this.rules, this.current));
  }

  /** Called after any change to the current save, or of it: from this tab, from another, or by undo. */
  onChange(listener) {
    this.#listeners.push(listener);
  }

  /** `edit` alters a fresh copy of the current save. `words` say what it did, for the offer to undo it. */
  change(edit, words = "") {
    const save = structuredClone(this.current);
    edit(save);
    this.#undone.push({ save: this.current, words });
    this.#keep(save);
  }

  /** The words of the change that `undo` takes back, or null if there is none. */
  get undoable() {
    return this.#undone.at(-1)?.words ?? null;
  }

  undo() {
    this.#keep(this.#undone.pop().save);
  }

  /** In `change`: an entry table's records, to alter. The first time, they are the rules' own rows, if any. */
  recordsIn(save, table) {
    return (save.tables[table] ??= []);
  }

  #keep(save) {
    [this.current, this.#world] = [save, null];
    localStorage.setItem(this.key, JSON.stringify(save));
    for (const listener of this.#listeners) listener();
  }
}
