import json
import random
import re
import shutil
from fractions import Fraction
from itertools import pairwise

import pytest

from playaid.versions.diff.alignment import common_positions
from playaid.versions.differences import diff_rules
from playaid.versions.releases import release_rules
from support import FORD, GAMES, OUTSIDE_DATA, edit, needs_outside_data

SVG = '<svg xmlns="http://www.w3.org/2000/svg" width="20" height="20">\n<rect width="9" height="9"/>\n</svg>\n'


def told(old, new, **options):
    return [tuple(change.as_json().values()) for change in diff_rules(old, new, **options).changes]


def named(old, new, **options):
    return [(what, id_, computed) for what, id_, _, _, computed in told(old, new, **options)]


def test_the_json_of_one_changed_cost(ford, run):
    edit(ford / "tables" / "troops.csv", "bow,Archers,2,4", "bow,Archers,2,4.5")
    assert json.loads(run("diff", FORD, ford, "--json").stdout) == {
        "changes": [
            {"what": "cell", "id": "troops.bow.cost", "old": "4", "new": "9/2", "computed": False},
            {"what": "cell", "id": "troops.bow.per_army", "old": "25", "new": "22", "computed": True},
        ],
        "reprint": ["rulebook", "quick-reference", "troop-cards", "tracker", "ledger"],
    }
    assert "cell troops.bow.cost: 4 pts → 4.5 pts\nAs a result:" in run("diff", FORD, ford).stdout


@needs_outside_data
@pytest.mark.parametrize("edition", ["3.3", "3.4"])
def test_real_cost_tables(two_versions, edition):
    expected = json.loads((OUTSIDE_DATA / "expected.json").read_bytes())[f"dbm/costs-{edition}.csv"]["diff"]
    old, new = OUTSIDE_DATA / expected["from"].removeprefix("data/"), OUTSIDE_DATA / "dbm" / f"costs-{edition}.csv"
    changes = diff_rules(*two_versions({"costs.csv": old.read_bytes()}, {"costs.csv": new.read_bytes()})).changes
    assert [(its.what, its.id, Fraction(its.old), Fraction(its.new), its.computed) for its in changes] == [
        ("cell", f"costs.{its['id']}.{its['column']}", its["old"], its["new"], False)
        for its in expected["changed_cells"]
    ]


def test_knock_on_changes_reach_values_cells_prose_and_examples(ford):
    edit(ford / "game.yaml", "army_points: 100", "army_points: 101")
    edit(ford / "tables" / "modifiers.csv", "+1", "+2")
    assert named(FORD, ford) == [
        ("value", "army_points", False),
        ("value", "largest_army", True),
        ("cell", "modifiers.uphill.bonus", False),
        ("rule", "armies", True),
        ("rule", "combat", True),
        ("example", "Spears on a hill fight at 5", True),
    ]


def test_a_wrong_example_is_compared_but_not_published(ford, run, tmp_path):
    edit(ford / "tables" / "modifiers.csv", "+1", "+2")
    compared, published = run("diff", FORD, ford), run("diff", FORD, ford, "--out", tmp_path / "out")
    assert (compared.exit_code, published.exit_code) == (0, 1)
    assert "[wrong-example]" in compared.stderr
    assert not (tmp_path / "out").exists()


def test_mistakes_of_both_versions_are_told_in_one_run(two_versions, run):
    old, new = two_versions({"rules.md": "{{ a }}"}, {"rules.md": "Text.\n\n{{ b }}"})
    result = run("diff", old, new, "--json")
    assert (result.exit_code, result.stdout) == (1, "")
    assert f"{old / 'rules.md'}:1: error" in result.stderr
    assert f"{new / 'rules.md'}:3: error" in result.stderr


def test_moving_rows_and_rules_is_no_change(ford):
    header, *rows = (ford / "tables" / "troops.csv").read_text().splitlines()
    (ford / "tables" / "troops.csv").write_text("\n".join([header, *reversed(rows)]))
    armies, rest = (ford / "rules.md").read_text().split("# The battle")
    (ford / "rules.md").write_text(f"# The battle{rest}\n{armies}")
    found = diff_rules(FORD, ford)
    assert found.changes == ()
    assert "rulebook" in found.reprint  # its numbers are others


def test_cards_in_another_order_are_not_printed_again(ford):
    header, *rows = (ford / "tables" / "troops.csv").read_text().splitlines()
    (ford / "tables" / "troops.csv").write_text("\n".join([header, *reversed(rows)]))
    assert "troop-cards" not in diff_rules(FORD, ford).reprint


def test_rules_without_ids_are_followed_by_their_text(two_versions):
    fire, melee = "# Fire\n\n## Example\n\nOne shot.\n\n", "# Melee\n\n## Example\n\nOne blow.\n\n"
    assert told(*two_versions({"rules.md": fire + melee}, {"rules.md": melee + fire})) == []


def test_a_new_title_is_one_change(two_versions):
    folders = two_versions({"rules.md": "# Fire\n\nOne shot."}, {"rules.md": "# Shooting\n\nOne shot."})
    assert told(*folders) == [("rule", "shooting", "Fire\nOne shot.", "Shooting\nOne shot.", False)]


def test_what_paper_does_not_show_changes_and_reprints_nothing(ford):
    edit(ford / "game.yaml", 'version: "1.0"', '# A comment\n\nversion: "2.0"\ndate: 2027-01-01')
    edit(ford / "game.yaml", "floor(army_points * 1.5)", "floor( army_points*1.5 )")
    edit(ford / "rules.md", "# Armies", "<!-- To do -->\n\n\n# Armies")
    edit(ford / "rules.md", "{#campaign}", "{#long-game}")
    edit(ford / "rules.md", 'troop="spear"', "troop='spear'")
    edit(ford / "rules.md", "Roll two dice before", "Roll two\ndice   before")
    troops = ford / "tables" / "troops.csv"
    troops.write_text("\n" + troops.read_text().replace(",", ";"), encoding="utf-16", newline="\r\n")
    found = diff_rules(FORD, ford)
    assert (found.changes, found.reprint) == ((), ())


def test_wrapping_a_real_french_book_anew_changes_nothing(tmp_path):
    game = shutil.copytree(GAMES / "champs-de-bataille", tmp_path / "game")

    def wrapped(paragraph):
        words = re.findall(r"(?:\{\{.*?\}\}|[^ \n])+", paragraph[0])
        return "".join(
            word + ("\n" if at % 3 and not following[0].isdigit() and following[0] not in "+-*#>" else " ")
            for at, (word, following) in enumerate(zip(words, [*words[1:], "0"], strict=True))
        )

    for path in game.rglob("*.md"):
        text = path.read_text(encoding="utf-8")
        path.write_text(re.sub(r"(?<=\n\n)[A-ZÀÉ].*(?:\n[^\W\d].*)*", wrapped, text), encoding="utf-8")
    assert (game / "rules.md").read_text(encoding="utf-8").count("\n") > 200
    found = diff_rules(GAMES / "champs-de-bataille", game)
    assert (found.changes, found.reprint) == ((), ())


def test_rows_columns_and_tables_come_and_go(two_versions):
    folders = two_versions(
        {"tables/units.csv": "id,cost,move\na,1,3\nb,2,3\n", "tables/old.csv": "id\nx\n"},
        {"tables/units.csv": "id,range,cost\nc,0,4\nA,6,1\n", "tables/old.csv": None, "tables/new.csv": "id\nx\n"},
    )
    assert told(*folders) == [
        ("table", "new", None, {"title": "New"}, False),
        ("table", "old", {"title": "Old"}, None, False),
        ("column", "units.range", None, {"label": "Range"}, False),
        ("column", "units.move", {"label": "Move"}, None, False),
        ("row", "units.c", None, {"id": "c", "range": "0", "cost": "4"}, False),
        ("cell", "units.A.id", "a", "A", False),
        ("row", "units.b", {"id": "b", "cost": "2", "move": "3"}, None, False),
    ]


def test_rows_without_a_key_are_matched_by_what_they_hold(two_versions):
    head = "attacker,defender,result\n"
    folders = two_versions(
        {"tables/odds.csv": head + "Kn,Sp,flee\nKn,Bw,kill\nSp,Bw,push\nSp,Bw,push\nPs,El,kill\n"},
        {"tables/odds.csv": head + "Cv,Cv,draw\nSp,Bw,push\nKn,Bw,push\nKn,Sp,flee\nSp,Bw,push\n"},
    )
    assert named(*folders) == [("row", "odds.1", False), ("cell", "odds.3.result", False), ("row", "odds.5", False)]


def test_formulas_and_settings(two_versions):
    def files(reach, unit, factor):
        return {
            "game.yaml": f"title: Test\nvalues:\n  reach: {{value: '{reach}', unit: {unit}}}",
            "tables/units.yaml": f"columns: {{id: text, cost: integer, pair: =cost * {factor}}}",
            "tables/units.csv": "id,cost\na,1",
            "calculators/shot.yaml": f"inputs: {{bows: integer}}\noutputs: {{dice: =bows * {factor}}}",
            "rules.md": '# Shots {#shots}\n\n{{ grid(shot, "dice", bows=[1, 2]) }}',
        }

    assert told(*two_versions(files("4", "cm", 2), files("=2 * 2", "in", 3)))[:4] == [
        ("setting", "reach", {"unit": "cm", "formula": None}, {"unit": "in", "formula": "=2 * 2"}, False),
        ("column", "units.pair", {"formula": "=cost * 2"}, {"formula": "=cost * 3"}, False),
        ("cell", "units.a.pair", "2", "3", True),
        ("calculator", "shot", {"dice.formula": "=bows * 2"}, {"dice.formula": "=bows * 3"}, False),
    ]


def test_rulings_pictures_and_the_cover(two_versions):
    game = "title: {}\nrulings: [{{question: Can it fly, answer: {}}}]"
    folders = two_versions(
        {
            "game.yaml": game.format("Test", "Never"),
            "rules.md": "# Map\n\n![](a.svg)\n\n![](b.svg)",
            "a.svg": SVG,
            "b.svg": SVG,
        },
        {
            "game.yaml": game.format("Trial", "At night"),
            "a.svg": SVG.replace("9", "8"),
            "b.svg": SVG.replace("\n", "\r\n"),
        },
    )
    assert named(*folders) == [("ruling", "Can it fly", False), ("picture", "a.svg", False), ("cover", "title", False)]


def test_a_figure_is_redrawn_by_a_cell_but_not_by_the_order_of_rows(two_versions):
    files = {
        "tables/camps.csv": "name,x,y\nNorth,10,10\nSouth,60,40\n",
        "figures/map.yaml": "shapes:\n  - {circle: [=x, =y], size: 5, each: camps}",
        "rules.md": "# Map\n\n![The camps](figures/map.yaml)",
    }
    old, new = two_versions(files, {"tables/camps.csv": "name,x,y\nSouth,60,40\nNorth,10,10\n"})
    assert named(old, new) == []
    edit(new / "tables" / "camps.csv", "60", "30")
    assert named(old, new) == [("cell", "camps.South.x", False), ("figure", "map", True)]


def test_with_applies_to_the_new_version_and_changes_name_their_amendments():
    changes = diff_rules(f"{FORD}@base", FORD, amendments=["night-fighting"]).changes
    behind = {change.id: change.amendments for change in changes}
    assert behind["troops.spear.cost"] == ("spear-cost",)
    assert behind["troops.spear.per_army"] == ("spear-cost", "night-fighting")
    assert behind["armies"] == behind["weather"] == behind["modifiers.dark"] == ("night-fighting",)


def test_an_option_that_is_not_applied_changes_only_when_it_is_edited(ford):
    release_rules(ford)
    edit(ford / "rules.md", "Roll two dice", "Roll both dice")
    assert named(f"{ford}@1.0", ford) == [("rule", "weather", False)]
    edit(ford / "amendments" / "night-fighting" / "game.yaml", "80", "70")
    assert named(f"{ford}@1.0", ford)[1:] == [("amendment", "night-fighting", False)]


@pytest.mark.parametrize("length", [30, 3000])
def test_what_two_sequences_have_in_common_is_in_order_and_nearly_all(length):
    chance = random.Random(length)
    old = [chance.randrange(length) for _ in range(length)]
    new = [-1, *(item for at, item in enumerate(old) if at % 10), -2]
    pairs = list(common_positions(old, new))
    assert all(old[a] == new[b] for a, b in pairs)
    assert all(a < c and b < d for (a, b), (c, d) in pairwise(pairs))
    assert len(pairs) > 0.85 * length
