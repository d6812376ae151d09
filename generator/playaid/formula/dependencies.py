"""What formulas read, the order to compute them in, and the loops that leave no such order."""

from collections import deque
from collections.abc import Hashable, Iterable, Iterator, Mapping
from enum import IntEnum
from graphlib import CycleError, TopologicalSorter
from typing import TypeVar

from playaid.formula import operations
from playaid.formula.schema import Schema
from playaid.formula.tree import CURRENT, Apply, Invoke, Member, NamedValue, Node, Variable, walk
from playaid.formula.types import Owner, Symbol


class Reach(IntEnum):
    """How far a formula reaches for a column. The further, the less a loop may pass through it."""

    EARLIER_ROW = 1
    SAME_ROW = 2
    ANYWHERE = 3


Step = TypeVar("Step", bound=Hashable)  # a symbol, or a workbook's cells
Graph = Mapping[Step, Mapping[Step, Reach]]


def reads(formula: Node, schema: Schema) -> dict[Symbol, Reach]:
    found: dict[Symbol, Reach] = {}
    for node in walk(formula):
        for symbol, reach in _reads(node, schema):
            found[symbol] = max(reach, found.get(symbol, reach))
    return found


def _reads(node: Node, schema: Schema) -> Iterator[tuple[Symbol, Reach]]:
    if isinstance(node, NamedValue):
        yield node.symbol, Reach.ANYWHERE
    elif isinstance(node, Member):
        if isinstance(node.target, Variable) and node.target.name == CURRENT:
            yield node.symbol, Reach.SAME_ROW
        else:
            yield node.symbol, Reach.EARLIER_ROW if node.target.type.earlier else Reach.ANYWHERE
    elif isinstance(node, Invoke):
        owner = Owner.of(node.type)
        yield from ((Symbol(owner, name), Reach.ANYWHERE) for name in schema.calculators[owner.name].inputs)
    elif isinstance(node, Apply) and node.function.name == operations.LOOKUP:
        yield Symbol(Owner.of(node.type), node.function.column), Reach.ANYWHERE


def tangles(graph: Graph[Step]) -> list[list[Step]]:
    """The symbols in groups that read one another, each group after those it reads (Kosaraju's algorithm)."""
    readers: dict[Step, list[Step]] = {symbol: [] for symbol in graph}
    for symbol, read in graph.items():
        for other in read:
            readers[other].append(symbol)
    seen: set[Step] = set()
    finished = [symbol for start in graph for symbol in _post_order(start, readers, seen)]
    seen = set()
    return [group for start in reversed(finished) if (group := _post_order(start, graph, seen))]


def _post_order(start: Step, graph: Mapping[Step, Iterable[Step]], seen: set[Step]) -> list[Step]:
    if start in seen:
        return []
    seen.add(start)
    order, stack = [], [(start, iter(graph[start]))]
    while stack:
        following = next((symbol for symbol in stack[-1][1] if symbol not in seen), None)
        if following is not None:
            seen.add(following)
            stack.append((following, iter(graph[following])))
        else:
            order.append(stack.pop()[0])
    return order


def order_within_row(tangle: list[Step], graph: Graph[Step]) -> list[Step]:
    """The order in which one row computes a tangle. Raises CycleError, with the loop, if there is none."""
    inside = set(tangle)
    for symbol in tangle:
        for other, reach in graph[symbol].items():
            if other in inside and reach is Reach.ANYWHERE:
                raise CycleError("loop", [symbol, *_path(other, symbol, graph)])
    same_row = {
        symbol: [other for other, reach in graph[symbol].items() if other in inside and reach is Reach.SAME_ROW]
        for symbol in tangle
    }
    try:
        return list(TopologicalSorter(same_row).static_order())
    except CycleError as error:
        raise CycleError("loop", error.args[1][::-1]) from None


def _path(start: Step, goal: Step, graph: Graph[Step]) -> list[Step]:
    came_from: dict[Step, Step | None] = {start: None}
    queue = deque([start])
    while goal not in came_from:
        symbol = queue.popleft()
        for other in graph[symbol]:
            if other not in came_from:
                came_from[other] = symbol
                queue.append(other)
    path = [goal]
    while (previous := came_from[path[-1]]) is not None:
        path.append(previous)
    return path[::-1]
