"""What stands under a card's picture: statistics, paragraphs and small tables, each as a panel of known height."""

import math
from collections.abc import Callable, Sequence
from typing import NamedTuple

from playaid.content.model import Align
from playaid.content.pieces import Run, Runs, SmallTable, Stat
from playaid.pieces import paths
from playaid.pieces.inks import SOFT, TEXT, Inks
from playaid.pieces.lettering import FIGURE_FONT, LABEL_FONT, TEXT_FONT
from playaid.pieces.sketch import Sketch
from playaid.pieces.text import Block, Compositor, Word, balanced, wrap

SMALLEST, SMALLEST_LABEL = 7, 6
_STATS_IN_A_ROW = 4
_CENTRED_UP_TO = 7  # lines


class Panel(NamedTuple):
    height: float
    draw: Callable[[Sketch, float, float], None]  # given its left and its top


# Given a size of type and a width. None if a word is too long for it.
Fitter = Callable[[float, float], Panel | None]


def _all(blocks: Sequence[Block | None]) -> list[Block] | None:
    return None if None in blocks else [block for block in blocks if block]


def stats_panel(stats: Sequence[Stat], compositor: Compositor, inks: Inks) -> Fitter:
    values = [compositor.words(its.with_unit("unit"), FIGURE_FONT) for its in stats]
    labels = [compositor.words(its.label, LABEL_FONT) for its in stats]

    def fit(size: float, width: float) -> Panel | None:
        if not stats:
            return Panel(0, lambda sketch, x, top: None)
        for most in range(_STATS_IN_A_ROW, 0, -1):
            across = math.ceil(len(stats) / math.ceil(len(stats) / most))
            room = width / across - 10
            figures = _all([wrap(words, size * 1.6, room, 1.05) for words in values])
            captions = _all([balanced(words, max(SMALLEST_LABEL, size * 0.72), room, 1.12) for words in labels])
            if figures and captions:
                return _boxes(list(zip(figures, captions, strict=True)), across, width, size * 0.36, inks)
        return None

    return fit


def _boxes(cells: list[tuple[Block, Block]], across: int, width: float, pad: float, inks: Inks) -> Panel:
    rows = [cells[at : at + across] for at in range(0, len(cells), across)]
    heights = [[max(cell[part].height for cell in row) for part in (0, 1)] for row in rows]

    def draw(sketch: Sketch, x: float, top: float) -> None:
        for row, (figure_height, caption_height) in zip(rows, heights, strict=True):
            each, bottom = width / len(row), top - figure_height - caption_height - 2 * pad
            rules = paths.line((x, bottom), (x + width, bottom))
            for at, (figure, caption) in enumerate(row):
                left = x + at * each
                figure.draw(sketch, left, top - pad - (figure_height - figure.height) / 2, each, inks.colour)
                caption.draw(sketch, left, top - pad - figure_height, each, SOFT)
                rules += paths.line((left, top - pad), (left, bottom + pad)) if at else ""
            sketch.stroke(rules, inks.hairline, 0.5)
            top = bottom

    return Panel(sum(map(sum, heights)) + 2 * pad * len(rows), draw)


def paragraph_panel(text: Runs, compositor: Compositor, *, may_centre: bool) -> Fitter:
    words = compositor.words(text, TEXT_FONT)

    def fit(size: float, width: float) -> Panel | None:
        if not (block := wrap(words, size, width, 1.22)):
            return None

        def draw(sketch: Sketch, x: float, top: float) -> None:
            if may_centre and len(block.lines) <= _CENTRED_UP_TO:
                (balanced(words, size, width, block.leading) or block).draw(sketch, x, top, width, TEXT)
            else:
                block.draw(sketch, x, top, width, TEXT, "left")

        return Panel(block.height, draw)

    return fit


def details_table(details: Sequence[Stat]) -> SmallTable:
    lines = tuple(
        ((Run(its.label),), tuple(run._replace(tags=(*run.tags, "strong")) for run in its.with_unit()))
        for its in details
    )
    return SmallTable((), (), lines, ("left", "right"))


def table_panel(table: SmallTable, compositor: Compositor, inks: Inks) -> Fitter:
    headings = [its for its in ((table.title,), table.header) if any(its)]
    rows = [[compositor.words(cell, FIGURE_FONT) for cell in row] for row in headings]
    rows += [[compositor.words(cell, LABEL_FONT) for cell in row] for row in table.lines]
    columns = [[row[at] for row in rows if len(row) == len(table.aligns)] for at in range(len(table.aligns))]
    least = [max((word.width for cell in column for word in cell), default=0) for column in columns]
    most = [max(map(_unbroken, column), default=0) for column in columns]

    def fit(size: float, width: float) -> Panel | None:
        size = max(SMALLEST, size * 0.86)
        pad, gap = size * 0.2, size * 0.35
        widths = _shared_out(width / size - 2 * gap / size * len(columns), least, most)
        spans = [[its * size for its in widths] if len(row) == len(widths) else [width - 2 * gap] for row in rows]
        wrapped = [
            _all([wrap(cell, size, room, 1.12) for cell, room in zip(row, span, strict=True)])
            for row, span in zip(rows, spans, strict=True)
        ]
        if None in wrapped:
            return None
        heights = [max(cell.height for cell in row) + 2 * pad for row in wrapped if row]

        def draw(sketch: Sketch, x: float, top: float) -> None:
            for at, (row, span, height) in enumerate(zip(wrapped, spans, heights, strict=True)):
                is_heading, left = at < len(headings), x + gap
                if (at - len(headings)) % 2 == 0 and not is_heading:
                    sketch.fill(paths.rectangle(x, top - height, width, height), inks.tint)
                if at == len(headings) - 1 or (not inks.tint and not is_heading and at < len(rows) - 1):
                    sketch.stroke(paths.line((x, top - height), (x + width, top - height)), inks.hairline, 0.3)
                aligns: Sequence[Align] = table.aligns if len(span) == len(widths) else ["center"]
                for cell, room, align in zip(row or (), span, aligns, strict=True):
                    cell.draw(sketch, left, top - pad, room, inks.colour if is_heading else TEXT, align)
                    left += room + 2 * gap
                top -= height

        return Panel(sum(heights), draw)

    return fit


def _unbroken(words: Sequence[Word]) -> float:
    return sum(word.width + (word.space.width if word.space else 0) for word in words)


def _shared_out(room: float, least: list[float], most: list[float]) -> list[float]:
    """Narrow columns get all that they want, and the others share the rest."""
    if sum(most) <= room:
        return [its + (room - sum(most)) / len(most) for its in most]
    widths, spare = list(least), room - sum(least)
    if spare < 0:
        return [0.0] * len(least)
    for done, at in enumerate(sorted(range(len(least)), key=lambda at: most[at] - least[at])):
        share = min(most[at] - least[at], spare / (len(least) - done))
        widths[at], spare = widths[at] + share, spare - share
    return widths
