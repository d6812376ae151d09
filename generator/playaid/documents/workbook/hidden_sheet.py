"""What lets a filled workbook be read back after its sheets, or its rule set's labels and ids, have changed."""

from collections.abc import Iterator
from datetime import date
from decimal import Decimal
from textwrap import wrap

from playaid.documents.workbook.book import Book
from playaid.documents.workbook.form_sheets import LABEL
from playaid.documents.workbook.plan import HEADER_ROW, ID_ROW
from playaid.documents.workbook.table_sheet import TableSheet
from playaid.formula.types import Kind
from playaid.render.excel.sheets import Content, Formula, Sheet, Style, Workbook
from playaid.source.ledgers import format as marks

_Line = tuple[Content, ...]

_EMPTIED = "…"  # stands for what the rules give, where users have emptied it
_CHECKSUMS_IN_A_CELL = 9000  # letters


def mark_sheets(book: Book) -> Sheet:
    """Returns the last, hidden sheet, which lists what the others were made with."""
    known = {its.sheet.name: marks.sheet_mark("table", name) for name, its in book.tables.items() if not its.is_derived}
    known |= {form.sheet.name: marks.sheet_mark("form", form.calculator.name) for form in book.forms}
    for is_entry, values in book.value_sheets.items():
        known[values.sheet.name] = marks.sheet_mark("settings" if is_entry else "values")
    lines: list[_Line] = [(marks.MARKS_SHEET, marks.FORMAT, Formula("1+1")), *_built_with(book)]
    factions = {army.factions for army in book.evaluation.rules.armies.values()}
    for name, its in book.tables.items():
        lines += () if its.is_derived else _mark_columns(its, marks.sheet_mark("table", name))
        if (keys := its.table.keys) and not its.is_open and (name in factions or not its.is_derived):
            rows = book.evaluation.rows(name)
            lines += [(marks.NAME, name, book.label_of(row), keys.keys[row.index]) for row in rows]
    open_tables = {its.sheet.name for its in book.tables.values() if its.is_open}
    for sheet in book.sheets:
        mark = known.get(sheet.name, marks.sheet_mark("other"))
        sheet.put(0 if sheet.purpose == "hidden" else ID_ROW, 0, mark, Style("text"))
        lines += _as_made(sheet, mark, is_open=sheet.name in open_tables)
        lines += [(marks.SHEET, mark, sheet.name)] if sheet.name in known else []
        lines += _lines_of(sheet, mark) if sheet.name in known and sheet.header_row is None else []
    listing = book.new_sheet(marks.MARKS_SHEET, "hidden")
    for row, line in enumerate(lines):
        for column, content in enumerate(line):
            listing.put(row, column, content, Style("text", "yyyy-mm-dd" if isinstance(content, date) else "General"))
    return listing


def tables_typed_in(workbook: Workbook) -> set[str]:
    names = set()
    for sheet in workbook.sheets:
        _, kind, name = [*str(sheet.cells.get((ID_ROW, 0), ("",))[0]).split(":"), "", ""][:3]
        names |= {name} if kind == "table" and sheet.entered else set()
    return names


def _built_with(book: Book) -> Iterator[_Line]:
    rules = book.evaluation.rules
    yield marks.DOCUMENT, book.document.id
    yield from ((marks.AMENDMENT, id_, rules.starts.get(id_), rules.amendments[id_].kind) for id_ in rules.applied)
    yield from ((marks.RENAMED, its.table or None, its.old, its.new) for its in rules.renames.listed)


def _mark_columns(its: TableSheet, mark: str) -> Iterator[_Line]:
    cells = its.sheet.cells
    for column in sorted(column for row, column in cells if row == ID_ROW):
        heading, id_ = cells.get((HEADER_ROW, column), (None,))[0], cells[ID_ROW, column][0]
        if column < its.end or id_ == marks.ROW_INDEX:
            yield marks.FIELD, mark, column, id_, heading if isinstance(heading, str) else None
    # What a row posts is read back even if it is hidden, to tell whether new rules would change it.
    for name, column in its.held_columns.items() if its.table.blank_rows else ():
        field = its.table.columns.get(name)
        is_hidden = field and not field.is_given and name not in its.shown
        if is_hidden and its.type_of(name).kind is Kind.NUMBER:
            cells.setdefault((ID_ROW, column), (marks.COMPUTED + name, Style("text")))
    # Every column of ours has a mark, so that a referee's own can be told from them.
    for column in {column for row, column in cells if row > ID_ROW}:
        cells.setdefault((ID_ROW, column), (marks.OF_THE_RULES, Style("text")))


def _lines_of(sheet: Sheet, mark: str) -> Iterator[_Line]:
    for (row, column), (id_, _) in sheet.cells.items():
        if column == marks.ID_COLUMN:
            label = sheet.cells[row, LABEL][0]
            yield marks.FIELD, mark, row, id_, label if isinstance(label, str) else None


def _as_made(sheet: Sheet, mark: str, *, is_open: bool) -> Iterator[_Line]:
    own = set[Content]()
    for at, (content, style) in sheet.cells.items():
        if style.role == "input" and not style.is_sample:
            if not is_open and (content is None) == (at in sheet.entered):
                yield marks.GIVEN, mark, *at, _EMPTIED if content is None else content
            continue
        if style.role == "rule" and not style.is_sample:
            yield marks.RULE, mark, *at, content
        if content is not None and not isinstance(content, Formula):
            own.add(content)
    checksums = " ".join(sorted({marks.checksum(_as_read(content)) for content in own}))
    yield from ((marks.TEXTS, mark, part) for part in wrap(checksums, _CHECKSUMS_IN_A_CELL))


def _as_read(content: Content) -> str:
    return format(Decimal(f"{content:.15g}"), "f") if isinstance(content, int | float) else str(content)
