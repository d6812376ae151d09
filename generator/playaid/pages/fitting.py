"""The largest type at which a sheet still fits its sides."""

import math
from collections.abc import Callable
from typing import Protocol, TypeVar

from playaid.content.model import Publication
from playaid.diagnostics import Mistake
from playaid.pages.geometry import MIN_FONT_SIZE, Geometry, sheet_geometry
from playaid.paper import Paper
from playaid.rules.model import Document

MAX_FONT_SIZE = 24.0
USUAL_FONT_SIZE = 9.5

_MAX_UNASKED_FONT_SIZE = 13.0  # without `sides`, a short report is not made into a poster
_STEP = 0.05  # points
_FULL_ENOUGH = 0.06  # of a side, left empty
# Text takes room as the square of its size, and a table's rows only as the size itself.
_GROWTH = 1.6
_LEAST_GROWTH = 0.4  # as of a form, whose blank lines keep their height


class Layout(Protocol):
    @property
    def geometry(self) -> Geometry: ...

    @property
    def pages(self) -> int: ...

    @property
    def sides_used(self) -> float:
        """The full pages, and the part of the last one that is filled."""


Fitted = TypeVar("Fitted", bound=Layout)


def fit_sheet(publication: Publication, paper: Paper, lay_out: Callable[[Geometry], Fitted], most: int = 4) -> Fitted:
    """It takes at `most` so many layouts, unless none of them fits."""
    pages = publication.format

    def at(size: float, columns: int | None) -> Fitted:
        return lay_out(sheet_geometry(paper, pages.is_landscape, columns, size))

    layout = at(USUAL_FONT_SIZE, pages.columns)
    sides = pages.sides or layout.pages
    largest = MAX_FONT_SIZE if pages.sides else _MAX_UNASKED_FONT_SIZE
    # The columns are settled from the first estimate: changing them later would make the search jump.
    first = _estimate(layout, None, sides - _FULL_ENOUGH / 2, largest)
    columns = sheet_geometry(paper, pages.is_landscape, pages.columns, first).columns
    tried = [layout]
    while True:
        alike = [its for its in tried if its.geometry.columns == columns]
        fitting, too_large = ([its for its in alike if (its.pages <= sides) == fits] for fits in (True, False))
        best = min((its for its in tried if its.pages <= sides), key=lambda its: -its.sides_used, default=None)
        if best and (sides - best.sides_used <= _FULL_ENOUGH or len(tried) >= most):
            return best
        below, above = max(fitting, key=_size, default=None), min(too_large, key=_size, default=None)
        # Each time that it runs over, the aim is further from the edge.
        aim = sides - _FULL_ENOUGH * 2 ** (len([its for its in too_large if its is not layout]) - 1)
        near = below or above or layout
        other = above if below and above else next((its for its in reversed(alike) if its is not near), None)
        size = _estimate(near, other, aim, largest)
        if above:
            size = max(MIN_FONT_SIZE, min(size, _size(above) - _STEP))
        if (below and size <= _size(below)) or (above and size >= _size(above)):
            if best:
                return best
            raise _overflow(publication.document, above or layout, sides)
        tried.append(at(size, columns))


def _size(layout: Layout) -> float:
    return layout.geometry.font_size


def _estimate(near: Layout, other: Layout | None, sides: float, largest: float) -> float:
    """The size that takes up so many sides. Two layouts show how fast this sheet grows."""
    used = max(near.sides_used, 0.01)
    growth = _GROWTH
    if other and _size(other) != _size(near):
        growth = math.log(max(other.sides_used, 0.01) / used) / math.log(_size(other) / _size(near))
    growth = max(growth, _LEAST_GROWTH)
    size = _size(near) * (max(sides, 0.01) / used) ** (1 / growth)
    return min(largest, max(MIN_FONT_SIZE, round(math.floor(size / _STEP) * _STEP, 2)))


def _overflow(document: Document, layout: Layout, sides: int) -> Mistake:
    used = max(layout.sides_used, sides + 0.01)
    message = (
        f"`{document.id}` does not fit on {sides} side{'s' * (sides > 1)}: even at {MIN_FONT_SIZE:g} pt "
        f"it takes {used:.2f} sides, {math.ceil(100 * (used / sides - 1))}% too much."
    )
    return Mistake(
        "sheet-overflow", message, f"Cut some text or columns, or give it `sides: {layout.pages}`.", document.place
    )
