"""A table's header, on one line or several, and the merged cells that give it its shape."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from playaid.importers.spreadsheets.lines import LOOKED_AT, Line, are_numbers, columns_of, dense, header_at, values_in
from playaid.source.formats.grids import Failed, Grid, units_in
from playaid.source.formats.literals import looks_like_number

_MOST_LINES = 3
_ROLL = re.compile(r"\d{1,3}(\+| ?[-–à] ?\d{1,3})?")


class Heading(NamedTuple):
    label: str
    under: str = ""
    unit: str = ""


class Merges:
    def __init__(self, grid: Grid) -> None:
        self.areas = {(rows.start, columns.start): (rows, columns) for rows, columns in grid.sheet.merges}

    def down(self, line: Line, column: int) -> range:
        """The rows that the line's cell covers."""
        return area[0] if (area := self.areas.get((line.row, column))) else range(line.row, line.row + 1)

    def across(self, line: Line, column: int) -> range:
        return area[1] if (area := self.areas.get((line.row, column))) else range(column, column + 1)


def header_lines(lines: Sequence[Line], merges: Merges) -> slice:
    top = header_at(lines)
    bottom, left = top + 1, min(its.left for its in lines[top : top + 2])
    while top and bottom - top < _MOST_LINES and _is_an_upper_line(lines[top - 1], lines[top], left, merges):
        top -= 1
    while bottom < min(len(lines) - 1, top + _MOST_LINES):
        if not _goes_on(lines[top:bottom], lines[bottom : bottom + LOOKED_AT], merges):
            break
        bottom += 1
    return slice(top, bottom)


def headings_in(header: Sequence[Line], columns: Sequence[int], merges: Merges) -> dict[int, Heading]:
    """By column. What stands over one column alone is part of its label."""
    stacks: dict[int, list[str]] = {at: [] for at in columns}
    for line, lower in zip(header, [*header[1:], Line(0, {})], strict=True):
        for start, cell in line.cells.items():
            span = merges.across(line, start)
            covered = [start, *(at for at in columns if at in span[1:] and at not in line.cells)]
            # A CSV file shows a merged cell as a word with gaps after it.
            while len(span) == 1 and start in lower.cells and covered[-1] + 1 in lower.cells.keys() - line.cells.keys():
                covered.append(covered[-1] + 1)
            for at in () if isinstance(cell, Failed) else covered:
                stacks[at].append(" ".join(cell.split()))
    uppers = [stack[:-1] for stack in stacks.values()]
    return {
        at: Heading(stack[-1], " – ".join(stack[:-1])) if uppers.count(stack[:-1]) > 1 else Heading(" ".join(stack))
        for at, stack in stacks.items()
        if stack
    }


def starts_a_list_of_rolls(line: Line, rows: Sequence[Line]) -> bool:
    """Such a table often has no header."""
    rolls = [its.cells.get(line.left, "") for its in (line, *rows[:2])]
    has_words = any(re.search(r"[^\W\d]{2}", its) for its in line.cells.values())
    return bool(rows) and has_words and all(map(_ROLL.fullmatch, rolls))


def could_be_a_row(line: Line, rows: Sequence[Line]) -> bool:
    """It has a name, and then numbers over numbers."""
    others = [at for at in line.cells if at != line.left]
    is_named = [line.left] == columns_of(rows)[:1] and not looks_like_number(line.first)
    return is_named and bool(others) and all(are_numbers([line, *rows], at) for at in others)


def _is_an_upper_line(line: Line, lower: Line, left: int, merges: Merges) -> bool:
    """A merged cell alone at the left is a title."""
    is_title = len(line.cells) == 1 and line.left <= left
    return line.row == lower.row - 1 and not is_title and any(len(merges.across(line, at)) > 1 for at in line.cells)


def _goes_on(header: Sequence[Line], below: Sequence[Line], merges: Merges) -> bool:
    """As when `Combat` stands over `Melee` and `Shooting`, in a merged cell or with a gap after it."""
    last, (line, *rows) = header[-1], below
    if any(line.row in merges.down(its, at) for its in header for at in its.cells):
        return True
    spans = ([at for at in line.cells if at in merges.across(last, start)] for start in last.cells)
    parted = [at for span in spans if len(span) > 1 for at in span]
    if parted and line.left > columns_of(rows)[0]:
        return True
    if any(looks_like_number(its) or isinstance(its, Failed) for its in line.cells.values()):
        return False
    over_figures = sum(any(_has_digits(its) or its in "-–—" for its in values_in(rows, at)) for at in parted)
    if 2 * over_figures > len(parted) and not any(map(_has_digits, line.cells.values())):
        return True
    gaps = [at for at in line.cells if not any(at in its.cells for its in header)]
    return any(are_numbers(rows, at) for at in gaps) and not units_in(dense(below))


def _has_digits(text: str) -> bool:
    return any(map(str.isdigit, text))
