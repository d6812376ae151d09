"""Fitting a table to the room that it has."""

from dataclasses import dataclass, replace

from playaid.content.model import Line, PrintedTable
from playaid.fonts import Faces
from playaid.pages.geometry import MIN_FONT_SIZE, Geometry
from playaid.pages.widths import Measure, row_heights, share_out

_LINES_KEPT_WHOLE = 14
_BLANK_LINES_KEPT_WHOLE = 30


@dataclass(frozen=True)
class FittedTable(PrintedTable):
    shares: tuple[float, ...] = ()  # of each column, in percent
    width: float = 100  # in percent of the room
    font_size: float = MIN_FONT_SIZE
    has_tall_rows: bool = False  # they may break, since one that is taller than its column would be lost
    is_short: bool = True  # it is not to break across columns or pages


class TableFitter:
    """Keeps each table's measures, since a sheet is fitted at several sizes."""

    def __init__(self, faces: Faces) -> None:
        self._faces = faces
        self._measures: dict[int, list[Measure]] = {}

    def needs_the_page(self, table: PrintedTable, page: Geometry) -> bool:
        """Whether a column would cramp it, or a table of many columns would take more paper there."""
        measures = self._measures_of(table)
        narrow, wide = (room / page.table_font_size for room in (page.column_width, page.body_width))
        if sum(measure.fair for measure in measures) > narrow:
            return True
        if len(measures) < 4 or sum(measure.most for measure in measures) <= narrow:
            return False
        in_column, across = (sum(row_heights(measures, share_out(measures, room))[1:]) for room in (narrow, wide))
        return in_column > max(page.columns * across, _LINES_KEPT_WHOLE)

    def fit(self, table: PrintedTable, room: float, font_size: float) -> list[FittedTable]:
        """One table or, where even the smallest type leaves it too wide, several that repeat its first column."""
        measures = self._measures_of(table)
        size = max(MIN_FONT_SIZE, min(font_size, room / (sum(measure.writable for measure in measures) or 1)))
        groups, fitted = _groups(measures, room / size + 0.001), []
        for group in groups:
            part = _only(table, group, is_last=group is groups[-1]) if len(groups) > 1 else table
            chosen = [measures[at] for at in group]
            widths = share_out(chosen, room / size)
            heights = row_heights(chosen, widths)
            lines = max(len(part.lines), sum(heights[1:]))
            fitted.append(
                FittedTable(
                    **vars(part),
                    shares=tuple(100 * width / sum(widths) for width in widths),
                    width=min(100, 100 * sum(widths) * size / room),
                    font_size=size,
                    has_tall_rows=max(heights) > _LINES_KEPT_WHOLE * 2,
                    is_short=lines <= _LINES_KEPT_WHOLE and part.blank_lines <= _BLANK_LINES_KEPT_WHOLE,
                )
            )
        return fitted

    def _measures_of(self, table: PrintedTable) -> list[Measure]:
        if id(table) not in self._measures:
            self._measures[id(table)] = [Measure(table, at, self._faces) for at in range(len(table.columns))]
        return self._measures[id(table)]


def _groups(measures: list[Measure], room: float) -> list[list[int]]:
    groups = [[0]] if measures else []
    for at in range(1, len(measures)):
        if len(groups[-1]) > 1 and sum(measures[other].least for other in (*groups[-1], at)) > room:
            groups.append([0])
        groups[-1].append(at)
    return groups


def _only(table: PrintedTable, columns: list[int], *, is_last: bool) -> PrintedTable:
    lines = tuple(line if line.is_group else Line(tuple(line.cells[at] for at in columns)) for line in table.lines)
    chosen = tuple(table.columns[at] for at in columns)
    return replace(table, columns=chosen, lines=lines, notes=table.notes if is_last else ())
