// The screens of what is filled in where it stands: values, and the `entry` columns of a table whose rows are given.
// Each change is kept at once.
import { element, fill } from "../dom.js";
import { cellOf, isEmpty, readCell } from "../engine/cells.js";
import { own, ROW } from "../engine/entered.js";
import { attempt, Failure } from "../engine/failure.js";
import { equal } from "../engine/values.js";
import { warningList, warningsOf } from "../tools/results.js";
import { labelOf, say } from "../tools/words.js";
import { write } from "./book.js";
import { undoKey } from "./dock.js";
import { facts, summary } from "./facts.js";
import { controlFor } from "./form.js";
import { columnsOf } from "./standings.js";

/**
 * A control that keeps its cell. `place` has the `words` that name it, `cellIn(save)`, `put(save, cell)` and
 * `value(world)`. A cell that the field cannot hold stays in the control, with the reason, and is not kept.
 */
function kept(shelf, field, place) {
  const box = element("div");
  let [made, refused] = [null, null];
  function changed(cell) {
    const save = structuredClone(shelf.current);
    place.put(save, cell);
    const world = shelf.worldOf(save);
    const fault = attempt(() => readCell(cell, field, world.rules, world.keysOf) !== null && place.value(world));
    refused = fault instanceof Failure ? { cell, fault, over: place.cellIn(shelf.current) } : null;
    const joins = made.element.querySelector("input[type=text]") ? place.words : undefined;
    if (!refused) shelf.change((its) => place.put(its, cell), say("ledger changed", { what: place.words }), { joins });
    update();
  }
  function update() {
    const [{ world }, cell] = [shelf, place.cellIn(shelf.current)];
    if (`${refused?.over}` !== `${cell}`) refused = null;
    const value = attempt(() => place.value(world));
    const standIn = value instanceof Failure || !isEmpty(cell) ? "" : cellOf(world, value);
    made = controlFor(world, field, changed, {}, made);
    if (!box.firstChild) box.append(made.element);
    // An untouched cell shows what the rules put in it.
    made.show(
      refused?.cell ?? cell ?? (field.formula ? "" : standIn),
      refused?.fault ?? (value instanceof Failure ? value : null),
      standIn,
    );
  }
  return { element: box, update };
}

function withDock(shelf, parts, update) {
  const news = element("p", { className: "news", role: "status" });
  const undo = undoKey(shelf, (words) => (news.textContent = words));
  const dock = element(
    "div",
    { className: "dock" },
    element("div", { className: "keys" }, undo.element, element("div", { className: "told" }, news)),
  );
  return {
    element: element("div", { className: "screen-cells" }, parts, dock),
    update() {
      update();
      undo.show();
      news.textContent = shelf.undoable ?? "";
    },
  };
}

export function valuesScreen(screen, { shelf, onwards }) {
  const controls = screen.names.map((name) =>
    kept(shelf, shelf.rules.values.get(name), {
      words: labelOf(shelf.rules.values.get(name)),
      cellIn: (save) => own(save.values, name),
      put: (save, cell) => write(save.values, [[name, cell]]),
      value: (world) => world.value(name),
    }),
  );
  return withDock(shelf, [controls.map((its) => its.element), onwards(screen)], () =>
    controls.forEach((its) => its.update()),
  );
}

function card(shelf, table, row) {
  const [key, name] = [shelf.world.keyOf(row), shelf.world.nameOf(row)];
  const isIt = (record) => attempt(() => shelf.world.keysOf(table.name)?.find(record[ROW] ?? "")) === row.index;
  const placeOf = (field) => ({
    words: `${name} · ${labelOf(field)}`,
    cellIn: (save) =>
      own(
        own(save.tables, table.name)?.findLast((record) => isIt(record) && Object.hasOwn(record, field.name)),
        field.name,
      ),
    put(save, cell) {
      const records = shelf.recordsIn(save, table.name);
      if (!records.some(isIt)) records.push({ [ROW]: key });
      const isClearing = !equal(field.cells?.[row.index] ?? field.default, field.default); // what the rules typed there
      for (const record of records.filter(isIt)) {
        if (isClearing) record[field.name] = cell;
        else write(record, [[field.name, cell]]);
      }
    },
    value: (world) => world.member(row, field.name),
  });
  const controls = [...table.columns.values()]
    .filter((field) => field.entry)
    .map((field) => kept(shelf, field, placeOf(field)));
  const results = element("div");
  return {
    element: element(
      "fieldset",
      { className: "cell-row", "data-key": key },
      element("legend", {}, name),
      controls.map((its) => its.element),
      results,
    ),
    update() {
      controls.forEach((its) => its.update());
      fill(
        results,
        facts(
          shelf.world,
          row,
          columnsOf(table).filter((field) => !field.entry),
        ),
        warningList(warningsOf(shelf.world, row)),
      );
    },
  };
}

export function cellsScreen(screen, { shelf, onwards }) {
  const table = shelf.rules.tables.get(screen.name);
  const [summaries, list] = [element("div"), element("div", { className: "cell-rows" })];
  const helps = [...table.columns.values()]
    .filter((field) => field.entry && field.help)
    .map((field) => labelOf(field) + say("colon") + field.help);
  const [about, ...notes] = [table.help, ...helps].map((help) => help && element("p", { className: "help" }, help));
  let [cards, names] = [[], null];
  return withDock(shelf, [about, list, onwards(screen), summaries, notes], () => {
    const [{ world }, rows] = [shelf, shelf.world.rows(table.name)];
    if (names !== (names = JSON.stringify(rows.map((row) => [world.keyOf(row), world.nameOf(row)])))) {
      cards = rows.map((row) => card(shelf, table, row));
      fill(list, rows.length ? cards.map((its) => its.element) : element("p", {}, say("ledger nothing yet")));
    }
    cards.forEach((its) => its.update());
    fill(
      summaries,
      screen.summaries.map((name) => summary(world, name)),
    );
  });
}
