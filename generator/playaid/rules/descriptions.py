"""Which of a table's columns describe its rows to readers, and whether those rows are special rules."""

from playaid.formula.types import Kind
from playaid.rules.evaluation import Evaluation


def described_by(evaluation: Evaluation, table: str) -> list[str]:
    """The columns that readers see, besides those that name a row."""
    its = evaluation.rules.tables[table]
    naming = {"id", "name", its.key, *((its.terms.term, its.terms.also, its.terms.abbreviation) if its.terms else ())}
    return [
        name
        for name, column in its.columns.items()
        if not (column.hidden or name in naming)
        and evaluation.schema.column_type(table, name).kind not in (Kind.VIEW, Kind.RESULT)
    ]


def wording_of(evaluation: Evaluation, table: str) -> str:
    """The column that has a rule's text: its terms' definition, or its only one. Blank if its rows are no rules."""
    if (terms := evaluation.rules.tables[table].terms) and terms.definition:
        return terms.definition
    columns = described_by(evaluation, table)
    is_wording = len(columns) == 1 and evaluation.schema.column_type(table, columns[0]).kind in (Kind.PROSE, Kind.TEXT)
    return columns[0] if is_wording else ""
