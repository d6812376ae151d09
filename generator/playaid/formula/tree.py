"""A formula after type checking: every name is resolved and every node has its type and its source text."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, fields, replace
from functools import cached_property
from typing import Any, Literal

from playaid.formula.types import Symbol, Type, Value, ViewColumn

CURRENT = "@"  # the variable for the row or calculator that a formula belongs to


@dataclass(frozen=True, eq=False)
class Node:
    type: Type
    text: str

    @cached_property
    def children(self) -> "list[Node]":
        found: list[Node] = []
        for held in () if isinstance(self, Constant) else vars(self).values():
            if isinstance(held, Node):
                found.append(held)
            elif type(held) is tuple and held and isinstance(held[0], Node):
                found += held
        return found

    @cached_property
    def steps(self) -> int:
        """The most that it takes to evaluate once. A generator or a call pays again for what it repeats."""
        if isinstance(self, Choice):
            return 1 + self.test.steps + max(self.then.steps, self.otherwise.steps)
        return (len(self.children) + 1) // 2 + sum(child.steps for child in self.children)


@dataclass(frozen=True, eq=False)
class Constant(Node):
    value: Value


@dataclass(frozen=True, eq=False)
class NamedValue(Node):
    symbol: Symbol


@dataclass(frozen=True, eq=False)
class Rows(Node):
    """A whole table."""

    table: str


@dataclass(frozen=True, eq=False)
class Earlier(Node):
    """The rows above the current one."""


@dataclass(frozen=True, eq=False)
class Variable(Node):
    """A generator's variable, or CURRENT."""

    name: str


@dataclass(frozen=True, eq=False)
class Member(Node):
    """A row's column, or a calculator's input or output."""

    target: Node
    symbol: Symbol


@dataclass(frozen=True)
class Function:
    """An operator or function that needs all its arguments. `run` gets the World first if `needs_world`."""

    name: str
    run: Callable[..., Value]
    takes_blanks: bool = False
    needs_world: bool = False
    in_excel: str = ""  # the same, with {} for each number, where a workbook needs no more than that
    column: str = ""  # that a lookup goes through


@dataclass(frozen=True, eq=False)
class Apply(Node):
    function: Function
    arguments: tuple[Node, ...]


@dataclass(frozen=True, eq=False)
class Logic(Node):
    operator: Literal["and", "or"]
    operands: tuple[Node, ...]


@dataclass(frozen=True, eq=False)
class Choice(Node):
    test: Node
    then: Node
    otherwise: Node


@dataclass(frozen=True, eq=False)
class Selection(Node):
    """A generator: `item for variable in source if conditions`."""

    variable: str
    source: Node
    conditions: tuple[Node, ...]
    item: Node


@dataclass(frozen=True, eq=False)
class Aggregate(Node):
    """`sum`, `last` and their kin. `extra` is the default, the k of `largest` or the separator of `join`."""

    name: str
    selection: Selection
    extra: Node | None


@dataclass(frozen=True, eq=False)
class Invoke(Node):
    names: tuple[str, ...]
    inputs: tuple[Node, ...]


@dataclass(frozen=True, eq=False)
class Draw(Node):
    """Dice, or a card from a deck. The same card drawn twice has the same `name`; each roll has its own.

    Its arguments may hold rolls, which belong to it and not to the Expectation.
    """

    name: str
    notation: Node
    reroll: Node | None = None
    explosions: Node | None = None
    times: Node | None = None  # it is rolled this often, and added up
    counts_misses: bool = False


@dataclass(frozen=True, eq=False)
class Expectation(Node):
    """`chance` or `mean`: the body's average over every outcome of its draws."""

    body: Node
    draws: tuple[Draw, ...]


@dataclass(frozen=True, eq=False)
class Tabulation(Node):
    """`show` or `grid`: a printed row for each of `rows`. `cells`, `order` and `group` read its variable."""

    rows: Selection
    columns: tuple[ViewColumn, ...]
    cells: tuple[Node, ...]
    title: Node
    wide: bool | None = None
    order: Node | None = None
    group: Node | None = None
    across: Selection | None = None  # the last cell repeats for each of these
    shown: tuple[str, ...] = ()
    lines: Node | None = None
    form: Literal["table", "list", "profiles"] = "table"  # a list has an item for each row's one cell
    # What only profiles ask:
    are_columns_chosen: bool = False
    has_title: bool = False
    has_options: bool = True
    rules: str = ""  # `full` or `names`, if the author says how they print


def walk(node: Node) -> Iterator[Node]:
    pending = [node]
    while pending:
        yield (current := pending.pop())
        pending += current.children


def with_children(node: Node, change: Callable[[Node], Node]) -> Node:
    """A copy of any node but a constant, with each of its children changed."""
    changed: dict[str, Any] = {}
    for field in fields(node):
        if isinstance(held := getattr(node, field.name), Node):
            changed[field.name] = change(held)
        elif type(held) is tuple and held and isinstance(held[0], Node):
            changed[field.name] = tuple(map(change, held))
    return replace(node, **changed)


def free_variables(node: Node) -> frozenset[str]:
    """What the node reads that changes from one row, call or roll to the next."""
    if isinstance(node, Variable | Draw):
        return frozenset([node.name])
    if isinstance(node, Expectation):
        draws = [part for part in walk(node) if isinstance(part, Draw)]
        return free_variables(node.body).union(*(free_variables(its) for draw in draws for its in draw.children))
    if isinstance(node, Earlier):
        return frozenset([CURRENT])
    if isinstance(node, Selection):
        inside = frozenset[str]().union(*map(free_variables, (*node.conditions, node.item)))
        return free_variables(node.source) | (inside - {node.variable})
    return frozenset[str]().union(*map(free_variables, node.children))
