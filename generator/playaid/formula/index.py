"""Answers a generator over a table, over `earlier` or in a ranking, without going through every row each time.

Most of a ledger's generators pick the rows that equal something in the current row. Rows are filed under
those values once, from the top, with a running total. Whenever that meets a mistake the index gives no
answer, and the plain evaluation decides whether the formula really touches it. The rows that beat the
current one are counted or summed by sorting them once, not by comparing each with every other.
"""

from bisect import bisect_left, bisect_right
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from datetime import date
from itertools import accumulate

from playaid.base.diagnostics import AlreadyReported, Mistake
from playaid.formula import operations
from playaid.formula.operations import World
from playaid.formula.tree import CURRENT, Apply, Earlier, Logic, Node, Rows, Selection, free_variables
from playaid.formula.types import Frame, Number, RowRef, Value, exact

_Rank = tuple[Number, ...]
_Evaluate = Callable[[Node, Frame], Value]


@dataclass(frozen=True)
class _Order:
    """`o.wins > wins or (o.wins == wins and o.held > held)`: a comparison, and those that break its ties."""

    mine: tuple[Node, ...]  # what is read of the generator's row
    theirs: tuple[Node, ...]
    signs: tuple[str, ...]

    def rank(self, values: Iterable[Value]) -> _Rank | None:
        """Lower for a row that comes first. None with a blank, which only going through the rows can judge."""
        numbers = [value.toordinal() if isinstance(value, date) else value for value in values]
        if any(number is None for number in numbers):
            return None
        return tuple(-number if ">" in sign else number for number, sign in zip(numbers, self.signs, strict=True))


class _Ladder:
    def __init__(self, order: _Order, ranked_items: Iterable[tuple[_Rank, Number]]) -> None:
        rungs = sorted(ranked_items)
        self._bisect = bisect_right if "=" in order.signs[-1] else bisect_left
        self._ranks = [rank for rank, _ in rungs]
        self._totals: list[Number] = [0, *accumulate((item for _, item in rungs), lambda a, b: exact(a + b))]

    def total_ahead_of(self, rank: _Rank) -> Number:
        return self._totals[self._bisect(self._ranks, rank)]


@dataclass
class _Group:
    positions: list[int] = field(default_factory=list)
    totals: list[Number] = field(default_factory=lambda: [0])  # of the first 0, 1, 2… rows
    ladders: dict[bool, _Ladder | None] = field(default_factory=dict)  # for counting, and for summing


@dataclass
class SelectionIndex:
    selection: Selection
    rows: Sequence[RowRef]
    evaluate: _Evaluate
    tests: list[tuple[Node, Node | None]]  # a condition on the row alone, or the two sides of an equality
    remaining: tuple[Node, ...]
    item_is_own: bool
    order: _Order | None  # all that remains, if it is a ranking
    _groups: dict[tuple[Value, ...], _Group] = field(default_factory=dict)
    _filed: int = 0

    def candidates(self, frame: Frame, backwards: bool) -> Iterable[RowRef] | None:
        """The rows that pass all but the remaining conditions."""
        if (found := self._find(frame)) is None:
            return None
        group, count = found
        return (self.rows[group.positions[at]] for at in (range(count)[::-1] if backwards else range(count)))

    def total(self, frame: Frame, *, counting: bool) -> Number | None:
        is_known = (self.order or not self.remaining) and (counting or self.item_is_own)
        if not is_known or (found := self._find(frame)) is None:
            return None
        group, count = found
        if self.order:
            return self._total_ahead(self.order, group, frame, counting)
        if counting:
            return count
        for at in range(len(group.totals) - 1, count):
            try:
                item = self.evaluate(self.selection.item, self._frame(group.positions[at]))
            except (Mistake, AlreadyReported):
                return None
            if item is None:
                return None
            group.totals.append(exact(group.totals[-1] + item))
        return group.totals[count]

    def _total_ahead(self, order: _Order, group: _Group, frame: Frame, counting: bool) -> Number | None:
        try:
            if counting not in group.ladders:
                group.ladders[counting] = None
                group.ladders[counting] = self._ladder(order, group, counting)
            ladder, rank = group.ladders[counting], order.rank(self.evaluate(side, frame) for side in order.theirs)
        except (Mistake, AlreadyReported):
            return None
        return ladder.total_ahead_of(rank) if ladder and rank else None

    def _ladder(self, order: _Order, group: _Group, counting: bool) -> _Ladder | None:
        rungs = []
        for frame in map(self._frame, group.positions):
            rank = order.rank(self.evaluate(side, frame) for side in order.mine)
            item = 1 if counting else self.evaluate(self.selection.item, frame)
            if rank is None or item is None:
                return None
            rungs.append((rank, item))
        return _Ladder(order, rungs)

    def _frame(self, position: int) -> Frame:
        return {self.selection.variable: self.rows[position]}

    def _find(self, frame: Frame) -> tuple[_Group, int] | None:
        end = frame[CURRENT].index if isinstance(self.selection.source, Earlier) else len(self.rows)
        try:
            while self._filed < end:
                self._file(self._filed)
                self._filed += 1
            wanted = tuple([operations.blank_if_empty(self.evaluate(side, frame)) for _, side in self.tests if side])
        except (Mistake, AlreadyReported):
            return None
        group = self._groups.get(wanted) or _Group()
        return group, bisect_left(group.positions, end)

    def _file(self, position: int) -> None:
        frame = self._frame(position)
        key = []
        for mine, theirs in self.tests:
            value = self.evaluate(mine, frame)
            if theirs:
                key.append(operations.blank_if_empty(value))
            elif not value:
                return
        self._groups.setdefault(tuple(key), _Group()).positions.append(position)


def plan_index(selection: Selection, world: World, evaluate: _Evaluate) -> SelectionIndex | None:
    table = selection.source.type.table
    if table is None or not isinstance(selection.source, Rows | Earlier):
        return None
    own = {selection.variable}
    tests: list[tuple[Node, Node | None]] = []
    for condition in selection.conditions:
        test = (condition, None) if free_variables(condition) <= own else _equality(condition, own)
        if test is None:
            break
        tests.append(test)
    remaining = selection.conditions[len(tests) :]
    item_is_own = free_variables(selection.item) <= own
    order = _order_of(remaining[0], own) if len(remaining) == 1 and isinstance(selection.source, Rows) else None
    return SelectionIndex(selection, world.rows(table), evaluate, tests, remaining, item_is_own, order)


def _equality(condition: Node, own: set[str]) -> tuple[Node, Node] | None:
    if isinstance(condition, Apply) and condition.function is operations.EQUAL and not condition.arguments[0].type.item:
        for mine, theirs in (condition.arguments, condition.arguments[::-1]):
            if free_variables(mine) <= own and not free_variables(theirs) & own:
                return mine, theirs
    return None


def _order_of(condition: Node, own: set[str]) -> _Order | None:
    match condition:
        case Apply(function=function, arguments=(left, right)) if function in operations.ORDER.values():
            turned = function.name.translate(str.maketrans("<>", "><"))
            for mine, theirs, sign in ((left, right, function.name), (right, left, turned)):
                if free_variables(mine) <= own and not free_variables(theirs) & own:
                    return _Order((mine,), (theirs,), (sign,))
        case Logic(operator="or", operands=(ahead, Logic(operator="and", operands=(Apply() as tie, tie_break)))):
            first, rest = _order_of(ahead, own), _order_of(tie_break, own)
            if first and rest and first.signs in (("<",), (">",)) and _is_tie_of(tie, first):
                return _Order(first.mine + rest.mine, first.theirs + rest.theirs, first.signs + rest.signs)
    return None


def _is_tie_of(tie: Apply, order: _Order) -> bool:
    sides = {order.mine[0].text, order.theirs[0].text}
    return tie.function is operations.EQUAL and {side.text for side in tie.arguments} == sides
