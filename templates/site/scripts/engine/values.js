// What formulas compute with, besides numbers, text, ticks, lists (arrays) and blanks (null).
import { compareNumbers, Fraction, isNumber } from "./numbers.js";

/** In a list it may have a count and a rating. It is still the same row: `plain`, of which there is only one. */
export class Row {
  constructor(table, index, { times = 1, rating = "", isScore = false, plain = null } = {}) {
    this.table = table;
    this.index = index;
    this.times = times;
    this.rating = rating;
    this.isScore = isScore;
    this.plain = plain ?? this;
  }

  with(changes) {
    return new Row(this.table, this.index, { ...this, ...changes });
  }
}

export class Day {
  constructor(iso) {
    this.iso = iso;
  }

  toString() {
    return this.iso;
  }
}

/** Results of a die. A null end is open, as in `10+`. */
export class Roll {
  constructor(low, high) {
    Object.assign(this, { low, high });
  }

  has(result) {
    const { low, high } = this;
    return (low === null || compareNumbers(low, result) <= 0) && (high === null || compareNumbers(result, high) <= 0);
  }

  toString() {
    if (this.high === null) return `${this.low}+`;
    if (this.low === null) return `≤${this.high}`;
    return this.low === this.high ? `${this.low}` : `${this.low}-${this.high}`;
  }
}

const SUITS = { spades: "♠", hearts: "♥", diamonds: "♦", clubs: "♣" };
const [JOKER, JACK, KING] = [0, 11, 13];

/** A playing card. A joker's suit is its colour. */
export class Card {
  constructor(rank, suit) {
    this.rank = rank;
    this.suit = suit;
    this.colour = ["hearts", "diamonds", "red"].includes(suit) ? "red" : "black";
    this.face = rank >= JACK && rank <= KING;
  }

  spelt(letters = "JQKA") {
    if (this.rank === JOKER) return this.colour === "red" ? "Joker♥" : "Joker♠";
    return `${this.rank >= JACK ? letters[this.rank - JACK] : this.rank}${SUITS[this.suit]}`;
  }

  toString() {
    return this.spelt();
  }
}

/** A set of playing cards, in order. */
export class Cards {
  constructor(cards) {
    this.cards = cards;
  }

  has(card) {
    return this.cards.some((its) => its.rank === card.rank && its.suit === card.suit);
  }

  toString() {
    return this.cards.join(" ");
  }
}

/** A calculator with its inputs. Outputs join them in `members` as they are asked for. */
export class Call {
  constructor(calculator) {
    this.calculator = calculator;
    this.members = new Map();
  }
}

/** Prose, with the row or call that its formulas may read, and the rating that stands for its X. */
export class Quotation {
  constructor(pieces, context = null, rating = "") {
    Object.assign(this, { pieces, context, rating });
  }
}

/** Text with prose in it: its `parts` are texts and quotations. */
export class Passage {
  constructor(parts) {
    this.parts = parts;
  }
}

/** A table chosen for printing. Each of its `rows` has `cells`, and may have a `row` and a `group`. */
export class View {
  constructor({ title, columns, rows, across }) {
    Object.assign(this, { title, columns, rows, across });
  }
}

/** A cell cannot tell a blank from "", so no formula does. */
export const blankIfEmpty = (value) => (value === "" ? null : value);

/** The same for two values that are equal, lists aside: for a key of a Map. */
export function identity(value) {
  if (typeof value !== "object" || value === null) return value;
  if (value instanceof Row) return value.plain;
  return [Fraction, Day, Roll, Card, Cards].includes(value.constructor) ? `\0${value}` : value;
}

export function equal(a, b) {
  if (!Array.isArray(a) || !Array.isArray(b)) return identity(a) === identity(b);
  return a.length === b.length && a.every((item, at) => equal(item, b[at]));
}

/** Of two numbers, or two dates. */
export const compare = (a, b) => (isNumber(a) ? compareNumbers(a, b) : Number(a.iso > b.iso) - Number(a.iso < b.iso));

/** A Map whose keys are lists of one length. Their items are compared with ===. */
export class ListMap {
  #root = new Map();

  /** What is kept under the keys. If nothing is, `make` gives what to keep. */
  get(keys, make) {
    let map = this.#root;
    for (let at = 0; map && at < keys.length - 1; at++) {
      map = map.get(keys[at]) ?? (make && map.set(keys[at], new Map()).get(keys[at]));
    }
    const last = keys.at(-1);
    return map?.get(last) ?? (make && map.set(last, make()).get(last));
  }
}
