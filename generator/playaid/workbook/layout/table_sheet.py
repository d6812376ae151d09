"""A table's sheet: its typed cells, its computed columns, and the hidden columns that formulas read."""

from collections.abc import Mapping, Sequence
from functools import partial

from playaid.formula.types import Kind, Symbol
from playaid.rules.ledger_format import ROW_LABEL, ROW_NAME
from playaid.rules.model import Table
from playaid.workbook.compiler import dates, words
from playaid.workbook.compiler.expressions import BLANK, FAILED, refusal
from playaid.workbook.layout import inputs, results
from playaid.workbook.layout.plan import ID_ROW, Plan
from playaid.workbook.layout.table_frame import FramedTable
from playaid.workbook.layout.typed_columns import TypedColumn
from playaid.workbook.sheets import HIDDEN, Style


class TableSheet(FramedTable):
    """Columns get their formulas when they are first asked for, so a workbook holds only what it needs."""

    def __init__(self, plan: Plan, table: Table, *, is_played: bool, sort: str | None = None) -> None:
        super().__init__(plan, table, is_played=is_played)
        self.readings: dict[str, int] = {}  # of the columns that users type, before any default formula
        self.computed: list[int] = []
        self._sort, self._columns = sort, dict[str, int]()
        self._ends: dict[str, tuple[int, int]] = {}
        plan.later(self._show)

    @property
    def held_columns(self) -> Mapping[str, int]:
        return self._columns

    def column(self, name: str) -> int:
        if name not in self._columns:
            field = self.table.columns[name]
            self.plan.note_needed(Symbol(self.owner, name))
            shown = self.frame.columns.get(name) if self._is_shown_as_held(name) else None
            self._columns[name] = shown[0] if shown else self.block.reserve()
            fill = self._fill_typed if field.is_given else self._fill_computed
            self.plan.later(partial(fill, name, self._columns[name]), Symbol(self.owner, name))
        return self._columns[name]

    def ends(self, name: str) -> tuple[int, int]:
        if name not in self._ends:
            self.plan.note_needed(Symbol(self.owner, name))
            if node := self.plan.evaluation.program.nodes.get(Symbol(self.owner, name)):
                raise refusal(node, "a roll must be a table's typed cell", "Type the rolls in the table's rows.")
            self._ends[name] = TypedColumn(self, name).ends()
        return self._ends[name]

    def labels(self) -> int:
        """The names that people see and type. They do not wait on the rest of the row, which may refer to them."""
        table, block = self.table, self.block
        if "name" in table.columns and not table.columns["name"].is_given:
            return self.column("name")
        if not self.is_open:
            return self._constants(
                "@labels", [self.plan.label_of(row) for row in self.plan.evaluation.rows(table.name)]
            )
        if table.source:
            return self._of_source(self.plan.table(table.source).labels())
        if table.key is None:
            return self.positions()
        typed = block.here(self.typed_names())
        return block.hidden(f"IF({typed}={BLANK},{BLANK},IF({self.is_repeated()},{BLANK},{typed}))")

    def typed_names(self) -> int:
        name = "name" if "name" in self.table.columns and self.table.columns["name"].is_given else self.table.key or ""
        cell, type_ = self.block.here(self.reading(name)), self.plan.evaluation.schema.types[Symbol(self.owner, name)]
        text = words.shown(self.context, cell, type_) if type_.kind is Kind.ROW else cell
        text = dates.year_first(cell) if type_.kind is Kind.DATE else text
        return self.block.hidden(f'IF(OR({cell}={BLANK},{cell}={FAILED}),{BLANK},{text}&"")')

    def is_repeated(self) -> str:
        column = self.typed_names()
        return f"SUMPRODUCT(1*({self.block.from_header(column)}={self.block.here(column)}))>0"

    def keys(self) -> int:
        table = self.table
        if not self.is_open and table.keys and table.keys.keys != table.keys.names:
            return self._constants("@keys", table.keys.keys)
        if self.is_open and table.source:
            return self._of_source(self.plan.table(table.source).keys())
        if self.is_open and table.key:
            cell, type_ = self.block.here(self.reading(table.key)), table.columns[table.key].type
            if type_ and type_.kind is Kind.ROW:
                other = self.plan.table(type_.of)
                return self.block.hidden(f"IFERROR({other.block.at(other.keys(), cell)},{BLANK})")
            return self.block.hidden(f'{cell}&""') if table.key != "name" and "name" in table.columns else self.labels()
        return self.labels()

    def source_names(self) -> int:
        keys = self.table.keys
        if self.is_open or not keys or keys.source_names in (keys.names, keys.keys):
            return self.keys()
        return self._constants("@source names", keys.source_names)

    def positions(self) -> int:
        block = self.block
        if block.active_column is None:
            return block.index_column
        return block.helper(f"COUNT({block.from_header(block.active_column, with_this_row=True)})")

    def reading(self, name: str) -> int:
        if name not in self.readings:
            self.readings[name] = self.block.reserve() if self.table.columns[name].formula else self.column(name)
        return self.readings[name]

    def _of_source(self, column: int) -> int:
        source = self.plan.table(self.table.source or "").block
        return self.block.helper(source.at(column, self.block.index))

    def _constants(self, name: str, values: Sequence[str]) -> int:
        if name not in self._columns:
            self._columns[name] = self.block.constants(values)
        return self._columns[name]

    def _is_shown_as_held(self, name: str) -> bool:
        field, symbol = self.table.columns[name], Symbol(self.owner, name)
        if self.plan.evaluation.schema.types[symbol].kind not in results.SHOWN_AS_HELD or self._sort:
            return False
        return not field.is_given or not (
            field.optional or self.is_open or any(row.cells[name].value is None for row in self.table.rows)
        )

    def _show(self) -> None:
        block = self.block
        if self.table.source and block.active_column is not None:
            source = self.plan.table(self.table.source).block
            assert source.active_column is not None
            block.fill(block.active_column, f"IFERROR({source.at(source.active_column, block.index)},{BLANK})")
        if (
            self.sheet.purpose == "play"
            and not self.table.blank_rows
            and (ID_ROW, self.labels()) not in self.sheet.cells
        ):
            self.sheet.put(ID_ROW, self.labels(), ROW_LABEL, HIDDEN)
        for name, columns in list(self.frame.columns.items()):
            if name == ROW_NAME:
                block.fill(columns[0], self._in_order(self.labels()), Style("fixed"))
            elif name in self.table.columns:
                is_roll = self.plan.evaluation.schema.types[Symbol(self.owner, name)].kind is Kind.ROLL
                self.ends(name) if is_roll else self.column(name)

    def _in_order(self, column: int) -> str:
        """The row's own cell or, in a sorted table, that of the row which has its place."""
        block = self.block
        if not self._sort:
            return block.here(column)
        amounts = block.helper(f"N({block.here(self.column(self._sort))})")
        mine, all_ = block.here(amounts), block.whole(amounts)
        ties = f"COUNTIF({block.from_header(amounts, with_this_row=True)},{mine})"
        place = block.helper(f"SUMPRODUCT(ISNUMBER({all_})*({all_}<{mine}))+{ties}")
        row = block.here(block.hidden(f"IFERROR(MATCH({block.index},{block.whole(place)},0),{BLANK})"))
        return f"IF({row}={BLANK},{BLANK},INDEX({block.whole(column)},{row}))"

    def _fill_typed(self, name: str, column: int) -> None:
        reading = self.reading(name)
        TypedColumn(self, name).fill(reading)
        if self.table.columns[name].formula:
            typed = self.block.here(reading)
            computed = results.computing(self.plan, self.context, Symbol(self.owner, name))
            self.computed.append(self.block.fill(column, f"IF({typed}={BLANK},{computed},{typed})"))

    def _fill_computed(self, name: str, column: int) -> None:
        symbol, block = Symbol(self.owner, name), self.block
        shown, style = self.frame.columns.get(name, [None])[0], inputs.style_of(self.plan, symbol, "computed")
        block.fill(column, results.computing(self.plan, self.context, symbol), style if column == shown else HIDDEN)
        block.computed.add(column)
        self.computed.append(column)
        if shown is None:
            return
        type_ = self.plan.evaluation.schema.types[symbol]
        if shown != column:
            showing = results.showing(self.context, block.here(column), type_)
            block.fill(shown, self._in_order(block.hidden(showing)) if self._sort else showing, style)
        for row in self.plan.evaluation.rows(self.table.name) if not self._sort else ():
            if expected := results.expectation(self.plan, symbol, partial(self.plan.evaluation.member, row, name)):
                self.sheet.expected[block.rows[row.index], shown] = expected
