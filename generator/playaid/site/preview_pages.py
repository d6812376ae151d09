"""What the preview has to show: the last good pages, and over them the mistakes made since, with their source lines."""

import os
import threading
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from functools import cache

from playaid.base.diagnostics import Diagnostic, Findings, Mistake, Place, PlayaidError
from playaid.base.shipped import TEMPLATES
from playaid.build.checking import checked_and_proofread
from playaid.build.editions import Editions
from playaid.rules.model import Theme
from playaid.site.assets import whole_font
from playaid.site.game import read_game
from playaid.site.html_pages import GameSite, Surroundings
from playaid.site.look import guarded
from playaid.source.locations import Location
from playaid.themes.templates import render

OnFindings = Callable[[Sequence[Diagnostic]], None]

_SCRIPT = "/preview/reload.js"
_OWN_FILES = {
    f"preview/{name}": (TEMPLATES / "site" / "preview" / name).read_bytes() for name in ("reload.js", "overlay.css")
}

_MOST_SHOWN = 50
_LONGEST_LINE = 400
_NOT_TEXT = (".xlsx", ".xls", ".ods", ".png", ".jpg", ".jpeg", ".gif", ".webp", ".ttf")


class Preview:
    """Safe to share between threads. `tell` is given the findings of each save, and of a page that then fails."""

    def __init__(self, location: Location, amendments: Sequence[str], language: str | None, tell: OnFindings) -> None:
        self._location, self._amendments, self._language, self._tell = location, amendments, language, tell
        self._site: GameSite | None = None
        self._last_good: dict[str, tuple[bytes, GameSite]] = {}  # each page, and what it was last made from
        self._findings: list[Diagnostic] = []
        self._lock, self._changed = threading.Lock(), threading.Condition()
        self._version = ""

    def refresh(self) -> None:
        with self._lock:
            with _collecting(findings := Findings()):
                editions = Editions(self._location, self._amendments, None, self._language)
                findings.extend(checked_and_proofread(editions))
                findings.stop_on_errors()
                game = read_game(editions, findings)
                findings.stop_on_errors()
                self._site = GameSite(game, whole_font, Surroundings(scripts=[_SCRIPT]))
            self._findings = list(findings)
            with self._changed:
                self._version = os.urandom(8).hex()  # not a count, or a page would miss that the server has restarted
                self._changed.notify_all()
            self._tell(self._findings)

    def version_after(self, seen: str, seconds: float) -> str:
        """Waits that long for another than the one seen."""
        with self._changed:
            self._changed.wait_for(lambda: self._version != seen, seconds)
            return self._version

    def page(self, name: str) -> tuple[bytes, bool]:
        """With the mistakes over it, and whether there is such a page. It is made only when asked for."""
        with self._lock:
            site, failure = self._site, Findings()
            exists = site is None or name in site.names
            if site and exists and self._last_good.get(name, (b"", None))[1] is not site:
                with _collecting(failure):
                    self._last_good[name] = site.render(name), site
                if failure.has_errors:
                    self._tell(list(failure))
            html = (
                self._last_good[name][0] if exists and name in self._last_good else _empty_page(is_missing=not exists)
            )
            return html + overlay(self._location, [*failure, *self._findings], self._version), exists

    def file(self, name: str) -> bytes | None:
        """One that a page loads. Only what was made in memory can be had, so no address leads to the disk."""
        with self._lock:
            sites = filter(None, [self._site, *(site for _, site in self._last_good.values())])
            holders = [_OWN_FILES, *(site.assets.files for site in sites)]
            return next((files[name] for files in holders if name in files), None)


def overlay(location: Location, diagnostics: Sequence[Diagnostic], version: str) -> bytes:
    @cache
    def lines_of(file: str) -> list[str]:
        try:
            return [] if file.lower().endswith(_NOT_TEXT) else location.folder.read_text(file).split("\n")
        except (Mistake, PlayaidError):
            return []

    def around(found: Diagnostic) -> list[tuple[int, str]]:
        first = max(1, found.line - 1)
        near = enumerate(lines_of(found.file)[first - 1 : found.line + 1], first)
        return [(at, line[:_LONGEST_LINE]) for at, line in near if line.strip() or at == found.line]

    errors_first = sorted(diagnostics, key=lambda found: found.severity != "error")
    errors = sum(found.severity == "error" for found in diagnostics)
    return render(
        Theme(),
        "site/preview/overlay.html",
        version=version,
        errors=errors,
        warnings=len(diagnostics) - errors,
        shown=[(found, around(found)) for found in errors_first[:_MOST_SHOWN]],
    ).encode(errors="backslashreplace")


@contextmanager
def _collecting(findings: Findings) -> Iterator[None]:
    try:
        with findings.catching(Place(".")):
            yield
    except PlayaidError as error:
        findings.extend(error.diagnostics)
    except Exception as error:  # whatever a half-typed file brings about, the next save may mend
        hint = "Undo your last change. This is a fault in playaid: `playaid build` prints what its makers need."
        findings.error("preview-failed", Place("."), f"The preview could not be made: {error!r}.", hint)


def _empty_page(*, is_missing: bool) -> bytes:
    return guarded(render(Theme(), "site/preview/empty.html", is_missing=is_missing), "en", [_SCRIPT])
