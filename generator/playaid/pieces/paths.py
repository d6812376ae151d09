"""Outlines, as PDF path operators."""

import math
from collections.abc import Iterable
from itertools import pairwise

from playaid.rules.piece_plans import Shape

Point = tuple[float, float]


def rectangle(x: float, y: float, width: float, height: float) -> str:
    return f"{x:.2f} {y:.2f} {width:.2f} {height:.2f} re "


def line(*points: Point) -> str:
    return "".join(f"{x:.2f} {y:.2f} {'l' if at else 'm'} " for at, (x, y) in enumerate(points))


def polygon(points: Iterable[Point]) -> str:
    return line(*points) + "h "


def towards(x: float, y: float, radius: float, degrees: float) -> Point:
    return x + radius * math.cos(math.radians(degrees)), y + radius * math.sin(math.radians(degrees))


def arc(x: float, y: float, radius: float, start: float, end: float, *, joined: bool = False) -> str:
    count = math.ceil(abs(end - start) / 90)
    reach = radius * 4 / 3 * math.tan(math.radians(end - start) / count / 4)
    path = "{:.2f} {:.2f} ".format(*towards(x, y, radius, start)) + ("l " if joined else "m ")
    for first, last in pairwise(start + (end - start) * at / count for at in range(count + 1)):
        here, there = towards(x, y, radius, first), towards(x, y, radius, last)
        controls = (*towards(*here, reach, first + 90), *towards(*there, reach, last - 90), *there)
        path += "".join(f"{number:.2f} " for number in controls) + "c "
    return path


def circle(x: float, y: float, radius: float) -> str:
    return arc(x, y, radius, 0, 360) + "h "


def wavy_circle(radius: float, swing: float, waves: int) -> str:
    """About the origin. One curve makes each half of a wave."""
    path, half = line((radius, 0)), 180 / waves
    for at in range(2 * waves):
        crest = radius + swing * 4 / 3 * (-1) ** at
        controls = (
            towards(0, 0, reach, half * (at + third / 3)) for third, reach in enumerate((crest, crest, radius), 1)
        )
        path += "".join(f"{x:.1f} {y:.1f} " for x, y in controls) + "c "
    return path + "h "


def rounded(x: float, y: float, width: float, height: float, radius: float) -> str:
    left, right, bottom, top = x + radius, x + width - radius, y + radius, y + height - radius
    corners = enumerate([(right, top), (left, top), (left, bottom), (right, bottom)])
    return "".join(arc(*centre, radius, 90 * at, 90 * at + 90, joined=at > 0) for at, centre in corners) + "h "


def diamond(x: float, y: float, radius: float) -> str:
    return polygon([(x - radius, y), (x, y + radius), (x + radius, y), (x, y - radius)])


def outline(shape: Shape, width: float, height: float, outwards: float = 0) -> str:
    """The cut line of a piece whose lower left corner is the origin, moved outwards or inwards."""
    if shape == "round":
        return circle(width / 2, height / 2, width / 2 + outwards)
    if shape == "hexagon":
        radius = (width + 2 * outwards) / math.sqrt(3)
        return polygon(towards(width / 2, height / 2, radius, angle) for angle in range(30, 360, 60))
    return rectangle(-outwards, -outwards, width + 2 * outwards, height + 2 * outwards)
