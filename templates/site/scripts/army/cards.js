// A card for each of an army's units: as tall as it needs on a screen, and of its true size for paper.
import { all, element, fill } from "../dom.js";
import { Blocks } from "./blocks.js";
import { written } from "./wording.js";

const ROOM = [197, 267]; // mm: what both A4 and Letter leave inside the margins of army.css
const DECK_TYPES = [9, 8.5, 8]; // pt: the cards share one of these
const SMALLER_TYPES = [7.5, 7]; // for a card that is too full, even without its picture
const LONGEST_HEADING = 48;

function tracks(given = []) {
  const boxes = (count) =>
    element(
      "span",
      { "aria-hidden": true },
      Array.from({ length: count }, () => element("i")),
    );
  return given.map(([label, count]) =>
    element("p", { className: "army-track" }, element("strong", {}, label), " ", boxes(count)),
  );
}

function card(blocks, fielded, armyName) {
  const { muster, list } = blocks;
  const [face, name] = [list.cards.faces[fielded.unit.index], muster.nameOf(fielded)];
  const [cells, isLong] = [blocks.cellsOf(fielded, face.columns), name.length > LONGEST_HEADING];
  const made = element(
    "div",
    { className: "army-card" },
    blocks.head(fielded, "h3", isLong ? `${name.slice(0, LONGEST_HEADING)}…` : name),
    face.picture && element("div", { className: "army-art" }, written(face.picture)),
    element(
      "div",
      { className: "army-body" },
      isLong && element("p", { className: "army-text", dir: "auto" }, name),
      blocks.statistics(cells),
      blocks.inFull(fielded, cells),
      tracks(face.tracks),
    ),
    element(
      "p",
      { className: "army-foot" },
      element("span", { dir: "auto" }, armyName),
      " ",
      element("span", {}, list.stamp),
    ),
  );
  if (face.colour) made.style.setProperty("--card", face.colour);
  for (const picture of all("img", made)) picture.loading = "eager"; // or it would be missing from the print
  return made;
}

export function cards(muster, armyName) {
  const blocks = new Blocks(muster);
  return element(
    "div",
    { className: "army-cards" },
    muster.fielded.map((its) => card(blocks, its, armyName)),
  );
}

/** A size that no sheet holds is made smaller. */
function onASheet(size) {
  const scale = Math.min(1, ...size.map((side, at) => ROOM[at] / side));
  return size.map((side) => Math.floor(side * scale * 100 + 1e-6) / 100);
}

const fits = (card) => card.scrollHeight <= card.clientHeight && card.scrollWidth <= card.clientWidth;

function fitsIn(points, holder, some) {
  holder.style.fontSize = `${points}pt`;
  return some.every(fits);
}

/** Where a block may be cut: before a table's line, or before a word that does not stand in a column. */
function cutsIn(block) {
  const [cuts, walker] = [[], document.createTreeWalker(block)];
  for (let node = walker.nextNode(); node; node = walker.nextNode()) {
    const siblings = [...node.parentNode.childNodes];
    if (node.matches?.("tbody > tr + tr, i + i")) cuts.push([node.parentNode, siblings.indexOf(node)]);
    if (node.nodeType !== Node.TEXT_NODE || node.parentNode.closest("tr:not(.remark), dl")) continue;
    for (const { index } of node.data.matchAll(/ (?=\S)|\S{20}(?=\S)/gu)) cuts.push([node, index + 1]);
  }
  return cuts;
}

/** Copies of what stands before a cut and after it. Both halves of a table have its headings. */
function halves(block, cut) {
  const [first, second] = ["setEnd", "setStart"].map((end) => {
    const range = new Range();
    range.selectNodeContents(block);
    range[end](...cut);
    return fill(block.cloneNode(), range.cloneContents());
  });
  if (block.tHead) second.prepend(block.tHead.cloneNode(true));
  return [first, second];
}

/** Takes off a card that is too full its last block or, if that is a tall one, what must go of it. Returns that. */
function overflowOf(card, body) {
  const [block, isAlone] = [body.lastChild, body.children.length === 1];
  const cuts = isAlone || block.offsetHeight > card.clientHeight / 2 ? cutsIn(block) : [];
  if (isAlone && !cuts.length) return [];
  let [low, high] = [isAlone ? 0 : -1, cuts.length - 1];
  while (low < high) {
    const middle = Math.ceil((low + high) / 2);
    body.lastChild.replaceWith(halves(block, cuts[middle])[0]);
    if (fits(card)) low = middle;
    else high = middle - 1;
  }
  const [first, second] = low < 0 ? [null, block] : halves(block, cuts[low]);
  body.lastChild.replaceWith(...(first ? [first] : []));
  return [second];
}

/** Carries what does not fit on to further cards, each with the same head. */
function carryOn(first) {
  const waiting = [...first.querySelector(".army-body").children];
  fill(first.querySelector(".army-body"));
  first.querySelector(".army-name").append(element("small", {}, " (00/00)"));
  const [blank, run] = [first.cloneNode(true), [first]];
  for (let card = first; ; run.push(card)) {
    const body = card.querySelector(".army-body");
    while (waiting.length && (!body.lastChild || fits(card))) body.append(waiting.shift());
    if (body.lastChild && !fits(card)) waiting.unshift(...overflowOf(card, body));
    if (!waiting.length) break;
    card = card.insertAdjacentElement("afterend", blank.cloneNode(true));
  }
  run.forEach((its, at) => fill(its.querySelector(".army-name small"), run.length > 1 && ` (${at + 1}/${run.length})`));
}

/** Gives `cards` the first of the sizes that holds them, or else the last, and returns it. They must be in the page. */
export function fitCards(deck, sizes) {
  const every = [...deck.children];
  function holdsThem([width, height]) {
    deck.style.setProperty("--width", `${width}mm`);
    deck.style.setProperty("--height", `${height}mm`);
    return DECK_TYPES.some((points) => fitsIn(points, deck, every));
  }
  const size = sizes.map(onASheet).find(holdsThem) ?? onASheet(sizes.at(-1));
  for (const card of every.filter((its) => !fits(its))) {
    card.querySelector(".army-art")?.remove();
    if (fits(card) || SMALLER_TYPES.some((points) => fitsIn(points, card, [card]))) continue;
    card.classList.add("tight");
    carryOn(card);
  }
  return size;
}
