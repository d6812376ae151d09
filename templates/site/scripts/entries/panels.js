// What every tool that keeps entries shows of them. Each element keeps itself up to date.
import { element, fill, newId, root } from "../dom.js";
import { attempt, Failure } from "../engine/failure.js";
import { singleSpaced } from "../engine/spelling.js";
import { say } from "../tools/words.js";
import { misfitsPanel } from "./misfits.js";
import { action, buttons, download, exported, exportSave, notice, redraw, sayOf } from "./parts.js";
import { newsPanel, receiveFile, receiveLinks } from "./receiving.js";
import { shareSave } from "./sharing.js";
import { LONGEST_NAME } from "./shelf.js";

const TO_THE_MINUTE = { dateStyle: "medium", timeStyle: "short" };

function troubleNotice(shelf) {
  const saves = shelf.unwritten;
  const words = ({ name }) => say("saves export") + (saves.length > 1 ? say("colon") + name : "");
  // The save is looked up at the click, since the notice is not drawn again at each change.
  const latest = ({ id }) => shelf.unwritten.find((its) => its.id === id);
  const offer = (save) => action(save.id, words(save), () => exportSave(shelf, latest(save)));
  return notice("alarm", say(`saves storage ${shelf.trouble}`), buttons(saves.map(offer)));
}

function damageNotice(shelf, [key, { text, isNewer }]) {
  const name = `${shelf.title} ${say("saves damaged name")}`;
  const discard = ({ target }) => {
    const sure = action(`discard-${key}`, say("saves discard surely"), () => shelf.discard(key));
    target.replaceWith(sure);
    sure.focus();
  };
  return notice("caution", say(isNewer ? "saves stored newer" : "saves stored damaged"), buttons(
    action(`download-${key}`, say("saves download damaged"), () => download(name, text)),
    !isNewer && action(`ask-${key}`, say("saves delete"), discard),
  ));
}

const goneNotice = (shelf) => notice("alarm", sayOf(shelf, "saves gone", { name: shelf.current.name }), buttons(
  action("keep", say("saves keep"), () => shelf.change(() => {})),
  action("leave", say("saves close"), () => shelf.remove(sayOf(shelf, "saves deleted", { name: shelf.current.name }))),
));

/** Drawn only when it has something new to say, since a screen reader reads it out each time. */
function storagePanel(shelf) {
  const panel = element("div", { role: "alert" });
  let [said, trouble] = [];
  function draw() {
    const about = [...shelf.damaged.keys(), ...shelf.unwritten.map(({ id }) => id)];
    const state = JSON.stringify([shelf.trouble, shelf.isGone, about]);
    if (state === said) return;
    redraw(panel,
      shelf.trouble && troubleNotice(shelf),
      shelf.isGone && goneNotice(shelf),
      [...shelf.damaged].map((its) => damageNotice(shelf, its)),
    );
    if (shelf.trouble && !trouble) requestAnimationFrame(() => panel.scrollIntoView({ block: "center" }));
    [said, trouble] = [state, shelf.trouble];
  }
  shelf.onChange(draw);
  draw();
  const isAtRisk = () => shelf.unwritten.some((save) => !exported.has(save));
  addEventListener("beforeunload", (event) => isAtRisk() && event.preventDefault());
  return panel;
}

/**
 * For the top of the page, once: storage that is full or refused, a link that was opened, and what no longer fits.
 * It is what opens links. For `mend` and `canMend`, see misfits.js.
 */
export function notices(shelf, options = {}) {
  const news = newsPanel();
  receiveLinks(shelf, news);
  const panel = element("div", { className: "notices" }, storagePanel(shelf), news, misfitsPanel(shelf, options));
  // A reload, as for newer rules, keeps the page's place, and so would leave a new notice above the screen.
  addEventListener("load", () => requestAnimationFrame(() => panel.innerText.trim() && scrollTo(0, 0)));
  return panel;
}

function saveLine(shelf, { save, changed }, { summary, opened }) {
  const when = changed && new Date(changed).toLocaleString(root.lang || undefined, TO_THE_MINUTE);
  const said = summary && attempt(() => summary(shelf.worldOf(save), save));
  const open = () => (shelf.open(save.id), opened?.());
  const state = { className: "save", "aria-current": save.id === shelf.current.id ? "true" : null };
  return element("li", {}, action(save.id, [
    element("b", { dir: "auto" }, save.name),
    said && !(said instanceof Failure) && element("span", {}, said),
    when && element("small", {}, when),
  ], open, state));
}

function nameField(shelf) {
  const input = element("input", { type: "text", id: newId(), maxLength: LONGEST_NAME, dir: "auto" });
  const label = element("label", { htmlFor: input.id }, sayOf(shelf, "saves name"));
  input.oninput = () => {
    const name = singleSpaced(input.value) || shelf.title;
    shelf.change((save) => (save.name = name), sayOf(shelf, "saves renamed"), { joins: "@name" });
  };
  const show = () => (input.value = shelf.current.name);
  input.onblur = show;
  shelf.onChange(() => (singleSpaced(input.value) || shelf.title) !== shelf.current.name && show());
  show();
  return element("div", { className: "field" }, label, input);
}

/**
 * The saves: open, new, rename, copy, delete; share as a link or a QR code; export and import. It has no heading.
 * `summary(world, save)` gives a line about each, such as its points. `opened()` is called when one is picked or begun.
 */
export function savesPanel(shelf, options = {}) {
  const list = element("ul", { className: "saves-list", "aria-label": sayOf(shelf, "saves all") });
  const news = newsPanel();
  const picker = element("input", { type: "file", accept: ".json,application/json", hidden: true });
  picker.onchange = async () => {
    if (picker.files.length) await receiveFile(shelf, news, picker.files[0]);
    picker.value = ""; // or the same file could not be chosen again
  };

  function remove() {
    const words = sayOf(shelf, "saves deleted", { name: shelf.current.name });
    shelf.remove(words);
    const told = notice("news", words, buttons(action("undo", say("saves undo"), () => shelf.undo())));
    fill(news, told);
    shelf.onChange(() => shelf.undoable !== words && news.contains(told) && redraw(news));
  }

  // Summaries cost an evaluation each, so they wait until the list is on the screen, or a scroll away.
  let [isSeen, isStale] = [false, false];
  function draw() {
    const { saves, current } = shelf;
    const lines = saves.some(({ save }) => save.id === current.id) ? saves : [{ save: current }, ...saves];
    redraw(list, lines.map((line) => saveLine(shelf, line, { ...options, summary: isSeen && options.summary })));
    isStale = !isSeen;
  }
  const watch = (seen) => (isSeen = seen.at(-1).isIntersecting) && isStale && draw();
  new IntersectionObserver(watch, { rootMargin: "300%" }).observe(list);
  shelf.onChange(draw);
  draw();

  return element("div", { className: "saves" },
    nameField(shelf),
    buttons(
      action("share", say("saves share"), () => shareSave(shelf), { className: "button" }),
      action("export", say("saves export"), () => exportSave(shelf, shelf.current)),
      action("copy", say("saves copy"), () => shelf.start(shelf.current)),
      action("delete", say("saves delete"), remove),
    ),
    news,
    element("p", { className: "saves-title" }, sayOf(shelf, "saves all")),
    list,
    buttons(
      action("new", sayOf(shelf, "saves new"), () => (shelf.start(), options.opened?.())),
      action("import", say("saves import"), () => picker.click()),
    ),
    picker,
    element("p", { className: "help" }, say("saves help")),
  );
}

/** What was last done, with a button that undoes it. It is `hidden` while there is nothing to undo. */
export function undoBar(shelf) {
  const words = element("span", { role: "status" });
  const bar = element("div", { className: "undo" }, words, action("undo", say("saves undo"), () => shelf.undo()));
  function draw() {
    const tool = bar.contains(document.activeElement) && shelf.undoable === null && document.getElementById("tool");
    if (tool) Object.assign(tool, { tabIndex: -1 }).focus({ preventScroll: true });
    bar.hidden = shelf.undoable === null;
    if (words.textContent !== (shelf.undoable ?? "")) words.textContent = shelf.undoable;
  }
  shelf.onChange(draw);
  draw();
  return bar;
}
