"""Armies against their lists: points, and exactly the limits that are broken."""

import pytest

import playaid
from marsh import BROKEN, MARSH, ROSTERS, filled
from playaid.content.model import Tag, parts_in, plain
from support import GAMES, SAMPLES, content_of, edit, pdf_text, where, write
from translators import translate

POINTS = "sum(entry.points for entry in warband)"
LIST = """
    units: units
    options: kit
    budget: 100
"""
BARE = {
    "tables/units.csv": """
        Name;Cost;Max size;Category
        Captain;20;1;Hero, Leader
        Spears;2,5;;troops
        Bows;3;10;Troops
    """,
    "tables/kit.csv": """
        name,cost,per model,taken by,max
        "Sword, great",3,,Captain,
        Net,,,"Spears,Bows",2
        Mail,1,x,Spears,
    """,
    "rules.md": "# Lists\n\n{{ limits(army) }}\n",
}


def said(folder, fill, **options):
    found = playaid.check_rules(folder, fill=fill, **options)
    assert {its.code for its in found} <= {"army-limit", "rule-warning"}
    return [its.message.replace("\xa0", " ") for its in found]


def limits_in(folder, **options):
    items = (its for its in parts_in(content_of(folder, **options).body) if isinstance(its, Tag) and its.name == "li")
    return [plain([its]).replace("\xa0", " ").replace("\u202f", " ") for its in items]


@pytest.fixture
def listed(rule_set, tmp_path):
    """A list with more settings, and what is said of a roster for it."""

    def check(settings, roster, **files):
        game = rule_set({**BARE, "armies/army.yaml": LIST + settings, **files})
        return said(game, write(tmp_path / "mine", {"army.csv": roster}))

    return check


def test_the_marsh_is_sound():
    assert playaid.check_rules(MARSH) == []


@pytest.mark.parametrize("roster", ROSTERS, ids=lambda its: f"{its['points']} {its['broken']}")
def test_a_roster_gives_its_points_and_exactly_its_broken_limits(roster, tmp_path):
    fill = filled(tmp_path, roster)
    assert playaid.evaluate_formulas(MARSH, [POINTS], fill=fill) == [str(roster["points"])]
    messages, expected = said(MARSH, fill), [BROKEN[name] for name in roster["broken"]]
    assert len(messages) == len(expected)
    assert all(map(str.startswith, messages, expected))


def test_limits_print_as_sentences():
    assert limits_in(MARSH)[:10] == [
        "Budget: at most 300 pts.",
        "Faction: one for the whole army, Wardens or Drowned.",
        "Leader: exactly 1 unit.",
        "Troops: at least 25% of the budget.",
        "Hero: at most 25% of the budget.",
        "Monster: at most 1 unit for each full 250 pts of the budget.",
        "Bog hag: at most 1 unit.",
        "Fowlers and Eel catchers: at most 12 models in all.",
        "Hounds: only in an army with Huntsman.",
        "Banner: at most 1 in the army.",
    ]


def test_many_limits_alike_print_as_one_and_are_each_enforced(marsh, tmp_path):
    more = "".join(f"  - {{unit: {name}, max: 1}}\n" for name in ("Reeve", "Huntsman", "Hounds", "Thralls", "Ferryman"))
    edit(marsh / "armies/warband.yaml", "  - {option", more + "  - {option")
    printed = limits_in(marsh)
    assert printed[6] == "For each of these, at most 1 unit: Bog hag, Reeve, Huntsman, Hounds, Thralls, and Ferryman."
    assert len(printed) == len(limits_in(MARSH))
    fill = write(tmp_path / "mine", {"warband.csv": "unit,models\nDrowned king\nThralls,10\nThralls,10\n"})
    assert said(marsh, fill) == ["Thralls: at most 1 unit. The army has 2, and may have 1."]


def test_a_translation_words_the_limits_and_still_enforces_them(marsh, tmp_path):
    translate(
        marsh, {"Troops": "Troupes", "Hounds": "Chiens", "Huntsman": "Veneur", "Wardens": "Gardes"}, "fr", rest=str
    )
    printed = limits_in(marsh, language="fr")
    assert "Troupes : au moins 25 % du budget." in printed
    assert "Chiens : seulement si l’armée comprend Veneur." in printed
    assert "Faction : une seule pour toute l’armée, Gardes ou Drowned." in printed
    fill = filled(tmp_path / "mine", next(its for its in ROSTERS if its["broken"] == ["troops"]))
    [message] = said(marsh, fill, language="fr")
    assert message.startswith("Troupes : au moins 25") and message.endswith("en compte 74, il en faut 75.")


def test_a_unit_is_of_its_smallest_size_and_carries_what_its_options_give(tmp_path):
    roster = "Name;Unit;Options\nOld Tom;reeve;HARPOON\n;Pikemen;\n;Huntsman;fowling piece\n"
    asked = [
        "[e.models for e in warband]",
        "[e.arms for e in warband]",
        "[e.label for e in warband]",
        "warband_faction",
    ]
    assert playaid.evaluate_formulas(MARSH, asked, fill=write(tmp_path, {"warband.csv": roster})) == [
        ["1", "5", "1"],
        [["sword", "2x pistol", "harpoon"], ["pike"], ["harpoon", "fowling"]],
        ["Old Tom", None, None],
        "Wardens",
    ]


def test_a_chosen_faction_comes_before_the_first_unit(tmp_path):
    fill = write(
        tmp_path, {"warband.csv": "unit,models\nReeve\nThralls,15\nFerryman\n", "values.csv": "Faction,drowned"}
    )
    assert where(playaid.check_rules(MARSH, fill=fill))[0][1].endswith("warband.csv:2")
    assert said(MARSH, fill) == ["Reeve: its faction is Wardens, but the army’s is Drowned."]


def test_a_budget_alone_breaks_no_limit(tmp_path):
    assert said(MARSH, write(tmp_path, {"values.csv": "budget,10\n"})) == []


def test_an_unknown_unit_is_told_every_choice_by_its_name(marsh, tmp_path):
    more = "".join(f"u{at},Levy {at},Wardens,Troops,1,1,1,1,1,,\n" for at in range(30))
    edit(marsh / "tables/units.csv", "ferryman,", more + "ferryman,")
    [found] = playaid.check_rules(marsh, fill=write(tmp_path / "mine", {"warband.csv": "unit\nZzz\n"}))
    assert found.hint.startswith("Choose from: Reeve, Huntsman, Pikemen,") and found.hint.endswith("Levy 29, Ferryman.")


def test_bare_files_of_rows_are_enough(listed, tmp_path):
    roster = 'unit,models,options\nCaptain,,"Sword, great"\nSpears,20,"2x Net, Mail"\n'
    assert listed("", roster) == []
    points = playaid.evaluate_formulas(tmp_path / "game", ["[e.points for e in army]"], fill=tmp_path / "mine")
    assert points == [["23", "70"]]


@pytest.mark.parametrize(
    ("limit", "roster", "expected"),
    [
        ("{category: leader, min: 1}", "Spears,1,", "Leader: at least 1 unit. The army has 0, and needs 1."),
        (
            "{category: [Hero, Troops], max: 1}",
            "Captain\nBows",
            "Hero and troops: at most 1 unit in all. The army has 2, and may have 1.",
        ),
        (
            "{unit: Bows, min: 2, max: 4, count: models}",
            "Bows,5",
            "Bows: from 2 to 4 models. The army has 5, and may have 4.",
        ),
        (
            "{unit: Bows, max: 10, count: points}",
            "Bows,4",
            "Bows: at most 10 points. The army has 12, and may have 10.",
        ),
        (
            "{unit: Bows, min: 10%, max: 20%}",
            "Bows,3",
            "Bows: from 10% to 20% of the budget. The army has 9, and needs 10.",
        ),
        (
            "{unit: Bows, min: 1, per: 40}",
            "Bows",
            "Bows: at least 1 unit for each full 40 points of the budget. The army has 1, and needs 2.",
        ),
        ("{max: 1}", "Bows\nBows", "Units: at most 1. The army has 2, and may have 1."),
        ("{count: models, min: =6 * 2, max: =6 * 2}", "Bows,9", "Models: exactly 12. The army has 9, and needs 12."),
        (
            "{option: Net, max: 2}",
            "Bows,1,2x Net\nSpears,1,Net",
            "Net: at most 2 in the army. The army has 3, and may have 2.",
        ),
        ("{option: Mail, max: 5%}", "Spears,6,Mail", "Mail: at most 5% of the budget. The army has 6, and may have 5."),
        (
            "{option: Mail, max: 5, count: models}",
            "Spears,6,Mail",
            "Mail: at most 5 models. The army has 6, and may have 5.",
        ),
        (
            "{option: Mail, requires: [Leader, Bows]}",
            "Spears,6,Mail",
            "Mail: only in an army with Leader or Bows. The army has none.",
        ),
        (
            "{unit: Bows, max: 1, say: 'Archers are *rare*.'}",
            "Bows\nBows",
            "Archers are rare. The army has 2, and may have 1.",
        ),
        (
            "{max: 9}",
            'Bows,1,"Net, Net, net"',
            "Bows takes an option more often than the number allowed: Net (max. 2).",
        ),
        ("{max: 9}", "Captain,1,Net", "Captain cannot take Net, only Sword, great."),
    ],
)
def test_each_kind_of_limit(listed, limit, roster, expected):
    assert listed(f"    limits: [{limit}]\n", f"unit,models,options\n{roster}\n") == [expected]


def test_a_limit_may_hold_for_one_faction(marsh, tmp_path):
    edit(marsh / "armies/warband.yaml", "{category: Troops, min: 25%}", "{category: Troops, min: 2, faction: drowned}")
    assert said(marsh, write(tmp_path / "one", {"warband.csv": "unit\nReeve\n"})) == []
    assert said(marsh, write(tmp_path / "other", {"warband.csv": "unit\nDrowned king\n"})) == [
        "Troops (Drowned): at least 2 units. The army has 0, and needs 2."
    ]


def test_an_author_adds_columns_and_warnings(listed, tmp_path):
    own = """\
    columns:
      veteran: boolean
      points: =unit.cost * models + (5 if veteran else 0)
    warnings:
      - {when: =veteran and models > 5, say: "Veterans are few, not {{ models }}."}
    """
    assert listed(own, "unit,models,veteran\nBows,6,x\n") == ["Veterans are few, not 6."]
    assert playaid.evaluate_formulas(tmp_path / "game", ["army[1].points"], fill=tmp_path / "mine") == ["23"]


def test_french_columns_are_mapped_and_french_headers_are_read(rule_set, tmp_path):
    game = rule_set(
        {
            "game.yaml": "title: Essai\nlanguage: fr\n",
            "tables/troupes.csv": "name;Prix;Catégorie;Taille min\nGénéral;20;Héros;\nPiquiers;2;Troupes;4\n",
            "armies/1re liste.yaml": """
                units: {table: Troupes, cost: prix}
                budget: 40
                limits: [{category: heros, max: 50 %}]
            """,
        }
    )
    fill = write(tmp_path / "mine", {"1re liste.csv": "Unité;Figurines;Nom\npiquiers;3;La garde\n".encode("cp1252")})
    assert said(game, fill) == ["Piquiers : un effectif de 3, pour un minimum de 4."]


def test_who_takes_an_option_may_be_computed(listed):
    kit = """
        columns:
          taken_by: {type: [units], formula: '=[u for u in units if u.cost < 10]'}
    """
    files = {"tables/kit.csv": "name,cost\nNet,1\n", "tables/kit.yaml": kit}
    assert listed("", "unit,options\nBows,Net\nCaptain,Net\n", **files) == [
        "Captain cannot take Net, or any other option."
    ]


def test_an_amendment_changes_adds_and_removes_limits(marsh):
    files = {
        "game.yaml": "title: Big heroes\nkind: optional\nremove: [warband.bog-hag]\n",
        "armies/warband.yaml": "limits:\n  - {category: hero, max: 40%}\n  - {unit: Ferryman, max: 2}\n",
    }
    write(marsh / "amendments/big", files)
    before, after = set(limits_in(MARSH)), set(limits_in(marsh, chosen=["big"]))
    assert before - after == {"Hero: at most 25% of the budget.", "Bog hag: at most 1 unit."}
    assert after - before == {"Hero: at most 40% of the budget.", "Ferryman: at most 2 units."}
    assert set(limits_in(marsh)) - before == after - before  # in the annex of optional rules
    assert "Your army" not in plain(content_of(marsh).body)


def test_a_diff_tells_of_limits_and_counts_but_not_of_their_working(marsh):
    edit(marsh / "armies/warband.yaml", "Hero, max: 25%", "Hero, max: 30%")
    edit(marsh / "tables/units.csv", "2x Pistol", "3x Pistol")
    changes = playaid.diff_rules(MARSH, marsh).changes
    assert [(its["id"], its["old"], its["new"]) for its in changes if not its["computed"]] == [
        ("units.reeve.arms", ["sword", "2x pistol"], ["sword", "3x pistol"]),
        ("warband_limits.hero-points.rule", "Hero: at most 25% of the budget.", "Hero: at most 30% of the budget."),
    ]
    assert {its["what"] for its in changes if its["computed"]} == {"rule", "example"}


def test_a_list_of_lines(tmp_path):
    game, roster = GAMES / "an-mil", "line,troop,elements\nBannière,3Kn,\nGuet,3Cv,2\nChevauchée,3Cv,5\n"
    assert {"Guet : 2 x 4Sp ou 3Bw.", "Soudoyers : 0–2 x 4Cb.", "Éléments : exactement 12."} <= set(limits_in(game))
    assert sorted(said(game, write(tmp_path, {"roster.csv": roster}))) == [
        "Chevauchée : 1–4 x 3Kn ou 3Cv. L’armée en compte 5, pour 4 au plus.",
        "Forestiers : 1–3 x 2Ps ou 3Ax. L’armée en compte 0, il en faut 1.",
        "Guet : 3Cv n’est pas au choix, seulement 4Sp et 3Bw.",
        "Sergents : 2–4 x 4Sp ou 4Bd. L’armée en compte 0, il en faut 2.",
        "Éléments : exactement 12. L’armée en compte 8, il en faut 12.",
    ]


def test_lines_may_make_several_lists_with_no_costs(rule_set, tmp_path):
    game = rule_set(
        {
            "tables/types.csv": "name\nCv\nSp\n",
            "tables/lines.csv": "id,faction,min,max,choices\nhoplites,Greek,2,,Sp\nriders,Persian,1,1,Cv\n",
            "armies/army.yaml": "units: types\nlines: lines\n",
        }
    )
    assert said(game, write(tmp_path / "a", {"army.csv": "line,unit,models\nhoplites,Sp,9\n"})) == []
    assert said(game, write(tmp_path / "b", {"army.csv": "line,unit\nriders,Cv\nhoplites,Sp\n"})) == [
        "hoplites: its faction is Greek, but the army’s is Persian."
    ]


def test_a_released_workbook_of_an_mil_still_opens(tmp_path):
    """It was made at commit bf6cbe9, when the roster was an ordinary entry table."""
    game, old = GAMES / "an-mil", SAMPLES / "workbooks" / "an-mil-roster" / "tracker.xlsx"
    asked = ["army()", "[line.taken for line in lines]", "roster[2].troops"]
    expected = [{"elements": "12", "points": "57", "left": "3"}, ["1", "2", "2", "3", "1", "2", "0", "1"], "Archers"]
    assert playaid.evaluate_formulas(game, asked, fill=old) == expected
    built = playaid.build_documents(game, tmp_path, only=["tracker"], fill=old)
    assert (list(built.warnings), list(built.changes)) == ([], [])
    assert playaid.evaluate_formulas(game, asked, fill=built.files[0]) == expected


def test_a_released_rule_set_may_keep_other_files_in_that_folder(rule_set):
    game = rule_set({"rules.md": "# Rules\n\nText.\n", "armies/notes.yaml": "painted: yes\nunits: [a, b]\n"})
    assert where(playaid.check_rules(game)) == [("unused-file", "armies/notes.yaml:1")]


def test_a_limit_may_rest_on_the_army(listed):
    limit = "{unit: Bows, max: '=count(e for e in army if e.unit == \"Spears\")', say: One for each unit of spears.}"
    assert listed(f"    limits: [{limit}]\n", "unit\nBows\nSpears\nBows\n") == [
        "One for each unit of spears. The army has 2, and may have 1."
    ]


def test_a_rule_that_an_option_gives_again_is_had_once_at_its_better_rating(rule_set, build, tmp_path):
    files = {
        "game.yaml": """
            title: Test
            documents: {roster: {kind: roster, army: army}, cards: {kind: cards, table: units, body: has}}
        """,
        "tables/rules.csv": "name,effect\nWard (X+),Ignore a wound on X+.\nFly,Flies.\n",
        "tables/units.csv": 'name,has\nAngel,"Ward (5+), Fly"\n',
        "tables/kit.csv": 'name,gives\nCharm,"Ward (4+), Fly"\n',
        "tables/units.yaml": "columns: {has: [rules]}",
        "tables/kit.yaml": "columns: {gives: [rules]}",
        "armies/army.yaml": "units: units\noptions: kit\n",
    }
    game, fill = rule_set(files), write(tmp_path / "mine", {"army.csv": "unit,options\nAngel,Charm\n"})
    for document in ("roster", "cards"):
        text = pdf_text(build(game, document, fill=fill))
        assert "Ignore a wound on 4+." in text and "5+" not in text and "2x" not in text


def test_a_translation_may_reorder_categories_but_not_lose_a_rating(rule_set, marsh):
    game = rule_set({**BARE, "armies/army.yaml": LIST + "    limits: [{category: Hero, min: 1}]\n"})
    translate(game, {"Hero, Leader": "Chef, Héros", "Hero": "Héros"}, "fr", rest=str)
    assert limits_in(game, language="fr")[1] == "Héros : au moins 1 unité."
    translate(marsh, {"Pierce (X)": "Perforant"}, "fr", rest=str)
    [found] = playaid.check_rules(marsh)
    assert (found.code, found.hint) == ("bad-translation", "Put an X in `Perforant`.")


def test_a_part_of_a_name_is_told_all_that_have_it(rule_set, tmp_path):
    units = 'name\nPolish lancers\nRed lancers\n"Lancers, dismounted"\nHussars\n'
    game = rule_set({"tables/units.csv": units, "armies/army.yaml": "units: units\n"})
    [found] = playaid.check_rules(game, fill=write(tmp_path / "mine", {"army.csv": "unit\nLancers\n"}))
    assert found.hint == "Choose from: Polish lancers; Red lancers; Lancers, dismounted."


def test_options_add_to_a_list_that_is_named_like_one_of_the_armys_columns(rule_set, build, tmp_path):
    files = {
        "game.yaml": "title: Test\ndocuments: {roster: {kind: roster, army: army}}",
        "tables/crew.csv": "name,skill,wounds\nGunner,3,1\nLoader,4,1\n",
        "tables/units.csv": "name,models\nGun,Gunner\n",
        "tables/kit.csv": "name,gives\nExtra hand,Loader\n",
        "tables/units.yaml": "columns: {models: [crew]}",
        "tables/kit.yaml": "columns: {gives: [crew]}",
        "armies/army.yaml": "units: units\noptions: kit\nlimits: [{unit: Gun, max: =2 - 1}]",
    }
    game, fill = rule_set(files), write(tmp_path / "mine", {"army.csv": "unit,options\nGun,Extra hand\n"})
    assert "Gunner 3 1 Loader 4 1" in pdf_text(build(game, "roster", fill=fill))
    assert playaid.evaluate_formulas(game, ["limits(army)"]) == [[["Gun: at most 1 unit."]]]


def test_cards_take_their_category_from_the_column_that_the_army_maps(rule_set, build):
    files = {
        "game.yaml": "title: Essai\nlanguage: fr\ndocuments: {cartes: {kind: cards, table: unites, stats: [combat]}}",
        "tables/unites.csv": "Nom;Catégorie;Combat\nPiquiers;Piétaille;4\n",
        "armies/liste.yaml": "units: unites\n",
    }
    assert "piquiers piétaille" in pdf_text(build(rule_set(files), "cartes")).lower()
