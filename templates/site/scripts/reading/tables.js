// Which tables are too wide, which a stylesheet cannot tell. Those that a script adds later are watched too.
import { all } from "../dom.js";

function hint(it) {
  it.classList.toggle("has-more", Math.abs(it.scrollLeft) + it.clientWidth < it.scrollWidth - 2);
  it.classList.toggle("has-more-below", it.scrollTop + it.clientHeight < it.scrollHeight - 2);
}

function measure() {
  const scrollers = all(".scroller");
  const overflowing = scrollers.map((it) => it.firstElementChild?.offsetWidth > it.offsetWidth + 1);
  scrollers.forEach((scroller, at) => {
    scroller.classList.toggle("overflows", overflowing[at]);
    scroller.classList.toggle("fits", !overflowing[at]);
    if (overflowing[at]) scroller.tabIndex = 0;
    else scroller.removeAttribute("tabindex");
  });
  scrollers.filter((_, at) => overflowing[at]).forEach(hint);
}

export function setUpTables() {
  let [watched, frame] = [new Set(), 0];
  function measureSoon() {
    cancelAnimationFrame(frame);
    frame = requestAnimationFrame(measure);
  }
  const sizes = new ResizeObserver(measureSoon);
  function watch() {
    const present = new Set(all(".scroller, .scroller > :first-child"));
    const added = [...present].filter((it) => !watched.has(it));
    for (const it of watched) if (!present.has(it)) sizes.unobserve(it);
    for (const it of added) sizes.observe(it);
    watched = present;
    if (added.length) measureSoon(); // before it is first drawn, which the observer of sizes is too late for
  }
  new MutationObserver(watch).observe(document.body, { childList: true, subtree: true });
  document.addEventListener("scroll", (event) => watched.has(event.target) && hint(event.target), { capture: true });
  watch();
}
