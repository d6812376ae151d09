// What the list of games runs for offline use.
import { register } from "./keeper.js";

const script = document.currentScript;

addEventListener("load", () => {
  if (!location.protocol.startsWith("http") || !("serviceWorker" in navigator)) return;
  register(new URL(window.playaidOffline.frontWorker, script.src).href).catch(() => {}); // the next visit tries again
});
