"""A sheet's filled lines, and how they fall into tables: side by side, or one below another."""

import re
from collections.abc import Iterable, Iterator, Sequence
from fractions import Fraction
from itertools import groupby, pairwise
from typing import NamedTuple

from playaid.base.spelling import fold
from playaid.importers.spelling import decimal
from playaid.source.formats.grids import Failed, Grid, find_header
from playaid.source.formats.literals import looks_like_number
from playaid.source.formats.raw import Stored, Text

LOOKED_AT = 20  # lines, to tell what a column holds

_LONGEST_HEADER = 40
_A_VALUE = re.compile(r"(?i)x|n/?a|.*\d.*")


class Line(NamedTuple):
    row: int
    cells: dict[int, Text]  # the filled ones, by column

    @property
    def left(self) -> int:
        return min(self.cells)

    @property
    def first(self) -> Text:
        return self.cells[self.left]

    @property
    def is_all_words(self) -> bool:
        return all(
            len(its) <= _LONGEST_HEADER and re.search(r"[^\W\d]|#", its) and not isinstance(its, Failed)
            for its in self.cells.values()
        )

    def repeats(self, header: "Line") -> bool:
        """A copy of a header may have gained or lost a word."""
        same = sum(fold(its) == fold(header.cells.get(at, "")) for at, its in self.cells.items() if at in header.cells)
        return self.cells == header.cells or (same > 2 and same >= 0.75 * max(len(self.cells), len(header.cells)))


def tables_in(grid: Grid) -> list[list[Line]]:
    """The lines of each. A line of nothing but errors is in none."""
    lines = [its for its in _lines_of(grid) if not all(isinstance(cell, Failed) for cell in its.cells.values())]
    return [part for side in _side_by_side(lines) for band in _one_below_another(side) for part in _side_by_side(band)]


def header_at(lines: Sequence[Line]) -> int:
    """Lines such as `Author: | Anne` may stand above it, and it is then the first to be wider."""
    top = lines[:LOOKED_AT]
    at = len(top) - len(find_header(Grid(top[0].first.place, dense(top)), ()).lines) - 1
    first = top[at]
    later = next((its for its in range(at + 1, len(top) - 1) if len(top[its].cells) > len(first.cells)), at)
    wider, below = top[later], top[later + 1 :]
    if later == at or any(map(looks_like_number, wider.cells.values())):
        return at
    has_a_blank_corner = wider.cells.keys() - first.cells.keys() == {wider.left}
    stays_wide = any(len(its.cells) > len(first.cells) for its in below)
    is_apart = wider.row > top[later - 1].row + 1 and len(wider.cells) > 1.4 * len(first.cells)
    is_labelled = len(first.cells) == 2 and first.first.endswith(":")
    return later if (is_apart or is_labelled) and stays_wide and not has_a_blank_corner else at


def columns_of(lines: Iterable[Line]) -> list[int]:
    return sorted({column for line in lines for column in line.cells})


def dense(lines: Sequence[Line]) -> tuple[tuple[Text, ...], ...]:
    """With a cell for each of their columns."""
    columns = columns_of(lines)
    return tuple(tuple(line.cells.get(at) or Text("", line.first.place) for at in columns) for line in lines)


def within(lines: Iterable[Line], columns: Iterable[int]) -> list[Line]:
    wanted = set(columns)
    parts = (Line(line.row, {at: its for at, its in line.cells.items() if at in wanted}) for line in lines)
    return [part for part in parts if part.cells]


def values_in(lines: Iterable[Line], column: int) -> list[Text]:
    return [its for line in lines if (its := line.cells.get(column)) and not isinstance(its, Failed)]


def are_numbers(lines: Iterable[Line], column: int) -> bool:
    cells = values_in(lines, column)
    return bool(cells) and all(map(looks_like_number, cells))


def _lines_of(grid: Grid) -> Iterator[Line]:
    for row, line in zip(grid.rows, grid.lines, strict=True):
        cells = {column: cell for column, cell in zip(grid.columns, line, strict=False) if cell}
        for column, cell in cells.items() if grid.sheet.percents else ():
            if (row, column) in grid.sheet.percents and isinstance(cell, Stored) and looks_like_number(cell):
                cells[column] = Stored(f"{decimal(Fraction(cell) * 100)}%", cell.place)
        yield Line(row, cells)


def _side_by_side(lines: Sequence[Line]) -> Iterator[list[Line]]:
    """An empty column parts two tables, or merely airs one."""
    runs = [[at for _, at in run] for _, run in groupby(enumerate(columns_of(lines)), lambda its: its[1] - its[0])]
    groups, leader = runs[:1], list[Line]()
    for before, run in pairwise(runs):
        leader = leader or (within(lines, before) if len(before) > 1 else [])
        if leader and len(run) > 1 and _stands_apart(leader, part := within(lines, run)):
            groups, leader = [*groups, run], part
        else:
            groups[-1] = groups[-1] + run
    return (within(lines, columns) for columns in groups)


def _stands_apart(left: Sequence[Line], right: Sequence[Line]) -> bool:
    left, (header, *rows) = left[header_at(left) :], right[header_at(right) :]
    if not (rows and header.is_all_words and all(len(its.cells) >= 0.7 * len(header.cells) > 1 for its in rows[:3])):
        return False
    if header.row != left[0].row:
        return abs(header.row - left[0].row) > 1 or rows[-1].row != left[-1].row
    if are_numbers(rows, header.left):
        return False
    is_shorter = len(rows) + 1 < len(left) and rows[-1].row == left[len(rows)].row
    has_numbers = any(are_numbers(rows, at) for at in header.cells)
    return fold(header.first) == fold(left[0].first) or rows[-1].row > left[-1].row or (is_shorter and has_numbers)


def _one_below_another(lines: Sequence[Line]) -> Iterator[Sequence[Line]]:
    """A new table starts after an empty row, with its header or with a title just above that."""
    start, header = 0, header_at(lines)
    for at in range(header + 2, len(lines) - 1):
        if at > header + 1 and lines[at].row > lines[at - 1].row + 1:
            has_title, above = len(lines[at].cells) == 1, lines[max(header + 1, at - LOOKED_AT) : at]
            if _is_a_new_header(lines[header], above, lines[at + has_title : at + 5], has_title=has_title):
                yield lines[start:at]
                start, header = at, at + has_title
    yield lines[start:]


def _is_a_new_header(old: Line, above: Sequence[Line], below: Sequence[Line], *, has_title: bool) -> bool:
    """It takes two signs: one word among numbers may be a row's `varies`."""
    line, *rows = below
    if len(line.cells) < 2 or not rows or line.repeats(old) or not line.is_all_words:
        return False
    if any(_A_VALUE.fullmatch(its) for at, its in line.cells.items() if at != line.left):
        return False
    over_numbers = sum(are_numbers(rows, at) or are_numbers(above, at) for at in line.cells)
    shared = len({*map(fold, line.cells.values())} & {*map(fold, old.cells.values())})
    shape = line.cells.keys()
    has_its_own_shape = rows[0].cells.keys() == shape and all(its.cells.keys() != shape for its in (old, *above))
    return over_numbers + shared + has_title + has_its_own_shape > 1
