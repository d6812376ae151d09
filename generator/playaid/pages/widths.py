"""A table's column widths, worked out from its text. All lengths are in ems.

An engine's own search for them is slow, and lets a table overflow.
"""

import math
import re
from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from itertools import groupby

from playaid.content.footnotes import is_note
from playaid.content.model import Figure, Line, Part, PrintedTable, Tag, plain
from playaid.fonts import TABLES, Faces, face_of, text_width

_PADDING = 0.95  # a cell's in the stylesheet, with a little to spare for kerning
_GUTTER = 0.5  # more of it where words follow numbers
_SPACE = 0.24
_LONGEST_WORD = 16.0  # a longer one is cut
_ROOM_TO_WRITE = {"left": 9.0, "center": 3.0, "right": 3.5}
_ROWS_SAMPLED = 60
_STEPS = (0.25, 0.5, 1, 2, 3, 5, 8, 13)

_WORD_ENDS = re.compile(r"[ \n]|(?<=\w\w[-/])(?=[^\W\d]{2})|(?<=[\u3040-\u9fff])")
_USUAL_SIZE = 9.0  # points
_BREAK = -0.0001  # among words, where the author ends a line

Words = tuple[float, ...]


class Measure:
    """What one column needs."""

    def __init__(self, table: PrintedTable, at: int, faces: Faces) -> None:
        column = table.columns[at]
        follows_numbers = at and (table.columns[at - 1].align, column.align) == ("right", "left")
        self.is_figures = at > 0 and column.align != "left"
        self._padding = _PADDING + (_GUTTER if follows_numbers else 0)
        heading = _heading(table, at, faces)
        cells = [_cell(line, at, faces) for line in table.lines if not line.is_group]
        self._longest = max(cells, key=lambda cell: sum(cell) + 99 * cell.count(_BREAK), default=())
        self._cells = [heading, *cells[:: math.ceil(len(cells) / _ROWS_SAMPLED) or 1]]
        longest_word = min(_LONGEST_WORD, max((word for cell in (heading, *cells) for word in cell), default=1))
        lengths = sorted(map(_length, cells)) or [0.0]
        body = max(lengths[-1], longest_word, _ROOM_TO_WRITE[column.align] * column.is_to_fill)
        # A cell reads well when it is about as many lines high as it is words wide. A heading may take three lines.
        readable = min(body, 1.9 * (lengths[len(lengths) * 3 // 4] or body) ** 0.5, 16)
        self.least = longest_word + self._padding
        self.writable = max(longest_word, 0.75 * _ROOM_TO_WRITE[column.align] * column.is_to_fill) + self._padding
        self.fair = max(longest_word, readable, min(_length(heading) / 2.6, 9)) + self._padding
        self.most = max(self.fair, max(body, min(_length(heading), 14)) + self._padding)
        self.heights = cache(self._heights)

    def tallest(self, width: float) -> int:
        return _lines(self._longest, width - self._padding + 0.001)

    def _heights(self, width: float) -> list[int]:
        """The lines of the heading, then of each sampled cell."""
        return [_lines(cell, width - self._padding + 0.001) for cell in self._cells]


def _heading(table: PrintedTable, at: int, faces: Faces) -> Words:
    """What is merged is shared out evenly, and a heading above counts by its longest word."""
    owner = max(its for its in range(at + 1) if table.columns[its].span or not its)
    words = _shared(_words(table.columns[owner].heading, faces, bold=True), table.columns[owner].span or 1)
    if not (over := table.columns[at].over):
        return words
    sharing = sum(plain(column.over) == plain(over) for column in table.columns)
    least = max(_words(over, faces, bold=True), default=0) / sharing
    return (max(words[0], least), *words[1:]) if words else (least,)


def _cell(line: Line, at: int, faces: Faces) -> Words:
    if not line.spans:
        return _words(line.cells[at], faces)
    owners = (its for its, (across, _) in enumerate(line.spans) if its <= at < its + across)
    return next((_shared(_words(line.cells[its], faces), line.spans[its][0]) for its in owners), ())


def _shared(words: Words, columns: int) -> Words:
    return tuple(word / columns for word in words)


def _words(cell: Sequence[Part], faces: Faces, *, bold: bool = False) -> Words:
    face = face_of(faces, TABLES, "600" if bold or _has_bold(cell) else "400")
    pictures = [_picture_width(part) for part in cell if isinstance(part, Figure)]
    lines = (_WORD_ENDS.split(line) for line in "".join(_text_with_breaks(cell)).split("\0"))
    widths = [its for line in lines for its in (_BREAK, *(text_width(word, face) for word in line if word))]
    return (*widths[1:], *pictures)


def _picture_width(figure: Figure) -> float:
    return figure.width / _USUAL_SIZE or (3.0 if figure.is_icon or not figure.image else 8.0)


def _text_with_breaks(cell: Iterable[Part]) -> Iterator[str]:
    for part in cell:
        if not isinstance(part, Tag):
            yield plain([part])
        elif is_note(part):
            yield "0"
        else:
            yield from ["\0"] if part.name == "br" else _text_with_breaks(part.children)


def _has_bold(cell: Iterable[Part]) -> bool:
    return any(isinstance(part, Tag) and (part.name == "strong" or part.role == "amended") for part in cell)


def _length(words: Words) -> float:
    """Of its longest line."""
    lines = (list(line) for is_break, line in groupby(words, _BREAK.__eq__) if not is_break)
    return max((sum(line) + _SPACE * (len(line) - 1) for line in lines), default=0)


def _lines(words: Words, width: float) -> int:
    lines, used = 1, -_SPACE
    for word in words:
        if word == _BREAK or (used > 0 and used + _SPACE + word > width):
            lines, used = lines + 1, -_SPACE
        used += _SPACE + word if word != _BREAK else 0
    return lines


def row_heights(measures: Sequence[Measure], widths: Sequence[float]) -> list[int]:
    """In lines: the header's, then each sampled row's."""
    columns = (measure.heights(width) for measure, width in zip(measures, widths, strict=True))
    return [max(row) for row in zip(*columns, strict=True)]


def share_out(measures: Sequence[Measure], room: float) -> list[float]:
    most = [measure.most for measure in measures]
    if sum(most) <= room:
        widest = max((measure.most for measure in measures if measure.is_figures), default=0)
        even = [widest if measure.is_figures else measure.most for measure in measures]
        most = even if sum(even) <= room else most
        # Across a whole page, a small table is not stretched so far that the eye loses its line.
        stretched = max(1.8 * sum(most), 30)
        return _padded(most, room if room < 1.3 * stretched else stretched, most)
    least, widths = [measure.least for measure in measures], [measure.writable for measure in measures]
    if sum(widths) > max(room, sum(least)):
        return _padded(least, room, [high - low for high, low in zip(widths, least, strict=True)])
    while step := _best_step(measures, widths, room - sum(widths)):
        widths[step[0]] += step[1]
    return _padded(widths, room, [high - width + 0.1 for high, width in zip(most, widths, strict=True)])


def _best_step(measures: Sequence[Measure], widths: list[float], spare: float) -> tuple[int, float] | None:
    """The widening of one column that saves the most lines for the room that it takes."""
    heights = [measure.heights(width) for measure, width in zip(measures, widths, strict=True)]
    best, best_gain = None, 0.0
    for at, measure in enumerate(measures):
        if widths[at] >= measure.most:
            continue
        others = [max(row) for row in zip([1] * len(heights[at]), *heights[:at], *heights[at + 1 :], strict=True)]
        for step in (step for step in (*_STEPS, measure.most - widths[at]) if step <= spare):
            gain = (_cost(heights[at], others) - _cost(measure.heights(widths[at] + step), others)) / step
            if gain > best_gain:
                best, best_gain = (at, step), gain
    return best


def _cost(own: list[int], others: list[int]) -> float:
    """The table's height, and a little for each line that wraps without adding to it."""
    return sum(map(max, own, others)) + 0.3 * sum(own)


def _padded(widths: list[float], room: float, weights: list[float]) -> list[float]:
    spare = max(0, room - sum(widths))
    return [width + spare * weight / sum(weights) for width, weight in zip(widths, weights, strict=True)]
