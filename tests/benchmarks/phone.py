"""A ledger on a phone: from the tap on "Add" to the painted result, storage included, against `eval --fill`."""

import statistics
import sys
import tempfile
from pathlib import Path
from unittest.mock import patch

from ledgers import GAMES, long_campaign
from measuring import PLAYAID, ROOT, run

from playaid.base.diagnostics import Findings
from playaid.build.editions import Editions
from playaid.site import publishing
from playaid.site.downloads import Downloads
from playaid.site.tools.saves import save_file, save_of
from playaid.source.locations import Location

sys.path.insert(0, str(ROOT / "tests"))
from browser import chromium, tab

ROWS, TAPS, AIM = 1000, 7, 0.1
# A message that is posted in a frame's callback arrives once that frame is painted.
_TIMER = """() => { window.painted = new Promise((done) => addEventListener("pointerup", ({ timeStamp }) =>
  addEventListener("submit", () => requestAnimationFrame(() => {
    const channel = new MessageChannel();
    channel.port1.onmessage = () => done((performance.now() - timeStamp) / 1000);
    channel.port2.postMessage(0);
  }), { once: true }), { once: true })) }"""
_STORED = "Object.values(localStorage).join('').length"


def app_of(rules, out):
    """Of a site without its downloads, which no page runs."""
    with patch.object(publishing, "build_downloads", lambda wanted, *_: [Downloads(Findings()) for _ in wanted]):
        site = publishing.publish_site([Location.parse(rules)], out).index.parent
    return site / rules.name / "tools" / "play-ledger.html"


def open_with(page, app, exported):
    page.goto(app.as_uri())
    page.locator(".tabs button").last.tap()
    page.locator(".to-games").tap()
    page.locator("input[type=file]").set_input_files(exported)
    page.locator(".saves-list", has_text="Long").wait_for()
    page.goto("about:blank")
    page.goto(app.as_uri())


def add_a_row(page, action, number):
    """Gives the seconds that it took."""
    field, stored = page.locator("[data-field=action]"), page.evaluate(_STORED)
    if field.locator("select").count():
        field.locator("select").select_option(action)
    else:
        field.locator(f"[value={action}]").tap()
    page.evaluate(_TIMER)
    page.locator(".dock button:not([type=button])").tap()
    seconds = page.evaluate("painted")
    if page.locator(".entered .place").first.inner_text() != str(number) or page.evaluate(_STORED) <= stored:
        sys.exit(f"Row {number} was not shown and kept: {page.complaints}")
    return seconds


def main(folder, browser):
    for game, action in zip(GAMES, ("winter", "close"), strict=True):  # each reads much of the journal above it
        rules, fill = ROOT / "rules_src" / game, long_campaign(game, ROWS, folder)
        exported = folder / f"{game}.json"
        exported.write_bytes(
            save_file(save_of(Editions(Location.parse(rules), (), fill).played, game, "ledger", "Long"))
        )
        taps, evals = [], []
        with tab(browser, phone=True) as page:
            open_with(page, app_of(rules, folder / game), exported)
            for at in range(TAPS):  # they take turns, so that a change in the machine's load falls on both alike
                taps.append(add_a_row(page, action, ROWS + at + 1))
                evals.append(run(*PLAYAID, "eval", rules, "show(standings)", "--fill", fill).seconds)
        whole = statistics.median(evals)
        for which, seconds in (("a row, the median", statistics.median(taps)), ("the first row", taps[0])):
            verdict = "met" if seconds / whole <= AIM else "MISSED"
            said = f"{game}: adding {which} ({1000 * seconds:.0f} ms) / eval --fill of {ROWS:,} rows ({whole:.2f} s)"
            print(f"{said} = {seconds / whole:.3g}, aim {AIM:g}: {verdict}", flush=True)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as temporary, chromium() as opened:
        main(Path(temporary), opened)
