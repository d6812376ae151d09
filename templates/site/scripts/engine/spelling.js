// When two spellings name the same row.
import { Failure } from "./failure.js";

const LOOKALIKES = { "’": "'", "‘": "'", "œ": "oe", "æ": "ae", "–": "-", "‑": "-", "−": "-", "ß": "ss", "ς": "σ" };

export const singleSpaced = (text) => text.replace(/\s+/g, " ").trim();

/** The text without case, accents or extra spaces. */
export function fold(text) {
  if (!/[^\0-~]/.test(text)) return singleSpaced(text.toLowerCase());
  const bare = text.normalize("NFKD").toLowerCase().replace(/(?=\p{Mn})\p{Diacritic}/gu, "");
  return singleSpaced(bare.replace(/[^\0-~]/gu, (letter) => LOOKALIKES[letter] ?? letter));
}

/** Puts `2-combat` before `10-morale`. */
export function compareNaturally(a, b) {
  const [left, right] = [a, b].map((text) => fold(text).match(/\d+|\D+/g) ?? []);
  const rank = (part) => (/^\d/.test(part) ? part.length : 99);
  const at = left.findIndex((part, at) => part !== right[at]);
  if (at < 0 || at >= right.length) return left.length - right.length;
  return rank(left[at]) - rank(right[at]) || (left[at] < right[at] ? -1 : 1);
}

/** The keys and names of a table's rows. Once translated, they still answer to `sourceNames`. */
export class Keys {
  #found = new Map();

  constructor(keys, names = keys, sourceNames = names) {
    Object.assign(this, { keys, names, sourceNames });
    const byName = (listed) => {
      const rows = new Map();
      listed.map(fold).forEach((name, at) => (rows.get(name) ?? rows.set(name, []).get(name)).push(at));
      return rows;
    };
    const byKey = keys.map((key, at) => [fold(key), [at]]).reverse();
    this.rowsCalled = new Map([...byName(names), ...byName(sourceNames), ...byKey]);
  }

  /** The row's index, or null. */
  find(spelling) {
    if (!this.#found.has(spelling)) {
      const rows = this.rowsCalled.get(fold(spelling)) ?? [null];
      if (rows.length > 1) throw new Failure("ambiguous-row", { what: spelling });
      this.#found.set(spelling, rows[0]);
    }
    return this.#found.get(spelling);
  }
}
