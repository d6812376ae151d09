"""Fitting a table to the room that it has."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from itertools import groupby

from playaid.content.footnotes import is_note
from playaid.content.model import Line, Part, PrintedTable, Tag, rewritten
from playaid.fonts import Faces
from playaid.pages.geometry import MIN_FONT_SIZE, Geometry
from playaid.pages.widths import Measure, row_heights, share_out

_LINES_KEPT_WHOLE = 14
_BLANK_LINES_KEPT_WHOLE = 30
_LINE, _ROW_PADDING = 1.2, 0.5  # in ems
_BLANK_LINE = 19  # in points


@dataclass(frozen=True)
class FittedTable(PrintedTable):
    shares: tuple[float, ...] = ()  # of each column, in percent
    width: float = 100  # in percent of the room
    font_size: float = MIN_FONT_SIZE
    has_tall_rows: bool = False  # they may break, since one that is taller than its column would be lost
    is_short: bool = True  # it is not to break across columns or pages
    height: float = 0  # about, in points
    tallest_row: float = 0


class TableFitter:
    """Keeps each table's measures, since a sheet is fitted at several sizes."""

    def __init__(self, faces: Faces) -> None:
        self.faces = faces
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
        groups, fitted, noted = _groups(measures, room / size + 0.001), [], set[int]()
        for group in groups:
            part = _noted_once(_only(table, group, is_last=group is groups[-1]), noted) if len(groups) > 1 else table
            chosen = [measures[at] for at in group]
            widths = share_out(chosen, room / size)
            heights = row_heights(chosen, widths)
            lines = max(len(part.lines), sum(heights[1:]))
            sampled = sum(_ROW_PADDING + _LINE * its for its in heights[1:]) / max(1, len(heights) - 1)
            ems = _LINE * (heights[0] + 3) + sampled * len(part.lines) + part.blank_lines * (_BLANK_LINE / size)
            fitted.append(
                FittedTable(
                    **vars(part),
                    shares=tuple(100 * width / sum(widths) for width in widths),
                    width=min(100, 100 * sum(widths) * size / room),
                    font_size=size,
                    has_tall_rows=max(heights) > _LINES_KEPT_WHOLE * 2,
                    is_short=lines <= _LINES_KEPT_WHOLE and part.blank_lines <= _BLANK_LINES_KEPT_WHOLE,
                    height=ems * size,
                    tallest_row=_LINE
                    * size
                    * max(its.tallest(width) for its, width in zip(chosen, widths, strict=True)),
                )
            )
        return fitted

    def _measures_of(self, table: PrintedTable) -> list[Measure]:
        if id(table) not in self._measures:
            self._measures[id(table)] = [Measure(table, at, self.faces) for at in range(len(table.columns))]
        return self._measures[id(table)]


def _groups(measures: list[Measure], room: float) -> list[list[int]]:
    groups = [[0]] if measures else []
    for at in range(1, len(measures)):
        if len(groups[-1]) > 1 and sum(measures[other].least for other in (*groups[-1], at)) > room:
            groups.append([0])
        groups[-1].append(at)
    return groups


def _only(table: PrintedTable, columns: list[int], *, is_last: bool) -> PrintedTable:
    """A cell that is merged across the cut is printed on both sides of it."""
    owners = [at for at, column in enumerate(table.columns) if column.span]
    headings = _runs(columns, lambda at: max(its for its in owners if its <= at))
    chosen = tuple(
        replace(table.columns[at], heading=table.columns[owner].heading if span else (), span=span)
        for at, (owner, span) in zip(columns, headings, strict=True)
    )
    lines = tuple(line if line.is_group else _cells_in(line, columns) for line in table.lines)
    return replace(table, columns=chosen, lines=lines, notes=table.notes if is_last else ())


def _noted_once(table: PrintedTable, noted: set[int]) -> PrintedTable:
    """A cell that is repeated keeps its footnote's mark only. `noted` has the numbers of the notes printed so far."""

    def once(part: Part) -> list[Part]:
        if not (isinstance(part, Tag) and is_note(part) and part.children):
            return [part]
        is_again = part.start in noted
        noted.add(part.start)
        return [replace(part, children=()) if is_again else part]

    [made] = rewritten([table], once)
    assert isinstance(made, PrintedTable)
    return made


def _cells_in(line: Line, columns: list[int]) -> Line:
    if not line.spans:
        return replace(line, cells=tuple(line.cells[at] for at in columns))
    owners = {at + step: at for at, (across, _) in enumerate(line.spans) for step in range(across)}
    runs = [(owner, span * (owner >= 0)) for owner, span in _runs(columns, lambda at: owners.get(at, -1))]
    return replace(
        line,
        cells=tuple(line.cells[owner] if span else () for owner, span in runs),
        spans=tuple((span, line.spans[owner][1]) if span else (0, 0) for owner, span in runs),
    )


def _runs(columns: list[int], owner_of: Callable[[int], int]) -> list[tuple[int, int]]:
    """For each column, where the cell that covers it starts, and how many columns that now spans from here."""
    runs = ((owner, len(list(run))) for owner, run in groupby(columns, owner_of))
    return [(owner, 0 if step else span) for owner, span in runs for step in range(span)]
