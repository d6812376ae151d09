// Carrying entries to new names: those that an author lists under `renamed`, and those that a player gives a row.
import { ROW } from "../engine/entered.js";
import { fold, singleSpaced } from "../engine/spelling.js";
import { mapped } from "./saves.js";

const identifier = (text) => fold(text).replace(/[^\p{L}\p{N}]+/gu, "_").replace(/^_|_$/g, "");

/** A rename is `[table, old, new]`, with no table for a table or a value. They take effect one after the other. */
const inside = (renames, table, old, spelt = fold) =>
  renames.reduce((name, [its, from, to]) => (its === table && spelt(from) === spelt(name) ? to : name), old);

function without(listed, known) {
  const seen = new Map();
  for (const line of known.map(String)) seen.set(line, (seen.get(line) ?? 0) + 1);
  return listed.filter((rename) => {
    const left = seen.get(`${rename}`) ?? 0;
    seen.set(`${rename}`, left - 1);
    return left <= 0;
  });
}

/** `known`, with today's ids for its tables, and what it lacks of `listed`. One followed twice undoes a reused id. */
function since(listed, known) {
  const ofNames = without(listed, known).filter(([table]) => !table);
  const followed = known.map(([table, ...ids]) => [table && inside(ofNames, "", table), ...ids]);
  return { followed, unseen: without(listed, followed) };
}

/** Today's id of a table or a value, for entries that have followed the `known` renames. */
export const newName = (rules, known, old) => inside(since(rules.renamed, known).unseen, "", old);

/** Today's key of a row, for what does not note which renames it has followed. */
export const todaysKey = (rules, table, old) => inside(rules.renamed, keyChain(rules, table).at(-1), old);

/** Whether a save has followed renames that these rules do not list, as when they are an older version. */
export const isAhead = (rules, save) => without(save.renamed, rules.renamed).length > 0;

/** A table, and those from which it takes its rows' keys: through `from`, or a key that is a row. */
function keyChain(rules, name) {
  const chain = [];
  while (rules.tables.has(name) && !chain.includes(name)) {
    chain.push(name);
    const { source, columns, key } = rules.tables.get(name);
    name = source ?? columns.get(key)?.type.of;
  }
  return chain;
}

/** `2x pistol (3)` with a new key for `pistol`. As when it is read, a row's own key comes first. */
function respeltItem(text, newKey, isKey) {
  const [, count = "", counted] = /^([1-9]\d{0,8}x )?(.*)$/s.exec(text);
  const rated = (item) => /^(.{1,300})( \([^()]{1,100}\))$/.exec(item)?.slice(1) ?? [item, ""];
  const readings = [["", text, ""], [count, counted, ""], ["", ...rated(text)], [count, ...rated(counted)]];
  for (const [before, key, after] of readings) {
    if (newKey(key) !== key) return before + newKey(key) + after;
    if (isKey(key)) break;
  }
  return text;
}

/** The save, with each key of a row put through `respellingFor(chain)`: `{ newKey, isKey }`, or nothing to leave it. */
function respelt(rules, save, respellingFor) {
  const respeller = (table, isList) => {
    const { newKey, isKey } = (rules.tables.has(table) && respellingFor(keyChain(rules, table))) || {};
    const one = isList ? (text) => respeltItem(text, newKey, isKey) : newKey;
    return (cell) => (!newKey ? cell : Array.isArray(cell) ? cell.map((text) => one(text)) : one(cell));
  };
  const ofField = (field) => respeller(field?.type.of, field?.type.kind === "list");
  const tables = mapped(save.tables, (records, name) => {
    const { columns = new Map(), key } = rules.tables.get(name) ?? {};
    const respellers = new Map([...columns].map(([column, field]) => [column, ofField(field)]));
    for (const column of [ROW, key]) respellers.set(column, respeller(name));
    return records.map((record) => mapped(record, (cell, column) => respellers.get(column)?.(cell) ?? cell));
  });
  return { ...save, values: mapped(save.values, (cell, name) => ofField(rules.values.get(name))(cell)), tables };
}

/** Where two come to one name, the renamed one takes it. The other is kept beside it, and so is shown as a misfit. */
function rekeyed(object, newOf) {
  const moves = Object.keys(object).map((old) => [old, newOf(old)]);
  const [taken, names] = [new Set(), new Map()];
  for (const [old, wanted] of [...moves.filter(([a, b]) => a !== b), ...moves.filter(([a, b]) => a === b)]) {
    let name = wanted;
    for (let count = 2; taken.has(name); count++) name = `${wanted} (${count})`;
    taken.add(name);
    names.set(old, name);
  }
  return Object.fromEntries(moves.map(([old]) => [names.get(old), object[old]]));
}

/** The save under today's ids. Whatever the renames do not name keeps its id. */
export function followed(rules, save) {
  const { followed: known, unseen } = since(rules.renamed, save.renamed);
  if (!unseen.length) return save;
  const name = (old) => inside(unseen, "", old);
  const tables = mapped(rekeyed(save.tables, name), (records, table) => {
    // A row may have had the same id as a column, so the new one must exist.
    const column = (old) => {
      const found = old.startsWith("@") ? old : identifier(inside(unseen, table, old, identifier));
      return found !== identifier(old) && rules.tables.get(table)?.columns.has(found) ? found : old;
    };
    return unseen.some(([its]) => its === table) ? records.map((record) => rekeyed(record, column)) : records;
  });
  const moved = { ...save, renamed: [...known, ...unseen], values: rekeyed(save.values, name), tables };
  return respelt(rules, moved, (chain) => {
    const holder = chain.at(-1);
    const isKey = (key) => Boolean(rules.tables.get(holder).keys?.rowsCalled.has(fold(key)));
    const newKey = (key) => (isKey(inside(unseen, holder, key)) ? inside(unseen, holder, key) : key);
    return unseen.some(([table]) => table === holder) && { newKey, isKey };
  });
}

/**
 * Makes all that named a row of an entry table by `oldKey` name it by `newKey`, the row itself included.
 * The records stay the same objects, so that a caller may go on altering them.
 */
export function carryReferences(rules, save, table, oldKey, newKey) {
  const [old, wanted] = [fold(oldKey), singleSpaced(newKey)];
  if (!old || !wanted) return;
  const keys = new Set((save.tables[table] ?? []).map((record) => fold(`${record[rules.tables.get(table).key]}`)));
  const respelling = { newKey: (key) => (fold(key) === old ? wanted : key), isKey: (key) => keys.has(fold(key)) };
  const { values, tables } = respelt(rules, save, (chain) => chain.includes(table) && respelling);
  Object.assign(save.values, values);
  for (const [name, records] of Object.entries(tables)) {
    records.forEach((record, at) => Object.assign(save.tables[name][at], record));
  }
}
