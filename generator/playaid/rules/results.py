"""A formula's result in the exact form that `eval` gives."""

from playaid.diagnostics import budget
from playaid.formula.operations import key_of
from playaid.formula.types import PROSE
from playaid.formula.values import Call, Passage, RowRef, Value, View, weigh
from playaid.rules.evaluation import Evaluation
from playaid.rules.quoting import plain_value

Exact = str | bool | None | list["Exact"] | dict[str, "Exact"]


def exact_form(evaluation: Evaluation, value: Value) -> Exact:
    """A number is a string such as `7/12`, a row is its key, and a calculator's result holds its outputs."""
    budget.spend(1)  # results may hold results, each many times over
    match value:
        case None | bool():
            return value
        case RowRef():
            return key_of(evaluation, value)
        case Passage():
            return plain_value(evaluation, weigh(value), PROSE)
        case Call():
            outputs = evaluation.schema.calculators[value.calculator].outputs
            return {name: exact_form(evaluation, evaluation.member(value, name)) for name in outputs}
        case View():
            return [exact_form(evaluation, row.cells) for row in value.rows]
        case tuple():
            return [exact_form(evaluation, item) for item in value]
        case frozenset():
            return [str(card) for card in sorted(value)]
    return str(weigh(value))


def spelt(form: Exact) -> str:
    match form:
        case None:
            return "(blank)"
        case bool():
            return "yes" if form else "no"
        case list():
            return f"[{', '.join(map(spelt, form))}]"
        case dict():
            return ", ".join(f"{name}: {spelt(item)}" for name, item in form.items())
    return form
