"""Values and cells that cannot be computed, and the rule set's own `warnings`."""

from collections.abc import Iterator
from contextlib import contextmanager

from playaid.diagnostics import AlreadyReported, Mistake, Place
from playaid.formula.tree import Node
from playaid.formula.types import BOOLEAN, Owner, Symbol
from playaid.formula.values import Call, RowRef
from playaid.rules.evaluation import Evaluation
from playaid.rules.model import Caution
from playaid.rules.program import origin
from playaid.rules.quoting import plain_text


@contextmanager
def reporting(evaluation: Evaluation, node: Node | None, place: Place) -> Iterator[None]:
    """Record what goes wrong, unless it is only that nothing is filled in yet: an empty journal has no best player."""
    with evaluation.findings.catching(place):
        try:
            yield
        except Mistake as mistake:
            if not (node and evaluation.is_for_want_of_entries(mistake, node)):
                raise


def check_cells(evaluation: Evaluation) -> None:
    program = evaluation.program
    for symbol, mistake in evaluation.failures:
        with reporting(evaluation, program.nodes.get(symbol), program.fields[symbol].place):
            raise mistake
    for name, calculator in evaluation.rules.calculators.items():
        if calculator.inputs:
            continue
        call = evaluation.call(name, {})
        for output, field in calculator.outputs.items():
            with reporting(evaluation, program.nodes.get(Symbol(Owner("calculator", name), output)), field.place):
                evaluation.member(call, output)


def check_warnings(evaluation: Evaluation) -> None:
    for owner, caution in evaluation.rules.cautions():
        condition = evaluation.program.try_compile(caution.when, owner, BOOLEAN)
        if condition is None or evaluation.awaits_entries(condition):
            continue
        for context, place in _contexts(evaluation, owner, caution, condition):
            try:
                if evaluation.run(condition, context):
                    _warn(evaluation, caution, context, place)
            except Mistake as mistake:
                evaluation.findings.record(mistake, caution.when.place)
            except AlreadyReported:
                continue


def _warn(evaluation: Evaluation, caution: Caution, context: RowRef | Call, place: Place) -> None:
    said = plain_text(evaluation, caution.say.pieces, context)
    if isinstance(context, RowRef) and evaluation.rules.tables[context.table].keys:
        said = f"{evaluation.name_of(context)} — {said}"
    hint = f"The rule set warns of this at {caution.when.place}. A referee may overrule it."
    evaluation.findings.warning("rule-warning", place, said, hint)


def _contexts(
    evaluation: Evaluation, owner: Owner, caution: Caution, condition: Node
) -> Iterator[tuple[RowRef | Call, Place]]:
    rules = evaluation.rules
    if owner.kind == "table":
        own, source = rules.tables[owner.name], origin(rules, rules.tables[owner.name])
        for row in evaluation.rows(owner.name):
            yield row, (own if own.rows[row.index].is_entered else source).rows[row.index].place
    elif not (inputs := rules.calculators[owner.name].inputs.values()) or (
        all(its.default is not None or its.formula for its in inputs) and evaluation.entries_read(condition)
    ):
        yield evaluation.call(owner.name, {}), caution.when.place


CHECKS = [check_cells, check_warnings]
