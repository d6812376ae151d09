"""A hidden table of every way that some dice or cards can fall."""

import itertools
import math
from fractions import Fraction

from playaid.diagnostics import Mistake
from playaid.formula.dice import dice_odds
from playaid.formula.values import Value
from playaid.workbook.compiler.constants import CARDS
from playaid.workbook.compiler.sites import Block
from playaid.workbook.layout.plan import Plan

MAX_OUTCOMES = 3000


def outcome_table(plan: Plan, draws: tuple[Value, ...]) -> tuple[Block, list[int], int]:
    """Each draw is dice notation, or a deck."""
    odds = [
        dice_odds(draw) if isinstance(draw, str) else {CARDS.index(card) + 1: Fraction(1) for card in sorted(draw)}
        for draw in draws
    ]
    if (count := math.prod(map(len, odds))) > MAX_OUTCOMES:
        message = f"A workbook needs these odds, but they have {count} outcomes, and it lists at most {MAX_OUTCOMES}."
        raise Mistake("not-in-excel", message, 'Roll dice together, as dice("3d6"), or draw fewer cards.')
    cards = [at for at, draw in enumerate(draws) if not isinstance(draw, str)]
    falls = [fall for fall in itertools.product(*odds) if len({fall[at] for at in cards}) == len(cards)]
    weights = [
        math.prod((its[result] for its, result in zip(odds, fall, strict=True)), start=Fraction(1)) for fall in falls
    ]
    block, total = Block(plan.new_sheet(plan.labels["dice"], "hidden"), 0, len(falls), 0), sum(weights)
    block.index_column = block.constants(range(1, len(falls) + 1))
    columns = [block.constants([fall[at] for fall in falls]) for at in range(len(draws))]
    return block, columns, block.constants([float(weight / total) for weight in weights])
