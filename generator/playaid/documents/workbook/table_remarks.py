"""Which rows of a table's sheet count, what is said beside each, and what the other sheets are told."""

from collections.abc import Iterator

from playaid.documents.workbook import results
from playaid.documents.workbook.inputs import is_required
from playaid.documents.workbook.plan import HEADER_ROW
from playaid.documents.workbook.table_frame import REMARKS, SPACER
from playaid.documents.workbook.table_sheet import TableSheet
from playaid.render.excel.compiler.expressions import BLANK, call_on_many, quoted, single_spaced, when
from playaid.render.excel.sheets import Origin, Style, coming_from, restated
from playaid.rules.model import Field

_ROWS_WATCHED_BELOW = 2000
_MAX_JOINED = 240  # cells, within Excel's length for a formula


class Remarks:
    def __init__(self, its: TableSheet) -> None:
        self._its, self._block, self._labels = its, its.block, its.plan.labels
        shown = (column for name, column in its.table.columns.items() if name in its.shown)
        typed = list(filter(its.is_typed_by_users, shown))
        self._complaints = self._complain(typed) if typed else None
        is_said = REMARKS in its.shown
        self._warnings = results.warnings(its.plan, its.context, its.owner, its.table.warnings) if is_said else []

    def finish(self) -> list[str]:
        """Once every column has its formula. Gives a formula for each thing that the banner may have to say."""
        with coming_from(Origin(self._its.table.name, self._its.table.place)):
            return list(self._notices())

    def _complain(self, typed: list[Field]) -> int:
        its, block, table = self._its, self._block, self._its.table
        held = [
            (block.here(its.reading(field.name)), field.label, field.name == table.key or is_required(field))
            for field in typed
        ]
        text = results.complaints(its.plan, held)
        if table.blank_rows and table.key:
            is_named = f"{block.here(its.typed_names())}<>{BLANK}"
            text += "&" + when(is_named, when(its.is_repeated(), quoted(self._labels["repeated"])))
        column = block.hidden(when(its.used or block.active, text))
        if its.used_column is not None and block.active_column is not None:
            block.fill(its.used_column, when(f"COUNTA({its.typed_row()})>0", restated("1", self._unless_only_spaces())))
            block.fill(block.active_column, when(its.used, when(f"{block.here(column)}={BLANK}", "1")))
        return column

    def _unless_only_spaces(self) -> str:
        """A row that has been cleared with the space bar is an empty one."""
        row, width = self._its.typed_row(), self._its.shown[SPACER][0] + 1
        if width > _MAX_JOINED:
            return "1"
        text = single_spaced("&".join(f"INDEX({row},1,{at})" for at in range(2, width)) or BLANK)
        return when(f"OR(COUNT({row})>0,COLUMNS({row})<>{width})", "1", f"IFERROR(IF({text}={BLANK},{BLANK},1),1)")

    def _notices(self) -> Iterator[str]:
        its, block, labels, name = self._its, self._block, self._labels, self._its.sheet.name
        has_failed = results.any_failed(list(map(block.here, its.computed)))
        failed = block.helper(when(has_failed, "1")) if its.computed else None
        if REMARKS in its.shown:
            parts = [block.here(self._complaints)] if self._complaints else []
            parts += [when(f"{block.here(failed)}=1", quoted(labels["failed"] + " "))] if failed else []
            text = when(its.used, f"TRIM({'&'.join([*parts, *self._warnings])})")
            block.fill(its.shown[REMARKS][0], text, Style("message"))
        if self._complaints:
            count = f"SUMPRODUCT(1*({block.whole(self._complaints)}<>{BLANK}))"
            yield when(f"{count}>0", f'{quoted(labels["banner rows"].format(name))}&{count}&"."')
        if failed:
            yield when(f"COUNT({block.whole(failed)})>0", quoted(labels["banner failed"].format(name)))
        if its.used_column is not None:
            yield from self._of_shape()

    def _of_shape(self) -> Iterator[str]:
        block, sheet, labels = self._block, self._its.sheet, self._labels
        index, top = block.whole(block.index_column), sheet.cell(HEADER_ROW, 0)
        is_broken = f"SUMPRODUCT(1*({index}<>ROW({index})-ROW({top})))>0"
        yield when(is_broken, quoted(labels["banner inserted"].format(sheet.name)))
        below = sheet.area(block.rows[-1] + 1, 0, block.rows[-1] + _ROWS_WATCHED_BELOW, self._its.shown[SPACER][0])
        yield when(f"COUNTA({below})>0", quoted(labels["banner full"].format(sheet.name)))


def anything_entered(its: TableSheet) -> str:
    """A test of whether users have typed in this table."""
    block = its.block
    if its.used_column is not None:
        return f"COUNT({block.whole(its.used_column)})>0"
    typed = (name for name, column in its.table.columns.items() if column.entry)
    columns = [column for name in typed for column in its.shown.get(name, ())]
    given = sum(
        row.cells[name].value not in (None, (), column.default) and not row.cells[name].is_entered
        for name, column in its.table.columns.items()
        if column.entry
        for row in its.table.rows
    )
    return f"{call_on_many('COUNTA', list(map(block.whole, columns)), 'SUM')}>{given}" if columns else "FALSE"
