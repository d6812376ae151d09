"""Debian's Chromium, driven through Playwright."""

import os
import shutil
from contextlib import contextmanager
from pathlib import Path
from urllib.parse import unquote, urlsplit
from urllib.request import url2pathname

import pytest

PHONE, DESKTOP = {"width": 375, "height": 740}, {"width": 1366, "height": 850}
_QUIET = [
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
]


@contextmanager
def chromium():
    from playwright.sync_api import sync_playwright

    path = shutil.which("chromium") or shutil.which("chromium-browser")
    if not path:
        (pytest.fail if os.environ.get("CI") else pytest.skip)("Chromium is not on PATH")
    with sync_playwright() as playwright, playwright.chromium.launch(executable_path=path, args=_QUIET) as browser:
        yield browser


@contextmanager
def tab(browser, *, phone=False, **settings):
    """A page, with `complaints`: all that it logs as an error or a warning."""
    size = {"viewport": PHONE, "is_mobile": True, "has_touch": True} if phone else {"viewport": DESKTOP}
    with browser.new_context(**size, **settings) as context:
        context.set_default_timeout(30_000)
        page = context.new_page()
        page.complaints, page.requested = [], []
        page.on("console", lambda said: said.type in ("error", "warning") and page.complaints.append(said.text))
        page.on("pageerror", lambda error: page.complaints.append(str(error)))
        page.on("dialog", lambda dialog: (page.complaints.append(dialog.message), dialog.dismiss()))
        page.on("request", lambda request: page.requested.append(request.url))
        yield page


@pytest.fixture(scope="module")
def browser():
    """Not for a whole session: Playwright's event loop and threads would stay on in other tests."""
    with chromium() as opened:
        yield opened


def broken_links(page, site):
    """Of every page. Also ids that stand twice, pictures that fail, and pages wider than the screen."""
    found = {}
    for path in sorted(site.rglob("*.html")):
        page.goto(path.as_uri())
        found[path] = page.evaluate(_SURVEY)
    broken = []
    for path, its in found.items():
        broken += [(path.name, fault) for fault in its["faults"]]
        for link in (urlsplit(address) for address in its["links"] if address.startswith("file:")):
            target = Path(url2pathname(link.path))
            is_there = target.is_file() and target.is_relative_to(site)
            if not is_there or (link.fragment and unquote(link.fragment) not in found[target]["ids"]):
                broken.append((path.name, link.geturl()))
    return broken


_SURVEY = """async () => {
  const all = (selector) => [...document.querySelectorAll(selector)];
  const ids = all("[id]").map(it => it.id), faults = ids.filter((id, at) => ids.indexOf(id) < at);
  for (const image of document.images) {
    image.loading = "eager";
    await image.decode().catch(() => faults.push(image.src));
  }
  for (const details of all("details")) details.open = true;
  await document.fonts.ready;
  await new Promise(done => requestAnimationFrame(() => requestAnimationFrame(() => requestAnimationFrame(done))));
  if (document.documentElement.scrollWidth > screen.width) faults.push("too wide");
  const base = document.querySelector(".search")?.dataset.base;
  const searched = (window.playaidIndex ?? []).map(it => new URL(base + it[0], location).href);
  return {ids, faults, links: [...all("[href]").map(it => it.href), ...searched]};
}"""
