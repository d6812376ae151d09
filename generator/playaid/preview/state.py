"""What the preview has to show: the last good pages, and the mistakes made since."""

import os
import threading
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager

from playaid.build.proofreading import checked_and_proofread
from playaid.diagnostics import Diagnostic, Findings, Place, PlayaidError
from playaid.editions import Editions
from playaid.preview.overlay import OWN_FILES, SCRIPT, empty_page, overlay
from playaid.site.fonts import whole_font
from playaid.site.game import read_game
from playaid.site.rendering import GameSite, Surroundings
from playaid.source.locations import Location

Tell = Callable[[Sequence[Diagnostic]], None]


class Preview:
    """Safe to share between threads. `tell` is given the findings of each save, and of a page that then fails."""

    def __init__(self, location: Location, amendments: Sequence[str], language: str | None, tell: Tell) -> None:
        self._location, self._amendments, self._language, self._tell = location, amendments, language, tell
        self._site: GameSite | None = None
        self._good: dict[str, tuple[bytes, GameSite]] = {}  # each page, and what it was last made from
        self._findings: list[Diagnostic] = []
        self._working, self._changed = threading.Lock(), threading.Condition()
        self._version = ""

    def refresh(self) -> None:
        with self._working:
            with _collecting(findings := Findings()):
                editions = Editions(self._location, self._amendments, None, self._language)
                findings.extend(checked_and_proofread(editions))
                findings.stop_on_errors()
                game = read_game(editions, findings)
                findings.stop_on_errors()
                self._site = GameSite(game, whole_font, Surroundings(scripts=[SCRIPT]))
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
        with self._working:
            site, failure = self._site, Findings()
            exists = site is None or name in site.names
            if site and exists and self._good.get(name, (b"", None))[1] is not site:
                with _collecting(failure):
                    self._good[name] = site.render(name), site
                if failure.has_errors:
                    self._tell(list(failure))
            html = self._good[name][0] if exists and name in self._good else empty_page(is_missing=not exists)
            return html + overlay(self._location, [*failure, *self._findings], self._version), exists

    def file(self, name: str) -> bytes | None:
        """One that a page loads. Only what was made in memory can be had, so no address leads to the disk."""
        with self._working:
            sites = filter(None, [self._site, *(site for _, site in self._good.values())])
            holders = [OWN_FILES, *(site.assets.files for site in sites)]
            return next((files[name] for files in holders if name in files), None)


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
