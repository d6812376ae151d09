"""The first sheet, which says how to use the others, and what each of them is for."""

from playaid.documents.workbook.book import Book
from playaid.documents.workbook.plan import FIRST_COLUMN, SUMMARY_ROW, LinedSheet
from playaid.render.excel.sheets import Role, Sheet, Style
from playaid.render.excel.texts import LINE_HEIGHT, lines_needed, require_fit_in_cell

_LEFT, _RIGHT = FIRST_COLUMN, FIRST_COLUMN + 1
_WIDTHS = {_LEFT: 36, _RIGHT: 70}
_COLOURED: tuple[Role, ...] = ("input", "computed", "rule")


def write_guide(book: Book, sheets: list[Sheet], title: str, stamp: str, description: str) -> None:
    lines, labels = LinedSheet(book.guide, title, _WIDTHS), book.labels
    _subtitle(book.guide, stamp)
    if description:
        _paragraph(lines, description)
    lines.section(labels["sheets"], is_spaced=True)
    for sheet in (sheet for sheet in sheets if sheet.purpose == "play"):
        _link(lines, sheet.name, purpose := _purpose(book, sheet))
        if (SUMMARY_ROW, FIRST_COLUMN) not in sheet.cells:
            _subtitle(sheet, purpose)
    lines.section(labels["guide"])
    for step in labels["steps"].split("\n"):
        _paragraph(lines, f"•  {step}")
    lines.section(labels["colours"])
    for role in _COLOURED:
        book.guide.put(lines.next_row(19), _LEFT, labels[role], Style(role, is_sample=True))
    if of_rules := [sheet for sheet in sheets if sheet.purpose == "rules"]:
        lines.section(labels["rules sheets"])
    for sheet in of_rules:
        _link(lines, sheet.name, "")


def _purpose(book: Book, sheet: Sheet) -> str:
    labels = book.labels
    if form := next((form for form in book.forms if form.sheet is sheet), None):
        require_fit_in_cell(form.calculator.help, form.calculator.place)
        return form.calculator.help or labels["is form" if form.calculator.inputs else "is results"]
    if its := next((its for its in book.tables.values() if its.sheet is sheet), None):
        require_fit_in_cell(its.table.help, its.table.place)
        usual = labels["is cells" if any(column.entry for column in its.table.columns.values()) else "is results"]
        return its.table.help or (labels["is rows"].format(its.block.size) if its.table.blank_rows else usual)
    return labels["is chart" if sheet.charts else "is cells"]


def _subtitle(sheet: Sheet, text: str) -> None:
    sheet.put(SUMMARY_ROW, FIRST_COLUMN, text, Style("subtitle"))
    sheet.heights[SUMMARY_ROW] = 18


def _paragraph(lines: LinedSheet, text: str) -> None:
    row = lines.next_row(5 + LINE_HEIGHT * lines_needed(text, sum(_WIDTHS.values())))
    lines.sheet.put(row, _LEFT, text, Style("text"))
    lines.sheet.merged.append((row, _LEFT, row, _RIGHT))


def _link(lines: LinedSheet, name: str, purpose: str) -> None:
    row = lines.next_row(4 + LINE_HEIGHT * lines_needed(purpose, 1.1 * _WIDTHS[_RIGHT]))
    lines.sheet.put(row, _LEFT, name, Style("link"))
    lines.sheet.links[row, _LEFT] = name
    lines.sheet.put(row, _RIGHT, purpose or None, Style("text"))
