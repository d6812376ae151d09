// Where the reader is in the page.
import { all } from "../dom.js";

const READING_LINE = 130; // pixels from the top of the window

const topOf = (it) => it.getBoundingClientRect().top;

/** What the address names. `:target` lags behind it, and is lost when a preview replaces a section. */
export function target() {
  try {
    return document.getElementById(decodeURIComponent(location.hash.slice(1)));
  } catch {
    return null; // a stray %
  }
}

export const headings = () => all("main .heading > [id]");

/** The last of them that is not after this element. */
export const headingOver = (it, among) =>
  among.findLast((one) => one === it || one.compareDocumentPosition(it) & Node.DOCUMENT_POSITION_FOLLOWING);

/** That of the section being read, if any. */
export function headingRead() {
  const shown = headings().filter((it) => !it.closest("details:not([open])")), named = target();
  // The last sections cannot reach the top of the window, and a card may stand beside another.
  const box = named?.closest(".text") && named.getBoundingClientRect();
  if (box && box.bottom > 0 && box.top < innerHeight) return headingOver(named, shown);
  const last = shown.findLast((it) => topOf(it) < READING_LINE);
  const line = last && topOf(last);
  const row = last ? shown.slice(0, shown.indexOf(last) + 1) : [];
  while (row.length > 1 && topOf(row.at(-2)) === line && row.at(-1) !== named) row.pop();
  return row.at(-1);
}
