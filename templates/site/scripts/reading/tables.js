// Which tables are too wide, which a stylesheet cannot tell.

export function setUpTables(scrollers) {
  function hint(it) {
    it.classList.toggle("has-more", Math.abs(it.scrollLeft) + it.clientWidth < it.scrollWidth - 2);
    it.classList.toggle("has-more-below", it.scrollTop + it.clientHeight < it.scrollHeight - 2);
  }
  const observer = new ResizeObserver(() => requestAnimationFrame(() => {
    const overflowing = scrollers.map((it) => it.firstElementChild.offsetWidth > it.offsetWidth + 1);
    scrollers.forEach((scroller, at) => {
      scroller.className = `scroller ${overflowing[at] ? "overflows" : "fits"}`;
      if (overflowing[at]) scroller.tabIndex = 0;
      else scroller.removeAttribute("tabindex");
    });
    scrollers.filter((_, at) => overflowing[at]).forEach(hint);
  }));
  for (const scroller of scrollers) {
    observer.observe(scroller);
    observer.observe(scroller.firstElementChild);
    scroller.addEventListener("scroll", () => hint(scroller), { passive: true });
  }
}
