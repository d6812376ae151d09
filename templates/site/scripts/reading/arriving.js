// Shows the line that a result quoted, with the words marked. It may be on another page.
import { all } from "../dom.js";
import { soughtBy } from "./finding.js";
import { unfoldTarget } from "./folds.js";
import { headingOver, headings, target } from "./place.js";
import { matchesIn, wordsOf } from "./words.js";

const KEY = "playaid-sought";
const LINES = "p, li, tr, pre, figcaption";

/** The elements that may hold a line of the section that the address names, or of what stands above the first. */
function linesOfTarget() {
  const heading = target(), section = heading?.closest("section") ?? document.querySelector(".text section");
  if (!section) return [];
  const own = headings().filter((it) => section.contains(it));
  return all(LINES, section).filter((it) => headingOver(it, own) === (heading ?? undefined));
}

/** A page adds to what the index has, such as the numbers of footnotes, so none may be quite the same. */
function mostAlike(elements, line) {
  const wanted = new Set(wordsOf(line));
  let [best, found] = [0, undefined];
  for (const it of elements) {
    const held = new Set(wordsOf(it.innerText));
    const likeness = [...held].filter((word) => wanted.has(word)).length / (held.size + wanted.size);
    if (likeness > best) [best, found] = [likeness, it];
  }
  return found;
}

function rangesIn(element, sought) {
  const ranges = [], walker = document.createTreeWalker(element, NodeFilter.SHOW_TEXT);
  for (let node; (node = walker.nextNode()); ) {
    for (const [start, end] of matchesIn(node.data, sought)) {
      const range = new Range();
      range.setStart(node, start);
      range.setEnd(node, end);
      ranges.push(range);
    }
  }
  return ranges;
}

function bringIntoView(line, sought) {
  const rarestFirst = [...sought].sort((a, b) => b.rarity - a.rarity);
  const word = rarestFirst.flatMap((it) => rangesIn(line, [it]))[0];
  // A table may scroll in a frame of its own.
  const isFramed = line.closest(".overflows");
  if (isFramed || line.getBoundingClientRect().bottom > innerHeight * 0.8) {
    (isFramed && word ? word.startContainer.parentElement : line).scrollIntoView({ block: "center" });
  }
  // A paragraph may be taller than a phone.
  const box = word?.getBoundingClientRect();
  if (box?.height && (box.top < innerHeight / 8 || box.bottom > innerHeight)) scrollBy(0, box.top - innerHeight / 2);
}

/** `line` is empty if the heading is what was sought. */
export function showSought({ query, line }) {
  unfoldTarget();
  const sought = soughtBy(query), lines = linesOfTarget(), quoted = mostAlike(lines, line);
  const marked = [target(), ...lines].filter(Boolean).flatMap((it) => rangesIn(it, sought));
  CSS.highlights?.set("sought", new Highlight(...marked));
  if (quoted) bringIntoView(quoted, sought);
}

export function handOver(sought) {
  try {
    sessionStorage.setItem(KEY, JSON.stringify(sought));
  } catch {
    // With no storage, the page opens at the rule's heading.
  }
}

export function showHandedOver() {
  let sought;
  try {
    sought = JSON.parse(sessionStorage.getItem(KEY));
    sessionStorage.removeItem(KEY);
  } catch {
    return;
  }
  // Fonts, and then the frames of tables, move the lines.
  if (sought?.hash === location.hash) document.fonts.ready.then(() => requestAnimationFrame(() => showSought(sought)));
}
