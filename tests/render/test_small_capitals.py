"""`<sc>` prints small capitals, whether or not the font has its own."""

import openpyxl
import pytest

import playaid
from support import edit, letters, pdf_text

# A small `y` hangs below the line, and a small capital does not.
WORDS = "Qqq **<sc>Hyyy</sc>** yyy."
TABLE = {"tables/units.csv": f"name,rule\nBoat,{WORDS}\n", "tables/units.yaml": "columns: {name: text, rule: prose}"}
FONTS = pytest.mark.parametrize("font", ["Spectral", "Crimson Text"], ids=["with its own", "with none"])


def assert_small_capitals(pdf):
    drawn = list(letters(pdf))
    at = "".join(letter for _, letter, _, _ in drawn).lower().index("hyyy")
    capital, small_capital, small = (drawn[at + step][3] for step in (0, 1, 4))
    assert small[1] < capital[1] - 1
    assert small_capital[1] == pytest.approx(capital[1], abs=0.3)
    assert 0.6 < (small_capital[3] - small_capital[1]) / (capital[3] - capital[1]) < 0.9


@FONTS
def test_in_a_book(game, build, font):
    assert_small_capitals(build(game(f"# A\n\n{WORDS}", f"fonts: {{text: {font}}}")))


@FONTS
def test_on_a_card(rule_set, build, font):
    settings = f"title: T\ntheme: {{fonts: {{text: {font}, tables: {font}, headings: {font}}}}}\n"
    folder = rule_set({"game.yaml": settings + "documents: {c: {kind: cards, table: units, body: [rule]}}", **TABLE})
    assert_small_capitals(build(folder, "c"))


def test_a_workbook_has_the_words_alone(rule_set, build):
    folder = rule_set({"game.yaml": "title: T\ndocuments: {w: {kind: workbook, sheets: [units]}}", **TABLE})
    book = openpyxl.load_workbook(build(folder, "w"), data_only=True)
    assert "Qqq Hyyy yyy." in [cell for sheet in book for row in sheet.values for cell in row]


def test_in_errata(rule_set, tmp_path):
    folder = rule_set({"game.yaml": 'title: T\nversion: "1.0"', "rules.md": "# A\n\nQqq Foot yyy."})
    playaid.release_rules(folder)
    edit(folder / "rules.md", "Foot", "<sc>Hyyy</sc>")
    errata = playaid.diff_rules(f"{folder}@1.0", folder, tmp_path / "out").files[0]
    assert_small_capitals(errata)


def test_in_a_translation(rule_set, build):
    folder = rule_set({"rules.md": "# A\n\nOne <sc>Foot</sc> model."})
    [file] = playaid.update_translation(folder, "fr").files
    edit(file, 'One <sc>Foot</sc> model."\nmsgstr ""', f'One <sc>Foot</sc> model."\nmsgstr "{WORDS}"')
    assert_small_capitals(pdf := build(folder, language="fr", warnings=None))
    assert "Foot" not in pdf_text(pdf)
