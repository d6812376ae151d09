// What every page runs. All but the tools can be read without it.
import { all, root } from "./dom.js";
import { setUpMenu } from "./reading/menu.js";
import { setUpSearch } from "./reading/search.js";
import { setUpTables } from "./reading/tables.js";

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
