"""Translating finds every formula by itself, whether or not the rule set has been checked."""

import pytest

from playaid.base.diagnostics import Findings
from playaid.build.editions import Editions
from playaid.check import check_rules_of
from playaid.documents import check_documents, kinds
from playaid.source.locations import Location
from playaid.translation.rule_sets import units_in
from support import GAMES

IN_EVERY_PLACE = {
    "game.yaml": """
        title: T
        values: {side: North}
        documents:
          book: rulebook
          cards: {kind: cards, table: t, heading: '=f"The {name}"', where: '=name != "Bow"'}
          sticks: {kind: rulers, length: '=9 if side == "East" else 8', unit: cm}
          tracker:
            kind: workbook
            charts: [{calculator: c, show: y, lines: troop, along: x, from: =1 + 0, to: '=5 if side == "West" else 6'}]
    """,
    "rules.md": '# War {{ "title" }}\n\n{{ "body" }}[^n]\n\n[^n]: {{ "note" }}\n',
    "tables/t.csv": "name,roll,said\nSpear,1-6,{{ name }} hits\n",
    "tables/t.yaml": """
        dice: '="d6" if side == "North" else "d8"'
        columns: {said: prose}
        warnings: [{when: '=name == "Pike"', say: '{{ "warning" }}'}]
    """,
    "calculators/c.yaml": "inputs: {troop: t, x: integer}\noutputs: {y: =x}\n",
    "figures/map.yaml": """
        scale: =1 + 1
        frame: [[0, 0], [=60 + 1, 40]]
        shapes: [{place: [=10 + position, 9], each: t, where: '=name != "Axe"', label: '{{ "label" }}'}]
    """,
    "figures/plan.yaml": "width: =80 + 1\nframe: '=\"0 0; 9 9\"'\nshapes: [{line: 0 0; 5 5}]\n",
    "figures/bars.yaml": "scale: =not_used\nshapes: [{bar: =2 + 1, label: A}]\n",
}


def assert_checks_add_nothing(folder):
    edition = Editions(Location(folder)).main
    units, found = units_in(edition.program, kinds()), set(edition.program.compiled())
    assert not Findings([*check_rules_of(edition), *check_documents(edition)]).has_errors
    assert {node.text for _, node in found ^ set(edition.program.compiled())} == set()
    assert units == units_in(edition.program, kinds())


def test_formulas_in_every_place(rule_set):
    assert_checks_add_nothing(rule_set(IN_EVERY_PLACE))


@pytest.mark.parametrize("game", sorted(its.parent.name for its in GAMES.glob("*/game.yaml")))
def test_a_shipped_game(game):
    assert_checks_add_nothing(GAMES / game)
