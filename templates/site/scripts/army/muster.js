// An army list and the army that is entered for it, as the interpreter has worked them out.
import { root } from "../dom.js";
import { attempt, Failure } from "../engine/failure.js";
import { add, compareNumbers, subtract } from "../engine/numbers.js";
import { ID } from "../entries/saves.js";
import { say } from "../tools/words.js";

export const isOver = (number, most) => number !== null && most !== null && compareNumbers(number, most) > 0;
export const total = (numbers) => (numbers.includes(null) ? null : numbers.reduce(add, 0));

export function orBlank(work) {
  const result = attempt(work);
  return result instanceof Failure ? null : result;
}

/** What cannot be worked out is null here. `faults` then says why. */
export class Muster {
  #limits;

  /** `list` is what site/tools/armies.py writes. */
  constructor(world, list) {
    Object.assign(this, { world, list, table: world.rules.tables.get(list.parts.entries.table) });
    this.fielded = world.rows(this.table.name).map((entry) => {
      const roles = ["line", "unit", "label", "models", "options", "points"];
      const [line, unit, label, models, options, points] = roles.map((role) => this.cell(entry, "entries", role));
      const record = world.entered.recordOf(entry);
      return { id: record[ID], record, entry, line, unit, label: label ?? "", models, options: options ?? [], points };
    });
  }

  read(row, column) {
    return row && column ? orBlank(() => this.world.member(row, column)) : null;
  }

  /** By the role of its column, such as `cost`. */
  cell(row, part, role) {
    return this.read(row, this.list.parts[part]?.roles[role]);
  }

  /** The army's own column of that role, if it has one. */
  column(role) {
    return this.table.columns.get(this.list.parts.entries.roles[role]);
  }

  rowsOf(part) {
    return this.list.parts[part] ? this.world.rows(this.list.parts[part].table) : [];
  }

  find(id) {
    return this.fielded.find((its) => its.id === id);
  }

  get points() {
    return this.column("points") ? total(this.fielded.map((its) => its.points)) : null;
  }

  get budget() {
    return this.#value("budget");
  }

  /** As it is chosen, or else the first unit's. */
  get faction() {
    return this.#value("faction");
  }

  /** Rows that these rules cannot read: `{ record, column, failure }`. */
  get leftOut() {
    return this.world.entered.misfits.filter((its) => its.isLeftOut && its.table === this.table.name);
  }

  /** Of one of the `units` or the `lines`. */
  factionOf(row, part) {
    return this.#beside(row, part, "faction");
  }

  mayJoin(row, part, faction = this.faction) {
    const own = this.factionOf(row, part);
    return !own || !faction || own.plain === faction.plain;
  }

  /** How many of its units could not be in an army of that faction. */
  strangersTo(faction) {
    const isShutOut = (row, part) => row && !this.mayJoin(row, part, faction);
    return this.fielded.filter(({ unit, line }) => isShutOut(unit, "units") || isShutOut(line, "lines")).length;
  }

  offered(unit) {
    return this.#beside(unit, "units", "offered") ?? [];
  }

  /** The least and the most, within those of the army's own column. The second may be null. */
  sizes(unit, entry = null) {
    const [low, high] = this.world.range(this.column("models"), entry);
    const [least, most] = [this.cell(unit, "units", "min_size") ?? 1, this.cell(unit, "units", "max_size")];
    return [isOver(low, least) ? low : least, most === null || isOver(most, high) ? high : most];
  }

  /** Those that hold for its faction. One `isWanted` if more units would meet it, or has an `excess`. */
  get limits() {
    return (this.#limits ??= this.world
      .rows(this.list.derived.limits)
      .filter((row) => this.read(row, "applies"))
      .map((row) => {
        const [used, low, high, needs] = ["used", "low", "high", "needs"].map((name) => this.read(row, name));
        const isLacking = needs.length > 0 && isOver(used, high);
        const excess = !isLacking && isOver(used, high) ? subtract(used, high) : null;
        return { row, used, low, high, excess, isLacking, isWanted: isLacking || isOver(low, used) };
      }));
  }

  /** `{ code, words }` for each warning that holds for a row, and `{ failure }` for what cannot be worked out. */
  faults(row) {
    const columns = [...this.world.rules.tables.get(row.table).columns.values()].filter((its) => !its.hidden);
    const raised = attempt(() => this.world.raised(row));
    const results = [...columns.map(({ name }) => attempt(() => this.world.member(row, name))), raised];
    const failures = [...new Set(results.filter((its) => its instanceof Failure))];
    return [...(raised instanceof Failure ? [] : raised), ...failures.map((failure) => ({ failure }))];
  }

  /** All that keeps it from being legal, in the order of a printed roster. A failure is told once. */
  get breaches() {
    const told = new Set();
    return [
      ...this.limits.flatMap(({ row, isWanted }) => this.faults(row).map((its) => ({ ...its, isWanted }))),
      ...this.fielded.flatMap(({ entry }) => this.faults(entry)),
      ...this.leftOut.map(({ failure }) => ({ failure })),
    ].filter(({ failure }) => !failure || (!told.has(failure) && told.add(failure)));
  }

  amount(points) {
    return `${points === null ? "?" : this.world.write(points)}\u00a0${this.list.unitOfPoints}`;
  }

  /** How much of a limit it uses. */
  used({ row, used }) {
    return this.isBudget({ row }) || this.read(row, "points") ? this.amount(used) : this.world.write(used);
  }

  isBudget({ row }) {
    return this.read(row, "id") === "@budget";
  }

  /** The author's own word for models has no singular, so it stands first. */
  size(least, most = least) {
    const [low, high] = [least, most].map((its) => this.world.write(its));
    const span = low === high ? low || "?" : high ? `${low}–${high}` : `${low}+`;
    const number = root.dir === "rtl" ? `\u2066${span}\u2069` : span; // or its ends would change places
    if (this.list.wordForModels) return this.list.wordForModels + say("colon") + number;
    return say("amount", { number, noun: say(most === 1 ? "one models" : "many models") }).replaceAll(" ", "\u00a0");
  }

  /** As a cell prints them. */
  listed(rows) {
    return rows.map((row) => this.world.write(row).replace(/ (?=\((?:X|\d+)\+?\))|(?<=\b\dx) /g, "\u00a0")).join(", ");
  }

  nameOf({ label, unit }) {
    return label || this.world.nameOf(unit);
  }

  #value(what) {
    const name = this.list.derived[what];
    return name ? orBlank(() => this.world.value(name)) : null;
  }

  #beside(row, part, column) {
    const table = this.world.rules.tables.get(this.list.derived[part]);
    return table?.columns.has(column) ? this.read(this.world.rules.row(table.name, row.index), column) : null;
  }
}
