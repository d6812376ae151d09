"""Straight rulers. One that is longer than a page is printed in lengths, to be glued end to end."""

import math
from itertools import pairwise

from playaid.content.piece_labels import piece_labels
from playaid.content.pieces import Piece, Run, Scale
from playaid.paper import MM
from playaid.pieces import paths
from playaid.pieces.inks import CUT, SOFT, TEXT
from playaid.pieces.lettering import FIGURE_FONT, LABEL_FONT
from playaid.pieces.sketch import Sketch
from playaid.pieces.studio import Studio, does_not_fit
from playaid.pieces.text import Block, balanced, dotted

SMALLEST = 6
TAB = 10 * MM
_BAND, _INSET = 2.2 * MM, 1 * MM
Stretch = tuple[float, float]


def stretches(scale: Scale, room: float) -> list[Stretch]:
    """`room` is the most that a sheet takes."""
    longest = (room - TAB) // (40 * MM) * 40 * MM  # a round figure, and the same for A4 and Letter
    count = math.ceil(scale.length / longest - 1e-9)
    each = scale.length / count
    if scale.step <= longest:  # so that a joint falls on a graduation
        each = min(math.ceil(each / scale.step - 1e-9), longest // scale.step) * scale.step
    starts = [each * at for at in range(math.ceil(scale.length / each - 1e-9))] if count > 1 else [0]
    return list(pairwise([*starts, scale.length]))


def marks_in(scale: Scale, stretch: Stretch) -> list[tuple[float, str]]:
    return [(at - stretch[0], label) for at, label in scale.marks if stretch[0] + 1e-6 < at <= stretch[1] + 1e-6]


def draw_ruler(sketch: Sketch, studio: Studio, piece: Piece, scale: Scale, stretch: Stretch) -> None:
    inks, length, height = studio.inks(piece.front), stretch[1] - stretch[0], studio.set.size[1]
    if stretch[1] < scale.length:
        sketch.stroke(
            paths.polygon([(length, 0), (length + TAB, 6), (length + TAB, height - 6), (length, height)]), CUT, 0.3
        )
        with sketch.moved(length + TAB / 2, height / 2, 90):
            glue = studio.compositor.line(piece_labels(studio.set.language)["glue"], LABEL_FONT, 7)
            glue.draw(sketch, 0, 3.5, 0, SOFT)
    sketch.fill(paths.rectangle(0, 0, length, height), inks.tint)
    _graduate(sketch, studio, piece, scale, stretch)
    bottom = _label_marks(sketch, studio, piece, marks_in(scale, stretch), length)
    top = height - _BAND - 11
    title = title_block(studio, piece, scale, length - 2 * _INSET, top - bottom)
    if title is None:
        raise does_not_fit(
            piece, "ruler", SMALLEST, "Shorten its heading, or give it a greater `width` or fewer `marks`."
        )
    note = note_line(studio, piece)
    has_room = note.width < length - 2 * _INSET and title.height + 7 <= top - bottom
    top -= (top - bottom - title.height - 7 * has_room) / 2
    title.draw(sketch, 0, top, length, inks.colour)
    if has_room:
        note.draw(sketch, 0, top - title.height - 1.5, length, SOFT)
    sketch.stroke(paths.rectangle(0, 0, length, height), inks.colour, 0.3)


def title_block(studio: Studio, piece: Piece, scale: Scale, width: float, height: float) -> Block | None:
    side = piece.front
    after = "".join(f" · {its}" for its in (side.category, scale.total) if its)
    for joint in (after, after.replace(" · ", "\n")):
        words = studio.compositor.words((*side.heading, Run(joint)), studio.title_font)
        for size in (13, 11, 10, 9, 8, 7, SMALLEST):
            block = balanced(words, size, width, 1.08)
            if block and block.height <= height and (len(block.lines) == 1 and size > 9 if joint == after else True):
                return block
    return None


def note_line(studio: Studio, piece: Piece) -> Block:
    return studio.compositor.line(dotted(studio.set.game, piece.rule, studio.set.stamp.version), LABEL_FONT, 5.5)


def _graduate(sketch: Sketch, studio: Studio, piece: Piece, scale: Scale, stretch: Stretch) -> None:
    inks, length, height = studio.inks(piece.front), stretch[1] - stretch[0], studio.set.size[1]
    numbers = [studio.compositor.line(number, FIGURE_FONT, 7) for number in scale.numbers]
    widest = max(number.width for number in numbers) + 4
    every = next(
        its for its in (1, 2, 5, 10, 20, 50, 100, len(numbers)) if its * scale.step >= widest or its >= len(numbers)
    )
    ticks, blocks, top, free = "", "", height - _BAND - 3, 0.0
    for at, number in enumerate(numbers[:-1]):
        x = at * scale.step - stretch[0]
        start, end = max(0, x), min(length, x + scale.step)
        if at % 2 == 0 and start < end:
            blocks += paths.rectangle(start, height - _BAND, end - start, _BAND)
        if abs(x) < 1e-6 and number.width + _INSET < every * scale.step - widest / 2:
            number.draw(sketch, _INSET, top, 0, TEXT, "left")
            free = _INSET + number.width
        if 1e-6 < x < length - 1e-6:
            ticks += paths.line((x, height), (x, height - _BAND - 2.5)) + paths.line((x, 0), (x, 3))
            if at % every == 0 and number.width / 2 + _INSET < min(x, length - x):
                number.draw(sketch, x, top, 0, TEXT)
                free = x + number.width / 2
    if stretch[1] == scale.length and free + numbers[-1].width + 2 * _INSET < length:
        numbers[-1].draw(sketch, length - _INSET, top, 0, TEXT, "right")
    sketch.fill(blocks, inks.band)
    sketch.stroke(ticks + paths.line((0, height - _BAND), (length, height - _BAND)), inks.colour, 0.4)


def _label_marks(sketch: Sketch, studio: Studio, piece: Piece, marks: list[tuple[float, str]], length: float) -> float:
    """Each label ends at its mark's stem: in the gap before it if it can, else above the labels in its way.

    Returns the height that they take.
    """
    colour, taken = studio.inks(piece.front).colour, list[tuple[float, float, float]]()
    for before, (x, text) in zip([0, *(at for at, _ in marks)], marks, strict=False):
        words = studio.compositor.words(text, LABEL_FONT)
        rooms = (x - before - 6, x - 6, length - 2 * _INSET)
        labels = (balanced(words, SMALLEST + 0.5, room, 1.05) for room in rooms)
        if not (label := next((its for its in labels if its and len(its.lines) <= 2), None)):
            raise does_not_fit(piece, "ruler", SMALLEST, f"Shorten the label “{text[:60]}”, or leave that mark out.")
        left = max(_INSET, x - 3 - label.width)
        right = max(x, left + label.width)
        bottom = max((top + 1 for start, end, top in taken if start < right and left < end), default=4.5)
        taken.append((left, right, bottom + label.height))
        label.draw(sketch, left, bottom + label.height, label.width, TEXT, "right")
        sketch.stroke(
            paths.line((x, 0), (x, bottom + label.height * (right == x))), colour, 0.3 if x > length - 1 else 0.6
        )
        sketch.fill(paths.polygon([(x, 0), (max(0, x - 2.2), 4), (min(length, x + 2.2), 4)]), colour)
    return max((top + 1 for _, _, top in taken), default=4)
