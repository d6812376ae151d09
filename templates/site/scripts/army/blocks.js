// What a unit's block is made of, on a roster and on a card. It follows content/unit_blocks.py and used_rules.py, and
// site/tools/army_sheets.py says what each column is.
import { element } from "../dom.js";
import { joined, repeatedList } from "../engine/counts.js";
import { orFailure, shown } from "../tools/results.js";
import { labelOf, say } from "../tools/words.js";
import { orBlank } from "./muster.js";
import { entryLine, joinedBy, written } from "./wording.js";

const plain = (cell) => cell?.textContent ?? cell ?? "";
const dash = () => element("span", { className: "faint" }, "–");
const unique = (items) => [...new Set(items)];

/** `[label, figure]` side by side. */
export const strip = (figures) =>
  element(
    "dl",
    { className: "army-strip" },
    figures.map(([label, figure]) => element("div", {}, element("dt", {}, label), element("dd", {}, figure || dash()))),
  );

/** `columns` are `{ heading, align }`. Each of the `lines` has `cells`, and may have a `remark` under them. */
export function grid(title, columns, lines) {
  const headings = columns.map(({ heading, align }) => element("th", { scope: "col", className: align }, heading));
  const rows = lines.map(({ cells, remark }) => [
    element(
      "tr",
      {},
      cells.map((cell, at) =>
        element(at ? "td" : "th", { scope: at ? null : "row", className: columns[at].align }, cell),
      ),
    ),
    remark?.length > 0 && element("tr", { className: "remark" }, element("td", { colSpan: columns.length }, remark)),
  ]);
  const head = element("thead", {}, element("tr", {}, headings));
  return element("table", { className: "army-grid", "aria-label": title }, head, element("tbody", {}, rows));
}

export class Blocks {
  constructor(muster) {
    const { world, list } = muster;
    Object.assign(this, { muster, world, list, plan: list.roster, measures: list.roster.measures });
  }

  /** Null for a blank, or a tick that is not there. */
  cell(row, name) {
    const [value, field] = [this.muster.read(row, name), this.world.fieldOf(row, name)];
    if (value === null || value === false || this.measures.dashes.includes(value)) return null;
    if (Array.isArray(value) && field.type.of) return this.muster.listed(value.filter(Boolean)) || null;
    const { isStatistic, sign } = this.columnOf(row, name);
    const isFigure = typeof value === "string" && isStatistic;
    const said = orFailure(() => shown(this.world, isFigure ? value.replace(/(?<=\d)"/g, "″") : value, field.type));
    const holder = element(isStatistic ? "bdi" : "span", {}, said); // right to left, `3+` would read as `+3`
    if (sign && /\p{N}$/u.test(holder.textContent)) holder.append(sign);
    return holder.textContent.trim() ? holder : null;
  }

  columnOf(row, name) {
    return this.plan.tables[row.table].columns[name];
  }

  /** For where no heading gives the unit. */
  #withUnit(row, name) {
    const [cell, { unit }] = [this.cell(row, name), this.world.fieldOf(row, name)];
    return cell && [cell, unit && !this.columnOf(row, name).sign && `\u00a0${unit}`];
  }

  #isFigure(row, name) {
    return this.columnOf(row, name).isStatistic && plain(this.cell(row, name)).length <= this.measures.longestStatistic;
  }

  /** A few blank ones stay, so that one block lines up with the next. */
  #withoutManyBlanks(items, isFilled) {
    const filled = items.filter(isFilled);
    return items.length - filled.length <= this.measures.fewBlanks && items.length <= this.measures.fewColumns
      ? items
      : filled;
  }

  /** `[row, column]` for the unit's own columns, `more` of them, and the army's. */
  cellsOf({ unit, entry }, more = []) {
    return [
      ...[...this.plan.ofUnit, ...more].map((name) => [unit, name]),
      ...this.plan.ofEntry.map((name) => [entry, name]),
    ];
  }

  statistics(cells) {
    const isFilled = (its) => this.cell(...its) || this.measures.dashes.includes(this.muster.read(...its));
    const kept = this.#withoutManyBlanks(
      cells.filter((its) => this.#isFigure(...its)),
      isFilled,
    );
    const figures = kept.map((its) => [this.columnOf(...its).heading, this.cell(...its)]);
    if (!figures.some(([, cell]) => cell)) return [];
    const widths = figures.map(
      (its) =>
        2 +
        Math.max(
          ...its
            .map(plain)
            .join(" ")
            .split(/\s/)
            .map((word) => word.length),
        ),
    );
    const step = Math.ceil(
      figures.length / (1 + Math.floor(widths.reduce((a, b) => a + b) / this.measures.lettersInAStrip)),
    );
    return Array.from({ length: Math.ceil(kept.length / step) }, (_, at) =>
      strip(figures.slice(at * step, (at + 1) * step)),
    );
  }

  /** A line for each cell that is no figure. */
  notes(cells) {
    const worded = cells.filter((its) => !this.#isFigure(...its) && this.cell(...its));
    return worded.map((its) => entryLine(labelOf(this.world.fieldOf(...its)), this.#withUnit(...its)));
  }

  /** `{ label, rows }` for each of the unit's lists, with all that its options give. */
  lists({ unit, entry, options }) {
    const { muster } = this;
    const once = (row) => (row.rating || this.plan.tables[row.table].wording ? row.with({ times: 1 }) : row);
    return this.plan.lists.map(({ label, column, whole, gift }) => {
      const own = (whole ? muster.read(entry, whole)?.filter(Boolean).map(once) : muster.read(unit, column)) ?? [];
      const given = () => options.map((option) => repeatedList(muster.read(option, gift) ?? [], option.times));
      return { label, rows: (gift && orBlank(() => joined([own, ...given()]))) || own.filter(Boolean) };
    });
  }

  isEquipment(row) {
    return this.plan.tables[row.table].isEquipment;
  }

  /** A table for each kind of weapon. Counts are those of one unit, so that of several has none. */
  equipment(some) {
    const every = some
      .flatMap((its) => this.lists(its).flatMap(({ rows }) => rows))
      .filter((row) => this.isEquipment(row));
    const carried = orBlank(() => joined([every])) ?? every;
    const rows = some.length > 1 ? carried.map((row) => row.with({ times: 1 })) : carried;
    return unique(rows.map((row) => row.table)).map((table) =>
      this.#weapons(rows.filter((row) => row.table === table)),
    );
  }

  #weapons(rows) {
    const { heading, described, wording, columns } = this.plan.tables[rows[0].table];
    const every = this.#withoutManyBlanks(
      described.filter((its) => its !== wording),
      (name) => rows.some((row) => this.cell(row, name)),
    );
    // Beside many figures, or beside each other, words would have no room.
    const wordy = every.filter((name) => !rows.every((row) => this.#isFigure(row, name)));
    const isCrowded =
      every.length > this.measures.mostBesideWords || wordy.length > 1 || wordy.some((its) => columns[its].isLong);
    const [beside, below] = isCrowded ? [every.filter((its) => !wordy.includes(its)), wordy] : [every, []];
    const headings = beside.map((name) => ({
      heading: columns[name].heading,
      align: columns[name].isStatistic ? "center" : "",
    }));
    return grid(
      heading,
      [{ heading, align: "" }, ...headings],
      rows.map((row) => ({
        cells: [
          this.muster.listed([row]),
          ...beside.map((name) => this.cell(row, name) ?? (columns[name].isStatistic && dash())),
        ],
        remark: joinedBy(
          " · ",
          below.map((name) => this.#remark(row, name)),
        ),
      })),
    );
  }

  /** Keywords and prose speak for themselves. */
  #remark(row, name) {
    const [text, field] = [this.#withUnit(row, name), this.world.fieldOf(row, name)];
    return text && (["list", "prose"].includes(field.type.kind) ? text : [labelOf(field), say("colon"), text]);
  }

  /** Those in the unit's lists, then those of the weapons in them: each once for each rating. */
  rulesUsed(fielded) {
    const [rules, seen] = [new Map(), new Set()];
    const rows = this.lists(fielded).flatMap((its) => its.rows);
    for (const row of rows) {
      if (!row || row.table === this.list.parts.units.table) continue;
      if (this.hasWording(row)) rules.set(`${row.table} ${row.index} ${row.rating}`, row);
      if (!seen.has(row.plain))
        rows.push(...this.plan.tables[row.table].lists.flatMap((name) => this.muster.read(row, name) ?? []));
      seen.add(row.plain);
    }
    return [...rules.values()];
  }

  hasWording(row) {
    const { wording } = this.plan.tables[row.table];
    return Boolean(wording) && /[\p{L}\p{N}]/u.test(plain(this.cell(row, wording)));
  }

  /** With its rating in place of X. */
  rule(row, className) {
    return entryLine(this.world.nameOf(row), this.cell(row, this.plan.tables[row.table].wording), className);
  }

  /** What an option does besides giving, if anything. */
  effects(option) {
    const { effects } = this.list.options[option.index];
    return effects && entryLine(this.world.nameOf(option), written(effects));
  }

  optionsLine({ options }) {
    return options.length > 0 && entryLine(this.muster.column("options").label, this.muster.listed(options));
  }

  /** A line for each list that is no table, naming those of its rows that `isNamed`. */
  named(fielded, isNamed = () => true) {
    const lists = this.lists(fielded).map(({ label, rows }) => [
      label,
      rows.filter((row) => !this.isEquipment(row) && isNamed(row)),
    ]);
    return lists.filter(([, rows]) => rows.length).map(([label, rows]) => entryLine(label, this.muster.listed(rows)));
  }

  /** All that a card says under its statistics, with each rule in full. Italics tell its weapons' from its own. */
  inFull(fielded, cells) {
    const [own, used] = [this.lists(fielded).flatMap((its) => its.rows), this.rulesUsed(fielded)];
    const isAmong = (rows, row) => rows.some((its) => its.plain === row.plain && its.rating === row.rating);
    return [
      this.optionsLine(fielded),
      ...this.equipment([fielded]),
      ...this.named(fielded, (row) => row.times > 1 || !isAmong(used, row)),
      ...this.notes(cells),
      ...fielded.options.map((its) => this.effects(its)),
      ...used.map((row) => this.rule(row, isAmong(own, row) ? "" : "reminder")),
    ].filter(Boolean);
  }

  /** What follows its name. */
  facts({ unit, label, line, models }) {
    const category = this.plan.category && this.cell(unit, this.plan.category);
    return joinedBy(" · ", [
      label && this.world.nameOf(unit),
      line && this.world.nameOf(line),
      category,
      this.muster.size(models),
    ]);
  }

  cost({ points }) {
    return this.muster.column("points") && this.muster.amount(points);
  }

  /** `heading` is the tag of its name. */
  head(fielded, heading, name = this.muster.nameOf(fielded)) {
    return element(
      "div",
      { className: "army-head" },
      element(heading, { className: "army-name" }, element("bdi", {}, name)),
      element("p", { className: "army-cost" }, this.cost(fielded)),
      element("p", { className: "army-facts" }, this.facts(fielded)),
    );
  }

  /** Under a unit's name in the builder. */
  profile(fielded) {
    const cells = this.cellsOf(fielded).filter(([row]) => row === fielded.unit);
    const flavour = this.plan.flavour.map((name) => this.cell(fielded.unit, name)).filter(Boolean);
    const parts = [
      flavour.map((its) => element("p", { className: "army-text flavour" }, its)),
      this.statistics(cells),
      this.inFull(fielded, cells),
    ];
    return element("div", { className: "army-profile" }, parts);
  }
}
