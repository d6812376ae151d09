"""Debian's Chromium and Firefox, driven through Playwright; axe-core; and a web host for a folder."""

import os
import shutil
import threading
from contextlib import contextmanager
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from urllib.parse import unquote, urlsplit
from urllib.request import url2pathname

import pytest

PHONE, DESKTOP = {"width": 360, "height": 740}, {"width": 1366, "height": 850}
_QUIET = [
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
]


_LEFT_EARLY = "status=2152398850"  # Firefox, of a font that was still coming when the test went to another page
_running = []


def _missing(what):
    (pytest.fail if os.environ.get("CI") else pytest.skip)(what)


def _program(*names):
    return next(filter(None, map(shutil.which, names)), None) or _missing(f"{names[0]} is not on PATH")


@contextmanager
def _playwright():
    """A thread can run only one, so browsers that are open together share it."""
    from playwright.sync_api import sync_playwright

    playwright = _running[0] if _running else sync_playwright().start()
    _running.append(playwright)
    try:
        yield playwright
    finally:
        _running.pop()
        if not _running:
            playwright.stop()


@contextmanager
def chromium():
    # The shell is the same engine without a window around it, and opens a tab in a quarter of the time.
    path = shutil.which("chromium-headless-shell") or _program("chromium", "chromium-browser")
    with _playwright() as playwright, playwright.chromium.launch(executable_path=path, args=_QUIET) as browser:
        yield browser


@contextmanager
def firefox():
    """Mozilla's own build, through WebDriver BiDi. It ignores `color_scheme`, and a screenshot makes it complain."""
    path = _program("firefox-esr", "firefox")
    # It would ask for a tab's icon at a moment of its own, which no test can wait for.
    settings = {"channel": "moz-firefox", "firefox_user_prefs": {"browser.chrome.site_icons": False}}
    with _playwright() as playwright, playwright.firefox.launch(executable_path=path, **settings) as browser:
        yield browser


def _is_complaint(said):
    return said.type in ("error", "warning") and _LEFT_EARLY not in said.text


@contextmanager
def tab(browser, *, phone=False, **settings):
    """A page, with `complaints`: all that it logs as an error or a warning."""
    size = {"viewport": PHONE, "is_mobile": True, "has_touch": True} if phone else {"viewport": DESKTOP}
    with browser.new_context(**size, **settings) as context:
        context.set_default_timeout(30_000)
        page = context.new_page()
        page.complaints, page.requested = [], []
        page.on("console", lambda said: _is_complaint(said) and page.complaints.append(said.text))
        page.on("pageerror", lambda error: _LEFT_EARLY in str(error) or page.complaints.append(str(error)))
        page.on("dialog", lambda dialog: (page.complaints.append(dialog.message), dialog.dismiss()))
        page.on("request", lambda request: page.requested.append(request.url))
        yield page


@pytest.fixture(scope="module")
def browser():
    """Not for a whole session: Playwright's event loop and threads would stay on in other tests."""
    with chromium() as opened:
        yield opened


@pytest.fixture(scope="module", params=[chromium, firefox], ids=["chromium", "firefox"])
def each_browser(request):
    """A test that takes this runs in both."""
    with request.param() as opened:
        yield opened


def until(page, expression):
    """Playwright's own wait takes a promise for true."""
    for _ in range(600):
        if page.evaluate(expression):
            return
        page.wait_for_timeout(50)
    pytest.fail(f"Never true: {expression}")


def violations(page):
    """What axe-core finds wrong with the page as it stands: a line for each rule and element."""
    if not page.evaluate("'axe' in window"):
        # Evaluated, since the page's policy refuses an added <script>.
        page.evaluate(_axe_core().read_text(encoding="utf-8") + ";0")
    # Without `preload`, which would fetch the stylesheets against that policy.
    found = page.evaluate("axe.run({preload: false, resultTypes: ['violations']}).then(found => found.violations)")
    return [f"{rule['id']}: {node['html']}: {node['failureSummary']}" for rule in found for node in rule["nodes"]]


def _axe_core():
    """Looked for as Node.js does: in the `node_modules` of each folder above."""
    places = (folder / "node_modules/axe-core/axe.min.js" for folder in Path(__file__).parents)
    return next(filter(Path.is_file, places), None) or _missing("axe-core is not installed: run `make test`")


class _Files(SimpleHTTPRequestHandler):
    def send_head(self):
        self.server.requested.append(self.path)
        if not self.server.answers(self.path):
            return None
        # It counts in whole seconds, and a test changes a file sooner.
        del self.headers["If-Modified-Since"]
        return super().send_head()

    def end_headers(self):
        self.send_header("Cache-Control", self.server.cache_control)
        super().end_headers()

    def log_message(self, *_):
        pass


class _Host(ThreadingHTTPServer):
    request_queue_size = 64

    def __init__(self, folder):
        super().__init__(("127.0.0.1", 0), partial(_Files, directory=folder))
        self.url, self.requested = f"http://127.0.0.1:{self.server_port}/", []
        self.answers, self.cache_control = lambda path: True, "no-cache"

    def lose_signal(self):
        self.answers = lambda path: False

    def find_signal(self):
        self.answers = lambda path: True


@contextmanager
def served(folder):
    """A web host on this computer, at its `url`. It hangs up on each path for which its `answers(path)` is false."""
    with _Host(folder) as host:
        threading.Thread(target=host.serve_forever, args=[0.02], daemon=True).start()
        try:
            yield host
        finally:
            host.shutdown()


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
