// An army on one page, as documents/roster/fielded_army.py prints it.
import { element } from "../dom.js";
import { abs, subtract } from "../engine/numbers.js";
import { say } from "../tools/words.js";
import { Blocks, grid, strip } from "./blocks.js";
import { isOver, total } from "./muster.js";
import { inWords } from "./wording.js";

function verdict(muster) {
  const said = muster.breaches.map((its) => element("li", {}, inWords(muster, its)));
  if (!said.length) return element("p", { className: "legal" }, "✓ ", say("legal"));
  return element(
    "div",
    { className: "breaches" },
    element("p", { className: "illegal" }, say("illegal")),
    element("ul", {}, said),
  );
}

function totals(muster) {
  const { world, list, fielded, faction, points, budget } = muster;
  const figures = [
    faction && [say("faction"), world.nameOf(faction)],
    !list.parts.lines && [say("units"), `${fielded.length}`],
    [muster.column("models").label, world.write(total(fielded.map((its) => its.models)))],
    points !== null && [say("total"), muster.amount(points)],
  ];
  if (points !== null && budget !== null) {
    const rest = muster.amount(abs(subtract(budget, points)));
    figures.push([say("budget"), muster.amount(budget)], [say(isOver(points, budget) ? "excess" : "left"), rest]);
  }
  return element("div", { className: "army-totals" }, strip(figures.filter(Boolean)));
}

function block(blocks, fielded) {
  const cells = blocks.cellsOf(fielded);
  return element(
    "div",
    { className: "army-block" },
    blocks.head(fielded, "h3"),
    blocks.statistics(cells),
    blocks.equipment([fielded]),
    blocks.optionsLine(fielded),
    blocks.named(fielded),
    blocks.notes(cells),
  );
}

/** One table, since such an army is so many elements of each troop. */
function inLines(blocks) {
  const { muster, world } = blocks;
  const { fielded } = muster;
  const column = (cells) => ({
    heading: blocks.columnOf(...cells[0]).heading,
    align: world.fieldOf(...cells[0]).type.kind === "number" ? "right" : "",
    cells: cells.map((its) => blocks.cell(...its)),
  });
  const ofRoles = (...roles) =>
    roles
      .map((role) => muster.column(role))
      .filter(Boolean)
      .map(({ name }) => column(fielded.map(({ entry }) => [entry, name])));
  const [cells, lists] = [fielded.map((its) => blocks.cellsOf(its)), fielded.map((its) => blocks.lists(its))];
  const columns = [
    ...ofRoles("line", "unit", "label", "models", "options"),
    ...cells[0].map((_, at) => column(cells.map((its) => its[at]))),
    ...lists[0].map(({ label }, at) => ({
      heading: label,
      align: "",
      cells: lists.map((its) => muster.listed(its[at].rows)),
    })),
    ...ofRoles("points"),
  ].filter((its) => its.cells.some(Boolean));
  const table = grid(
    muster.table.title,
    columns,
    fielded.map((_, at) => ({ cells: columns.map((its) => its.cells[at]) })),
  );
  const frame = { className: "scroller army-lines", role: "group", tabIndex: 0, "aria-label": muster.table.title };
  return [element("div", frame, table), blocks.equipment(fielded)];
}

function rules(blocks) {
  const { fielded, world } = blocks.muster;
  const lines = [
    ...fielded.flatMap((its) => blocks.rulesUsed(its)).map((row) => [row, blocks.rule(row)]),
    ...fielded.flatMap((its) => its.options).map((row) => [row, blocks.effects(row)]),
  ].filter(([, line]) => line);
  const named = new Map(
    lines.map(([row, line]) => [`${row.table} ${row.index} ${row.rating}`, [world.nameOf(row), line]]),
  );
  const { compare } = new Intl.Collator(world.rules.language, { numeric: true });
  const sorted = [...named.values()].sort(([a], [b]) => compare(a, b)).map(([, line]) => line);
  return sorted.length > 0 && element("div", { className: "army-rules" }, element("h3", {}, say("rules used")), sorted);
}

/** Of an army that has units. `name` is the player's for it. */
export function roster(muster, name) {
  const blocks = new Blocks(muster);
  const units = muster.list.parts.lines ? inLines(blocks) : muster.fielded.map((its) => block(blocks, its));
  return element(
    "div",
    { className: "army-roster" },
    element(
      "div",
      { className: "army-title" },
      element("h2", { dir: "auto" }, name),
      element("p", {}, muster.list.stamp),
    ),
    verdict(muster),
    totals(muster),
    element("div", { className: "army-columns" }, units, rules(blocks)),
  );
}
