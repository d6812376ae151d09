"""`chance` and `mean` in a workbook."""

import itertools
import math
from fractions import Fraction

from playaid.base.diagnostics import Mistake
from playaid.formula import operations, tree
from playaid.formula.dice import dice_odds
from playaid.formula.tree import Apply
from playaid.formula.types import NUMBER, Kind, Value
from playaid.render.excel.compiler.aggregates import conjuncts, over
from playaid.render.excel.compiler.context import Block, Cells, Context
from playaid.render.excel.compiler.expressions import Expression, refusal
from playaid.render.excel.compiler.fields import CARDS
from playaid.render.excel.compiler.lists import as_written
from playaid.render.excel.compiler.loops import Loop

_CHANCE = tree.Variable(NUMBER, "", "@chance")
_MAX_OUTCOMES = 3000


def expectation(context: Context, node: tree.Expectation) -> Expression:
    """`chance` and `mean`: a sum over a hidden table of all that the dice or cards can give."""
    draws = {draw.name: _notation(context, draw) for draw in node.draws}
    block, columns, chance = _outcomes(context.cells, tuple(draws.values()))
    variables = dict(zip(draws, columns, strict=True)) | {_CHANCE.name: chance}
    weighted = Apply(NUMBER, "", operations.ARITHMETIC["*"], (node.body, _CHANCE))
    conditions, item = (conjuncts(node.body), _CHANCE) if node.body.type.kind is Kind.BOOLEAN else ((), weighted)
    loop = Loop(context, block, variables, conditions, item)
    return over(loop, tree.Aggregate(NUMBER, node.text, "sum", tree.Selection(NUMBER, "", "", node, (), node), None))


def _notation(context: Context, draw: tree.Draw) -> Value:
    evaluation, (_, notation) = context.evaluation, as_written(context, draw.notation)
    if isinstance(notation, tree.Constant):
        return notation.value
    if isinstance(notation, tree.NamedValue):
        field = evaluation.program.fields[notation.symbol]
        if not field.formula and not field.entry:
            context.cells.fixed.add(field.name)
            return evaluation.value(field.name)
    hint = 'Choose among whole rolls instead: chance(dice("d6") > 3) if one else chance(dice("2d6") > 3).'
    raise refusal(draw, "which dice are rolled must be known when the workbook is made", hint)


def _outcomes(cells: Cells, draws: tuple[Value, ...]) -> tuple[Block, list[int], int]:
    if draws not in cells.odds:
        cells.odds[draws] = _outcome_table(cells, draws)
    table: tuple[Block, list[int], int] = cells.odds[draws]
    return table


def _outcome_table(cells: Cells, draws: tuple[Value, ...]) -> tuple[Block, list[int], int]:
    """A hidden table of every way that the draws can fall. Each is dice notation, or a deck."""
    odds = [
        dice_odds(draw) if isinstance(draw, str) else {CARDS.index(card) + 1: Fraction(1) for card in sorted(draw)}
        for draw in draws
    ]
    if (count := math.prod(map(len, odds))) > _MAX_OUTCOMES:
        message = f"A workbook needs these odds, but they have {count} outcomes, and it lists at most {_MAX_OUTCOMES}."
        raise Mistake("not-in-excel", message, 'Roll dice together, as dice("3d6"), or draw fewer cards.')
    cards = [at for at, draw in enumerate(draws) if not isinstance(draw, str)]
    falls = [fall for fall in itertools.product(*odds) if len({fall[at] for at in cards}) == len(cards)]
    weights = [math.prod(its[result] for its, result in zip(odds, fall, strict=True)) for fall in falls]
    block, total = Block(cells.dice_sheet(), 0, len(falls), 0), sum(weights)
    block.index_column = block.constants(range(1, len(falls) + 1))
    columns = [block.constants([fall[at] for fall in falls]) for at in range(len(draws))]
    return block, columns, block.constants([float(weight / total) for weight in weights])
