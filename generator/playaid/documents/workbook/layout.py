"""From a document to its workbook: what it is asked to hold, laid out until all that its formulas need has a place."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from playaid.base.diagnostics import Findings
from playaid.content.fingerprints import fingerprint
from playaid.content.lines import Lines
from playaid.content.model import plain
from playaid.content.publications import stamp_of
from playaid.documents.workbook.army_sheets import ArmySheet
from playaid.documents.workbook.book import Book
from playaid.documents.workbook.chart_sheet import add_chart_sheet
from playaid.documents.workbook.form_sheets import FormSheet
from playaid.documents.workbook.guide_sheet import write_guide
from playaid.documents.workbook.hidden_sheet import mark_sheets
from playaid.documents.workbook.inputs import heading_of
from playaid.documents.workbook.plan import BANNER_ROW, FIRST_COLUMN, SUMMARY_ROW
from playaid.documents.workbook.settings import WorkbookSettings, sheets_of
from playaid.formula import tree
from playaid.formula.dependencies import reads
from playaid.formula.types import BOOLEAN, VALUES, Owner, Symbol
from playaid.render.excel.compiler import words
from playaid.render.excel.compiler.expressions import BLANK, quoted, when
from playaid.render.excel.limits import check_circles, check_limits
from playaid.render.excel.sheets import HIDDEN, Formula, Origin, Sheet, Style, Workbook, coming_from, qualified
from playaid.render.excel.texts import require_fit_in_cell
from playaid.rules.armies.muster import Muster
from playaid.rules.evaluation import Evaluation
from playaid.rules.model import Document

_MAX_IN_SUMMARY = 4


def lay_out_workbook(evaluation: Evaluation, document: Document[WorkbookSettings], findings: Findings) -> Workbook:
    """The result is not to be used if the findings gain an error."""
    book = _settled(evaluation, document, ())
    hashed = fingerprint([_rules_in(sheet) for sheet in _in_order(book)])  # what follows changes no result
    if not book.findings.has_errors and (values := _values_with_no_cell(book)):
        book = _with_values(evaluation, document, values)
    _give_words_a_range(book)
    findings.extend(book.findings)
    sheets = _in_order(book)
    about = evaluation.rules.about
    title = " – ".join(filter(None, [about.title, document.title]))
    stamp = stamp_of(Lines(evaluation, ()), hashed)
    stamped = " · ".join(filter(None, [about.title, stamp.version, stamp.amendments, stamp.fingerprint]))
    description = plain(Lines(evaluation, ()).prose(document.description))
    require_fit_in_cell(description, document.description.place if document.description else None)
    write_guide(book, sheets, title, stamped, description)
    sheets.append(mark_sheets(book))
    return Workbook(title, stamped, stamp.fingerprint, about.theme.accent, tuple(sheets), book.names)


def _settled(evaluation: Evaluation, document: Document[WorkbookSettings], values: Sequence[str]) -> Book:
    book = _compiled(Book(evaluation, document, None), values)
    while book.noted != book.needed:  # each layout makes room for what the one before found that it needs
        book = _compiled(Book(evaluation, document, book), values)
    if not book.findings.has_errors:
        check_limits(book.sheets, document.place, book.findings)
        check_circles(book.sheets, book.names, document.place, book.findings)
    return book


def _compiled(book: Book, values: Sequence[str]) -> Book:
    rules, settings = book.evaluation.rules, book.document.settings
    for name in sheets_of(book.evaluation, settings):
        if name in rules.tables:
            book.table(name, is_listed=True)
        if name in rules.calculators:
            with coming_from(Origin(name, rules.calculators[name].place)):
                book.forms.append(FormSheet(book, rules.calculators[name]))
    for name in values:
        book.value(name)
    for chart in settings.charts:
        with coming_from(Origin(chart.calculator.name, chart.calculator.place)):
            add_chart_sheet(book, chart)
    book.settle()
    armies = [
        ArmySheet(book, Muster(book.evaluation, its)) for name, its in rules.armies.items() if name in book.tables
    ]
    for army in armies:
        book.later(army.fill)
    book.settle()
    for form in book.forms:
        with coming_from(Origin(form.calculator.name, form.calculator.place)):
            book.later(partial(_summarise, book, form))
    book.settle()
    _put_banners(book, armies)
    return book


def _summarise(book: Book, form: FormSheet) -> None:
    """A total with no inputs of its own also stands above the rows that it adds up."""
    program, colon = book.evaluation.program, book.labels["colon"]
    symbols = [Symbol(form.owner, name) for name in form.outputs]
    read = {name for symbol in symbols if (node := program.nodes[symbol]) for name in program.sources(node)[1]}
    sheets = [its.sheet for name, its in book.tables.items() if name in read and its.readings]
    sheets = [sheet for sheet in sheets if sheet.purpose == "play" and (SUMMARY_ROW, FIRST_COLUMN) not in sheet.cells]
    if form.calculator.inputs or not sheets or not form.remarks:
        return
    parts, result = [], tree.Variable(form.owner.type, "", tree.CURRENT)
    for symbol in symbols[:_MAX_IN_SUMMARY]:
        node = tree.Member(program.schema.types[symbol], symbol.name, result, symbol)
        text = form.context.site.keep(words.written(form.context, node).text).text
        parts.append(when(f"{text}<>{BLANK}", f'{quoted(heading_of(program.fields[symbol]) + colon)}&{text}&"     "'))
    for sheet in sheets:
        sheet.put(SUMMARY_ROW, FIRST_COLUMN, Formula("&".join([*parts, form.remarks])), Style("summary"))
        sheet.heights[SUMMARY_ROW] = 22


def _put_banners(book: Book, armies: Sequence[ArmySheet]) -> None:
    """Whatever is wrong anywhere is said at the top of every sheet that people use."""
    notices = [notice for remarks in book.remarks for notice in remarks.finish()]
    notices += [its.banner() for its in book.value_sheets.values()]
    notices += [notice for army in armies for notice in army.notices()]
    said = '&" "&'.join(book.scratch.hidden(f"IFERROR({notice},{BLANK})") for notice in notices) or BLANK
    cell = book.scratch.hidden(f"TRIM({said})")
    for sheet in (sheet for sheet in book.sheets if sheet.purpose in ("guide", "play")):
        sheet.put(BANNER_ROW, FIRST_COLUMN, Formula(when(f"{cell}<>{BLANK}", f'"⚠ "&{cell}')), Style("banner"))


def _values_with_no_cell(book: Book) -> list[str]:
    """Those to fill in that neither this workbook nor another reads, such as a name on a printed sheet."""
    rules = book.evaluation.rules
    lacking = [name for name, field in rules.values.items() if field.entry and Symbol(VALUES, name) not in book.needed]
    for other in rules.documents.values():
        if lacking and isinstance(other.settings, WorkbookSettings) and other.id != book.document.id:
            read = _read_by(book.evaluation, other.settings)
            lacking = [name for name in lacking if Symbol(VALUES, name) not in read]
    return lacking


def _read_by(evaluation: Evaluation, settings: WorkbookSettings) -> set[Symbol]:
    rules, program, names = evaluation.rules, evaluation.program, set(sheets_of(evaluation, settings))
    pending = [
        symbol
        for symbol, field in program.fields.items()
        if symbol.owner.name in names and (field.is_given or not field.hidden)
    ]
    warnings = {Owner("table", name): its.warnings for name, its in rules.tables.items() if name in names}
    warnings |= {Owner("calculator", name): its.warnings for name, its in rules.calculators.items() if name in names}
    for owner, cautions in warnings.items():
        for node in filter(None, (program.try_compile(caution.when, owner, BOOLEAN) for caution in cautions)):
            pending += reads(node, program.schema)
    read: set[Symbol] = set()
    while pending:
        if (symbol := pending.pop()) not in read:
            read.add(symbol)
            pending += program.graph[symbol]
    return read


def _with_values(evaluation: Evaluation, document: Document[WorkbookSettings], values: list[str]) -> Book:
    """One that Excel cannot hold is left out: no formula here needs it."""
    book = _settled(evaluation, document, values)
    if not book.findings.has_errors:
        return book
    held = [name for name in values if not _settled(evaluation, document, [name]).findings.has_errors]
    return _settled(evaluation, document, held)


def _in_order(book: Book) -> list[Sheet]:
    order = ("guide", "settings", "play", "rules", "hidden")
    settings = book.value_sheets[True].sheet if True in book.value_sheets else None
    return sorted(book.sheets, key=lambda sheet: order.index("settings" if sheet is settings else sheet.purpose))


def _rules_in(sheet: Sheet) -> list[object]:
    """Each different content of each column, without what users have entered."""
    found = dict.fromkeys((at[1], content) for at, (content, style) in sheet.cells.items() if style.role != "input")
    return [(column, content.hashed if isinstance(content, Formula) else content) for column, content in found]


def _give_words_a_range(book: Book) -> None:
    """A drop-down that lists its words itself refuses them in another case."""
    ranges: dict[tuple[str, ...], str] = {}
    for sheet in book.sheets:
        for at, validation in enumerate(sheet.validations):
            if isinstance(choices := validation.choices, tuple) and choices:
                if choices not in ranges:
                    rows, column = [book.scratch.reserve() for _ in choices], book.scratch.column
                    for row, word in zip(rows, choices, strict=True):
                        book.guide.put(row, column, Formula(quoted(word)), HIDDEN)
                    ranges[choices] = qualified(book.guide.area(rows[0], column, rows[-1], column))
                sheet.validations[at] = replace(validation, choices=ranges[choices])
