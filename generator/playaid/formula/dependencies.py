"""What formulas read, the order to compute them in, and the loops that leave no such order."""

from collections import deque
from collections.abc import Iterator, Mapping
from enum import IntEnum
from graphlib import CycleError, TopologicalSorter

from playaid.formula import operations
from playaid.formula.schema import Schema
from playaid.formula.tree import CURRENT, Apply, Invoke, Member, NamedValue, Node, Variable, walk
from playaid.formula.types import Owner, Symbol


class Reach(IntEnum):
    """How far a formula reaches for a column. The further, the less a loop may pass through it."""

    EARLIER_ROW = 1
    SAME_ROW = 2
    ANYWHERE = 3


Reads = Mapping[Symbol, Reach]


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
        yield Symbol(Owner.of(node.type), schema.tables[node.type.of].roll or ""), Reach.ANYWHERE


def tangles(graph: Mapping[Symbol, Reads]) -> list[list[Symbol]]:
    """The symbols in groups that read one another, each group after those it reads (Kosaraju's algorithm)."""
    readers: dict[Symbol, list[Symbol]] = {symbol: [] for symbol in graph}
    for symbol, read in graph.items():
        for other in read:
            readers[other].append(symbol)
    seen: set[Symbol] = set()
    finished = [symbol for start in graph for symbol in _post_order(start, readers, seen)]
    seen = set()
    return [group for start in reversed(finished) if (group := _post_order(start, graph, seen))]


def _post_order(start: Symbol, graph: Mapping[Symbol, Reads | list[Symbol]], seen: set[Symbol]) -> list[Symbol]:
    if start in seen:
        return []
    seen.add(start)
    order, stack = [], [(start, iter(graph[start]))]
    while stack:
        following = next((symbol for symbol in stack[-1][1] if symbol not in seen), None)
        if following:
            seen.add(following)
            stack.append((following, iter(graph[following])))
        else:
            order.append(stack.pop()[0])
    return order


def order_within_row(tangle: list[Symbol], graph: Mapping[Symbol, Reads]) -> list[Symbol]:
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


def _path(start: Symbol, goal: Symbol, graph: Mapping[Symbol, Reads]) -> list[Symbol]:
    came_from: dict[Symbol, Symbol | None] = {start: None}
    queue = deque([start])
    while goal not in came_from:
        symbol = queue.popleft()
        for other in graph[symbol]:
            if other not in came_from:
                came_from[other] = symbol
                queue.append(other)
    path = [goal]
    while previous := came_from[path[-1]]:
        path.append(previous)
    return path[::-1]
