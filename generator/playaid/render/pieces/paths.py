"""Outlines, as the calls that make a ReportLab path. The origin is at the lower left."""

import math
from collections.abc import Iterable

Point = tuple[float, float]
Path = tuple[tuple[str, tuple[float, ...]], ...]

CLOSE: Path = (("close", ()),)


def rectangle(x: float, y: float, width: float, height: float) -> Path:
    return (("rect", (x, y, width, height)),)


def rounded(x: float, y: float, width: float, height: float, radius: float) -> Path:
    return (("roundRect", (x, y, width, height, radius)),)


def line(*points: Point) -> Path:
    return tuple(("lineTo" if at else "moveTo", point) for at, point in enumerate(points))


def polygon(points: Iterable[Point]) -> Path:
    return line(*points) + CLOSE


def towards(x: float, y: float, radius: float, degrees: float) -> Point:
    return x + radius * math.cos(math.radians(degrees)), y + radius * math.sin(math.radians(degrees))


def arc(radius: float, start: float, end: float, *, joined: bool = False) -> Path:
    """About the origin."""
    return (("arcTo" if joined else "arc", (-radius, -radius, radius, radius, start, end - start)),)


def circle(x: float, y: float, radius: float) -> Path:
    return ("circle", (x, y, radius)), *CLOSE
