"""The way that each arrow of a flow chart takes between the cells of its grid, before anything has a size.

Arrows run through empty cells, along tracks between rows and along lanes between columns, so none meets a box.
Those that lead to one step share their tracks and lanes; others never do.
"""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from playaid.drawing.flow_grid import Node

LEFT = -1  # the lanes on the left of the chart; any others are on the right of the column with their number
Side = Literal["top", "bottom", "left", "right"]


@dataclass
class Route:
    start: Node
    end: Node
    leaves: Side = "bottom"
    enters: Side = "top"
    lanes: int | None = None  # with none, it runs down its own column


class Routes:
    def __init__(self, nodes: Sequence[Node]) -> None:
        self._cells = {(node.row, node.column) for node in nodes}
        self.all = [Route(node, node.next) for node in nodes if node.next]
        for route in self.all:
            self._choose_lanes(route)
        for route in self.all:
            self._join_others(route)
        taken = {(route.start, route.leaves) for route in self.all}
        taken.update((node, "right") for node in nodes if node.beside)
        for route in self.all:
            self._choose_entry(route, taken)
        self.lane_of, self.lane_counts = self._share_lanes()
        self.tracks = self._share_tracks()

    def _is_empty(self, rows: range, columns: range) -> bool:
        return not any(row in rows and column in columns for row, column in self._cells)

    def _is_open(self, node: Node, lanes: int) -> bool:
        """Whether nothing stands between a node and those lanes, in its row, nor has its label there."""
        if lanes == LEFT:
            return node.column == 0
        return self._is_empty(range(node.row, node.row + 1), range(node.column + 1, lanes + 2))

    def _choose_lanes(self, route: Route) -> None:
        start, end = route.start, route.end
        is_onward = end.row > start.row and end.column <= start.column
        if is_onward and self._is_empty(range(start.row + 1, end.row), range(start.column, start.column + 1)):
            return
        low, high = sorted((start.row, end.row))
        cells = (
            self._cells if start.step else self._cells - {(start.row, start.column)} | {(start.row, start.column - 1)}
        )
        passed = [column for row, column in cells if low <= row <= high - is_onward]
        self._take(route, LEFT if start.column == end.column == 0 else max(*passed, end.column))

    def _take(self, route: Route, lanes: int) -> None:
        route.lanes = lanes
        if not route.start.answers and self._is_open(route.start, lanes):
            route.leaves = "left" if lanes == LEFT else "right"

    def _join_others(self, route: Route) -> None:
        """The last of several answers leaves as those above it do."""
        start = route.start
        if route.lanes is None and start.column > route.end.column:
            for other in self.all:
                if other.end is route.end and other.lanes == other.start.column == start.column:
                    return self._take(route, start.column)
        return None

    def _choose_entry(self, route: Route, taken: set[tuple[Node, Side]]) -> None:
        side: Side = "left" if route.lanes == LEFT else "right"
        if route.lanes is not None and (route.end, side) not in taken and self._is_open(route.end, route.lanes):
            route.enters = side

    def _share_lanes(self) -> tuple[dict[tuple[int, Node], int], dict[int, int]]:
        """Short arrows take the inner lanes, so that long ones go round them. Rows are odd here, and tracks even."""
        reach: dict[tuple[int, Node], list[int]] = defaultdict(list)
        for route in self.all:
            if route.lanes is not None:
                start, end = 2 * route.start.row + 1, 2 * route.end.row + 1
                reach[route.lanes, route.end] += [start + (route.leaves == "bottom"), end - (route.enters == "top")]
        lane_of: dict[tuple[int, Node], int] = {}
        used: dict[int, list[set[int]]] = defaultdict(list)
        for key, ends in sorted(reach.items(), key=lambda it: max(it[1]) - min(it[1])):
            span, lanes = set(range(min(ends), max(ends) + 1)), used[key[0]]
            lane_of[key] = next((at for at, its in enumerate(lanes) if not its & span), len(lanes))
            lanes += [set()] * (lane_of[key] == len(lanes))
            lanes[lane_of[key]] |= span
        return lane_of, {key: len(lanes) for key, lanes in used.items()}

    def _share_tracks(self) -> dict[int, list[Node]]:
        """Above each row, whose tracks there are: first those that leave the row before, then from left to right.

        So where one arrow comes down a column and turns, and another turns to go down it, the first is the higher.
        """
        tracks: dict[int, list[Node]] = defaultdict(list)
        for route in self.all:
            if route.lanes is not None and route.leaves == "bottom":
                tracks[route.start.row + 1].append(route.start)
        for route in sorted(self.all, key=lambda it: it.end.column):
            is_straight = route.lanes is None and route.start.column == route.end.column
            if route.enters == "top" and not is_straight and route.end not in tracks[route.end.row]:
                tracks[route.end.row].append(route.end)
        return tracks
