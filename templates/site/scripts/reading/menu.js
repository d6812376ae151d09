// The menu: a drawer on a phone, a mark on the rule being read, and the same place in other languages.
import { all, root } from "../dom.js";
import { headingOver, headingRead, headings } from "./place.js";

const markedIn = (menu) => menu.querySelector(".contents [aria-current]");

function bringIntoView(menu) {
  const link = markedIn(menu), covered = menu.querySelector(".languages")?.offsetHeight ?? 0;
  if (!link) return;
  const top = link.getBoundingClientRect().top - menu.getBoundingClientRect().top;
  if (top < covered || top > menu.clientHeight - 60) menu.scrollTop += top - menu.clientHeight / 2;
}

/** The contents leave out the deepest headings, which count for the one above them. */
function markRuleRead(menu, heading) {
  const headingOf = (link) => document.getElementById(link.getAttribute("href").slice(1));
  const links = new Map(all(".contents a", menu).map((it) => [headingOf(it), it]));
  links.delete(null);
  const link = (heading && links.get(headingOver(heading, [...links.keys()]))) ?? null;
  if (link === markedIn(menu)) return;
  markedIn(menu)?.removeAttribute("aria-current");
  link?.setAttribute("aria-current", "location");
  bringIntoView(menu);
}

/** A section has the same anchor in every language, unless the link says otherwise. A tool keeps its inputs there. */
function aimLanguages(menu, heading) {
  const hash = headings().length ? heading?.id ?? "" : location.hash;
  for (const link of all(".languages a", menu)) link.hash = JSON.parse(link.dataset.anchors ?? "{}")[hash] ?? hash;
}

export function followReader(menu) {
  function follow() {
    const heading = headingRead();
    markRuleRead(menu, heading);
    aimLanguages(menu, heading);
  }
  for (const name of ["scroll", "hashchange", "load"]) addEventListener(name, follow, { passive: true });
  document.addEventListener("playaid-patched", follow);
  // A tool changes the address with no event.
  for (const name of ["pointerdown", "click"]) menu.querySelector(".languages")?.addEventListener(name, follow);
  follow();
}

export function setUpDrawer(button, menu) {
  const wide = matchMedia("(min-width: 60rem)");
  function open(isOpen) {
    root.classList.toggle("menu-open", isOpen);
    button.setAttribute("aria-expanded", isOpen);
    for (const behind of all("main, footer")) behind.inert = isOpen;
    if (!isOpen) return;
    bringIntoView(menu);
    markedIn(menu)?.focus({ preventScroll: true });
  }
  button.setAttribute("role", "button");
  button.setAttribute("aria-controls", menu.id);
  open(false);
  button.addEventListener("click", (event) => {
    event.preventDefault();
    open(!root.classList.contains("menu-open"));
  });
  button.addEventListener("keydown", (event) => {
    if (event.key !== " ") return;
    event.preventDefault();
    button.click();
  });
  wide.addEventListener("change", () => open(false));
  document.addEventListener("click", (event) => event.target.closest("a:not(.menu-button)") && open(false));
  document.addEventListener("keydown", (event) => {
    if (event.key !== "Escape" || !root.classList.contains("menu-open")) return;
    open(false);
    button.focus({ preventScroll: true });
  });
}
