"""A rule set's own tables, with what clubs leave in them."""

import struct
from pathlib import Path

import pytest

from importers.workbooks import merging, saved_as, workbook
from playaid import PlayaidError, check_rules, evaluate_formulas
from playaid.importers.club_files import import_files
from playaid.source.formats.zip_files import zipped
from support import pdf_text, write

SAMPLES = Path(__file__).parents[2] / "samples" / "imports"
UNITS = [["name", "cost", "notes"], ["Scout", 2, "Quick"], ["Guard", 5, "Slow"]]
COSTS = ["[its.cost for its in t]"]


def found_in(folder, **options):
    return [(its.severity, its.code, its.line) for its in check_rules(folder, **options)]


def test_a_hand_of_cards_is_no_sum():
    assert found_in(SAMPLES / "false-sum") == []


@pytest.mark.parametrize("sentence", ["A roll of 654 = 6 + 5 + 4.", "Rank 9 = a 12 (8 + 4).", "2 + 2 = 3-card hand"])
def test_nor_is_another_number_that_a_sum_explains(rule_set, sentence):
    assert found_in(rule_set({"rules.md": sentence})) == []


@pytest.mark.parametrize("sample", ["thousands-points", "extra-sheet"])
def test_the_samples_spears_cost_1200(sample):
    assert (evaluate_formulas(SAMPLES / sample, ['units["Spears"].cost']), found_in(SAMPLES / sample)) == (["1200"], [])


def test_a_point_that_nothing_settles_is_named_where_decimals_take_a_comma(rule_set):
    folder = rule_set({"game.yaml": "title: T\nlanguage: fr", "tables/t.csv": "name,cost\nA,1.200\n"})
    assert (evaluate_formulas(folder, COSTS), found_in(folder)) == ([["6/5"]], [("warning", "ambiguous-cell", 2)])


def test_a_rules_number_in_another_column_does_not_make_a_french_decimal_a_thousand(rule_set):
    folder = rule_set({"game.yaml": "title: T\nlanguage: fr", "tables/t.csv": "name;cost;rule\nA;1,125;6.2\n"})
    assert evaluate_formulas(folder, COSTS) == [["9/8"]]


def test_two_sheets_that_could_be_the_table_are_still_a_doubt(rule_set):
    (found,) = check_rules(rule_set({"tables/t.xlsx": workbook(Old_guard=UNITS, Levy=UNITS, Notes=UNITS)}))
    assert (found.code, found.message.endswith("Old_guard, Levy.")) == ("ambiguous-sheet", True)


def test_each_error_is_told_at_its_cell_and_nothing_follows_from_it(rule_set):
    rows = [*UNITS, ["Elf", "#REF!", "Shy", None, "#N/A"], ["Orc", 3, "#N/A"], ["Imp", "=B2"]]
    files = {"tables/t.xlsx": workbook(t=rows), "tables/t.yaml": "columns: {twice: =cost * 2}"}
    folder = rule_set(files | {"rules.md": "{{ t }}\n\n{{ sum(its.twice for its in t) }}"})
    assert found_in(folder) == [("error", "bad-cell", 4), ("warning", "bad-cell", 5), ("error", "bad-cell", 6)]


@pytest.mark.parametrize("suffix", ["csv", "xls"])
def test_an_error_that_never_stopped_a_build_is_a_blank_with_a_warning(rule_set, tmp_path, suffix):
    data = saved_as(suffix, workbook(t=[*UNITS, ["Elf", "=1/0"]]), tmp_path).read_bytes()
    folder = rule_set({f"tables/t.{suffix}": data})
    assert (evaluate_formulas(folder, COSTS), found_in(folder)) == ([["2", "5", None]], [("warning", "bad-cell", 4)])


def test_a_line_of_units_is_no_row(rule_set, build):
    folder = rule_set({"tables/t.csv": "name,move,cost\n,cm,(pts)\nScout,15,2\n"})
    assert evaluate_formulas(folder, COSTS) == [["2"]]
    assert all(unit in pdf_text(build(folder, "rulebook")) for unit in ("(cm)", "(pts)"))


@pytest.mark.parametrize("row", ["Hero,cm,varies", ",X,X", "Gold,(any),(any)"])
def test_a_first_row_of_words_is_still_a_row(rule_set, row):
    folder = rule_set({"tables/t.csv": f"unit,move,cost\n{row}\nScout,15,2\n"})
    assert evaluate_formulas(folder, ["len(t)"]) == ["2"]


@pytest.mark.parametrize(
    "rows",
    [
        "AE,DR,G/1,2,3",
        "PA,-,-/1,2,3",
        "Pas,Trot,Galop/1,2,3",
        "M,,/2L,3,4",
        "Unit,M,M/Hero,6,12",
        "Gold,,/10 arrows,3,4",
        "(none),,/1st Foot,3,4",
        "(none),(free),/Sword,3,4",
        ",(none),(free)/,Sword,3",
        ",(start),/A,turn 2,3",
        ",Gold,/A,10 crowns,3",
        "(leader),(reroll),/1,Miss,Hit",
    ],
)
def test_a_first_row_that_only_sounds_like_units_is_a_row(rule_set, rows):
    assert evaluate_formulas(rule_set({"tables/t.csv": f"a,b,c/{rows}".replace("/", "\n")}), ["len(t)"]) == ["2"]


@pytest.mark.parametrize(
    "rows", ["cm,pts,/1,2,3", "Units,cm,pts/A,1,2", ",cm,cm/A,1,-", ",cm,cm/A,1,", ",inches,D6/A,6,4+"]
)
def test_units_are_known_over_dashes_blanks_and_codes(rule_set, rows):
    assert evaluate_formulas(rule_set({"tables/t.csv": f"a,b,c/{rows}".replace("/", "\n")}), ["len(t)"]) == ["1"]


def test_an_empty_row_under_the_header_loses_no_row(rule_set):
    folder = rule_set({"tables/t.csv": ",Foot,Horse\n\nOpen,slow,fast\nWood,slow,no\nHill,slow,slow\n"})
    assert evaluate_formulas(folder, ["[its.horse for its in t]"]) == [["fast", "no", "slow"]]


def test_a_row_with_a_cell_too_many_never_becomes_the_header(rule_set):
    folder = rule_set({"tables/t.csv": "name,kind\nA,foot\n\nB,horse,fast\nC,foot,slow\n"})
    assert found_in(folder) == [("error", "ragged-row", 4), ("error", "ragged-row", 5)]


@pytest.mark.parametrize(
    "sheets", [{"Settings": UNITS, "Intro": [["Hello"]]}, {"Names": [["name"], ["Elf"], ["Orc"]], "Lookup": UNITS}]
)
def test_a_sheet_is_not_chosen_on_a_poor_guess(rule_set, sheets):
    assert found_in(rule_set({"tables/t.xlsx": workbook(**sheets)})) == [("error", "ambiguous-sheet", 1)]


@pytest.mark.parametrize(
    "rows",
    [
        "Light,-1/Heavy,-2/Total,-4",
        "Partial,1/Total,2/None,0",
        "Marne,1914/Ypres,1915/Somme,1916",
        "Draw,0/Minor victory,1/Major victory,2/Total victory,3",
    ],
)
def test_a_row_may_really_be_called_total(rule_set, rows):
    assert found_in(rule_set({"tables/t.csv": f"name,value/{rows}".replace("/", "\n")})) == []


@pytest.mark.parametrize(
    ("last", "is_told"), [("TOTAL,9", True), ("Total points,7", True), (",7", True), ("Total War,9", False)]
)
def test_a_totals_row_is_told_and_stays_a_row(rule_set, last, is_told):
    folder = rule_set({"tables/t.csv": f"unit,cost\nScout,2\nGuard,5\n{last}\n"})
    assert found_in(folder) == [("warning", "totals-row", 4)] * is_told
    assert evaluate_formulas(folder, ["len(t)"]) == ["3"]


def test_merged_cells_are_told_and_keep_their_results(rule_set):
    folder = rule_set({"tables/t.xlsx": workbook(merging("A1:C1", "B3:B4"), t=[["Units"], *UNITS])})
    assert (evaluate_formulas(folder, COSTS), found_in(folder)) == ([["2", None]], [("warning", "merged-cells", 3)])


def locked(suffix, folder):
    """With the mark that each format gives a locked file."""
    if suffix == "xls":
        opening, password = struct.pack("<3H", 0xE1, 2, 1200), struct.pack("<3H", 0x2F, 2, 1)
        return saved_as("xls", workbook(t=UNITS), folder).read_bytes().replace(opening, password)
    if suffix == "ods":
        return zipped({"META-INF/manifest.xml": b"<manifest><encryption-data/></manifest>", "encrypted-package": b"?"})
    return b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1" + bytes(600) + "EncryptedPackage".encode("utf-16-le")


@pytest.mark.parametrize("suffix", ["xlsx", "xls", "ods"])
def test_a_locked_workbook_is_called_that(rule_set, tmp_path, suffix):
    data = locked(suffix, tmp_path)
    given = write(tmp_path / "given", {f"t.{suffix}": data}) / f"t.{suffix}"
    with pytest.raises(PlayaidError) as refused:
        import_files([given], tmp_path / "new")
    filled = check_rules(rule_set({"tables/log.yaml": "blank_rows: 3\ncolumns: {a: text}"}), fill=given)
    found = [*refused.value.diagnostics, *filled, *check_rules(rule_set({f"tables/t.{suffix}": data}))]
    assert [its.message for its in found] == ["This workbook is locked with a password."] * 3
