// The service worker of a game's folder, with all its languages. `self.listing`, at the end of its file, lists the
// newest version, so a browser installs it again whenever anything changes. That only downloads: pages come from the
// version in use until the player takes the newer one.
import { absentPage, absentPicture } from "./absent.js";
import { addressOf, download, fetchAndKeep, forgetAll, hashIn, isWhole, keepOnly, kept } from "./store.js";
import { note, noted, pathOf, spellingsOf } from "./store.js";

const [IN_USE, BEFORE] = ["in-use", "before"]; // another tab may still show the version before
const PATIENCE = 15_000; // milliseconds

const ask = (address) => fetch(address, { cache: "no-cache", signal: AbortSignal.timeout(PATIENCE) });

// Read each time, since a newer worker may change them while this one still serves the pages.
const bothListings = () => Promise.all([IN_USE, BEFORE].map((name) => noted(name).catch(() => undefined)));

async function takeNewest() {
  await download(self.listing);
  const [inUse] = await bothListings();
  if (inUse?.id === self.listing.id) return;
  if (inUse) await note(BEFORE, inUse);
  await note(IN_USE, self.listing);
  const tabs = await self.clients.matchAll({ includeUncontrolled: true });
  for (const tab of tabs) if (pathOf(tab.url) !== null) tab.postMessage("playaid-taken");
}

/** On a first visit, or if the browser or another site of this host has emptied the cache. */
async function mend() {
  const [inUse] = await bothListings();
  if (!inUse || !(await isWhole(inUse))) await takeNewest();
}

async function state() {
  const isReady = await mend().then(() => true, () => false);
  const inUse = (await bothListings())[0] ?? self.listing;
  const [using, newest] = [inUse, self.listing].map(({ id, version }) => ({ id, version }));
  return { isReady, using, newest, picturesLeftOut: Object.keys(inUse.extras).length };
}

/**
 * Whether this is the newest version, or "previewed" if `playaid serve` has the address now.
 * Asked from here, a missing signal leaves no complaint in a page's console.
 */
async function lookForNewer() {
  const own = await ask(self.location.href);
  if (own.ok) await self.registration.update();
  const said = await own.text();
  if (said === "playaid-preview") return "previewed";
  if (own.status !== 404) return said.includes(self.listing.id);
  // An upload may be under way. Only another site's home page, whole, shows that this one is gone.
  const home = await ask(addressOf("index.html"));
  const text = home.ok ? await home.text() : "";
  if (/<\/(body|html)>/i.test(text) && !text.includes(self.listing.sign)) await forgetAll();
  return false;
}

const QUESTIONS = {
  state,
  take: () => takeNewest().then(() => true),
  lookForNewer,
  exists: async (address) => (await ask(address)).status !== 404,
};

async function keptFile(path) {
  const [inUse, before] = await bothListings();
  // A page comes from the version in use alone. What it loads is named after its content, so any version's will do.
  const isAsset = /(^|\/)assets\/[^/]+$/.test(path) && !path.endsWith(".html");
  for (const listing of (isAsset ? [inUse, before, self.listing] : [inUse]).filter(Boolean)) {
    const extra = hashIn(listing.extras, path);
    const hash = extra ?? spellingsOf(path).map((name) => hashIn(listing.files, name)).find(Boolean);
    if (extra && !(await kept(extra))) await fetchAndKeep(path, extra).catch(() => {});
    if (hash) return kept(hash);
  }
}

async function answer(request, path) {
  try {
    return (await keptFile(path)) ?? (await fetch(request));
  } catch {
    if (request.mode === "navigate") return absentPage(self.listing, path);
    return request.destination === "image" ? absentPicture(self.listing, path) : Response.error();
  }
}

async function start() {
  await mend().catch(() => {});
  await keepOnly([IN_USE, BEFORE], [self.listing, ...(await bothListings())]);
  await self.clients.claim();
}

// It waits for the game's tabs to close, since a page that loads while Chromium changes workers may hang. Until then
// the older worker serves whichever version is in use.
self.addEventListener("install", (event) => event.waitUntil(download(self.listing)));
self.addEventListener("activate", (event) => event.waitUntil(start()));
self.addEventListener("fetch", (event) => {
  const path = pathOf(event.request.url);
  if (event.request.method === "GET" && path !== null) event.respondWith(answer(event.request, path));
});
// Pages of older versions ask too, so a question and the shape of its answer must stay as they are.
self.addEventListener("message", (event) => {
  const [question, ...given] = event.data;
  const answered = QUESTIONS[question](...given).catch(() => null);
  event.waitUntil(answered.then((reply) => event.ports[0].postMessage(reply)));
});
