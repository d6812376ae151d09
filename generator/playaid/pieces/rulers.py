"""Straight rulers. One that is longer than a page is printed in lengths, to be glued end to end."""

import math
from itertools import chain, pairwise

from playaid.content.colours import INK
from playaid.content.pieces import Piece, Scale, dotted, said, words
from playaid.paper import MM
from playaid.pieces import paths
from playaid.pieces.gauge import each
from playaid.pieces.marks import Group
from playaid.pieces.sketch import Block, Sketch, inks_of, one_line, title, wrapped
from playaid.pieces.studio import CUT, SOFT, Studio, does_not_fit, label

SMALLEST = 6
TAB = 10 * MM
_BAND, _INSET = 2.2 * MM, 1 * MM
Stretch = tuple[float, float]


def stretches(scale: Scale, room: float) -> list[Stretch]:
    """`room` is the most that a sheet takes."""
    longest = (room - TAB) // (40 * MM) * 40 * MM  # a round figure, and the same for A4 and Letter
    count = math.ceil(scale.length / longest - 1e-9)
    one = scale.length / count
    if scale.step <= longest:  # so that a joint falls on a graduation
        one = min(math.ceil(one / scale.step - 1e-9), longest // scale.step) * scale.step
    starts = [one * at for at in range(math.ceil(scale.length / one - 1e-9))] if count > 1 else [0]
    return list(pairwise([*starts, scale.length]))


def _marks_in(scale: Scale, stretch: Stretch) -> list[tuple[float, str]]:
    return [(at - stretch[0], text) for at, text in scale.marks if stretch[0] + 1e-6 < at <= stretch[1] + 1e-6]


def ruler(studio: Studio, piece: Piece, scale: Scale, stretch: Stretch) -> Group:
    inks, length, height = inks_of(piece.front.colour, studio.economy), stretch[1] - stretch[0], studio.set.size[1]
    sketch = Sketch(length + TAB * (stretch[1] < scale.length), height)
    if stretch[1] < scale.length:
        sketch.stroke(
            paths.polygon([(length, 0), (length + TAB, 6), (length + TAB, height - 6), (length, height)]), CUT, 0.3
        )
        glue = one_line(studio, studio.set.labels["pieces"]["glue"], 7)
        sketch.write_upwards(glue, length + TAB / 2, height / 2, SOFT)
    sketch.fill(paths.rectangle(0, 0, length, height), inks.tint)
    _graduate(sketch, studio, piece, scale, stretch)
    bottom = _label_marks(sketch, studio, piece, _marks_in(scale, stretch), length)
    top = height - _BAND - 11
    heading = title_block(studio, piece, scale, length - 2 * _INSET, top - bottom)
    if heading is None:
        raise does_not_fit(
            piece, "ruler", SMALLEST, "Shorten its heading, or give it a greater `width` or fewer `marks`."
        )
    note = note_line(studio, piece)
    has_room = note.width < length - 2 * _INSET and heading.height + 7 <= top - bottom
    top -= (top - bottom - heading.height - 7 * has_room) / 2
    sketch.write(heading, 0, top, length, inks.colour)
    if has_room:
        sketch.write(note, 0, top - heading.height - 1.5, length, SOFT)
    sketch.stroke(paths.rectangle(0, 0, length, height), inks.colour, 0.3)
    return sketch.group()


def title_block(studio: Studio, piece: Piece, scale: Scale, width: float, height: float) -> Block | None:
    side = piece.front
    after = "".join(f" · {its}" for its in (said(side.category), scale.total) if its)
    for joint in (after, after.replace(" · ", "\n")):
        for size in (13, 11, 10, 9, 8, 7, SMALLEST):
            block = wrapped(studio, title((*side.heading, *words(joint))), size, width)
            if block and block.height <= height and (block.lines == 1 and size > 9 if joint == after else True):
                return block
    return None


def note_line(studio: Studio, piece: Piece) -> Block:
    return one_line(studio, dotted(studio.set.game, piece.rule, studio.set.stamp.version), 5.5)


def numbers_of(studio: Studio, scale: Scale) -> list[Block]:
    return each(lambda number: one_line(studio, number, 7, bold=True), scale.numbers)


def _graduate(sketch: Sketch, studio: Studio, piece: Piece, scale: Scale, stretch: Stretch) -> None:
    inks, length, height = inks_of(piece.front.colour, studio.economy), stretch[1] - stretch[0], studio.set.size[1]
    numbers = numbers_of(studio, scale)
    widest = max(number.width for number in numbers) + 4
    every = next(
        its for its in (1, 2, 5, 10, 20, 50, 100, len(numbers)) if its * scale.step >= widest or its >= len(numbers)
    )
    ticks, blocks, top, free = list[paths.Path](), list[paths.Path](), height - _BAND - 3, 0.0
    for at, number in enumerate(numbers[:-1]):
        x = at * scale.step - stretch[0]
        start, end = max(0, x), min(length, x + scale.step)
        if at % 2 == 0 and start < end:
            blocks.append(paths.rectangle(start, height - _BAND, end - start, _BAND))
        if abs(x) < 1e-6 and number.width + _INSET < every * scale.step - widest / 2:
            sketch.write(number, _INSET, top, 0, INK, "left")
            free = _INSET + number.width
        if 1e-6 < x < length - 1e-6:
            ticks += paths.line((x, height), (x, height - _BAND - 2.5)), paths.line((x, 0), (x, 3))
            if at % every == 0 and number.width / 2 + _INSET < min(x, length - x):
                sketch.write(number, x, top, 0, INK)
                free = x + number.width / 2
    if stretch[1] == scale.length and free + numbers[-1].width + 2 * _INSET < length:
        sketch.write(numbers[-1], length - _INSET, top, 0, INK, "right")
    sketch.fill(tuple(chain(*blocks)), inks.band)
    sketch.stroke(tuple(chain(*ticks, paths.line((0, height - _BAND), (length, height - _BAND)))), inks.colour, 0.4)


def _label_marks(sketch: Sketch, studio: Studio, piece: Piece, marks: list[tuple[float, str]], length: float) -> float:
    """Each label ends at its mark's stem: in the gap before it if it can, else above the labels in its way.

    Returns the height that they take.
    """
    colour, taken = piece.front.colour, list[tuple[float, float, float]]()
    for before, (x, text) in zip([0, *(at for at, _ in marks)], marks, strict=False):
        rooms = (x - before - 6, x - 6, length - 2 * _INSET)
        blocks = (
            wrapped(studio, label(text, line_height=1.05, align="centre"), SMALLEST + 0.5, room) for room in rooms
        )
        if not (block := next((its for its in blocks if its and its.lines <= 2), None)):
            raise does_not_fit(piece, "ruler", SMALLEST, f"Shorten the label “{text[:60]}”, or leave that mark out.")
        left = max(_INSET, x - 3 - block.width)
        right = max(x, left + block.width)
        bottom = max((top + 1 for start, end, top in taken if start < right and left < end), default=4.5)
        taken.append((left, right, bottom + block.height))
        sketch.write(block, left, bottom + block.height, block.width, INK, "right")
        sketch.stroke(
            paths.line((x, 0), (x, bottom + block.height * (right == x))), colour, 0.3 if x > length - 1 else 0.6
        )
        sketch.fill(paths.polygon([(x, 0), (max(0, x - 2.2), 4), (min(length, x + 2.2), 4)]), colour)
    return max((top + 1 for _, _, top in taken), default=4)
