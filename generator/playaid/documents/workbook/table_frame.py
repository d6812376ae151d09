"""A table's sheet before it is filled: which columns show, where and how wide, and the rows below them."""

from collections.abc import Iterator
from dataclasses import dataclass, field

from playaid.documents.workbook.inputs import content_of, heading_of, style_of
from playaid.documents.workbook.plan import FIRST_COLUMN, HEADER_ROW, ID_ROW, Plan, start_sheet, with_turns
from playaid.formula.tree import CURRENT, Constant, walk
from playaid.formula.types import Kind, Owner, Symbol
from playaid.render.excel.compiler.context import Block
from playaid.render.excel.compiler.expressions import Expression
from playaid.render.excel.compiler.scalars import context_at
from playaid.render.excel.sheets import HIDDEN, LINE_HEIGHT, Formula, Sheet, Style, lines_needed
from playaid.rules.model import Field, Table
from playaid.rules.program import origin
from playaid.source.ledgers.format import ROW_COUNTS, ROW_INDEX, ROW_NAME, field_mark

REMARKS, SPACER = "@remarks", "@spacer"

_MAX_WIDTH, _REMARKS_WIDTH = 48, 62
_MIN_WIDTHS = {Kind.NUMBER: 9, Kind.BOOLEAN: 7, Kind.DATE: 12}
_ROOM_TO_TYPE = 20
_TICK_LENGTH = 30  # letters in a line of a tick column's heading, which stands on end


@dataclass
class Frame:
    sheet: Sheet
    columns: dict[str, list[int]] = field(default_factory=dict)  # a list has one for each tick, a roll two
    end: int = FIRST_COLUMN

    def add(self, name: str, count: int = 1) -> list[int]:
        self.columns[name] = list(range(self.end, self.end + count))
        self.end += count
        return self.columns[name]


class FramedTable:
    def __init__(self, plan: Plan, table: Table, *, is_played: bool) -> None:
        self.plan, self.table, self.owner = plan, table, Owner("table", table.name)
        self.sheet = plan.new_sheet(table.title, "play" if is_played else "rules")
        start_sheet(self.sheet, table.title)
        self.frame = _draw_frame(plan, self.sheet, table)
        self.block = Block(self.sheet, HEADER_ROW, plan.size_of(table.name), self.frame.end + 1)
        self.is_open = origin(plan.evaluation.rules, table).blank_rows > 0  # users decide which rows it has
        block = self.block
        if table.blank_rows:
            block.index_column = block.hidden(f"ROWS({block.from_header(0)})")
            self.sheet.put(ID_ROW, block.index_column, ROW_INDEX, HIDDEN)
        else:
            block.index_column = block.constants(range(1, block.size + 1))
        block.active_column = block.reserve() if self.is_open else None
        self.used_column = block.reserve() if table.blank_rows else None
        if table.blank_rows and block.active_column is not None:
            self.sheet.put(ID_ROW, block.active_column, ROW_COUNTS, HIDDEN)
        self.context = context_at(plan, block, {CURRENT: Expression(block.index)})
        self.sheet.last_printed_row = block.rows[-1] if block.size else HEADER_ROW

    @property
    def used(self) -> str | None:
        """Whether anything is typed in this row of an entry table."""
        return None if self.used_column is None else f"{self.block.here(self.used_column)}=1"

    def typed_row(self) -> str:
        """An entry table's cells to fill, between two locked ones that nobody can move."""
        return f"{self.block.here(0)}:{self.block.here(self.frame.columns[SPACER][0]).removeprefix(self.sheet.prefix)}"


def is_typed_by_users(table: Table, column: Field) -> bool:
    return column.is_given and (column.entry or table.blank_rows > 0)


def _draw_frame(plan: Plan, sheet: Sheet, table: Table) -> Frame:
    frame, labels = Frame(sheet), plan.labels
    if table.source and "name" not in table.columns:
        first = origin(plan.evaluation.rules, table)
        named = first.columns.get("name") or first.columns.get(first.key or "")
        heading = labels["name"] if not named or named.label == "Name" else named.label
        _head(sheet, frame.add(ROW_NAME)[0], heading, _width_of_names(plan, table.name), "left")
        sheet.put(ID_ROW, FIRST_COLUMN, ROW_NAME, Style("text"))
    for name in _shown(plan, sheet, table):
        if name == SPACER:
            sheet.widths[frame.add(SPACER)[0]] = 0.8
        else:
            _add_column(plan, frame, table, table.columns[name], labels["name"])
    if sheet.purpose == "play" and (
        table.warnings or any(is_typed_by_users(table, its) for its in table.columns.values())
    ):
        _head(sheet, frame.add(REMARKS)[0], plan.labels["remarks"], _REMARKS_WIDTH, "left")
    sheet.header_row, sheet.frozen_columns = HEADER_ROW, FIRST_COLUMN + 1
    return frame


def _shown(plan: Plan, sheet: Sheet, table: Table) -> Iterator[str]:
    """An entry table's cells to fill stand together, so that they can be sorted, copied and cleared as one."""
    owner, types = Owner("table", table.name), plan.evaluation.schema.types
    if table.blank_rows:
        yield from (name for name, column in table.columns.items() if column.is_given)
        yield SPACER
    for name, column in table.columns.items():
        symbol = Symbol(owner, name)
        if (table.blank_rows and column.is_given) or types[symbol].kind in (Kind.RESULT, Kind.VIEW):
            continue
        if sheet.purpose == "play":
            yield from [name] if column.entry or not column.hidden else ()
        elif symbol in plan.needed or (name in ("name", table.key) and not column.hidden):
            yield from [name] if not column.hidden or (column.is_given and name != table.key) else ()


def _add_column(plan: Plan, frame: Frame, table: Table, column: Field, name_label: str) -> None:
    sheet, symbol = frame.sheet, Symbol(Owner("table", table.name), column.name)
    type_, heading = plan.evaluation.schema.types[symbol], name_label if column.label == "Name" else heading_of(column)
    heading = with_turns(plan, symbol, heading)
    if type_.table and is_typed_by_users(table, column):
        for at in frame.add(column.name, plan.size_of(type_.table)):
            sheet.widths[at] = 3.6
    elif type_.kind is Kind.ROLL:
        for at, end in zip(frame.add(column.name, 2), ("from", "to"), strict=True):
            _head(sheet, at, f"{heading}, {plan.labels[end]}", 9, "right")
    else:
        (at,) = frame.add(column.name)
        _head(sheet, at, heading, _width(plan, table, symbol), style_of(plan, symbol, "fixed").align)
    is_typed = is_typed_by_users(table, column)
    mark = field_mark(column.name, is_given=column.is_given, is_typed_by_users=is_typed, is_tick=bool(type_.table))
    for at in frame.columns[column.name]:
        sheet.put(ID_ROW, at, mark, Style("text"))


def head_ticks(plan: Plan, frame: Frame, name: str, choices: str) -> None:
    """A tick column is headed by the name of its row. This waits until that row's table has its own sheet."""
    other, sheet = plan.table(choices), frame.sheet
    known = [plan.label_of(row) for row in plan.evaluation.rows(choices)] if other.block.active is None else []
    for position, at in enumerate(frame.columns.get(name, ()), 1):
        label = known[position - 1] if known else Formula(other.block.at(other.labels(), str(position)))
        sheet.put(HEADER_ROW, at, label, Style("tick header"))
        sheet.widths[at] = 0.8 + 2.6 * (lines_needed(label, _TICK_LENGTH) if isinstance(label, str) else 1)
    longest = min(_TICK_LENGTH, max(map(len, known), default=_ROOM_TO_TYPE))
    sheet.heights[HEADER_ROW] = max(sheet.heights.get(HEADER_ROW, 0), 14 + 5.3 * longest)


def _head(sheet: Sheet, column: int, heading: str, width: float, align: str) -> None:
    longest_word = max(map(len, heading.replace("-", "- ").split()), default=0)
    width = max([width, *(1.1 * len(line) + 2 for line in heading.splitlines()[1:])])  # which say from which turn
    width = min(_REMARKS_WIDTH, max(width, 1.12 * longest_word + 2.5, len(heading) / 2.4))
    sheet.put(HEADER_ROW, column, heading, Style("header", align="left" if align == "left" else "center"))
    sheet.widths[column] = width
    height = 7 + LINE_HEIGHT * lines_needed(heading, (width - 1.5) / 1.08)
    sheet.heights[HEADER_ROW] = max(sheet.heights.get(HEADER_ROW, 0), height)


def _width(plan: Plan, table: Table, symbol: Symbol) -> float:
    evaluation, type_ = plan.evaluation, plan.evaluation.schema.types[symbol]
    if type_.kind is Kind.ROW:
        return _width_of_names(plan, type_.of)
    if type_.kind in _MIN_WIDTHS:
        return _MIN_WIDTHS[type_.kind]
    lengths = [_ROOM_TO_TYPE if origin(evaluation.rules, table).blank_rows or table.columns[symbol.name].entry else 6]
    if node := evaluation.program.nodes.get(symbol):
        lengths += [
            len(its.value) + 2 for its in walk(node) if isinstance(its, Constant) and isinstance(its.value, str)
        ]
    for row in evaluation.rows(table.name):
        if evaluation.is_computed(row, symbol.name):
            lengths.append(len(str(content_of(plan, evaluation.member(row, symbol.name), type_) or "")))
    return min(_MAX_WIDTH, max(lengths) + 3.5)


def _width_of_names(plan: Plan, table: str) -> float:
    rules = plan.evaluation.rules
    lengths = [len(plan.label_of(row)) for row in plan.evaluation.rows(table)]
    first = origin(rules, rules.tables[table])
    key = first.columns[first.key].type if first.key else None
    if first.blank_rows:
        lengths.append(int(_width_of_names(plan, key.of)) - 4 if key and key.kind is Kind.ROW else _ROOM_TO_TYPE - 4)
    return max(lengths, default=6) + 4
