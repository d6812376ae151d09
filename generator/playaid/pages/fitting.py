"""The largest type at which a sheet still fits its sides."""

import math
from collections.abc import Callable

from playaid.diagnostics import Mistake
from playaid.pages.engine import Layout
from playaid.pages.geometry import MIN_FONT_SIZE, Geometry, sheet_geometry
from playaid.paper import Paper
from playaid.rules.model import Document

MAX_FONT_SIZE = 24.0
USUAL_FONT_SIZE = 9.5

_MAX_UNASKED_FONT_SIZE = 13.0  # without `sides`, a short report is not made into a poster
_MAX_LAYOUTS = 7
_FULL_ENOUGH = 0.06  # of a side, left empty
# Text takes room as the square of its size, and a table's rows only as the size itself.
_GROWTH = 1.6


def fit_sheet(document: Document, paper: Paper, lay_out: Callable[[Geometry], Layout]) -> Layout:
    def at(size: float, columns: int | None) -> Layout:
        return lay_out(sheet_geometry(paper, document.landscape, columns, size))

    layout = at(USUAL_FONT_SIZE, document.columns)
    sides = document.sides or layout.pages
    largest = MAX_FONT_SIZE if document.sides else _MAX_UNASKED_FONT_SIZE
    # The columns are settled from the first estimate: changing them later would make the search jump.
    columns = sheet_geometry(paper, document.landscape, document.columns, _estimate(layout, sides, largest)).columns
    best, too_large = None, math.inf
    for done in range(1, _MAX_LAYOUTS + 1):
        size = layout.geometry.font_size
        if layout.pages <= sides and (best is None or size > best.geometry.font_size or done == 2):
            best = layout
        elif layout.pages > sides and (layout.geometry.columns == columns):
            too_large = min(too_large, size)
        fits_at = best.geometry.font_size if best else MIN_FONT_SIZE - 0.05
        following = _estimate(layout, sides, largest)
        if not fits_at < following < too_large:
            following = math.floor(10 * (fits_at + min(too_large, largest))) / 20
        if (
            (best and sides - best.sides_used <= _FULL_ENOUGH)
            or not fits_at < following < too_large
            or done == _MAX_LAYOUTS
        ):
            break
        layout = at(following, columns)
    if best is None and too_large > MIN_FONT_SIZE:
        layout = at(MIN_FONT_SIZE, columns)
    if best is None and layout.pages > sides:
        raise _overflow(document, layout, sides)
    return best or layout


def _estimate(layout: Layout, sides: int, largest: float) -> float:
    size = layout.geometry.font_size * ((sides - _FULL_ENOUGH / 2) / max(layout.sides_used, 0.01)) ** (1 / _GROWTH)
    return min(largest, max(MIN_FONT_SIZE, math.floor(size * 20) / 20))


def _overflow(document: Document, layout: Layout, sides: int) -> Mistake:
    used = max(layout.sides_used, sides + 0.01)
    message = (
        f"`{document.id}` does not fit on {sides} side{'s' * (sides > 1)}: even at {MIN_FONT_SIZE:g} pt "
        f"it takes {used:.2f} sides, {math.ceil(100 * (used / sides - 1))}% too much."
    )
    return Mistake(
        "sheet-overflow", message, f"Cut some text or columns, or give it `sides: {layout.pages}`.", document.place
    )
