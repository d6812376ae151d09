"""A rule that is listed without its rating, where other cells give it one: it would print with its X."""

from collections.abc import Iterator

from playaid.base.diagnostics import Findings
from playaid.formula.types import RowRef
from playaid.rules.evaluation import Evaluation
from playaid.rules.model import Cell


def check_ratings(evaluation: Evaluation) -> Findings:
    findings, listed = Findings(), list(_listed(evaluation))
    rated = {row: row for _, row in listed if row.rating}
    for cell, row in listed:
        if row in rated and not row.rating:
            message = f"`{evaluation.name_of(row)}` has no rating here."
            findings.warning(
                "missing-rating", cell.place, message, f"Give one, as in {evaluation.name_of(rated[row])}."
            )
    return findings


def _listed(evaluation: Evaluation) -> Iterator[tuple[Cell, RowRef]]:
    for table in evaluation.rules.own_tables().values():
        for name in (name for name, its in table.columns.items() if its.is_given and its.type and its.type.table):
            cells = (row.cells[name] for row in table.rows)
            yield from ((cell, row) for cell in cells if isinstance(cell.value, tuple) for row in cell.value)


CHECKS = [check_ratings]
