"""Sheets that read downwards, with a label, a cell and a note on each line: calculators as forms, and values."""

import re
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from itertools import zip_longest

from playaid.documents.workbook import inputs, results
from playaid.documents.workbook.inputs import is_required
from playaid.documents.workbook.plan import HEADER_ROW, Plan, start_sheet, with_turns
from playaid.formula.tree import CURRENT
from playaid.formula.types import VALUES, Kind, Owner, Symbol
from playaid.formula.values import Value
from playaid.render.excel.compiler import words
from playaid.render.excel.compiler.calls import constant
from playaid.render.excel.compiler.context import Context, Form, Single
from playaid.render.excel.compiler.expressions import BLANK, FAILED, Expression, quoted, when
from playaid.render.excel.compiler.scalars import context_at
from playaid.render.excel.sheets import (
    HIDDEN,
    LINE_HEIGHT,
    Content,
    Formula,
    Role,
    Sheet,
    Style,
    coming_from,
    lines_needed,
    origin_of,
    qualified,
    require_fit_in_cell,
)
from playaid.rules.model import Calculator
from playaid.rules.prose import Prose
from playaid.source.ledgers.format import CELL_COLUMN, ID_COLUMN, field_mark

_PLAIN = (Kind.NUMBER, Kind.TEXT)

LABEL, CELL, NOTE = CELL_COLUMN - 1, CELL_COLUMN, CELL_COLUMN + 1
_WORKING = ID_COLUMN + 1
_WIDTHS = {LABEL: 46, CELL: 24, NOTE: 46}


class FormSheet:
    def __init__(self, plan: Plan, calculator: Calculator) -> None:
        self.plan, self.calculator, self.owner = plan, calculator, Owner("calculator", calculator.name)
        self.sheet = plan.new_sheet(calculator.title, "play")
        self._lines = lines = Lines(plan, self.sheet, calculator.title)
        self.context = context_at(plan, lines.site, {CURRENT: Form(calculator.name, self._member)})
        self.sheet.prompt = plan.labels["missing"].strip()
        self._rows: dict[str, list[int]] = {}
        self._held: dict[str, tuple[int, int]] = {}
        self._typed: dict[str, str] = {}
        self.remarks = ""
        types = plan.evaluation.schema.types
        self.outputs = [
            name
            for name, field in calculator.outputs.items()
            if not field.hidden and types[Symbol(self.owner, name)].kind is not Kind.RESULT
        ]
        for title, names in (("inputs", list(calculator.inputs)), ("outputs", self.outputs)):
            if names:
                lines.section(plan.labels[title])
            self._rows |= {name: lines.place(Symbol(self.owner, name), as_ticks=title == "inputs") for name in names}
        plan.later(self._fill)

    def _fill(self) -> None:
        plan, lines, site, fields = self.plan, self._lines, self._lines.site, self.calculator.inputs
        typed = {}
        for name, field in fields.items():
            symbol = Symbol(self.owner, name)
            with coming_from(origin_of(symbol, field)):
                typed[name] = site.hidden(lines.typed(self.context, symbol, self._rows[name], field.default, "input"))
        complaints = BLANK
        if fields:
            held = [(typed[name], field.label, is_required(field)) for name, field in fields.items()]
            complaints = site.hidden(results.complaints(plan, held))
            site.active = f"{complaints}={BLANK}"
        self._typed = typed
        failed = when(
            results.any_failed([self._member(name).text for name in self.outputs]), quoted(plan.labels["failed"] + " ")
        )
        warnings = results.warnings(plan, self.context, self.owner, self.calculator.warnings)
        self.remarks = lines.message(
            f"TRIM({'&'.join([complaints, failed, *warnings])})", min(5, 2 + len(self.calculator.warnings) // 2)
        )

    def _member(self, name: str) -> Expression:
        symbol, lines = Symbol(self.owner, name), self._lines
        if name in self._typed and not self.calculator.inputs[name].formula:
            return Expression(self._typed[name])
        if name not in self._held:
            row = self._rows[name][0] if name in self.outputs else None
            self._held[name] = lines.held_at(symbol, row)
            self.plan.later(partial(self._compute, symbol, row), symbol)
        return Expression(self.sheet.cell(*self._held[name]), may_be_failed=True)

    def _compute(self, symbol: Symbol, row: int | None) -> None:
        evaluation, held = self.plan.evaluation, self._held[symbol.name]
        if typed := self._typed.get(symbol.name):
            default = results.computing(self.plan, self.context, symbol)
            self.sheet.put(held[0], _WORKING, Formula(f"IF({typed}={BLANK},{default},{typed})"), HIDDEN)
            return
        is_ready = not any(map(is_required, self.calculator.inputs.values()))

        def as_it_opens() -> object:
            return evaluation.member(evaluation.call(self.calculator.name, {}), symbol.name)

        self._lines.computed(self.context, symbol, row, held, as_it_opens if is_ready else None)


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
        if held[1] == _WORKING:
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


class Lines:
    def __init__(self, plan: Plan, sheet: Sheet, title: str) -> None:
        self.plan, self.sheet, self.site = plan, sheet, Single(sheet, _WORKING)
        self._row = HEADER_ROW - 1
        start_sheet(sheet, title)
        sheet.widths |= _WIDTHS

    def next_row(self, height: float | None = None) -> int:
        self._row = self.sheet.last_printed_row = self._row + 1
        if height:
            self.sheet.heights[self._row] = height
        return self._row

    def section(self, title: str) -> None:
        if self._row >= HEADER_ROW:
            self.next_row(9)
        row = self.next_row(21)
        for column in _WIDTHS:
            self.sheet.put(row, column, title if column == LABEL else None, Style("header"))

    def labelled(self, label: Content, note: str = "", role: Role = "label") -> int:
        lines = max(
            lines_needed(label if isinstance(label, str) else "", _WIDTHS[LABEL]),
            lines_needed(note, 1.3 * _WIDTHS[NOTE]),
        )
        row = self.next_row(5 + LINE_HEIGHT * lines)
        self.sheet.put(row, LABEL, label, Style(role))
        self.sheet.put(row, NOTE, note or None, Style("help"))
        return row

    def place(self, symbol: Symbol, *, as_ticks: bool = False) -> list[int]:
        """The rows of a field's cells: one, or one for each tick."""
        field, table = self.plan.evaluation.program.fields[symbol], self.plan.evaluation.schema.types[symbol].table
        require_fit_in_cell(max(field.label, field.help, key=len), field.place)
        if not (table and as_ticks):
            rows = [self.labelled(with_turns(self.plan, symbol, inputs.heading_of(field)), field.help)]
        else:
            self.labelled(with_turns(self.plan, symbol, field.label), field.help or self.plan.labels["tick"], "section")
            known = [self.plan.label_of(row) for row in self.plan.evaluation.rows(table)]
            notes = inputs.help_on_rows(self.plan, table)
            rows = [self.labelled(label, note) for label, note in zip_longest(known, notes, fillvalue="")]
            self.next_row(6)
        is_typed = field.is_given and (field.entry or symbol.owner.kind == "calculator")
        mark = field_mark(symbol.name, is_given=field.is_given, is_typed_by_users=is_typed, is_tick=bool(table))
        for row in rows:
            self.sheet.put(row, ID_COLUMN, mark, HIDDEN)
        return rows

    def typed(self, context: Context, symbol: Symbol, rows: list[int], value: Value, role: Role) -> str:
        """Draws the cells to fill, and returns the formula that reads them."""
        plan, sheet, type_ = self.plan, self.sheet, self.plan.evaluation.schema.types[symbol]
        inputs.require_typable(plan, symbol)
        if rows:
            sheet.validations.append(inputs.validation_of(plan, symbol, (rows[0], CELL, rows[-1], CELL)))
        if not type_.table:
            style = inputs.style_of(plan, symbol, role)
            sheet.put(rows[0], CELL, inputs.content_of(plan, value, type_), replace(style, align="center"))
            return inputs.reading(plan, context, symbol, sheet.cell(rows[0], CELL), is_rule=role == "rule")
        other = plan.table(type_.table)
        for index, row in enumerate(rows):
            is_ticked = any(chosen.index == index for chosen in value or ())
            sheet.put(row, CELL, inputs.TICK if is_ticked else None, Style(role, "@", "center"))
            if other.block.active:
                sheet.put(row, LABEL, Formula(other.block.at(other.labels(), str(index + 1))), Style("label"))
        ticks = [self.site.hidden(inputs.reading_ticks(self.site, [sheet.cell(row, CELL)])) for row in rows]
        return "&".join(ticks) or BLANK

    def held_at(self, symbol: Symbol, row: int | None) -> tuple[int, int]:
        """The cell in which a computed field is held: the one that shows it, if people read it in that form."""
        if row is not None and self.plan.evaluation.schema.types[symbol].kind in results.SHOWN_AS_HELD:
            return row, CELL
        return self.site.reserve(), _WORKING

    def computed(
        self,
        context: Context,
        symbol: Symbol,
        row: int | None,
        held: tuple[int, int],
        compute: Callable[[], Value] | None,
    ) -> None:
        plan, sheet, type_ = self.plan, self.sheet, self.plan.evaluation.schema.types[symbol]
        role: Role = "result" if sheet.purpose == "play" else "computed"
        style = replace(inputs.style_of(plan, symbol, role), align="center")
        sheet.put(*held, Formula(results.computing(plan, context, symbol)), style if held[1] == CELL else HIDDEN)
        if row is None:
            return
        if held[1] != CELL:
            sheet.put(row, CELL, Formula(results.showing(context, sheet.cell(*held), type_)), style)
        if type_.kind in (Kind.TEXT, Kind.PROSE, Kind.LIST) and sheet.cells[row, NOTE][0] is None:
            sheet.merged.append((row, CELL, row, NOTE))
        if compute and (expected := results.expectation(plan, symbol, compute)):
            sheet.expected[row, CELL] = expected

    def message(self, formula: str, lines: int) -> str:
        self.next_row(6)
        row = self.next_row(5 + LINE_HEIGHT * lines)
        self.sheet.put(row, LABEL, Formula(formula), Style("message"))
        self.sheet.merged.append((row, LABEL, row, NOTE))
        return self.sheet.cell(row, LABEL)
