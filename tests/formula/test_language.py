from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

from playaid import PlayaidError, evaluate_formulas
from playaid.base.diagnostics import Findings, Place
from playaid.build.editions import Editions
from playaid.build.eval_results import answer
from playaid.rules.prose import Formula
from playaid.source.locations import Location
from support import FORD, SAMPLES


@pytest.mark.parametrize(
    ("formula", "result"),
    [
        ("0.1 * 3", "3/10"),
        ("-7 // 2", "-4"),
        ("-7 % 3", "2"),
        ("2 ** -2", "1/4"),
        ("round(0.5)", "1"),
        ("round(-2.5)", "-3"),
        ("round(1250, -2)", "1300"),
        ("ceil(0.1 * 30)", "3"),
        ("1 if True else 1 / 0", "1"),
        ("False and 1 / 0 > 0", False),
        ("None == None", True),
        ('troops["SPEARS"]', "spear"),
        ('troops["bow"] in ["spear", "knight"]', False),
        ('troops["bow"] not in ["spear"]', True),
        ("largest((1 for t in troops), 3)", "1"),
        ("sum(count(u for u in troops if u.cost < t.cost) for t in troops)", "3"),
        ("last((e.gold for e in journal), default=None)", None),
        ("lookup(weather, 40)", "fog"),
        ('combat(troop="bow", situation=["ford", "flank"])', {"bonus": "-3", "factor": "0"}),
        ('combat(troop=troops["knight"]).factor', "3"),
        ('weather["fog"].roll', "11+"),
        ("= largest_army", "150"),
    ],
)
def test_result(formula, result):
    assert evaluate_formulas(FORD, [formula]) == [result]


@pytest.mark.parametrize(
    ("formula", "code", "words"),
    [
        ("army_pionts", "unknown-name", "Did you mean `army_points`?"),
        ('troops["spaer"]', "unknown-row", "Did you mean `spear`?"),
        ('troops["spear"].cots', "unknown-name", "Did you mean `cost`?"),
        ('any(e.action == "wim" for e in journal)', "unknown-row", "`win`"),
        ("combat().factor", "missing-input", "`troop`"),
        ('1 + "a"', "wrong-type", "where a number is needed"),
        ("True + 1", "wrong-type", "(1 if True else 0)"),
        ("None + 1", "wrong-type", "never a silent zero"),
        ("1 if army_points else 2", "wrong-type", "compare it"),
        ("1 / (army_points - 100)", "division-by-zero", "divides by zero"),
        ("max(e.turn for e in journal)", "nothing-found", "default=0"),
        ("lookup(weather, 1)", "no-such-roll", "holds 1"),
        ("0,5", "formula-syntax", "0.5, not 0,5"),
        ("max(1; 2)", "formula-syntax", "not semicolons"),
        ("2 ^ 3", "formula-syntax", "**"),
        ("2 ** 0.5", "bad-power", "whole"),
        ('dice("d6") + 1', "wrong-type", "inside chance() or mean()"),
        ('mean(dice("six"))', "bad-dice", "2d6"),
        ('__import__("os")', "unknown-name", "No function"),
        ("().__class__", "formula-syntax", "not part of"),
        ("(lambda: 1)()", "formula-syntax", "cannot be called"),
        ("9 ** 9 ** 9", "limit", "digits"),
        ("1e999999999", "limit", "digits"),
        ("(" * 300 + "1" + ")" * 300, "limit", "nested"),
        ("-" * 4000 + "1", "limit", "nested"),
        ('mean(dice("9999d9999"))', "limit", "100 dice"),
    ],
    ids=lambda given: given[:30],
)
def test_mistake(formula, code, words):
    with pytest.raises(PlayaidError) as raised:
        evaluate_formulas(FORD, [formula])
    (found,) = raised.value.diagnostics
    assert found.code == code
    assert words in f"{found.message} {found.hint}"


def test_a_blank_names_its_cell(rule_set):
    folder = rule_set({"tables/troops.csv": "name,cost\nSpears,5\nLevy,\n"})
    with pytest.raises(PlayaidError, match="blank in the row `Levy` of `troops`"):
        evaluate_formulas(folder, ["sum(t.cost for t in troops)"])


def test_a_table_may_rank_its_own_rows(rule_set):
    rank = "columns:\n  rank: =1 + count(o for o in scores if o.points > points)\n"
    folder = rule_set({"tables/scores.csv": "name,points\nA,4\nB,9\nC,4\n", "tables/scores.yaml": rank})
    assert evaluate_formulas(folder, ["[s.rank for s in scores]"]) == [["2", "1", "2"]]


def test_a_long_chain_of_values_does_not_overflow(rule_set):
    values = "".join(f"  v{at}: =v{at + 1} + 1\n" for at in range(1500))
    assert evaluate_formulas(rule_set({"game.yaml": f"title: T\nvalues:\n{values}  v1500: 0\n"}), ["v0"]) == ["1500"]


def test_the_working_names_the_lines_that_it_rests_on():
    (result,), _ = answer(Editions(Location(FORD)), ['troops["spear"].per_army'], explain=True)
    assert result.working == (
        'troops["spear"].per_army = 16  (tables/troops.yaml:7)',
        "  floor(army_points / cost) = 16",
        "    army_points / cost = 50/3",
        "      army_points = 100  (game.yaml:7)",
        "      cost = 6  (amendments/spear-cost/tables/troops.csv:2)",
    )


EVALUATION = Editions(Location(FORD), fill=SAMPLES / "campaigns" / "ford").main

_numbers = st.fractions(-20, 20, max_denominator=6).map(lambda it: (f"({it.numerator}/{it.denominator})", it))
_OPERATIONS = {"+": Fraction.__add__, "-": Fraction.__sub__, "*": Fraction.__mul__}


def _joined(left, sign, right):
    return f"({left[0]} {sign} {right[0]})", _OPERATIONS[sign](left[1], right[1])


@given(st.recursive(_numbers, lambda inner: st.builds(_joined, inner, st.sampled_from("+-*"), inner), max_leaves=12))
def test_arithmetic_is_exact(case):
    assert EVALUATION.compute(Formula(case[0], Place("")))[0] == case[1]


_ATOMS = ["1", "0", "2.5", "None", "True", '"spear"', '"2d6"', "troops", "weather", "journal", "army_points", "t", "[]"]
_SHAPES = [
    *(f"(A {sign} B)" for sign in ["+", "/", "**", "%", "==", "<", "in", "and"]),
    *(f"{name}(A, B)" for name in ["min", "round", "lookup", "largest", "join", "show", "grid", "card"]),
    *(f"{name}(A)" for name in ["sum", "len", "chance", "mean", "dice", "floor", "last", "any", "signed", "show"]),
    *["(A if B else A)", "A[B]", "(A).cost", "(A).name", "(A).roll", "(A).troop", "[A, B]", "(-A)", "(not A)"],
    *["(A for t in B)", "(t for t in A if B)", "combat(troop=A, situation=B)", "last(A, default=B)", "f'{A}'"],
]


def _filled(shape, first, second):
    return "".join({"A": first, "B": second}.get(letter, letter) for letter in shape)


@given(
    st.lists(
        st.recursive(
            st.sampled_from(_ATOMS), lambda it: st.builds(_filled, st.sampled_from(_SHAPES), it, it), max_leaves=5
        ),
        min_size=25,
        max_size=25,
    )
)
def test_any_formula_gives_a_result_or_a_message(formulas):
    for text in formulas:
        findings, results = Findings(), []
        with findings.catching(Place(text)):
            results.append(EVALUATION.compute(Formula(text, Place(text))))
        assert results or findings.has_errors or EVALUATION.findings.has_error_at(Place(text))
