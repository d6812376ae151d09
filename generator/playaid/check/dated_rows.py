"""Entries that name a row of the rules before the turn from which it exists."""

from playaid.formula.values import RowRef
from playaid.rules.evaluation import Evaluation
from playaid.rules.program import origin


def check_dated_rows(evaluation: Evaluation) -> None:
    rules = evaluation.rules
    starts = {(name, at): its.end for its in rules.past for name, rows in its.lacking.items() for at in rows}
    for table in (table for table in rules.tables.values() if table.turn and starts):
        for entry, row in zip(evaluation.rows(table.name), table.rows, strict=True):
            turn = (
                evaluation.member(entry, table.turn or "") if evaluation.is_computed(entry, table.turn or "") else None
            )
            typed = (its.value if isinstance(its.value, tuple) else (its.value,) for its in row.cells.values())
            for named in (item for items in typed for item in items if isinstance(item, RowRef)):
                start = starts.get((origin(rules, rules.tables[named.table]).name, named.index))
                if start is not None and turn is not None and turn < start:
                    message = (
                        f"This row is of turn {turn}, but `{evaluation.name_of(named)}` only comes in on turn {start}."
                    )
                    hint = "Correct the row, or the amendment's `from_turn`. Meanwhile the row counts."
                    evaluation.findings.warning("too-early", row.place, message, hint)


CHECKS = [check_dated_rows]
