"""Column widths, worked out from the text. WeasyPrint's own search for them is slow, and lets a table overflow."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace

from playaid.content.model import Figure, Line, Part, PrintedTable, Tag, plain
from playaid.pages.fonts import table_text_width
from playaid.pages.geometry import MIN_FONT_SIZE

# All in ems. The padding is that of a cell in the stylesheet, with a little to spare for kerning.
_PADDING = 0.95
_LONGEST_WORD = 16.0  # a longer one is cut
_ROOM_TO_WRITE = 6.0
_LINES_KEPT_WHOLE = 14


@dataclass(frozen=True)
class _Need:
    least: float  # the longest word
    fair: float  # cells wrap, but still read well
    most: float  # nothing wraps


@dataclass(frozen=True)
class FittedTable(PrintedTable):
    shares: tuple[float, ...] = ()  # of each column, in percent
    width: float = 100  # in percent of the room
    font_size: float = MIN_FONT_SIZE
    is_short: bool = True  # it is not to break across columns or pages


class TableFitter:
    def __init__(self) -> None:
        self._needs: dict[int, list[_Need]] = {}

    def is_too_wide(self, table: PrintedTable, room: float, font_size: float) -> bool:
        return sum(need.fair for need in self._needs_of(table)) * font_size > room

    def fit(self, table: PrintedTable, room: float, font_size: float) -> list[FittedTable]:
        """One table or, where even the smallest type leaves it too wide, several that repeat its first column."""
        needs = self._needs_of(table)
        size = max(min(font_size, MIN_FONT_SIZE), min(font_size, room / (sum(need.least for need in needs) or 1)))
        groups = _groups(needs, room / size + 0.001)
        fitted = []
        for group in groups:
            part = _only(table, group, is_last=group is groups[-1]) if len(groups) > 1 else table
            chosen = [needs[at] for at in group]
            widths = _widths(chosen, room / size, [column.align == "left" for column in part.columns])
            rows = (
                max(_height(cell, width) for cell, width in zip(line.cells, widths, strict=False))
                for line in part.lines
            )
            is_short = sum(rows) + part.blank_lines <= _LINES_KEPT_WHOLE
            shares = tuple(100 * width / sum(widths) for width in widths)
            width = min(100, 100 * sum(widths) * size / room)
            fitted.append(FittedTable(**vars(part), shares=shares, width=width, font_size=size, is_short=is_short))
        return fitted

    def _needs_of(self, table: PrintedTable) -> list[_Need]:
        if id(table) not in self._needs:
            lines = [line for line in table.lines if not line.is_group]
            self._needs[id(table)] = [
                _need(table, at, [line.cells[at] for line in lines]) for at in range(len(table.columns))
            ]
        return self._needs[id(table)]


def _need(table: PrintedTable, at: int, cells: list[tuple[Part, ...]]) -> _Need:
    heading, room_to_write = table.columns[at].heading, _ROOM_TO_WRITE if table.blank_lines else 0
    follows_numbers = at and (table.columns[at - 1].align, table.columns[at].align) == ("right", "left")
    padding = _PADDING + (0.5 if follows_numbers else 0)
    least = max(_longest_word(heading, bold=True), *map(_longest_word, cells), 1)
    lengths = sorted(map(_length, cells)) or [0.0]
    body = max(lengths[-1], room_to_write, least)
    # A cell reads well when it is about as many lines high as it is words wide; a heading may take three lines.
    typical = lengths[len(lengths) * 3 // 4]
    fair = max(least, min(body, 1.9 * typical**0.5, 16), min(_length(heading, bold=True) / 2.6, 9))
    return _Need(least + padding, fair + padding, max(body, fair, min(_length(heading, bold=True), 14)) + padding)


def _length(cell: Sequence[Part], *, bold: bool = False) -> float:
    pictures = sum(isinstance(part, Figure) for part in cell)
    return table_text_width(plain(cell), bold=bold or _has_bold(cell)) + 3 * pictures


def _longest_word(cell: Sequence[Part], *, bold: bool = False) -> float:
    words = re.split(r"[ \n]|(?<=\w\w[-/])(?=[^\W\d]{2})", plain(cell))
    return min(_LONGEST_WORD, max(table_text_width(word, bold=bold or _has_bold(cell)) for word in words))


def _has_bold(cell: Iterable[Part]) -> bool:
    return any(isinstance(part, Tag) and (part.name == "strong" or part.role == "amended") for part in cell)


def _height(cell: Sequence[Part], width: float) -> int:
    return 1 + int(_length(cell) // max(width - _PADDING + 0.01, 1))


def _groups(needs: list[_Need], room: float) -> list[list[int]]:
    groups = [[0]] if needs else []
    for at in range(1, len(needs)):
        if len(groups[-1]) > 1 and sum(needs[other].least for other in (*groups[-1], at)) > room:
            groups.append([0])
        groups[-1].append(at)
    return groups


def _only(table: PrintedTable, columns: list[int], *, is_last: bool) -> PrintedTable:
    lines = tuple(line if line.is_group else Line(tuple(line.cells[at] for at in columns)) for line in table.lines)
    chosen = tuple(table.columns[at] for at in columns)
    return replace(table, columns=chosen, lines=lines, notes=table.notes if is_last else ())


def _widths(needs: list[_Need], room: float, are_words: list[bool]) -> list[float]:
    least, fair, most = ([getattr(need, level) for need in needs] for level in ("least", "fair", "most"))
    if sum(most) <= room:
        # Across a whole page, a small table is not stretched so far that the eye loses its line.
        stretched = max(1.8 * sum(most), 30)
        spare = (room if room < 1.3 * stretched else stretched) - sum(most)
        weights = [2 if is_words else 1 for is_words in are_words]
        return [width + spare * weight / sum(weights) for width, weight in zip(most, weights, strict=True)]
    if sum(fair) > room:
        share = max(0, room - sum(least)) / (sum(fair) - sum(least) or 1)
        return [low + share * (high - low) for low, high in zip(least, fair, strict=True)]
    # A column that lacks little gets it all, so that names stay on one line beside a column of long text.
    widths, spare = list(fair), room - sum(fair)
    order = sorted(range(len(needs)), key=lambda at: most[at] - fair[at])
    for done, at in enumerate(order):
        pulls = [(most[other] - fair[other]) ** 0.5 for other in order[done:]]
        extra = min(most[at] - fair[at], spare * pulls[0] / (sum(pulls) or 1))
        widths[at], spare = widths[at] + extra, spare - extra
    return widths
