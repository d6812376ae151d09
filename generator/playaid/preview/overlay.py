"""What the preview adds to a page: its mistakes, each with the lines of the source around it."""

from collections.abc import Sequence
from functools import cache

from playaid.diagnostics import Diagnostic, Mistake, PlayaidError
from playaid.rules.model import Theme
from playaid.shipped import TEMPLATES
from playaid.site.look import guarded
from playaid.source.locations import Location
from playaid.theming import render

SCRIPT = "/preview/reload.js"
OWN_FILES = {
    f"preview/{name}": (TEMPLATES / "site" / "preview" / name).read_bytes() for name in ("reload.js", "overlay.css")
}

_MOST_SHOWN = 50
_LONGEST_LINE = 400
_NOT_TEXT = (".xlsx", ".xls", ".ods", ".png", ".jpg", ".jpeg", ".gif", ".webp", ".ttf")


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


def empty_page(*, is_missing: bool) -> bytes:
    return guarded(render(Theme(), "site/preview/empty.html", is_missing=is_missing), "en", [SCRIPT])
