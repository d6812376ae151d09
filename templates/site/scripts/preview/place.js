// Where the reader is on a page, as data that outlives its elements.

const BLOCKS = "h1, h2, h3, h4, h5, h6, p, li, dt, dd, tbody tr, pre, figure, .scroller, label, legend, summary";
const FRAMES = ".scroller, pre, dialog";
const FIELDS = "input, select, textarea";
const CONTROLS = `${FIELDS}, a, button, summary, [tabindex]`;
const HEADINGS = "h1[id], h2[id], h3[id], h4[id], h5[id], h6[id]";
const MOST_MARKS = 40, SETTLING = 1500; // milliseconds

const typedIn = new WeakSet();
document.addEventListener("input", (event) => typedIn.add(event.target), true);
// A stepper's buttons change its box without a word.
document.addEventListener("click", ({ target }) => {
  target.closest("button")?.closest("[data-field]")?.querySelectorAll(FIELDS).forEach((it) => typedIn.add(it));
}, true);

// What tells one from its neighbours, and is least likely to be what the author has just changed.
function wordsOf(element) {
  if (element.matches(FIELDS)) {
    const field = element.closest("[data-field]")?.dataset.field ?? element.labels?.[0]?.textContent;
    const own = element.matches("[type=checkbox], [type=radio]") ? element.value : element.ariaLabel;
    // A form's button tells whether it adds a row or changes one.
    return `${element.form?.querySelector("button:not([type=button])")?.textContent} ${field} ${own}`;
  }
  const telling = element.cells?.[0] ?? element.querySelector(":scope > summary, :scope > table > thead");
  return element.ariaLabel + (telling ?? element).textContent.slice(0, 200);
}

/** The elements of one sort, each under names that find it again: from the surest to the loosest. */
function register(selector, { byPosition = false } = {}) {
  const [names, found, counts] = [new Map(), new Map(), new Map()];
  const numbered = (name) => `${name} ${counts.set(name, (counts.get(name) ?? 0) + 1).get(name)}`;
  let rule = "";
  for (const element of document.querySelectorAll(`:is(main, dialog) :is(${selector}, ${HEADINGS}), dialog`)) {
    if (element.matches(HEADINGS)) rule = element.id;
    if (!element.matches(selector)) continue;
    const words = element.matches(HEADINGS) ? "" : `${element.tagName} ${wordsOf(element)}`;
    const own = [numbered(`${rule} ${words}`), words || element.textContent];
    if (byPosition) own.push(numbered(`${rule} any ${element.tagName} ${element.classList[0]}`));
    names.set(element, own);
    for (const name of own) found.set(name, found.has(name) ? null : element);
  }
  const named = (name) => found.get(name);
  return {
    /** `[names, state]` for each of which `stateOf` has something to say. */
    noted: (stateOf) => [...names].map(([it, own]) => [own.filter(named), stateOf(it)]).filter((it) => it[1]),
    /** `[element, state]` for each that is still there. */
    again: (noted) => noted.map(([own, state]) => [own.map(named).find(Boolean), state]).filter((it) => it[0]),
  };
}

const topOf = (element) => element.getBoundingClientRect().top;
const scrollsDown = (element) => element && element.scrollHeight > element.clientHeight + 2;
const barHeight = () => parseFloat(getComputedStyle(document.documentElement).scrollPaddingTop) || 0;

/** The blocks on the screen, from the top; then those above it, from the nearest; then their headings. */
function marksNow(blocks) {
  const edge = barHeight();
  const marks = blocks.noted((it) => {
    const { top, bottom, height } = it.getBoundingClientRect();
    if (!height || top > innerHeight || scrollsDown(it.parentElement.closest(FRAMES))) return null;
    if (bottom > 0 && isPinned(it)) return null;
    return { top, isSeen: bottom > edge, isHeading: it.matches(HEADINGS) };
  });
  const [seen, above] = [marks.filter((it) => it[1].isSeen), marks.filter((it) => !it[1].isSeen).reverse()];
  // A table that starts far above is a worse guide than its rows.
  const nearFirst = seen.sort((a, b) => Math.abs(a[1].top - edge) - Math.abs(b[1].top - edge));
  return [nearFirst, above, above.filter((it) => it[1].isHeading)].flatMap((it) => it.slice(0, MOST_MARKS));
}

function isPinned(element) {
  for (let it = element; it; it = it.parentElement) {
    if (["fixed", "sticky"].includes(getComputedStyle(it).position)) return true;
  }
  return false;
}

function frameNow(frame, blocks) {
  if (!frame.scrollLeft && !frame.scrollTop) return null;
  const isSeen = (it) => frame.contains(it) && it !== frame && topOf(it) >= topOf(frame);
  const rows = frame.scrollTop ? blocks.noted((it) => isSeen(it) && { top: topOf(it) - topOf(frame) }) : [];
  return { left: frame.scrollLeft, top: frame.scrollTop, rows: rows.slice(0, MOST_MARKS) };
}

// Any other field is an entry already, and typing it again could put it in the wrong row.
const isDraft = (field) => typedIn.has(field) && field.matches("form *, .calculator *, [type=search]")
  && !field.matches("[type=file], [type=radio]:not(:checked)");

export function placeNow() {
  const blocks = register(BLOCKS), active = document.activeElement;
  return {
    y: scrollY,
    marks: scrollY ? marksNow(blocks) : [],
    menu: document.getElementById("menu")?.scrollTop,
    frames: register(FRAMES, { byPosition: true }).noted((it) => frameNow(it, blocks)),
    folds: register("details", { byPosition: true }).noted((it) => ({ open: it.open })),
    fields: register(FIELDS).noted((it) => isDraft(it) && { value: it.value, checked: it.checked }),
    focus: active?.closest("main, dialog") ? register(CONTROLS).noted((it) => it === active) : [],
  };
}

/** What is half typed, and so is neither in the address nor among the entries. */
function typeAgain(noted) {
  let fields = noted.length && register(FIELDS);
  for (const one of noted) {
    const [[field, { value, checked }] = [null, {}]] = fields.again([one]);
    if (field) typedIn.add(field);
    if (!field || field.disabled || (field.value === value && field.checked === checked)) continue;
    if (field.options && ![...field.options].some((it) => it.value === value)) continue;
    Object.assign(field, field.options ? { value } : { value, checked });
    for (const kind of ["input", "change"]) field.dispatchEvent(new Event(kind, { bubbles: true }));
    fields = register(FIELDS); // one answer may bring up the next question
  }
}

let letGo = () => {};

/** Tables, fonts and pictures take their sizes late, so the place is held for a while, or until the reader moves. */
export function returnTo(place) {
  letGo();
  typeAgain(place.fields);
  for (const [fold, { open }] of register("details", { byPosition: true }).again(place.folds)) fold.open = open;
  if (place.focus.length && document.activeElement === document.body) {
    register(CONTROLS).again(place.focus)[0]?.[0].focus({ preventScroll: true });
  }
  const blocks = register(BLOCKS), frames = register(FRAMES, { byPosition: true }).again(place.frames);
  const [mark] = blocks.again(place.marks).filter(([it]) => it.getClientRects().length);

  function scroll() {
    for (const [frame, { left, top, rows }] of frames) {
      const [row] = blocks.again(rows).filter(([it]) => frame.contains(it));
      const down = row ? frame.scrollTop + topOf(row[0]) - topOf(frame) - row[1].top : top;
      frame.scrollTo({ left, top: down, behavior: "instant" });
    }
    scrollTo({ top: mark?.[0].isConnected ? scrollY + topOf(mark[0]) - mark[1].top : place.y, behavior: "instant" });
  }
  scroll();
  document.getElementById("menu")?.scrollTo({ top: place.menu, behavior: "instant" });

  const [sizes, holding] = [new ResizeObserver(scroll), new AbortController()];
  for (const it of [document.body, ...frames.map(([frame]) => frame)]) sizes.observe(it);
  const timer = setTimeout(() => letGo(), SETTLING);
  letGo = () => {
    sizes.disconnect();
    holding.abort();
    clearTimeout(timer);
  };
  for (const move of ["wheel", "pointerdown", "keydown", "hashchange"]) {
    addEventListener(move, letGo, { capture: true, passive: true, signal: holding.signal });
  }
}
