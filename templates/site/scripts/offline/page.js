// What every page of a published game runs for offline use.
import { button, element } from "../dom.js";
import { Keeper } from "./keeper.js";
import { noticeBoard, stateLine } from "./notices.js";

// It holds the settings of the page's language, and their addresses start from it.
const script = document.querySelector('script[src*="assets/offline-"]');
const PUT_OFF = `playaid-put-off ${new URL("..", script.src)}`;
const PATIENCE = 6_000; // milliseconds

/** The version that the player has put off, in this tab. */
function putOff(id) {
  try {
    if (id) sessionStorage.setItem(PUT_OFF, id);
    return sessionStorage.getItem(PUT_OFF);
  } catch {
    return id; // the browser allows no storage
  }
}

/** Chromium sends a download past the worker, and would only say that it failed. */
function watchDownloads(words, show) {
  document.addEventListener("click", (event) => {
    const link = event.target.closest("a[download]");
    if (!link?.href.startsWith(`${location.origin}/`)) return;
    const say = () => show(words.download, button(words.close, () => show()));
    if (navigator.onLine) {
      fetch(link.href, { method: "HEAD", cache: "no-store", signal: AbortSignal.timeout(PATIENCE) }).catch(say);
    } else {
      event.preventDefault();
      say();
    }
  });
}

function watchVersions({ words, worker, frontWorker }, showNotice, showState) {
  let told = "";
  const keeper = new Keeper(new URL(worker, script.src).href, new URL(frontWorker, script.src).href, (state) => {
    if (told === JSON.stringify(state)) return; // or a button would lose the focus
    told = JSON.stringify(state);
    const { phase, newer, picturesLeftOut } = state;
    const news = newer && (newer.version ? words.newer.replace("{version}", () => newer.version) : words.changed);
    const said = words[phase === "ready" && picturesLeftOut ? "ready but" : phase];
    const later = () => {
      putOff(newer.id);
      showNotice();
      showState(phase, said, element("p", {}, news), button(words.take, take));
    };
    showNotice();
    showState(phase, said);
    if (newer && putOff() === newer.id) later();
    else if (newer) showNotice(news, button(words.take, take, { className: "button" }), button(words.later, later));
  });

  async function take() {
    if (await keeper.take()) location.reload();
    else showNotice(words["not taken"], button(words.take, take), button(words.close, () => showNotice()));
  }

  // The page itself has the signal first.
  if (document.readyState === "complete") keeper.start();
  else addEventListener("load", () => keeper.start());
}

document.addEventListener("DOMContentLoaded", () => {
  if (!location.protocol.startsWith("http")) return;
  const settings = window.playaidOffline, { words } = settings;
  // Not in the page's own text: from a disk, a browser would complain that it may not read it.
  document.head.append(element("link", { rel: "manifest", href: new URL(settings.manifest, script.src) }));
  const canKeep = "serviceWorker" in navigator, newNotice = noticeBoard();
  const showState = "showsState" in script.dataset ? stateLine(words, { canInstall: canKeep }) : () => {};
  watchDownloads(words, newNotice());
  if (canKeep) watchVersions(settings, newNotice(), showState);
  else showState("refused", words[isSecureContext ? "refused" : "insecure"]);
});
