"""Entry tables, `earlier`, `from` and --fill."""

import json

import pytest

from playaid import check_rules, evaluate_formulas
from playaid.build.editions import Editions
from playaid.formula.evaluate import Evaluator
from playaid.formula.tree import CURRENT
from playaid.source.locations import Location
from support import FORD, SAMPLES, where, write

CAMPAIGNS = {
    "ford": FORD,
    "an-mil": SAMPLES / "ledger-sketches" / "an-mil",
    "terres-du-sud": SAMPLES / "ledger-sketches" / "terres-du-sud",
}


@pytest.mark.parametrize("name", CAMPAIGNS)
def test_a_campaign_gives_its_results(name):
    fill = SAMPLES / "campaigns" / name
    expected = json.loads((fill / "expected.json").read_text(encoding="utf-8"))
    assert dict(zip(expected, evaluate_formulas(CAMPAIGNS[name], expected, fill=fill), strict=True)) == expected


@pytest.mark.parametrize("name", CAMPAIGNS)
def test_running_totals_equal_going_through_every_row(name):
    evaluation = Editions(Location(CAMPAIGNS[name]), fill=SAMPLES / "campaigns" / name).main
    naive, compared = Evaluator(evaluation, indexed=False), 0
    for symbol, node in evaluation.program.nodes.items():
        for row in evaluation.rows(symbol.owner.name) if symbol.owner.kind == "table" else ():
            assert naive.run(node, {CURRENT: row}) == evaluation.member(row, symbol.name), (symbol, row)
            compared += 1
    assert compared > 10


def test_a_warning_names_the_entered_row(tmp_path):
    journal = "turn,action,player,troop\n" + "1,Hires troops,red,Knights\n" * 5
    fill = write(tmp_path, {"players.csv": "name\nRed\n", "journal.csv": journal})
    (found,) = check_rules(FORD, fill=fill)
    assert (found.severity, found.message, found.line) == ("warning", "Not enough gold.", 6)
    assert (FORD / found.file).resolve() == fill / "journal.csv"


def test_a_blank_that_a_formula_needs_names_the_entered_row(ford):
    write(ford / "turn", {"players.csv": "name\nRed\n", "journal.csv": "turn,action,player\n1,win,Red\n2,hire,Red\n"})
    assert where(check_rules(ford, fill=ford / "turn")) == [("blank", "turn/journal.csv:3")]


def test_entry_values_and_columns_are_filled_by_key(rule_set, tmp_path):
    folder = rule_set(
        {
            "game.yaml": "title: T\nvalues:\n  budget: {value: 10, entry: yes, label: Or}\n",
            "tables/list.csv": "id,name,cost\nsp,Lances,5\nbw,Arcs,4\n",
            "tables/list.yaml": "columns:\n  taken: {type: integer, default: 0, entry: yes}\n",
        }
    )
    fill = write(tmp_path / "fill", {"list.csv": "name;taken\narcs;3\n", "values.csv": "Or;12,5\n"})
    left = ["budget - sum(line.cost * line.taken for line in list)"]
    assert (evaluate_formulas(folder, left), evaluate_formulas(folder, left, fill=fill)) == (["10"], ["1/2"])
