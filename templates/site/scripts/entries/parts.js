// What the panels of saves have in common.
import { all, button, element, fill } from "../dom.js";
import { say } from "../tools/words.js";
import { fileText } from "./parcels.js";

const LONGEST_SHOWN = 200;

export const clipped = (text, length = LONGEST_SHOWN) => (text.length > length ? `${text.slice(0, length)}…` : text);

/** A label that has one wording for an army, and one for a game. */
export const sayOf = (shelf, key, slots) => say(`${key} ${shelf.isArmy ? "army" : "game"}`, slots);

export const buttons = (...children) => element("div", { className: "saves-buttons" }, children);

/** A button that keeps the focus when its panel is drawn again. */
export const action = (key, words, onclick, properties) => button(words, onclick, { "data-key": key, ...properties });

/** `tone` is "alarm", for what may lose entries, "caution" or "news". */
export const notice = (tone, words, ...more) =>
  element("div", { className: `notice notice-${tone}` }, element("p", {}, words), more);

/** Like `fill`. If what had the focus is gone, the panel takes it, so that the keyboard does not start over. */
export function redraw(panel, ...children) {
  const focused = panel.contains(document.activeElement) && document.activeElement;
  fill(panel, children);
  if (!focused) return;
  const twin = all("[data-key]", panel).find((its) => its.dataset.key === focused.dataset.key);
  const nearest = twin ?? (panel.hasChildNodes() ? panel : document.getElementById("tool"));
  if (nearest && !twin) nearest.tabIndex = -1;
  nearest?.focus({ preventScroll: true });
}

export function download(name, text) {
  const href = URL.createObjectURL(new Blob([text], { type: "application/json" }));
  const stem = name.match(/[\p{L}\p{M}\p{N}]+/gu)?.join("-") ?? "playaid";
  element("a", { href, download: `${stem}.json` }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** The saves that are safe in a file, as they stand. */
export const exported = new WeakSet();

export function exportSave(shelf, save) {
  download(save.name, fileText(shelf, save));
  exported.add(save);
}
