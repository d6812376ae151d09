"""A map's places, moved just enough to stand apart, and the routes between them."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import replace
from statistics import median

from playaid.diagnostics import Mistake
from playaid.drawing.geometry import Box, Point, across, heading, moved, smoothed, steps_along
from playaid.drawing.items import Item
from playaid.drawing.labels import PLACES_SQUARE, Site
from playaid.drawing.lettering import Pen
from playaid.drawing.marks import INK, WHITE, Disc, Mark, Path, ink_on
from playaid.drawing.nearby import Nearby
from playaid.drawing.shapes import arrowhead
from playaid.drawing.view import View
from playaid.formula.operations import key_of
from playaid.formula.values import RowRef, Value
from playaid.paper import MM
from playaid.rules.evaluation import Evaluation
from playaid.spelling import did_you_mean, fold

_USUAL_SIZE = 2.2  # mm
_ROUNDS = 60
_TRIES = 4  # for each place, on average
_BENDS = (0, 1, -1, 2, -2, 3, -3, 4.5, -4.5, 6, -6)  # in radii of a place


def site_of(item: Item, centre: Point, pen: Pen) -> Site:
    """A mark grows to hold what is written in it."""
    text = pen.block(item.mark, bold=True)
    needed = max(text.width, text.height) / 2 + 1.2 if item.mark else 0
    return Site(centre, max((item.size or _USUAL_SIZE) * MM / 2, needed), item.shape.square)


def place_marks(item: Item, site: Site, pen: Pen) -> Iterator[Mark]:
    fill, width = item.colour or WHITE, min(1.6, 0.5 + site.radius / 20)
    if site.is_square:
        yield Path((site.box.corners,), INK, width, fill, is_closed=True)
    else:
        yield Disc(site.centre, site.radius, fill, INK, width)
    yield from pen.block(item.mark, bold=True).at(site.box, ink_on(fill))


class Places:
    def __init__(self, evaluation: Evaluation, items: Sequence[Item], view: View, pen: Pen) -> None:
        self._evaluation, self._view, self.items = evaluation, view, items
        self._true = [view.at(item.points[0]) for item in items]
        sites = (site_of(item, centre, pen) for item, centre in zip(items, self._true, strict=True))
        self.sites = [self._kept_in(site, number) for number, site in enumerate(sites)]
        self._usual = median([site.radius for site in self.sites] or [1])
        self._numbers: dict[Value, int] = {}
        for number, item in enumerate(items):
            self._numbers.update(dict.fromkeys([fold(item.label), *self._names(item.row)], number))
        self.crowded = self._spread()
        self._nearby = self._filed()

    def _names(self, end: Value) -> list[Value]:
        if not isinstance(end, RowRef):
            return [] if end is None else [fold(str(end))]
        return [end, fold(str(key_of(self._evaluation, end))), fold(self._evaluation.name_of(end))]

    def _is_beyond(self, number: int) -> bool:
        return self._view.box.nearest(self._true[number]) != self._true[number]

    def _kept_in(self, site: Site, number: int) -> Site:
        inset = site.radius + (_arrow_length(site) + 3 if self._is_beyond(number) else 1)
        return replace(site, centre=self._view.box.grown(-inset).nearest(site.centre))

    def _filed(self) -> Nearby:
        nearby = Nearby(PLACES_SQUARE)
        for number, site in enumerate(self.sites):
            nearby.add(number, site.box)
        return nearby

    def _spread(self) -> list[int]:
        """Push neighbours apart until a route shows between them. Returns those whose marks still overlap."""
        active, nearby = set(range(len(self.sites))), self._filed()
        tries = _TRIES * len(active) + 600
        for _ in range(_ROUNDS):
            tries -= len(active)
            pushed = set[int]()
            for one in sorted(active):
                for other in nearby.meeting(self.sites[one].box.grown(_gap(self.sites[one].radius)), 8):
                    if other != one and self._push(one, other, nearby):
                        pushed |= {one, other}
            if not (active := pushed) or tries < 0:
                break
        return [one for one in sorted(active) if self._overlaps(one, nearby)]

    def _overlaps(self, one: int, nearby: Nearby) -> bool:
        others = (self.sites[other] for other in nearby.meeting(self.sites[one].box, 8) if other != one)
        return any(_clearance(self.sites[one], other) < 0 for other in others)

    def _push(self, one: int, other: int, nearby: Nearby) -> bool:
        first, second = self.sites[one], self.sites[other]
        direction = heading(first.centre, second.centre)
        if first.centre == second.centre:
            direction = math.cos(one + other), math.sin(one + other)
        lack = _gap(min(first.radius, second.radius)) - _clearance(first, second)
        if lack < 0.2:
            return False
        for number, site, way in ((one, first, -0.5), (other, second, 0.5)):
            nearby.remove(number, site.box)
            self.sites[number] = self._kept_in(replace(site, centre=moved(site.centre, direction, way * lack)), number)
            nearby.add(number, self.sites[number].box)
        return True

    def pointers(self) -> Iterator[Mark]:
        """A place beyond the frame stands at its edge, with an arrow towards where it really is."""
        for number, site in enumerate(self.sites):
            if self._is_beyond(number):
                direction, length = heading(site.centre, self._true[number]), _arrow_length(site)
                yield arrowhead(moved(site.centre, direction, site.radius + length + 1.5), direction, length, INK)

    def course(self, route: Item) -> tuple[list[Point], Item | None]:
        """A route's line, bent round the places that it does not serve, and one that it could not avoid."""
        ends = [self._number(end) for end in route.ends]
        start, end = (self.sites[number].centre for number in ends)
        if route.points:
            lines = iter([smoothed([start, *map(self._view.at, route.points), end])])
        else:
            middle, side = Box.around([start, end]).centre, across(heading(start, end))
            reach = max(self._usual, math.dist(start, end) / 30)
            lines = (smoothed([start, moved(middle, side, it * reach), end]) if it else [start, end] for it in _BENDS)
        tried = []
        for line in lines:
            if (blocker := self._in_the_way(line, ends)) is None:
                return line, None
            tried.append((line, self.items[blocker]))
        return tried[0]

    def _in_the_way(self, line: Sequence[Point], ends: Sequence[int]) -> int | None:
        air = _gap(self._usual) / 3
        for point in steps_along(line, air):
            for number in self._nearby.meeting(Box.centred(point, 2 * air, 2 * air), 4):
                if number not in ends and self.sites[number].distance_to(Box(*point, *point)) < air:
                    return number
        return None

    def _number(self, end: Value) -> int:
        for name in self._names(end):
            if name in self._numbers:
                return self._numbers[name]
        said = self._evaluation.name_of(end) if isinstance(end, RowRef) else str(end)
        hint = did_you_mean(said, (item.label for item in self.items), "Draw it, or leave the route out with `where`.")
        raise Mistake("bad-figure", f"This route leads to `{said}`, which is no place of the figure.", hint)


def _clearance(one: Site, other: Site) -> float:
    slant = max(map(abs, heading(one.centre, other.centre)))
    return math.dist(one.centre, other.centre) - sum(it.radius / (slant if it.is_square else 1) for it in (one, other))


def _gap(radius: float) -> float:
    return 2.5 + radius * 0.6


def _arrow_length(site: Site) -> float:
    return 4 + site.radius / 4
