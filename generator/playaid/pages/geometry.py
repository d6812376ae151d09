"""The page and its columns, in points."""

from dataclasses import dataclass

from playaid.content.model import Figure
from playaid.paper import MM, Paper, paper_size

MIN_FONT_SIZE = 7.0

_USUAL_BESIDE, _WIDEST_BESIDE = 0.35, 0.65  # of the room, for a picture beside its text
_NARROW, _WIDE = 175 * MM, 230 * MM  # between them, a book's page has its usual type and margins


@dataclass(frozen=True)
class Geometry:
    width: float
    height: float
    top: float
    side: float
    bottom: float
    columns: int
    gap: float
    font_size: float
    table_font_size: float

    @property
    def body_width(self) -> float:
        return self.width - 2 * self.side

    @property
    def body_height(self) -> float:
        return self.height - self.top - self.bottom

    @property
    def tallest_picture(self) -> float:
        return 0.85 * self.body_height

    @property
    def column_width(self) -> float:
        return (self.body_width - (self.columns - 1) * self.gap) / self.columns

    def picture_width(self, figure: Figure, room: float) -> float:
        if not (image := figure.image):
            return room / 3 if figure.placing in ("left", "right") else room
        asked = figure.width or figure.share * room or (room if figure.placing == "wide" else image.width)
        if figure.placing in ("left", "right"):
            room *= _WIDEST_BESIDE if figure.width or figure.share else _USUAL_BESIDE
        return min(asked, room, self.tallest_picture * image.width / image.height)


def book_geometry(paper: Paper, columns: int | None) -> Geometry:
    return _book_page(*paper_size(paper), columns)


def booklet_geometry(paper: Paper) -> Geometry:
    """Half a sheet. It is set at that size: a whole page shrunk to it would be too small to read."""
    width, height = sorted(paper_size(paper))
    return _book_page(height / 2, width, None)


def _book_page(width: float, height: float, columns: int | None) -> Geometry:
    """Left to choose, a small page has one column. A large one has larger type."""
    if width < _NARROW:
        side, size = (12 * MM, 9.5) if width > 120 * MM else (8 * MM, 8.5)
        return Geometry(width, height, 18 * MM, side, 17 * MM, columns or 1, 6 * MM, size, size - 1)
    zoom = max(1, min(width, height) / _WIDE)
    side, size = (30 * MM, 11.0) if columns == 1 else (17 * MM, 10.0)
    top, side, bottom, gap, size = (its * zoom for its in (22 * MM, side, 20 * MM, 7 * MM, size))
    return Geometry(width, height, top, side, bottom, columns or 2, gap, size, size - 1)


def sheet_geometry(paper: Paper, landscape: bool, columns: int | None, font_size: float) -> Geometry:
    """Margins are as narrow as home printers allow. Left to choose, columns are about 27 ems wide."""
    width, height = sorted(paper_size(paper), reverse=True) if landscape else paper_size(paper)
    columns = columns or max(1, min(5, round((width - 20 * MM) / (27 * font_size))))
    return Geometry(width, height, 9 * MM, 10 * MM, 14 * MM, columns, 4.5 * MM, font_size, font_size)
