"""Lists that no army can satisfy, options that nobody can take, and mistakes in an army's file."""

import random

import pytest

import playaid
from marsh import ROSTERS, filled
from support import edit, where

LAST = "  - {option: Banner, max: 1}\n"


def with_limits(marsh, *limits):
    edit(marsh / "armies/warband.yaml", LAST, LAST + "".join(f"  - {its}\n" for its in limits))
    return playaid.check_rules(marsh)


@pytest.mark.parametrize(
    ("limits", "reason"),
    [
        (["{unit: Ferryman, min: 3, max: 2}"], "Its minimum is above its maximum: “Ferryman: from 3 to 2 units.”"),
        (["{category: Hero, min: 60%}"], "“Hero: at most 25% of the budget.” cannot hold, since these take 180"),
        (["{category: Troops, min: 90%}"], "“Budget: at most 300 pts.” cannot hold, since these take 315 or more"),
        (["{category: Leader, max: 10%}"], "It can take nothing that meets this limit: “Leader: exactly 1 unit.”"),
        (["{category: Leader, max: 10%}"], "It is held back by: “Leader: at most 10% of the budget.”"),
        (["{unit: Ferryman, min: 4}"], "“Hero: at most 25% of the budget.” cannot hold, since these take 80"),
        (["{max: 1}"], "“Units: at most 1.” cannot hold, since these take 2 or more"),
        (["{unit: Ferryman, min: 1, requires: Hounds}", "{unit: Huntsman, max: 0}"], "It can take nothing"),
        (["{unit: [Ferryman, Bog hag], min: 3}", "{unit: Ferryman, max: 1}"], "cannot be met, since these allow"),
    ],
)
def test_a_list_that_no_army_can_satisfy(marsh, limits, reason):
    found = with_limits(marsh, *limits)
    assert {(its.severity, its.code, its.file) for its in found} == {
        ("error", "impossible-army", "armies/warband.yaml")
    }
    assert any(reason in its.message.replace("\xa0", " ") for its in found)


def test_one_faction_that_cannot_be_fielded_is_a_warning(marsh):
    [found] = with_limits(marsh, "{category: Beasts, min: 1}")
    assert (found.severity, found.line) == ("warning", 15)
    assert found.message.startswith("No army of the faction Drowned can satisfy this list.")


@pytest.mark.parametrize(
    "limits",
    [
        ["{category: Troops, min: 80%}"],
        ["{unit: Ferryman, min: 3}"],
        ["{max: 2}"],
        ["{category: [Troops, Hero], min: 80%}", "{category: Hero, min: 20%}"],
        ["{category: Monster, min: 1, faction: Drowned}"],
    ],
)
def test_a_tight_list_is_no_fault(marsh, limits):
    assert with_limits(marsh, *limits) == []


def test_a_list_that_a_known_army_satisfies_is_never_called_impossible(marsh, tmp_path):
    """Each random limit is made to fit one legal roster, as tightly as can be."""
    rng, original = random.Random(17), (marsh / "armies/warband.yaml").read_text(encoding="utf-8")
    roster = ROSTERS[4]
    fill = filled(tmp_path / "mine", roster)
    points = playaid.evaluate_formulas(marsh, ["[e.points for e in warband]"], fill=fill)[0]
    rows = [(its["unit"], 1, its["models"], int(cost)) for its, cost in zip(roster["warband"], points, strict=True)]
    for _ in range(12):
        (marsh / "armies/warband.yaml").write_text(original, encoding="utf-8")
        limits = []
        for at in rng.choices((1, 2, 3), k=6):
            units = rng.sample([*(its[0] for its in rows), "Hounds", "Thralls"], rng.randint(1, 4))
            used, count = sum(its[at] for its in rows if its[0] in units), ("units", "models", "points")[at - 1]
            limits.append(f"{{unit: [{', '.join(units)}], {rng.choice(['min', 'max'])}: {used}, count: {count}}}")
        assert [its for its in with_limits(marsh, *limits) if its.severity == "error"] == [], limits


def test_options_that_nobody_can_take(marsh):
    edit(marsh / "tables/upgrades.csv", "spear,", "drum,Drum,5,,,,\ncannon,Cannon,900,,Fowlers,,\nspear,")
    found = with_limits(marsh, "{option: Mail, max: 0}")
    assert [(its.code, its.line, its.message) for its in found] == [
        ("unused-option", 4, "Nobody can take Mail: the limits or the budget rule it out."),
        ("unused-option", 6, "Nobody can take Drum: it is offered to no unit."),
        ("unused-option", 7, "Nobody can take Cannon: the limits or the budget rule it out."),
    ]


def test_lines_that_cannot_make_up_the_army(rule_set):
    files = {"tables/types.csv": "name\nCv\nSp\n", "tables/lines.csv": "id,min,max,choices\na,2,4,Sp\nb,3,5,Sp\n"}
    for total, expected in ((4, ["impossible-army"]), (5, []), (9, []), (10, ["impossible-army"])):
        army = f"units: types\nlines: lines\nlimits: [{{count: models, min: {total}, max: {total}}}]"
        assert [its.code for its in playaid.check_rules(rule_set({**files, "armies/army.yaml": army}))] == expected


@pytest.mark.parametrize(
    ("file", "old", "new", "expected", "words"),
    [
        ("armies/warband.yaml", "category: Hero", "category: Heros", ("unknown-row", 9), "Did you mean `Hero`?"),
        ("armies/warband.yaml", "unit: Bog hag", "unit: Bog hog", ("unknown-row", 11), "Did you mean `Bog hag`?"),
        ("armies/warband.yaml", "requires: Huntsman", "requires: Zzz", ("unknown-row", 13), "Ferryman, Leader, Hero"),
        ("armies/warband.yaml", "Bog hag, max: 1", "Bog hag, max: 0-1", ("schema", 11), "A range needs `min` and"),
        ("armies/warband.yaml", "Bog hag, max: 1", "Bog hag", ("schema", 11), "allows anything"),
        ("armies/warband.yaml", "Bog hag, max: 1", "Bog hag, max: =hags", ("unknown-name", 11), "`hags`"),
        ("armies/warband.yaml", "Hero, max: 25%", "Hero, max: 25%, min: 1", ("schema", 9), "mixes a percentage"),
        ("armies/warband.yaml", "count: models", "count: men", ("schema", 12), "units, models, points"),
        ("armies/warband.yaml", "blank_rows: 15", "columns: {options: text}", ("schema", 5), "this `type`"),
        ("armies/warband.yaml", "blank_rows: 15", "columns: {unit: =1}", ("schema", 5), "this `formula`"),
        ("armies/warband.yaml", "Bog hag, max: 1", "Bog hag, max: =len(warband)", ("schema", 11), "`say: One for"),
        ("tables/units.csv", "Ferryman,,", 'Ferryman,"Drowned, Wardens",', ("bad-cell", 12), "more than one faction"),
        ("armies/warband.yaml", "per: 250", "per: 0", ("schema", 10), "a number of points"),
        ("armies/warband.yaml", "=budget", "=budgte", ("unknown-name", 4), "Did you mean `budget`?"),
        ("armies/warband.yaml", "=budget", "25%", ("schema", 4), "a number of points"),
        ("armies/warband.yaml", "units: units", "units: unit", ("unknown-name", 2), "Did you mean `units`?"),
        ("armies/warband.yaml", "units: units", "units: {table: units, cost: price}", ("unknown-name", 2), "`price`"),
        ("armies/warband.yaml", "units: units", "units: {table: units, cost: none}", ("missing-column", 2), "budget"),
        ("armies/warband.yaml", "units: units", "units: {table: units, cost: name}", ("wrong-type", 2), "is text"),
        (
            "tables/units.csv",
            "Troops,8,5,10",
            "Troops,8,11,10",
            ("impossible-army", 4),
            "No size is allowed for Pikemen",
        ),
        ("tables/units.csv", "Inspiring (6)", "Inspiring", ("missing-rating", 2), "as in Inspiring (9)"),
        ("tables/upgrades.csv", "Pikemen, Thralls", "Pikemen, Thrall", ("unknown-row", 2), "Did you mean"),
    ],
)
def test_a_mistake_is_told_once_at_its_line(marsh, file, old, new, expected, words):
    edit(marsh / file, old, new)
    found = playaid.check_rules(marsh)
    assert where(found) == [(expected[0], f"{file}:{expected[1]}")]
    assert words in f"{found[0].message} {found[0].hint}"


def test_an_army_cannot_share_its_name_with_a_table(marsh):
    (marsh / "tables/warband.csv").write_text("name\nA\n")
    assert ("repeated-key", "armies/warband.yaml:1") in where(playaid.check_rules(marsh))


def test_a_column_that_looks_as_if_it_had_a_role_is_pointed_out(rule_set):
    files = {
        "tables/rules.csv": "name,effect\nFly,Flies.\n",
        "tables/units.csv": "Nom,cost,Effectif min,max,move,has\nSpears,1,10,20,4,\n",
        "tables/kit.csv": "name,Prix,per figure,units,grants\nWings,1,x,Spears,Fly\n",
        "tables/units.yaml": "columns: {has: [rules]}",
        "tables/kit.yaml": "columns: {grants: [rules]}",
        "armies/army.yaml": "units: {table: units, max_size: none}\noptions: kit\n",
    }
    found = playaid.check_rules(rule_set(files))
    assert {its.code for its in found} == {"unmapped-column"}
    assert [its.hint.split("`")[1] for its in found] == [
        "units: {table: units, min_size: effectif_min}",
        "options: {table: kit, cost: prix}",
        "options: {table: kit, per_model: per_figure}",
        "options: {table: kit, taken_by: units}",
        "options: {table: kit, gives: [grants]}",
    ]
