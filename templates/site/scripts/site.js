// The pages read without a script. playaid joins the files of this folder into one, with this one last.

const root = document.documentElement;
const all = (selector) => [...document.querySelectorAll(selector)];
root.classList.add("scripted");

document.addEventListener("DOMContentLoaded", () => {
  // A theme may leave any of these out.
  const [box, button, menu] = [".search", ".menu-button", "#menu"].map((it) => document.querySelector(it));
  if (box) setUpSearch(box);
  if (button && menu) setUpMenu(button, menu);
  setUpTables(all(".scroller"));
});
// The preview has replaced some sections.
document.addEventListener("playaid-patched", () => setUpTables(all(".scroller:not(.fits, .overflows)")));
