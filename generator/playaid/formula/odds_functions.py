"""`chance`, `mean`, and the dice and cards that stand in them, as the type checker reads them."""

from dataclasses import replace

from playaid.base.diagnostics import Mistake
from playaid.formula import tree
from playaid.formula.dice import dice_odds
from playaid.formula.functions import Arguments, function
from playaid.formula.playing_cards import read_deck
from playaid.formula.scope import Scope
from playaid.formula.tree import Constant, Draw, Node
from playaid.formula.types import CARD, NUMBER, PERCENT, TEXT, Kind


@function('chance(dice("2d6") >= 9)', 'mean(dice("d6"))')
def _expectation(scope: Scope, arguments: Arguments) -> Node:
    draws: list[Draw] = []
    is_chance = arguments.function == "chance"
    body = replace(scope, draws=draws).expect(arguments.allow(1, 1)[0], Kind.BOOLEAN if is_chance else Kind.NUMBER)
    return tree.Expectation(PERCENT if is_chance else NUMBER, arguments.text, body, tuple(draws))


def _draws(scope: Scope, arguments: Arguments) -> list[Draw]:
    if scope.draws is None:
        message = f"`{arguments.text}` has many results, so it must stand directly inside chance() or mean()."
        raise Mistake("wrong-type", message, f"Write it as {arguments.usage}. A generator cannot roll for each row.")
    return scope.draws


@function('dice("2d6"), as in chance(dice("2d6") >= 9)')
def _dice(scope: Scope, arguments: Arguments) -> Node:
    draws = _draws(scope, arguments)
    notation = replace(scope, draws=None).expect(arguments.allow(1, 1)[0], Kind.TEXT)
    if isinstance(notation, Constant):
        dice_odds(notation.value)
    draws.append(Draw(NUMBER, arguments.text, f"@{id(draws)} dice {len(draws)}", notation))
    return draws[-1]


@function('card(1), the first card drawn, as in chance(card(1).colour == card(2).colour); card(1, deck="32")')
def _card(scope: Scope, arguments: Arguments) -> Node:
    draws = _draws(scope, arguments)
    order = [scope.check(argument) for argument in arguments.allow(0, 1, ["deck"])] or [Constant(NUMBER, "1", 1)]
    deck = scope.check(arguments.named["deck"]) if arguments.named else Constant(TEXT, '"52"', "52")
    if not (isinstance(order[0], Constant) and order[0].type == NUMBER and isinstance(deck, Constant)):
        raise arguments.misused()
    cards = read_deck(str(deck.value))
    if any(
        draw.type == CARD and isinstance(draw.notation, Constant) and draw.notation.value != cards for draw in draws
    ):
        raise Mistake("bad-argument", "These cards come from different decks.", "Give each card() the same `deck`.")
    draws.append(Draw(CARD, arguments.text, f"@{id(draws)} card {order[0].value}", replace(deck, value=cards)))
    return draws[-1]
