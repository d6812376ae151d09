"""From a document to its workbook."""

from functools import partial

from playaid.content.labels import labels_for
from playaid.content.lines import Lines
from playaid.content.model import fingerprint, plain
from playaid.content.publications import stamp_of
from playaid.diagnostics import Findings
from playaid.formula import tree
from playaid.formula.types import Symbol
from playaid.rules.evaluation import Evaluation
from playaid.rules.model import Document
from playaid.rules.program import origin
from playaid.workbook.compiler import words
from playaid.workbook.compiler.expressions import BLANK, quoted, when
from playaid.workbook.layout.book import Book
from playaid.workbook.layout.chart_sheet import chart_sheet
from playaid.workbook.layout.form_sheet import FormSheet
from playaid.workbook.layout.guide_sheet import Guide
from playaid.workbook.layout.inputs import heading_of
from playaid.workbook.layout.marks import mark_sheets
from playaid.workbook.layout.plan import FIRST_COLUMN, SUMMARY_ROW, put_banner
from playaid.workbook.sheets import Formula, Sheet, Style, Workbook

_MAX_IN_SUMMARY = 4


def lay_out_workbook(evaluation: Evaluation, document: Document, findings: Findings) -> Workbook:
    """The result is not to be used if the findings gain an error."""
    book, forms = _compiled(evaluation, document, None)
    while book.noted != book.needed:  # each layout makes room for what the one before found that it needs
        book, forms = _compiled(evaluation, document, book)
    findings.extend(book.findings)
    order = ("guide", "settings", "play", "rules", "hidden")
    settings = book.value_sheets[True].sheet if True in book.value_sheets else None
    sheets = sorted(book.sheets, key=lambda sheet: order.index("settings" if sheet is settings else sheet.purpose))
    about = evaluation.rules.about
    title = " – ".join(filter(None, [about.title, document.title]))
    stamp = stamp_of(Lines(evaluation, ()), fingerprint([_rules_in(sheet) for sheet in sheets]))
    stamped = " · ".join(filter(None, [about.title, stamp.version, stamp.amendments, stamp.fingerprint]))
    description = plain(Lines(evaluation, ()).prose(document.description))
    purposes = {sheet.name: _purpose(book, forms, sheet) for sheet in sheets if sheet.purpose == "play"}
    rules_sheets = [sheet.name for sheet in sheets if sheet.purpose == "rules"]
    for sheet in (
        sheet for sheet in sheets if sheet.name in purposes and (SUMMARY_ROW, FIRST_COLUMN) not in sheet.cells
    ):
        sheet.put(SUMMARY_ROW, FIRST_COLUMN, purposes[sheet.name], Style("subtitle"))
        sheet.heights[SUMMARY_ROW] = 18
    Guide(book.guide, book.labels, title, stamped).write(description, purposes, rules_sheets)
    sheets.append(mark_sheets(book, forms))
    names = {name: cell for its in book.value_sheets.values() for name, cell in its.names.items()}
    return Workbook(title, stamped, stamp.fingerprint, about.theme.accent, tuple(sheets), names)


def _rules_in(sheet: Sheet) -> list[object]:
    """Each different content of each column, without what users have entered."""
    return list(
        dict.fromkeys((at[1], content) for at, (content, style) in sheet.cells.items() if style.role != "input")
    )


def _compiled(evaluation: Evaluation, document: Document, earlier: Book | None) -> tuple[Book, list[FormSheet]]:
    rules, book, forms = evaluation.rules, Book(evaluation, document, earlier), []
    for name in dict.fromkeys(its.name for its in document.sheets) or _usual_sheets(evaluation):
        if name in rules.tables:
            book.table(name, is_listed=True)
        if name in rules.calculators:
            forms.append(FormSheet(book, rules.calculators[name]))
    for chart in document.charts:
        chart_sheet(book, chart)
    book.settle()
    for form in forms:
        book.later(partial(_summarise, book, form))
    book.settle()
    notices = [notice for remarks in book.remarks for notice in remarks.finish()]
    notices += [its.banner() for its in book.value_sheets.values()]
    said = '&" "&'.join(book.scratch.hidden(f"IFERROR({notice},{BLANK})") for notice in notices) or BLANK
    banner = book.scratch.hidden(f"TRIM({said})")
    for sheet in (sheet for sheet in book.sheets if sheet.purpose in ("guide", "play")):
        put_banner(sheet, when(f"{banner}<>{BLANK}", f'"⚠ "&{banner}'))
    return book, forms


def _usual_sheets(evaluation: Evaluation) -> list[str]:
    rules = evaluation.rules
    filled = [
        name
        for name, table in rules.tables.items()
        if origin(rules, table).blank_rows or any(column.entry for column in table.columns.values())
    ]
    return [*rules.calculators, *filled] or list(rules.tables)


def _summarise(book: Book, form: FormSheet) -> None:
    """A total with no inputs of its own also stands above the rows that it adds up."""
    program, colon = book.evaluation.program, labels_for(book.evaluation.rules.about.language)["colon"]
    symbols = [Symbol(form.owner, name) for name in form.outputs]
    read = {name for symbol in symbols if (node := program.nodes[symbol]) for name in program.sources(node)[1]}
    sheets = [
        its.sheet for name, its in book.tables.items() if name in read and its.readings and its.sheet.purpose == "play"
    ]
    sheets = [sheet for sheet in sheets if (SUMMARY_ROW, FIRST_COLUMN) not in sheet.cells]
    if form.calculator.inputs or not sheets or not form.remarks:
        return
    parts = []
    for symbol in symbols[:_MAX_IN_SUMMARY]:
        node = tree.Member(
            program.schema.types[symbol], symbol.name, tree.Variable(form.owner.type, "", tree.CURRENT), symbol
        )
        text = form.context.site.keep(words.written(form.context, node).text).text
        parts.append(when(f"{text}<>{BLANK}", f'{quoted(heading_of(program.fields[symbol]) + colon)}&{text}&"     "'))
    for sheet in sheets:
        sheet.put(SUMMARY_ROW, FIRST_COLUMN, Formula("&".join([*parts, form.remarks])), Style("summary"))
        sheet.heights[SUMMARY_ROW] = 22


def _purpose(book: Book, forms: list[FormSheet], sheet: Sheet) -> str:
    labels = book.labels
    if form := next((form for form in forms if form.sheet is sheet), None):
        return form.calculator.help or labels["is form" if form.calculator.inputs else "is results"]
    if its := next((its for its in book.tables.values() if its.sheet is sheet), None):
        usual = labels["is cells" if any(column.entry for column in its.table.columns.values()) else "is results"]
        return its.table.help or (labels["is rows"].format(its.block.size) if its.table.blank_rows else usual)
    return labels["is chart" if sheet.charts else "is cells"]
