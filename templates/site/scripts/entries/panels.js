// What every tool that keeps entries shows of them. Each element keeps itself up to date.
import { element } from "../dom.js";

/** For the top of the page: storage that is full or refused, a link that was opened, and what no longer fits. */
export const notices = () => element("div", { className: "notices" });

/** The saves: open, new, rename, copy, delete; share as a link or a QR code; export and import. */
export const savesPanel = () => element("div", { className: "saves" });

/** What was last done, with a button that undoes it. */
export const undoBar = () => element("div", { className: "undo" });
