// What a player entered that today's rules have no place for. It is shown until they mend or remove it.
import { element, newId } from "../dom.js";
import { isEmpty, readCell } from "../engine/cells.js";
import { cellsIn, ROW } from "../engine/entered.js";
import { attempt, Failure } from "../engine/failure.js";
import { plainText } from "../engine/prose.js";
import { failureInWords, labelOf, say } from "../tools/words.js";
import { action, buttons, clipped, exportSave, redraw } from "./parts.js";
import { isAhead } from "./renames.js";
import { removeMisfit } from "./saves.js";

const [AT_FIRST, MAX_CELLS] = [10, 40];
const FEW = 2; // more than these start folded, or they would push the tool off the screen

/** In the page's language if it can still be read, else as it is kept. */
function cellInWords(world, field, cell) {
  const read = () => readCell(cell, field, world.rules, world.keysOf);
  const words = field && attempt(() => plainText(world, read(), field.type.style));
  return clipped(words && !(words instanceof Failure) ? words : [cell].flat().join(", "));
}

function cellsShown(world, { table, record, column, cell, isLeftOut }) {
  const fields = table === undefined ? world.rules.values : world.rules.tables.get(table)?.columns;
  const cells = (isLeftOut ? cellsIn(record) : [[column, cell]]).filter(([, its]) => !isEmpty(its));
  return element("dl", {}, cells.slice(0, MAX_CELLS).map(([name, its]) => {
    const field = fields?.get(name);
    return element("div", {},
      element("dt", {}, field ? labelOf(field) : clipped(name)),
      element("dd", { dir: "auto" }, cellInWords(world, field, its)),
    );
  }));
}

/** Its table, and its row's key or number. */
function whereIs({ rules, current }, { table, record }) {
  if (!record) return "";
  const row = record[ROW] ?? say("saves row", { number: current.tables[table].indexOf(record) + 1 });
  return `${rules.tables.get(table)?.title ?? clipped(table)} · ${clipped(row)}`;
}

/** Whether a form still has a control for it. */
function hasField({ rules }, { table, record, column }) {
  const field = (record ? rules.tables.get(table)?.columns : rules.values)?.get(column);
  return Boolean(field && (field.entry || (field.given && rules.tables.get(table)?.isEntry)));
}

/** `mend(misfit)` opens it in the tool's own form. It is offered where `canMend(misfit)` holds. */
export function misfitsPanel(shelf, { mend, canMend = (misfit) => hasField(shelf, misfit) }) {
  const panel = element("div");
  let [shown, isOpen] = [AT_FIRST, null];

  function line(misfit) {
    const [id, save] = [newId(), shelf.current];
    const about = { "aria-describedby": id };
    const remove = () => shelf.change((edited) => removeMisfit(edited, save, misfit), say("saves misfit removed"));
    return element("li", {},
      element("p", { id }, misfit.record && element("b", {}, whereIs(shelf, misfit)), failureInWords(misfit.failure)),
      cellsShown(shelf.world, misfit),
      buttons(
        mend && canMend(misfit) && action(`mend-${id}`, say("saves mend"), () => mend(misfit), about),
        action(`remove-${id}`, say(misfit.isLeftOut ? "saves remove row" : "saves remove cell"), remove, about),
      ),
    );
  }

  function draw() {
    const { misfits } = shelf.world.entered;
    isOpen = misfits.length ? (isOpen ?? misfits.length <= FEW) : null;
    const more = () => ((shown *= 4), draw());
    const ontoggle = ({ target }) => (isOpen = target.open);
    const folding = { className: "notice notice-caution misfits", open: isOpen, ontoggle };
    redraw(panel, misfits.length > 0 && element("details", folding,
      element("summary", { "data-key": "misfits" }, say("saves misfits", { number: misfits.length })),
      element("p", {}, say(isAhead(shelf.rules, shelf.current) ? "saves misfits ahead" : "saves misfits help")),
      element("ul", {}, misfits.slice(0, shown).map(line)),
      buttons(
        misfits.length > shown && action("more", say("saves show more"), more),
        action("export", say("saves export"), () => exportSave(shelf, shelf.current)),
      ),
    ));
  }

  shelf.onChange(draw);
  draw();
  return panel;
}
