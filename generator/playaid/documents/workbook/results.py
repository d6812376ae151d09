"""Cells that are worked out: their formulas, what they show, and the remarks beside them."""

from collections.abc import Callable, Iterable, Sequence
from datetime import date

from playaid.base.diagnostics import AlreadyReported, Mistake
from playaid.documents.workbook.inputs import content_of, yes_and_no
from playaid.documents.workbook.plan import Plan
from playaid.formula.tree import Node
from playaid.formula.types import BOOLEAN, Kind, Owner, Symbol, Value
from playaid.render.excel.compiler import words
from playaid.render.excel.compiler.context import Context
from playaid.render.excel.compiler.dates import serial
from playaid.render.excel.compiler.expressions import BLANK, FAILED, all_of, call_on_many, quoted, when
from playaid.render.excel.compiler.fields import conformed, stand_in
from playaid.render.excel.sheets import Expected, Origin, coming_from, origin_of
from playaid.render.excel.texts import require_fit_in_cell
from playaid.rules.model import Caution

_WARNINGS_IN_ONE_CELL = 4000  # characters of formula
SHOWN_AS_HELD = (Kind.NUMBER, Kind.TEXT, Kind.PROSE, Kind.BLANK)


def computing(plan: Plan, context: Context, symbol: Symbol) -> str:
    """A field's formula. While nothing is filled in that it reads, failing is no news."""
    node = plan.evaluation.program.nodes[symbol]
    assert node
    result = conformed(context, symbol, stand_in(context, symbol)).text
    return when(context.site.active, f"IFERROR({result},{when(_once_entered(plan, context, node), FAILED)})")


def showing(context: Context, held: str, symbol: Symbol) -> str:
    type_, node = context.evaluation.schema.types[symbol], context.evaluation.program.nodes[symbol]
    if type_.kind in SHOWN_AS_HELD:
        return held
    yes, no = map(quoted, yes_and_no(context.evaluation))
    if node and type_.table and (listed := words.listed(context, node)):
        shown = listed.text
    else:
        shown = f"IF({held},{yes},{no})" if type_.kind is Kind.BOOLEAN else words.shown(context, held, type_)
    return f"IF(OR({held}={BLANK},{held}={FAILED}),{held},IFERROR({shown},{FAILED}))"


def expectation(plan: Plan, symbol: Symbol, compute: Callable[[], Value]) -> Expected | None:
    """Text is left out: Excel writes the numbers in it as the reader's computer does."""
    field, type_ = plan.evaluation.program.fields[symbol], plan.evaluation.schema.types[symbol]
    if type_.kind not in (Kind.NUMBER, Kind.DATE, Kind.BOOLEAN, Kind.ROW, Kind.TEXT):
        return None
    try:
        content = content_of(plan, compute(), type_)
    except (Mistake, AlreadyReported):
        return None
    require_fit_in_cell(content)
    value = serial(content) if isinstance(content, date) else "" if content is None else content
    assert isinstance(value, float | int | str)
    return None if type_.kind is Kind.TEXT else Expected(value, origin_of(symbol, field))


def warnings(plan: Plan, context: Context, owner: Owner, cautions: Iterable[Caution]) -> list[str]:
    """A few cells that hold the words of those that are raised."""
    said: list[str] = []
    for caution in cautions:
        with coming_from(Origin(f"{owner.name}.warnings", caution.when.place)):
            node = plan.evaluation.program.compile(caution.when, owner, BOOLEAN)
            test = all_of([*filter(None, [_once_entered(plan, context, node)]), context.test(node)])
            text = when(test, f'{words.prose(context, caution.say.pieces, owner).checked}&" "')
        if not said or len(said[-1]) + len(text) > _WARNINGS_IN_ONE_CELL:
            said.append(BLANK)
        said[-1] += f"&IFERROR({text},{BLANK})"
    return [context.site.keep(text).text for text in said]


def complaints(plan: Plan, held: Sequence[tuple[str, str, bool]]) -> str:
    """What is wrong or missing among the inputs. Each is its cell, its label and whether it is required."""
    wrong = [(f"{cell}={FAILED}", label) for cell, label, _ in held]
    missing = [(f"{cell}={BLANK}", label) for cell, label, is_required in held if is_required]
    return f"{_listing(plan.labels['invalid'], wrong)}&{_listing(plan.labels['missing'], missing)}"


def any_failed(cells: Sequence[str]) -> str:
    return call_on_many("OR", [f"{cell}={FAILED}" for cell in cells]) if cells else "FALSE"


def _once_entered(plan: Plan, context: Context, node: Node) -> str | None:
    """A row or a form that users type has had its entries by the time that it counts."""
    return None if context.site.active else plan.once_entered(node)


def _listing(lead: str, tests: Sequence[tuple[str, str]]) -> str:
    """The labels whose tests hold, after a lead; nothing if none does."""
    if not tests:
        return BLANK
    names = "&".join(when(test, quoted(f", {label}")) for test, label in tests)
    return when(call_on_many("OR", [test for test, _ in tests]), f'{quoted(lead)}&MID({names},3,2000)&". "')
