"""An army list, with every name in it resolved."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import Literal

from playaid.base.diagnostics import Place
from playaid.formula.types import Number, RowRef
from playaid.rules.prose import Formula, Prose

Measure = Literal["units", "models", "points"]
# Headers that need no mapping, besides the role's own name.
ROLES_IN_FRENCH = {
    "cost": "cout",
    "min_size": "taille_min",
    "max_size": "taille_max",
    "category": "categorie",
    "per_model": "par_figurine",
    "taken_by": "pour",
    "group": "groupe",
    "gives": "donne",
    "choices": "choix",
}


@dataclass(frozen=True)
class Part:
    """A table that an army reads or is, and the column that serves each role, such as `cost`."""

    table: str = ""
    roles: Mapping[str, str] = field(default_factory=dict)

    def __bool__(self) -> bool:
        return bool(self.table)

    def __getitem__(self, role: str) -> str:
        """Blank if no column serves it."""
        return self.roles.get(role, "")


@dataclass(frozen=True)
class Named:
    """What a limit is on, by a name that a translation may change: a row's, or a category's own word."""

    row: RowRef | None = None
    label: str = ""


@dataclass(frozen=True)
class Bound:
    amount: Number | Formula
    is_share: bool = False  # of the budget


@dataclass(frozen=True)
class Limit:
    """On some units, on some options or, with neither, on the whole army."""

    id: str
    place: Place
    names: tuple[Named, ...] = ()
    units: tuple[RowRef, ...] = ()
    options: tuple[RowRef, ...] = ()
    measure: Measure = "units"
    low: Bound | None = None
    high: Bound | None = None
    per: Bound | None = None  # its bounds are for each full so many points of the budget
    needs: tuple[RowRef, ...] = ()  # units, of which the army must have one
    needed: tuple[Named, ...] = ()
    faction: RowRef | None = None  # the only one that it holds for
    say: Prose | None = None  # the author's own sentence


@dataclass(frozen=True)
class Army:
    """Its roles are those of `source/armies/spec.py`."""

    name: str
    place: Place
    entries: Part  # the entry table, which has the army's name
    units: Part
    options: Part
    lines: Part
    gives: tuple[str, ...]  # the options' columns that add to a unit's lists
    factions: str  # their table, if it has any
    factions_of: Mapping[RowRef, RowRef]  # by unit and by line
    groups_of: Mapping[RowRef, int]  # by option: those with one number exclude each other
    budget: Formula | None
    limits: tuple[Limit, ...]
    option_columns: int | None

    @cached_property
    def factions_in_use(self) -> tuple[RowRef, ...]:
        """Those that a unit or a line is of."""
        return tuple(dict.fromkeys(self.factions_of.values()))

    @property
    def has_sizes(self) -> bool:
        return bool(self.units["min_size"] or self.units["max_size"])

    def derived(self, what: str) -> str:
        """The name of one of the tables or values that it is worked out with."""
        return derived_name(self.name, what)


def derived_name(army: str, what: str) -> str:
    return f"{army}_{what}"
