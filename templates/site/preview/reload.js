// Shows each save, at the same place. Laying a long book out again is slow, so only what has changed is replaced.
"use strict";
{
  const PARTS = ["main .text", "#menu .contents", "footer", "#playaid-preview"];
  const { nonce } = document.currentScript, key = `playaid-place ${location.pathname}`;
  const partsOf = (page) => PARTS.map((it) => page.querySelector(it)).filter(Boolean);
  const versionOf = (page) => page.querySelector("#playaid-preview")?.dataset.version;
  const htmlOf = (node) => node.outerHTML ?? node.data;

  // All else that the page has. If that changes, it is loaded anew.
  function frameOf(page) {
    const copy = page.body.cloneNode(true);
    for (const part of partsOf(copy)) part.replaceWith("…");
    return [...page.head.querySelectorAll("link, title"), copy].map(htmlOf).join("");
  }

  // Noted now, before the site's own script has touched anything.
  const frame = frameOf(document);
  const asSent = new WeakMap(partsOf(document).flatMap((part) => [...part.childNodes].map((it) => [it, htmlOf(it)])));
  let shown = versionOf(document);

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

  // A heading keeps the place better than a distance does, when text above it has been added or removed.
  function placeNow() {
    const near = [...document.querySelectorAll("main [id]")].findLast((it) => it.getBoundingClientRect().top < 130);
    return { id: near?.id, top: near?.getBoundingClientRect().top, y: scrollY };
  }

  function returnTo(place) {
    const near = place.id && document.getElementById(place.id);
    scrollTo(0, near ? scrollY + near.getBoundingClientRect().top - place.top : place.y);
  }

  async function update(version) {
    if (version === shown) return;
    const page = new DOMParser().parseFromString(await (await fetch(location.href)).text(), "text/html");
    const place = placeNow(), fresh = partsOf(page), index = page.querySelector("script[src*='search-']");
    shown = versionOf(page);
    if (frameOf(page) !== frame) {
      sessionStorage.setItem(key, JSON.stringify(place));
      history.scrollRestoration = "manual";
      return location.reload();
    }
    partsOf(document).forEach((part, at) => patch(part, fresh[at]));
    returnTo(place);
    if (index) document.head.append(Object.assign(document.createElement("script"), { nonce, src: index.src }));
    document.dispatchEvent(new Event("playaid-patched"));
  }

  const place = JSON.parse(sessionStorage.getItem(key));
  if (place) {
    returnTo(place);
    addEventListener("load", () => document.fonts.ready.then(() => {
      returnTo(place);
      sessionStorage.removeItem(key);
      history.scrollRestoration = "auto";
    }));
  }

  // A browser gives a server few connections, so a hidden tab gives its own back.
  let saves, updates = Promise.resolve();
  function listen() {
    saves?.close();
    if (document.hidden) return;
    saves = new EventSource("/preview/saves");
    saves.onmessage = (event) => { updates = updates.then(() => update(event.data)).catch(console.error); };
  }
  document.addEventListener("visibilitychange", listen);
  listen();
}
