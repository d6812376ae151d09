"""What a workbook's settings name exists, and is of the right kind."""

from collections.abc import Collection

from playaid.diagnostics import AlreadyReported, Mistake
from playaid.formula.types import NUMBER, VALUES, Kind, Owner, Symbol
from playaid.rules.evaluation import Evaluation
from playaid.rules.model import ChartPlan, Document, Name
from playaid.spelling import did_you_mean


def check_workbook(evaluation: Evaluation, document: Document) -> None:
    rules, findings = evaluation.rules, evaluation.findings
    for sheet in document.sheets:
        with findings.catching(sheet.place):
            require_name(evaluation, sheet, [*rules.tables, *rules.calculators], "table or calculator")
    for table, column in document.sorts:
        with findings.catching(table.place):
            _check_sort(evaluation, table, column)
    for chart in document.charts:
        with findings.catching(chart.calculator.place):
            _check_chart(evaluation, chart)


def require_name(evaluation: Evaluation, named: Name, known: Collection[str], what: str) -> None:
    if named.name in evaluation.rules.unread:
        raise AlreadyReported
    if named.name not in known:
        raise Mistake(
            "unknown-name", f"No {what} is called `{named.name}`.", did_you_mean(named.name, known), named.place
        )


def _require_member(evaluation: Evaluation, owner: Owner, named: Name, known: Collection[str], kind: Kind) -> None:
    require_name(evaluation, named, known, f"part of `{owner.name}` that can serve here")
    type_ = evaluation.schema.types[Symbol(owner, named.name)]
    if type_.kind not in (kind, Kind.UNKNOWN):
        raise Mistake(
            "wrong-type", f"`{named.name}` is {type_}, where {kind.value} is needed.", "Name another.", named.place
        )


def _check_sort(evaluation: Evaluation, named: Name, column: Name) -> None:
    require_name(evaluation, named, evaluation.rules.tables, "table")
    table = evaluation.rules.tables[named.name]
    _require_member(evaluation, Owner("table", table.name), column, table.columns, Kind.NUMBER)
    if not table.source or any(its.is_given for its in table.columns.values()):
        hint = "Sort a table that has `from` and only computed columns."
        raise Mistake("schema", f"`{table.name}` has cells to type in, so its rows cannot move about.", hint)


def _check_chart(evaluation: Evaluation, chart: ChartPlan) -> None:
    for end in (chart.first, chart.last):
        evaluation.program.try_compile(end, VALUES, NUMBER)
    require_name(evaluation, chart.calculator, evaluation.rules.calculators, "calculator")
    calculator, owner = evaluation.rules.calculators[chart.calculator.name], Owner("calculator", chart.calculator.name)
    _require_member(evaluation, owner, chart.show, calculator.outputs, Kind.NUMBER)
    _require_member(evaluation, owner, chart.lines, calculator.inputs, Kind.ROW)
    _require_member(evaluation, owner, chart.along, calculator.inputs, Kind.NUMBER)
    if others := set(evaluation.schema.calculators[owner.name].required) - {chart.lines.name, chart.along.name}:
        raise Mistake("missing-input", f"The chart gives no `{min(others)}`.", "Give that input a `default`.")
