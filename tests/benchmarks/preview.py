"""From saving a file of a 60-page book to Chromium painting the change, against building that book's PDF."""

import re
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from generated import write_book
from measuring import PLAYAID, ROOT, Run, measures_in, report, run, watched

sys.path.append(str(ROOT / "tests"))
from browser import chromium, tab

PAGES, SAVES = 60, 9
PAINTED = """async (words) => {
  await new Promise(done => document.addEventListener("playaid-patched", done, {once: true}));
  await new Promise(done => requestAnimationFrame(() => setTimeout(done)));
  return document.querySelector("main").textContent.includes(words);
}"""


def until_painted(page, file, words):
    """The save adds a rule, so the menu changes too."""
    text = f"{file.read_text(encoding='utf-8')}\n## {words}\n\nIts text.\n"
    page.evaluate(f"words => {{ window.painted = ({PAINTED})(words); }}", words)
    start = time.perf_counter()
    file.write_text(text, encoding="utf-8")
    if not page.evaluate("window.painted"):
        sys.exit("The preview does not show what was saved.")
    return time.perf_counter() - start


def previewing(book):
    """The median save, with the server's peak memory."""
    command = watched(*PLAYAID, "serve", book, "--port", "0")
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True) as server:
        try:
            address = re.search(r"http://\S+", server.stdout.readline())[0]
            with chromium() as browser, tab(browser) as page:
                page.goto(f"{address}rulebook.html#rule-chapter-8")
                times = [until_painted(page, book / "chapter-8.md", f"New rule {at}") for at in range(SAVES)]
        finally:
            server.terminate()
        return Run(statistics.median(times), measures_in(server.communicate()[1]).mebibytes)


def main(folder):
    book = write_book(folder / "book", PAGES)
    building = run(*PLAYAID, "build", book, "--out", folder / "output")
    report(f"save to refreshed preview, {PAGES} pages", previewing(book), "the PDF build", building, 0.1)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as temporary:
        main(Path(temporary))
