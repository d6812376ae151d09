// The search box. Text goes in through append(), never as HTML.
import { element, root } from "../dom.js";
import { handOver, showHandedOver, showSought } from "./arriving.js";
import { find, lineOf, quotation, soughtBy } from "./finding.js";
import { headingRead } from "./place.js";
import { matchesIn } from "./words.js";

const AT_A_TIME = 100; // more results are listed as the reader comes to the end of these
const TAKES_TEXT = "input:not([type=checkbox], [type=radio]), textarea, select, [contenteditable]";

function marked(text, sought) {
  const pieces = [];
  let done = 0;
  for (const [start, end] of matchesIn(text, sought)) {
    if (start < done) continue;
    pieces.push(text.slice(done, start), element("mark", {}, text.slice(start, end)));
    done = end;
  }
  return [...pieces, text.slice(done)];
}

// Some hosts drop the ending of a page's name.
const pageOf = (url) => decodeURI(url.pathname).replace(/\.html$/, "");
const isThisPage = (address) => pageOf(new URL(address, location.href)) === pageOf(location);

/** With nothing to give it back to, Tab must still go on from what is being read. */
function giveFocusBack(to) {
  if (to?.isConnected) to.focus({ preventScroll: true });
  if (to && document.activeElement === to) return;
  const heading = headingRead();
  heading?.setAttribute("tabindex", "-1");
  heading?.focus({ preventScroll: true });
  document.activeElement.blur();
  heading?.removeAttribute("tabindex");
}

/** The page keeps the focus clear of the bar, so it would scroll at each key typed in the bar itself. */
function holdPageStill(bar) {
  bar.addEventListener("focusin", () => root.style.setProperty("scroll-padding-top", "0"));
  bar.addEventListener("focusout", () => root.style.removeProperty("scroll-padding-top"));
}

export function setUpSearch(box) {
  const input = box.querySelector("input"), panel = box.querySelector(".found"), list = box.querySelector("#results");
  const { none, one, many, base } = box.dataset;
  let [sought, found, chosen, cameFrom] = [[], [], 0, null];

  function open(isOpen) {
    panel.hidden = !isOpen;
    input.setAttribute("aria-expanded", isOpen);
    if (!isOpen) input.removeAttribute("aria-activedescendant");
  }

  function listUpTo(count) {
    for (let at = list.children.length; at < Math.min(count, found.length); at++) {
      const result = found[at], number = element("span", { className: "number" }, result.number);
      list.append(element(
        "a", { href: base + result.address, id: `result-${at}`, role: "option", tabIndex: -1 },
        element("small", {}, result.page),
        element("strong", {}, number, " ", marked(result.title, sought)),
        element("span", { className: "quoted" }, marked(quotation(lineOf(result, sought), sought), sought)),
      ));
    }
  }

  function choose(at) {
    if (!found.length) return input.removeAttribute("aria-activedescendant");
    chosen = (at + found.length) % found.length;
    listUpTo(chosen + 1);
    const options = [...list.children];
    options.forEach((option, place) => option.setAttribute("aria-selected", place === chosen));
    input.setAttribute("aria-activedescendant", options[chosen].id);
    if (chosen) options[chosen].scrollIntoView({ block: "nearest" });
    else panel.scrollTop = 0;
  }

  function show() {
    sought = soughtBy(input.value);
    found = find(sought, (page) => isThisPage(base + page));
    open(input.value.trim() !== "");
    const isInPart = found.length && !found.some((it) => it.isWhole);
    const status = isInPart ? window.playaidSearch.words.inPart : [none, one][found.length] ?? many;
    panel.firstElementChild.textContent = status.replace("{count}", found.length);
    list.replaceChildren();
    listUpTo(AT_A_TIME);
    choose(0);
  }

  function leave() {
    open(false);
    giveFocusBack(cameFrom);
  }

  holdPageStill(box.closest(".bar") ?? box);
  input.addEventListener("input", show);
  input.addEventListener("focus", (event) => {
    cameFrom = event.relatedTarget;
    input.select();
    show();
  });
  input.addEventListener("keydown", (event) => {
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (event.isComposing) return;
    if (panel.hidden && (step || event.key === "Enter")) show();
    else if (step) choose(chosen + step);
    else if (event.key === "Enter") list.children[chosen]?.click();
    else if (event.key === "Escape") leave();
    else return;
    event.preventDefault();
  });
  panel.addEventListener("scroll", () => {
    if (panel.scrollTop + 2 * panel.clientHeight > panel.scrollHeight) listUpTo(list.children.length + AT_A_TIME);
  }, { passive: true });
  // Safari gives a link no focus, so the list would close before the click lands.
  panel.addEventListener("mousedown", (event) => event.preventDefault());
  box.addEventListener("focusout", (event) => {
    // Putting a phone's keyboard away must leave the results.
    if (event.relatedTarget ? !box.contains(event.relatedTarget) : !matchMedia("(hover: none)").matches) open(false);
  });
  document.addEventListener("click", (event) => box.contains(event.target) || open(false));
  list.addEventListener("click", (event) => {
    const link = event.target.closest("a");
    if (!link || event.ctrlKey || event.metaKey || event.shiftKey) return;
    const result = found[[...list.children].indexOf(link)];
    const wanted = { query: input.value, line: result.isByHeading ? "" : lineOf(result, sought), hash: link.hash };
    open(false);
    input.blur();
    if (!link.hash || !isThisPage(link.href)) return handOver(wanted);
    event.preventDefault();
    location.assign(link.hash);
    showSought(wanted);
  });
  document.addEventListener("keydown", (event) => {
    const hasModifier = event.ctrlKey || event.metaKey;
    if (event.key === "Escape") open(false);
    if (event.target === input || event.key !== (hasModifier ? "k" : "/")) return;
    if (!hasModifier && event.target.closest(TAKES_TEXT)) return;
    event.preventDefault();
    input.focus({ preventScroll: true });
  });
  addEventListener("load", () => {
    if (document.activeElement === input) show(); // typed before the index had come
    showHandedOver();
  });
}
