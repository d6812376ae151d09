// The army that is open: what may be done to it, and why a change is refused. A change is a function that alters a
// list of records. It is tried on a copy first, so the limits are only ever those that the interpreter works out.
import { cellOf, isRequired, readCell } from "../engine/cells.js";
import { own } from "../engine/entered.js";
import { Evaluation } from "../engine/evaluation.js";
import { attempt, Failure } from "../engine/failure.js";
import { add } from "../engine/numbers.js";
import { newRecord } from "../entries/shelf.js";
import { ID } from "../entries/saves.js";
import { say } from "../tools/words.js";
import { isOver, Muster } from "./muster.js";
import { inWords, sentenceOf } from "./wording.js";

const OF_THE_LIST = "army-limit"; // an author's own warning refuses nothing: it may ask for an option to be taken

function onRecord(id, edit) {
  return (records) => {
    const at = records.findIndex((its) => its[ID] === id);
    if (at >= 0) edit(records, at); // another tab may have removed it
  };
}

export const setting = (id, column, cell) =>
  onRecord(id, (records, at) => (records[at] = { ...records[at], [column]: cell }));
export const removing = (id) => onRecord(id, (records, at) => records.splice(at, 1));
export const copying = (id) =>
  onRecord(id, (records, at) => records.splice(at + 1, 0, { ...records[at], ...newRecord() }));
export const swapping = (id, other) =>
  onRecord(id, (records, at) =>
    onRecord(other, (_, to) => {
      [records[at], records[to]] = [records[to], records[at]];
    })(records),
  );

const isNeeded = (field, table) => isRequired(field, table) && field.default === null && !field.formula;

/** For a column of the author's that a row cannot be without. */
function firstChoice(world, field) {
  const { kind, of: table } = field.type;
  const [low, high] = world.range(field);
  if (kind === "row") return cellOf(world, world.rows(table)[0] ?? null);
  return kind === "date" ? new Date().toISOString().slice(0, 10) : `${low ?? (isOver(0, high) ? high : 0)}`;
}

/** The first fault that the second army has, and that the first has not, or has less of. */
function worsening(before, after) {
  const excesses = new Map(before.limits.map(({ row, excess }) => [row, excess]));
  // The last, so that the budget is blamed only where more points would help.
  const broken = after.limits.findLast(({ row, excess }) => isOver(excess, excesses.get(row) ?? 0));
  if (broken) return [sentenceOf(after, broken), " ", say("army would have", { used: after.used(broken) })];
  const kindOf = ({ words, failure }) => words?.parts[0].pieces ?? failure.slots.label;
  const isBarred = ({ code, failure }) => code === OF_THE_LIST || failure?.code === "out-of-range";
  for (const { id, record, entry } of after.fielded) {
    const earlier = before.find(id);
    if (earlier?.record === record) continue;
    const known = earlier ? before.faults(earlier.entry).map(kindOf) : [];
    const fault = after.faults(entry).find((its) => isBarred(its) && !known.includes(kindOf(its)));
    if (fault) return inWords(after, fault);
  }
  const unread = after.leftOut.find(({ record }) => !before.leftOut.some((its) => its.record[ID] === record[ID]));
  return unread ? inWords(after, unread) : null;
}

export class Army {
  #muster = null;

  constructor(shelf, list) {
    Object.assign(this, { shelf, list });
  }

  get muster() {
    const { world } = this.shelf;
    return this.#muster?.world === world ? this.#muster : (this.#muster = new Muster(world, this.list));
  }

  /** The army as it would be, and the `refusal` in words, if the change would break a maximum or break it further. */
  tried(change) {
    const [{ rules, current }, { name }] = [this.shelf, this.muster.table];
    const records = [...(own(current.tables, name) ?? [])];
    change(records);
    const muster = new Muster(
      new Evaluation(rules, { ...current, tables: { ...current.tables, [name]: records } }),
      this.list,
    );
    return { muster, refusal: worsening(this.muster, muster) };
  }

  /** For taking away and putting in order, which are never refused. */
  apply(change, words, options) {
    this.shelf.change((save) => change(this.shelf.recordsIn(save, this.muster.table.name)), words, options);
  }

  /** Returns the refusal, if there is one. */
  applyIfLegal(change, words, options) {
    const { refusal } = this.tried(change);
    if (!refusal) this.apply(change, words, options);
    return refusal;
  }

  /** A record for the unit at its usual size. */
  recruit(unit, line) {
    const { muster } = this;
    const [{ world, table }, models, [least, most]] = [muster, muster.column("models"), muster.sizes(unit)];
    const needed = [...table.columns.values()].filter((its) => isNeeded(its, table));
    const size = isOver(models.default, least) && !isOver(models.default, most) ? models.default : least;
    return newRecord({
      ...Object.fromEntries(needed.map((field) => [field.name, firstChoice(world, field)])),
      ...(line && { [muster.column("line").name]: cellOf(world, line) }),
      [muster.column("unit").name]: cellOf(world, unit),
      [models.name]: `${size}`,
    });
  }

  /** In a list of lines, one more element of a troop joins those that are there. */
  adding(unit, line) {
    const { muster, list } = this;
    const isAlike = (its) => its.line?.plain === line.plain && its.unit.plain === unit.plain && !its.label;
    const { min_size: least, max_size: most } = list.parts.units.roles;
    const twin = line && !least && !most && !list.parts.options && muster.fielded.find(isAlike);
    const size = twin?.models && add(twin.models, 1);
    if (size && !isOver(size, muster.sizes(unit, twin.entry)[1]))
      return setting(twin.id, muster.column("models").name, `${size}`);
    return (records) => records.push(this.recruit(unit, line));
  }

  /** Whether a row that these rules cannot read would do without its faulty cell. */
  canMend({ table, column, isLeftOut }) {
    const { muster } = this;
    return (
      Boolean(isLeftOut) &&
      table === muster.table.name &&
      !["unit", "line"].some((role) => muster.column(role)?.name === column)
    );
  }

  /** Of a list, such as its options, it keeps all that can be read. */
  mending({ record, column, cell }) {
    const { world, table } = this.muster;
    const field = table.columns.get(column);
    const isRead = (item) => !(attempt(() => readCell([item], field, world.rules, world.keysOf)) instanceof Failure);
    const mended =
      field.type.kind === "list"
        ? [cell].flat().filter(isRead)
        : isNeeded(field, table)
          ? firstChoice(world, field)
          : "";
    return setting(record[ID], column, mended);
  }

  /** So many times, or not at all. It takes the place of any other of its group. */
  taking({ id, options }, option, times) {
    const [{ muster }, groupOf] = [this, (its) => this.list.options[its.index].group];
    const isRival = (its) => times > 0 && groupOf(option) !== undefined && groupOf(its) === groupOf(option);
    const kept = options.filter((its) => its.plain === option.plain || !isRival(its));
    const every = kept.some((its) => its.plain === option.plain) ? kept : [...kept, option];
    const counted = every.map((its) => (its.plain === option.plain ? its.with({ times }) : its));
    return setting(
      id,
      muster.column("options").name,
      cellOf(
        muster.world,
        counted.filter((its) => its.times > 0),
      ),
    );
  }
}

const SLICE = 12; // ms

/** Works through a catalogue's hundreds of trials without holding up a thumb. `busy` is marked meanwhile. */
export function inSlices(busy) {
  let timer;
  return function next(jobs) {
    clearTimeout(timer);
    const end = performance.now() + SLICE;
    let done = 0;
    while (done < jobs.length && (!done || performance.now() < end)) jobs[done++]();
    busy.setAttribute("aria-busy", done < jobs.length);
    if (done < jobs.length) timer = setTimeout(next, 0, jobs.slice(done));
  };
}
