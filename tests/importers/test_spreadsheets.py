import tempfile
import unicodedata
from datetime import date
from pathlib import Path

import openpyxl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import playaid
from importers.workbooks import workbook
from playaid.base.spelling import identifier
from playaid.importers import given_files
from playaid.importers.club_files import import_files
from spreadsheets import libreoffice
from support import pdf_text, write

CLEAN = "Nom,Coût,Solde,Élite,Levée\nLégère à pied,2.5,1200,yes,2026-03-01\nŒil de lynx,11,15000,no,2026-03-14\n"
FRENCH = "Nom;Coût;Solde;Élite;Levée\nLégère à pied;2,5;1 200;oui;01/03/2026\nŒil de lynx;11;15 000;non;14/03/2026\n"
SPELLINGS = {
    "semicolons, decimal commas, oui and French dates": FRENCH.encode(),
    "tabs": FRENCH.replace(";", "\t").encode(),
    "a sep line": f"sep=|\n{FRENCH.replace(';', '|')}".encode(),
    "quoted decimal commas": CLEAN.replace("2.5", '"2,5"').encode(),
    "narrow spaces in thousands": FRENCH.replace("1 2", "1\u202f2").replace("5 0", "5\u00a00").encode(),
    "Windows-1252": FRENCH.replace("\n", "\r\n").encode("cp1252"),
    "UTF-16": FRENCH.replace(";", "\t").encode("utf-16"),
    "a byte-order mark": CLEAN.encode("utf-8-sig"),
    "decomposed accents": unicodedata.normalize("NFD", CLEAN).encode(),
    "a title above the header": f"Unités;;;;\n;;;;\n{FRENCH}".encode(),
    "empty rows and columns": "".join(f";{line.replace(';', ';;')};\n;;\n" for line in FRENCH.splitlines()).encode(),
    "x": FRENCH.replace("oui", "x").encode(),
    "dates in words": FRENCH.replace("01/03/", "1er mars ").replace("14/03/", "14 mars ").encode(),
}


@pytest.mark.parametrize("spelling", SPELLINGS)
def test_each_spelling_gives_the_clean_files_table(imported, spelling):
    game = imported({"unités.csv": SPELLINGS[spelling]})
    assert (game.language, game.warnings) == ("fr", ())
    assert game.text("tables/unites.csv") == FRENCH.replace("1 2", "12").replace("5 0", "50").replace(
        "01/03/2026", "2026-03-01"
    ).replace("14/03/2026", "2026-03-14")
    assert game('[unites["Légère à pied"].cout, sum(unit.solde for unit in unites)]') == ["5/2", "16200"]
    assert game.column("unites", "elite") == [True, False]


def test_those_spellings_typed_as_text_in_a_workbook_give_the_same_table(imported):
    typed = unicodedata.normalize("NFD", f"Unités\n\n{FRENCH}".replace("oui", "x"))
    rows = [[None, *line.replace(";", ";;").split(";")] for line in typed.splitlines()]
    saved, clean = imported({"u.xlsx": workbook(Feuil1=rows)}), imported({"u.csv": CLEAN}, into="clean")
    assert (saved.text("tables/u.csv"), saved.warnings) == (clean.text("tables/u.csv"), ())


def test_headers_in_another_case_name_the_same_columns(imported):
    assert imported({"u.csv": CLEAN.replace("Nom,Coût", "NOM,COÛT")})('u["oeil de lynx"].cout') == "11"


def test_a_date_that_could_be_two_stays_text_until_the_language_is_said(imported):
    files = {"u.csv": "name,raised\nSpears,01/03/2026\n"}
    game = imported(files)
    assert game.column("u", "raised") == ["01/03/2026"]
    assert "day or with the month" in game.said("adapted")
    assert imported(files, into="us", language="en-US").column("u", "raised") == ["2026-01-03"]


@pytest.mark.parametrize("language", ["en", "fr"])
def test_numbers_keep_their_value_and_their_look(imported, language):
    rows = [["name", "cost", "bonus", "odds", "half", "code"], ["A", 1.125, "+1", "12.5%", "½", "007"]]
    game = imported({"u.xlsx": workbook(Sheet1=rows), "one.xlsx": workbook(Feuil1=[["n"], [1.125]])}, language=language)
    assert [game.column("u", name)[0] for name in rows[0]] == ["A", "9/8", "1", "1/8", "1/2", "007"]
    assert game("f\"{u['A'].bonus} {u['A'].half}\"") == "+1 ½"
    assert game.column("one", "n") == ["9/8"]


@pytest.mark.parametrize("suffix", ["xlsx", "xls", "ods"])
def test_each_sheet_is_a_table(imported, tmp_path, suffix):
    units = [["Armée"], [], [None, "Nom", "Coût", "Levée"], [None, "Légère", 2.5, date(2026, 3, 1)]]
    path = write(tmp_path, {"club.xlsx": workbook(Unités=units, Vide=[], Armes=[["Arme", "Portée"], ["Arc", 30]])})
    game = imported([path / "club.xlsx" if suffix == "xlsx" else libreoffice(path / "club.xlsx", suffix)])
    assert sorted(path.stem for path in game.path.glob("tables/*.csv")) == ["armes", "unites"]
    assert [game('unites["Légère"].cout'), game('unites["Légère"].levee')] == ["5/2", "2026-03-01"]
    assert game.column("armes", "portee") == ["30"]


def test_a_spreadsheet_alone_gives_cards_a_sheet_and_a_rulebook(imported, tmp_path):
    rows = [["Unit", "Type", "Move", "Save", "Cost", "Special rules"], ["Spears", "Foot", 10, "5+", 60, "Steady."]]
    game = imported({"units.xlsx": workbook(Sheet1=[*rows, ["Knights", "Horse", 25, "3+", 110]])}, into="my-game")
    built = playaid.build_documents(game.path, tmp_path / "out")
    assert built.warnings == game.warnings == ()
    assert sorted(file.name for file in built.files) == ["cards-units.pdf", "reference-sheet.pdf", "rulebook.pdf"]
    for text in (pdf_text(file).lower() for file in built.files):
        assert all(word in text for word in ("my game", "spears", "knights", "110", "5+", "steady.", "horse"))


def test_a_deck_of_wordy_cards_is_larger(imported, build):
    rows = "".join(f"Giant {n},5,{'Stamps about. ' * 130}END\n" for n in range(3))
    game = imported({"u.csv": f"name,cost,notes\n{rows}"})
    assert (pdf_text(build(game.path, "cards-u")).count("END"), game.warnings) == (3, ())
    assert "size: poker" not in game.text("game.yaml")


def test_several_long_texts_are_paragraphs_under_their_labels(imported, build):
    rows = "Giant,A club that was once the mast of a ship,Stamps about.\nDwarf,,Digs.\n"
    cards = pdf_text(build(imported({"u.csv": f"name,Hero's arms,notes\n{rows}"}).path, "cards-u"))
    assert [cards.count(its) for its in ("Hero's arms: A club", "Hero's arms", "Notes: Digs.")] == [1, 1, 1]


def test_a_table_to_look_things_up_in_makes_no_cards(imported):
    assert "cards" not in imported({"hits.csv": "d6,hits\n1-3,0\n4-5,1\n6,2\n"}).text("game.yaml")


@pytest.mark.parametrize(
    ("rows", "key"),
    [("a,Spears\na,Bows", "key: name"), ("a,Spears\n,Bows", "key: name"), ("a,Épées\nA,epees", "key: none")],
)
def test_ids_that_repeat_or_are_missing_lose_no_row(imported, rows, key):
    game = imported({"u.csv": f"id,name\n{rows}\n"})
    assert game.column("u", "name") == [row.split(",")[1] for row in rows.split("\n")]
    assert key in game.text("tables/u.yaml")
    assert "blanks or repeats" in game.said("adapted")


def test_awkward_headers_each_get_a_column(imported):
    game = imported({"u.csv": "name,,A,a,%,accept,position,def,2\nSpears,1,2,3,4,repeated-row,6,7,8,9\n"})
    names = ["column_2", "a", "a_2", "column_5", "accept", "position", "def", "column_10"]
    assert [game.column("u", name)[0] for name in names] == ["1", "2", "3", "4", "repeated-row", "6", "7", "9"]
    assert "no header above it, column B" in game.said("adapted")


def test_a_header_of_numbers_prints_as_typed(imported, build):
    game = imported({"u.xlsx": workbook(Hits=[[1, 2.5], [3, 4]])})
    assert game.column("hits", "column_2") == ["4"]
    assert "1 2.5 3 4" in pdf_text(build(game.path, "reference-sheet"))


def test_sheets_named_like_playaids_words_still_print(imported, build):
    titles = ["class", "text", "None", "2026", "con", "show", "é!", "E"]
    game = imported({"u.xlsx": workbook(**{title: [["name"], [f"row{at}"]] for at, title in enumerate(titles)})})
    text = pdf_text(build(game.path, "rulebook"))
    assert all(f"row{at}" in text for at in range(len(titles)))


def test_what_looks_like_a_formula_stays_text_even_in_a_spreadsheet_program(imported):
    cells = ["=1+1", "+A1", "@SUM(1)", "- Army", "{{ oops", "[[nowhere]]"]
    game = imported({"u.csv": "\n".join(["notes,n", *(f"{cell},1" for cell in cells)])})
    assert game.column("u", "notes") == cells
    opened = openpyxl.load_workbook(libreoffice(game.path / "tables" / "u.csv")).active
    assert [(cell.data_type, cell.value.strip()) for cell in opened["A"][1:]] == [("s", cell) for cell in cells]


def test_what_is_not_a_row_is_reported(imported):
    game = imported({"u.csv": "Units\nCosts are per base\nname,cost,move\nA,1,2\nname,cost,move\nB,2,3\n"})
    assert game.column("u", "cost") == ["1", "2"]
    assert "Costs are per base" in game.said("left-out")
    assert "header where it stands again" in game.said("left-out")


def test_totals_are_no_units(imported):
    game = imported({"u.csv": "name,cost\nA,1\nSous-total,1\nTotal Recall,2\nTOTAL :,3\n"})
    assert game.column("u", "name") == ["A", "Total Recall"]
    assert "`Sous-total` (A3), `1` (B3), `TOTAL :` (A5), `3` (B5)" in game.said("left-out")


def test_subheadings_become_a_column_that_groups_the_rows(imported, build):
    game = imported({"u.csv": "name,move,cost\nFoot\nSpears,1,2\nBows,3\nHorse,,\nKnights,5,6\n"})
    assert game.column("u", "name") == ["Spears", "Bows", "Knights"]
    assert game.column("u", "category") == ["Foot", "Foot", "Horse"]
    assert "Foot Spears 1 2 Bows 3 – Horse Knights 5 6" in pdf_text(build(game.path, "reference-sheet"))


@pytest.mark.parametrize("rows", ["A\nB,1,2", "A,1,2\nB\nC,1,2\nD\nE,1,2", "A\nB\nC,1,2", "A\nB,1,2\nC"])
def test_rows_that_are_not_yet_filled_in_stay_rows(imported, rows):
    game = imported({"u.csv": f"name,move,cost\n{rows}\n"})
    assert game.column("u", "name") == [row[0] for row in rows.split("\n")]


def test_a_header_on_two_lines_is_one(imported):
    game = imported({"u.csv": "name,Combat,,cost\n,Melee,Shooting,\nSpears,4,0,5\nBows,2,3,4\n"})
    assert game.text("tables/u.csv") == "Name,Melee,Shooting,Cost\nSpears,4,0,5\nBows,2,3,4\n"
    assert (game.text("tables/u.yaml").count("under: Combat"), game.warnings) == (2, ())


def test_one_columns_decimal_mark_settles_anothers_thousands(imported):
    game = imported({"u.xlsx": workbook(u=[["name", "cost", "pay"], ["A", "2,5", "1.200"]])})
    assert [game('u["A"].cost'), game('u["A"].pay')] == ["5/2", "1200"]


@pytest.mark.parametrize(
    ("usual", "odd", "is_told"),
    [
        ("5", "about 3", True),
        ("yes", "yes.", True),
        ("2026-03-01", "46082", True),
        ("5", "2D6", False),
        ("5", "-", False),
    ],
)
def test_a_stray_cell_that_makes_its_column_text_is_named(imported, usual, odd, is_told):
    game = imported({"u.csv": f"d6,a\n1,{usual}\n2,{odd}\n3,{usual}\n"})
    assert game.column("u", "a") == [usual, odd, usual]
    assert [(found.code, found.line) for found in game.warnings] == [("adapted", 3)] * is_told


def test_too_many_cells_are_refused(refused, monkeypatch):
    monkeypatch.setattr(given_files, "MAX_CELLS", 14)
    assert [error.code for error in refused({"u.csv": CLEAN})] == ["limit"]


AWKWARD = [*"aé=-+#|;,\"'\\{}[]<>*:%", "id", "name", "none", "null", "{{", "[[", "# accept a-b: c", "\n", " ", "3x"]
CELLS = st.lists(st.sampled_from(AWKWARD), max_size=4).map("".join)


@settings(max_examples=15)
@given(st.lists(CELLS, min_size=2, max_size=4), st.lists(st.lists(CELLS, min_size=2, max_size=2), max_size=3), CELLS)
def test_any_text_comes_through_unchanged(headers, rows, title):
    rows = [[f"{cell}z".strip() for cell in row] for row in rows]
    lines = [[title], [f"q{headers[0]}", f"w{headers[1]}", *headers[2:]], *rows]
    text = "".join(",".join('"' + cell.replace('"', '""') + '"' for cell in line) + "\n" for line in lines)
    with tempfile.TemporaryDirectory() as scratch:
        folder = write(Path(scratch), {"u.csv": f"sep=,\n{text}".encode()})
        import_files([folder / "u.csv"], folder / "game")
        first = identifier(f"q{headers[0]}")
        assert playaid.evaluate_formulas(folder / "game", [f"[its.{first} for its in u]"]) == [[r[0] for r in rows]]


def test_a_rulebook_of_many_files_lists_one_a_line(imported):
    game = imported({f"chapter-{n:02}.md": f"# Part {n}\n\nGo on.\n" for n in range(12)})
    assert game.text("game.yaml").count("\n      - chapter-") == 12
