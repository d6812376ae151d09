"""Where the boxes go that another holds: one under another, side by side, or each where it says."""

import math
from collections.abc import Iterable, Sequence
from typing import NamedTuple, Protocol

from playaid.content.pieces import Box, Length, Style
from playaid.render.pieces.bench import SHARES, SLACK, Gauge, each
from playaid.render.pieces.marks import REGULAR, Placed

DOWN = {"top": 0, "middle": 0.5, "bottom": 1}

_KEPT_AT_FIRST = 0.85  # of a height that may give way, while the type is at its largest
_LEAST_PICTURE = 0.1  # of the piece's height


class Spot(NamedTuple):
    box: Box
    x: float
    y: float
    width: float
    height: float


class Arrangement(NamedTuple):
    height: float  # that it needs
    spots: Sequence[Spot] = ()
    rules: Sequence[Placed] = ()  # and stripes


class Measures(Protocol):
    """What is known of boxes, in one size of type."""

    gauge: Gauge
    size: tuple[float, float]  # of the piece
    give: float  # from 1, in the largest type, to 0 in the smallest
    economy: bool
    is_rtl: bool

    def em(self, style: Style) -> float: ...
    def shown(self, box: Box) -> Sequence[Box]: ...
    def height_of(self, box: Box, width: float) -> float: ...
    def width_of(self, box: Box, room: float) -> float: ...
    def fits(self, box: Box, width: float) -> bool: ...
    def refuse(self, box: Box) -> None: ...


class _Claim(NamedTuple):
    """Of a box on the height of its stack."""

    box: Box
    x: float
    width: float
    above: float
    below: float
    least: float
    liked: float
    most: float
    grow: float


class _Slot(NamedTuple):
    """Of a box in a row."""

    box: Box
    before: float
    width: float
    after: float
    grow: float


def placed_freely(known: Measures, holder: Box, width: float, height: float | None) -> Arrangement:
    room = height or 0

    def spot(box: Box) -> Spot:
        style, em = box.style, known.em(box.style)
        x, across = _across(known, box, width, 0.5)
        if box.paragraphs and style.right and not (style.left or style.width):
            narrow = known.width_of(box, across)
            x, across = x + across - narrow, narrow
        top = extent(style.top, room, em)
        free = room - top - extent(style.bottom, room, em)
        is_pinned = (style.top is None) != (style.bottom is None)
        has_own_height = box.kind not in ("shape", "picture", "boxes") or style.shape == "line" or style.width
        if height is None or style.height or (is_pinned and has_own_height):
            tall = _tall(known, box, across, room)
            tall = min(tall, max(0, free)) if height is not None and not _is_given(style.height) else tall
        else:
            tall = _within(free, style.min_height, style.max_height, room, em)
        if height is None:
            return Spot(box, x, 0, across, tall - free)
        if style.height and not style.width and (style.left is None) != (style.right is None) and _is_figure(box):
            narrow = min(across, tall * proportions(box))
            x, across = x + (across - narrow) * (style.left is None), narrow
        return Spot(box, x, top + _start(style.top, style.bottom, free - tall, 0.5), across, tall)

    spots = each(spot, known.shown(holder))
    return Arrangement(max((its.height for its in spots), default=0) if height is None else 0, spots)


def stacked(known: Measures, holder: Box, width: float, height: float | None) -> Arrangement:
    style, share = holder.style, SHARES[holder.style.align]
    gap = extent(style.gap, known.size[1], known.em(style))
    claims = each(lambda box: _claim(known, box, width, share), known.shown(holder))

    def needed(among: Sequence[_Claim]) -> float:
        return sum([its.least + its.above + its.below for its in among]) + gap * max(0, len(among) - 1)

    if height is None:
        return Arrangement(needed([its for its in claims if not its.box.style.optional]))
    while (spare := height - needed(claims)) < -SLACK:
        if not (optional := [at for at, its in enumerate(claims) if its.box.style.optional]):
            known.refuse(holder)
            break
        del claims[optional[-1]]
    heights = [its.least for its in claims]
    spare = _share_out(spare, heights, [its.liked - its.least for its in claims], [its.liked for its in claims])
    spare = _share_out(spare, heights, [its.grow for its in claims], [its.most for its in claims])
    y, spots = max(0, spare) * DOWN[valign_of(holder)], []
    for its, tall in zip(claims, heights, strict=True):
        spots.append(Spot(its.box, its.x, y + its.above, its.width, tall))
        y += its.above + tall + its.below + gap
    return Arrangement(0, spots)


def in_a_row(known: Measures, holder: Box, width: float, height: float | None) -> Arrangement:
    """Boxes that are too many for one line go on to another."""
    style, room = holder.style, known.size[1]
    gap, down = extent(style.gap, width, known.em(style)), DOWN[valign_of(holder)]
    slots = each(lambda box: _slot(known, box, width), known.shown(holder))
    while _taken(slots, gap) > width + SLACK and (optional := [its for its in slots if its.box.style.optional]):
        slots.remove(optional[-1])
    lines, spots, y = _in_lines(slots, gap, width), list[Spot](), 0.0
    for line in lines:
        widths = [its.width for its in line]
        limits = [extent(its.box.style.max_width, width, known.em(its.box.style), math.inf) for its in line]
        spare = max(0, _share_out(width - _taken(line, gap), widths, [its.grow for its in line], limits))
        is_spread = style.align == "justify" and len(line) > 1
        x = spare * (0.5 if style.align == "justify" and len(lines) > 1 and not is_spread else SHARES[style.align])
        sized = list(zip(line, widths, strict=True))
        is_filled = height is not None and len(lines) == 1
        needs = [] if is_filled else each(lambda its: _with_margins(known, its[0].box, its[1]), sized)
        tallest = max(needs, default=height or 0)
        for slot, across in sized:
            own, em = slot.box.style, known.em(slot.box.style)
            above = extent(own.top, room, em)
            tall = free = tallest - above - extent(own.bottom, room, em)
            tall = _tall(known, slot.box, across, room) if own.height else tall
            if tall > free + SLACK:
                known.refuse(holder)
            spots.append(Spot(slot.box, x + slot.before, y + above + (free - tall) * down, across, tall))
            x += slot.before + across + slot.after + gap + (spare / (len(line) - 1) if is_spread else 0)
        y += tallest + gap
    needed = max(0, y - gap)
    if height is None or len(lines) == 1:
        return Arrangement(needed, spots)
    if needed > height + SLACK:
        known.refuse(holder)
    return Arrangement(needed, [its._replace(y=its.y + (height - needed) * down) for its in spots])


def width_of_row(known: Measures, holder: Box, room: float) -> float:
    slots = each(lambda box: _slot(known, box, room), known.shown(holder))
    slots = [its._replace(width=its.width or known.width_of(its.box, room)) for its in slots]
    return _taken(slots, extent(holder.style.gap, room, known.em(holder.style)))


def proportions(box: Box) -> float:
    """Its width over its height."""
    if box.style.shape == "hexagon":
        return math.sqrt(3) / 2
    return box.picture.width / box.picture.height if box.picture and box.style.shape in ("", "rectangle") else 1


def valign_of(box: Box) -> str:
    return box.style.valign or ("middle" if box.kind in ("row", "picture") or _is_figure(box) else "top")


def extent(length: Length | None, room: float, em: float, usual: float = 0) -> float:
    return length.of(room, em) if length else usual


def _is_figure(box: Box) -> bool:
    """Whether its width and its height follow from one another."""
    return bool(box.picture and not box.style.crop) or box.style.shape in REGULAR


def _is_given(length: Length | None) -> bool:
    return length is not None and not length.is_auto


def _within(amount: float, least: Length | None, most: Length | None, room: float, em: float) -> float:
    amount = min(amount, most.of(room, em)) if most else amount
    return max(amount, least.of(room, em) if least else 0)


def _start(before: Length | None, after: Length | None, spare: float, share: float) -> float:
    """A box keeps to the one side that it names."""
    return spare * (share if (before is None) == (after is None) else after is not None)


def _across(known: Measures, box: Box, room: float, share: float) -> tuple[float, float]:
    """Its left and its width."""
    style = box.style
    if not (style.left or style.right or style.width or style.min_width or style.max_width):
        return 0, room
    em = known.em(style)
    left = extent(style.left, room, em)
    free = room - left - extent(style.right, room, em)
    width = known.width_of(box, free) if style.width and style.width.is_auto else extent(style.width, room, em, free)
    width = _within(width, style.min_width, style.max_width, room, em)
    return left + _start(style.left, style.right, free - width, share), width


def _tall(known: Measures, box: Box, width: float, room: float) -> float:
    """What it is given, or what it needs."""
    style = box.style
    if not (style.height or style.min_height or style.max_height):
        return known.height_of(box, width)
    em = known.em(style)
    height = extent(style.height, room, em) if _is_given(style.height) else known.height_of(box, width)
    return _within(height, style.min_height, style.max_height, room, em)


def _claim(known: Measures, box: Box, width: float, share: float) -> _Claim:
    style, em, room = box.style, known.em(box.style), known.size[1]
    x, across = _across(known, box, width, share)
    is_filler = box.kind in ("picture", "shape") and not (style.height or style.width or style.shape == "line")
    if is_filler:
        least = liked = extent(style.min_height, room, em, _LEAST_PICTURE * room * (box.kind == "picture"))
    else:
        least = liked = _tall(known, box, across, room)
    if style.min_height and _is_given(style.height):
        least = style.min_height.of(room, em)
        least += 0 if style.optional else max(0, _KEPT_AT_FIRST * liked - least) * known.give
    above, below = extent(style.top, room, em), extent(style.bottom, room, em)
    most, grow = extent(style.max_height, room, em, math.inf), float(is_filler) if style.grow is None else style.grow
    return _Claim(box, x, across, above, below, least, liked, max(most, liked), grow)


def _share_out(spare: float, amounts: list[float], weights: Sequence[float], limits: Sequence[float]) -> float:
    """Adds to the amounts, by weight and up to their limits. Returns what is left."""
    takers = [at for at, weight in enumerate(weights) if weight > 0]
    total = sum([weights[at] for at in takers])
    for at in sorted(takers, key=lambda at: (limits[at] - amounts[at]) / weights[at]) if spare > 0 else ():
        taken = max(0, min(limits[at] - amounts[at], spare * weights[at] / total))
        amounts[at], spare, total = amounts[at] + taken, spare - taken, total - weights[at]
    return spare


def _slot(known: Measures, box: Box, room: float) -> _Slot:
    style, em = box.style, known.em(box.style)
    before, after = extent(style.left, room, em), extent(style.right, room, em)
    is_auto = style.width.is_auto if style.width else _is_given(style.height) and _is_figure(box)
    is_auto = is_auto or (style.shape == "line" and not style.width)
    width = known.width_of(box, room - before - after) if is_auto else extent(style.width, room, em)
    grow = float(not (style.width or is_auto)) if style.grow is None else style.grow
    return _Slot(box, before, _within(width, style.min_width, style.max_width, room, em), after, grow)


def _taken(slots: Sequence[_Slot], gap: float) -> float:
    return sum([its.before + its.width + its.after for its in slots]) + gap * max(0, len(slots) - 1)


def _in_lines(slots: Iterable[_Slot], gap: float, width: float) -> list[list[_Slot]]:
    lines: list[list[_Slot]] = []
    used = math.inf
    for slot in slots:
        used += gap + (own := _taken([slot], 0))
        if used > width + SLACK:
            lines.append([])
            used = own
        lines[-1].append(slot)
    return lines


def _with_margins(known: Measures, box: Box, width: float) -> float:
    style, em, room = box.style, known.em(box.style), known.size[1]
    return _tall(known, box, width, room) + extent(style.top, room, em) + extent(style.bottom, room, em)
