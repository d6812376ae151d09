"""The heading of a value or a column whose earlier form stands beside it."""

from playaid.content.turns import about_turn
from playaid.formula.types import Symbol
from playaid.rules.past import IN_PLAY
from playaid.workbook.layout.plan import Plan


def with_turns(plan: Plan, symbol: Symbol, heading: str) -> str:
    """With a line under it such as `before turn 6` or `from turn 6`."""
    program, rules = plan.evaluation.program, plan.evaluation.rules
    original, own = program.copies.get(symbol, (symbol, len(rules.past)))
    periods = {at for copy, (its, at) in program.copies.items() if its == original and copy.owner == symbol.owner}
    if not any(its == original and not program.fields[copy].hidden for copy, (its, _) in program.copies.items()):
        return heading
    ends = {"from": max((at for at in periods if at < own), default=None), "before": own if own in periods else None}
    said = [about_turn(rules, plan.labels, key, rules.past[at].end) for key, at in ends.items() if at is not None]
    return "\n".join([plan.labels["in play"] if original.name == IN_PLAY else heading, *said])
