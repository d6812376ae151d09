"""Cards print a unit's weapons and rules in full; and, with an army filled in, the same deck is that army's."""

import json
from pathlib import Path

import openpyxl
import pytest

import playaid
from cutting import POKER, rendered, sheets
from marsh import ROSTERS, copy_of_marsh, filled
from printed import BLUE, RED, png
from support import content_of, edit, pdf_text, where, write

TAROT = (70, 120)
DATASHEET = "layout: datasheet, stats: [move, fight], body: [arms, traits]"
ARMY = """
unit,models,options,label
Reeve,1,"Mail, Fowling piece",Old Tom
Pikemen,7,"Shields, Banner",
Pikemen,5,,
Pikemen,5,,
"""
INSPIRING = "Inspiring (6). Friends within 6 inches may re-roll their nerve."
RELOAD = "Reload. After it fires, spend an action before it fires again."


@pytest.fixture
def marsh(tmp_path):
    """The Marsh, with one deck."""

    def made(settings=DATASHEET, files=None, table="units", kind="cards", top=""):
        folder = copy_of_marsh(tmp_path)
        game = f'title: Marsh\nversion: "1.0"\nvalues:\n  budget: {{value: 300, unit: pts, entry: yes}}\n{top}'
        game += f"documents:\n  deck: {{kind: {kind}, table: {table}, {settings}}}\n"
        game += "  builder: {kind: workbook, sheets: [warband]}\n"
        (folder / "rules.md").unlink()
        return write(folder, {"game.yaml": game, **(files or {})})

    return made


@pytest.fixture
def army(tmp_path):
    return lambda rows=ARMY, **others: write(tmp_path / "army", {"warband.csv": rows, **others})


def cards(pdf, size=TAROT):
    """What each says, in the order in which they lie."""
    inside = (
        [its.text for its in sheet.words if box.holds(its.box)] for sheet in sheets(pdf) for box in sheet.outlines(size)
    )
    return [" ".join(its) for its in inside]


def headings(pdf):
    return [its.split()[0] for its in cards(pdf)]


def test_a_datasheet_has_weapons_rules_size_and_cost(marsh, build):
    reeve, _, pikemen, *others = cards(build(marsh(), "deck"))
    assert reeve.startswith(
        "REEVE Leader 1 model · 45 pts Move 5″ Fight 3 Weapon Range Dice Traits Sword – 2 "
        f"2x Pistol 8″ 1 Pierce (1), Reload {INSPIRING} Pierce (1). Take 1 from the target’s armour roll. {RELOAD}"
    )
    assert "5–10 models · 8 pts per model" in pikemen
    assert "Weapon Dice 3x Claws 1 Wader. Treats marsh as open ground. Regenerate (2). Heals 2 wounds" in others[6]


@pytest.mark.parametrize("layout", ["classic", "full-art", "plain", "datasheet"])
def test_every_layout_prints_counts_and_ratings_in_every_place(marsh, build, layout):
    body = """[arms, traits, '=show(arms, "name", "dice", title="Again")']"""
    folder = marsh(f"layout: {layout}, size: a6, where: =position == 1, body: {body}, details: [arms, traits]")
    text = pdf_text(build(folder, "deck"))
    for said in ("2x Pistol 8″", INSPIRING, "Sword 2 2x Pistol 1", "Weapons Sword, 2x Pistol", "rules Inspiring (6)"):
        assert said in text


def test_so_does_a_counter(marsh, build):
    assert "2x Claws" in pdf_text(build(marsh("size: 40, stats: arms", kind="counters"), "deck"))


@pytest.mark.parametrize(
    "settings",
    ["parts: {weapons: arms, rules: traits}, stats: move", "parts: {weapons: arms}, body: [arms, traits]", ""],
)
def test_the_datasheets_own_parts_and_its_defaults_print_the_same_once(marsh, build, settings):
    reeve = cards(build(marsh(f"layout: datasheet, {settings}"), "deck"))[0]
    assert [reeve.count(its) for its in ("2x Pistol 8″", "Pistol", INSPIRING, RELOAD, "45")] == [1] * 5


def test_a_cost_in_the_corner_does_not_mislead(marsh, army, build):
    reeve, _, pikemen, *_ = cards(build(folder := marsh(f"{DATASHEET}, corner: cost"), "deck"))
    assert (reeve.count("45"), "8 pts per model" in pikemen) == (1, True)
    assert cards(build(folder, "deck", fill=army()))[1].startswith("PIKEMEN Troops 73 7 models")


def test_a_table_of_chosen_columns_brings_its_keywords(marsh, build):
    assert RELOAD in cards(build(marsh("""layout: datasheet, body: '=show(arms, "name")'"""), "deck"))[0]


def test_without_an_army_list_a_deck_gives_names_unless_it_asks(marsh, build):
    folder = marsh()
    (folder / "armies/warband.yaml").unlink()
    edit(folder / "game.yaml", "  builder: {kind: workbook, sheets: [warband]}\n", "")
    assert "Sword, 2x Pistol Inspiring (6) Marsh" in cards(build(folder, "deck", warnings=None))[0]
    edit(folder / "game.yaml", "layout:", "in_full: yes, layout:")
    assert INSPIRING in cards(build(folder, "deck", warnings=None))[0]


def test_long_texts_follow_their_table_and_bare_names_make_a_line(marsh, build):
    spells = "name,range,effect\nBolt,12,Strikes one foe **twice**.\nMist,6,\n"
    files = {
        "tables/spells.csv": spells,
        "tables/spells.yaml": "columns: {effect: prose}",
        "tables/tags.csv": "name\nUndead\n",
    }
    folder = marsh("layout: datasheet, body: [magic, kinds]", files)
    with (folder / "tables/units.yaml").open("a") as file:
        file.write("  magic: =[spell for spell in spells]\n  kinds: =[tag for tag in tags]\n")
    assert "Name Range Bolt 12 Mist 6 Bolt. Strikes one foe twice. Kinds: Undead" in cards(build(folder, "deck"))[0]


def test_keywords_give_way_where_there_is_no_room(marsh, build):
    folder = marsh()
    edit(folder / "tables/keywords.csv", "After it fires,", "Wait a while. " * 130)
    reeve, huntsman, *_ = cards(build(folder, "deck"))
    assert (INSPIRING in reeve, "Wait" in reeve, "Pierce (2). Take 2" in huntsman) == (True, False, True)
    edit(folder / "game.yaml", "layout:", "keywords: yes, layout:")
    assert "piece-overflow" in [its.code for its in playaid.check_rules(folder)]
    edit(folder / "game.yaml", "keywords: yes", "keywords: no")
    assert "Take 2" not in pdf_text(build(folder, "deck"))


@pytest.mark.parametrize(
    ("table", "old", "new", "reprinted"),
    [
        ("units", "2x Pistol", "3x Pistol", ["REEVE"]),
        ("units", "Inspiring (9)", "Inspiring (8)", ["DROWNED"]),
        ("units", "Troops,8,5,10", "Troops,8,5,12", ["PIKEMEN"]),
        ("weapons", "Pierce (2)", "Pierce (3)", ["HUNTSMAN", "EEL"]),
        ("keywords", "spend an action", "wait a turn", ["REEVE", "FOWLERS"]),
    ],
)
def test_errata_reprint_the_cards_that_a_change_reaches(marsh, tmp_path, table, old, new, reprinted):
    playaid.release_rules(folder := marsh())
    edit(folder / f"tables/{table}.csv", old, new)
    playaid.diff_rules(f"{folder}@1.0", folder, out=tmp_path / "errata")
    assert headings(tmp_path / "errata/reprint.pdf") == reprinted


def test_the_site_says_the_same(marsh, tmp_path):
    playaid.build_site(marsh(), tmp_path / "site")
    page = next((tmp_path / "site").rglob("deck.html")).read_text(encoding="utf-8").replace("\u00a0", " ")
    for said in ("2x Pistol", "8″", "Inspiring (6).", "Friends within 6 inches", "8 pts per model"):
        assert said in page


def test_an_army_has_a_card_for_each_row_with_its_options(marsh, army, build):
    pdf = build(marsh(f"{DATASHEET}, copies: 3, blanks: 2"), "deck", fill=army())
    tom, shields, plain, again = cards(pdf)
    assert tom.startswith("OLD TOM Leader Reeve · 1 model · 53 pts Move 5″ Fight 3 Options: Mail, Fowling piece")
    assert "2x Pistol 8″ 1 Pierce (1), Reload Fowling piece 18″ 2 Reload" in tom
    assert "7 models · 73 pts Move 5″ Fight 4 Options: Shields, Banner" in shields
    assert plain == again
    assert ("5 models · 40 pts" in plain, "Options" in plain) == (True, False)
    assert "Units · Warband · 206 pts" in pdf_text(pdf)


@pytest.mark.parametrize("roster", ROSTERS[:3])
def test_the_cards_points_add_up_to_the_armys(marsh, build, tmp_path, roster):
    printed = cards(build(marsh(), "deck", fill=filled(tmp_path / "army", roster)))
    assert len(printed) == len(roster["warband"])
    assert sum(int(its.partition(" pts")[0].split()[-1]) for its in printed) == roster["points"]


@pytest.mark.parametrize("layout", ["classic", "full-art", "plain"])
def test_other_layouts_tell_it_in_the_body(marsh, army, build, layout):
    tom = cards(build(marsh(f"layout: {layout}, stats: move, body: arms"), "deck", fill=army()), POKER)[0]
    assert "Reeve · 1 model · 53 pts Options: Mail, Fowling piece" in tom
    assert "Old Tom" in tom


def test_a_filled_workbook_does_the_same(marsh, build, tmp_path):
    book = openpyxl.load_workbook(build(folder := marsh(), "builder"))
    heads = {cell.value: cell for row in book["Warband"].iter_rows() for cell in row}
    heads["Option"] = heads["Models"].offset(0, 1)
    for head, value in {"Unit": "Ferryman", "Option": "Harpoon", "Name": "Charon"}.items():
        heads[head].offset(1).value = value
    book.save(tmp_path / "mine.xlsx")
    [card] = cards(build(folder, "deck", fill=tmp_path / "mine.xlsx", warnings=None))
    assert card.startswith("CHARON Hero Ferryman · 1 model · 24 pts")
    assert "Harpoon 6″ 1 Pierce (2)" in card


def test_options_bring_their_text_and_what_no_column_holds(marsh, army, build):
    upgrades = "name,cost,taken_by,gives,charms,effect,save\nCharm,1,Reeve,,Ward (4),Reroll one test.,5+\n"
    files = {
        "tables/upgrades.csv": upgrades,
        "tables/upgrades.yaml": "columns: {gives: [weapons], charms: [charms], save: text}",
        "tables/charms.csv": "name,text\nWard (X),Ignore a wound on X+.\n",
        "armies/warband.yaml": "units: units\noptions: {table: upgrades, gives: [gives, charms]}\nbudget: =budget\n",
    }
    [card] = cards(build(marsh(files=files), "deck", fill=army("unit,options\nReeve,Charm\n")))
    assert f"{INSPIRING} Ward (4). Ignore a wound on 4+. Charm. Reroll one test. Save: 5+." in card


def test_a_rule_that_an_option_repeats_prints_once_at_its_best(marsh, army, build):
    files = {
        "tables/upgrades.csv": "name,taken_by,gives\nDrum,Reeve,Inspiring (9)\n",
        "tables/upgrades.yaml": "columns: {gives: [keywords]}",
        "armies/warband.yaml": "units: units\noptions: upgrades\nbudget: =budget\n",
    }
    [card] = cards(build(marsh(files=files), "deck", fill=army("unit,options\nReeve,Drum\n")))
    assert "Reload Inspiring (9). Friends within 9 inches may re-roll their nerve. Pierce" in card


@pytest.mark.parametrize("row", ["Reve,1,,", ",1,,", "Reeve,many,,", "Reeve,1,Nail,", f"Reeve,1,,{'W' * 200}"])
def test_a_wrong_row_is_told_once_at_its_line(marsh, army, row):
    found = playaid.check_rules(marsh(), fill=army(f"unit,models,options,label\nPikemen,10,,\n{row}\n"))
    assert [(Path(its.file).name, its.line) for its in found if its.severity == "error"] == [("warband.csv", 3)]


def test_formulas_and_derived_tables_see_each_rows_own_options(marsh, army, build):
    sheet = "from: units\ncolumns:\n  kit: =row.arms\n  shots: =sum(w.dice * times(kit, w) for w in kit)\n"
    folder = marsh(
        "layout: datasheet, stats: shots, body: [kit, =len(row.arms) * 111]", {"tables/sheets.yaml": sheet}, "sheets"
    )
    armed, bare = cards(build(folder, "deck", fill=army("unit,options\nReeve,Harpoon\nReeve,\n"), warnings=None))
    assert [its in armed for its in ("Shots 5", "Harpoon 6″", "333")] == [True] * 3
    assert [its in bare for its in ("Shots 4", "Harpoon", "222")] == [True, False, True]


@pytest.mark.parametrize(
    ("settings", "rows", "count"),
    [
        ("army: no", ARMY, 11),
        ("army: warband", ARMY, 4),
        ("", "unit,models\n", 11),
        ('where: =category == "Troops"', ARMY, 3),
        ('copies: =0 if category == "Troops" else 2', ARMY, 1),
        ("copies: models", ARMY, 18),
    ],
)
def test_which_cards_a_fill_leaves(marsh, army, build, settings, rows, count):
    assert len(cards(build(marsh(f"{DATASHEET}, {settings}"), "deck", fill=army(rows), warnings=None))) == count


def test_counters_follow_an_army_only_if_told_to(marsh, army, build):
    folder = marsh("size: 30, stats: fight", kind="counters")
    assert "Hounds" in pdf_text(build(folder, "deck", fill=army()))
    edit(folder / "game.yaml", "size:", "army: yes, copies: models, size:")
    text = pdf_text(build(folder, "deck", fill=army()))
    assert [text.count(its) for its in ("Hounds", "Old Tom", "Pikemen")] == [0, 1, 17]


def test_two_lists_over_one_table_and_one_of_lines(marsh, army, build):
    files = {
        "armies/raid.yaml": "units: units\nlines: slots\nnames: {models: bases}\ncolumns: {bases: {label: Bases}}\n",
        "tables/slots.csv": 'name,min,max,choices\nVanguard,0,9,"Hounds, Fowlers"\n',
    }
    folder, fill = marsh(files=files), army(**{"raid.csv": "line,unit,bases\nVanguard,Hounds,3\n"})
    assert sorted(headings(build(folder, "deck", fill=fill))) == ["HOUNDS", "OLD", *["PIKEMEN"] * 3]
    edit(folder / "game.yaml", "layout:", "army: raid, layout:")
    [hounds] = cards(build(folder, "deck", fill=fill))
    assert "Vanguard · Bases: 3 · 21 pts" in hounds


def test_an_unknown_army_is_told_at_its_line(marsh):
    [found] = playaid.check_rules(marsh(f"{DATASHEET}, army: warbnd"))
    assert (where([found]), "warband" in found.hint) == ([("unknown-name", "game.yaml:6")], True)


def test_an_armys_cards_keep_the_decks_colours_pictures_and_backs(marsh, army, build, tmp_path):
    picture = """picture: '="red.png" if times(arms, "harpoon") > 0 else "blue.png"'"""
    folder = marsh(
        f"{DATASHEET}, {picture}, back: yes, png: yes, tabletop: yes", {"red.png": png(RED), "blue.png": png(BLUE)}
    )

    def colours(pdf, at):
        box = sheets(pdf)[0].outlines(TAROT)[at]
        return [rendered(pdf, 0, box).getpixel(its) for its in ((270, 20), (140, 150))]

    hero, _ = colours(build(folder, "deck"), 1)
    pdf = build(folder, "deck", fill=army("unit,options,label\nFerryman,Harpoon,Charon\nFerryman,,\n"), warnings=None)
    assert [colours(pdf, 0), colours(pdf, 1)] == [[hero, RED], [hero, BLUE]]
    assert pdf_text(pdf).count("UNITS") == 2
    pictures = sorted(its.name for its in pdf.with_suffix("").glob("0*.png"))
    assert pictures == ["01-ferryman-back.png", "01-ferryman.png", "02-ferryman-2-back.png", "02-ferryman-2.png"]
    [deck] = json.loads((pdf.with_suffix("") / "tabletop.json").read_text(encoding="utf-8"))["ObjectStates"]
    assert [its["Nickname"] for its in deck["ContainedObjects"]] == ["Charon", "Ferryman"]


def test_ones_own_layout_names_the_armys_columns_or_is_warned(marsh, army, build):
    layout = "front: {padding: 5, stack: [{text: name}, {table: arms}, {text: traits, in_full: yes}]}\n"
    folder = marsh("layout: mine", {"layouts/mine.yaml": layout})
    [found] = playaid.check_rules(folder, fill=army())
    assert found.message == "The layout `mine` has no box for the army's `label`, `models`, `points`, `options`."
    edit(folder / "layouts/mine.yaml", "{text: name},", "{text: [name, label, options]}, {stats: [models, points]},")
    tom = cards(build(folder, "deck", fill=army()), POKER)[0]
    assert tom.startswith("Reeve Old Tom Mail, Fowling piece 1 Models 53 pts Points")
    assert [its in tom for its in ("2x Pistol", "Fowling piece 18", "Inspiring (6): Friends within 6")] == [True] * 3
    assert "Models" not in pdf_text(build(folder, "deck"))


def test_a_card_that_its_options_overfill_goes_on(marsh, army, build):
    folder = marsh()
    edit(folder / "tables/upgrades.yaml", "  group:", "  effect: prose\n  group:")
    upgrades = f"id,name,cost,per_model,taken_by,group,gives,effect\nx,Saga,1,,Reeve,,,{'Sing a verse. ' * 200}\n"
    write(
        folder,
        {"tables/upgrades.csv": upgrades, "armies/warband.yaml": "units: units\noptions: upgrades\nbudget: =budget"},
    )
    printed = cards(build(folder, "deck", fill=army("unit,options\nReeve,Saga\n")))
    assert printed[0].startswith(f"REEVE (1/{len(printed)})")
    assert " ".join(printed).count("verse.") == 200


def test_in_french(marsh, army, build):
    folder = marsh(top="language: fr\n")
    assert "5–10 figurines · 8 pts par figurine" in cards(build(folder, "deck"))[2]
    assert (
        "7 figurines · 73 pts Move 5″ Fight 4 Options : Shields, Banner" in cards(build(folder, "deck", fill=army()))[1]
    )


def test_a_translation_keeps_what_the_deck_names(marsh, army, build):
    folder = marsh(f"{DATASHEET}, army: warband, corner: points")
    [catalogue] = playaid.update_translation(folder, "fr").files
    edit(catalogue, 'msgid "Inspiring (X)"\nmsgstr ""', 'msgid "Inspiring (X)"\nmsgstr "Meneur (X)"')
    tom = cards(build(folder, "deck", fill=army(), language="fr", warnings=None))[0]
    assert tom.startswith("OLD TOM Leader 53 Reeve · 1 figurine Move")
    assert "Meneur (6). Friends within 6" in tom


def test_a_blank_datasheet_has_the_weapons_headings(marsh):
    blank = content_of(marsh(f"{DATASHEET}, blanks: 1"), "deck").pieces[-1]
    assert "Weapon\nRange\nDice\nTraits" in blank.text
