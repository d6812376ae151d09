"""How the results in a filled workbook differ under the rules as they now stand."""

import math
from collections.abc import Iterator
from contextlib import suppress
from fractions import Fraction

from playaid.diagnostics import AlreadyReported, Mistake
from playaid.formula.types import Kind, Owner, Symbol
from playaid.formula.values import RowRef
from playaid.rules.evaluation import Evaluation
from playaid.source.expectations import agrees
from playaid.source.grids import Stored
from playaid.source.ledgers.entries import Entries
from playaid.spelling import fold


def changed_results(evaluation: Evaluation, entries: Entries) -> Iterator[str]:
    """One line for each row of the standings, or of any such table, in which something has changed."""
    for name, rows in entries.results.items():
        table = evaluation.rules.tables.get(name)
        for label, cells in rows if table and table.keys and table.source else ():
            assert table and table.keys
            with suppress(Mistake, AlreadyReported):
                row = RowRef(name, table.keys.require(_key(entries, label)))
                changes = (
                    _change(evaluation, entries, row, its, old) for its, old in cells.items() if its in table.columns
                )
                if said := ", ".join(filter(None, changes)):
                    yield f"{table.title}, {evaluation.name_of(row)}: {said}"


def _key(entries: Entries, label: str) -> str:
    return next((keys[fold(label)] for keys in entries.keys.values() if fold(label) in keys), label)


def _change(evaluation: Evaluation, entries: Entries, row: RowRef, column: str, old: str | None) -> str:
    value, type_ = evaluation.member(row, column), evaluation.schema.types[Symbol(Owner("table", row.table), column)]
    if type_.kind in (Kind.TEXT, Kind.PROSE, Kind.LIST):
        return ""  # words, which a new language changes
    if isinstance(value, int | Fraction) and not isinstance(value, bool) and isinstance(old, Stored):
        is_same, old = math.isclose(value, float(old), abs_tol=1e-9), evaluation.write(Fraction(old), type_)
    else:
        is_same = any(agrees(evaluation, value, type_, text) for text in {old or "", _key(entries, old or "")})
    label = evaluation.rules.tables[row.table].columns[column].label
    return "" if is_same else f"{label} {old or '–'} → {evaluation.write(value, type_) or '–'}"
