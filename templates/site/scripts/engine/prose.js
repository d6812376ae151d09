// Prose and results as plain text. A piece of prose is a text, or `{ words, set }` if a printer would set it otherwise,
// `{ insert }` for a formula, `{ label, address }` for a reference to a rule, or `{ tag, children }`.
import { speltWith, withRating } from "./counts.js";
import { Failure } from "./failure.js";
import { Call, Cards, Passage, Row, View } from "./values.js";

const MAX_QUOTING_DEPTH = 8;

/** How deep a quotation stands, given how deep its quoter does. Prose must not quote prose for ever. */
export function deeper(world, depth) {
  if (depth >= MAX_QUOTING_DEPTH) throw new Failure("limit");
  world.goThrough(1);
  return depth + 1;
}

function plainPieces(world, pieces, quotation, depth) {
  const plain = (piece) => {
    if (piece.insert) return plainText(world, world.run(piece.insert, quotation.context), piece.insert.style, depth);
    if (!piece.children) return piece.label ?? withRating(piece.words ?? piece, quotation.rating);
    const inside = plainPieces(world, piece.children, quotation, depth);
    return piece.tag === "footnote" ? ` (${inside})` : piece.tag === "br" ? " " : inside;
  };
  return pieces.map(plain).join("");
}

export function plainText(world, value, style = "", depth = 0) {
  if (value instanceof View || value instanceof Call) return "";
  if (Array.isArray(value)) return world.rules.notation.list(value.map((item) => plainText(world, item, style, depth)));
  if (!(value instanceof Passage)) return world.write(value, style);
  return value.parts.map((part) => (part.pieces ? plainPieces(world, part.pieces, part, deeper(world, depth)) : part)).join("");
}

/** As `eval --json` gives it: a number is a text such as `7/12`, and a row is its key. */
export function exactForm(world, value) {
  if (value === null || typeof value === "boolean") return value;
  if (value instanceof Row) return speltWith(world.keyOf(value), value);
  if (value instanceof Passage) return plainText(world, value);
  if (value instanceof View) return value.rows.map((row) => exactForm(world, row.cells));
  if (value instanceof Cards) return value.cards.map(String);
  if (Array.isArray(value)) return value.map((item) => exactForm(world, item));
  if (!(value instanceof Call)) return `${value}`;
  const names = [...world.rules.calculators.get(value.calculator).outputs.keys()];
  world.goThrough(1);
  return Object.fromEntries(names.map((name) => [name, exactForm(world, world.member(value, name))]));
}
