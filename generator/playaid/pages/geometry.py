"""The page and its columns, in points."""

from dataclasses import dataclass

from playaid.paper import MM, Paper, paper_size

MIN_FONT_SIZE = 7.0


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


def book_geometry(paper: Paper, columns: int) -> Geometry:
    side, size = (17 * MM, 10.0) if columns > 1 else (30 * MM, 11.0)
    return Geometry(*paper_size(paper), 22 * MM, side, 20 * MM, columns, 7 * MM, size, size - 1)


def booklet_geometry(paper: Paper) -> Geometry:
    """Half a sheet. It is set at that size: a whole page shrunk to it would be too small to read."""
    width, height = paper_size(paper)
    return Geometry(height / 2, width, 18 * MM, 12 * MM, 17 * MM, 1, 6 * MM, 9.5, 8.5)


def sheet_geometry(paper: Paper, landscape: bool, columns: int | None, font_size: float) -> Geometry:
    """Margins are as narrow as home printers allow. Left to choose, columns are about 27 ems wide."""
    width, height = paper_size(paper)[:: -1 if landscape else 1]
    columns = columns or max(1, min(5, round((width - 20 * MM) / (27 * font_size))))
    return Geometry(width, height, 9 * MM, 10 * MM, 14 * MM, columns, 4.5 * MM, font_size, font_size)
