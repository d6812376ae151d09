"""The engraving on cards. Each ornament is drawn about the origin."""

import math
from functools import cache

from playaid.content.pieces import Art
from playaid.pieces import paths
from playaid.pieces.inks import Inks, mixed
from playaid.pieces.sketch import Sketch, Stencil, painted
from playaid.pieces.studio import Studio


@cache
def rays(colour: str) -> Stencil:
    wedges = (
        paths.polygon([(0, 0), *(paths.towards(0, 0, 900, at + side) for side in (-2.5, 2.5))])
        for at in range(0, 360, 10)
    )
    return Stencil(painted("".join(wedges), colour))


@cache
def rosette(inks: Inks) -> Stencil:
    """Of radius 100, with a clear field of radius 78."""
    disc = painted(paths.circle(0, 0, 100), inks.paper, inks.trim, 2 if inks.band else 1)
    if not inks.band:
        return Stencil(f"{disc} {painted(paths.circle(0, 0, 94), None, inks.trim, 0.6)}")
    braid = painted(paths.wavy_circle(90, 5, 20) + paths.wavy_circle(90, -5, 20), None, inks.colour, 1.1)
    return Stencil(f"{disc} {braid} {painted(paths.circle(0, 0, 81), None, inks.trim, 1.3)}")


@cache
def lattice(width: float, height: float, colour: str, gold: str) -> Stencil:
    pitch = 15
    across, up = (range(-math.ceil(side / pitch / 2), math.ceil(side / pitch / 2) + 1) for side in (width, height))
    centres = [(x * pitch, y * pitch) for x in across for y in up]
    scales = "".join(paths.circle(x, y, pitch / math.sqrt(2)) for x, y in centres)
    studs = "".join(paths.diamond(x, y, 1.5) for x, y in centres)
    return Stencil(
        f"{painted(scales, None, mixed(colour, gold, 0.42), 0.45)} {painted(studs, mixed(colour, gold, 0.8))}"
    )


def medallion(
    sketch: Sketch, studio: Studio, inks: Inks, emblem: Art | str, centre: paths.Point, radius: float
) -> None:
    """Around a picture or an initial."""
    x, y = centre
    with sketch.moved(x, y, scale=radius / 100):
        sketch.add(rosette(inks))
    if isinstance(emblem, Art):
        half = radius * (0.62 if emblem.is_icon else 0.56)
        studio.picture(sketch, emblem, (x - half, y - half, 2 * half, 2 * half), inks.colour)
    elif emblem:
        initial = studio.compositor.line(emblem, studio.title_font, radius * 1.1)
        initial.draw(sketch, x, y + initial.height / 2, 0, inks.colour)
    else:
        star = (
            paths.towards(x, y, radius * (0.2 if at % 2 else 0.42 if at % 4 else 0.68), at * 22.5) for at in range(16)
        )
        sketch.stroke(paths.polygon(star), inks.colour, 0.6, fill=inks.band)


def divider(sketch: Sketch, x: float, y: float, reach: float, colour: str) -> None:
    sketch.stroke(paths.line((x - reach, y), (x - 5, y)) + paths.line((x + 5, y), (x + reach, y)), colour, 0.4)
    sketch.fill(paths.diamond(x, y, 2), colour)
