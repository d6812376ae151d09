// The entries behind a calculator or a roll: the current save of each shelf, and over them the values set on the page.
import { element, fill } from "../dom.js";
import { cellOf } from "../engine/cells.js";
import { own } from "../engine/entered.js";
import { Evaluation } from "../engine/evaluation.js";
import { attempt, Failure } from "../engine/failure.js";
import { Shelf } from "../entries/shelf.js";
import { lastOpened } from "../entries/store.js";
import { control } from "./fields.js";
import { say } from "./words.js";

/** A shelf stays with the save that it was made on. This page cannot choose one, so it follows the page that can. */
function openSave(shelf) {
  const saves = shelf.saves.map((its) => its.save);
  return (
    lastOpened(shelf.key)
      .map((id) => saves.find((its) => its.id === id))
      .find(Boolean) ??
    saves[0] ??
    shelf.current
  );
}

/**
 * `{ world, fields, notice, controls, refresh() }`. `settings` come from site/tools/entries_read.py.
 * `cells` is a Map that holds the values set here, under their names in `fields`, which avoid those that are `taken`.
 * They never go into the save. `changed` is called whenever there is a new world, unless by `refresh`.
 */
export function entriesRead(rules, { shelves: named = [], values = [] }, cells, changed, taken = new Map()) {
  const shelves = named.map(({ id, title }) => new Shelf(rules, id, title));
  const fields = new Map(values.map((name) => [taken.has(name) ? `game.${name}` : name, rules.values.get(name)]));
  const [notice, list] = [named.map(() => element("p", { className: "entries-read" })), element("div")];
  const heading = [
    element("h2", {}, say("entry values")),
    shelves.length > 0 && element("p", { className: "help" }, say("entry values help")),
  ];
  const read = {
    fields,
    notice,
    refresh,
    controls: fields.size > 0 && element("section", { className: "entry-values" }, heading, list),
  };
  let [saves, controls] = [shelves.map(openSave), null];
  // Where two hold the same, the first counts.
  const together = (part) => Object.fromEntries(saves.flatMap((save) => Object.entries(save[part])).reverse());

  function update() {
    refresh();
    changed();
  }

  function tell({ name, values, tables }, at) {
    const isEmpty = !Object.keys(values).length && !Object.values(tables).some((records) => records.length);
    fill(
      notice[at],
      isEmpty ? say("no entries read", named[at]) : say("entries from", { name: name || named[at].title }),
      read.world.entered.misfits.some((its) => its.isLeftOut && own(tables, its.table)) && ` ${say("entries left out")}`,
      " ",
      element("a", { href: named[at].address }, say("open entries", named[at])),
    );
  }

  function refresh() {
    const set = [...fields].filter(([name]) => cells.has(name)).map(([name, field]) => [field.name, cells.get(name)]);
    const entered = { ...together("values"), ...Object.fromEntries(set) };
    const world = (read.world = new Evaluation(rules, { values: entered, tables: together("tables") }));
    saves.forEach(tell);
    if (!controls) {
      controls = [...fields].map(([name, field]) => [
        field,
        control(world, field, (cell) => update(cells.set(name, cell))),
      ]);
      fill(
        list,
        controls.map(([, its]) => its.element),
      );
    }
    for (const [field, its] of controls) {
      const value = attempt(() => cellOf(world, world.value(field.name)));
      const misfit = world.entered.misfits.find(({ table, column }) => !table && column === field.name);
      const [failure, standIn] = value instanceof Failure ? [value, ""] : [misfit?.failure, value];
      its.show(own(entered, field.name) ?? standIn, failure, standIn);
    }
  }

  function follow() {
    if (shelves.every((shelf, at) => openSave(shelf) === saves[at])) return;
    [saves, controls] = [shelves.map(openSave), null]; // they may offer their rows
    update();
  }

  // These come after the shelves' own listeners, which have read the storage again.
  for (const event of ["storage", "pageshow", "visibilitychange"]) addEventListener(event, follow);
  refresh();
  return read;
}
