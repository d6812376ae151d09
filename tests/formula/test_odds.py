"""Odds against plain enumeration."""

import itertools
from collections import Counter
from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

from playaid import PlayaidError, evaluate_formulas
from playaid.formula.dice import dice_odds
from playaid.formula.playing_cards import read_cards
from support import FORD


def enumerated(count, sides, score):
    results = Counter(map(score, itertools.product(range(1, sides + 1), repeat=count)))
    return {result: Fraction(ways, sides**count) for result, ways in results.items()}


@given(st.integers(1, 4), st.integers(1, 8), st.integers(-3, 3), st.data())
def test_dice(count, sides, bonus, data):
    kept, target = data.draw(st.integers(1, count)), data.draw(st.integers(1, sides))
    scores = {
        f"{bonus:+}": lambda dice: sum(dice) + bonus,
        f"kh{kept}": lambda dice: sum(sorted(dice)[-kept:]),
        f"kl{kept}": lambda dice: sum(sorted(dice)[:kept]),
        f">={target}": lambda dice: sum(die >= target for die in dice),
    }
    for ending, score in scores.items():
        assert dice_odds(f"{count}d{sides}{ending}") == enumerated(count, sides, score)


def test_special_dice():
    assert dice_odds("D66") == enumerated(2, 6, lambda dice: 10 * dice[0] + dice[1])
    assert dice_odds("d6 - d6") == enumerated(2, 6, lambda dice: dice[0] - dice[1])
    assert dice_odds("dav") == {2: Fraction(1, 6), 3: Fraction(1, 3), 4: Fraction(1, 3), 5: Fraction(1, 6)}


def test_cards_are_drawn_without_putting_back():
    formulas = [
        "chance(card(1).face)",
        "chance(card(1).suit == card(2).suit)",
        "chance(card(1).rank == card(1).rank)",
        'chance(card(1, deck="54").colour == "red")',
        'chance(3 <= dice("d6") <= 4)',
    ]
    assert evaluate_formulas(FORD, formulas) == ["3/13", "4/17", "1", "1/2", "1/3"]


@pytest.mark.parametrize(
    ("typed", "cards"),
    [
        ("K♣ K♦", "K♣ K♦"),
        ("kc, KD", "K♣ K♦"),
        ("Roi de trèfle ou de carreau", "K♣ K♦"),
        ("red queens", "Q♦ Q♥"),
        ("valets noirs", "J♣ J♠"),
        ("2-4 of hearts", "2♥ 3♥ 4♥"),
        ("As de cœur", "A♥"),
        ("As Kd", "K♦ A♠"),
        ("as", "A♣ A♦ A♥ A♠"),
    ],
)
def test_cards_as_people_write_them(typed, cards):
    assert " ".join(map(str, sorted(read_cards(typed)))) == cards


@pytest.mark.parametrize(
    ("formula", "hint"),
    [
        ('chance(dice("d6>=4"))', 'chance(dice("d6>=4") >= 1)'),
        ('mean(dice("3d6>=3").then("2d6>=7"))', "Each die is counted by itself."),
        ('mean(dice("3d6>=3").unless("5+"))', "Name the die too"),
        ('mean(dice("3d6>=3").then(2))', 'Put quotes around it: "2".'),
    ],
)
def test_dice_as_wargamers_say_them_get_a_hint(formula, hint):
    with pytest.raises(PlayaidError) as raised:
        evaluate_formulas(FORD, [formula])
    assert hint in raised.value.diagnostics[0].hint
