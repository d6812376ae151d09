// Numbers, dates, rolls, cards and lists, as the rule set's language writes them on paper.
import { abs, compareNumbers, floor, isWhole, multiply, round, subtract, termsOf } from "./numbers.js";

const VULGAR = { "1/2": "½", "1/3": "⅓", "2/3": "⅔", "1/4": "¼", "3/4": "¾" };

export class Notation {
  constructor(habits) {
    this.habits = habits;
  }

  /** `style` is `percent`, `signed`, `fraction` or nothing. */
  number(number, style = "") {
    const [side, size] = [compareNumbers(number, 0), abs(number)];
    const sign = side < 0 ? "−" : side > 0 && style === "signed" ? "+" : "";
    if (style === "percent") return sign + this.#percent(multiply(size, 100)) + this.habits.percent;
    return sign + (style === "fraction" ? this.#fraction(size) : this.#decimal(size));
  }

  /** To one decimal, or as many as it takes not to call an unlikely thing impossible or certain. */
  #percent(percent) {
    const isAnEnd = (number) => number === 0 || number === 100;
    let digits = 1;
    while (!isAnEnd(percent) && isAnEnd(round(percent, digits))) digits++;
    return this.#digits(round(percent, digits));
  }

  #decimal(number) {
    if (10_000n % termsOf(number)[1] === 0n) return this.#digits(number);
    let digits = 2;
    while (round(number, digits - 1) === 0) digits++;
    return this.#digits(round(number, digits));
  }

  /** Of a number whose decimals come to an end. */
  #digits(number) {
    const [over, under] = termsOf(number);
    const whole = `${over / under}`;
    let decimals = "";
    for (let rest = over % under; rest; rest = (rest * 10n) % under) decimals += (rest * 10n) / under;
    // Years and four-figure distances read better ungrouped.
    const grouped = whole.length > 4 ? whole.replace(/\B(?=(\d{3})+$)/g, this.habits.group) : whole;
    return grouped + (decimals && this.habits.decimal + decimals);
  }

  #fraction(number) {
    if (isWhole(number)) return this.#digits(number);
    const whole = floor(number);
    const part = `${subtract(number, whole)}`;
    return VULGAR[part] ? `${whole || ""}${VULGAR[part]}` : whole ? `${whole}\u00a0${part}` : part;
  }

  date({ iso }) {
    const [year, month, day] = iso.split("-").map(Number);
    const form = this.habits.dates[month - 1][day === 1 ? 0 : day < 10 ? 1 : 2];
    return form.replace("{day}", day).replace("{year}", year);
  }

  boolean(truth) {
    return truth ? this.habits.yes : this.habits.no;
  }

  roll({ low, high }) {
    if (low === null) return `≤\u202f${this.number(high ?? 0)}`;
    if (high === null) return `${this.number(low)}+`;
    return [...new Set([low, high])].map((end) => this.number(end)).join("–");
  }

  /** Three or more cards in a row of one suit print as a run: `2–10♥`. */
  cards(cards) {
    const runs = [];
    for (const card of [...cards].sort((a, b) => a.suit.localeCompare(b.suit, "en") || a.rank - b.rank)) {
      const last = runs.at(-1)?.at(-1);
      if (last?.suit === card.suit && last.rank === card.rank - 1) runs.at(-1).push(card);
      else runs.push([card]);
    }
    const spelt = runs.map((run) => run.map((card) => card.spelt(this.habits.letters)));
    return spelt.map((run) => (run.length > 2 ? `${run[0].slice(0, -1)}–${run.at(-1)}` : run.join(" "))).join(" ");
  }

  list(items) {
    const joint = (at) => (items.length === 2 ? "2" : at === 1 ? "start" : at === items.length - 1 ? "end" : "middle");
    const join = (head, item, at) => this.habits.lists[joint(at)].replace(/\{([01])\}/g, (_, its) => [head, item][its]);
    return items.length ? items.reduce(join) : "";
  }
}
