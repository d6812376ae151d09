"""The columns of a table's sheet that are typed, by the rules' author or by users, and how formulas read them."""

from collections.abc import Sequence
from dataclasses import replace
from fractions import Fraction
from itertools import zip_longest

from playaid.diagnostics import Mistake
from playaid.formula.types import Kind, Symbol
from playaid.formula.values import Value
from playaid.rules.program import origin
from playaid.rules.prose import Insert, Prose, pieces_in
from playaid.rules.quoting import plain_text
from playaid.workbook.compiler import words
from playaid.workbook.compiler.constants import constant, held
from playaid.workbook.compiler.expressions import BLANK, FAILED, when
from playaid.workbook.layout import inputs
from playaid.workbook.layout.plan import HEADER_ROW
from playaid.workbook.layout.table_frame import FramedTable, head_ticks, is_typed_by_users
from playaid.workbook.origins import Origin, coming_from
from playaid.workbook.sheets import HIDDEN, Content, Formula, Style
from playaid.workbook.texts import require_fit_in_cell

_CHANGEABLE = (Kind.NUMBER, Kind.TEXT, Kind.BOOLEAN, Kind.DATE, Kind.ROW)


class TypedColumn:
    def __init__(self, its: FramedTable, name: str) -> None:
        self._its, self._plan, self._block = its, its.plan, its.block
        self._field, self._symbol = its.table.columns[name], Symbol(its.owner, name)
        self._type = its.plan.evaluation.schema.types[self._symbol]
        self._shown = its.frame.columns.get(name, [])
        self._cells = [row.cells[name] for row in its.table.rows]
        unset = None if self._field.formula else {Kind.BOOLEAN: False, Kind.LIST: ()}.get(self._type.kind)
        self._values: list[Value] = [unset if cell.value is None else cell.value for cell in self._cells]

    def fill(self, reading: int) -> None:
        """Draws its cells, and makes the column `reading` hold them in the form that formulas use."""
        its = self._its
        read = self._draw_inputs() if is_typed_by_users(its.table, self._field) else self._draw_rules(reading)
        if read:
            self._block.fill(reading, when(its.used, read))

    def ends(self) -> tuple[int, int]:
        """Those of a roll, each in a cell. An open end is an empty one."""
        block = self._block
        if is_typed_by_users(self._its.table, self._field):
            inputs.require_typable(self._plan, self._symbol)
        columns = self._shown or [block.reserve(), block.reserve()]
        for column, end in zip(columns, ("low", "high"), strict=True):
            style = Style("rule", align="right") if self._shown else HIDDEN
            self._put(column, [getattr(roll, end, None) for roll in self._values], style)
        low, high = map(block.here, columns)
        is_unset = f"AND({low}={BLANK},{high}={BLANK})"
        return (
            block.hidden(f"IF({low}={BLANK},IF({is_unset},1,-1)*{words.OPEN_END},{low})"),
            block.hidden(f"IF({high}={BLANK},IF({is_unset},-1,1)*{words.OPEN_END},{high})"),
        )

    def _put(self, column: int, contents: Sequence[Content], style: Style) -> None:
        for cell, content in zip(self._cells, contents, strict=True):
            require_fit_in_cell(content, cell.place)
        for row, content in zip_longest(self._block.rows, contents):
            self._its.sheet.put(row, column, content, style)

    def _validate(self) -> None:
        rows, ticks = self._block.rows, self._type.table
        notes = inputs.help_on_rows(self._plan, ticks) if ticks else [""]
        for column, note in zip(self._shown, notes, strict=False) if rows else ():
            usual = inputs.validation_of(self._plan, self._symbol, (rows[0], column, rows[-1], column))
            self._its.sheet.validations.append(replace(usual, help=note or usual.help))

    def _draw_rules(self, reading: int) -> str | None:
        """Returns the formula that reads the cells, if they need one."""
        plan, its, is_prose = self._plan, self._its, self._type.kind is Kind.PROSE
        is_rule = self._field.name not in ("name", its.table.key) and self._type.kind in _CHANGEABLE
        is_rule &= self._type.kind is not Kind.TEXT or its.sheet.purpose == "rules"  # else it is there to be read
        shown = self._shown[0] if self._shown else reading if is_prose else None
        if shown is not None:
            style = inputs.style_of(plan, self._symbol, "rule" if is_rule else "fixed") if self._shown else HIDDEN
            self._put(shown, [self._content(value) for value in self._values], style)
        if is_rule:
            self._validate()
        if shown == reading:
            return None
        if shown is not None and (is_rule or is_prose):
            return inputs.reading(plan, its.context, self._symbol, self._block.here(shown), is_rule=True)
        self._put(reading, [_constant(held(plan, value, self._type)) for value in self._values], HIDDEN)
        return None

    def _content(self, value: Value) -> Content:
        if not isinstance(value, Prose):
            return inputs.content_of(self._plan, value, self._type)
        if any(isinstance(piece, Insert) for piece in pieces_in(value.pieces)):
            with coming_from(Origin(str(self._symbol), value.place)):
                text = words.prose(self._its.context, value.pieces, self._its.owner).text
                return Formula(f"IFERROR({text},{FAILED})")
        return plain_text(self._plan.evaluation, value.pieces, None).replace("'", "’") or Formula(BLANK)

    def _draw_inputs(self) -> str | None:
        plan, its, shown = self._plan, self._its, self._shown
        inputs.require_typable(plan, self._symbol)
        if its.is_open and its.table.source:
            message = f"`{self._symbol}` would be typed beside rows that can move, and be left with the wrong one."
            hint = f"Make it a column of `{origin(plan.evaluation.rules, its.table).name}`, where the rows are typed."
            raise Mistake("not-in-excel", message, hint, self._field.place)
        if not shown and not self._type.table:
            return None  # the next layout makes room for it
        self._validate()
        entered = (at for at, cell in zip(self._block.rows, self._cells, strict=False) if cell.is_entered)
        its.sheet.entered.update((row, column) for row in entered for column in shown)
        typed = [cell.value if cell.is_entered or cell.value != self._field.default else None for cell in self._cells]
        if self._type.table:
            head_ticks(plan, its.frame, self._field.name, self._type.table)
            for index, column in enumerate(shown):
                ticks = [inputs.TICK if any(row.index == index for row in value or ()) else None for value in typed]
                self._put(column, ticks, Style("input", "@", "center"))
            ticked = inputs.reading_ticks(self._block, [self._cell(column) for column in shown])
            if not (self._field.default or self._field.formula):
                return ticked
            cell = self._block.here(self._block.hidden(when(its.used, ticked)))
            return f'IF(ISNUMBER(FIND("1",{cell})),{cell},{constant(plan, self._field.default, self._type)})'
        contents = [its.source if isinstance(its, Prose) else inputs.content_of(plan, its, self._type) for its in typed]
        contents = [cell.as_typed or content for cell, content in zip(self._cells, contents, strict=True)]
        self._put(shown[0], contents, inputs.style_of(plan, self._symbol, "input"))
        return inputs.reading(plan, self._its.context, self._symbol, self._cell(shown[0]))

    def _cell(self, column: int) -> str:
        """A plain reference would follow a cell that is cut and pasted, and be lost under what is pasted on it."""
        if not self._its.table.blank_rows:
            return self._block.here(column)
        return f"INDEX({self._its.typed_row()},1,COLUMNS({self._its.sheet.area(HEADER_ROW, 0, HEADER_ROW, column)}))"


def _constant(value: bool | int | Fraction | str | None) -> Content:
    """An empty cell would pass for 0."""
    if value is None or value == "" or isinstance(value, bool):
        return Formula(str(value).upper() if isinstance(value, bool) else BLANK)
    return value if isinstance(value, str) else float(value)
