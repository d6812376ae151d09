"""What a workbook is asked to hold."""

from playaid.documents.workbook.settings import WorkbookSettings
from playaid.formula.dependencies import reads
from playaid.formula.types import BOOLEAN, VALUES, Owner, Symbol
from playaid.rules.evaluation import Evaluation
from playaid.rules.model import Document
from playaid.rules.program import origin


def sheets_of(evaluation: Evaluation, settings: WorkbookSettings) -> list[str]:
    """Its tables and calculators."""
    rules = evaluation.rules
    filled = [
        name
        for name, table in rules.tables.items()
        if origin(rules, table).blank_rows or any(column.entry for column in table.columns.values())
    ]
    listed = list(dict.fromkeys(its.name for its in settings.sheets))
    calculators = [name for name in rules.calculators if Owner("calculator", name) in evaluation.schema.members]
    return listed or [*calculators, *filled] or list(rules.tables)


def values_with_no_cell(evaluation: Evaluation, document: Document, held: frozenset[Symbol]) -> list[str]:
    """Those to fill in that neither this workbook nor another reads, such as a name on a printed sheet."""
    rules = evaluation.rules
    lacking = [name for name, field in rules.values.items() if field.entry and Symbol(VALUES, name) not in held]
    for other in rules.documents.values():
        if lacking and isinstance(other.settings, WorkbookSettings) and other.id != document.id:
            read = _read_by(evaluation, other.settings)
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
