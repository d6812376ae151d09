// The service worker of a site's top folder. That may hold a club's own pages too, so it answers only for playaid's,
// and asks the host first. A game that has been visited has its own worker, which comes before this one.
import { absentPage } from "./absent.js";
import { addressOf, download, hashIn, keepOnly, kept, pathOf, spellingsOf } from "./store.js";

const PATIENCE = 2_500; // milliseconds, before a poor signal counts as none

const soon = (promise) => Promise.race([promise, new Promise((giveUp) => setTimeout(giveUp, PATIENCE))]);

/** With one game, these pages stand for that game's. A player is sent on, to get the version that is in use. */
async function topPage(request, name) {
  const { files, leads } = self.listing;
  const fetching = fetch(request), fresh = await soon(fetching).catch(() => undefined);
  const isThere = fresh?.ok || fresh?.type === "opaqueredirect", lead = hashIn(leads, name);
  if (!lead) return isThere ? fresh : ((await kept(files[name])) ?? fetching);
  const isReplaced = isThere && !(await fresh.clone().text()).includes(self.listing.sign);
  return isReplaced ? fresh : Response.redirect(addressOf(lead));
}

function answer(request, path) {
  const { files, leads, games } = self.listing;
  if (request.mode !== "navigate") return hashIn(files, path) && kept(files[path]).then((it) => it ?? fetch(request));
  const name = spellingsOf(path).find((it) => it.endsWith(".html") && (hashIn(files, it) ?? hashIn(leads, it)));
  if (!name && !games.some((game) => path.startsWith(`${game}/`))) return undefined;
  return (name ? topPage(request, name) : fetch(request)).catch(() => absentPage(self.listing, path));
}

self.addEventListener("install", (event) => event.waitUntil(download(self.listing).then(() => self.skipWaiting())));
self.addEventListener("activate", (event) => event.waitUntil(keepOnly([], [self.listing])));
self.addEventListener("fetch", (event) => {
  const path = pathOf(event.request.url);
  const answered = event.request.method === "GET" && path !== null && answer(event.request, path);
  if (answered) event.respondWith(answered);
});
