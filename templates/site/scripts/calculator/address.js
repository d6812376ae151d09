// A calculator's inputs in the page's address: `#troop=spear&situation=uphill,flank&charging=yes`.
import { cellOf, readCell } from "../engine/cells.js";
import { attempt, Failure } from "../engine/failure.js";
import { fold } from "../engine/spelling.js";
import { typedDay, typedNumber, typedRoll } from "../tools/typed.js";

const TICKS = new Map([
  ...["yes", "y", "true", "on", "oui", "o", "vrai", "x", "1"].map((word) => [word, "yes"]),
  ...["no", "n", "false", "off", "non", "faux", "0"].map((word) => [word, "no"]),
]);
const MOST_LETTERS = 20_000;
const PARTS_IN_NAME = [1, 2, 3, 4]; // between its commas, as in a table's cell
const PAUSE_IF_REFUSED = 1000; // ms

/** A bare %, as in `share=25%`, stands for itself. */
const decoded = (text) =>
  text.replace(/(%[\da-f]{2})+/gi, (escapes) => {
    try {
      return decodeURIComponent(escapes);
    } catch {
      return escapes;
    }
  });

/** Programs that write addresses put + for a space. People mean the sign in `+1`, `4+` and `2d6+1`. */
const spaced = (spelt) => decoded(spelt.replace(/(?<=.)\+(?=.)(?!(?<=\d\+)d?\d)/gi, " "));

/** As a cell may have it: `2x pistol`, `pierce (2)`, or `Pierce (X) (2)` if a row's name is its key. */
function asInCells(text) {
  const counted = text.replace(/^\s*(\d+)\s*[x×*]\s*/i, "$1x ");
  return [text, counted.replace("(", " ("), counted.replace("(", " (X) (")];
}

/** The row or rows that it names, as the controls spell them. Undefined if there is none. */
function named(world, field, spelt) {
  const texts = [decoded(spelt), spaced(spelt), decoded(spelt.replaceAll("+", " "))];
  for (const text of new Set(texts.flatMap(asInCells))) {
    const value = attempt(() => readCell(text, field, world.rules, world.keysOf));
    if (value && !(value instanceof Failure)) return cellOf(world, value);
  }
}

/** Programs put %2C for any comma and people for none, so what is no row may be the start of one. */
function listFrom(world, field, spelt) {
  const parts = spelt.split(",").flatMap((its) => (named(world, field, its) ? its : its.split(/%2C/i)));
  const cell = [];
  while (parts.length) {
    const run = (length) => named(world, field, parts.slice(0, length).join(","));
    const length = PARTS_IN_NAME.find(run);
    cell.push(length ? run(length) : spaced(parts[0]));
    parts.splice(0, length ?? 1);
  }
  return named(world, field, spelt) ?? cell.flat().filter((item) => item.trim());
}

function cellFrom(world, field, spelt) {
  const [{ kind }, { notation }, text] = [field.type, world.rules, decoded(spelt.replace(/(?<=.)\+(?=.)/g, " "))];
  if (kind === "list") return listFrom(world, field, spelt);
  if (kind === "row") return named(world, field, spelt) ?? text;
  if (kind === "boolean") return TICKS.get(fold(text)) ?? text;
  if (kind === "roll") return typedRoll(text);
  if (kind === "date") return typedDay(text, notation);
  // A point is a decimal point in every language, so that programs can write addresses.
  const group = notation.habits.group.replace(".", " ");
  if (kind === "number") return typedNumber(text, { habits: { group } });
  return spaced(spelt);
}

/** Whether it names a place in the page, as the skip link's `#content` does. */
export const isPlace = (hash) => hash.length > 1 && !hash.includes("=");

/** `{ cells, faults }`, of which the first is a Map by name. `fields` is a Map of those that the address may set. */
export function readAddress(hash, world, fields) {
  const [cells, faults] = [new Map(), []];
  if (hash.length > MOST_LETTERS) return { cells, faults: [new Failure("long-address")] };
  for (const pair of isPlace(hash) ? [] : hash.slice(1).split("&").filter(Boolean)) {
    const [, spelt, value] = /^([^=]*)=?(.*)$/s.exec(pair);
    const name = [decoded(spelt), fold(decoded(spelt)).replace(/[ +-]/g, "_")].find((its) => fields.has(its));
    const [field, earlier] = [fields.get(name), cells.get(name)];
    if (!field) faults.push(new Failure("unknown-name", { what: decoded(spelt) }, "unknown input"));
    else if (Array.isArray(earlier)) earlier.push(...cellFrom(world, field, value));
    else cells.set(name, field.type.kind === "boolean" && spelt === pair ? "yes" : cellFrom(world, field, value));
  }
  return { cells, faults };
}

/** A lone half of a pair of surrogates cannot be encoded. */
const encoded = (text) => encodeURIComponent(text.replace(/\p{Surrogate}/gu, "")).replaceAll("%2F", "/");

let retry;

/** In place of the present address, so that the Back button still leaves the page. */
export function writeAddress(cells, fields) {
  const set = [...fields.keys()].filter((name) => cells.has(name));
  const pairs = set.map((name) => `${encoded(name)}=${[cells.get(name)].flat().map(encoded).join(",")}`);
  clearTimeout(retry);
  try {
    history.replaceState(null, "", location.href.split("#")[0] + (pairs.length ? `#${pairs.join("&")}` : ""));
  } catch {
    retry = setTimeout(() => writeAddress(cells, fields), PAUSE_IF_REFUSED); // Safari allows only so many in a row
  }
}
