"""One bad cell costs one cell, and a deck's columns do what they say."""

import io
from pathlib import Path

import openpyxl
import pytest
from openpyxl.drawing.image import Image

import playaid
from importers.workbooks import png, saved_as, workbook
from support import pdf_text, write

SAMPLES = Path(__file__).parents[1] / "samples" / "imports"
UNITS = [["name", "cost"], ["Scout", 2], ["Guard", 5]]
NO_FONT = "\U0010fffd"


def tables(game):
    return sorted(path.stem for path in game.path.glob("tables/*.csv"))


def test_an_error_on_a_scratch_sheet_costs_a_warning(imported, build):
    game = imported([SAMPLES / "error-cell" / "deck.xlsx"])
    (warning,) = game.warnings
    assert (Path(warning.file).name, "`#REF!` (B2)" in warning.message) == ("deck.xlsx (Scratch)", True)
    assert (tables(game), "Scout" in pdf_text(build(game.path, "cards-cards"))) == (["cards"], True)


def test_one_sign_leaves_every_card_its_text(imported, build):
    cards = pdf_text(build(imported([SAMPLES / "one-sign" / "units.csv"]).path, "cards-units"))
    assert all(words in cards for words in ("Moves first", "Holds the line", "⚠", "Blows a gate"))


def test_qty_gives_copies(imported, build):
    game = imported([SAMPLES / "qty-column" / "units.csv"])
    cards = pdf_text(build(game.path, "cards-units"))
    assert (cards.count("Scout"), cards.count("Guard"), "Qty" in cards, game.warnings) == (3, 2, False, ())


@pytest.mark.parametrize("error", ["#N/A", "#VALEUR!", "Err :502"])
def test_an_error_in_a_csv_file_is_a_blank_in_a_column_of_numbers(imported, error):
    game = imported({"u.csv": f'name,notes,cost\nA,"two\nlines",1\nB,,{error}\nC,,3\n'})
    assert (game.column("u", "cost"), game('u["A"].cost + u["C"].cost')) == (["1", None, "3"], "4")
    assert [(its.line, its.message[-3:]) for its in game.warnings] == [(4, "C3.")]


def test_a_formula_with_no_result_is_a_blank(imported):
    game = imported({"u.xlsx": workbook(u=[*UNITS, ["Sapper", "=B2+B3"], ["#REF!", "#REF!"]])})
    assert game.column("u", "cost") == ["2", "5", None]
    assert all(words in game.said("left-out") for words in ("no stored result: B4", "#REF!: A5, B5"))


def test_a_sign_that_no_font_has_costs_only_itself(imported, tmp_path):
    game = imported({"u.csv": f"name,notes\nGiant,Stamps {NO_FONT} about.\nDwarf,Digs.\n"})
    assert "(U+10FFFD), so `[?]` stands for it in B2" in game.said("adapted")
    texts = list(map(pdf_text, playaid.build_documents(game.path, tmp_path / "out").files))
    assert ["Stamps [?] about." in text and "Digs." in text for text in texts] == [True] * 3


def test_one_wordy_card_goes_on_to_others_and_leaves_the_deck_as_it_is(imported, tmp_path):
    game = imported({"u.csv": f"name,cost,notes\nGiant,5,{'Stamps about. ' * 400}END\nDwarf,2,Digs.\nElf,3,Sings.\n"})
    assert ("size: poker" in game.text("game.yaml"), "go on to further" in game.said("adapted")) == (True, True)
    texts = list(map(pdf_text, sorted(playaid.build_documents(game.path, tmp_path / "out").files)))
    assert [("END" in text, "Digs." in text) for text in texts] == [(True, True), (False, True), (True, True)]


@pytest.mark.parametrize("text", ["Stamps about. " * 2000, "Stamps" * 50])
def test_a_cell_that_no_card_could_hold_leaves_the_others_their_text(imported, tmp_path, text):
    game = imported({"u.csv": f"name,cost,notes\nGiant,5,{text}\nDwarf,2,Digs.\nElf,3,Sings.\n"})
    cards = pdf_text(min(playaid.build_documents(game.path, tmp_path / "out").files))
    assert [word in cards for word in ("Giant", "Stamps", "Digs.", "Sings.")] == [True, False, True, True]
    assert ("(C2) is too long" in game.said("left-out"), "size: poker" in game.text("game.yaml")) == (True, True)


def test_a_name_that_is_a_page_long_or_missing_costs_its_own_card(imported, build):
    game = imported({"u.csv": f"name,cost\n{'Giant ' * 200},55\nDwarf,22\n,7777777\nElf,33\n"})
    cards = pdf_text(build(game.path, "cards-u"))
    assert [word in cards for word in ("Giant", "Dwarf", "7777777", "Elf")] == [False, True, False, True]
    assert ("too long" in game.said("left-out"), "no name yet" in game.said("left-out")) == (True, True)


@pytest.mark.parametrize(("typed", "language"), [("1,200", "en"), ("1.200", "fr")])
def test_a_number_that_could_be_two_is_named(imported, typed, language):
    game = imported({"u.csv": f"name;cost\nSpears;5\nKnights;{typed}\n"}, language=language)
    assert (game.column("u", "cost"), f"`{typed}` (B3)" in game.said("adapted")) == (["5", "1200"], True)


def test_a_quotation_mark_that_is_never_closed_takes_no_row_with_it(imported):
    game = imported({"u.csv": 'name,cost\nSpears,1\n"Big gun,2\nBows,3\n'})
    assert (game.column("u", "name"), [its.line for its in game.warnings]) == (["Spears", '"Big gun', "Bows"], [3])


def test_a_stray_cell_far_to_the_right_is_a_note(imported):
    game = imported({"u.xlsx": workbook(lambda book: book["u"].cell(2, 900, "ask Anne"), u=UNITS)})
    assert (game.column("u", "cost"), "`ask Anne` (AHP2)" in game.said("left-out")) == (["2", "5"], True)


@pytest.mark.parametrize(
    ("header", "cells", "are_copies"),
    [
        *((header, "3 1 2", True) for header in ("Quantité", "Qté", "Exemplaires", "# of cards", "Count", "Nb", "#")),
        ("Qty", "1 2 3", True),
        ("Copies", "x3 2x 1", True),
        ("Qty", "3 tbd 2", True),
        ("#", "1 2 3", False),
        ("Nombre", "24 12 16", False),
        ("Copies", "some many few", False),
        ("Copies", "90000 80000 1", False),
    ],
)
def test_what_gives_copies(imported, header, cells, are_copies):
    rows = "".join(f"{name},{cell},7\n" for name, cell in zip(["Scout", "Guard", "Elf"], cells.split(), strict=True))
    game = imported({"u.csv": f"Name,{header},Cost\n{rows}"}, language="en")
    settings = game.text("game.yaml")
    assert (
        "copies: " in settings.replace('copies: "=1"', ""),
        "stats: [cost]" in settings and "details" not in settings,
    ) == (are_copies,) * 2
    assert ("`tbd` (B3)" in game.said("left-out")) == ("tbd" in cells)


def test_a_deck_with_no_names_still_has_cards(imported, build):
    game = imported({"omens.csv": "Text,Qty\nIt rains all day long.,2\nThe ford is in flood.,1\n"})
    assert pdf_text(build(game.path, "cards-omens")).count("It rains all day long.") == 2


def test_line_ends_and_marks_are_read_as_card_makers_type_them(imported, build):
    game = imported({"u.csv": "name,text\nElf,<b>Sings</b> 2*3*4 {{ x }}<br>Hides.\\nRuns\nOrc,**Roars** at _all_\n"})
    assert game.column("u", "text")[0] == "Sings 2*3*4 {{ x }} Hides. Runs"
    assert "\nHides.\nRuns" in game.text("tables/u.csv")
    assert "Roars at _all_" in pdf_text(build(game.path, "cards-u"))


def test_rows_that_repeat_are_cards_and_no_slip(imported, build):
    game = imported({"u.csv": "name,cost\nElf,2\nElf,2\nOrc,3\n"})
    assert (list(playaid.check_rules(game.path)), pdf_text(build(game.path, "cards-u")).count("Elf")) == ([], 2)


def test_pictures_are_found_by_their_names_and_a_lost_one_costs_its_card_its_picture(imported, build, tmp_path):
    rows = "name,Picture,cost\nElf,elf.PNG,1\nOrc,art\\orc.png,2\nImp,imp.png,3\nYeti,https://example.org/y.png,4\n"
    files = {"data/u.csv": rows, "img/elf.png": png("green"), "img/art/orc.png": png("red"), ".gitignore": ""}
    game = imported([write(tmp_path / "deck", files) / "data" / "u.csv"])
    assert [(game.path / its).read_bytes() for its in game.column("u", "picture_2")[:2]] == [png("green"), png("red")]
    assert "`imp.png`, `https://example.org/y.png`" in game.said("left-out")
    assert ".png" not in pdf_text(build(game.path, "cards-u"))


def test_pictures_that_lie_on_the_rows_are_their_cards(imported):
    def draw(book):
        for at, colour in (("C2", "green"), ("C3", "red"), ("H9", "blue")):
            book["u"].add_image(Image(io.BytesIO(png(colour))), at)

    game = imported({"u.xlsx": workbook(draw, u=UNITS)})
    assert [(game.path / its).read_bytes() for its in game.column("u", "picture")] == [png("green"), png("red")]
    assert ("picture: picture" in game.text("game.yaml"), "a picture, at H9" in game.said("left-out")) == (True, True)


def club():
    def hide(book):
        book["Secret"].sheet_state = "hidden"

    tally = [["name", "cards"], ["Foot", '=COUNTIF(Unités!A:A,"*")'], ["Horse", "=COUNTA(Armes!A:A)"]]
    return workbook(hide, Unités=UNITS, Armes=UNITS, Secret=UNITS, Brouillon=UNITS, Why=[["For fun."]], Sums=tally)


def test_hidden_sheets_and_notes_are_named_and_left_out_and_a_tally_is_no_deck(imported):
    game = imported({"club.xlsx": club()})
    assert tables(game) == ["armes", "sums", "unites"]
    said = ("`Secret`, which is hidden", "`Brouillon`, which has the name", "`For fun.` (A1)", "no cards of `sums`")
    assert all(words in game.said("left-out") for words in said)


def test_sheets_are_chosen_by_name_and_a_csv_file_needs_no_choosing(imported):
    game = imported({"club.xlsx": club(), "more.csv": "a,b\n1,2\n"}, sheets=["unites", "SECRET"])
    assert tables(game) == ["more", "secret", "unites"]
    assert "`Armes`, which is not named by --sheet" in game.said("left-out")


def test_an_unknown_sheet_is_an_error_that_names_the_others(refused):
    (error,) = refused({"club.xlsx": club()}, sheets=["Armes", "Unitees"])
    assert (error.code, error.message) == ("unknown-name", "No filled sheet is called `Unitees`.")
    assert error.hint.startswith("Did you mean `Unités`? The filled sheets are `Unités`, `Armes`, `Secret`")


@pytest.mark.parametrize("has_chart", [True, False])
def test_an_xls_files_drawings_are_said_to_be_left_out(imported, tmp_path, has_chart):
    def add_chart(book):
        chart = openpyxl.chart.BarChart()
        chart.add_data(openpyxl.chart.Reference(book["Units"], 2, 1, 2, 3))
        book["Units"].add_chart(chart, "E1")

    rows = [["name", "cost"], ["Scout", 2], ["Guard", 5]]
    saved = saved_as("xls", workbook(add_chart if has_chart else lambda book: None, Units=rows), tmp_path / "given")
    assert ("charts" in imported([saved]).said("left-out")) == has_chart


def test_a_deck_grows_rather_than_have_most_of_its_cards_go_on(imported):
    sentence = "The line holds against all comers. "
    rows = [f"Guard {n},{sentence * count}\n" for n, count in enumerate([26] * 9 + [44])]
    settings = imported({"u.csv": "name,text\n" + "".join(rows)}).text("game.yaml")
    assert ("size: poker" in settings, "overflow" in settings) == (False, False)
