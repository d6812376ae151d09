// A calculator's inputs in the page's address: `#troop=spear&situation=uphill,flank&charging=yes`.
import { cellOf, readCell } from "../engine/cells.js";
import { attempt, Failure } from "../engine/failure.js";
import { fold } from "../engine/spelling.js";
import { typedNumber } from "../tools/stepper.js";

const TICKS = new Map([
  ...["yes", "y", "true", "oui", "vrai", "x", "1"].map((word) => [word, "yes"]),
  ...["no", "n", "false", "non", "faux", "0"].map((word) => [word, "no"]),
]);
const MOST_LETTERS = 20_000;
const PAUSE_IF_REFUSED = 1000; // ms

function decoded(text) {
  try {
    return decodeURIComponent(text);
  } catch {
    return text; // a bare %, as in `share=25%`
  }
}

/** The first of these cells that can be read, as the controls spell it. Failing that, the first, for its message. */
function readable(world, field, cells) {
  for (const cell of cells) {
    const value = attempt(() => readCell(cell, field, world.rules, world.keysOf));
    if (!(value instanceof Failure)) return value === null ? cell : cellOf(world, value);
  }
  return cells[0];
}

function cellFrom(world, field, spelt) {
  const text = decoded(spelt);
  if (field.type.kind === "boolean") return TICKS.get(fold(text)) ?? text;
  if (field.type.kind === "number") return typedNumber(text, { habits: { group: " " } });
  // Programs that write addresses put + for a space, and %2C for any comma.
  const spellings = [spelt, spelt.replaceAll("+", " ")];
  if (field.type.kind === "row") return readable(world, field, spellings.map(decoded));
  if (field.type.kind !== "list") return text;
  const lists = spellings.flatMap((its) => [its.split(",").map(decoded), decoded(its).split(","), [decoded(its)]]);
  return readable(
    world,
    field,
    lists.map((items) => items.filter((item) => item.trim())),
  );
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
    if (name) cells.set(name, cellFrom(world, fields.get(name), value));
    else faults.push(new Failure("unknown-name", { what: decoded(spelt) }, "unknown input"));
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
