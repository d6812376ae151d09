"""What stands under a figure: its key, its scale and its note."""

import math
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import partial

from playaid.base.paper import MM
from playaid.figures import shapes
from playaid.figures.geometry import Box
from playaid.figures.items import Item
from playaid.figures.maps import place_marks, route_width, site_of
from playaid.figures.marks import INK, Block, Mark, Path, Pen
from playaid.rules.notation import Writer

_GREY = "#555555"
_GAP = 1.2  # between entries, in ems


@dataclass(frozen=True)
class Entry:
    text: str
    width: float = 0  # of its sample
    height: float = 0
    sample: Callable[[Box], Iterator[Mark]] | None = None


def key_entries(items: Sequence[Item], pen: Pen) -> Iterator[Entry]:
    """One for each different `key`, as the first shape that has it looks."""
    size = pen.size
    firsts: dict[str, Item] = {}
    for item in items:
        firsts.setdefault(item.key, item)
    for text, item in firsts.items():
        if text and item.shape.kind == "place":
            small = replace(item, size=min(item.size or math.inf, size * 1.2 / MM) if item.size else None)
            side = 2 * site_of(small, (0, 0), pen).radius
            yield Entry(text, side, side, partial(_place, small, pen))
        elif text:
            yield Entry(text, 2 * size, size, partial(_swatch, item, size))


def scale_entry(scale: float, unit: str, size: float, writer: Writer) -> Entry:
    """A bar of a round length."""
    room = 6 * size / scale
    power = Fraction(10) ** math.floor(math.log10(room))
    length = max((power * times for times in (2, 5) if power * times <= room), default=power)

    def bar(box: Box) -> Iterator[Mark]:
        yield Path((tuple(box.corners[at] for at in (0, 3, 2, 1)),), INK, 0.7)

    return Entry(f"{writer.number(length)}\u00a0{unit}", float(length) * scale, size / 3, bar)


def footer(groups: Sequence[Sequence[Entry]], top: float, width: float, pen: Pen) -> tuple[list[Mark], float]:
    """Each group's entries, run on in centred lines, and where they end."""
    size = pen.size
    gap, lines = size * _GAP, [line for group in groups for line in _lines(group, width - 2, pen)]
    marks: list[Mark] = []
    top += size * 0.3 if lines else 0
    for line in lines:
        height = max(max(entry.height, text.height) for entry, text, _ in line) + size * 0.25
        left = (width + gap - sum(indent + text.width + gap for _, text, indent in line)) / 2
        for entry, text, indent in line:
            if entry.sample:
                centre = left + entry.width / 2, top + height / 2
                marks += entry.sample(Box.centred(centre, entry.width, entry.height))
            box = Box(left + indent, top, left + indent + text.width, top + height)
            marks += text.at(box, INK if entry.sample else _GREY, align=0 if entry.sample else 0.5)
            left = box.right + gap
        top += height
    return marks, top


def _lines(entries: Sequence[Entry], width: float, pen: Pen) -> list[list[tuple[Entry, Block, float]]]:
    lines, used = list[list[tuple[Entry, Block, float]]](), math.inf
    for entry in entries:
        indent = entry.width + pen.size * 0.4 if entry.sample else 0
        text = pen.block(entry.text, width - indent)
        used += pen.size * _GAP + indent + text.width
        if used > width:
            lines.append([])
            used = indent + text.width
        lines[-1].append((entry, text, indent))
    return lines


def _place(item: Item, pen: Pen, box: Box) -> Iterator[Mark]:
    return place_marks(item, site_of(item, box.centre, pen), pen)


def _swatch(item: Item, size: float, box: Box) -> Iterator[Mark]:
    if item.shape.kind in (*shapes.CLOSED, "bar"):
        return shapes.filled(item, box.corners, box)
    line = (box.left, box.centre[1]), (box.right, box.centre[1])
    if item.size:
        return shapes.band(item, line, size / 2)
    return shapes.stroked(item, line, route_width(size) if item.shape.kind == "route" else 1)
