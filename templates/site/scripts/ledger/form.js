// The fields of a row that is being written. Those that do not matter are folded away.
import { button, element, fill } from "../dom.js";
import { isRequired } from "../engine/cells.js";
import { Failure } from "../engine/failure.js";
import { readNumber } from "../engine/numbers.js";
import { rowChoices } from "../tools/choices.js";
import { control } from "../tools/fields.js";
import { labelOf, say } from "../tools/words.js";
import { givenIn } from "./draft.js";
import { rowsOnTiles, tiles } from "./tiles.js";

export const labelIn = (plan, field) => plan.labels.find(([name]) => name === field.name)?.[1] ?? labelOf(field);

/** Its turn comes first, as on paper. */
export const inOrder = (table) => givenIn(table).sort((a, b) => (b.name === table.turn) - (a.name === table.turn));

/** The same control for as long as it offers the same, so that it keeps the focus and what is half typed. */
export function controlFor(world, field, changed, options, earlier) {
  const offer = JSON.stringify([
    field.type.of && rowChoices(world, world.rows(field.type.of)),
    world.range(field).map(String),
    options.offer,
  ]);
  if (earlier?.offer === offer) return earlier;
  const made = { offer, ...(options.rows ? tiles : control)(world, field, changed, options) };
  earlier?.element.replaceWith(made.element);
  return made;
}

/** `{ element, show(draft, outcome, settings), focus(field) }`. `changed` is given a field and its new cell. */
export function rowForm(table, plan, changed) {
  const [controls, fields] = [new Map(), element("div", { className: "row-fields" })];
  let [isUnfolded, again] = [false, null];
  const unfold = button(
    "",
    () => {
      isUnfolded = !isUnfolded;
      again();
    },
    { className: "link" },
  );
  const help = button(say("ledger help"), () => help.setAttribute("aria-pressed", whole.classList.toggle("helped")), {
    className: "link",
    "aria-pressed": false,
  });
  help.hidden = !table.help && !givenIn(table).some((field) => field.help);
  const whole = element(
    "div",
    { className: "row-form" },
    table.help && element("p", { className: "help about" }, table.help),
    fields,
    element("div", { className: "links" }, unfold, help),
  );

  function make(world, field) {
    const about = plan.choices.find(({ name }) => name === field.name);
    const rows = field.name === table.turn ? null : rowsOnTiles(world, field, about);
    const options = {
      label: labelIn(plan, field),
      mayBeBlank: !isRequired(field, table) && !field.formula && field.default === null,
    };
    if (rows) Object.assign(options, { rows, about, offer: rows.map((row) => row.index) });
    const made = controlFor(world, field, (cell) => changed(field, cell), options, controls.get(field));
    if (!controls.has(field)) fields.append(made.element);
    made.element.classList.toggle("turn", field.name === table.turn);
    controls.set(field, made);
    return made;
  }

  /** `padded` is the field that the dock asks for. What is missing is a fault once the player `hasTried`. */
  function show(draft, outcome, { padded, hasTried }) {
    again = () => show(draft, outcome, { padded, hasTried });
    const [wanted, asked] = [draft.wanted, inOrder(table).filter((field) => field !== padded)];
    const turn = readNumber(`${draft.cell(table.turn) || outcome.standIns.get(table.columns.get(table.turn))}`);
    for (const field of inOrder(table)) {
      const its = make(draft.world, field);
      const isInUse = its.element.contains(document.activeElement) && draft.touched.has(field.name);
      its.element.hidden = !asked.includes(field) || !(isUnfolded || wanted.has(field) || isInUse);
      const lack =
        hasTried && outcome.missing.includes(field)
          ? new Failure("missing-cell", { label: labelIn(plan, field) })
          : null;
      const setting = { world: draft.world, turn, useful: wanted.get(field) };
      its.show(draft.cell(field.name), outcome.faults.get(field) ?? lack, outcome.standIns.get(field) ?? "", setting);
    }
    whole.classList.toggle("begins", !draft.book.records.length && Boolean(table.key));
    unfold.hidden = asked.every((field) => wanted.has(field));
    unfold.setAttribute("aria-expanded", isUnfolded);
    fill(unfold, say(isUnfolded ? "ledger fewer fields" : "ledger more fields"));
  }

  return { element: whole, show, fold: () => (isUnfolded = false), focus: (field) => controls.get(field).focus() };
}
