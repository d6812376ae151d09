// A table that is only read: the standings, in the workbook's order, or one of the rules' own.
import { button, element, fill } from "../dom.js";
import { attempt } from "../engine/failure.js";
import { compareNumbers, isNumber } from "../engine/numbers.js";
import { warningList, warningsOf } from "../tools/results.js";
import { labelOf, say } from "../tools/words.js";
import { resultOf } from "./facts.js";

const ROWS_AT_FIRST = 200;
const LETTERS_ON_A_PHONE = 46;
const [GAP, LONGEST_UNBROKEN, LONGEST_ON_A_LINE] = [2, 10, 18]; // in letters too

/** Least first, as a rank is; equals keep their order, and what is no number counts as 0, as in Excel. */
function sorted(world, rows, column) {
  const amounts = rows.map((row) => attempt(() => world.member(row, column))).map((its) => (isNumber(its) ? its : 0));
  return [...rows].sort((a, b) => compareNumbers(amounts[a.index], amounts[b.index]));
}

/** Its columns to show, but for those that only repeat the row's name. */
export const columnsOf = (table) =>
  [...table.columns.values()].filter((field) => !field.hidden && field.name !== table.key && field.name !== "name");

function nameLabel(rules, table) {
  const { columns, key } = rules.origin(table);
  return key ? (columns.get("name") ?? columns.get(key)).label : say("ledger row", { number: "" });
}

/** Where the columns do not fit side by side, a phone shows a card for each row. They line up from card to card. */
function stacked(headings, lines) {
  const columns = headings.map((heading, at) => {
    const cells = lines.map((line) => line.children[at]);
    const longest = cells.reduce((most, cell) => Math.max(most, cell.textContent.length), 0);
    const words = heading.textContent.split(" ").map((word) => word.length); // a heading may break between them
    return { cells, longest, width: Math.max(...words, Math.min(LONGEST_ON_A_LINE, longest)) };
  });
  if (columns.reduce((sum, { width }) => sum + width + GAP, 0) <= LETTERS_ON_A_PHONE) return "";
  columns.forEach(({ cells, longest }, at) => {
    for (const cell of cells) {
      cell.classList.toggle("sentence", at > 0 && longest > 2 * LONGEST_ON_A_LINE);
      cell.style.setProperty("--letters", Math.min(longest, LONGEST_UNBROKEN));
    }
  });
  return "stacks";
}

export function standingsTable(world, { name, title, sort }, most = Infinity) {
  const table = world.rules.tables.get(name);
  const [columns, rows] = [
    columnsOf(table),
    (sort ? sorted(world, world.rows(name), sort) : world.rows(name)).slice(0, most),
  ];
  const side = (field) => (field.type.kind === "number" ? "right" : "");
  const cell = (row, field) => {
    const { data, words } = resultOf(world, row, field) ?? { data: "", words: field.type.kind !== "prose" && "–" };
    const about = { "data-column": field.name, "data-label": labelOf(field), "data-value": data };
    return element("td", { className: side(field), ...about }, words);
  };
  const lines = rows.map((row) =>
    element(
      "tr",
      { "data-key": world.keyOf(row) },
      element("th", { scope: "row", className: "name" }, world.nameOf(row)),
      columns.map((field) => cell(row, field)),
    ),
  );
  const headings = [[nameLabel(world.rules, table)], ...columns.map((field) => [labelOf(field), side(field)])].map(
    ([label, className]) => element("th", { scope: "col", className }, label),
  );
  const made = element(
    "table",
    { "data-table": name },
    element("thead", {}, element("tr", {}, headings)),
    element("tbody", {}, lines),
  );
  const frame = element("div", { className: "scroller", role: "group", "aria-label": title }, made);
  const warnings = rows.flatMap((row) =>
    warningsOf(world, row).map((words) => [element("b", {}, world.nameOf(row)), say("colon"), words]),
  );
  return [element("div", { className: `table standings ${stacked(headings, lines)}` }, frame), warningList(warnings)];
}

export function standingsScreen(screen, { shelf }) {
  const [whole, table] = [element("div"), shelf.rules.tables.get(screen.name)];
  const helps = [
    table.help,
    ...columnsOf(table)
      .filter((field) => field.help)
      .map((field) => labelOf(field) + say("colon") + field.help),
  ];
  let most = ROWS_AT_FIRST;
  function update() {
    const { length } = shelf.world.rows(screen.name);
    const showAll = () => {
      most = Infinity;
      update();
      Object.assign(whole.querySelectorAll("tbody th")[ROWS_AT_FIRST], { tabIndex: -1 }).focus();
    };
    fill(
      whole,
      length ? standingsTable(shelf.world, screen, most) : element("p", {}, say("ledger nothing yet")),
      length > most && button(say("ledger show all", { number: length }), showAll),
      helps.filter(Boolean).map((help) => element("p", { className: "help" }, help)),
    );
  }
  return { element: whole, update };
}
