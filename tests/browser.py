"""Debian's Chromium, driven through Playwright."""

import os
import shutil
from contextlib import contextmanager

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
    """A page, with `complaints`: all that it logs as an error or a warning, and each request that fails."""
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
