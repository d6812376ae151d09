// What is folded away opens for a link that leads into it, and for the printer.
import { all } from "../dom.js";
import { target } from "./place.js";

export function unfoldTarget() {
  const fold = target()?.closest("details:not([open])");
  if (!fold) return;
  fold.open = true;
  target().scrollIntoView();
}

export function setUpFolds() {
  const opened = [];
  addEventListener("beforeprint", () => {
    opened.push(...all(".text details:not([open])"));
    for (const fold of opened) fold.open = true;
  });
  addEventListener("afterprint", () => {
    for (const fold of opened.splice(0)) fold.open = false;
  });
  addEventListener("hashchange", unfoldTarget);
  unfoldTarget();
}
