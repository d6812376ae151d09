// Rows of a table as a grid of tiles, one tap each. A tile may show a figure of the standings, such as what is left.
import { element, fill, newId } from "../dom.js";
import { cellOf, isEmpty, readCell } from "../engine/cells.js";
import { attempt, Failure } from "../engine/failure.js";
import { compareNumbers, isNumber } from "../engine/numbers.js";
import { choice, rowChoices } from "../tools/choices.js";
import { shownIn } from "../tools/results.js";
import { failureInWords, say } from "../tools/words.js";

const MOST_TILES = { row: 12, list: 24 };
const [LONGEST_NAME, FIGURE, FIGURE_WITH_UNIT] = [48, 5, 8]; // in letters

/** The standings' row for a choice, which has the same key. */
function counterpart(world, table, row) {
  const index = attempt(() => world.keysOf(table)?.find(world.keyOf(row)));
  return typeof index === "number" ? world.rows(table)[index] : null;
}

/** Those of an earlier turn stand in brackets. */
function showFigures(box, world, { standings, figures, asOf }, row, turn) {
  const its = counterpart(world, standings, row);
  const parts = (its ? figures : []).map((name) =>
    attempt(() => {
      const [value, field] = [world.member(its, name), world.fieldOf(its, name)];
      return value === null ? "–" : shownIn(world, value, field);
    }),
  );
  const told = parts.flatMap((part) => [" · ", part instanceof Failure ? "–" : part]).slice(1);
  const reached = its && asOf && attempt(() => world.member(its, asOf));
  const isPast = isNumber(reached) && isNumber(turn) && compareNumbers(reached, turn) < 0;
  fill(box, isPast ? ["(", told, ")"] : told).className = isPast ? "past" : "";
}

/** Those that get a tile: all, or the likely ones of a long table. Null if tiles do not suit the field. */
export function rowsOnTiles(world, field, { likely }) {
  const most = !field.picks && MOST_TILES[field.type.kind];
  if (!most) return null;
  const [rows, listing] = [world.rows(field.type.of), world.rules.tables.get(likely)];
  const listed = listing ? world.rows(likely).map((row) => attempt(() => world.member(row, listing.key))) : [];
  const few = rows.length > most ? listed.filter((row) => !(row instanceof Failure)) : rows;
  return few.length && few.length <= most && few.every((row) => world.nameOf(row).length <= LONGEST_NAME) ? few : null;
}

/** Wide enough for its longest word, and for a name on two lines. */
function widthFor(names, lines) {
  const words = names.flatMap((name) => name.split(/[\s-]/));
  const wrapped = names.map((name) => Math.ceil(name.length / lines) + lines - 1);
  return Math.max(...words.map((word) => word.length), ...wrapped);
}

/** Like `control`. Its `show` also takes the `world` and the `turn`, for the figures, and a list's `useful` rows. */
export function tiles(world, field, changed, { label, rows, mayBeBlank, about }) {
  const [isList, name] = [field.type.kind === "list", newId()];
  const named = rowChoices(world, rows);
  const made = named.map(([key, words], at) => {
    const figure = about.figures && element("b");
    return {
      row: rows[at],
      figure,
      tile: choice(
        isList ? "checkbox" : "radio",
        name,
        key,
        [element("span", {}, words), figure && [" ", figure]],
        "chip",
      ),
    };
  });
  const rest = rowChoices(
    world,
    world.rows(field.type.of).filter((row) => !rows.includes(row)),
  );
  const others =
    rest.length > 0 &&
    element(
      "select",
      { "aria-label": say("ledger other of", { label }) },
      element("option", { value: "", disabled: true }, say("ledger other")),
      rest.map(([value, words]) => element("option", { value }, words)),
    );
  const none = mayBeBlank && !isList && choice("radio", name, "", say("none"), "chip none");
  const box = element(
    "div",
    { className: "tiles" },
    made.map((its) => its.tile),
    others,
    none,
  );
  const units = about.figures?.map((its) => world.rules.tables.get(about.standings).columns.get(its).unit ?? "");
  const figuresWidth = units?.reduce((sum, unit) => sum + (unit ? FIGURE_WITH_UNIT + unit.length : FIGURE), 0) ?? 0;
  box.style.setProperty(
    "--letters",
    Math.max(
      figuresWidth,
      widthFor(
        named.map(([, words]) => words),
        about.figures ? 1 : 2,
      ),
    ),
  );
  let held = [];
  // An item with a count or a rating keeps it for as long as it is ticked.
  const ticked = () =>
    made.filter(({ tile }) => tile.firstChild.checked).map(({ row }) => held.find((its) => its.plain === row) ?? row);
  box.onchange = (event) => changed(isList ? cellOf(world, ticked()) : event.target.value);

  const columns = about.figures?.map((its) => world.rules.tables.get(about.standings).columns.get(its).label);
  const help = field.help && element("p", { className: "help", id: newId() }, field.help);
  const fault = element("p", { className: "failure", id: newId(), "aria-live": "polite" });
  const whole = element(
    "fieldset",
    { className: "field", "data-field": field.name, "aria-describedby": `${help?.id ?? ""} ${fault.id}`.trim() },
    element("legend", {}, label, columns && [" ", element("small", {}, `(${columns.join(" · ")})`)]),
    box,
    help,
    fault,
  );
  return {
    element: whole,
    show(cell, failure, standIn, { world: latest, turn, useful }) {
      world = latest;
      const value = attempt(
        () => readCell(isEmpty(cell) ? standIn : cell, field, world.rules, world.keysOf) ?? field.default,
      );
      held = value instanceof Failure ? [] : [value ?? []].flat();
      for (const { row, figure, tile } of made) {
        tile.firstChild.checked = held.some((its) => its.plain === row);
        // Hidden, it would move the others from under the thumb.
        tile.classList.toggle("idle", Array.isArray(useful) && !useful.includes(row));
        if (figure) showFigures(figure, world, about, row, turn);
      }
      if (none) none.firstChild.checked = isEmpty(cell);
      if (others) others.value = held[0] && !rows.includes(held[0]) ? world.keyOf(held[0]) : "";
      fault.textContent = failure ? failureInWords(failure) : "";
    },
    focus: () => (box.querySelector(":checked") ?? box.querySelector("input")).focus(),
  };
}
