"""Points, boxes and outlines on paper: in points, with y running down."""

import math
from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from playaid.base.diagnostics import budget

Point = tuple[float, float]
Line = Sequence[Point]

_MAX_STEPS = 1000  # along one side, which may run far outside the figure
# The radii of a patch of ground, all round it. The two that are 1 face each other, so they are its longest dimension.
_BLOB = (1, 0.9, 0.76, 0.66, 0.74, 0.9, 1, 0.87, 0.7, 0.72, 0.8, 0.88)


class Box(NamedTuple):
    left: float
    top: float
    right: float
    bottom: float

    @staticmethod
    def around(points: Iterable[Point]) -> "Box":
        xs, ys = zip(*points, strict=True)
        return Box(min(xs), min(ys), max(xs), max(ys))

    @staticmethod
    def centred(centre: Point, width: float, height: float) -> "Box":
        return Box(centre[0] - width / 2, centre[1] - height / 2, centre[0] + width / 2, centre[1] + height / 2)

    @property
    def width(self) -> float:
        return self.right - self.left

    @property
    def height(self) -> float:
        return self.bottom - self.top

    @property
    def centre(self) -> Point:
        return (self.left + self.right) / 2, (self.top + self.bottom) / 2

    @property
    def corners(self) -> tuple[Point, ...]:
        return (self.left, self.top), (self.right, self.top), (self.right, self.bottom), (self.left, self.bottom)

    def grown(self, by: float) -> "Box":
        return Box(self.left - by, self.top - by, self.right + by, self.bottom + by)

    def meets(self, other: "Box") -> bool:
        return self[0] < other[2] and other[0] < self[2] and self[1] < other[3] and other[1] < self[3]

    def holds(self, other: "Box") -> bool:
        return self[0] <= other[0] and other[2] <= self[2] and self[1] <= other[1] and other[3] <= self[3]

    def nearest(self, point: Point) -> Point:
        return min(max(point[0], self.left), self.right), min(max(point[1], self.top), self.bottom)


def moved(point: Point, direction: Point, distance: float) -> Point:
    return point[0] + direction[0] * distance, point[1] + direction[1] * distance


def heading(start: Point, end: Point) -> Point:
    length = math.dist(start, end)
    return ((end[0] - start[0]) / length, (end[1] - start[1]) / length) if length else (1.0, 0.0)


def across(direction: Point) -> Point:
    return direction[1], -direction[0]


def length_of(points: Line) -> float:
    return sum(math.dist(*side) for side in pairwise(points))


def part_way(points: Line, share: float) -> tuple[Point, Point]:
    """The point at this share of a line's length, and the line's direction there."""
    left = share * length_of(points)
    for start, end in pairwise(points):
        if left <= math.dist(start, end):
            return moved(start, heading(start, end), left), heading(start, end)
        left -= math.dist(start, end)
    return points[-1], heading(*points[-2:])


def steps_along(points: Line, step: float) -> Iterator[Point]:
    for (x, y), (to_x, to_y) in pairwise(points):
        count = min(_MAX_STEPS, int(math.hypot(to_x - x, to_y - y) / step) + 1)
        budget.spend(budget.CELL * count)
        yield from ((x + (to_x - x) * at / count, y + (to_y - y) * at / count) for at in range(count))


def arc(centre: Point, radius: float, start: float = 0, end: float = 360) -> list[Point]:
    """Degrees run anticlockwise from the right."""
    count = max(2, math.ceil(min(360, abs(end - start)) / 3))
    angles = (math.radians(start + (end - start) * at / count) for at in range(count + 1))
    return [moved(centre, (math.cos(angle), -math.sin(angle)), radius) for angle in angles]


def blob(centre: Point, radius: float) -> list[Point]:
    angles = (2 * math.pi * at / len(_BLOB) for at in range(len(_BLOB)))
    rim = [moved(centre, (math.cos(a), -math.sin(a)), radius * r) for a, r in zip(angles, _BLOB, strict=True)]
    return smoothed(rim, is_closed=True)


def smoothed(points: Line, *, is_closed: bool = False) -> list[Point]:
    """A curve through the points. Each side's pull follows its own length, so short sides make no loops."""
    padded = [points[-1], *points, *points[:2]] if is_closed else [points[0], *points, points[-1]]
    curve = []
    for before, start, end, after in zip(padded, padded[1:], padded[2:], padded[3:], strict=False):
        length = math.dist(start, end)
        first = moved(start, heading(before, end), min(length, math.dist(before, start) * 2 or length) / 3)
        second = moved(end, heading(after, start), min(length, math.dist(end, after) * 2 or length) / 3)
        count = min(12, int(length / 2.5) + 1)
        for t in (at / count for at in range(count)):
            a, b, c, d = (1 - t) ** 3, 3 * t * (1 - t) ** 2, 3 * t * t * (1 - t), t**3
            x, y = (a * start[axis] + b * first[axis] + c * second[axis] + d * end[axis] for axis in (0, 1))
            curve.append((x, y))
    return curve if is_closed else [*curve, points[-1]]


def stripes(outline: Line, gap: float, slant: int, within: Box) -> Iterator[tuple[Point, Point]]:
    """The parts of the lines `x + slant * y = n * gap` that lie inside an outline."""
    reach = [x + slant * y for x, y in within.corners]
    crossings: dict[int, list[Point]] = {}
    for (x, y), (to_x, to_y) in pairwise([*outline, outline[0]]):
        start, end = x + slant * y, to_x + slant * to_y
        low, high = max(min(start, end), min(reach)), min(max(start, end), max(reach))
        for line in range(math.ceil(low / gap), math.ceil(high / gap)):
            share = (line * gap - start) / (end - start)
            crossings.setdefault(line, []).append((x + (to_x - x) * share, y + (to_y - y) * share))
    for points in map(sorted, crossings.values()):
        yield from zip(points[::2], points[1::2], strict=False)
