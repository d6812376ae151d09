// The files that a service worker keeps. Each is filed under the hash of its content, so versions and languages share
// what they have in common, and a download that is cut short goes on from where it stopped.
//
// A listing is one version of a folder. Its `files` must all be kept, and its `extras` are kept once they are seen.
// Both give a hash for each path.

const LANES = 4;
const PATIENCE = 120_000; // milliseconds, for one file

const scope = self.registration.scope;
const cacheName = `playaid ${scope}`;
const keyOf = (name) => `${scope}.kept/${name}`;

export const addressOf = (path) => scope + path.split("/").map(encodeURIComponent).join("/");
export const hashIn = (files, path) => (Object.hasOwn(files, path) ? files[path] : undefined);

/** From the worker's folder. Null for an address outside it. */
export function pathOf(address) {
  const { origin, pathname } = new URL(address);
  try {
    const [whole, folder] = [origin + pathname, scope].map(decodeURIComponent);
    return whole.startsWith(folder) ? whole.slice(folder.length) : null;
  } catch {
    return null; // a stray % sign
  }
}

/** Hosts also serve a page without its ending, and a folder's index at the folder's own address. */
export const spellingsOf = (path) => [path, `${path}.html`, ...(/(^|\/)$/.test(path) ? [`${path}index.html`] : [])];

export const kept = (name) => caches.match(keyOf(name), { cacheName }).catch(() => undefined);
const keep = async (name, response) => (await caches.open(cacheName)).put(keyOf(name), response);

export const noted = async (name) => (await kept(name))?.json();
export const note = (name, listing) => keep(name, new Response(JSON.stringify(listing)));

async function keptNames() {
  const requests = await (await caches.open(cacheName)).keys();
  return new Set(requests.map((request) => request.url.slice(keyOf("").length)));
}

export async function isWhole(listing) {
  const names = await keptNames();
  return Object.values(listing.files).every((hash) => names.has(hash));
}

/** As site/offline.py works it out. FTP and Git may change the ends of lines, so carriage returns do not count. */
async function hashOf(bytes) {
  const digest = await crypto.subtle.digest("SHA-256", bytes.filter((byte) => byte !== 13));
  return [...new Uint8Array(digest, 0, 8)].map((byte) => byte.toString(16).padStart(2, "0")).join("");
}

/** Hosts add their own lines to pages, so a page is known by the mark at its end. */
async function isGenuine(path, hash, bytes) {
  return path.endsWith(".html") ? new TextDecoder().decode(bytes).includes(hash) : (await hashOf(bytes)) === hash;
}

/** Throws unless the host has that very file, whole. */
export async function fetchAndKeep(path, hash, cache = "default") {
  const response = await fetch(addressOf(path), { cache, signal: AbortSignal.timeout(PATIENCE) });
  const bytes = new Uint8Array(await response.arrayBuffer());
  if (!response.ok || !(await isGenuine(path, hash, bytes))) throw new Error(`${path} is not the listed file`);
  // A new response, since a browser refuses a page that came through a redirection.
  await keep(hash, new Response(bytes, { headers: { "Content-Type": response.headers.get("Content-Type") ?? "" } }));
}

/** Throws if any file cannot be had. The others stay kept. */
export async function download(listing) {
  const names = await keptNames();
  const paths = new Map(Object.entries(listing.files).map(([path, hash]) => [hash, path]));
  const wanted = [...paths].filter(([hash]) => !names.has(hash)).values();
  const lanes = Array.from({ length: LANES }, async () => {
    // The browser's own cache may have the file already, or else an older one.
    for (const [hash, path] of wanted) await fetchAndKeep(path, hash).catch(() => fetchAndKeep(path, hash, "reload"));
  });
  const failed = (await Promise.allSettled(lanes)).find((lane) => lane.status === "rejected");
  if (failed) throw failed.reason;
}

/** Removes all but those notes, and the files of those listings. */
export async function keepOnly(notes, listings) {
  const hashes = listings.flatMap((listing) => Object.values({ ...listing?.files, ...listing?.extras }));
  const [cache, wanted] = [await caches.open(cacheName), new Set([...notes, ...hashes])];
  for (const name of await keptNames()) if (!wanted.has(name)) await cache.delete(keyOf(name));
}

export async function forgetAll() {
  await self.registration.unregister();
  await caches.delete(cacheName);
}
