// What stays under the thumb: undo, what was last done, and the keys that add or save a row.
import { button, element, fill } from "../dom.js";
import { say } from "../tools/words.js";

/** `{ element, show(words) }`, which stands for as long as there is something to undo. `undone` is given its words. */
export function undoKey(shelf, undone) {
  const key = button(
    element("span", { className: "arrow" }),
    () => {
      const words = shelf.undoable;
      if (words === null) return;
      shelf.undo();
      undone(say("ledger undone", { what: words }));
    },
    { className: "button quiet undo-key" },
  );
  return {
    element: key,
    show() {
      key.title = [say("ledger undo"), shelf.undoable].filter(Boolean).join(say("colon"));
      key.setAttribute("aria-label", key.title);
      key.setAttribute("aria-disabled", shelf.undoable === null); // not `disabled`, which would take the focus away
    },
  };
}

/** A key for each of these `[cell, words]`. It keeps its keys while they are the same, and with them the focus. */
export function pad(pressed) {
  const keys = element("div", { className: "pad", role: "group" });
  let offer = null;
  return {
    element: keys,
    show(label, numbers) {
      keys.hidden = !numbers;
      keys.setAttribute("aria-label", label);
      if (offer === (offer = JSON.stringify(numbers))) return;
      fill(
        keys,
        numbers?.map(([cell, words]) =>
          button(words, () => pressed(cell), {
            className: "button",
            "aria-label": say("ledger add with", { label, number: words }),
          }),
        ),
      );
    },
  };
}
