// Loads the page again when the rule set is saved, at the same place.
"use strict";
document.addEventListener("DOMContentLoaded", () => {
  const shown = document.getElementById("playaid-preview")?.dataset.version;
  const key = `playaid-place ${location.pathname}`;

  // A heading keeps the place better than a distance does, when text above it has been added or removed.
  function reload() {
    const near = [...document.querySelectorAll("main [id]")].findLast((it) => it.getBoundingClientRect().top < 130);
    sessionStorage.setItem(key, JSON.stringify({ id: near?.id, top: near?.getBoundingClientRect().top, y: scrollY }));
    history.scrollRestoration = "manual";
    location.reload();
  }

  const place = JSON.parse(sessionStorage.getItem(key));
  if (place) {
    const restore = () => {
      const near = place.id && document.getElementById(place.id);
      scrollTo(0, near ? scrollY + near.getBoundingClientRect().top - place.top : place.y);
    };
    restore();
    addEventListener("load", () => document.fonts.ready.then(() => {
      restore();
      sessionStorage.removeItem(key);
      history.scrollRestoration = "auto";
    }));
  }

  // A browser gives a server few connections, so a hidden tab gives its own back.
  let saves;
  function listen() {
    saves?.close();
    if (document.hidden) return;
    saves = new EventSource("/preview/saves");
    saves.onmessage = (event) => event.data !== shown && reload();
  }
  document.addEventListener("visibilitychange", listen);
  listen();
});
