"""Sheets that read downwards, with a label, a cell and a note on each line: calculators as forms, and values."""

import re
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from itertools import zip_longest

from playaid.documents.workbook import inputs, results
from playaid.documents.workbook.plan import LinedSheet, Plan, with_turns
from playaid.formula.tree import CURRENT
from playaid.formula.types import VALUES, Kind, Owner, Symbol, Value
from playaid.render.excel.compiler import words
from playaid.render.excel.compiler.context import Form, Single, Variables
from playaid.render.excel.compiler.expressions import BLANK, FAILED, Expression, quoted, when
from playaid.render.excel.compiler.fields import constant
from playaid.render.excel.compiler.scalars import context_at
from playaid.render.excel.sheets import HIDDEN, Formula, Purpose, Role, Style, coming_from, origin_of, qualified
from playaid.render.excel.texts import LINE_HEIGHT, lines_needed, require_fit_in_cell
from playaid.rules.model import Calculator
from playaid.rules.prose import Prose
from playaid.source.ledgers.format import CELL_COLUMN, ID_COLUMN, field_mark

LABEL, _CELL, _NOTE = CELL_COLUMN - 1, CELL_COLUMN, CELL_COLUMN + 1
_WORKING = ID_COLUMN + 1
_WIDTHS = {LABEL: 46, _CELL: 24, _NOTE: 46}
_PLAIN = (Kind.NUMBER, Kind.TEXT)
_TRUTHS = ("true", "false", "vrai", "faux")

_At = tuple[int, int]  # a cell's row and column


class FormSheet:
    """A calculator as a form."""

    def __init__(self, plan: Plan, calculator: Calculator) -> None:
        self.plan, self.calculator, self.owner = plan, calculator, Owner("calculator", calculator.name)
        form = Form(calculator.name, self._member)
        self._lines = lines = _FieldLines(plan, calculator.title, "play", {CURRENT: form})
        self.sheet, self.context = lines.sheet, lines.context
        self.sheet.prompt = plan.labels["missing"].strip()
        self._rows: dict[str, list[int]] = {}
        self._held: dict[str, _At] = {}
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
                typed[name] = site.hidden(lines.typed(symbol, self._rows[name], field.default, "input"))
        complaints = BLANK
        if fields:
            held = [(typed[name], field.label, inputs.is_required(field)) for name, field in fields.items()]
            complaints = site.hidden(results.complaints(plan, held))
            site.active = f"{complaints}={BLANK}"
        self._typed = typed
        has_failed = results.any_failed([self._member(name).text for name in self.outputs])
        failed = when(has_failed, quoted(plan.labels["failed"] + " "))
        warnings = results.warnings(plan, self.context, self.owner, self.calculator.warnings)
        height = min(5, 2 + len(self.calculator.warnings) // 2)
        self.remarks = lines.message(f"TRIM({'&'.join([complaints, failed, *warnings])})", height)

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
        is_ready = not any(map(inputs.is_required, self.calculator.inputs.values()))

        def as_it_opens() -> object:
            return evaluation.member(evaluation.call(self.calculator.name, {}), symbol.name)

        self._lines.computed(symbol, row, held, as_it_opens if is_ready else None)


class ValueSheet:
    """Values, as named cells: those that users fill in on one sheet, those of the rules on another."""

    def __init__(self, plan: Plan, *, of_entries: bool) -> None:
        self._plan, title = plan, plan.labels["settings" if of_entries else "values"]
        self._lines = _FieldLines(plan, title, "play" if of_entries else "rules", {})
        self.sheet, self._context = self._lines.sheet, self._lines.context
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
            self._plan.noted.add(symbol)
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
        if re.fullmatch(r"([a-z]{4}|[a-z]{1,3}_)[a-z0-9_]{0,200}", name) and name not in _TRUTHS:
            return name
        return f"value.{list(self._plan.evaluation.rules.values).index(name) + 1}"

    def _computed(self, symbol: Symbol, row: int | None, held: _At) -> None:
        self._lines.computed(symbol, row, held, partial(self._plan.evaluation.value, symbol.name))

    def _typed(self, symbol: Symbol, row: int | None, held: _At) -> None:
        plan, rules, type_ = self._plan, self._plan.evaluation.rules, self._plan.evaluation.schema.types[symbol]
        field, cell = rules.values[symbol.name], rules.value_cells.get(symbol.name)
        value = cell.value if cell else None
        if isinstance(value, Prose) and row is not None and not field.entry:
            text = words.prose(self._context, value.pieces, VALUES).text
            self.sheet.put(row, _CELL, Formula(f"IFERROR({text},{FAILED})"), Style("fixed"))
            read = self.sheet.cell(row, _CELL)
        elif symbol.name in plan.fixed and row is not None:
            self.sheet.put(row, _CELL, inputs.content_of(plan, value, type_), Style("fixed", align="center"))
            read = constant(plan, value, type_)
        else:
            value = value.source if isinstance(value, Prose) else (cell and cell.as_typed) or value
            read = self._lines.typed(symbol, self.rows[symbol.name], value, "input" if field.entry else "rule")
        self.sheet.entered.update((row, _CELL) for row in self.rows[symbol.name] if cell and cell.is_entered)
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
        return f"COUNTA({self.sheet.area(rows[0], _CELL, rows[-1], _CELL)})>0" if rows else "FALSE"

    def banner(self) -> str:
        said = self._plan.labels["banner failed"].format(self.sheet.name)
        return when(results.any_failed(self._may_fail), quoted(said))


class _FieldLines(LinedSheet):
    """Lines that each hold a field."""

    def __init__(self, plan: Plan, title: str, purpose: Purpose, variables: Variables) -> None:
        super().__init__(plan.new_sheet(title, purpose), title, _WIDTHS)
        self.plan, self.site = plan, Single(self.sheet, _WORKING)
        self.context = context_at(plan, self.site, variables)

    def _labelled(self, label: str, note: str, role: Role = "label") -> int:
        lines = max(lines_needed(label, _WIDTHS[LABEL]), lines_needed(note, 1.3 * _WIDTHS[_NOTE]))
        row = self.next_row(5 + LINE_HEIGHT * lines)
        self.sheet.put(row, LABEL, label, Style(role))
        self.sheet.put(row, _NOTE, note or None, Style("help"))
        return row

    def place(self, symbol: Symbol, *, as_ticks: bool = False) -> list[int]:
        """The rows of a field's cells: one, or one for each tick."""
        field, table = self.plan.evaluation.program.fields[symbol], self.plan.evaluation.schema.types[symbol].table
        require_fit_in_cell(max(field.label, field.help, key=len), field.place)
        if not (table and as_ticks):
            rows = [self._labelled(with_turns(self.plan, symbol, inputs.heading_of(field)), field.help)]
        else:
            heading = with_turns(self.plan, symbol, field.label)
            self._labelled(heading, field.help or self.plan.labels["tick"], "section")
            known = [self.plan.label_of(row) for row in self.plan.evaluation.rows(table)]
            notes = inputs.help_on_rows(self.plan, table)
            rows = [self._labelled(label, note) for label, note in zip_longest(known, notes, fillvalue="")]
            self.next_row(6)
        is_typed = field.is_given and (field.entry or symbol.owner.kind == "calculator")
        mark = field_mark(symbol.name, is_given=field.is_given, is_typed_by_users=is_typed, is_tick=bool(table))
        for row in rows:
            self.sheet.put(row, ID_COLUMN, mark, HIDDEN)
        return rows

    def typed(self, symbol: Symbol, rows: list[int], value: Value, role: Role) -> str:
        """Draws the cells to fill, and returns the formula that reads them."""
        plan, sheet, type_ = self.plan, self.sheet, self.plan.evaluation.schema.types[symbol]
        inputs.require_typable(plan, symbol)
        if rows:
            sheet.validations.append(inputs.validation_of(plan, symbol, (rows[0], _CELL, rows[-1], _CELL)))
        if not type_.table:
            style = inputs.style_of(plan, symbol, role)
            sheet.put(rows[0], _CELL, inputs.content_of(plan, value, type_), replace(style, align="center"))
            return inputs.reading(plan, self.context, symbol, sheet.cell(rows[0], _CELL), is_rule=role == "rule")
        other = plan.table(type_.table)
        inputs.require_tickable(plan, symbol, value)
        for index, row in enumerate(rows):
            is_ticked = any(chosen.index == index for chosen in value or ())
            sheet.put(row, _CELL, inputs.TICK if is_ticked else None, Style(role, "@", "center"))
            if other.block.active:
                sheet.put(row, LABEL, Formula(other.block.at(other.labels(), str(index + 1))), Style("label"))
        ticks = [self.site.hidden(inputs.reading_ticks(self.site, [sheet.cell(row, _CELL)])) for row in rows]
        return "&".join(ticks) or BLANK

    def held_at(self, symbol: Symbol, row: int | None) -> _At:
        """The cell in which a computed field is held: the one that shows it, if people read it in that form."""
        if row is not None and self.plan.evaluation.schema.types[symbol].kind in results.SHOWN_AS_HELD:
            return row, _CELL
        return self.site.reserve(), _WORKING

    def computed(self, symbol: Symbol, row: int | None, held: _At, compute: Callable[[], Value] | None) -> None:
        plan, sheet, context = self.plan, self.sheet, self.context
        type_ = plan.evaluation.schema.types[symbol]
        role: Role = "result" if sheet.purpose == "play" else "computed"
        style = replace(inputs.style_of(plan, symbol, role), align="center")
        sheet.put(*held, Formula(results.computing(plan, context, symbol)), style if held[1] == _CELL else HIDDEN)
        if row is None:
            return
        if held[1] != _CELL:
            sheet.put(row, _CELL, Formula(results.showing(context, sheet.cell(*held), symbol)), style)
        if type_.kind in (Kind.TEXT, Kind.PROSE, Kind.LIST) and sheet.cells[row, _NOTE][0] is None:
            sheet.merged.append((row, _CELL, row, _NOTE))
        if compute and (expected := results.expectation(plan, symbol, compute)):
            sheet.expected[row, _CELL] = expected

    def message(self, formula: str, lines: int) -> str:
        self.next_row(6)
        row = self.next_row(5 + LINE_HEIGHT * lines)
        self.sheet.put(row, LABEL, Formula(formula), Style("message"))
        self.sheet.merged.append((row, LABEL, row, _NOTE))
        return self.sheet.cell(row, LABEL)
