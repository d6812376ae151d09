// A save as it travels, in a file or a link. Whatever comes in may be from anyone.
// docs/saves.md gives the format, which source/ledgers/browser_saves.py reads and site/tools/saves.py writes too.
import { bareEntries, countRows, FORMAT, isObject, isSave, isText } from "./saves.js";
import { LONGEST_NAME } from "./shelf.js";

const LINK_MARK = "#save=";
const LINK = /^#save(?:=|%3D)([\w-]*)/i; // some apps escape the sign
const [MAX_FILE_BYTES, MAX_LINK_BYTES, MAX_LINK_LETTERS, MAX_ROWS] = [5_000_000, 1_000_000, 100_000, 20_000];
const AT_A_TIME = 1024; // bytes to unpack, each of which can give a thousand

/** Why a file or a link is not opened: "damaged", "huge" or "newer". */
export class Refusal extends Error {}

function parcelOf({ rules, id }, save) {
  const amendment = (its) => ({ id: its.id, erratum: its.isErratum, from_turn: its.fromTurn });
  const about = { playaid: FORMAT, game: rules.game, document: id, name: save.name };
  return { ...about, amendments: rules.amendments.map(amendment), renamed: save.renamed, ...bareEntries(save) };
}

/** `{ game, document, amendments, name, renamed, values, tables }`, and nothing else that the text may hold. */
function opened(text) {
  let given;
  try {
    given = JSON.parse(text);
  } catch {
    throw new Refusal("damaged");
  }
  if (given?.playaid !== FORMAT) throw new Refusal(given?.playaid > FORMAT ? "newer" : "damaged");
  const { game, document, amendments = [], name = "", renamed = [], values = {}, tables = {} } = given;
  const parcel = { game, document, amendments, name, renamed, values, tables };
  const areAmendments = Array.isArray(amendments) && amendments.every((its) => isObject(its) && isText(its.id));
  if (!isText(game) || !isText(document) || !areAmendments || !isSave(parcel)) throw new Refusal("damaged");
  if (countRows(parcel) + Object.keys(values).length + renamed.length > MAX_ROWS) throw new Refusal("huge");
  return { ...parcel, name: [...name].slice(0, LONGEST_NAME).join("") };
}

/** A row to a line, so that `--fill` can say where a mistake is. */
export function fileText(shelf, save) {
  const { values, tables, ...about } = parcelOf(shelf, save);
  // Unescaped, this letter would pass for a fault of encoding.
  const written = (held) => JSON.stringify(held).replaceAll("\ufffd", "\\ufffd");
  const block = ([open, close], lines, indent) =>
    open + lines.map((line) => `\n${indent}  ${line}`).join(",") + (lines.length ? `\n${indent}` : "") + close;
  const pairs = (object, write) => Object.entries(object).map(([name, held]) => `${written(name)}: ${write(held)}`);
  return `${block("{}", [
    ...pairs(about, written),
    `"values": ${block("{}", pairs(values, written), "  ")}`,
    `"tables": ${block("{}", pairs(tables, (records) => block("[]", records.map(written), "    ")), "  ")}`,
  ], "")}\n`;
}

/** A byte-order mark, if there is one, overrules the encoding. */
const textOf = (file, encoding) => new Promise((resolve, reject) => {
  const reader = Object.assign(new FileReader(), { onerror: () => reject(new Refusal("damaged")) });
  reader.onload = () => resolve(reader.result);
  reader.readAsText(file, encoding);
});

export async function readFile(file) {
  if (file.size > MAX_FILE_BYTES) throw new Refusal("huge");
  const text = await textOf(file, "utf-8");
  return opened(text.includes("\ufffd") ? await textOf(file, "windows-1252") : text);
}

/** Null if the save is too large for a link. */
export async function linkTo(shelf, save) {
  const plain = new Blob([JSON.stringify(parcelOf(shelf, save))]);
  if (plain.size > MAX_LINK_BYTES) return null;
  const packed = await new Response(plain.stream().pipeThrough(new CompressionStream("deflate"))).arrayBuffer();
  const letters = btoa(Array.from(new Uint8Array(packed), (byte) => String.fromCharCode(byte)).join(""));
  // It ends in a letter: messaging apps leave a last hyphen or underscore out of a link.
  const code = `${letters.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "")}.z`;
  return code.length > MAX_LINK_LETTERS ? null : location.href.replace(/[?#].*/s, "") + LINK_MARK + code;
}

/** It stops at the limit, however much more there would be. Deflate's own checksum tells a link that was cut. */
async function unpacked(bytes) {
  let at = 0;
  const pull = (source) => (at < bytes.length ? source.enqueue(bytes.subarray(at, (at += AT_A_TIME))) : source.close());
  const reader = new ReadableStream({ pull }).pipeThrough(new DecompressionStream("deflate")).getReader();
  const parts = [];
  for (let size = 0; size <= MAX_LINK_BYTES; size += parts.at(-1).length) {
    const { done, value } = await reader.read();
    if (done) return new Blob(parts).text();
    parts.push(value);
  }
  reader.cancel().catch(() => {});
  throw new Refusal("huge");
}

export const holdsSave = (fragment) => LINK.test(fragment);

/** Of a fragment that `holdsSave`. What follows the code, such as a sentence's full stop, is left aside. */
export async function readLink(fragment) {
  const [, code] = LINK.exec(fragment);
  if (code.length > MAX_LINK_LETTERS) throw new Refusal("huge");
  try {
    const letters = atob(code.replaceAll("-", "+").replaceAll("_", "/"));
    return opened(await unpacked(Uint8Array.from(letters, (letter) => letter.charCodeAt())));
  } catch (error) {
    throw error instanceof Refusal ? error : new Refusal("damaged");
  }
}
