"""Fitting a table to the room that it has. The widths of its columns are worked out from its text, in ems.

An engine's own search for them is slow, and lets a table overflow.
"""

import math
import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cache
from itertools import groupby

from playaid.base.fonts import TABLES, Faces, face_of, text_width
from playaid.content.footnotes import is_note
from playaid.content.model import Figure, Line, Part, PrintedTable, Tag, parts_in, plain, rewritten
from playaid.render.pages.geometry import MIN_FONT_SIZE, Geometry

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

_LINES_KEPT_WHOLE = 14
_BLANK_LINES_KEPT_WHOLE = 30
_LINE, _ROW_PADDING = 1.2, 0.5  # in ems
_BLANK_LINE = 19  # in points

_Widths = tuple[float, ...]  # of a cell's words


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
        self._measures: dict[int, list[_Measure]] = {}
        self._alike: dict[int, list[_Measure]] = {}  # of all the tables whose widths it shares
        self._shared_out = cache(_share_out)

    def acquaint(self, body: Sequence[Part]) -> None:
        """Tables with one role and the same headings are measured as one, so that they line up from block to block."""
        kinds: dict[tuple[str, ...], list[PrintedTable]] = {}
        for table in (its for its in parts_in(body) if isinstance(its, PrintedTable) and its.role):
            kinds.setdefault((table.role, *(plain(its.heading) for its in table.columns)), []).append(table)
        for tables in (its for its in kinds.values() if id(its[0]) not in self._alike):
            whole = replace(tables[0], lines=tuple(dict.fromkeys(line for its in tables for line in its.lines)))
            measures = [_Measure(whole, at, self.faces) for at in range(len(whole.columns))]
            self._alike |= dict.fromkeys(map(id, tables), measures)

    def needs_the_page(self, table: PrintedTable, page: Geometry) -> bool:
        """Whether a column would cramp it, or a table of many columns would take more paper there."""
        measures = self._measures_of(table)
        narrow, wide = (room / page.table_font_size for room in (page.column_width, page.body_width))
        if sum(measure.fair for measure in measures) > narrow:
            return True
        if len(measures) < 4 or sum(measure.most for measure in measures) <= narrow:
            return False
        in_column, across = (sum(_row_heights(measures, _share_out(measures, room))[1:]) for room in (narrow, wide))
        return in_column > max(page.columns * across, _LINES_KEPT_WHOLE)

    def fit(self, table: PrintedTable, room: float, font_size: float) -> Iterator[FittedTable]:
        """One table or, where even the smallest type leaves it too wide, several that repeat its first column."""
        own = self._measures_of(table)
        alike = self._alike.get(id(table), own)
        measures = alike if table.role != "statistics" and sum(its.fair for its in alike) * font_size <= room else own
        size = max(MIN_FONT_SIZE, min(font_size, room / (sum(measure.writable for measure in measures) or 1)))
        groups, noted = _groups(measures, room / size + 0.001), set[int]()
        for group in groups:
            part = _noted_once(_only(table, group, is_last=group is groups[-1]), noted) if len(groups) > 1 else table
            widths = self._shared_out(tuple(measures[at] for at in group), room / size)
            widths = _filling(table.role, [measures[at] for at in group], widths, room / size)
            chosen = [own[at] for at in group]
            heights = _row_heights(chosen, widths)
            lines = max(len(part.lines), sum(heights[1:]))
            sampled = sum(_ROW_PADDING + _LINE * its for its in heights[1:]) / max(1, len(heights) - 1)
            ems = _LINE * (heights[0] + 3) + sampled * len(part.lines) + part.blank_lines * (_BLANK_LINE / size)
            tallest = max(its.tallest(width) for its, width in zip(chosen, widths, strict=True))
            yield FittedTable(
                **vars(part),
                shares=tuple(100 * width / sum(widths) for width in widths),
                width=min(100, 100 * sum(widths) * size / room),
                font_size=size,
                has_tall_rows=max(heights) > _LINES_KEPT_WHOLE * 2,
                is_short=lines <= _LINES_KEPT_WHOLE and part.blank_lines <= _BLANK_LINES_KEPT_WHOLE,
                height=ems * size,
                tallest_row=_LINE * size * tallest,
            )

    def _measures_of(self, table: PrintedTable) -> list["_Measure"]:
        if id(table) not in self._measures:
            self._measures[id(table)] = [_Measure(table, at, self.faces) for at in range(len(table.columns))]
        return self._measures[id(table)]


class _Measure:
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


def _heading(table: PrintedTable, at: int, faces: Faces) -> _Widths:
    """What is merged is shared out evenly, and a heading above counts by its longest word."""
    owner = max(its for its in range(at + 1) if table.columns[its].span or not its)
    words = _shared(_words(table.columns[owner].heading, faces, bold=True), table.columns[owner].span or 1)
    if not (over := table.columns[at].over):
        return words
    sharing = sum(plain(column.over) == plain(over) for column in table.columns)
    least = max(_words(over, faces, bold=True), default=0) / sharing
    return (max(words[0], least), *words[1:]) if words else (least,)


def _cell(line: Line, at: int, faces: Faces) -> _Widths:
    if not line.spans:
        return _words(line.cells[at], faces)
    owners = (its for its, (across, _) in enumerate(line.spans) if its <= at < its + across)
    return next((_shared(_words(line.cells[its], faces), line.spans[its][0]) for its in owners), ())


def _shared(words: _Widths, columns: int) -> _Widths:
    return tuple(word / columns for word in words)


def _words(cell: Sequence[Part], faces: Faces, *, bold: bool = False) -> _Widths:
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
        elif part.name == "sc":  # they are nearly as wide as capitals
            yield from map(str.upper, _text_with_breaks(part.children))
        else:
            yield from ["\0"] if part.name == "br" else _text_with_breaks(part.children)


def _has_bold(cell: Iterable[Part]) -> bool:
    return any(isinstance(part, Tag) and (part.name == "strong" or part.role == "amended") for part in cell)


def _length(words: _Widths) -> float:
    """Of its longest line."""
    lines = (list(line) for is_break, line in groupby(words, _BREAK.__eq__) if not is_break)
    return max((sum(line) + _SPACE * (len(line) - 1) for line in lines), default=0)


def _lines(words: _Widths, width: float) -> int:
    lines, used = 1, -_SPACE
    for word in words:
        if word == _BREAK or (used > 0 and used + _SPACE + word > width):
            lines, used = lines + 1, -_SPACE
        used += _SPACE + word if word != _BREAK else 0
    return lines


def _row_heights(measures: Sequence[_Measure], widths: Sequence[float]) -> list[int]:
    """In lines: the header's, then each sampled row's."""
    columns = (measure.heights(width) for measure, width in zip(measures, widths, strict=True))
    return [max(row) for row in zip(*columns, strict=True)]


def _share_out(measures: Sequence[_Measure], room: float) -> list[float]:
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


def _filling(role: str, measures: Sequence[_Measure], widths: list[float], room: float) -> list[float]:
    """Statistics stand evenly spaced, and the price of an option leaves all the room to its words."""
    if not role:
        return widths
    if role == "statistics" and max(measure.least for measure in measures) * len(measures) <= room:
        return [room / len(measures)] * len(measures)
    least = [min(width, measure.most) for width, measure in zip(widths, measures, strict=True)]
    return _padded(least, room, [its.most * (1 if its.is_figures else 2) for its in measures])


def _best_step(measures: Sequence[_Measure], widths: list[float], spare: float) -> tuple[int, float] | None:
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


def _groups(measures: list[_Measure], room: float) -> list[list[int]]:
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
        if not (is_note(part) and part.children):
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
