"""Chooses a spot for each label, clear of the other labels and of the places and, where it can be, of the lines."""

import math
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import islice

from playaid.figures.geometry import Box, Line, Point, moved, steps_along
from playaid.figures.items import Item
from playaid.figures.marks import Block

_PLACES_SQUARE = 24.0
_CLASH = 100.0
_HIDDEN_ROUTE = 30.0  # for all of one: players cannot take a route that they do not see
_CROSSED = 20.0  # a place or a label, by a leader
_ROUNDS = 40
_TRIES = 3  # for each label, on average: more would not find room that is not there
# Round a place, as map makers prefer them: degrees anticlockwise from the right.
_BEARINGS = (0, 180, 90, 270, 30, 330, 150, 210, 60, 300, 120, 240, 15, 345, 165, 195, 45, 315, 135, 225)
# More boxes than this in one square overlap each other, which is then found and reported among the first of them.
_PILE = 32


@dataclass(frozen=True)
class Site:
    """The ground that a place's mark covers."""

    centre: Point
    radius: float
    is_square: bool

    @property
    def box(self) -> Box:
        return Box.centred(self.centre, 2 * self.radius, 2 * self.radius)

    def distance_to(self, box: Box) -> float:
        x, y = (abs(near - own) for near, own in zip(box.nearest(self.centre), self.centre, strict=True))
        return (max(x, y) if self.is_square else math.hypot(x, y)) - self.radius


@dataclass(frozen=True)
class Spot:
    box: Box
    cost: float
    leader: Point | None = None  # where a line starts that leads to it

    @property
    def way(self) -> Box | None:
        """What its leader runs over."""
        return Box.around([self.leader, self.box.nearest(self.leader)]) if self.leader else None


@dataclass(frozen=True)
class Label:
    item: Item
    block: Block
    spots: Sequence[Spot]  # cheapest first
    place: int | None = None  # the number of its own place


def beside(point: Point, direction: Point, gap: float, block: Block) -> Box:
    """The box that lies in this direction from the point, with its nearest edge or corner `gap` away."""
    x, y = moved(point, direction, gap)
    slide_x, slide_y = (max(-1, min(1, part * 2.5)) for part in direction)
    return Box.centred((x + slide_x * block.width / 2, y + slide_y * block.height / 2), block.width, block.height)


def spots_around(site: Site, block: Block) -> Iterator[Spot]:
    size, centre, radius = block.lines[0].size, site.centre, site.radius
    for ring, (gap, cost) in enumerate(((0.28, 0), (1.2, 7), (2.2, 11), (3.5, 16))):
        for rank, angle in enumerate(map(math.radians, _BEARINGS)):
            direction = math.cos(angle), -math.sin(angle)
            rim = radius / max(map(abs, direction)) if site.is_square else radius
            leader = moved(centre, direction, rim) if ring else None
            yield Spot(beside(centre, direction, rim + gap * size, block), cost + rank * 0.08, leader)


class Placer:
    def __init__(
        self, bounds: Box, size: float, places: Sequence[Site], lines: Iterable[Line], routes: Iterable[Line]
    ) -> None:
        self._bounds, self._size, self._grain = bounds, size, size / 2.5
        self._sites = places
        self._places, self._labels = Nearby.of_places(places), Nearby(min(3 * size, 48))
        self._inked = self._squares(point for line in lines for point in steps_along(line, self._grain))
        self._route_shares: dict[tuple[int, int], float] = defaultdict(float)
        for route in routes:
            self._inked |= (shown := self._squares(self._between_places(route)))
            for square in shown:
                self._route_shares[square] += 1 / len(shown)
        self._fixed_costs: dict[tuple[int, int], float] = {}

    def choose(self, labels: Sequence[Label]) -> list[tuple[Spot, bool]]:
        """Each label's spot, and whether it still clashes. A spot that clashes grows dearer, until one gives way."""
        chosen: dict[int, int] = {}
        grudges = Counter[tuple[int, int]]()
        tries = _TRIES * len(labels) + 150
        if sum(its.block.width * its.block.height for its in labels) > self._bounds.width * self._bounds.height / 2:
            labels, tries = [replace(label, spots=label.spots[:4]) for label in labels], 0
        # Those that need a leader go last, or they would take the spots beside other places.
        pending = sorted(range(len(labels)), key=lambda number: self._needs_leader(number, labels[number]))
        for _ in range(_ROUNDS):
            for number in pending:
                if number in chosen:
                    self._labels.remove(number, labels[number].spots[chosen[number]].box)
                chosen[number] = self._best(number, labels[number], grudges)
                self._labels.add(number, labels[number].spots[chosen[number]].box)
            tries -= len(pending)
            pending = [number for number, at in chosen.items() if self._clashes(number, labels[number], at)]
            if not pending or tries < len(pending):
                break
            grudges.update((number, chosen[number]) for number in pending)
        clashing = set(pending)
        return [(label.spots[chosen[number]], number in clashing) for number, label in enumerate(labels)]

    def _squares(self, points: Iterable[Point]) -> set[tuple[int, int]]:
        return {(int(x // self._grain), int(y // self._grain)) for x, y in points}

    def _between_places(self, route: Line) -> Iterator[Point]:
        return (point for point in steps_along(route, self._grain) if not self._is_barred(Box(*point, *point)))

    def _needs_leader(self, number: int, label: Label) -> bool:
        return label.spots[self._best(number, label, Counter())].leader is not None

    def _best(self, number: int, label: Label, grudges: Counter[tuple[int, int]]) -> int:
        best, least = 0, math.inf
        for at, spot in enumerate(label.spots):
            if spot.cost >= least:
                break
            cost = spot.cost + self._fixed_cost(number, label, at) + grudges[number, at] * _CLASH / 8
            if cost < least:
                cost += _CLASH * len(self._labels.meeting(self._with_air(spot.box), 2))
                cost += _CROSSED * len(self._labels.meeting(spot.way, 2)) if spot.way else 0
            if cost < least:
                best, least = at, cost
        return best

    def _clashes(self, number: int, label: Label, at: int) -> bool:
        box = label.spots[at].box
        return self._is_barred(box) or any(other != number for other in self._labels.meeting(box, 2))

    def _with_air(self, box: Box) -> Box:
        """Two labels side by side would read as one."""
        return Box(box.left - self._size / 3, box.top, box.right + self._size / 3, box.bottom)

    def _is_barred(self, box: Box) -> bool:
        if not self._bounds.holds(box):
            return True
        return any(self._sites[number].distance_to(box) <= 0 for number in self._places.meeting(box, 6))

    def _fixed_cost(self, number: int, label: Label, at: int) -> float:
        if (number, at) not in self._fixed_costs:
            spot = label.spots[at]
            self._fixed_costs[number, at] = 10 * _CLASH if self._is_barred(spot.box) else self._untidiness(label, spot)
        return self._fixed_costs[number, at]

    def _untidiness(self, label: Label, spot: Spot) -> float:
        """For lines under the label, for another place that it might be taken to name, and for one under its leader."""
        crossed = self._inked.intersection(_squares_of(spot.box.grown(-self._grain / 2), self._grain))
        near = self._places.meeting(spot.box.grown(self._size), 6)
        rivals = [it for it in near if it != label.place and self._seems_named(self._sites[it], spot.box)]
        cost = min(len(crossed) * 0.5, 6) + len(rivals) * (3 if spot.leader else 12)
        cost += _HIDDEN_ROUTE * sum(self._route_shares.get(square, 0) for square in sorted(crossed))
        if spot.way:
            cost += _CROSSED * sum(number != label.place for number in self._places.meeting(spot.way, 3))
        return cost

    def _seems_named(self, site: Site, box: Box) -> bool:
        """The eye joins a name to the place under or over its middle from further away than to one at its corner."""
        is_centred = abs(site.centre[0] - box.centre[0]) < box.width / 3
        return site.distance_to(box) < self._size * (1 if is_centred else 0.6)


class Nearby:
    """Numbered boxes, filed under the squares that they touch."""

    def __init__(self, side: float) -> None:
        self._side = side
        self._squares: dict[tuple[int, int], dict[int, Box]] = {}

    @staticmethod
    def of_places(sites: Sequence[Site]) -> "Nearby":
        nearby = Nearby(_PLACES_SQUARE)
        for number, site in enumerate(sites):
            nearby.add(number, site.box)
        return nearby

    def add(self, number: int, box: Box) -> None:
        for square in _squares_of(box, self._side):
            self._squares.setdefault(square, {})[number] = box

    def remove(self, number: int, box: Box) -> None:
        for square in _squares_of(box, self._side):
            del self._squares[square][number]

    def meeting(self, box: Box, most: int) -> list[int]:
        """The numbers of some boxes that overlap this one."""
        found: list[int] = []
        for square in _squares_of(box, self._side):
            for number, other in islice(self._squares.get(square, {}).items(), _PILE):
                if box.meets(other) and number not in found:
                    found.append(number)
                    if len(found) == most:
                        return found
        return found


def _squares_of(box: Box, side: float) -> Iterator[tuple[int, int]]:
    rows = range(int(box.top // side), int(box.bottom // side) + 1)
    columns = range(int(box.left // side), int(box.right // side) + 1)
    return ((column, row) for column in columns for row in rows)
