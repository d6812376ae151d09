"""A counter's face. The front is solid and the back is pale, so that a photocopy tells them apart."""

import math
from collections.abc import Iterator

from playaid.content.pieces import Art, Piece, Run, Side
from playaid.paper import MM
from playaid.pieces import paths
from playaid.pieces.lettering import FIGURE_FONT, LABEL_FONT
from playaid.pieces.sketch import Sketch
from playaid.pieces.studio import Studio, does_not_fit
from playaid.pieces.text import balanced, wrap
from playaid.rules.piece_plans import Shape

SMALLEST = 5
_PICTURE_SHARE = 0.3  # of the width, at least


def draw_counter(sketch: Sketch, studio: Studio, piece: Piece, side: Side) -> None:
    (width, height), shape, inks = studio.set.size, studio.set.shape, studio.inks(side)
    rim, is_back = max(0.9 * MM, width * 0.05), side is not piece.front
    is_pale = is_back or not inks.band or (isinstance(side.picture, Art) and not side.picture.is_icon)
    ink, inside = inks.colour if is_pale else inks.on_band, paths.outline(shape, width, height, -rim)
    sketch.fill(inside, inks.paper if is_pale and inks.band else None)
    sketch.stroke(inside, inks.trim, 0.5, dash=1.5 if is_back and not inks.band else 0)

    compositor, heading = studio.compositor, side.heading
    figures = [run for stat in side.stats for run in (Run(" · "), *stat.value, *_unit(stat.unit))][1:]
    texts = [
        (compositor.words(side.category, LABEL_FONT), 0.85),
        (compositor.words(heading, FIGURE_FONT), 1),
        (compositor.words(tuple(figures), FIGURE_FONT), 1.1 if side.picture else 1.5),
    ]
    largest = width * (0.125 if side.picture else 0.16 if figures else 0.36)
    for size in (
        largest * 0.93**step
        for step in range(math.ceil(math.log(SMALLEST / largest, 0.93)) + 1 if largest > SMALLEST else 1)
    ):
        for across, up in _boxes(shape, width - 2 * rim - 2.4):
            blocks = [
                block
                for words, share in texts
                if (
                    block := (balanced if words is texts[1][0] else wrap)(
                        words, max(SMALLEST, size * share), across, 1.06
                    )
                )
            ]
            spare = up - sum(block.height for block in blocks)
            if len(blocks) < len(texts) or spare < (width * _PICTURE_SHARE if side.picture else 0):
                continue
            picture = min(spare, across) if side.picture else 0
            top = (height + up - spare + picture) / 2
            for at, block in enumerate(blocks):
                if at == 1 and side.picture:
                    studio.picture(
                        sketch, side.picture, ((width - across) / 2, top - picture + 0.5, across, picture - 1), ink
                    )
                    top -= picture
                block.draw(sketch, width / 2, top, 0, ink)
                top -= block.height
            return
    raise does_not_fit(
        piece, "counter", SMALLEST, "Shorten its heading, show fewer `stats`, or choose a larger `size`."
    )


def _unit(unit: str) -> list[Run]:
    return [Run(f"\u00a0{unit}")] if unit else []


def _boxes(shape: Shape, inside: float) -> Iterator[tuple[float, float]]:
    """Rectangles that fit in the shape, the tallest first."""
    if shape == "square":
        yield inside, inside
        return
    for across in (inside * share for share in (0.5, 0.6, 0.7, 0.8, 0.9, *([1] if shape == "hexagon" else []))):
        yield across, math.sqrt(inside**2 - across**2) if shape == "round" else (2 * inside - across) / math.sqrt(3)
