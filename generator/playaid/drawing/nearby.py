"""Finds what lies near a box without looking at everything, so that the work grows only as the figure does."""

from collections.abc import Iterator
from itertools import islice

from playaid.diagnostics import budget
from playaid.drawing.geometry import Box

# More boxes than this in one square overlap each other, which is then found and reported among the first of them.
_PILE = 32


class Nearby:
    """Numbered boxes, filed under the squares that they touch."""

    def __init__(self, side: float) -> None:
        self._side = side
        self._squares: dict[tuple[int, int], dict[int, Box]] = {}

    def add(self, number: int, box: Box) -> None:
        for square in squares_of(box, self._side):
            self._squares.setdefault(square, {})[number] = box

    def remove(self, number: int, box: Box) -> None:
        for square in squares_of(box, self._side):
            del self._squares[square][number]

    def meeting(self, box: Box, most: int) -> list[int]:
        """The numbers of some boxes that overlap this one."""
        found: list[int] = []
        for square in squares_of(box, self._side):
            for number, other in islice(self._squares.get(square, _NONE).items(), _PILE):
                if box.meets(other) and number not in found:
                    found.append(number)
                    if len(found) == most:
                        return found
        return found


_NONE: dict[int, Box] = {}


def squares_of(box: Box, side: float) -> Iterator[tuple[int, int]]:
    rows = range(int(box.top // side), int(box.bottom // side) + 1)
    columns = range(int(box.left // side), int(box.right // side) + 1)
    budget.spend(budget.PIECE + len(rows) * len(columns))
    return ((column, row) for column in columns for row in rows)
