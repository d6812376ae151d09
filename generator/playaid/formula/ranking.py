"""Counts or sums the rows that beat the current one by sorting them once, not by comparing each with every other."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterable
from dataclasses import dataclass
from datetime import date
from itertools import accumulate

from playaid.formula import operations
from playaid.formula.tree import Apply, Logic, Node, free_variables
from playaid.formula.values import Number, Value, exact

Rank = tuple[Number, ...]


@dataclass(frozen=True)
class Order:
    """`o.wins > wins or (o.wins == wins and o.held > held)`: a comparison, and those that break its ties."""

    mine: tuple[Node, ...]  # what is read of the generator's row
    theirs: tuple[Node, ...]
    signs: tuple[str, ...]

    def rank(self, values: Iterable[Value]) -> Rank | None:
        """Lower for a row that comes first. None with a blank, which only going through the rows can judge."""
        numbers = [value.toordinal() if isinstance(value, date) else value for value in values]
        if any(number is None for number in numbers):
            return None
        return tuple(-number if ">" in sign else number for number, sign in zip(numbers, self.signs, strict=True))


class Ladder:
    def __init__(self, order: Order, ranked_items: Iterable[tuple[Rank, Number]]) -> None:
        rungs = sorted(ranked_items)
        self._bisect = bisect_right if "=" in order.signs[-1] else bisect_left
        self._ranks = [rank for rank, _ in rungs]
        self._totals: list[Number] = [0, *accumulate((item for _, item in rungs), lambda a, b: exact(a + b))]

    def total_ahead_of(self, rank: Rank) -> Number:
        return self._totals[self._bisect(self._ranks, rank)]


def order_of(condition: Node, own: set[str]) -> Order | None:
    match condition:
        case Apply(function=function, arguments=(left, right)) if function in operations.ORDER.values():
            turned = function.name.translate(str.maketrans("<>", "><"))
            for mine, theirs, sign in ((left, right, function.name), (right, left, turned)):
                if free_variables(mine) <= own and not free_variables(theirs) & own:
                    return Order((mine,), (theirs,), (sign,))
        case Logic(operator="or", operands=(ahead, Logic(operator="and", operands=(Apply() as tie, tie_break)))):
            first, rest = order_of(ahead, own), order_of(tie_break, own)
            if first and rest and first.signs in (("<",), (">",)) and _is_tie_of(tie, first):
                return Order(first.mine + rest.mine, first.theirs + rest.theirs, first.signs + rest.signs)
    return None


def _is_tie_of(tie: Apply, order: Order) -> bool:
    sides = {order.mine[0].text, order.theirs[0].text}
    return tie.function is operations.EQUAL and {side.text for side in tie.arguments} == sides
