// Opening a link or a file, and telling the player what came of it.
import { element, fill } from "../dom.js";
import { say } from "../tools/words.js";
import { holdsSave, readFile, readLink, Refusal } from "./parcels.js";
import { action, buttons, clipped, notice, redraw, sayOf } from "./parts.js";
import { countRows } from "./saves.js";

const LARGEST_ARMY = 1000; // rows. A builder draws them all, so more would hang a phone each time that it opens.

const optionsOf = (amendments) => amendments.filter((its) => !its.erratum && !its.isErratum).map((its) => its.id);

/** A place for the news of links or files. */
export const newsPanel = () => element("div", { className: "saves-news", role: "status" });

function tell(panel, tone, words, ...actions) {
  redraw(panel, notice(tone, words, buttons(actions, action("close", say("saves close"), () => redraw(panel)))));
  panel.scrollIntoView({ block: "nearest" });
}

/** It is about the save as it has just been opened, so it goes once the player has moved on. */
function tellOfCurrent(shelf, panel, ...news) {
  tell(panel, ...news);
  const [save, told] = [shelf.current, panel.firstChild];
  shelf.onChange(() => shelf.current !== save && panel.contains(told) && redraw(panel));
}

function take(shelf, panel, parcel) {
  const outcome = shelf.receive(parcel);
  const [theirs, ours] = [parcel.amendments, shelf.rules.amendments].map(optionsOf);
  const differing = [...theirs.filter((id) => !ours.includes(id)), ...ours.filter((id) => !theirs.includes(id))];
  const words = [
    sayOf(shelf, `saves received ${outcome}`, { name: shelf.current.name }),
    ...(differing.length ? [say("saves other options", { what: clipped(differing.join(", ")) })] : []),
  ];
  const asSent = action("as-sent", say("saves open as sent"), () => shelf.start(parcel));
  tellOfCurrent(shelf, panel, differing.length ? "caution" : "news", words.join(" "), outcome === "changed" && asSent);
}

async function receive(shelf, panel, kind, reading) {
  const refuse = (why, ...actions) => tell(panel, "caution", `${why} ${say("saves untouched")}`, ...actions);
  let parcel;
  try {
    parcel = await reading;
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    return refuse(say(`saves ${error.message} ${kind}`));
  }
  if (shelf.isArmy && countRows(parcel) > LARGEST_ARMY) return refuse(say("saves huge army"));
  const isOfGame = parcel.game === shelf.rules.game;
  if (isOfGame && shelf.isFor(parcel.document, parcel.renamed)) return take(shelf, panel, parcel);
  // Its author may only have given the game's folder, or the workbook, a new name.
  const mayFit = Object.keys(parcel.tables).some((name) => shelf.rules.tables.has(name));
  const what = clipped(isOfGame ? parcel.document : parcel.game);
  refuse(
    say(isOfGame ? "saves other page" : "saves other game", { what }),
    mayFit && action("anyway", say("saves open anyway"), () => take(shelf, panel, parcel)),
  );
}

export function receiveFile(shelf, panel, file) {
  fill(panel);
  return receive(shelf, panel, "file", readFile(file));
}

/** Opens the save in the page's address, now and whenever another is put there. */
export function receiveLinks(shelf, panel) {
  async function look() {
    const fragment = location.hash;
    if (!holdsSave(fragment)) return;
    await receive(shelf, panel, "link", readLink(fragment));
    // Else a reload would open it again. It stays while it is the only copy.
    if (location.hash !== fragment || shelf.trouble) return;
    history.replaceState(history.state, "", location.href.split("#")[0]);
  }
  addEventListener("hashchange", look);
  look();
}
