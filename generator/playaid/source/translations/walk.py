"""The one walk over a rule set that both gathers its words and replaces them, so that the two cannot drift.

It goes into any frozen dataclass, and takes each `Prose` and each text in a field that `_WORDS` names.
"""

import re
from collections.abc import Iterator, Mapping
from dataclasses import fields, is_dataclass, replace
from types import MappingProxyType
from typing import Any

from playaid.diagnostics import Findings, Place, work
from playaid.fonts import Face
from playaid.formula.types import VALUES, Owner, Symbol, Type
from playaid.rules.evaluation import Evaluation
from playaid.rules.layouts import BoxPlan
from playaid.rules.model import Calculator, Cell, Example, Field, Image, Period, Row, RuleSet, Table, Theme
from playaid.rules.prose import Formula, Insert, Prose, Section, Words
from playaid.rules.text_flow import TextFlow
from playaid.source.translations.markup import as_markdown
from playaid.source.translations.names import with_new_names
from playaid.source.translations.passages import Passages
from playaid.source.translations.settings import rule_ids, with_settings_kept
from playaid.source.translations.texts import Texts
from playaid.source.translations.units import Lookup, Unit

_WORDS = ("title", "subtitle", "label", "under", "unit", "help", "says", "author", "authors")
_WORDLESS = (Place, Type, Formula, Image, Theme, Face)
_SPOKEN_OF = {"say": "Warning", "says": "Example", "credits": "Credit"}


def reworded(source: Evaluation, lookup: Lookup, findings: Findings) -> RuleSet:
    """The rule set with what `lookup` gives for each unit. Check it first: that compiles all of its formulas."""
    return with_settings_kept(source, _Walk(source, lookup, findings).rule_set())


class _Walk:
    def __init__(self, source: Evaluation, lookup: Lookup, findings: Findings) -> None:
        self._rules, program = source.rules, source.program
        found = list(_formulas(source.rules))
        codes = [*(its for its in found if isinstance(its, Formula)), *rule_ids(source.rules)]
        self._flow = TextFlow(program, {its.formula for its in found if isinstance(its, Insert)}, codes)
        self._texts = Texts(program, self._flow, lookup, findings)
        self._passages = Passages(program, self._texts, lookup, findings)

    def rule_set(self) -> RuleSet:
        rules, top = self._rules, Place("game.yaml")
        own: dict[str, Any] = {
            "values": self._fields(VALUES, rules.values),
            "value_cells": self._cells(VALUES, rules.value_cells),
            "named_pictures": rules.named_pictures,
        }
        rest = [its.name for its in fields(rules) if its.name not in own]
        rules = replace(rules, **own, **{its: self._any(getattr(rules, its), its, "the rule set", top) for its in rest})
        rules = with_new_names(rules)
        self._texts.check_comparisons()
        for keys in filter(None, (table.keys for table in rules.tables.values())):
            self._texts.check_names(keys)
        return rules

    def _any(self, held: Any, name: str, where: str, place: Place) -> Any:
        """`held` is in the field `name` of what `where` speaks of."""
        work.spend(5)
        note = f"{_SPOKEN_OF.get(name, name.replace('_', ' ').capitalize())} of {where}"
        match held:
            case str() if name in _WORDS:
                return self._texts.plain(Unit(held, place, note, "unit" if name == "unit" else None))
            case str() if name == "version" and re.search(r"[a-z]{3}", held):  # as in `5 (draft)`
                return self._texts.plain(Unit(held, place, note))
            case Prose():
                return self._passages.line(held, note)
            case Section():
                return self._section(held)
            case Table():
                return self._table(held)
            case BoxPlan(say=Prose() as words):
                said = self._passages.line(words, f"Words in the layout of {where}")
                return self._inside(held, where, place, say=said)
            case Period():
                return self._period(held)
            case Calculator():
                owner = Owner("calculator", held.name)
                inputs, outputs = (self._fields(owner, its) for its in (held.inputs, held.outputs))
                return self._inside(held, where, place, inputs=inputs, outputs=outputs)
            case Mapping():
                kind = name.removesuffix("s")
                return MappingProxyType(
                    {key: self._any(its, name, f"the {kind} {key}", place) for key, its in held.items()}
                )
            case tuple() if type(held) is tuple:
                return tuple(self._any(its, name, where, place) for its in held)
        if is_dataclass(held) and not isinstance(held, (type, *_WORDLESS)):
            return self._inside(held, where, place)
        return held

    def _inside(self, held: Any, where: str, place: Place, **done: Any) -> Any:
        place = getattr(held, "place", place)
        names = (its.name for its in fields(held) if its.init and its.name not in done)
        return replace(held, **done, **{its: self._any(getattr(held, its), its, where, place) for its in names})

    def _section(self, section: Section) -> Section:
        where = f"under “{as_markdown(section.title.pieces)[:60]}”" if section.title else "above the first heading"
        title = self._passages.line(section.title, "Heading") if section.title else None
        return replace(section, title=title, body=self._passages.blocks(section.body, where))

    def _table(self, table: Table) -> Table:
        owner = Owner("table", table.name)
        # Users' rows replace those of an entry table, under the keys that their workbook showed.
        kept = (table.key, "name") if table.blank_rows else ()
        columns = self._fields(owner, table.columns)
        rows = tuple(replace(row, cells=self._cells(owner, row.cells, kept)) for row in table.rows)
        return self._inside(table, f"the table {table.name}", table.place, columns=columns, rows=rows)  # type: ignore[no-any-return]

    def _period(self, period: Period) -> Period:
        cells = {
            symbol: tuple(self._cells(symbol.owner, {symbol.name: cell})[symbol.name] for cell in its)
            for symbol, its in period.cells.items()
        }
        fields = {symbol: self._field(symbol, its) for symbol, its in period.fields.items()}
        warnings = self._any(period.warnings, "tables", "the rule set", Place("game.yaml"))
        return replace(period, fields=fields, cells=cells, warnings=warnings)

    def _fields(self, owner: Owner, members: Mapping[str, Field]) -> Mapping[str, Field]:
        return MappingProxyType({name: self._field(Symbol(owner, name), its) for name, its in members.items()})

    def _field(self, symbol: Symbol, field: Field) -> Field:
        formula = self._texts.formula(field.formula, str(symbol)) if field.formula else None
        default = self._value(symbol, field.default, field.place)
        # A workbook shows what is typed, hidden or not.
        is_typed = field.is_given and symbol.name != "id"
        if symbol not in self._flow.shown and symbol.owner != VALUES and not is_typed:
            return replace(field, formula=formula, default=default)
        return self._inside(field, str(symbol), field.place, formula=formula, default=default)  # type: ignore[no-any-return]

    def _cells(self, owner: Owner, cells: Mapping[str, Cell], kept: tuple[str | None, ...] = ()) -> Mapping[str, Cell]:
        work.spend(10 + 2 * len(cells))
        return {
            name: replace(cell, value=self._value(Symbol(owner, name), cell.value, cell.place))
            if isinstance(cell.value, str | Prose) and not cell.is_entered and name not in kept
            else cell
            for name, cell in cells.items()
        }

    def _value(self, symbol: Symbol, value: Any, place: Place) -> Any:
        note = f"The value {symbol}" if symbol.owner == VALUES else f"Cell of {symbol}"
        if isinstance(value, Prose):
            return self._passages.line(value, note)
        return self._texts.typed(symbol, Unit(value, place, note)) if isinstance(value, str) else value


def _formulas(held: Any) -> Iterator[Insert | Formula]:
    """Those in prose and in settings."""
    if isinstance(held, Insert | Formula):
        yield held
    elif isinstance(held, Row):
        yield from _formulas(tuple(cell.value for cell in held.cells.values() if isinstance(cell.value, Prose)))
    elif isinstance(held, Field):
        yield from _formulas(held.default)
    elif isinstance(held, Mapping | tuple):
        for its in held.values() if isinstance(held, Mapping) else held:
            yield from _formulas(its)
    elif is_dataclass(held) and not isinstance(held, (type, Words, Example, *_WORDLESS)):
        for field in fields(held):
            yield from _formulas(getattr(held, field.name))
