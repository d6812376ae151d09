"""A catalogue as an army list. Each expected price is worked out by hand from the catalogue."""

import shutil

import pytest

import playaid
from battlescribe_files import (
    catalogue,
    category,
    condition,
    constraint,
    cost,
    entry,
    force,
    great_host,
    group,
    limits,
    link,
    models,
    option,
    profile,
    repeat,
    rule,
    shared,
    system,
    when,
)
from playaid.importers import card_sizes
from playaid.importers.battlescribe import army_lists
from playaid.rules.model import ARMY_LIMIT, Caution
from spreadsheets import Book
from support import OUTSIDE_DATA, edit, pdf_text, write

MEN = models("Man", 6, 10, 30)
BUDGET = {"child": "any", "scope": "roster", "field": "limit::pts"}


@pytest.fixture
def army(imported, tmp_path, monkeypatch):
    """Imports a catalogue of those entries. Its `muster` gives the points of some rows, and the limits they break."""
    monkeypatch.setattr(card_sizes, "MAX_CARDS", 0)

    def run(*parts, forces="", files=None, **options):
        game = imported(files or {"n.cat": catalogue(*parts), "s.gst": system(forces, points=1000)}, **options)

        def muster(*rows, values=""):
            files = {"army.csv": "\n".join(["unit;models;options", *rows, ""]), "values.csv": values}
            shutil.rmtree(tmp_path / "mine", ignore_errors=True)
            fill = write(tmp_path / "mine", {name: text for name, text in files.items() if text})
            found = playaid.check_rules(game.path, fill=fill)
            assert [its for its in found if its.severity == "error"] == []
            (points,) = playaid.evaluate_formulas(game.path, ["[its.points for its in army]"], fill=fill)
            return list(map(int, points)), [its.message for its in found if its.code in (ARMY_LIMIT, Caution.code)]

        game.muster = muster
        return game

    return run


def collective(typed):
    return typed.replace(" hidden=", ' collective="true" hidden=', 1)


def choice(name, *parts):
    return group(name, limits(min=1, max=1), *parts)


PRICES = {
    "so much a model": ([MEN], {";": 60, "17;": 102}),
    "a fixed part": ([cost(25), MEN], {";": 85, "17;": 127}),
    "a dearer leader": ([models("Chief", 20, 1, 1), models("Man", 7, 2, 9)], {";": 34, "10;": 83}),
    "a fixed size that its price does not divide": ([cost(100), models("Man", 0, 3, 3)], {";": 100}),
    "bands of sizes": (
        [
            cost(80),
            models("Man", 0, 5, 20),
            when(condition("greaterThan", 5), "pts", 170),
            when(condition("atLeast", 11), "pts", 300),
        ],
        {";": 80, "6;": 170, "10;": 170, "11;": 300, "20;": 300},
    ),
    "followers": ([cost(40), models("Hound", 5, 0, 4)], {";": 40, "3;": 50}),
    "an option, once or twice": ([MEN, option("Flag", 10, most=2)], {";Flag": 70, "20;2x Flag": 140}),
    "what all the models take": ([models("Man", 6, 10, 30, collective(option("Shield", 1)))], {"20;Shield": 140}),
    "what some models take": ([models("Man", 6, 10, 30, option("Bow", 2))], {"20;15x Bow": 150}),
    "a cost that repeats": ([MEN, option("Mail", 0, when(repeat(), "pts", 2, "increment"))], {"20;Mail": 160}),
    "an option that makes the models dearer": (
        [
            models("Man", 6, 10, 30, when(condition("atLeast", 1, "Cart", "parent"), "pts", 1, "increment")),
            option("Cart", 0),
        ],
        {"20;": 120, "20;Cart": 140},
    ),
    "a choice in place of another": ([MEN, choice("Arms", option("Axe", 9), option("Club", 4))], {";": 64, ";Axe": 69}),
    "a model in place of another": (
        [group("Men", limits(min=5, max=10), models("Man", 6, 0, 9), models("Gunner", 16, 0, 1))],
        {";Gunner": 40, "10;Gunner": 70},
    ),
    "under a heading": ([MEN, option("Relics", 0, option("Cup", 15))], {";Cup": 75}),
    "inside another option": ([MEN, option("Horse", 12, option("Barding", 4))], {";Horse, Barding": 76}),
}


@pytest.mark.parametrize("case", PRICES)
def test_prices(army, case):
    parts, prices = PRICES[case]
    game = army(entry("Unit", *parts, type="unit"))
    assert game.muster(*(f"Unit;{its}" for its in prices), values="army_points;9000") == (list(prices.values()), [])
    assert "may change" not in game.said("adapted")


def test_a_units_points_follow_its_cost(army):
    game = army(entry("Unit", cost(25), MEN))
    edit(game.path / "tables" / "units.csv", ",6,25,", ",7,25,")
    assert (game('units["Unit"].points'), game.muster("Unit;;")[0]) == ("95", [95])
    assert game('units["Unit"].price') == "95 points for 10 models; 7 for each further model"


VARYING = {
    "with the size": option("Flag", 5, when(condition("atLeast", 20, scope="parent"), "pts", 9)),
    "with another option": option("Flag", 5, when(condition("atLeast", 1, "Drum", "parent"), "pts", 9)),
    "with the army": option("Flag", 5, when(condition("atLeast", 1, "King", "roster"), "pts", 9)),
    "with its own number": option("Flag", 5, when(condition("atLeast", 2, "Flag", "parent"), "pts", 4), most=3),
}


@pytest.mark.parametrize("case", VARYING)
def test_an_option_whose_price_varies_is_marked_and_counted(army, case):
    game = army(entry("Unit", MEN, option("Drum", 3), VARYING[case]))
    assert dict(zip(*(game.column("options", its) for its in ("name", "points")), strict=True)) == {
        "Drum": "3",
        "Flag*": "5",
    }
    assert "other choices may change (1: `Flag`)" in game.said("adapted")
    assert "depend on the rest of the army (1)" in game.said("left-out")


def test_a_unit_whose_price_cannot_be_held_is_named(army):
    steps = entry("Steps", cost(10), models("Man", 0, 1, 40), when(repeat(2, scope="self"), "pts", 5, "increment"))
    game = army(steps, entry("Twin", cost(10), when(condition("atLeast", 2, "Twin", "roster"), "pts", 5)))
    assert "rest of the army may change (2: `Steps`, `Twin`)" in game.said("adapted")
    assert (game('units["Steps"].max_size'), game.muster("Steps;13;", "Steps;14;")[0]) == ("14", [40, 45])


def test_what_a_unit_may_not_take(army):
    arms = group("Arms", limits(max=1), option("Axe", 3), option("Bow", 2))
    game = army(
        entry("Unit", MEN, arms, option("Horse", 9, option("Barding", 4))), entry("King", cost(9), option("Cup", 1))
    )
    for row, words in {
        "Unit;9;": "minimum of 10",
        "Unit;31;": "maximum of 30",
        "Unit;;Axe, Bow": "only one option of a group",
        "Unit;;2x Horse": "more often",
        "Unit;;Cup": "cannot take Cup",
        "Unit;;Barding": "Barding only together with",
    }.items():
        assert [words in its for its in game.muster(row)[1]] == [True], row


def test_two_groups_of_one_name_do_not_exclude_each_other(army):
    def hand(name):
        return entry(name, limits(min=1, max=1), group("Weapon", limits(max=1), option("Axe", 3), option("Saw", 5)))

    game = army(entry("Golem", cost(50), hand("Left"), hand("Right")))
    assert game.muster("Golem;;Axe (Left), Saw (Right)") == ([58], [])
    assert len(game.muster("Golem;;Axe (Left), Saw (Left)")[1]) == 1


def test_names_that_repeat_are_told_apart(army):
    def unit(name, *parts):
        return entry(name, cost(10), *parts, type="unit")

    game = army(
        unit("A", option("Shield", 2)),
        unit("B", option("Shield", 2)),
        unit("C", option("Shield", 3), option("Chief", 5, profile("Elder", "Model", 4))),
        unit("Guard", category("Core"), option("Chief", 5)),
        unit("Guard", category("Rare"), cost(20)),
    )
    assert sorted(game.column("options", "name")) == ["Chief (C)", "Chief (Guard)", "Shield (2 pts)", "Shield (3 pts)"]
    assert game('options["Shield (2 pts)"].taken_by') == ["a", "b"]
    assert game.column("units", "name")[3:] == ["Guard (Core)", "Guard (Rare)"]


def test_only_what_no_army_of_the_force_can_take_is_hidden(army):
    siege = when(condition("notInstanceOf", 1, "Siege", "force"), "hidden", "true")
    unless_king = when(condition("lessThan", 1, "King", "roster"), "hidden", "true")
    if_mounted = when(condition("atLeast", 1, "Horse", "parent"), "max", 1)
    offered = [option("Ladder", 1, siege), option("Flag", 1, unless_king), option("Lance", 1, if_mounted, most=0)]
    game = army(entry("Unit", MEN, *offered), forces=force("Field") + force("Siege"))
    assert game.column("options", "name") == ["Flag", "Lance"]
    assert all(its in game.said("left-out") for its in ("inside them (1: `Ladder`)", "kinds of force (1: `Siege`)"))


LORD, SPEARS = entry("Lord", cost(100), category("Lords")), entry("Spears", MEN, category("Core"))
LIMITS = {
    "a count": (category("Lords", limits(min=1, max=2)), ["Lord"] * 2, [["Spears"], ["Lord"] * 3]),
    "a share": (
        category("Lords", constraint("max", 25, field="pts", percentValue="true")),
        ["Lord"] * 2,
        [["Lord"] * 3],
    ),
    "points": (category("Core", constraint("min", 100, field="pts")), ["Spears"] * 2, [["Spears"]]),
    "the whole force": (limits(min=2), ["Lord", "Spears"], [["Lord"]]),
    "the budget": ("", ["Lord"] * 10, [["Lord"] * 11]),
}


@pytest.mark.parametrize("case", LIMITS)
def test_a_forces_limits(army, case):
    limit, legal, illegal = LIMITS[case]
    game = army(LORD, SPEARS, forces=force("Host", limit))
    assert [len(game.muster(*(f"{its};;" for its in units))[1]) for units in (legal, *illegal)] == [0] + [1] * len(
        illegal
    )
    assert "limits" not in game.said("left-out")


def test_a_limit_that_follows_the_budget(army):
    steps = when(condition("atLeast", 1000, **BUDGET), "max", 0) + when(
        condition("atLeast", 1000, **BUDGET) + repeat(500, **BUDGET), "max", 1, "increment"
    )
    game = army(LORD, forces=force("Host", category("Lords", limits(max=-1), steps)))
    assert [len(game.muster(*["Lord;;"] * 3, values=f"army_points;{its}")[1]) for its in (900, 1499, 1500)] == [0, 1, 0]


def test_a_ban_holds_unless_a_setting_lifts_it_or_it_is_on_most_units(army):
    badge = option(
        "Badge",
        1,
        limits("roster", max=0).replace('id="max"', 'id="n"'),
        when(repeat(child="Pact", scope="roster"), "n", 1, "increment"),
    )
    units = [entry(name, cost(5), category("Old"), badge) for name in "AB"]
    game = army(*units, LORD, forces=force("Host", category("Old", limits(max=0)), category("Lords", limits(max=0))))
    assert [its.split(":")[0] for its in game.muster("A;;Badge", "Lord;;")[1]] == ["Lords"]
    assert "could meet (1)" in game.said("left-out")


def test_a_vast_bound_is_no_limit(army):
    game = army(entry("Lord", cost(100), constraint("min", "-1.0E12", "roster", "pts"), constraint("max", "NaN")))
    assert game.muster("Lord;;", "Lord;;") == ([100, 100], [])


def test_limits_of_version_1_15(army):
    forces = '<forceTypes><forceType id="f" name="Host" minSelections="0" maxSelections="-1"><categories>'
    forces += '<category id="c" name="Lords" minSelections="1" maxPercentage="15" maxPoints="-1.0"/>'
    lord = '<entries><entry id="u" name="Lord" points="100" categoryId="c" maxInRoster="1"/></entries>'
    game = army(lord, forces=f"{forces}</categories></forceType></forceTypes>")
    assert [its.split(":")[0] for its in game.muster("Lord;;", "Lord;;")[1]] == ["Lords", "Lord"]


def test_a_cap_is_on_every_link_and_a_keyword_counts(army):
    hero = category("Hero", primary="false")
    units = (
        entry("Lord", cost(9), category("Lords"), hero, link("Crown")),
        entry("Seer", cost(9), hero, link("Crown", cost(7))),
    )
    crown = shared(option("Crown", 25, limits("roster", max=1)))
    game = army(*units, crown, forces=force("Host", category("Hero", limits(max=1))))
    points, broken = game.muster("Lord;;Crown (25 pts)", "Seer;;Crown (7 pts)")
    assert (points, [its.split(" The")[0] for its in broken]) == (
        [34, 16],
        ["Hero: at most 1 unit.", "Crown: at most 1 in the army."],
    )


def test_a_minimum_that_a_unit_meets_by_itself_refuses_no_army(army):
    general = shared(option("General", 0, category("Chief", primary="false")))
    units = entry("King", cost(90), link("General", limits(min=1))), entry("Lord", cost(50), link("General"))
    game = army(*units, general, forces=force("Host", category("Chief", limits(min=1, max=1))))
    assert [len(game.muster(*rows)[1]) for rows in (["King;;"], ["Lord;;General"] * 2)] == [0, 1]
    assert "what is inside units (2)" in game.said("left-out")


def test_what_the_list_cannot_hold_is_counted_by_kind(army):
    relics = group("Relics", limits(max=2), constraint("max", 50, field="pts"), *(option(its, 30) for its in "ABC"))
    carts = category("Lords", limits(max=0), when(repeat(child="Core", scope="force"), "max", 1, "increment"))
    forces = force("Host", carts, category("Ships", limits(min=1))) + force(
        "Raid", category("Core", limits(min=1, max=2))
    )
    game = army(entry("Lord", cost(100), category("Lords"), relics), SPEARS, forces=forces)
    for kind in (
        "what else it holds (1)",
        "may cost (1)",
        "for each model (1)",
        "could meet (1)",
        "limits of other kinds of force (2)",
    ):
        assert kind in game.said("left-out")
    assert game.muster("Lord;;A, B, C") == ([190], [])


def test_minimums_that_no_army_could_meet_are_given_up(army):
    game = army(LORD, forces=force("Host", category("Lords", limits(min=20, max=30))))
    assert "Left out the army's minimums (1). No army can satisfy" in game.said("left-out")
    assert game.muster("Lord;;") == ([100], [])


def test_limits_past_the_most_are_counted(army, monkeypatch):
    monkeypatch.setattr(army_lists, "MAX_LIMITS", 2)
    game = army(*(entry(name, cost(5), limits("roster", max=1)) for name in "ABCDE"))
    assert "that an army list may have (3)" in game.said("left-out")


def test_a_list_too_large_to_check_is_given_up_for_its_tables(army, monkeypatch):
    monkeypatch.setattr("playaid.source.armies.limits.MAX_LIMITS", 1)
    game = army(*(entry(name, cost(5), limits("roster", max=1)) for name in "ABC"))
    assert "Made no army list, since it would be too large." in game.said("left-out")
    assert game.column("units", "name") == ["A", "B", "C"]


def test_catalogues_are_factions_with_what_they_borrow(army):
    lends = '<catalogueLinks><catalogueLink targetId="Beasts" importRootEntries="true"/></catalogueLinks>'
    files = {
        "n.cat": catalogue(LORD, SPEARS, lends),
        "s.cat": catalogue(entry("Lord", cost(70), category("Lords")), name="South"),
        "b.cat": catalogue(entry("Bear", cost(30)), name="Beasts").replace(" name=", ' library="true" name=', 1),
        "g.gst": system(entry("Sellsword", cost(20)), force("Host", category("Core", limits(min=1))), points=500),
    }
    game = army(files=files)
    assert dict(zip(*(game.column("units", its) for its in ("name", "faction")), strict=True)) == {
        "Lord (North)": "North",
        "Spears": "North",
        "Bear": "North",
        "Lord (South)": "South",
        "Sellsword": None,
    }
    assert game.muster("Lord (South);;", "Sellsword;;") == ([70, 20], [])
    assert ["its faction is North" in its for its in game.muster("Lord (South);;", "Bear;;")[1]] == [True]
    assert ["at least 1" in its for its in game.muster("Lord (North);;")[1]] == [True]


def test_in_french(army, build):
    unit = entry("Piquiers", cost(5), MEN, option("Cheval", 9, option("Barde", 4)), category("Base"))
    game = army(unit, forces=force("Ost", category("Base", limits(min=1))), language="fr")
    assert game.muster("Piquiers;12;Cheval") == ([86], [])
    book = " ".join(pdf_text(build(game.path, "livret")).split())
    assert all(words in book for words in ("au moins 1 unité", "65 points pour 10 figurines"))


def test_into_a_rule_set_that_is_already_there(army, tmp_path):
    write(tmp_path / "game", {"game.yaml": "title: Mine\n", "rules.md": "# Rules\n"})
    game = army(
        LORD, forces=force("Host", category("Lords", limits(max=0), when(repeat(500, **BUDGET), "max", 1, "increment")))
    )
    assert [len(game.muster(*["Lord;;"] * its)[1]) for its in (2, 3)] == [0, 1]


def test_names_are_text_and_a_statistic_keeps_its_column(army, build):
    name = "{{ 1 }} *Crown*, [old]"
    stats = profile("Lord", "Model", 4).replace('name="M"', 'name="Cost"')
    units = entry("Lord", cost(9), stats, link(name)), entry("Seer", cost(9), link(name, cost(7)))
    game = army(*units, shared(option(name, 25, limits("roster", max=1), rule("Shine", "It shines."))))
    assert (game('units["Lord"].cost'), game.muster("Lord;;")[0]) == ("4", [9])
    assert "{{ 1 }} Crown, [old]: at most 1" in pdf_text(build(game.path, "rulebook"))


def printed(game, tmp_path, name, rows):
    """Types an army into the builder. Gives its points and its banner in LibreOffice, its roster and its cards."""
    blank = playaid.build_documents(game.path, tmp_path / "blank", only=["army-builder"]).files[0]
    book = Book(blank)
    for at, row in enumerate(rows, 1):
        book.type_row("army", at, **row)
    book.recalculate("libreoffice")
    built = playaid.build_documents(game.path, tmp_path / name, only=["roster", "cards-units"], fill=book.saved)
    texts = {file.stem: " ".join(pdf_text(file).split()) for file in built.files}
    points = [book.shown("army", at + 1, "points") for at in range(len(rows))]
    return points, book.banner, texts["roster"], texts["cards-units"]


def test_a_large_catalogue_gives_a_builder_rosters_and_cards(imported, tmp_path):
    game = imported(great_host())
    assert game("len(units)") == "120"
    lord = {"unit": "Lord 3", "options": ["Lance 3", "Crown"], "label": "Aldric"}
    spears, riders = (
        {"unit": "Spears 7", "models": 20, "options": ["Shield", "Flag"]},
        {"unit": "Riders 7", "models": 6},
    )

    points, banner, roster, cards = printed(game, tmp_path, "legal", [lord, spears, riders])
    assert (points, banner) == ([94, 250, 107], None)
    assert all(words in roster for words in ("is legal", "451", "Aldric", "Lance", "Friends never flee."))
    assert ("Lord 4" in cards, "Lance" in cards and "Crowned" in cards, cards.count("107"), "57" in cards) == (
        False,
        True,
        2,
        False,
    )

    points, banner, roster, _ = printed(game, tmp_path, "illegal", [lord, lord, riders | {"models": 11}])
    assert points == [94, 94, 107]
    for words in ("Core: at least 25%", "Lord 3: at most 1", "Crown: at most 1", "over the maximum of 10"):
        assert (words in banner, words in roster) == (True, True), words


@pytest.mark.parametrize("path", sorted(OUTSIDE_DATA.glob("*/*.cat")) or [None])
def test_a_real_catalogue(imported, tmp_path, path):
    if not path:
        pytest.skip("PLAYAID_TEST_DATA has no catalogue")
    game = imported([path, *path.parent.glob("*.gst")])
    name, price = (game.column("units", its)[0] for its in ("name", "points"))
    points, _, roster, cards = printed(game, tmp_path, "one", [{"unit": name}])
    assert (points, name in roster, name in cards) == ([float(price)], True, True)
