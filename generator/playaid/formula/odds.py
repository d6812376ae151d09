"""`chance` and `mean`, worked out over every way that their dice and cards can fall."""

import itertools
import math
from fractions import Fraction
from typing import Protocol

from playaid.base.diagnostics import Mistake, budget
from playaid.formula import tree
from playaid.formula.dice import dice_odds
from playaid.formula.tree import Node
from playaid.formula.types import MAX_BITS, Frame, Kind, Number, Value, exact, exact_sum, too_large

_MAX_OUTCOMES = 200_000


class Host(Protocol):
    def required(self, node: Node, frame: Frame) -> Value: ...

    def filled(self, value: Value, node: Node, frame: Frame) -> Value: ...

    def outcome(self, body: Node, frame: Frame) -> Value: ...

    def go_through(self, count: int, steps_each: int = 1) -> None: ...


def expectation(host: Host, node: tree.Expectation, frame: Frame) -> Number:
    throws = (draw for draw in node.draws if draw.type.kind is Kind.NUMBER)
    dice = {draw.name: dice_odds(host.required(draw.notation, frame)) for draw in throws}
    cards = {draw.name: host.required(draw.notation, frame) for draw in node.draws if draw.type.kind is Kind.CARD}
    deck = next(iter(cards.values()), ())
    hands = math.perm(len(deck), len(cards))
    outcomes = hands * math.prod(map(len, dice.values()))
    if not 0 < outcomes <= _MAX_OUTCOMES:
        hint = f'The limit is {_MAX_OUTCOMES}. Roll dice together, as dice("6d6"), or draw fewer cards.'
        raise Mistake("limit", f"`{node.text}` has {outcomes} outcomes to go through.", hint)
    host.go_through(outcomes, budget.CELL * (1 + len(dice)))
    total = Fraction(0)
    for rolls in itertools.product(*(odds.items() for odds in dice.values())):
        rolled = frame | {name: result for name, (result, _) in zip(dice, rolls, strict=True)}
        frames = (rolled | dict(zip(cards, hand, strict=True)) for hand in itertools.permutations(deck, len(cards)))
        scored = exact_sum(host.filled(host.outcome(node.body, inner), node.body, inner) for inner in frames)
        total += scored * math.prod(chance for _, chance in rolls) if scored else 0
        if total.denominator.bit_length() > 4 * MAX_BITS:
            raise too_large()
    return exact(total / hands)
