// A save is `{ id, name, renamed, values, tables }`: a player's entries (see engine/entered.js), with the `renamed` of
// the rules that their ids have followed. Any text may be a name in it, `__proto__` too, so it is built from entries.
import { cellOf, isEmpty } from "../engine/cells.js";
import { cellsIn, own, ROW } from "../engine/entered.js";
import { Evaluation } from "../engine/evaluation.js";

export const FORMAT = 1; // of what is stored, exported and shared
export const ID = "@id";

export const randomId = () => [...crypto.getRandomValues(new Uint32Array(2))].map((part) => part.toString(36)).join("");
export const mapped = (object, change) =>
  Object.fromEntries(Object.entries(object).map(([name, held]) => [name, change(held, name)]));

export const isSame = (a, b) => a === b || JSON.stringify(a) === JSON.stringify(b);
export const isObject = (given) => typeof given === "object" && given !== null && !Array.isArray(given);
export const isText = (given) => typeof given === "string";
const isCell = (given) => isText(given) || (Array.isArray(given) && given.every(isText));
const isCells = (given) => isObject(given) && Object.values(given).every(isCell);
const isRecord = (given) => isCells(given) && isText(given[ROW] ?? "") && isText(given[ID] ?? "");
const isRename = (given) => Array.isArray(given) && given.length === 3 && given.every(isText);

export const isSave = (given) =>
  isObject(given) && isText(given.name) && Array.isArray(given.renamed) && given.renamed.every(isRename) &&
  isCells(given.values) && isObject(given.tables) &&
  Object.values(given.tables).every((records) => Array.isArray(records) && records.every(isRecord));

export const countRows = (save) => Object.values(save.tables).reduce((sum, records) => sum + records.length, 0);
export const isBlank = (save) => !countRows(save) && Object.values(save.values).every(isEmpty);

/** What finds each of these records again, in another state of the same save. */
export function identitiesOf(records) {
  const met = new Map();
  return records.map((record) => {
    const name = ROW in record ? `row ${record[ROW]}` : `id ${record[ID]}`;
    met.set(name, (met.get(name) ?? 0) + 1);
    return `${met.get(name)} ${name}`;
  });
}

/** The rows that the rules give an entry table. Every tab gives them the same ids. */
export function ownRecords(rules, name) {
  const table = rules.tables.get(name);
  if (!table?.isEntry || !table.size) return [];
  const [world, typed] = [new Evaluation(rules), [...table.columns.values()].filter((field) => field.given)];
  return world.rows(name).map((row) => {
    const cells = typed.map((field) => [field.name, cellOf(world, world.member(row, field.name))]);
    return { [ID]: `own-${row.index}`, ...Object.fromEntries(cells.filter(([, cell]) => !isEmpty(cell))) };
  });
}

/** Its entries alone, as they leave this browser. */
export function bareEntries({ values, tables }) {
  const bare = (record) => ({ ...(ROW in record && { [ROW]: record[ROW] }), ...Object.fromEntries(cellsIn(record)) });
  return { values, tables: mapped(tables, (records) => records.map(bare)) };
}

/** Takes out of a save what one of `world.entered.misfits` names. `shown` is the save that the misfit was found in. */
export function removeMisfit(save, shown, { table, record, column, isLeftOut }) {
  if (!record) return void delete save.values[column];
  const records = own(save.tables, table) ?? [];
  const at = identitiesOf(records).indexOf(identitiesOf(shown.tables[table])[shown.tables[table].indexOf(record)]);
  if (at >= 0 && isLeftOut) records.splice(at, 1);
  else if (at >= 0) delete records[at][column];
}
