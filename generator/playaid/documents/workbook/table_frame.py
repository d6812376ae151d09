"""A table's sheet before it is filled: which columns show, where and how wide, and the rows below them."""

from playaid.documents.workbook.inputs import content_of, heading_of, style_of
from playaid.documents.workbook.plan import FIRST_COLUMN, HEADER_ROW, ID_ROW, Plan, start_sheet, with_turns
from playaid.formula.tree import CURRENT, Constant, walk
from playaid.formula.types import Kind, Owner, Symbol, Type
from playaid.render.excel.compiler.context import Block
from playaid.render.excel.compiler.expressions import Expression
from playaid.render.excel.compiler.scalars import context_at
from playaid.render.excel.sheets import HIDDEN, Formula, Sheet, Style
from playaid.render.excel.texts import LINE_HEIGHT, lines_needed
from playaid.rules.model import Field, Table
from playaid.rules.program import origin
from playaid.source.ledgers.format import PICK, ROW_COUNTS, ROW_INDEX, ROW_NAME, field_mark

REMARKS, SPACER = "@remarks", "@spacer"

_MAX_WIDTH, _REMARKS_WIDTH = 48, 62
_MIN_WIDTHS = {Kind.NUMBER: 9, Kind.BOOLEAN: 7, Kind.DATE: 12}
_ROOM_TO_TYPE = 20
_WIDEST_PICK = 30
_TICK_LENGTH = 30  # letters in a line of a tick column's heading, which stands on end


class FramedTable:
    def __init__(self, plan: Plan, table: Table, *, is_played: bool) -> None:
        self.plan, self.table, self.owner = plan, table, Owner("table", table.name)
        self.is_derived = table.name in plan.evaluation.rules.derived
        self.sheet = plan.new_sheet(table.title, "play" if is_played else "hidden" if self.is_derived else "rules")
        self.is_open = origin(plan.evaluation.rules, table).blank_rows > 0  # users decide which rows it has
        self.shown: dict[str, list[int]] = {}  # the columns of each field: a list has one for each tick, a roll two
        self.end = FIRST_COLUMN  # just past the last of those
        self._draw_header()
        self.block = block = Block(self.sheet, HEADER_ROW, plan.size_of(table.name), self.end + 1)
        self.used_column: int | None = None
        if table.blank_rows:
            block.index_column = block.hidden(f"ROWS({block.from_header(0)})")
            block.active_column, self.used_column = block.reserve(), block.reserve()
            self.sheet.put(ID_ROW, block.index_column, ROW_INDEX, HIDDEN)
            self.sheet.put(ID_ROW, block.active_column, ROW_COUNTS, HIDDEN)
        else:
            block.index_column = block.constants(range(1, block.size + 1))
            block.active_column = block.reserve() if self.is_open else None
        self.context = context_at(plan, block, {CURRENT: Expression(block.index)})
        self.sheet.last_printed_row = block.rows[-1] if block.size else HEADER_ROW

    @property
    def used(self) -> str | None:
        """Whether anything is typed in this row of an entry table."""
        return None if self.used_column is None else f"{self.block.here(self.used_column)}=1"

    def typed_row(self) -> str:
        """An entry table's cells to fill, between two locked ones that nobody can move."""
        return f"{self.block.here(0)}:{self.block.here(self.shown[SPACER][0]).removeprefix(self.sheet.prefix)}"

    def typed_cell(self, column: int) -> str:
        """A plain reference would follow a cell that is cut and pasted, and be lost under what is pasted on it."""
        if not self.table.blank_rows:
            return self.block.here(column)
        return f"INDEX({self.typed_row()},1,COLUMNS({self.sheet.area(HEADER_ROW, 0, HEADER_ROW, column)}))"

    def type_of(self, name: str) -> Type:
        return self.plan.evaluation.schema.types[Symbol(self.owner, name)]

    def is_typed_by_users(self, column: Field) -> bool:
        return column.is_given and (column.entry or self.table.blank_rows > 0)

    def head_ticks(self, name: str, choices: str) -> None:
        """A tick column is headed by the name of its row. This waits until that row's table has its own sheet."""
        plan, sheet, other = self.plan, self.sheet, self.plan.table(choices)
        known = [plan.label_of(row) for row in plan.evaluation.rows(choices)] if other.block.active is None else []
        for position, at in enumerate(self.shown.get(name, ()), 1):
            label = known[position - 1] if known else Formula(other.block.at(other.labels(), str(position)))
            sheet.put(HEADER_ROW, at, label, Style("tick header"))
            sheet.widths[at] = 0.8 + 2.6 * (lines_needed(label, _TICK_LENGTH) if isinstance(label, str) else 1)
        longest = min(_TICK_LENGTH, max(map(len, known), default=_ROOM_TO_TYPE))
        sheet.heights[HEADER_ROW] = max(sheet.heights.get(HEADER_ROW, 0), 14 + 5.3 * longest)

    def _draw_header(self) -> None:
        plan, sheet, table = self.plan, self.sheet, self.table
        start_sheet(sheet, table.title)
        if table.source and "name" not in table.columns:
            first = origin(plan.evaluation.rules, table)
            named = first.columns.get("name") or first.columns.get(first.key or "")
            heading = plan.labels["name"] if not named or named.label == "Name" else named.label
            _head(sheet, self._place(ROW_NAME)[0], heading, _width_of_names(plan, table.name), "left")
            sheet.put(ID_ROW, FIRST_COLUMN, ROW_NAME, Style("text"))
        columns = list(table.columns.values())
        if table.blank_rows:  # its cells to fill stand together, so that they can be sorted, copied and cleared as one
            for column in (its for its in columns if its.is_given):
                self._add_column(column)
            sheet.widths[self._place(SPACER)[0]] = 0.8
        for column in columns:
            if column.name not in self.shown and self._is_worth_showing(column):
                self._add_column(column)
        if sheet.purpose == "play" and (table.warnings or any(map(self.is_typed_by_users, columns))):
            _head(sheet, self._place(REMARKS)[0], plan.labels["remarks"], _REMARKS_WIDTH, "left")
        sheet.header_row, sheet.frozen_columns = HEADER_ROW, FIRST_COLUMN + 1

    def _is_worth_showing(self, column: Field) -> bool:
        name, key = column.name, self.table.key
        if self.type_of(name).kind in (Kind.RESULT, Kind.VIEW) or self.sheet.purpose == "hidden":
            return False
        if self.sheet.purpose == "play":
            return column.entry or not column.hidden
        is_needed = Symbol(self.owner, name) in self.plan.needed
        if column.hidden:
            return is_needed and column.is_given and name != key
        return is_needed or name in ("name", key)

    def _place(self, name: str, count: int = 1) -> list[int]:
        self.shown[name] = list(range(self.end, self.end + count))
        self.end += count
        return self.shown[name]

    def _add_column(self, column: Field) -> None:
        plan, sheet, symbol = self.plan, self.sheet, Symbol(self.owner, column.name)
        type_, is_typed = self.type_of(column.name), self.is_typed_by_users(column)
        heading = with_turns(plan, symbol, plan.labels["name"] if column.label == "Name" else heading_of(column))
        if column.picks:
            width = min(_WIDEST_PICK, _width_of_names(plan, type_.table or ""))
            labels = plan.evaluation.rules.about.labels["army"]
            for number, at in enumerate(self._place(column.name, column.picks), 1):
                is_ours = heading == labels["options"]
                _head(sheet, at, labels["option"].format(number) if is_ours else f"{heading} {number}", width, "left")
        elif type_.table and is_typed:
            sheet.widths |= dict.fromkeys(self._place(column.name, plan.size_of(type_.table)), 3.6)
        elif type_.kind is Kind.ROLL:
            for at, end in zip(self._place(column.name, 2), ("from", "to"), strict=True):
                _head(sheet, at, f"{heading}, {plan.labels[end]}", 9, "right")
        else:
            (at,) = self._place(column.name)
            _head(sheet, at, heading, self._width(column), style_of(plan, symbol, "fixed").align)
        mark = field_mark(column.name, is_given=column.is_given, is_typed_by_users=is_typed, is_tick=bool(type_.table))
        mark = column.name + PICK if column.picks else mark
        for at in self.shown[column.name]:
            sheet.put(ID_ROW, at, mark, Style("text"))

    def _width(self, column: Field) -> float:
        plan, evaluation, type_ = self.plan, self.plan.evaluation, self.type_of(column.name)
        if type_.kind is Kind.ROW:
            return _width_of_names(plan, type_.of)
        if type_.kind in _MIN_WIDTHS:
            return _MIN_WIDTHS[type_.kind]
        lengths = [_ROOM_TO_TYPE if self.is_open or column.entry else 6]
        if node := evaluation.program.nodes.get(Symbol(self.owner, column.name)):
            constants = (its.value for its in walk(node) if isinstance(its, Constant))
            lengths += [len(text) + 2 for text in constants if isinstance(text, str)]
        for row in evaluation.rows(self.table.name):
            if evaluation.is_computed(row, column.name):
                lengths.append(len(str(content_of(plan, evaluation.member(row, column.name), type_) or "")))
        return min(_MAX_WIDTH, max(lengths) + 3.5)


def _head(sheet: Sheet, column: int, heading: str, width: float, align: str) -> None:
    longest_word = max(map(len, heading.replace("-", "- ").split()), default=0)
    width = max([width, *(1.1 * len(line) + 2 for line in heading.splitlines()[1:])])  # which say from which turn
    width = min(_REMARKS_WIDTH, max(width, 1.12 * longest_word + 2.5, len(heading) / 2.4))
    sheet.put(HEADER_ROW, column, heading, Style("header", align="left" if align == "left" else "center"))
    sheet.widths[column] = width
    height = 7 + LINE_HEIGHT * lines_needed(heading, (width - 1.5) / 1.08)
    sheet.heights[HEADER_ROW] = max(sheet.heights.get(HEADER_ROW, 0), height)


def _width_of_names(plan: Plan, table: str) -> float:
    rules = plan.evaluation.rules
    lengths = [len(plan.label_of(row)) for row in plan.evaluation.rows(table)]
    first = origin(rules, rules.tables[table])
    key = first.columns[first.key].type if first.key else None
    if first.blank_rows:
        lengths.append(int(_width_of_names(plan, key.of)) - 4 if key and key.kind is Kind.ROW else _ROOM_TO_TYPE - 4)
    return max(lengths, default=6) + 4
