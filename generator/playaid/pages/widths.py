"""A table's column widths, worked out from its text. All lengths are in ems.

WeasyPrint's own search for them is slow, and lets a table overflow.
"""

import math
import re
from collections.abc import Iterable, Sequence
from functools import cache

from playaid.content.model import Figure, Part, PrintedTable, Tag, plain
from playaid.fonts import TABLES, Faces, face_of, text_width

_PADDING = 0.95  # a cell's in the stylesheet, with a little to spare for kerning
_GUTTER = 0.5  # more of it where words follow numbers
_SPACE = 0.24
_LONGEST_WORD = 16.0  # a longer one is cut
_ROOM_TO_WRITE = {"left": 9.0, "center": 3.0, "right": 3.5}
_ROWS_SAMPLED = 60
_STEPS = (0.25, 0.5, 1, 2, 3, 5, 8, 13)

Words = tuple[float, ...]


class Measure:
    """What one column needs."""

    def __init__(self, table: PrintedTable, at: int, faces: Faces) -> None:
        column = table.columns[at]
        follows_numbers = at and (table.columns[at - 1].align, column.align) == ("right", "left")
        self.is_figures = at > 0 and column.align != "left"
        self._padding = _PADDING + (_GUTTER if follows_numbers else 0)
        heading = _words(column.heading, faces, bold=True)
        cells = [_words(line.cells[at], faces) for line in table.lines if not line.is_group]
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

    def _heights(self, width: float) -> list[int]:
        """The lines of the heading, then of each sampled cell."""
        return [_lines(cell, width - self._padding + 0.001) for cell in self._cells]


def _words(cell: Sequence[Part], faces: Faces, *, bold: bool = False) -> Words:
    words = re.split(r"[ \n]|(?<=\w\w[-/])(?=[^\W\d]{2})", plain(cell))
    pictures = [3.0 for part in cell if isinstance(part, Figure)]
    face = face_of(faces, TABLES, "600" if bold or _has_bold(cell) else "400")
    return (*(text_width(word, face) for word in words if word), *pictures)


def _has_bold(cell: Iterable[Part]) -> bool:
    return any(isinstance(part, Tag) and (part.name == "strong" or part.role == "amended") for part in cell)


def _length(words: Words) -> float:
    return sum(words) + _SPACE * max(0, len(words) - 1)


def _lines(words: Words, width: float) -> int:
    lines, used = 1, -_SPACE
    for word in words:
        if used > 0 and used + _SPACE + word > width:
            lines, used = lines + 1, -_SPACE
        used += _SPACE + word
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
