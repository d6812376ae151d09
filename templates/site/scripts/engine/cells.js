// A value as it is kept, shared and exported: text that a CSV file could hold, or a list of such texts for a list.
// It is the same in every language, and names a row by its key, so it outlives a new version of the rules.
import { joined, MAX_TIMES, PLACEHOLDER, speltWith } from "./counts.js";
import { Failure } from "./failure.js";
import { isWhole, readNumber } from "./numbers.js";
import { plainText } from "./prose.js";
import { singleSpaced } from "./spelling.js";
import { Day, Passage, Quotation, Roll, Row } from "./values.js";

const MAY_BE_BLANK = ["text", "prose", "boolean", "list"];

export const isEmpty = (cell) => [cell ?? ""].flat().every((text) => !text.trim());
/** Whether a row of an entry table cannot do without it. */
export const isRequired = (field, table) =>
  Boolean(field.given && (field.name === table?.key || !(field.optional || MAY_BE_BLANK.includes(field.type.kind))));

/** The way back from `readCell`. A blank is "". */
export function cellOf(world, value) {
  if (Array.isArray(value)) return value.map((item) => cellOf(world, item));
  if (value instanceof Row) return speltWith(world.keyOf(value), value);
  if (value instanceof Quotation) return plainText(world, new Passage([value]));
  if (value instanceof Passage) return plainText(world, value);
  return typeof value === "boolean" ? (value ? "yes" : "no") : `${value ?? ""}`;
}

function readDay(text) {
  const day = new Date(`${text}T00:00Z`);
  const isReal = /^(?!0000)\d{4}-/.test(text) && !Number.isNaN(day.getTime()) && day.toISOString().slice(0, 10) === text;
  return isReal ? new Day(text) : null;
}

function readRoll(text) {
  const [, most, first, isOpen, last] = /^(?:≤(-?\d{1,9})|(-?\d{1,9})(?:(\+)|-(-?\d{1,9}))?)$/.exec(text) ?? [];
  if (!first) return most ? new Roll(null, Number(most)) : null;
  return Number(last) < Number(first) ? null : new Roll(Number(first), isOpen ? null : Number(last ?? first));
}

function readRow(text, table, rules, keysOf) {
  const index = keysOf(table)?.find(text) ?? null;
  return index === null ? null : rules.row(table, index);
}

function readRated(text, table, rules, keysOf) {
  const [, key, rating] = /^(.{1,300}) \(([^()]{1,100})\)$/.exec(text) ?? [];
  const row = key && readRow(key, table, rules, keysOf);
  const ending = row ? keysOf(table).sourceNames[row.index].split(PLACEHOLDER)[1] : undefined;
  if (ending === undefined) return null;
  return row.with({ rating, isScore: /^[ )\]]*\+[ )\]]*$/.test(ending) || rating.endsWith("+") });
}

/** `pistol`, `2x pistol` or `pierce (2)`. A row's own key comes first, even if it looks like one of those. */
function readItem(text, ...where) {
  const [, times, counted] = /^([1-9]\d{0,8})x (.+)$/.exec(text) ?? [];
  const own = readRow(text, ...where);
  if (own || !times) return own ?? readRated(text, ...where);
  const row = times > MAX_TIMES ? null : (readRow(counted, ...where) ?? readRated(counted, ...where));
  return row?.with({ times: Number(times) });
}

const READERS = {
  number: readNumber,
  text: (text) => text,
  prose: (text) => new Quotation([text]),
  boolean: (text) => (text === "yes" || (text === "no" ? false : null)),
  date: readDay,
  roll: readRoll,
};

/** Null if it is empty. Throws a Failure if the field cannot hold it. `keysOf` gives a table's keys. */
export function readCell(cell, field, rules, keysOf) {
  if (isEmpty(cell)) return null;
  const { kind, of: table } = field.type;
  const read = (text, reader, code) => {
    const value = reader?.(singleSpaced(text), table, rules, keysOf) ?? null;
    if (value === null) throw new Failure(code, { what: text, label: field.label });
    return value;
  };
  if (kind === "list") {
    const rows = [cell].flat().filter((text) => text.trim()).map((text) => read(text, readItem, "unknown-row"));
    return field.picks ? joined([rows]) : rows;
  }
  const text = [cell].flat().join(", ");
  const value = kind === "row" ? read(text, readRow, "unknown-row") : read(text, READERS[kind], "bad-cell");
  if (field.whole && !isWhole(value)) throw new Failure("not-whole", { what: text, label: field.label });
  return value;
}
