"""Rankings are answered by sorting. Going through every row is the oracle."""

import random

import pytest

from playaid import check_rules, evaluate_formulas
from playaid.base.diagnostics import budget
from playaid.build.editions import Editions
from playaid.formula.evaluate import Evaluator
from playaid.formula.tree import CURRENT
from playaid.source.locations import Location

CONDITIONS = [
    *(f"o.a {sign} a" for sign in ("<", "<=", ">", ">=")),
    "a / 2 > o.a - 1",
    "o.day <= day",
    "o.b == b and o.a > a",
    "o.a > a or (o.a == a and o.b < b)",
    "o.a < a or (a == o.a and (o.b > b or (o.b == b and o.position <= position)))",
]
# These only look like rankings.
OTHERS = ["o.a >= a or (o.a == a and o.b < b)", "o.a > a or (o.b == b and o.day < day)", "o.a > o.b + a"]


def ranked(rule_set, conditions, rows):
    rolls = random.Random(1)
    cells = (f"{rolls.randint(-4, 4) / 2},{rolls.randint(1, 3)},2026-03-0{rolls.randint(1, 9)}\n" for _ in range(rows))
    formulas = (f"{total} for o in t if {its})" for its in conditions for total in ("count(o", "sum(o.a"))
    columns = "".join(f"  c{at}: ={formula}\n" for at, formula in enumerate(formulas))
    return rule_set(
        {"tables/t.csv": "a,b,day\n" + "".join(cells), "tables/t.yaml": f"columns:\n  day: date\n{columns}"}
    )


def test_sorting_equals_going_through_every_row(rule_set):
    evaluation = Editions(Location(ranked(rule_set, CONDITIONS + OTHERS, 30))).main
    naive = Evaluator(evaluation, indexed=False)
    assert len(evaluation.program.nodes) == 2 * len(CONDITIONS + OTHERS)
    for symbol, node in evaluation.program.nodes.items():
        for row in evaluation.rows("t"):
            assert naive.run(node, {CURRENT: row}) == evaluation.member(row, symbol.name), node.text


@pytest.mark.parametrize("condition", CONDITIONS)
def test_work_grows_as_the_rows_do(rule_set, condition):
    evaluate_formulas(ranked(rule_set, [condition], 500), [])
    assert budget.current().spent < 500 * 250


def test_a_blank_is_still_a_mistake(rule_set):
    columns = "columns:\n  rank: =count(o for o in t if o.a > a)\n"
    folder = rule_set({"tables/t.csv": "name,a\nx,1\ny,\n", "tables/t.yaml": columns})
    assert [found.code for found in check_rules(folder)] == ["blank"]
