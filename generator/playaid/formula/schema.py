"""What the type checker needs to know of a rule set."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from playaid.diagnostics import Place
from playaid.formula.keys import Keys
from playaid.formula.tree import Node
from playaid.formula.types import Owner, Symbol, Type


@dataclass(frozen=True)
class Caption:
    """How a value, column, input or output is presented."""

    label: str
    unit: str = ""
    hidden: bool = False
    under: str = ""


@dataclass(frozen=True)
class TableShape:
    title: str
    keys: Keys | None  # None when rows have only a position
    family: str  # tables of one family share their keys, through `from` or a key that is a row
    source: str | None
    is_entry: bool
    has_fixed_rows: bool
    roll: str | None


@dataclass(frozen=True)
class Signature:
    title: str
    inputs: tuple[str, ...]
    required: tuple[str, ...]
    outputs: tuple[str, ...]


@dataclass(frozen=True)
class Schema:
    members: Mapping[Owner, Mapping[str, Caption]]
    types: Mapping[Symbol, Type]
    tables: Mapping[str, TableShape]
    calculators: dict[str, Signature]
    unread: frozenset[str]  # names whose files could not be read
    places: dict[Node, Place] = field(default_factory=dict)  # of each formula that has been checked
