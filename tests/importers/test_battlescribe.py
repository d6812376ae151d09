import io
import unicodedata
import zipfile

import openpyxl
import pytest

from battlescribe_files import catalogue, cost, entry, group, limits, link, modifier, profile, roster, selection, shared
from playaid.importers.battlescribe import entries
from support import edit, pdf_text


def zipped(name, text):
    with zipfile.ZipFile(data := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr(name, text)
    return data.getvalue()


MEN = entry("Man", cost(6), limits(min=10, max=30), type="model")
SMALLEST = {
    "models times their price": ([MEN], 60),
    "options do not count": ([MEN, entry("Flag", cost(10), limits(max=1))], 60),
    "each model's compulsory gear": ([entry("M", cost(6), limits(min=10), entry("Bow", cost(0.5), limits(min=1)))], 65),
    "a linked child, with the link's minimum": ([MEN, link("Drum", limits(min=2))], 68),
    "a link's own cost": ([MEN, link("Drum", limits(min=1), cost(1))], 61),
    "the cheapest choice": ([group("G", limits(min=1), entry("A", cost(9)), entry("B", cost(7)))], 7),
    "within its maximum": ([group("G", limits(min=3), entry("A", cost(9)), entry("B", cost(7), limits(max=2)))], 23),
    "what is compulsory fills the group": (
        [group("G", limits(min=5), entry("Chief", cost(20), limits(min=1, max=1)), entry("B", cost(7)))],
        48,
    ),
    "an inner group's maximum": (
        [group("G", limits(min=2), entry("A", cost(9)), group("H", limits(max=1), entry("B", cost(1))))],
        10,
    ),
    "a hidden child": ([MEN, entry("X", cost(5), limits(min=1), hidden="true")], 60),
    "a modifier that always holds": ([entry("M", cost(6), limits(min=10), modifier("min", 5))], 30),
    "a modifier that depends on the army": ([MEN, modifier("pts", 99, "increment", conditional=True), cost(0)], 60),
    "a link back to the unit": ([MEN, link("Unit", limits(min=1))], 60),
}


@pytest.mark.parametrize("case", SMALLEST)
def test_the_cost_of_the_smallest_legal_size(imported, case):
    parts, points = SMALLEST[case]
    game = imported({"n.cat": catalogue(entry("Unit", *parts, type="unit"), shared(entry("Drum", cost(4))))})
    assert game.column("units", "points") == [str(points)]


def test_units_have_limits_profiles_and_cards(imported, build):
    category = '<categoryLinks><categoryLink targetId="core" primary="true"/></categoryLinks>'
    rule = '<rules><rule name="Steady"><description>Holds {{ firm.</description></rule></rules>'
    men = entry("Man", cost(6), limits(min=10, max=30), profile("Levy", "Model", 4), type="model")
    champion = entry("Spears Champion", cost(8), limits(max=1), profile("Spears Champion", "Model", 5))
    system = catalogue(
        '<categoryEntries><categoryEntry id="core" name="Core"/></categoryEntries>',
        shared(entry("Giant", cost(200), profile("Giant", "Model", "2D6"))),
        name="System",
        root="gameSystem",
    )
    army = catalogue(
        entry("Spears", profile("Spear", "Weapon", 1), champion, men, rule, category, limits("roster", max=3)),
        entry("Spears", cost(70), type="unit").replace('id="Spears"', ""),
        link("Giant", modifier("hidden", "false", conditional=True), hidden="true"),
        entry("Army size", limits(min=1)),
        entry("Retired", cost(5), hidden="true"),
    )
    game = imported({"n.catz": zipped("other name.cat", army), "s.gstz": system})
    names = ["id", "category", "points", "min_size", "max_size", "max_in_army", "m"]
    assert list(zip(*(game.column("units", name) for name in names), strict=True)) == [
        ("spears", "Core", "60", "10", "30", "3", "4"),
        ("spears-2", None, "70", "1", "1", None, None),
        ("giant", None, "200", "1", "1", None, "2D6"),
    ]
    assert game.column("model_profiles", "name") == ["Giant", "Levy", "Spears Champion"]
    assert game('special_rules["Steady"].text') == "Holds {{ firm."
    assert "Spears Champion (8)" in game('units["spears"].options')
    assert all(name in game.said("left-out") for name in ("`Army size`", "`Retired`", "rest of the army (1)"))
    cards = pdf_text(build(game.path, "cards-units")).lower()
    assert all(words in cards for words in ("giant", "200", "2d6", "steady"))


def test_a_card_quotes_its_weapons_row_and_follows_a_change_to_it(imported, build):
    def armed(name, weapon, reach):
        return entry(name, cost(5), profile(name, "Model", 4), profile(weapon, "Weapon", reach), type="model")

    army = catalogue(armed("Archer", "➤ Bow, long", "30cm"), armed("Scout", "➤ Bow, long", "20cm"))
    game = imported({"weapon_profiles.csv": "a,b\n1,2\n", "n.cat": army})
    assert game.column("units", "weapon") == [["bow-long"], ["bow-long-2"]]
    edit(game.path / "tables" / "weapon_profiles_2.csv", "30cm", "35cm")
    archer, scout = pdf_text(build(game.path, "cards-units")).split("Scout")
    assert ("→ Bow, long 35cm" in archer, "→ Bow, long 20cm" in scout) == (True, True)


def test_a_setting_gets_no_card_but_a_free_unit_does(imported, build):
    free = selection("Levy", 0).replace("<costs>", f"{profile('Levy', 'Model', 4)}<costs>")
    game = imported({"r.ros": roster(selection("Spears", 60), free, selection("Game size", 0))})
    assert game.column("roster", "name") == ["Spears", "Levy", "Game size"]
    cards = pdf_text(build(game.path, "cards-roster"))
    assert [name in cards for name in ("Spears", "Levy", "Game size")] == [True, True, False]


def test_a_unit_priced_only_by_its_options_is_named_and_keeps_its_card(imported, build):
    rating = group("Rating", entry("Veteran", cost(9), profile("Veteran", "Model", 4)))
    game = imported({"n.cat": catalogue(entry("Section", rating), entry("Unit", MEN))})
    assert "0 points: `Section`." in game.said("adapted")
    assert "Section" in pdf_text(build(game.path, "cards-units"))


def test_a_librarys_units_come_with_the_catalogue_that_links_to_them(imported):
    giant = shared(entry("Giant", cost(200), profile("Giant", "Model", 6)))
    library = catalogue(giant, name="Beasts").replace('name="Beasts"', 'name="Beasts" library="true"')
    assert "this library's units" in imported({"b.cat": library}, into="alone").said("left-out")
    assert imported({"n.cat": catalogue(link("Giant")), "b.cat": library}).column("units", "points") == ["200"]


def test_options_keep_every_kind_of_cost(imported):
    relics = group("Relics", entry("Crown", cost(2, "gold")))
    game = imported({"n.cat": catalogue(entry("Unit", MEN, entry("Flag", cost(5), cost(1, "gold")), relics))})
    assert game('units["Unit"].options') == "Man (6); Flag (5, 1\u00a0gold); Relics"
    assert game('options["Crown"].gold') == "2"


def test_a_unit_linked_under_two_categories_keeps_both(imported):
    slot = '<categoryLinks><categoryLink targetId="{0}" name="{0}" primary="true"/></categoryLinks>'.format
    army = catalogue(link("Unit", slot("Core")), link("Unit", slot("Rare")), shared(entry("Unit", cost(5))))
    game = imported({"n.cat": army})
    assert (game.column("units", "category"), game.column("units", "keywords")) == (["Rare"], ["Core"])


def test_version_1_15(imported):
    army = catalogue(
        '<entries><entry id="u" name="Guard" points="0.0" categoryId="c" type="unit" maxInRoster="2"'
        ' maxSelections="-1">'
        '<entries><entry name="Man" type="model" points="2.5" minSelections="10" maxSelections="-1"/></entries><links>'
        '<link targetId="p" linkType="profile"/><link targetId="g" linkType="entry group"/></links></entry></entries>',
        '<sharedEntryGroups><entryGroup id="g" name="Arms" minSelections="1" maxSelections="1"><entries>'
        '<entry name="Axe" points="3"/><entry name="Bow" points="2"/></entries></entryGroup></sharedEntryGroups>',
        '<sharedProfiles><profile id="p" name="Soldier" profileTypeId="t"><characteristics>'
        '<characteristic name="Save" value="5+"/></characteristics></profile></sharedProfiles>',
    )
    system = catalogue(
        '<category id="c" name="Core"/><profileType id="t" name="Model"/>', name="System", root="gameSystem"
    )
    game = imported({"n.cat": army.encode("utf-16"), "s.gst": system})
    names = ["category", "points", "min_size", "max_in_army", "save"]
    assert [game(f'units["Guard"].{name}') for name in names] == ["Core", "27", "10", "2", "5+"]
    assert game("len(model_profiles)") == "1"


def test_a_missing_game_system_is_named(imported):
    game = imported({"n.cat": catalogue(entry("Unit", MEN, link("elsewhere")))})
    assert "1 links that lead nowhere" in game.said("left-out")
    assert "game system (.gst)" in game.said("left-out")


def test_several_catalogues_keep_their_own_entries_though_ids_agree(imported):
    def army(name, points):
        return catalogue(link("Unit"), shared(entry("Unit", cost(points))), name=name)

    game = imported({"n.cat": army("North", 5), "s.cat": army("South", 7)})
    assert game.column("units", "points") == ["5", "7"]


def test_a_rosters_upgrades_count_once(imported):
    """PrettyScribe#49"""
    unit = selection("Spears", 0, selection("Man", 60, number=10, type="model"), selection("Flag", 10, type="upgrade"))
    game = imported({"r.rosz": zipped("r.ros", roster(unit, total=cost(70)))})
    assert [game.column("roster", name) for name in ("name", "points", "models")] == [["Spears"], ["70"], ["10"]]
    assert (game("roster_total().points"), game.warnings) == ("70", ())


def test_a_rosters_tracker_stores_its_total(imported, build):
    """XlsxWriter#877"""
    game = imported({"r.ros": roster(selection("Spears", 60), selection("Knights", 110))})
    tracker = build(game.path, "tracker-roster")
    typed, stored = (openpyxl.load_workbook(tracker, data_only=only)["Total"] for only in (False, True))
    (total,) = (cell for row in stored.iter_rows() for cell in row if cell.value == 170)
    assert "SUM" in typed[total.coordinate].value


@pytest.mark.parametrize("encoding", ["UTF-8-sig", "UTF-16", "Windows-1252"])
def test_a_roster_as_programs_save_it_keeps_its_names_and_its_agreed_size(imported, encoding):
    name = unicodedata.normalize("NFD" if "UTF" in encoding else "NFC", "Légère à pied")
    limit = '<costLimits><costLimit name="pts" value="100.0"/></costLimits>'
    declared = f'<?xml version="1.0" encoding="{encoding.removesuffix("-sig")}"?>\r\n'
    game = imported({"R.ROS": (declared + roster(selection(name, 60.5), total=limit)).encode(encoding)})
    assert (game.column("roster", "name"), game("roster_total().left")) == (["Légère à pied"], "79/2")


def test_a_roster_keeps_twins_and_its_forces_costs_and_doubts_its_total(imported):
    twin = selection("Spears", 60)
    game = imported({"r.ros": roster(twin, twin, selection("Rebate", -5), force=cost(20), total=cost(480))})
    assert game.column("roster", "points") == ["60", "60", "-5", "20"]
    assert [found.code for found in game.warnings] == ["adapted"]
    assert "states 480 pts, but what it holds comes to 135" in game.said("adapted")


def chain(length, *parts):
    each = (entry(f"e{at}", cost(1), *(link(f"e{at + 1}", part) for part in parts)) for at in range(length))
    return catalogue(link("e0"), shared(*each))


def test_links_that_double_at_each_step_are_read_once(imported):
    assert imported({"n.cat": chain(25, limits(min=1), limits(min=1))}).column("units", "points") == [str(2**25 - 1)]


@pytest.mark.parametrize(
    ("data", "code"),
    [
        ("<html></html>", "unreadable-file"),
        (catalogue(MEN)[:-9], "unreadable-file"),
        ('<!DOCTYPE a [<!ENTITY b "c">]><catalogue>&b;</catalogue>', "unreadable-file"),
        (zipped("n.cat", catalogue(MEN))[:-30], "unreadable-file"),
        (catalogue(entry("A", cost("NaN"))), "bad-cell"),
        (catalogue(entry("A", cost("1e999999999"))), "bad-cell"),
        (catalogue("<a>" * 200, "</a>" * 200), "limit"),
        (zipped("n.cat", " " * 21 * 2**20), "limit"),
        (catalogue(entry("A", *(cost(1, f"c{at}") for at in range(101)))), "limit"),
        (chain(60, ""), "limit"),
        (chain(9, limits(min=1000)), "limit"),
    ],
    ids=["a page", "cut", "entities", "cut zip", "NaN", "huge", "deep", "unzipped", "costs", "long chain", "vast unit"],
)
def test_what_cannot_be_read_is_refused(refused, data, code):
    assert [error.code for error in refused({"n.cat": data})] == [code]


def test_work_is_limited(refused, monkeypatch):
    monkeypatch.setattr(entries, "MAX_STEPS", 100)
    assert [error.code for error in refused({"n.cat": chain(20, "")})] == ["limit"]
