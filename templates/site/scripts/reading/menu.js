// The menu: a drawer on a phone, and a mark on the rule being read.
import { all, root } from "../dom.js";

export function setUpMenu(button, menu) {
  const wide = matchMedia("(min-width: 60rem)");
  const current = () => menu.querySelector(".contents [aria-current]");
  function open(isOpen) {
    root.classList.toggle("menu-open", isOpen);
    button.setAttribute("aria-expanded", isOpen);
    for (const behind of all("main, footer")) behind.inert = isOpen;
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
    button.focus();
  });

  const headingOf = (link) => document.getElementById(link.getAttribute("href").slice(1));
  function follow() {
    const link = all("#menu .contents a").findLast((it) => headingOf(it)?.getBoundingClientRect().top < 130);
    if (link === (current() ?? undefined)) return;
    current()?.removeAttribute("aria-current");
    link?.setAttribute("aria-current", "location");
    const top = link?.offsetTop - menu.scrollTop;
    if (top < 0 || top > menu.clientHeight - 60) menu.scrollTop = link.offsetTop - menu.clientHeight / 2;
  }
  addEventListener("scroll", follow, { passive: true });
  document.addEventListener("playaid-patched", follow);
  follow();

  // A rule has the same anchor in every language.
  for (const link of all(".languages a")) link.addEventListener("click", () => { link.hash = current()?.hash ?? ""; });
}
