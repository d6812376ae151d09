"""Sheets that read downwards, with a label, a cell and a note on each line: forms and values."""

from collections.abc import Callable
from dataclasses import replace
from itertools import zip_longest

from playaid.formula.types import Kind, Symbol
from playaid.formula.values import Value
from playaid.rules.ledger_format import CELL_COLUMN, ID_COLUMN, field_mark
from playaid.workbook.compiler.context import Context
from playaid.workbook.compiler.expressions import BLANK
from playaid.workbook.compiler.sites import Single
from playaid.workbook.layout import inputs, results
from playaid.workbook.layout.periods import with_turns
from playaid.workbook.layout.plan import HEADER_ROW, Plan, start_sheet
from playaid.workbook.sheets import HIDDEN, LINE_HEIGHT, Content, Formula, Role, Sheet, Style, lines_needed
from playaid.workbook.texts import require_fit_in_cell

LABEL, CELL, NOTE = CELL_COLUMN - 1, CELL_COLUMN, CELL_COLUMN + 1
WORKING = ID_COLUMN + 1
_WIDTHS = {LABEL: 46, CELL: 24, NOTE: 46}


class Lines:
    def __init__(self, plan: Plan, sheet: Sheet, title: str) -> None:
        self.plan, self.sheet, self.site = plan, sheet, Single(sheet, WORKING)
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
        return self.site.reserve(), WORKING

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
