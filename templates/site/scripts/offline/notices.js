// What a player sees of offline use: a line on the list of tools, and notices on any page.
import { button, element, fill } from "../dom.js";

const isInstalled = () => matchMedia("(display-mode: standalone)").matches || navigator.standalone === true;

/** A strip under the bar. `show` takes its words and its buttons, or nothing to take it away. */
export function noticeBoard() {
  const board = element("div", { className: "offline-notices", role: "status" });
  document.body.prepend(board);
  return () => {
    const slot = board.appendChild(element("div"));
    return (words, ...buttons) => fill(slot, words && [element("p", {}, words), buttons]);
  };
}

/** Only some browsers let a page offer to install. For the others, a phone is told how. */
function installControls(words) {
  let offer = null;
  const how = element("p", { className: "how", hidden: true }, words["standalone" in navigator ? "how ios" : "how"]);
  const opener = button(words.install, async () => {
    if (offer) {
      const used = offer;
      offer = null; // it serves only once
      return used.prompt();
    }
    how.hidden = !how.hidden;
    opener.setAttribute("aria-expanded", !how.hidden);
  });
  opener.hidden = isInstalled() || !matchMedia("(pointer: coarse)").matches;
  addEventListener("beforeinstallprompt", (event) => {
    event.preventDefault();
    [offer, opener.hidden] = [event, false];
  });
  addEventListener("appinstalled", () => (opener.hidden = how.hidden = true));
  return [opener, how];
}

/** Returns the function that writes the line, and below it any news that the player has put off. */
export function stateLine(words, { canInstall }) {
  const said = element("p", { role: "status" }), below = element("div", { className: "put-off" });
  const line = element("div", { className: "offline-state" }, said, canInstall && installControls(words), below);
  const main = document.querySelector("main") ?? document.body, heading = main.querySelector(".masthead, .hero");
  if (heading) heading.after(line);
  else main.append(line);
  return (phase, text, ...news) => {
    line.dataset.phase = phase;
    if (said.textContent !== text) said.textContent = text;
    fill(below, news);
  };
}
