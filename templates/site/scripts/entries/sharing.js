// The current save as a link, to send, to copy or to scan.
import { button, element, newId } from "../dom.js";
import { say } from "../tools/words.js";
import { linkTo } from "./parcels.js";
import { buttons, exportSave, notice } from "./parts.js";
import { qrPicture, qrSquares } from "./qr.js";

const DENSE = 120; // squares across, past which a camera struggles with a phone's screen
const OWN_HOSTS = ["localhost", "127.0.0.1", "[::1]"];

const isOnThisDevice = () => location.protocol === "file:" || OWN_HOSTS.includes(location.hostname);
const help = (words) => element("p", { className: "help" }, words);

function codeFor(link) {
  const squares = qrSquares(link);
  if (!squares) return notice("news", say("saves too long for code"));
  const picture = element("img", { className: "saves-code", src: qrPicture(squares), alt: say("saves code") });
  return [picture, squares.length > DENSE && help(say("saves dense code"))];
}

function waysToSend(link, title) {
  const box = element("input", { type: "text", readOnly: true, value: link, dir: "ltr" });
  box.setAttribute("aria-label", say("saves link"));
  const status = element("p", { className: "help", role: "status" }, say("saves link help"));
  box.onfocus = () => box.select();
  async function copy() {
    try {
      await navigator.clipboard.writeText(link);
      status.textContent = say("saves copied");
    } catch {
      box.focus(); // a page that is not on https has no clipboard but this
      status.textContent = say(document.execCommand("copy") ? "saves copied" : "saves copy by hand");
    }
  }
  const send = () => navigator.share({ title, url: link }).catch((error) => error.name === "AbortError" || copy());
  const sender = navigator.share && button(say("saves send"), send);
  return [box, buttons(sender, button(say("saves copy link"), copy)), status];
}

/** Opens a dialog over the page. */
export async function shareSave(shelf) {
  const [save, titleId] = [shelf.current, newId()];
  const link = await linkTo(shelf, save);
  const close = button(say("saves close"), () => dialog.close(), { autofocus: true });
  const exporter = button(say("saves export"), () => exportSave(shelf, save));
  const dialog = element("dialog", { className: "saves-dialog", "aria-labelledby": titleId },
    element("div", { className: "saves-dialog-head" }, element("h2", { id: titleId, dir: "auto" }, save.name), close),
    link && isOnThisDevice() && notice("caution", say("saves local link")),
    link && [codeFor(link), waysToSend(link, save.name)],
    !link && notice("news", say("saves too long for link"), buttons(exporter)),
  );
  (document.getElementById("tool") ?? document.body).append(dialog);
  dialog.onclose = () => dialog.remove();
  dialog.showModal();
}
