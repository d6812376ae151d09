// The games of one ledger, or the armies of one list, as this browser keeps them.
import { own } from "../engine/entered.js";
import { Evaluation } from "../engine/evaluation.js";
import { merged } from "./merging.js";
import { carryReferences, followed, newName } from "./renames.js";
import { bareEntries, ID, isSave, mapped, ownRecords, randomId, isSame } from "./saves.js";
import { lastOpened, Store } from "./store.js";

const ARMY = "army-";
const FIRST = "first"; // so that two tabs on an empty shelf fill the same save
const MAX_UNDONE = 50;
export const LONGEST_NAME = 100;

/** A new row for an entry table. Its `@id` finds it again, whatever another tab has done to the table. */
export const newRecord = (cells) => ({ [ID]: randomId(), ...cells });

const unnumbered = (name) => name.replace(/ \(\d+\)$/, "");
const contentOf = (save) => JSON.stringify([unnumbered(save.name), bareEntries(save)]);

/** Two sums, since browsers keep their digests for pages on https. */
function fingerprint(text) {
  const sum = (factor) => text.split("").reduce((held, letter) => Math.imul(held ^ letter.charCodeAt(), factor), 1);
  return [16777619, 2654435761].map((factor) => (sum(factor) >>> 0).toString(36)).join("");
}

/** saves.js says what a save is. There is always a current one; none is stored until the player changes it. */
export class Shelf {
  #listeners = [];
  #undone = [];
  #worlds = new WeakMap();
  #store;
  #hasAskedToPersist = false;
  #wasKept = false;

  /** `id` is a workbook's, or `army-NAME`. `title` is what a new save is named after. */
  constructor(rules, id, title = "") {
    Object.assign(this, { rules, id, title, key: `playaid/${rules.game}/${id}`, isArmy: id.startsWith(ARMY) });
    const folder = `playaid/${rules.game}/`;
    this.#store = new Store(
      (key) => key.startsWith(folder) && this.#holds(/^(.*)\//.exec(key.slice(folder.length))?.[1]),
      (save) => followed(rules, save),
      (from, to, save) => this.#merged(from, to, save, false),
    );
    const opened = lastOpened(this.key).map((its) => this.#store.kept.get(its)?.save).find(Boolean);
    this.#show(opened ?? this.saves[0]?.save ?? this.#blank(FIRST));
    // A page that was frozen, or kept for the back button, has heard of no change meanwhile.
    for (const event of ["storage", "pageshow", "visibilitychange"]) addEventListener(event, () => this.#refresh());
  }

  /** The rules with the current save's entries. */
  get world() {
    return this.worldOf(this.current);
  }

  worldOf(save) {
    return this.#worlds.get(save) ?? this.#worlds.set(save, new Evaluation(this.rules, save)).get(save);
  }

  /** `{ save, changed }` for each that is kept, the last changed first. */
  get saves() {
    return [...this.#store.kept.values()].sort((a, b) => b.changed - a.changed);
  }

  /** Why what is entered is not being kept: "refused", "full", or nothing. */
  get trouble() {
    return this.#store.trouble;
  }

  /** The saves that would be lost, or lose their last changes, if the page were closed. */
  get unwritten() {
    return this.#store.unwritten.map((id) => this.#store.kept.get(id).save);
  }

  /** By key, `{ text, isNewer }`: what is stored here and cannot be read. */
  get damaged() {
    return this.#store.damaged;
  }

  /** Whether the current save has gone from storage, as when another tab deletes it. Any change keeps it again. */
  get isGone() {
    return this.#wasKept && !this.#store.kept.has(this.current.id);
  }

  /** Whether entries made for that shelf, which have followed those renames, belong on this one. */
  isFor(shelf, renamed) {
    return this.id === this.#newId(shelf, renamed);
  }

  /** Called after any change to the saves, or of the current one: from this tab, from another, or by undo. */
  onChange(listener) {
    this.#listeners.push(listener);
  }

  /**
   * `edit` alters a fresh copy of the current save. `words` say what it did, for the offer to undo it.
   * Changes in a row that give the same `joins`, such as the letters typed in one field, are undone together.
   */
  change(edit, words = "", { joins } = {}) {
    this.#takeIn();
    const [from, last, before] = [this.current, this.#undone.at(-1), JSON.stringify(this.current)];
    const save = JSON.parse(before);
    edit(save);
    const after = JSON.stringify(save);
    const to = JSON.parse(after); // so that it shares nothing with the caller
    // Stored, one such cell would have the whole save taken for damaged.
    if (!isSave(to)) throw new TypeError("A cell is text, or a list of texts.");
    for (const record of Object.values(to.tables).flat()) record[ID] ??= randomId();
    if (after !== before) {
      const isJoined = joins && last?.joins === joins && last.to === from;
      this.#remember({ from: isJoined ? this.#undone.pop().from : from, to, words, joins });
    }
    if (after !== before || this.isGone) this.#keep(from, to);
    this.#tell();
  }

  /** The words of the change that `undo` takes back, or null if there is none. */
  get undoable() {
    return this.#lastStep?.words ?? null;
  }

  /** Takes back this tab's last change to the current save, or its last deletion. What other tabs did stays. */
  undo() {
    this.#takeIn();
    const [step, present] = [this.#lastStep, this.current];
    this.#undone = this.#undone.filter((its) => its !== step);
    const { from, to } = step ?? {};
    if (to) this.#keep(present, isSame(to, present) ? from : this.#merged(to, from, present, true));
    else if (from) this.#add(from);
    this.#tell();
  }

  /** In `change`: a table's records, to alter. The first time, those of an entry table are the rules' own rows. */
  recordsIn(save, table) {
    return own(save.tables, table) ?? (save.tables[table] = ownRecords(this.rules, table));
  }

  /** In `change`, when a row of an entry table gets a new key: all that named the row goes on naming it. */
  renameRow(save, table, oldKey, newKey) {
    const mentions = ({ columns }) => [...columns.values()].some((field) => field.given && field.type.of === table);
    for (const its of this.rules.tables.values()) {
      if (its.isEntry && its.size && (its.name === table || mentions(its))) this.recordsIn(save, its.name);
    }
    carryReferences(this.rules, save, table, oldKey, newKey);
  }

  open(id) {
    this.#takeIn();
    this.#show(this.#store.kept.get(id)?.save ?? this.current);
    lastOpened(this.key, this.current.id);
    this.#tell();
  }

  /** Opens a new save: blank, or with these `{ name, values, tables }`, and their `renamed` unless that is today's. */
  start(given = {}) {
    this.#takeIn();
    const save = this.#adopted(given);
    this.#add({ ...save, name: this.#freeName(save.name) });
    this.#tell();
  }

  /**
   * Like `start`, for what comes from elsewhere, and may come twice. Returns "new"; or "known" or "changed", having
   * opened the save that it made before, or one that holds just the same.
   */
  receive(given) {
    this.#takeIn();
    const save = this.#adopted(given);
    const [content, id] = [contentOf(save), `${this.key}/${fingerprint(contentOf({ ...this.#blank(), ...given }))}`];
    const earlier = this.#store.kept.get(id)?.save;
    const isTwin = (its) => contentOf(its === earlier ? { ...its, name: save.name } : its) === content;
    const twin = this.saves.map((its) => its.save).find(isTwin);
    if (twin ?? earlier) {
      this.open((twin ?? earlier).id);
      return twin ? "known" : "changed";
    }
    this.worldOf(save); // if it is too much for this device, it had better not be what the page opens from now on
    this.#add({ ...save, name: this.#freeName(save.name) }, id);
    this.#tell();
    return "new";
  }

  /** Deletes the current save, and opens another. */
  remove(words = "") {
    this.#takeIn();
    this.#remember({ from: this.current, to: null, words });
    if (this.#store.kept.has(this.current.id)) this.#store.remove(this.current.id);
    this.#show(this.saves[0]?.save ?? this.#blank());
    this.#tell();
  }

  /** Deletes what `damaged` holds under that key. */
  discard(key) {
    this.#store.remove(key);
    this.#tell();
  }

  /** Besides its own saves, it shows those of a page of its kind that the site no longer has. */
  #holds(shelf) {
    if (shelf === this.id) return true;
    if (shelf?.startsWith(ARMY) !== this.isArmy) return false;
    const hasPage = (id) => this.rules.stems.includes(this.isArmy ? id : `play-${id}`);
    return !hasPage(shelf) && (this.isFor(shelf, []) || !hasPage(this.#newId(shelf, [])));
  }

  #newId(shelf, renamed) {
    return shelf.startsWith(ARMY) ? ARMY + newName(this.rules, renamed, shelf.slice(ARMY.length)) : shelf;
  }

  get #lastStep() {
    return this.#undone.findLast(({ from, to }) => !to || from.id === this.current.id);
  }

  #remember(step) {
    this.#undone = [...this.#undone.slice(1 - MAX_UNDONE), step];
  }

  #blank(name = randomId()) {
    const id = `${this.key}/${name}`;
    return { id: this.#freeId(id), name: this.title, renamed: this.rules.renamed, values: {}, tables: {} };
  }

  #adopted({ name, renamed = this.rules.renamed, values = {}, tables = {} }) {
    const entries = structuredClone(bareEntries({ values, tables }));
    const withIds = mapped(entries.tables, (records) => records.map(newRecord));
    const save = { ...this.#blank(), name: name || this.title, renamed, values: entries.values, tables: withIds };
    return followed(this.rules, save);
  }

  #freeId(id) {
    return this.#store.kept.has(id) || this.damaged.has(id) ? `${this.key}/${randomId()}` : id;
  }

  #freeName(wanted) {
    const taken = new Set(this.saves.map(({ save }) => save.name));
    let name = wanted;
    for (let count = 2; taken.has(name); count++) name = `${unnumbered(wanted)} (${count})`;
    return name;
  }

  #merged(from, to, present, yields) {
    return merged(from, to, present, { yields, startOf: (table) => ownRecords(this.rules, table) });
  }

  #add(save, id = save.id) {
    const added = { ...save, id: this.#freeId(id) };
    this.#keep({ ...added, values: {}, tables: {} }, added);
  }

  #keep(from, to) {
    const save = this.damaged.has(to.id) ? { ...to, id: this.#freeId(to.id) } : to;
    this.#store.put(from, save);
    this.#show(save);
    lastOpened(this.key, save.id);
    // Without it, a browser that is short of room may clear a site's storage.
    if (!this.#hasAskedToPersist) navigator.storage?.persist?.().catch(() => {});
    this.#hasAskedToPersist = true;
  }

  #show(save) {
    [this.current, this.#wasKept] = [save, this.#store.kept.has(save.id)];
  }

  #takeIn() {
    const isChanged = this.#store.refresh();
    if (this.#store.kept.has(this.current.id)) this.#show(this.#store.kept.get(this.current.id).save);
    return isChanged;
  }

  #refresh() {
    if (this.#takeIn()) this.#tell();
  }

  #tell() {
    for (const listener of this.#listeners) listener();
  }
}
