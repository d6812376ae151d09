"""Each shipped campaign under rules that change half-way: by a referee, by `eval`, and in LibreOffice."""

import json
from fractions import Fraction

import pytest

import playaid
from games import referees
from playaid.build.editions import Editions
from playaid.source.locations import Location
from spreadsheets import Book, type_entries
from support import GAMES, SAMPLES, pdf_text, with_short_tables, write

REFEREES = {
    "terres-du-sud": (referees.terres_du_sud, referees.TERRES_DU_SUD),
    "an-mil": (referees.an_mil, referees.AN_MIL),
}
CHANGES = {
    "terres-du-sud": {
        6: {"farm.price": 260, "farm.income": 330, "agriculture.income": 70, "land_income": 130, "recruit_cost": 3},
        9: {"farm.income": 150, "capital_factor": 3, "victory_gold": 2, "march_cost": 70, "free_points": 300}
        | {"upkeep_rate": Fraction(3, 4), "pillage_share": Fraction(1, 4)},
    },
    "an-mil": {
        1092: {"trophy_prestige": 5, "ban_prestige": -1, "siege_roll": 4, "siege_loss": 2, "capital_recruits": 1},
        1095: {"margin_prestige": 2, "trophy_prestige": 3, "deserters": 1, "city_recruits": 2},
    },
    "la-ville": {4: {"army_points": 400, "replay_points": 40}, 5: {"sectors_to_win": 2}},
}


def amended(game, folder, changes):
    folder = with_short_tables(game, folder, 270)
    for turn, numbers in changes.items():
        values = {name: str(number) for name, number in numbers.items() if "." not in name}
        rows = {}
        for name in (name for name in numbers if "." in name):
            id_, column = name.split(".")
            rows.setdefault(id_, {"id": id_})[column] = numbers[name]
        settings = {"title": f"Révision {turn}", "kind": "erratum", "date": "2027-01-05", "from_turn": turn}
        files = {"game.yaml": settings | {"values": values}, "tables/buildings.yaml": {"rows": list(rows.values())}}
        write(
            folder / "amendments" / f"r{turn}",
            {name: json.dumps(files[name]) for name in list(files)[: 1 + bool(rows)]},
        )
    return folder


def refereed(game, changes):
    referee, numbers = REFEREES[game]

    def in_force(turn):
        return numbers | {name: its[name] for start, its in changes.items() if start <= turn for name in its}

    results = referee(in_force)
    return {f'standings["{name}"].{column}': str(results[name][column]) for name in results for column in results[name]}


def by_eval(folder, formulas, fill):
    return dict(zip(formulas, playaid.evaluate_formulas(folder, formulas, fill=fill), strict=True))


def typed_and_recalculated(folder, build):
    book = Book(build(folder, "ledger", warnings=None))
    type_entries(book, Editions(Location(folder), fill=SAMPLES / "campaigns" / folder.name).main)
    assert book.recalculate("libreoffice").banner is None
    return book


@pytest.mark.parametrize("game", REFEREES)
def test_the_referee_knows_the_unchanged_campaign(game):
    known = json.loads((SAMPLES / "campaigns" / game / "expected.json").read_text(encoding="utf-8"))
    assert refereed(game, {}).items() <= known.items()


@pytest.mark.parametrize("game", REFEREES)
def test_a_campaign_whose_rules_change(game, tmp_path, build):
    folder, expected = amended(game, tmp_path, CHANGES[game]), refereed(game, CHANGES[game])
    from_the_start = {0: {name: number for its in CHANGES[game].values() for name, number in its.items()}}
    assert expected not in (refereed(game, {}), refereed(game, from_the_start))
    assert by_eval(folder, expected, SAMPLES / "campaigns" / game) == expected
    book = typed_and_recalculated(folder, build)
    shown = {
        f'standings["{book.shown("standings", at, "@row")}"].{column}': f"{book.shown('standings', at, column):g}"
        for at in range(1, 5)
        for column in {formula.rpartition(".")[2] for formula in expected}
    }
    assert shown == expected
    assert {its.code for its in playaid.check_rules(folder, fill=book.saved)} <= {"rule-warning", "wrong-sum"}


def test_la_ville_when_its_rules_change(tmp_path, build):
    """Battles 3, 4 and 5 are assaults, which take 2, 0 and 2 sectors. Two are enough only for the last."""
    folder = amended("la-ville", tmp_path, CHANGES["la-ville"])
    budgets, victors = [None, None, 330, 400 + 40, 400 + 2 * 40], ["Attaquant"] * 2 + ["Défenseur"] * 2 + ["Attaquant"]
    formulas = ["[e.attacker_points for e in journal]", "[e.victor.name for e in journal]", "campaign().winner"]
    found = playaid.evaluate_formulas(folder, formulas, fill=SAMPLES / "campaigns" / "la-ville")
    assert found == [[its and str(its) for its in budgets], victors, "attacker"]
    book = typed_and_recalculated(folder, build)
    assert [book.shown("journal", at, "attacker_points") for at in range(1, 6)] == budgets
    assert [book.shown("journal", at, "victor") for at in range(1, 6)] == victors


@pytest.mark.parametrize(
    ("game", "words"),
    [("terres-du-sud", "à partir du tour 6"), ("an-mil", "Année 1092"), ("la-ville", "Bataille 4")],
)
def test_the_turn_report_says_from_when(game, words, tmp_path, build):
    folder = amended(game, tmp_path, CHANGES[game])
    assert words in pdf_text(build(folder, "report", fill=SAMPLES / "campaigns" / game, warnings=None))


@pytest.mark.parametrize(
    ("game", "turn", "name"),
    [("terres-du-sud", 6, "start_gold"), ("terres-du-sud", 6, "start_army"), ("an-mil", 1092, "full_army")],
)
def test_an_opening_balance_is_refused(game, turn, name, tmp_path):
    found = playaid.check_rules(amended(game, tmp_path, {turn: {name: 15}}))
    assert [its.code for its in found if its.severity == "error"] == ["opening-balance"]


@pytest.mark.parametrize(
    ("game", "turn", "openings"),
    [
        ("terres-du-sud", 6, {"start_gold", "start_army"}),
        ("an-mil", 1092, {"full_army", "first_year"}),
        ("la-ville", 4, set()),
    ],
)
def test_every_other_number_may_change_from_a_turn(game, turn, openings, tmp_path):
    cells = Editions(Location(GAMES / game)).main.rules.value_cells
    numbers = {name: its.value + 1 for name, its in cells.items() if isinstance(its.value, int | Fraction)}
    folder = amended(game, tmp_path, {turn: {name: numbers[name] for name in numbers.keys() - openings}})
    assert playaid.evaluate_formulas(folder, ["len(journal) > 0"], fill=SAMPLES / "campaigns" / game) == [True]
