"""What lets a filled workbook be read back after its rule set's labels, language or columns have changed."""

from collections.abc import Iterator
from datetime import date

from playaid.rules.ledger_format import FORMAT, GIVEN, MARKS_SHEET, NAME, OF_THE_RULES, RULE, sheet_mark
from playaid.workbook.layout.book import Book
from playaid.workbook.layout.form_sheet import FormSheet
from playaid.workbook.layout.plan import ID_ROW
from playaid.workbook.sheets import Content, Formula, Sheet, Style


def mark_sheets(book: Book, forms: list[FormSheet]) -> Sheet:
    marks = {id(its.sheet): sheet_mark("table", name) for name, its in book.tables.items()}
    marks |= {id(form.sheet): sheet_mark("form", form.calculator.name) for form in forms}
    marks |= {
        id(its.sheet): sheet_mark("settings" if is_entry else "values") for is_entry, its in book.value_sheets.items()
    }
    lines: list[tuple[Content, ...]] = [(MARKS_SHEET, FORMAT, Formula("1+1"))]
    for sheet in book.sheets:
        mark = marks.get(id(sheet), sheet_mark("other"))
        sheet.put(0 if sheet.purpose == "hidden" else ID_ROW, 0, mark, Style("text"))
        lines += _as_made(sheet, mark)
    for name, its in book.tables.items():
        # Every column of ours has a mark, so that a referee's own can be told from them.
        for column in {column for row, column in its.sheet.cells if row > ID_ROW}:
            its.sheet.cells.setdefault((ID_ROW, column), (OF_THE_RULES, Style("text")))
        keys = its.table.keys
        if keys and not its.is_open:
            lines += [(NAME, name, book.label_of(row), keys.keys[row.index]) for row in book.evaluation.rows(name)]
    listing = book.new_sheet(MARKS_SHEET, "hidden")
    for row, line in enumerate(lines):
        for column, content in enumerate(line):
            listing.put(row, column, content, Style("text", "yyyy-mm-dd" if isinstance(content, date) else "General"))
    return listing


def _as_made(sheet: Sheet, mark: str) -> Iterator[tuple[Content, ...]]:
    for at, (content, style) in sheet.cells.items():
        if style.role == "rule" and not style.is_sample:
            yield RULE, mark, *at, content
        elif style.role == "input" and not style.is_sample and content is not None and at not in sheet.entered:
            yield GIVEN, mark, *at, content
