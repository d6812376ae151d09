"""A table with `dice` or a `deck` gives every result exactly one row."""

from collections.abc import Collection
from itertools import groupby

from playaid.base.diagnostics import Findings, Mistake, Place
from playaid.formula.dice import dice_odds
from playaid.formula.types import TEXT, VALUES
from playaid.formula.values import RowRef, Value, weigh
from playaid.rules.evaluation import Evaluation
from playaid.rules.model import Table


def check_coverage(evaluation: Evaluation) -> Findings:
    findings = Findings()
    for table in evaluation.rules.tables.values():
        if table.dice:
            with findings.catching(table.dice.place):
                notation = evaluation.run(evaluation.program.compile(table.dice, VALUES, TEXT)) or ""
                _check_results(evaluation, table, notation, list(dice_odds(notation)), findings)
        elif table.deck:
            with findings.catching(table.place):
                _check_results(evaluation, table, "the deck", sorted(table.deck), findings)
    return findings


def _check_results(evaluation: Evaluation, table: Table, source: str, results: list[Value], findings: Findings) -> None:
    family, spell = ("dice", _runs) if table.dice else ("deck", _cards)
    column = evaluation.schema.tables[table.name].roll
    if column is None:
        hint = "Call one of its columns `roll`, or give one the type `roll`."
        raise Mistake("missing-column", f"`{table.name}` has `{family}`, but no column of rolls.", hint)

    def place(row: RowRef) -> Place:
        typed = table.rows[row.index]
        return typed.cells[column].place if column in typed.cells else typed.place

    holders: dict[Value, RowRef] = {}
    for row in evaluation.rows(table.name):
        if (roll := evaluation.member(row, column)) is None:
            continue
        held = [result for result in weigh(tuple(results)) if result in roll]
        if not held:
            message = f"This row of `{table.name}` can never come up: {source} gives {spell(results)}."
            findings.error(f"{family}-unreachable", place(row), message, f"Correct its `{column}`, or remove the row.")
        if shared := [result for result in held if holders.setdefault(result, row) != row]:
            message = f"In `{table.name}`, {spell(shared)} leads both here and to {place(holders[shared[0]])}."
            findings.error(f"{family}-overlap", place(row), message, "Give each result to one row only.")
    if missing := [result for result in results if result not in holders]:
        above = (holders[result] for result in results if result in holders and result > missing[0])
        beside = next(above, next(reversed(holders.values()), None))
        message = f"No row of `{table.name}` holds {spell(missing)}, which {source} can give."
        hint = f"Widen a row's `{column}`, or add a row."
        findings.error(f"{family}-gap", place(beside) if beside else table.place, message, hint)


def _runs(results: Collection[Value]) -> str:
    runs = ([result for _, result in run] for _, run in groupby(enumerate(results), lambda pair: pair[1] - pair[0]))
    return ", ".join(f"{run[0]} to {run[-1]}" if len(run) > 2 else ", ".join(map(str, run)) for run in runs)


def _cards(results: Collection[Value]) -> str:
    return " ".join(map(str, results))


CHECKS = [check_coverage]
