// Shows each save, at the same place. Laying a long book out again is slow, so only what has changed is replaced.
import { listen } from "./connection.js";
import { inFront } from "./in-front.js";
import { placeNow, returnTo } from "./place.js";

const OVERLAY = "#playaid-preview", INDEX = "script[src*='search-']";
const PARTS = ["main .text", "#menu .contents", "footer", OVERLAY];
const { nonce } = document.currentScript, key = `playaid-place ${location.pathname}`;
const versionOf = (page) => page.querySelector(OVERLAY)?.dataset.version;
const htmlOf = (node) => node.outerHTML ?? node.data;
// A tool's own screens are not the server's to replace.
const partsOf = (page) => PARTS.map((it) => page.querySelector(`${it}:not(#tool *, dialog *)`)).filter(Boolean);

// All else that the page has, a tool's rules among it. If that changes, it is loaded anew. This empties its parts.
function frameOf(page) {
  for (const part of partsOf(page)) part.replaceWith("…");
  const scripts = [...page.querySelectorAll(`script[src]:not(${INDEX})`)].map((it) => it.getAttribute("src"));
  return [...scripts, ...[...page.head.querySelectorAll("link, title"), page.body].map(htmlOf)].join("");
}

async function fetched() {
  const page = new DOMParser().parseFromString(await (await fetch(location.href)).text(), "text/html");
  const [version, parts, index] = [versionOf(page), partsOf(page), page.querySelector(INDEX)?.src];
  return { version, parts, index, frame: frameOf(page) };
}

// Noted now, before the site's own script has touched them.
const asSent = new WeakMap(partsOf(document).flatMap((part) => [...part.childNodes].map((it) => [it, htmlOf(it)])));
// A tool has already been at work on the frame, so that is taken from a copy, as soon as the server is heard.
let shown = { version: versionOf(document) };

function patch(part, fresh) {
  const unused = new Map([...part.childNodes].map((it) => [asSent.get(it), it]));
  const wanted = [...fresh.childNodes].map((node) => {
    const html = htmlOf(node), kept = unused.get(html);
    unused.delete(html);
    asSent.set(node, html);
    return kept ?? node;
  });
  const stays = new Set(wanted);
  for (const node of [...part.childNodes]) if (!stays.has(node)) node.remove();
  let next = part.firstChild;
  for (const node of wanted) {
    if (node === next) next = next.nextSibling;
    else part.insertBefore(node, next);
  }
}

async function update(version) {
  if (version === shown.version && shown.frame) return;
  const fresh = await fetched().catch(() => null); // the connection says if the server has gone
  if (!fresh) return;
  if (fresh.version === shown.version) {
    shown = fresh;
    return;
  }
  const place = placeNow();
  if (fresh.frame !== shown.frame) return loadAgain(place);
  partsOf(document).forEach((part, at) => patch(part, fresh.parts[at]));
  if (fresh.index !== shown.index) {
    document.head.append(Object.assign(document.createElement("script"), { nonce, src: fresh.index }));
  }
  shown = fresh;
  document.dispatchEvent(new Event("playaid-patched"));
  inFront(document.querySelector(OVERLAY));
  returnTo(place);
}

/** Never settles: this page hears no more. */
function loadAgain(place) {
  try {
    sessionStorage.setItem(key, JSON.stringify(place));
    history.scrollRestoration = "manual";
  } catch {
    // Storage is refused, so the browser keeps the place as best it can.
  }
  location.reload();
  return new Promise(() => {});
}

function placeLeft() {
  try {
    const place = JSON.parse(sessionStorage.getItem(key));
    sessionStorage.removeItem(key);
    return place;
  } catch {
    return null;
  }
}

async function arrive(place) {
  if (place) {
    returnTo(place);
    await new Promise((loaded) => addEventListener("load", loaded));
    await document.fonts.ready;
    returnTo(place);
    history.scrollRestoration = "auto";
  }
  inFront(document.querySelector(OVERLAY));
}

/** A site may once have been published at this address. Its entries are left alone. */
async function forgetPublishedSite() {
  const registration = await navigator.serviceWorker.getRegistration("/");
  if (registration?.active?.scriptURL.endsWith("/playaid-offline.js")) await registration.unregister();
  await caches.delete(`playaid ${location.origin}/`);
}

forgetPublishedSite().catch(() => {}); // a browser that refuses storage has kept nothing
let updates = arrive(placeLeft());
listen((version) => {
  updates = updates.then(() => update(version)).catch(console.error);
});
