"""`chance` and `mean`: a sum over a hidden table of all that the dice or cards can give."""

from playaid.formula import operations, tree
from playaid.formula.types import NUMBER, Kind
from playaid.formula.values import Value
from playaid.workbook.compiler.aggregates import conjuncts, over
from playaid.workbook.compiler.context import Context
from playaid.workbook.compiler.expressions import Expression, refusal
from playaid.workbook.compiler.lists import as_written
from playaid.workbook.compiler.loops import Loop

_CHANCE = tree.Variable(NUMBER, "", "@chance")


def expectation(context: Context, node: tree.Expectation) -> Expression:
    draws = {draw.name: _notation(context, draw) for draw in node.draws}
    block, columns, chance = context.cells.outcomes(tuple(draws.values()))
    variables = dict(zip(draws, columns, strict=True)) | {_CHANCE.name: chance}
    if node.body.type.kind is Kind.BOOLEAN:
        loop = Loop(context, block, variables, conjuncts(node.body), _CHANCE)
    else:
        loop = Loop(
            context, block, variables, (), tree.Apply(NUMBER, "", operations.ARITHMETIC["*"], (node.body, _CHANCE))
        )
    return over(loop, tree.Aggregate(NUMBER, node.text, "sum", tree.Selection(NUMBER, "", "", node, (), node), None))


def _notation(context: Context, draw: tree.Draw) -> Value:
    evaluation, (_, notation) = context.cells.evaluation, as_written(context, draw.notation)
    if isinstance(notation, tree.Constant):
        return notation.value
    if isinstance(notation, tree.NamedValue):
        field = evaluation.program.fields[notation.symbol]
        if not field.formula and not field.entry:
            context.cells.fix(field.name)
            return evaluation.value(field.name)
    hint = 'Choose among whole rolls instead: chance(dice("d6") > 3) if one else chance(dice("2d6") > 3).'
    raise refusal(draw, "which dice are rolled must be known when the workbook is made", hint)
