"""The sample game, as a newcomer meets it."""

import csv
import io
import shutil
from fractions import Fraction
from math import comb

import pytest
from typer.testing import CliRunner

import playaid
from cutting import sheets
from playaid.cli.main import app
from spreadsheets import ENGINES, Book
from support import GAMES, edit, letters, page_texts, pdf_text, write

GAME = GAMES / "the-marsh"
DATASHEET = (88.9, 127)


def rows_of(game, table):
    return list(csv.DictReader(io.StringIO((game / "tables" / f"{table}.csv").read_text(encoding="utf-8"))))


def fielded(game, faction, folder):
    """The faction's sample warband, as a folder for --fill."""
    rows = io.StringIO()
    writer = csv.DictWriter(rows, ["unit", "models", "options"], extrasaction="ignore")
    writer.writeheader()
    writer.writerows(its for its in rows_of(game, "samples") if its["faction"] == faction)
    return write(folder / faction, {"warband.csv": rows.getvalue().encode()})


@pytest.fixture(scope="module")
def output(tmp_path_factory):
    out = tmp_path_factory.mktemp("output")
    assert playaid.build_documents(GAME, out).warnings == ()
    return out / "the-marsh"


def test_nothing_is_found():
    assert playaid.check_rules(GAME) == []


def test_the_rulebook_says_that_it_is_a_sample_and_under_what_licence(output):
    cover, *_, last = (" ".join(its.split()) for its in page_texts(output / "rulebook.pdf"))
    assert all("sample game" in page and "MIT licence" in page for page in (cover, last))


def test_the_quick_reference_is_one_readable_side_with_every_keyword(output):
    [side] = page_texts(output / "quick-reference.pdf")
    assert all(its["name"].removesuffix(" (X)") in " ".join(side.split()) for its in rows_of(GAME, "keywords"))
    assert min(size for _, _, size, _ in letters(output / "quick-reference.pdf")) > 6.99


def test_each_unit_has_one_datasheet(output):
    fronts = [sheet for sheet in sheets(output / "unit-cards.pdf") if sheet.cuts(0)]
    assert sum(len(sheet.outlines(DATASHEET)) for sheet in fronts) == len(rows_of(GAME, "units"))


@pytest.mark.parametrize("faction", ["Wardens", "Drowned"])
def test_a_sample_warband_is_legal_by_the_army_list_itself(faction, tmp_path):
    fill = fielded(GAME, faction, tmp_path)
    assert playaid.check_rules(GAME, fill=fill) == []
    [roster] = playaid.build_documents(GAME, tmp_path, only=["roster"], fill=fill).files
    [points] = playaid.evaluate_formulas(GAME, [f'sample(side="{faction}").points'])
    assert 290 < int(points) <= 300
    assert str(points) in pdf_text(roster)


@pytest.mark.parametrize(
    ("faction", "old", "new"),
    [
        ("Wardens", "Fowlers,6", "Fowlers,7"),  # the budget
        ("Wardens", "Wardens,Reeve,1,Cuirass\n", ""),
        ("Wardens", "Wardens,Huntsman,1,\n", ""),
        ("Wardens", 'Pikemen,8,"Banner, Mail"', "Eel catchers,3,"),
        ("Wardens", 'Pikemen,8,"Banner, Mail"', "Huntsman,1,\nWardens,Ferryman,1,"),
        ("Wardens", '"Banner, Mail"', '"Shields, Mail"'),
        ("Wardens", "Hounds,5,", "Hounds,4,Shields"),
        ("Wardens", "Hounds,5", "Thralls,5"),
        ("Wardens", "Hounds,5", "Hounds,1"),
        ("Drowned", "Thralls,7,", "Bog hag,1,"),
        ("Drowned", "Thralls,7,", "Thralls,5,Banner"),
        ("Drowned", "Thralls,7,\nDrowned,Wreckers,5,Whaling gear", "Thralls,5,\nDrowned,Mire wyrm,1,"),
        ("Drowned", "Drowned,Thralls,7,\nDrowned,Wreckers,5,Whaling gear\n", ""),
    ],
)
def test_the_examples_refuse_a_sample_that_the_army_list_refuses(faction, old, new, tmp_path):
    game = shutil.copytree(GAME, tmp_path / "game")
    edit(game / "tables" / "samples.csv", old, new)
    found = playaid.check_rules(game, fill=fielded(game, faction, tmp_path))
    assert {its.code for its in found} == {"wrong-example", "army-limit"}


@pytest.mark.parametrize("engine", ENGINES)
def test_the_attack_calculator(output, engine):
    book = Book(output / "army-builder.xlsx")
    attack = {"attacker": "Pikemen", "weapon": "Pike", "attacks": 20, "reroll": "Ones"}
    book.type_form("attack", **attack, situation=["The attacker is shaken"], target="Reeve", protection="Cuirass")
    book.recalculate(engine)
    assert [book.result("attack", its) for its in ("to_hit", "to_wound", "to_save")] == [5, 3, 6]
    each = Fraction(2, 6) * Fraction(7, 6) * Fraction(4, 6) * Fraction(5, 6)
    five_or_more = sum(comb(20, wounds) * each**wounds * (1 - each) ** (20 - wounds) for wounds in range(5, 21))
    assert book.result("attack", "wounds") == pytest.approx(round(float(20 * each), 1))
    assert book.result("attack", "kill") == pytest.approx(float(five_or_more))


def test_a_copy_becomes_the_authors_own_game(tmp_path):
    mine = tmp_path / "the-fens"
    assert CliRunner().invoke(app, ["new", str(mine), "--like", "the-marsh"]).exit_code == 0
    edit(mine / "game.yaml", "title: The Marsh", "title: The Fens")
    edit(mine / "game.yaml", "warband, value: 300", "warband, value: 320")
    edit(mine / "tables" / "weapons.csv", "Fowling piece,18", "Fowling piece,23")
    without_art = "sexton,Sexton,Wardens,Hero,25,1,1,5,,4,4,6,3,Sickle,,,"
    edit(mine / "tables" / "units.csv", "\nhounds,", f"\n{without_art}\nhounds,")
    built = playaid.build_documents(mine, tmp_path / "out")
    assert built.warnings == ()
    printed = {its.stem: pdf_text(its).lower() for its in built.files if its.suffix == ".pdf"}
    assert all("the fens" in text for text in printed.values())
    assert all("sexton" in printed[its] for its in ("rulebook", "unit-cards"))
    assert all("23" in printed[its] for its in ("rulebook", "quick-reference", "unit-cards", "range-ruler"))
    assert "320" in printed["rulebook"]
