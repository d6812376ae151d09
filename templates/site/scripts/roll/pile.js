// A deck and what has been drawn from it, as this browser keeps them.
import { randomBelow } from "./throwing.js";

const isList = (ids) => Array.isArray(ids) && ids.every((id) => typeof id === "string");

/** A card is known by its id, and `copies` is a Map of how many have each. A card is chosen only when it is drawn. */
export class Pile {
  /** False if storage is full or refused. */
  isKept = true;
  #drawn = [];
  #beforeShuffle = [];

  /** `follow` gives today's id for one that was kept. */
  constructor(key, copies, follow) {
    Object.assign(this, { key, copies, follow });
    this.load();
  }

  /** Another tab may have drawn. */
  load() {
    if (!this.isKept) return;
    try {
      const { drawn = [], beforeShuffle = [] } = JSON.parse(localStorage.getItem(this.key)) ?? {};
      if (isList(drawn) && isList(beforeShuffle))
        [this.#drawn, this.#beforeShuffle] = [drawn, beforeShuffle].map((ids) => ids.map(this.follow));
    } catch (error) {
      this.isKept = error instanceof SyntaxError; // what cannot be read is a fresh deck
    }
  }

  /** The first first. */
  get drawn() {
    return this.#drawn.filter(this.#isHeld());
  }

  /** Those that were drawn, and that a new version of the rules lacks. They are kept until the next reshuffle. */
  get gone() {
    const isHeld = this.#isHeld();
    return this.#drawn.filter((id) => !isHeld(id));
  }

  /** A Map like `copies`, without those of which none is left. */
  get left() {
    const left = new Map(this.copies);
    for (const id of this.drawn) left.set(id, left.get(id) - 1);
    return new Map([...left].filter(([, count]) => count));
  }

  get canUndo() {
    return this.#drawn.length + this.#beforeShuffle.length > 0;
  }

  draw() {
    this.load();
    const left = [...this.left];
    if (!left.length) return;
    let at = randomBelow(left.reduce((sum, [, count]) => sum + count, 0));
    const [id] = left.find(([, count]) => (at -= count) < 0);
    this.#keep([...this.#drawn, id], this.#beforeShuffle);
  }

  reshuffle() {
    this.load();
    if (this.#drawn.length) this.#keep([], this.#drawn);
  }

  /** Puts the last card back or, if none is drawn, takes back the reshuffle. */
  undo() {
    this.load();
    if (this.#drawn.length) this.#keep(this.#drawn.slice(0, -1), this.#beforeShuffle);
    else this.#keep(this.#beforeShuffle, []);
  }

  /** A test for each drawn card in turn, since the rules may now have fewer copies of it. */
  #isHeld() {
    const room = new Map(this.copies);
    return (id) => room.get(id) > 0 && room.set(id, room.get(id) - 1);
  }

  #keep(drawn, beforeShuffle) {
    [this.#drawn, this.#beforeShuffle] = [drawn, beforeShuffle];
    try {
      localStorage.setItem(this.key, JSON.stringify({ drawn, beforeShuffle }));
      this.isKept = true;
    } catch {
      this.isKept = false;
    }
  }
}
