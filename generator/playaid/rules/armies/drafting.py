"""Formulas, sentences and columns, put together for an army. The author's names stay plain words in them."""

import keyword
import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

from playaid.base.diagnostics import Place
from playaid.formula.types import Type, Value
from playaid.rules.army_lists import Army, Named, Part
from playaid.rules.model import ARMY_LIMIT, Caution, Field, RuleSet
from playaid.rules.prose import Formula, Insert, Piece, Prose, Words, pieces_in

Filling = str | Formula | Sequence[Piece]


def spelt(name: str) -> str:
    """An id as a formula can hold it. An underscore before it does not count."""
    return name if name.isidentifier() and not keyword.iskeyword(name) else f"_{name}"


def pieces_of(label: str, place: Place, **slots: Filling) -> tuple[Piece, ...]:
    """One of playaid's labels, with each `{slot}` filled."""

    def filled() -> Iterator[Piece]:
        for at, part in enumerate(re.split(r"\{(\w+)\}", label)):
            filling = slots[part] if at % 2 else part
            if isinstance(filling, Formula):
                yield Insert(filling, alone=False)
            else:
                yield from [Words(filling, place)] * bool(filling) if isinstance(filling, str) else filling

    return tuple(filled())


def prose_of(pieces: Sequence[Piece], place: Place) -> Prose:
    inside = (its for its in pieces_in(pieces) if isinstance(its, Words | Insert))
    source = "".join(its.text if isinstance(its, Words) else f"{{{{ {its.formula.text} }}}}" for its in inside)
    return Prose(tuple(pieces), source, place)


class Drafter:
    def __init__(self, rules: RuleSet, army: Army) -> None:
        self.rules, self.army, self.labels = rules, army, rules.about.labels["army"]

    def formula(self, text: str) -> Formula:
        return Formula(text, self.army.place)

    def caution(self, when: str, label: str, **formulas: str) -> Caution:
        slots = {name: self.formula(text) for name, text in formulas.items()}
        say = prose_of(pieces_of(self.labels[label], self.army.place, **slots), self.army.place)
        return Caution(self.formula(when), say, ARMY_LIMIT)

    def typed(self, name: str, type_: Type) -> Field:
        return Field(name, "", self.army.place, type_, optional=True, hidden=True, is_derived=True)

    def computed(self, name: str, type_: Type, text: str) -> Field:
        return replace(self.typed(name, type_), formula=self.formula(text), is_given=False, optional=False)

    def column(self, part: Part, role: str) -> Field | None:
        return self.rules.tables[part.table].columns[part[role]] if part[role] else None

    def cell(self, part: Part, role: str, index: int) -> Value:
        """As it is typed: None if it is blank, or computed."""
        cell = self.rules.tables[part.table].rows[index].cells.get(part[role])
        return cell.value if cell else None

    def name(self, named: Named) -> str:
        keys = named.row and self.rules.tables[named.row.table].keys
        return keys.names[named.row.index] if keys and named.row else named.label

    def own(self, role: str, entry: str = "") -> str:
        """A formula for a column of the army's entry table: in the formula's own row, or in `entry`."""
        return ".".join(map(spelt, filter(None, [entry, self.army.entries[role]])))

    def read(self, row: str, part: Part, role: str, otherwise: str) -> str:
        """A formula for a row's cell, or for what holds if it is blank or there is no such column."""
        column, cell = self.column(part, role), f"{row}.{spelt(part[role])}"
        if not column:
            return otherwise
        may_be_blank = column.optional or column.formula
        return f"({otherwise} if {cell} == None else {cell})" if may_be_blank and otherwise != "None" else cell

    def price(self, entry: str = "") -> str:
        """A formula for what an entry pays for `option`."""
        options, taken = self.army.options, f"times({self.own('options', entry)}, option)"
        price = f"{self.read('option', options, 'cost', '0')} * {taken}"
        if options["per_model"]:
            price += f" * ({self.own('models', entry)} if option.{spelt(options['per_model'])} else 1)"
        return price

    @property
    def unit_of_points(self) -> str:
        cost = self.column(self.army.units, "cost")
        return cost.unit if cost else ""
