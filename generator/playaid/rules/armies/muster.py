"""An army list and the army that is entered for it, as documents and checks read them."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property

from playaid.formula.types import Number, RowRef, Value
from playaid.rules.armies.entries import carried_name
from playaid.rules.army_lists import Army, Part
from playaid.rules.descriptions import described_by, wording_of
from playaid.rules.evaluation import Evaluation
from playaid.rules.model import Caution


@dataclass(frozen=True)
class Fielded:
    """One row of an army."""

    entry: RowRef
    unit: RowRef
    label: str  # the player's own name for it
    models: int
    options: tuple[RowRef, ...]
    points: Number | None  # None in a list without costs


@dataclass(frozen=True)
class Offer:
    """The terms on which an option is taken."""

    cost: Number
    is_per_model: bool
    most: Number  # how often one unit may take it
    group: int | None  # those with one number exclude each other


class Muster:
    """Check the rule set first: what cannot be computed raises its mistake."""

    def __init__(self, evaluation: Evaluation, army: Army) -> None:
        self.evaluation, self.army = evaluation, army
        self.table = evaluation.rules.tables[army.name]
        self._written = self.table.as_written or self.table
        self.limits = evaluation.rules.tables[army.derived("limits")]

    def cell(self, row: RowRef, part: Part, role: str) -> Value:
        """None if no column has that role."""
        return self.evaluation.member(row, part[role]) if part[role] else None

    @cached_property
    def fielded(self) -> tuple[Fielded, ...]:
        def of(entry: RowRef) -> Fielded:
            roles = ("unit", "label", "models", "options", "points")
            unit, label, models, options, points = (self.cell(entry, self.army.entries, its) for its in roles)
            return Fielded(entry, unit, label or "", models, options or (), points)

        return tuple(map(of, self.evaluation.rows(self.army.name)))

    @cached_property
    def added_to(self) -> dict[str, str]:
        """The units' lists that options add to, each with the army's column for the whole."""
        lists = (name for name, its in self.evaluation.rules.tables[self.army.units.table].columns.items() if its.type)
        names = ((name, carried_name(name, self._written)) for name in lists)
        return {name: own for name, own in names if own in self.table.columns and self.table.columns[own].is_derived}

    @property
    def is_priced_by_author(self) -> bool:
        """By a formula of their own for `points`. Then a model's `cost` may be only a part of it."""
        points = self._written.columns.get(self.army.entries["points"])
        return bool(points and points.formula and points.formula.text)

    @property
    def word_for_models(self) -> str:
        """The author's own, if any. Its singular is not known."""
        return self._written.columns[self.army.entries["models"]].label

    def option_effects(self) -> list[str]:
        """The options' columns that readers see, except those that the list reads."""
        options = self.army.options
        read = {*options.roles.values(), *self.army.gives}
        return [its for its in described_by(self.evaluation, options.table) if its not in read] if options else []

    def carried(self, fielded: Fielded, column: str) -> tuple[RowRef, ...]:
        """One of the unit's lists, with all that its options add. A keyword that comes twice is still had once."""
        if column not in self.added_to:
            return self.evaluation.member(fielded.unit, column) or ()
        rows = self.evaluation.member(fielded.entry, self.added_to[column])
        return tuple(
            replace(its, times=1) if its.rating or wording_of(self.evaluation, its.table) else its for its in rows
        )

    @property
    def points(self) -> Number | None:
        return sum(its.points or 0 for its in self.fielded) if self.army.entries["points"] else None

    @property
    def budget(self) -> Number | None:
        budget: Number | None = self.evaluation.value(self.army.derived("budget")) if self.army.budget else None
        return budget

    @property
    def faction(self) -> RowRef | None:
        """As it is chosen, or else the first unit's."""
        faction: RowRef | None = self.evaluation.value(self.army.derived("faction")) if self.army.factions else None
        return faction

    def breaches(self) -> Iterator[tuple[Caution, RowRef]]:
        """Each warning that holds, the author's own too, with the row that its words are about."""
        rows = (*self.evaluation.rows(self.limits.name), *self.evaluation.rows(self.army.name)) if self.fielded else ()
        return ((caution, row) for row in rows for caution in self.evaluation.raised(row))

    def units_of(self, faction: RowRef | None) -> list[RowRef]:
        """Those that may join it. With None, all."""
        return self._of_faction(self.army.units, faction)

    def lines_of(self, faction: RowRef | None) -> list[RowRef]:
        return self._of_faction(self.army.lines, faction) if self.army.lines else []

    def sizes(self, unit: RowRef) -> tuple[Number, Number | None]:
        least, most = (self.cell(unit, self.army.units, role) for role in ("min_size", "max_size"))
        return 1 if least is None else least, most

    def offered(self, unit: RowRef) -> tuple[RowRef, ...]:
        beside = RowRef(self.army.derived("units"), unit.index)
        return tuple(self.evaluation.member(beside, "offered")) if self.army.options else ()

    def offer(self, option: RowRef) -> Offer:
        cost, per_model, most = (self.cell(option, self.army.options, its) for its in ("cost", "per_model", "max"))
        return Offer(cost or 0, bool(per_model), 1 if most is None else most, self.army.groups_of.get(option))

    def _of_faction(self, part: Part, faction: RowRef | None) -> list[RowRef]:
        rows = self.evaluation.rows(part.table)
        return [row for row in rows if faction is None or self.army.factions_of.get(row, faction) == faction]


def musters_of(evaluation: Evaluation, units: str) -> list[Muster]:
    """Of the army lists that take their units from that table."""
    return [Muster(evaluation, army) for army in evaluation.rules.armies.values() if army.units.table == units]
