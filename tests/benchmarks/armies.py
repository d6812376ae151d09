"""Adding a unit on a phone, from a list of 170 units and 320 options, against `check --fill` of the same army."""

import sys
import tempfile
from pathlib import Path

from measuring import PLAYAID, ROOT, Run, best_of, report

sys.path.append(str(ROOT / "tests"))
from army_pages import Builder, show, write_catalogue
from browser import chromium, tab

ARMY = [{"unit": f"Unit {at}", "models": 3} for at in range(20)]
# Seconds until the tap is painted, and until every unit of the list has been tried again.
TAPPED = """async (button) => {
  const start = performance.now(), painted = () => new Promise(done => requestAnimationFrame(() => setTimeout(done)));
  button.click();
  await painted();
  const first = performance.now();
  while (document.querySelector("[aria-busy=true]")) await painted();
  return [first, performance.now()].map(it => (it - start) / 1000);
}"""

with tempfile.TemporaryDirectory() as temporary, chromium() as browser, tab(browser, phone=True) as page:
    folder = write_catalogue(Path(temporary, "large"))
    builder = Builder(folder, "force", Path(temporary, "site"))
    show(builder.open(page, ARMY), "add")
    taps = [page.get_by_label(f"Add Unit {at}", exact=True).evaluate(TAPPED) for at in range(20, 25)]
    (checked,) = best_of(3, (*PLAYAID, "check", folder, "--fill", builder.fill(Path(temporary, "army"), ARMY)))
    for work, seconds in zip(
        ("a unit is added", "all 170 are tried again"), map(min, zip(*taps, strict=True)), strict=True
    ):
        report(work, Run(seconds, 0), "check --fill", checked)
