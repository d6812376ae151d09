"""Bar charts: a bar for each row of a table, or a column for each result of some dice."""

import math
from collections.abc import Sequence
from dataclasses import replace

from playaid.diagnostics import Mistake, located
from playaid.drawing.geometry import Box
from playaid.drawing.items import Item
from playaid.drawing.lettering import LEADING, block
from playaid.drawing.marks import INK, Mark, Path
from playaid.drawing.shapes import filled
from playaid.formula.dice import dice_odds
from playaid.rules.evaluation import Evaluation
from playaid.rules.figures import COLOURS, Pattern

MAX_BARS = 200
# Each series differs from the others in a photocopy too.
_SERIES: tuple[tuple[str, Pattern], ...] = (("blue", ""), ("orange", "stripes"), ("green", "dots"), ("purple", "grid"))


def in_series(items: Sequence[Item]) -> list[Item]:
    """The bars, each with the look of its series: those that share a `key`."""
    series = {key: at for at, key in enumerate(dict.fromkeys(item.key for item in items))}
    styled = []
    for item in items:
        colour, pattern = _SERIES[series[item.key] % len(_SERIES)]
        shape = replace(item.shape, pattern=item.shape.pattern or pattern)
        styled.append(replace(item, shape=shape, colour=item.colour or COLOURS[colour]))
    return styled


def bar_chart(evaluation: Evaluation, items: Sequence[Item], width: float, size: float) -> tuple[list[Mark], float]:
    """The marks and their height. Bars with one label stand together, and each has its value written at its end."""
    if len(items) > MAX_BARS:
        raise Mistake("limit", f"This chart has more than {MAX_BARS} bars.", "Choose rows with `where`.")
    groups: dict[str, list[tuple[Item, float, str]]] = {}
    for item in items:
        assert item.value
        label = item.label or (evaluation.name_of(item.row) if item.row else "")
        groups.setdefault(label, []).append((item, float(item.value[0]), evaluation.write(*item.value)))
    labels = {label: block(label, size, width * 0.4) for label in groups}
    bars = [bar for group in groups.values() for bar in group]
    figures = {written: block(written.replace("\u202f", "\u00a0"), size, math.inf) for _, _, written in bars}
    left = max(text.width for text in labels.values()) + size / 2
    low, high = (end(0, *(value for _, value, _ in bars)) for end in (min, max))
    room = width - left - max(text.width for text in figures.values()) - size / 2
    if room < 2 * size:
        raise Mistake("bad-figure", "This chart's words leave no room for its bars.", "Give it a larger `width`.")
    scale = room / (high - low or 1)
    zero, top, thickness = left - low * scale, size / 4, size * 1.3
    marks: list[Mark] = []
    for label, group in groups.items():
        height = max(labels[label].height, thickness * len(group))
        marks += labels[label].at(Box(0, top, left - size / 2, top + height), align=1)
        for at, (item, value, written) in enumerate(group):
            y = top + (height - thickness * len(group)) / 2 + at * thickness
            bar = Box.around([(zero, y), (zero + value * scale, y + thickness)])
            marks += filled(item, bar.corners, bar)
            marks += figures[written].at(Box(bar.right + size / 3, bar.top, width, bar.bottom), align=0)
        top += height + size / 2
    return [*marks, Path((((zero, 0), (zero, top - size / 4)),), INK, 0.8)], top


def dice_chart(evaluation: Evaluation, item: Item, width: float, size: float) -> tuple[list[Mark], float]:
    """Where columns are too narrow for each to have its numbers, some do, counting from the likeliest."""
    assert item.value and item.shape.value
    with located(item.shape.value.place):
        odds = dice_odds(item.value[0])
    writer, line = evaluation.writer, size * LEADING + 1
    results = [block(writer.number(result), size, math.inf, bold=True) for result in odds]
    shares = [block(writer.number(it, "percent").replace("\u202f", "\u00a0"), size, math.inf) for it in odds.values()]
    if max(text.width for text in shares) + 2 > width / len(odds):  # the sign goes on a line of its own
        shares = [
            block(writer.number(it, "percent").replace("%", "\n%").replace("\u202f", ""), size, 0)
            for it in odds.values()
        ]
    step, peak = (width - 2) / len(odds), max(odds.values())
    floor, likeliest = shares[0].height + 1 + 8 * size, list(odds.values()).index(peak)
    marks: list[Mark] = []
    written: dict[bool, list[Box]] = {True: [], False: []}
    for at, chance in sorted(enumerate(odds.values()), key=lambda pair: abs(pair[0] - likeliest)):
        x, top = 1 + (at + 0.5) * step, floor - float(chance / peak) * 8 * size
        column = Box(x - step * 0.4, top, x + step * 0.4, floor)
        marks += filled(item, column.corners, column)
        for is_share, text, y in (
            (True, shares[at], top - shares[at].height / 2),
            (False, results[at], floor + line / 2),
        ):
            box = Box.centred((x, y), text.width, text.height)
            span = Box(box.left - 1, 0, box.right + 1, 1)
            if box.left >= 0 and box.right <= width and not any(map(span.meets, written[is_share])):
                written[is_share].append(Box(box.left, 0, box.right, 1))
                marks += text.at(box, halo=is_share and text.width > step)
    marks.sort(key=lambda mark: not isinstance(mark, Path))
    return [*marks, Path((((0, floor), (width, floor)),), INK, 0.8)], floor + line
