"""A counter's face. The front is solid and the back is pale, so that a photocopy tells them apart."""

import math
from collections.abc import Iterator

from playaid.content.pieces import Piece, Run, Side
from playaid.paper import MM
from playaid.pieces import paths
from playaid.pieces.lettering import FIGURE_FONT, LABEL_FONT
from playaid.pieces.sketch import Sketch
from playaid.pieces.studio import Studio, does_not_fit
from playaid.pieces.text import Block, balanced
from playaid.rules.piece_plans import Shape

SMALLEST = 5
_PICTURE_SHARE = 0.3  # of the width, at least


def draw_counter(sketch: Sketch, studio: Studio, piece: Piece, side: Side) -> None:
    (width, height), shape, inks = studio.set.size, studio.set.shape, studio.inks(side)
    rim, is_back = max(0.9 * MM, width * 0.05), side is not piece.front
    is_pale = is_back or not inks.band or bool(side.illustration)
    ink, inside = inks.colour if is_pale else inks.on_band, paths.outline(shape, width, height, -rim)
    sketch.fill(inside, inks.paper if is_pale and inks.band else None)
    sketch.stroke(inside, inks.trim, 0.5, dash=1.5 if is_back and not inks.band else 0)

    blocks, across, picture = _fitted(studio, piece, side, width - 2 * rim - 2.4)
    top = (height + picture + sum(block.height for block in blocks)) / 2
    for at, block in enumerate(blocks):
        if at == 1 and side.picture:
            studio.picture(sketch, side.picture, ((width - across) / 2, top - picture + 0.5, across, picture - 1), ink)
            top -= picture
        block.draw(sketch, width / 2, top, 0, ink)
        top -= block.height


def _fitted(studio: Studio, piece: Piece, side: Side, inside: float) -> tuple[list[Block], float, float]:
    """The category, the heading and the figures; then the width and the height that are left to a picture."""
    compositor, width = studio.compositor, studio.set.size[0]
    figures = tuple(run for stat in side.stats for run in (Run("\u00a0· "), *stat.with_unit()))[1:]
    category, heading = compositor.words(side.category, LABEL_FONT), compositor.words(side.heading, FIGURE_FONT)
    numbers, in_a_line = compositor.words(figures, FIGURE_FONT), compositor.line(figures, FIGURE_FONT, 1).width
    size = width * (0.12 if side.picture else 0.16 if figures or side.category else 0.36)
    while True:
        fits = []
        for across, up in _boxes(studio.set.shape, inside):
            figure_size = min(size * (1.1 if side.picture else 1.7), across / (in_a_line or 1))
            texts = (category, size * 0.85), (heading, size), (numbers, figure_size)
            tried = (balanced(words, max(SMALLEST, its), across, 1.15) for words, its in texts)
            blocks = [block for block in tried if block]
            spare = up - sum(block.height for block in blocks)
            if len(blocks) == len(texts) and spare >= (width * _PICTURE_SHARE if side.picture else 0):
                fits.append((blocks, across, min(spare, across) if side.picture else 0))
        if fits:
            return max(fits, key=lambda fit: (fit[2], -sum(len(block.lines) for block in fit[0]), fit[1]))
        if size * 1.7 <= SMALLEST:
            hint = "Shorten its heading, show fewer `stats`, or choose a larger `size`."
            raise does_not_fit(piece, "counter", SMALLEST, hint)
        size *= 0.93


def _boxes(shape: Shape, inside: float) -> Iterator[tuple[float, float]]:
    """Rectangles that fit in the shape, the tallest first."""
    if shape == "square":
        yield inside, inside
        return
    for share in (0.5, 0.56, 0.62, 0.68, 0.74, 0.8, 0.9, 0.98):
        across = inside * share
        yield across, math.sqrt(inside**2 - across**2) if shape == "round" else (2 * inside - across) / math.sqrt(3)
