"""Values, as named cells: those that users fill in on one sheet, those of the rules on another."""

import re
from functools import partial

from playaid.formula.types import VALUES, Kind, Symbol
from playaid.rules.prose import Prose
from playaid.workbook.compiler import words
from playaid.workbook.compiler.constants import constant
from playaid.workbook.compiler.expressions import BLANK, FAILED, Expression, quoted, when
from playaid.workbook.compiler.scalars import context_at
from playaid.workbook.layout import inputs, results
from playaid.workbook.layout.lines import CELL, WORKING, Lines
from playaid.workbook.layout.plan import Plan
from playaid.workbook.sheets import HIDDEN, Formula, Style, qualified

_PLAIN = (Kind.NUMBER, Kind.TEXT)


class ValueSheet:
    def __init__(self, plan: Plan, *, of_entries: bool) -> None:
        self._plan, title = plan, plan.labels["settings" if of_entries else "values"]
        self.sheet = plan.new_sheet(title, "play" if of_entries else "rules")
        self._lines = Lines(plan, self.sheet, title)
        self._context = context_at(plan, self._lines.site, {})
        self.names: dict[str, str] = {}
        self._may_fail: list[str] = []
        self._lines.section(plan.labels["inputs" if of_entries else "values"])
        self.rows = {
            name: self._lines.place(Symbol(VALUES, name), as_ticks=field.is_given)
            for name, field in plan.evaluation.rules.values.items()
            if field.entry == of_entries
            and Symbol(VALUES, name) in plan.needed
            and (field.is_given or not field.hidden)
        }

    def value(self, name: str) -> Expression:
        symbol, field, known_as = Symbol(VALUES, name), self._plan.evaluation.rules.values[name], self._name(name)
        if known_as not in self.names:
            self._plan.note_needed(symbol)
            if field.is_given and name not in self.rows:
                self.rows[name] = self._lines.place(symbol, as_ticks=True)
            row = next(iter(self.rows.get(name, ())), None)
            is_plain = self._plan.evaluation.schema.types[symbol].kind in _PLAIN and not field.optional
            held = self._lines.held_at(symbol, row if is_plain or not field.is_given else None)
            self.names[known_as] = qualified(self.sheet.cell(*held))
            self._plan.later(partial(self._typed if field.is_given else self._computed, symbol, row, held), symbol)
            self._may_fail += [known_as] if field.formula or field.entry else []
        return Expression(known_as, may_be_failed=bool(field.formula or field.entry))

    def _name(self, name: str) -> str:
        """A defined name must not look like a cell, as `d6`, `pa1` and `r` do."""
        if re.fullmatch(r"([a-z]{4}|[a-z]{1,3}_)[a-z0-9_]{0,200}", name) and name not in (
            "true",
            "false",
            "vrai",
            "faux",
        ):
            return name
        return f"value.{list(self._plan.evaluation.rules.values).index(name) + 1}"

    def _computed(self, symbol: Symbol, row: int | None, held: tuple[int, int]) -> None:
        self._lines.computed(self._context, symbol, row, held, partial(self._plan.evaluation.value, symbol.name))

    def _typed(self, symbol: Symbol, row: int | None, held: tuple[int, int]) -> None:
        plan, rules, type_ = self._plan, self._plan.evaluation.rules, self._plan.evaluation.schema.types[symbol]
        field, cell = rules.values[symbol.name], rules.value_cells.get(symbol.name)
        value = cell.value if cell else None
        if isinstance(value, Prose) and row is not None and not field.entry:
            self.sheet.put(
                row,
                CELL,
                Formula(f"IFERROR({words.prose(self._context, value.pieces, VALUES).text},{FAILED})"),
                Style("fixed"),
            )
            read = self.sheet.cell(row, CELL)
        elif plan.is_fixed(symbol.name) and row is not None:
            self.sheet.put(row, CELL, inputs.content_of(plan, value, type_), Style("fixed", align="center"))
            read = constant(plan, value, type_)
        else:
            value = value.source if isinstance(value, Prose) else (cell and cell.as_typed) or value
            read = self._lines.typed(
                self._context, symbol, self.rows[symbol.name], value, "input" if field.entry else "rule"
            )
        self.sheet.entered.update((row, CELL) for row in self.rows[symbol.name] if cell and cell.is_entered)
        if held[1] == WORKING:
            usual = constant(plan, value, type_) if field.entry and cell and not cell.is_entered else None
            if stand_in := results.computing(plan, self._context, symbol) if field.formula else usual:
                typed = self._lines.site.hidden(read)
                read = f"IF({typed}={BLANK},{stand_in},{typed})"
            self.sheet.put(*held, Formula(read), HIDDEN)

    def is_entered(self, name: str) -> str:
        """A test of whether users have changed it."""
        evaluation, held = self._plan.evaluation, self.value(name).text
        cell, type_ = evaluation.rules.value_cells.get(name), evaluation.schema.types[Symbol(VALUES, name)]
        if cell and cell.is_entered:
            return "TRUE"
        if cell and not isinstance(cell.value, Prose):
            return f"{held}<>{constant(self._plan, cell.value, type_)}"
        rows = self.rows[name]
        return f"COUNTA({self.sheet.area(rows[0], CELL, rows[-1], CELL)})>0" if rows else "FALSE"

    def banner(self) -> str:
        said = self._plan.labels["banner failed"].format(self.sheet.name)
        return when(results.any_failed(self._may_fail), quoted(said))
