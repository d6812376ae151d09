"""Statistics and tables: the room that each cell gets, and the rules between them."""

import math
from collections.abc import Sequence

from playaid.content.pieces import Box
from playaid.render.pieces.bench import SLACK, each
from playaid.render.pieces.holders import DOWN, Arrangement, Measures, Spot, extent
from playaid.render.pieces.marks import Placed, Shape
from playaid.render.pieces.painting import faded

_AROUND_A_STAT = 0.22  # of its figure's size
_BESIDE_A_CELL, _ABOVE_A_CELL = 0.35, 0.2  # ems
_ROOM_TO_WRITE = 6  # ems


def as_stats(known: Measures, holder: Box, width: float, height: float | None) -> Arrangement:
    """In rows of about one length, as few as their words allow."""
    style, pad = holder.style, _AROUND_A_STAT * known.em(holder.style)
    figures, labels = holder.boxes[::2], holder.boxes[1::2]
    pairs = list(zip(*((labels, figures) if style.labels == "above" else (figures, labels)), strict=True))
    for most in range(min(style.across, len(pairs)), 0, -1):
        across = math.ceil(len(pairs) / math.ceil(len(pairs) / most))
        if all(each(lambda box: known.fits(box, width / across - 2 * pad), holder.boxes)):  # noqa: B023
            break
    y, spots, rules = 0.0, list[Spot](), list[Placed]()
    for row in (pairs[at : at + across] for at in range(0, len(pairs), across)):
        rules += _rule(holder, 0, y, width, 0) if y else []
        share, top, first = width / len(row), y + pad, len(spots)
        for cells in zip(*row, strict=True):
            heights = each(lambda box: known.height_of(box, share - 2 * pad), cells)  # noqa: B023
            is_at_foot = cells[0] in labels and style.labels == "above"
            for at, (cell, tall) in enumerate(zip(cells, heights, strict=True)):
                drop = (max(heights) - tall) * (1 if is_at_foot else 0.5 * (cell in figures))
                spots.append(Spot(cell, at * share + pad, top + drop, share - 2 * pad, tall))
            top += max(heights)
        spots[first:] = sorted(spots[first:], key=lambda its: its.x)  # so that the PDF reads each with its label
        rules += (its for at in range(1, len(row)) for its in _rule(holder, at * share, y + pad, 0, top - y - pad))
        y = top + pad + extent(style.gap, width, known.em(style))
    return _set_down(known, holder, Arrangement(top + pad, spots, rules), width, height)


def width_of_stats(known: Measures, holder: Box, room: float) -> float:
    widest = max(each(lambda box: known.width_of(box, room), holder.boxes))
    return min(len(holder.boxes) // 2, holder.style.across) * (widest + 2 * _AROUND_A_STAT * known.em(holder.style))


def as_table(known: Measures, holder: Box, width: float, height: float | None) -> Arrangement:
    style, columns, em = holder.style, _columns(holder), known.em(holder.style)
    if len(holder.boxes) * em > max(known.size):  # so that a long one is not measured in vain
        known.refuse(holder)
    beside, above = _BESIDE_A_CELL * em, _ABOVE_A_CELL * em
    widths = _shared_out(known, columns, width - 2 * beside * len(columns))
    rooms = {len(widths): widths} if len(widths) == 1 else {len(widths): widths, 1: [width - 2 * beside]}
    lines = [list(zip(line.boxes, rooms[len(line.boxes)], strict=True)) for line in holder.boxes]
    heights = each(lambda cells: each(lambda cell: known.height_of(*cell), cells), lines)
    headers = sum(line.part == "header" for line in holder.boxes)
    stripe = "" if known.economy else faded(style.stripe, style.opacity)
    y, spots, rules = 0.0, list[Spot](), list[Placed]()
    for at, (cells, needs) in enumerate(zip(lines, heights, strict=True)):
        tall, x = max(needs) + 2 * above, beside
        is_to_fill = any(cell.kind == "blank" for cell, _ in cells)
        if stripe and at >= headers and (at - headers) % 2 == 0 and not is_to_fill:
            rules.append((0, y, Shape("rectangle", width, tall, (stripe,))))
        if at == headers - 1 or (not stripe and not is_to_fill and headers <= at < len(lines) - 1):
            rules += _rule(holder, 0, y + tall, width, 0, style.divider or faded(style.colour, 0.35))
        for (cell, room), need in zip(cells, needs, strict=True):
            spots.append(Spot(cell, x, y + above + (max(needs) - need) * (is_to_fill or at < headers), room, need))
            x += room + 2 * beside
        y += tall
    return _set_down(known, holder, Arrangement(y, spots, rules), width, height)


def width_of_table(known: Measures, holder: Box, _: float) -> float:
    columns = _columns(holder)
    return sum(_wanted(known, columns)) + 2 * _BESIDE_A_CELL * known.em(holder.style) * len(columns)


def _rule(holder: Box, x: float, y: float, width: float, height: float, colour: str = "") -> list[Placed]:
    colour = faded(colour or holder.style.divider, holder.style.opacity)
    return [(x, y, Shape("line", width, height, (), colour, 0.4))] if colour else []


def _set_down(known: Measures, holder: Box, made: Arrangement, width: float, height: float | None) -> Arrangement:
    if height is not None and made.height > height + SLACK:
        known.refuse(holder)
    if known.is_rtl:
        spots = [its._replace(x=width - its.x - its.width) for its in made.spots]
        made = made._replace(spots=spots)  # its rules are the same from either side
    if not (drop := max(0, (height or 0) - made.height) * DOWN[holder.style.valign or "top"]):
        return made
    spots = [its._replace(y=its.y + drop) for its in made.spots]
    return Arrangement(made.height, spots, [(x, y + drop, mark) for x, y, mark in made.rules])


def _columns(holder: Box) -> list[tuple[Box, ...]]:
    count = max(len(line.boxes) for line in holder.boxes)
    return list(zip(*(line.boxes for line in holder.boxes if len(line.boxes) == count), strict=True))


def _wanted(known: Measures, columns: Sequence[Sequence[Box]]) -> list[float]:
    def width(cell: Box) -> float:
        return known.em(cell.style) * (_ROOM_TO_WRITE if cell.kind == "blank" else known.gauge.unbroken(cell)[0])

    return each(lambda column: max(each(width, column)), columns)


def _shared_out(known: Measures, columns: Sequence[Sequence[Box]], room: float) -> list[float]:
    """Narrow columns get all that they want, and the others share the rest."""
    most = _wanted(known, columns)
    if (spare := room - sum(most)) >= 0:
        to_fill = [all(cell.kind == "blank" for cell in column) for column in columns]
        takers = to_fill if any(to_fill) else [True] * len(most)
        return [its + spare * takes / sum(takers) for its, takes in zip(most, takers, strict=True)]

    def narrowest(cell: Box) -> float:
        return known.em(cell.style) * (1 if cell.kind == "blank" else known.gauge.longest_word(cell)) + SLACK

    widths = each(lambda column: max(each(narrowest, column)), columns)
    if (spare := room - sum(widths)) < 0:
        return [its * room / sum(widths) for its in widths]
    for done, at in enumerate(sorted(range(len(most)), key=lambda at: most[at] - widths[at])):
        share = min(max(0, most[at] - widths[at]), spare / (len(most) - done))
        widths[at], spare = widths[at] + share, spare - share
    return widths
