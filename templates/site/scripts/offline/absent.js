// What stands in for a page or a picture that is not kept, when there is no signal.
import { addressOf } from "./store.js";

/** The listing has them for each language's folder, the deepest first. */
const standIns = (listing, path) => listing.absent.find(({ folder }) => path.startsWith(folder));

const answer = (text, type, status) => new Response(text, { status, headers: { "Content-Type": type } });

export function absentPage(listing, path) {
  const { folder, page } = standIns(listing, path);
  const linked = page.replace("<head>", () => `<head><base href="${addressOf(folder)}">`);
  return answer(linked, "text/html; charset=utf-8", 503);
}

export const absentPicture = (listing, path) => answer(standIns(listing, path).picture, "image/svg+xml", 200);
