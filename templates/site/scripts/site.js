// What every page runs. All but the tools can be read without it.
import { root } from "./dom.js";
import { setUpFolds } from "./reading/folds.js";
import { followReader, setUpDrawer } from "./reading/menu.js";
import { setUpSearch } from "./reading/search.js";
import { setUpTables } from "./reading/tables.js";

root.classList.add("scripted");

document.addEventListener("DOMContentLoaded", () => {
  // A theme may leave any of these out.
  const [box, button, menu] = [".search", ".menu-button", "#menu"].map((it) => document.querySelector(it));
  if (box) setUpSearch(box);
  if (button && menu) setUpDrawer(button, menu);
  if (menu) followReader(menu);
  setUpFolds();
  setUpTables();
});
