// QR codes (ISO/IEC 18004), in byte mode. Error correction is at its lowest level, L, since a screen does not smudge
// and larger squares matter more.

// By version, from 1 to 40: the number of blocks, and of correcting bytes in each.
const BLOCKS = [
  1, 1, 1, 1, 1, 2, 2, 2, 2, 4, 4, 4, 4, 4, 6, 6, 6, 6, 7, 8,
  8, 9, 9, 10, 12, 12, 12, 13, 14, 15, 16, 17, 18, 19, 19, 20, 21, 22, 24, 25,
];
const CORRECTING = [
  7, 10, 15, 20, 26, 18, 20, 24, 30, 18, 20, 24, 26, 30, 22, 24, 28, 30, 28, 28,
  28, 28, 30, 30, 26, 28, 30, 30, 30, 30, 30, 30, 30, 30, 30, 30, 30, 30, 30, 30,
];
const [BYTE_MODE, LEVEL_L, PADDING] = [0b0100, 0b01, [0xec, 0x11]];
const MASKS = [
  (x, y) => (x + y) % 2,
  (x, y) => y % 2,
  (x) => x % 3,
  (x, y) => (x + y) % 3,
  (x, y) => (Math.floor(x / 3) + Math.floor(y / 2)) % 2,
  (x, y) => ((x * y) % 2) + ((x * y) % 3),
  (x, y) => (((x * y) % 2) + ((x * y) % 3)) % 2,
  (x, y) => (((x + y) % 2) + ((x * y) % 3)) % 2,
];

const upTo = (length) => Array.from({ length }, (_, at) => at);
const bitsOf = (number, length) => number.toString(2).padStart(length, "0");
const sideOf = (version) => 17 + 4 * version;
const marksAcross = (version) => (version === 1 ? 0 : Math.floor(version / 7) + 2);

/** The bytes that fit between the fixed patterns. */
function roomIn(version) {
  const [side, marks] = [sideOf(version), marksAcross(version)];
  const alignment = marks && 25 * (marks * marks - 3) - 10 * (marks - 2);
  const [finders, format, timing] = [3 * 64, 31, 2 * (side - 16)];
  return Math.floor((side * side - finders - format - timing - alignment - (version < 7 ? 0 : 36)) / 8);
}

const dataRoomIn = (version) => roomIn(version) - BLOCKS[version - 1] * CORRECTING[version - 1];
const lengthBits = (version) => (version < 10 ? 8 : 16);

/** In the field of 256 elements that the standard names. */
function times(a, b) {
  let product = 0;
  for (; b; b >>= 1, a = (a << 1) ^ (a & 0x80 ? 0x11d : 0)) product ^= b & 1 ? a : 0;
  return product;
}

/** Reed and Solomon's: what is left when the block is divided by (x − 1)(x − 2)(x − 4)… */
function correctionOf(block, length) {
  let divisor = [1];
  for (let root = 1; divisor.length <= length; root = times(root, 2)) {
    divisor = [...divisor, 0].map((term, at) => term ^ times(divisor[at - 1] ?? 0, root));
  }
  const rest = [...block, ...Array(length).fill(0)];
  for (const at of block.keys()) {
    const factor = rest[at];
    divisor.forEach((term, offset) => (rest[at + offset] ^= times(term, factor)));
  }
  return rest.slice(block.length);
}

function bitsToDraw(bytes, version) {
  const [room, count] = [dataRoomIn(version), BLOCKS[version - 1]];
  const head = bitsOf(BYTE_MODE, 4) + bitsOf(bytes.length, lengthBits(version));
  const body = bytes.map((byte) => bitsOf(byte, 8)).join("");
  const data = `${head}${body}0000`.match(/.{8}/g).map((its) => parseInt(its, 2));
  data.push(...upTo(room - data.length).map((at) => PADDING[at % 2]));
  const blocks = upTo(count).map((at) => data.splice(0, Math.floor(data.length / (count - at))));
  const dealt = (lists) => lists.at(-1).flatMap((_, at) => lists.flatMap((list) => list[at] ?? []));
  const corrections = blocks.map((block) => correctionOf(block, CORRECTING[version - 1]));
  return [...dealt(blocks), ...dealt(corrections)].map((byte) => bitsOf(byte, 8)).join("");
}

/** The number, followed by what is left when it is divided by that polynomial. */
function checked(number, polynomial) {
  const degree = 31 - Math.clz32(polynomial);
  let rest = number << degree;
  while (rest >> degree) rest ^= polynomial << (Math.clz32(polynomial) - Math.clz32(rest));
  return (number << degree) | rest;
}

/** Rows of squares: true if dark, and null where the data goes. */
function fixedPatterns(version, mask) {
  const [side, marks] = [sideOf(version), marksAcross(version)];
  const rows = upTo(side).map(() => Array(side).fill(null));
  const set = (x, y, isDark) => rows[y]?.[x] !== undefined && (rows[y][x] = Boolean(isDark));
  const rings = (x, y, pattern) => {
    const span = upTo(2 * pattern.length - 1).map((at) => at + 1 - pattern.length);
    for (const dy of span) for (const dx of span) set(x + dx, y + dy, pattern[Math.max(Math.abs(dx), Math.abs(dy))]);
  };
  const step = version === 32 ? 26 : 2 * Math.ceil((side - 13) / (2 * marks - 2));
  const centres = upTo(marks).map((at) => (at ? side - 7 - (marks - 1 - at) * step : 6));
  for (const [x, y] of [[3, 3], [side - 4, 3], [3, side - 4]]) rings(x, y, [1, 1, 0, 1, 0]);
  for (const y of centres) for (const x of centres) if (rows[y][x] === null) rings(x, y, [1, 0, 1]);
  for (let at = 8; at < side - 8; at++) rows[6][at] = rows[at][6] = at % 2 === 0;
  const format = checked((LEVEL_L << 3) | mask, 0x537) ^ 0x5412;
  for (const at of upTo(15)) {
    const bit = (format >> at) & 1;
    set(8, at < 6 ? at : at < 8 ? at + 1 : side - 15 + at, bit);
    set(at < 8 ? side - 1 - at : at === 8 ? 7 : 14 - at, 8, bit);
  }
  set(8, side - 8, true);
  for (const at of upTo(version < 7 ? 0 : 18)) {
    const [far, near] = [side - 11 + (at % 3), Math.floor(at / 3)];
    rows[near][far] = rows[far][near] = Boolean((checked(version, 0x1f25) >> at) & 1);
  }
  return rows;
}

/** The data snakes up and down, two columns at a time, from the bottom right. */
function drawn(bits, version, mask) {
  const [rows, side] = [fixedPatterns(version, mask), sideOf(version)];
  let next = 0;
  for (let right = side - 1, isUp = true; right > 0; right -= right === 8 ? 3 : 2, isUp = !isUp) {
    for (const at of upTo(2 * side)) {
      const [x, y] = [right - (at % 2), isUp ? side - 1 - (at >> 1) : at >> 1];
      rows[y][x] ??= (bits[next++] === "1") === Boolean(MASKS[mask](x, y));
    }
  }
  return rows;
}

/** For what confuses a camera: long runs, blocks, false corner marks, and more of one colour than of the other. */
function penaltyOf(rows) {
  const lines = rows.map((row) => row.map(Number).join(""));
  const both = [...lines, ...rows.map((_, x) => lines.map((line) => line[x]).join(""))].join(" ");
  const runs = (both.match(/0{5,}|1{5,}/g) ?? []).reduce((sum, run) => sum + run.length - 2, 0);
  const isBlock = (x, y) =>
    x && y && rows[y][x] === rows[y][x - 1] && rows[y][x] === rows[y - 1][x] && rows[y][x] === rows[y - 1][x - 1];
  const blocks = rows.flatMap((row, y) => row.filter((_, x) => isBlock(x, y))).length;
  const corners = both.match(/(?=00001011101|10111010000)/g)?.length ?? 0;
  const dark = rows.flat().filter(Boolean).length / rows.length ** 2;
  return runs + 3 * blocks + 40 * corners + 10 * Math.floor(Math.abs(dark - 0.5) * 20);
}

/** Rows of squares, true if dark, without the margin. Null if the text is too long for any code. */
export function qrSquares(text) {
  const bytes = [...new TextEncoder().encode(text)];
  const version = upTo(41).find((its) => its && bytes.length + 1 + lengthBits(its) / 8 <= dataRoomIn(its));
  if (!version) return null;
  const bits = bitsToDraw(bytes, version);
  const codes = MASKS.map((_, mask) => drawn(bits, version, mask));
  const penalties = codes.map(penaltyOf);
  return codes[penalties.indexOf(Math.min(...penalties))];
}

const MARGIN = 4;

/** The address of a picture of them, black on white in either theme. */
export function qrPicture(rows) {
  const side = rows.length + 2 * MARGIN;
  const run = (y) => (found) => `M${found.index + MARGIN} ${y + MARGIN}h${found[0].length}v1h-${found[0].length}z`;
  const path = rows.flatMap((row, y) => [...row.map(Number).join("").matchAll(/1+/g)].map(run(y))).join("");
  const svg = `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 ${side} ${side}" shape-rendering="crispEdges">
    <path fill="#fff" d="M0 0h${side}v${side}H0z"/><path d="${path}"/></svg>`;
  return `data:image/svg+xml,${encodeURIComponent(svg)}`;
}
