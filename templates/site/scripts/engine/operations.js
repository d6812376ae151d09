// What each operator and plain function computes, under the name that the formula tree gives it.
import { joined, ratingIn, repeatedList, timesIn } from "./counts.js";
import { Failure } from "./failure.js";
import { abs, add, ceil, divide, divideDown, floor, multiply, negate } from "./numbers.js";
import { power, remainder, round, subtract } from "./numbers.js";
import { blankIfEmpty, compare, equal, Passage, Row } from "./values.js";

const MAX_TEXT = 100_000;

export function concatenate(parts) {
  const pieces = parts.flatMap((part) => (part instanceof Passage ? part.parts : part || []));
  if (pieces.reduce((length, piece) => length + 1 + (piece.length ?? 0), 0) > MAX_TEXT) throw new Failure("limit");
  return pieces.every((piece) => typeof piece === "string") ? pieces.join("") : new Passage(pieces);
}

export const asText = (world, value, style) => (value instanceof Passage ? value : world.write(value, style));
/** The first that no later one beats. */
export const extreme = (items, sign) => items.reduce((best, item) => (sign * compare(item, best) > 0 ? item : best));

const isEqual = (a, b) => a === b || equal(blankIfEmpty(a), blankIfEmpty(b));

/** The row that a key, a name, a position or another table's row stands for. */
function findRow(world, table, wanted, mustExist) {
  if (blankIfEmpty(wanted) === null) return null;
  const [keys, rows] = [world.keysOf(table), world.rows(table)];
  const index = keys ? keys.find(world.keyOf(wanted)) : wanted instanceof Row ? wanted.index : subtract(wanted, 1);
  if (typeof index === "number" && rows[index]) return rows[index];
  if (mustExist || !keys) throw new Failure("unknown-row", { what: world.write(wanted) });
  return world.rules.row(table, -1); // a key that no row has is still not a blank
}

function lookup(world, { table, column }, result) {
  const row = world.rows(table).find((its) => world.member(its, column)?.has(result));
  if (!row) throw new Failure("no-such-roll", { what: world.write(result) });
  return row;
}

const plain = (run) => ({ run });
const onBlanksToo = (run) => ({ run, takesBlanks: true });
/** `run` gets the evaluation and the formula's node before its arguments. */
const inWorld = (run, takesBlanks = false) => ({ run, takesBlanks, needsWorld: true });

export const OPERATIONS = {
  "+": plain(add),
  "-": plain(subtract),
  "*": plain(multiply),
  "/": plain(divide),
  "//": plain(divideDown),
  "%": plain(remainder),
  "**": plain(power),
  "negate": plain(negate),
  "floor": plain(floor),
  "ceil": plain(ceil),
  "round": plain(round),
  "abs": plain(abs),
  "min": plain((...items) => extreme(items, -1)),
  "max": plain((...items) => extreme(items, 1)),
  "<": plain((a, b) => compare(a, b) < 0),
  "<=": plain((a, b) => compare(a, b) <= 0),
  ">": plain((a, b) => compare(a, b) > 0),
  ">=": plain((a, b) => compare(a, b) >= 0),
  "==": onBlanksToo(isEqual),
  "!=": onBlanksToo((a, b) => !isEqual(a, b)),
  "not": onBlanksToo((truth) => !truth),
  "same": onBlanksToo((value) => value),
  "list": onBlanksToo((...items) => items),
  "+ for lists that are not of rows": plain((first, second) => [...first, ...second]),
  "in": onBlanksToo((item, items) => (items ?? []).some((its) => isEqual(item, its))),
  "in roll": plain((result, roll) => roll.has(result)),
  "len": onBlanksToo((items) => items?.length ?? 0),
  "join lists": plain((...lists) => joined(lists)),
  "repeat list": plain(repeatedList),
  "times": onBlanksToo(timesIn),
  "rating": inWorld((world, _, rows, row) => ratingIn(rows, row, world), true),
  "concatenate": onBlanksToo((...parts) => concatenate(parts)),
  "write": inWorld((world, node, value) => asText(world, value, node.of[0].style), true),
  "position": plain((row) => row.index + 1),
  "name": inWorld((world, _, row) => world.nameOf(row)),
  "row": inWorld((world, node, row) => world.rows(node.table)[row.index]),
  "find row": inWorld((world, node, wanted) => findRow(world, node.table, wanted, true), true),
  "match row": inWorld((world, node, wanted) => findRow(world, node.table, wanted, false), true),
  "lookup": inWorld(lookup),
  "rank": plain((card) => card.rank),
  "suit": plain((card) => card.suit),
  "colour": plain((card) => card.colour),
  "face": plain((card) => card.face),
};
