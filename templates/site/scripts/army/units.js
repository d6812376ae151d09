// The army's own units, in the player's order. Each opens into all that may be set for it.
import { button, element, fill, newId } from "../dom.js";
import { readCell } from "../engine/cells.js";
import { own } from "../engine/entered.js";
import { attempt, Failure } from "../engine/failure.js";
import { add, readNumber } from "../engine/numbers.js";
import { control } from "../tools/fields.js";
import { say } from "../tools/words.js";
import { copying, removing, setting, swapping } from "./army.js";
import { Blocks } from "./blocks.js";
import { isOver } from "./muster.js";
import { counter, optionControls } from "./options.js";
import { inWords, joinedBy } from "./wording.js";

const nameIn = (army, id) => ({ name: army.muster.nameOf(army.muster.find(id)) });

function sizeControl(army, id) {
  const field = army.muster.column("models");
  const [why, range] = [element("p", { className: "army-why", id: newId() }), element("bdi", { className: "help" })];
  /** Its size, and the next ones down and up. From a size that it may not have, they are the nearest that it may. */
  function sizes() {
    const { unit, entry, record, models } = army.muster.find(id);
    const [[least, most], size] = [
      army.muster.sizes(unit, entry),
      models ?? readNumber(own(record, field.name) ?? "") ?? 1,
    ];
    const down = isOver(size, most) ? most : isOver(size, least) ? add(size, -1) : null;
    return {
      size,
      least,
      most,
      down,
      up: isOver(least, size) ? least : most === null || isOver(most, size) ? add(size, 1) : null,
    };
  }
  const to = (size) => setting(id, field.name, `${size}`);
  const steps = counter(field.label, (by) => {
    const [words, options] = [say("army changed", nameIn(army, id)), { joins: `${id} size` }];
    if (by < 0) army.apply(to(sizes().down), words, options);
    else army.applyIfLegal(to(sizes().up), words, options);
  });
  steps.more.setAttribute("aria-describedby", why.id);
  const whole = element(
    "fieldset",
    { className: "field army-size" },
    element("legend", {}, field.label),
    steps.element,
    range,
    why,
  );
  function update() {
    const { size, least, most, down, up } = sizes();
    const refusal = up !== null && army.tried(to(up)).refusal;
    steps.show(army.muster.world.write(size), down !== null, up !== null && !refusal);
    fill(why, refusal);
    fill(range, most !== null && `${least}–${most}`);
    whole.hidden = down === null && up === null && !whole.contains(document.activeElement);
  }
  return { element: whole, update };
}

/** The player's label, or a column of the author's. What it cannot hold is not kept, lest the row be left out. */
function columnControl(army, id, field) {
  const why = element("p", { className: "army-why", role: "status" });
  const made = control(army.muster.world, field, (cell) => {
    const { world } = army.muster;
    const value = attempt(() => readCell(cell, field, world.rules, world.keysOf));
    if (value instanceof Failure) return made.show(cell, value);
    const words = say("army changed", { name: world.nameOf(army.muster.find(id).unit) });
    const refusal = army.applyIfLegal(setting(id, field.name, cell), words, { joins: `${id} ${field.name}` });
    if (refusal && !document.activeElement.matches("[type=text]")) update();
    fill(why, refusal);
  });
  function update() {
    made.show(own(army.muster.find(id).record, field.name) ?? "");
    fill(why);
  }
  // What was typed and refused gives way to what is kept.
  made.element.addEventListener("focusout", () => setTimeout(() => army.muster.find(id) && update()));
  return { element: [made.element, why], update };
}

function actions(army, id, removed) {
  const neighbour = (by) => army.muster.fielded[army.muster.fielded.indexOf(army.muster.find(id)) + by];
  const why = element("p", { className: "army-why", id: newId() });
  const [up, down] = [
    ["↑", "army move up", -1],
    ["↓", "army move down", 1],
  ].map(([sign, label, by]) =>
    button(
      sign,
      () => neighbour(by) && army.apply(swapping(id, neighbour(by).id), say("army moved", nameIn(army, id))),
      { "aria-label": say(label) },
    ),
  );
  const copy = button(
    say("army copy unit"),
    () => army.applyIfLegal(copying(id), say("army added", nameIn(army, id))),
    { "aria-describedby": why.id },
  );
  const remove = button(say("army remove unit"), () => {
    const next = (neighbour(1) ?? neighbour(-1))?.id;
    army.apply(removing(id), say("army removed", nameIn(army, id)));
    removed(next);
  });
  function update() {
    const { refusal } = army.tried(copying(id));
    [up.ariaDisabled, down.ariaDisabled, copy.ariaDisabled] = [!neighbour(-1), !neighbour(1), Boolean(refusal)];
    fill(why, refusal && [say("army no copy"), " ", refusal]);
  }
  return { element: [element("div", { className: "army-actions" }, up, down, copy, remove), why], update };
}

function editor(army, id, removed) {
  const { muster } = army;
  const usual = Object.values(army.list.parts.entries.roles);
  const fields = [...muster.table.columns.values()].filter(
    (its) => its.given && !its.derived && !usual.includes(its.name),
  );
  const profile = element("div");
  const parts = [
    sizeControl(army, id),
    optionControls(army, id),
    ...[...fields, muster.column("label")].filter(Boolean).map((field) => columnControl(army, id, field)),
    actions(army, id, removed),
    { element: profile, update: () => fill(profile, new Blocks(army.muster).profile(army.muster.find(id))) },
  ];
  const whole = element(
    "div",
    { className: "army-editor" },
    parts.map((its) => its.element),
  );
  return { element: whole, update: () => parts.forEach((its) => its.update()) };
}

function unitLine(army, id, removed) {
  const summary = element("summary");
  const whole = element("details", { className: "army-unit", name: "army-unit", ontoggle: update }, summary);
  let opened = null;
  function update() {
    const [{ muster }, fielded] = [army, army.muster.find(id)];
    if (!fielded) return;
    const [blocks, faults] = [new Blocks(muster), muster.faults(fielded.entry)];
    fill(
      summary,
      element("span", { className: "army-name" }, element("bdi", {}, muster.nameOf(fielded))),
      " ",
      element("span", { className: "army-cost" }, blocks.cost(fielded)),
      " ",
      element(
        "span",
        { className: "army-facts" },
        joinedBy(" · ", [blocks.facts(fielded), muster.listed(fielded.options)]),
      ),
      faults.map((its) => element("span", { className: "army-fault" }, inWords(muster, its))),
    );
    if (!whole.open) opened?.element.remove();
    else if (!opened) whole.append((opened = editor(army, id, removed)).element);
    opened = whole.open ? opened : null;
    opened?.update();
  }
  return { element: whole, update };
}

/** `elsewhere` takes the focus when the last unit is removed. */
export function unitList(army, elsewhere) {
  const [listing, lines] = [element("div"), new Map()];
  const removed = (next) => (lines.get(next)?.element.firstChild ?? elsewhere).focus();
  function update() {
    const ids = army.muster.fielded.map((its) => its.id);
    for (const id of lines.keys()) if (!ids.includes(id)) lines.delete(id);
    for (const id of ids)
      lines
        .set(id, lines.get(id) ?? unitLine(army, id, removed))
        .get(id)
        .update();
    const [wanted, focused] = [ids.map((id) => lines.get(id).element), document.activeElement];
    if (wanted.length !== listing.children.length || wanted.some((its, at) => its !== listing.children[at])) {
      fill(listing, wanted);
      if (listing.contains(focused)) focused.focus();
    }
  }
  function open(id) {
    const line = lines.get(id)?.element;
    if (line) Object.assign(line, { open: true }).firstChild.focus();
  }
  return { element: listing, update, open };
}
