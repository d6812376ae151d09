// The search box. Text goes in through append(), never as HTML.
import { element } from "../dom.js";
import { find, matchesIn, quotation, wordsOf } from "./finding.js";

const MOST_SHOWN = 40;

function marked(text, words) {
  const pieces = [];
  let done = 0;
  for (const [start, end] of matchesIn(text, words)) {
    if (start < done) continue;
    pieces.push(text.slice(done, start), element("mark", {}, text.slice(start, end)));
    done = end;
  }
  return [...pieces, text.slice(done)];
}

// The words stay marked in the rule that was chosen, which may be on another page.
function markSought(words) {
  const section = document.querySelector(":target")?.closest("section");
  if (!section || !window.CSS.highlights) return;
  const ranges = [], walker = document.createTreeWalker(section, NodeFilter.SHOW_TEXT);
  for (let node; (node = walker.nextNode()); ) {
    for (const [start, end] of matchesIn(node.data, words)) {
      const range = new Range();
      range.setStart(node, start);
      range.setEnd(node, end);
      ranges.push(range);
    }
  }
  CSS.highlights.set("sought", new Highlight(...ranges));
  if (ranges[0]?.getBoundingClientRect().bottom > innerHeight) {
    ranges[0].startContainer.parentElement.scrollIntoView({ block: "center" });
  }
}

function handOver(query) {
  try {
    const last = sessionStorage.getItem("playaid-sought");
    sessionStorage.setItem("playaid-sought", query);
    return last ?? "";
  } catch {
    return ""; // the browser allows no storage
  }
}

export function setUpSearch(box) {
  const input = box.querySelector("input"), panel = box.querySelector(".found"), list = box.querySelector("#results");
  let chosen = 0;

  function open(isOpen) {
    panel.hidden = !isOpen;
    input.setAttribute("aria-expanded", isOpen);
    if (!isOpen) input.removeAttribute("aria-activedescendant");
  }

  function choose(at) {
    const options = [...list.children];
    if (!options.length) return input.removeAttribute("aria-activedescendant");
    chosen = (at + options.length) % options.length;
    options.forEach((option, place) => option.setAttribute("aria-selected", place === chosen));
    input.setAttribute("aria-activedescendant", options[chosen].id);
    if (chosen) options[chosen].scrollIntoView({ block: "nearest" });
    else panel.scrollTop = 0;
  }

  function show() {
    const words = wordsOf(input.value).slice(0, 12), found = words.length ? find(words) : [];
    open(input.value.trim() !== "");
    const { none, one, many, base } = box.dataset;
    panel.firstElementChild.textContent = [none, one][found.length] ?? many.replace("{count}", found.length);
    list.replaceChildren(...found.slice(0, MOST_SHOWN).map((entry, at) => element(
      "a", { href: base + entry.address, id: `result-${at}`, role: "option", tabIndex: -1 },
      element("small", {}, entry.page),
      element("strong", {}, element("span", { className: "number" }, entry.number), " ", ...marked(entry.title, words)),
      element("span", { className: "quoted" }, ...marked(quotation(entry.text, words), words)),
    )));
    choose(0);
  }

  input.addEventListener("input", show);
  input.addEventListener("focus", () => { input.select(); show(); });
  input.addEventListener("keydown", (event) => {
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (event.isComposing) return;
    if (panel.hidden && (step || event.key === "Enter")) show();
    else if (step) choose(chosen + step);
    else if (event.key === "Enter") list.children[chosen]?.click();
    else if (event.key === "Escape") input.blur();
    else return;
    event.preventDefault();
  });
  // Safari gives a link no focus, so the list would close before the click lands.
  panel.addEventListener("mousedown", (event) => event.preventDefault());
  box.addEventListener("focusout", (event) => {
    // Putting a phone's keyboard away must leave the results.
    if (event.relatedTarget ? !box.contains(event.relatedTarget) : !matchMedia("(hover: none)").matches) open(false);
  });
  document.addEventListener("click", (event) => box.contains(event.target) || open(false));
  list.addEventListener("click", (event) => {
    const link = event.target.closest("a");
    if (!link) return;
    const words = wordsOf(input.value);
    open(false);
    input.blur();
    if (link.pathname === location.pathname) setTimeout(() => markSought(words), 50);
    else handOver(input.value);
  });
  document.addEventListener("keydown", (event) => {
    const hasModifier = event.ctrlKey || event.metaKey;
    if (event.key === "Escape") open(false);
    if (event.target === input || event.key !== (hasModifier ? "k" : "/")) return;
    event.preventDefault();
    input.focus();
  });
  addEventListener("load", () => {
    if (document.activeElement === input) show(); // typed before the index had come
    const words = wordsOf(handOver(""));
    if (words.length) markSought(words);
  });
}
