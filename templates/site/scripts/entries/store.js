// A shelf's saves in localStorage, one under each key, so that a tab writes only the one that it has changed.
//
// Tabs see each other's writes a moment late, so one may write over another. A stored save therefore counts the
// changes that it holds from each tab, and a tab that finds its own missing makes them again.
import { FORMAT, isObject, isSave, randomId } from "./saves.js";

const MAX_WRITERS = 12;
const LONGEST_RACE = 30_000; // milliseconds for which a written change may yet be written over

function parsed(text) {
  try {
    return JSON.parse(text);
  } catch {
    return null;
  }
}

export class Store {
  /** By id, `{ save, changed }`. A save's id is its key. */
  kept = new Map();
  /** By key, `{ text, isNewer }`: what cannot be read. It is never written over. */
  damaged = new Map();
  #isRefused = false;
  #texts = new Map(); // by key, as last read or written
  #pending = new Map(); // by id, the changes of this tab that the stored save lacks, or may yet lose
  #tab = randomId();
  #count = 0;

  /** `holds(key)` picks its keys. `follow(save)` brings one up to date, and `redo(from, to, save)` changes it. */
  constructor(holds, follow, redo) {
    Object.assign(this, { holds, follow, redo });
    this.refresh();
  }

  /** Why this tab's work is not being kept: "refused", "full", or nothing. */
  get trouble() {
    return this.#isRefused ? "refused" : this.unwritten.length ? "full" : "";
  }

  /** The ids of the saves that this tab alone holds as they are. */
  get unwritten() {
    return [...this.#pending].filter(([, changes]) => changes.some((its) => !its.written)).map(([id]) => id);
  }

  /** Takes in what other tabs have written. Returns whether there was any. */
  refresh() {
    const stored = () => Object.keys(localStorage).filter(this.holds).map((key) => [key, localStorage[key]]);
    const texts = this.#attempt(() => new Map(stored()));
    if (!texts) return false;
    const keys = [...new Set([...texts.keys(), ...this.#texts.keys()])];
    const changed = keys.filter((key) => texts.get(key) !== this.#texts.get(key));
    for (const key of changed) this.#read(key, texts.get(key));
    const waiting = this.unwritten;
    return waiting.filter((id) => this.#write(id)).length + changed.length > 0;
  }

  /** `from` is what the save was before this change. */
  put(from, save) {
    const [changes, now] = [this.#recent(save.id), Date.now()];
    const isWaiting = changes.at(-1)?.written === 0 && changes.at(-1).to === from;
    changes.push({ from: isWaiting ? changes.pop().from : from, to: save, count: ++this.#count, written: 0 });
    this.#pending.set(save.id, changes);
    this.kept.set(save.id, { writers: {}, ...this.kept.get(save.id), save, changed: now });
    this.#write(save.id);
  }

  remove(key) {
    for (const held of [this.kept, this.damaged, this.#texts, this.#pending]) held.delete(key);
    this.#attempt(() => localStorage.removeItem(key));
    this.refresh(); // there may now be room for the others
  }

  #recent(id) {
    return (this.#pending.get(id) ?? []).filter(({ written }) => !written || Date.now() - written < LONGEST_RACE);
  }

  #read(key, text) {
    const [stored, mine] = [parsed(text), this.#recent(key)];
    this.damaged.delete(key);
    if (text === undefined) this.#texts.delete(key);
    else this.#texts.set(key, text);
    if (stored?.playaid === FORMAT && isSave(stored.save) && isObject(stored.writers)) {
      const lacking = mine.filter(({ count }) => !(count <= stored.writers[this.#tab]));
      let save = this.follow({ ...stored.save, id: key });
      for (const change of lacking) [save, change.written] = [this.redo(change.from, change.to, save), 0];
      this.kept.set(key, { save, changed: Number(stored.changed) || 0, writers: stored.writers });
      return;
    }
    const unwritten = this.unwritten.includes(key) && this.kept.get(key).save;
    for (const held of [this.kept, this.#pending]) held.delete(key);
    if (text !== undefined) this.damaged.set(key, { text, isNewer: stored?.playaid > FORMAT });
    if (unwritten) this.put(unwritten, { ...unwritten, id: text === undefined ? key : key + randomId() });
  }

  #write(id) {
    const { save, changed, writers } = this.kept.get(id);
    const others = Object.entries(writers).filter(([tab]) => tab !== this.#tab).slice(-MAX_WRITERS);
    const counts = Object.fromEntries([...others, [this.#tab, this.#count]]);
    const text = JSON.stringify({ playaid: FORMAT, changed, writers: counts, save: { ...save, id: undefined } });
    if (!this.#attempt(() => localStorage.setItem(id, text) ?? true)) return false;
    this.#texts.set(id, text);
    for (const change of this.#pending.get(id)) change.written ||= Date.now();
    return true;
  }

  #attempt(work) {
    try {
      const result = work();
      this.#isRefused &&= this.unwritten.length > 0 && result !== true;
      return result;
    } catch (error) {
      this.#isRefused = error.name !== "QuotaExceededError";
      return null;
    }
  }
}

/** Which save is open: in this tab, else in whichever tab opened one last. To forget that loses nothing. */
export function lastOpened(key, id) {
  return ["sessionStorage", "localStorage"].map((storage) => {
    try {
      return id ? window[storage].setItem(key, id) : window[storage].getItem(key);
    } catch {
      return null;
    }
  });
}
