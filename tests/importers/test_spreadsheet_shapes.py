"""Headers, merged cells and several tables on a sheet; and that what is left out is said."""

import csv
import io
import random
import re

import pytest
import yaml
from openpyxl.comments import Comment
from openpyxl.utils import range_boundaries
from xlsxwriter import Workbook

from importers.workbooks import merging, saved_as, workbook
from playaid.base.diagnostics import Findings
from playaid.importers.rule_set_files import table_files
from playaid.importers.spreadsheets import Spreadsheets
from playaid.source.files import Folder
from support import pdf_text, write

WEAPONS = [
    ["Weapons of the marsh"],
    ["Weapon", "Range", None, "Cost", "Odds", "Draft"],
    [None, "Near", "Far"],
    [None, None, None, "(pts)"],
    ["Thrown"],
    ["Sling", "4+", None, 2, 0.25, "old"],
    ["Javelin", "3+", "6+", None, 0.5],
    ["Bows"],
    ["Longbow", "3+", "4+", "=1/0", 0.75],
    ["Crossbow", "2+", "5+", 7, 1],
]


def dress(book):
    merging("A1:F1", "A2:A3", "B2:C2", "D2:D3", "E2:E3", "F2:F3", "A5:F5", "B6:C6", "D6:D7", "A8:F8")(book)
    sheet = book.worksheets[0]
    for row in (6, 7, 9, 10):
        sheet.cell(row, 5).number_format = "0%"
    sheet["A6"].comment, sheet["A7"].hyperlink = Comment("Ask Anne", "Bo"), "https://example.org/javelin"
    sheet.row_dimensions[10].hidden = sheet.column_dimensions["F"].hidden = True


@pytest.mark.parametrize("suffix", ["xlsx", "xls", "ods"])
def test_a_sheet_as_a_club_dresses_it(imported, build, tmp_path, suffix):
    game = imported([saved_as(suffix, workbook(dress, Arms=WEAPONS), tmp_path)])
    assert game.text("tables/arms.csv").splitlines() == [
        "Weapon,Near,Far,Cost,Odds,Draft,Category",
        "Sling,4+,4+,2,25%,old,Thrown",
        "Javelin,3+,6+,2,50%,,Thrown",
        "Longbow,3+,4+,,75%,,Bows",
        "Crossbow,2+,5+,7,100%,,Bows",
    ]
    settings = yaml.safe_load(game.text("tables/arms.yaml"))
    near, far, cost = (settings["columns"][name] for name in ("near", "far", "cost"))
    assert [settings["title"], near["under"], far["under"], cost["unit"]] == [WEAPONS[0][0], "Range", "Range", "pts"]
    assert all(its in game.said("left-out") for its in (": D9.", "`Ask Anne` (A6)", "example.org/javelin` (A7)"))
    assert all(its in game.said("adapted") for its in ("filtered out: 10.", "`Draft` (F)"))
    assert "old" not in pdf_text(build(game.path, "rulebook"))


def read(tmp_path, name, data):
    """The files and the warnings, without the time that trying cards takes."""
    write(tmp_path, {name: data})
    spreadsheets = Spreadsheets([], findings := Findings())
    spreadsheets.read(Folder(tmp_path, tmp_path), name)
    files = {path: its for table in spreadsheets.tables("en") for path, its in table_files(table, "en").items()}
    return {path[7:]: its.decode("utf-8-sig") for path, its in files.items()}, [its.message for its in findings]


def rows_read(tmp_path, text):
    files, _ = read(tmp_path, "u.csv", text.replace("/", "\n"))
    return ["/".join(its.splitlines()) for name, its in files.items() if name.endswith(".csv")]


@pytest.mark.parametrize(
    ("text", "tables"),
    [
        ("Name,Cost/A,1/B,2//Weapons/Arm,Range/Bow,30", ["Name,Cost/A,1/B,2", "Arm,Range/Bow,30"]),
        ("Name,Cost,,Arm,Range/A,1,,Bow,30/B,2/C,3", ["Name,Cost/A,1/B,2/C,3", "Arm,Range/Bow,30"]),
        ("Name,Cost,,Move,Save/A,1,,3,4/B,2", ["Name,Cost,Move,Save/A,1,3,4/B,2,,"]),
        ("Name,Cost/A,1/B,2//Hero,varies/C,3", ["Name,Cost/A,1/B,2/Hero,varies/C,3"]),
        ("Foot/Name,Cost/A,1//Horse/Name,Cost/B,2", ["Name,Cost,Category/A,1,Foot/B,2,Horse"]),
        ("Author:,Anne/Name,Cost,Move/A,1,2/B,2,3", ["Name,Cost,Move/A,1,2/B,2,3"]),
        ("Deck,Spring//Name,Cost,Move/A,1,2/B,2,3", ["Name,Cost,Move/A,1,2/B,2,3"]),
        (",Foot,Horse//Open,slow,fast/Wood,slow,no", ["Column 1,Foot,Horse/Open,slow,fast/Wood,slow,no"]),
        ("Name,Type//A,Foot,fast/B,Foot/C,Horse", ["Name,Type,Column 3/A,Foot,fast/B,Foot,/C,Horse,"]),
        ("1-2,Miss/3,Hit/4+,Kill", ["Column 1,Column 2/1-2,Miss/3,Hit/4+,Kill"]),
        ("Name,Move,Cost/,inches,gp/A,1,2", ["Name,Move,Cost/A,1,2"]),
        ("```csv/Name,Move,Size/A,15 cm,2 x/B &amp; C,5cm,3 x/```", ["Name,Move,Size/A,15,2 x/B & C,5,3 x"]),
        ("Name,Qty/Total,7/A,2/B,5", ["Name,Qty/A,2/B,5"]),
        ("Name,Cost/A,1/B,2/,3", ["Name,Cost/A,1/B,2"]),
        ("Name,Cost/A,1/B,2/Total cards,3/* per base", ["Name,Cost/A,1/B,2"]),
        ("Name,Cost/A,1/B,2/Total War,4", ["Name,Cost/A,1/B,2/Total War,4"]),
    ],
)
def test_which_lines_are_rows_of_which_table(tmp_path, text, tables):
    assert rows_read(tmp_path, text) == tables


def test_numbers_under_a_merged_header_are_headers_too(tmp_path):
    rows = [["Weapon", "Range"], [None, 10, 20], ["Bow", 3, 4], ["Sling", 4, 5]]
    files, _ = read(tmp_path, "u.xlsx", workbook(merging("B1:C1"), u=rows))
    assert files["u.csv"] == "Weapon,range_10,range_20\nBow,3,4\nSling,4,5\n"
    assert 'range_20: {type: number, label: "20", under: Range}' in files["u.yaml"]


def test_a_header_that_could_be_a_row_is_named(tmp_path):
    assert read(tmp_path, "u.csv", "Turns,6\nPoints,200\n")[1] == ["Took `Turns`, `6` for the header."]


def test_a_first_row_of_words_is_no_part_of_a_merged_header(tmp_path):
    rows = [["Weapon", "Effect"], ["Bow", "Pierce", "Slow"], ["Sling", "4+", "Fast"]]
    files, _ = read(tmp_path, "u.xlsx", workbook(merging("B1:C1"), u=rows))
    assert files["u.csv"].splitlines()[1:] == ["Bow,Pierce,Slow", "Sling,4+,Fast"]


def test_a_second_line_of_a_header_may_stand_over_dashes(tmp_path):
    rows = [["Weapon", "Range"], ["Name", "Near", "Far"], ["Bow", "3+", "-"], ["Sling", "4+", "-"]]
    assert read(tmp_path, "u.xlsx", workbook(merging("B1:C1"), u=rows))[0]["u.yaml"].count("under: Range") == 2


def test_copies_that_a_merge_would_double_are_told(tmp_path):
    rows = [["Name", "Qty", "Effect"], ["Fire", 3, "Burns"], [None, None, "Lights"], ["Ice", 2, "Chills"]]
    _, warnings = read(tmp_path, "u.xlsx", workbook(merging("A2:A3", "B2:B3"), u=rows))
    assert "The name and the copies of `Fire` are merged over several rows. Each row has that many cards." in warnings


def test_a_merged_cell_over_the_columns_of_a_matrix_is_their_heading(tmp_path):
    rows = [[None, "Defender"], [None, "Foot", "Horse"], ["Foot", 0, -1], ["Horse", 1, 0]]
    files, _ = read(tmp_path, "u.xlsx", workbook(merging("B1:C1"), u=rows))
    assert files["u.yaml"].count("under: Defender") == 2


def test_a_table_of_odds_makes_no_cards(imported):
    game = imported({"u.csv": "Die,1:2,1:1\n1,AE,AR\n2,AR,DR\n3,DR,DE\n"})
    assert "kind: cards" not in game.text("game.yaml")


@pytest.mark.parametrize("header", ["Name,Qtés,Cost", "Name,Qty,Cost\n,(cards),pts", "Name,Deck,\n,Qty,Cost"])
def test_copies_however_their_header_is_dressed(imported, header):
    assert "copies: qt" in imported({"u.csv": f"{header}\nElf,3,1\nOrc,2,2\n"}).text("game.yaml")


@pytest.mark.parametrize("rows", ["Elf,0\nOrc,0", "Elf,2000\nOrc,4000", "Elf,1-3\nOrc,2-6"])
def test_a_quantity_that_gives_no_copies_is_told(imported, rows):
    assert "Did not take `Qty`" in imported({"u.csv": f"Name,Qty\n{rows}\n"}).said("adapted")


def test_what_lies_over_the_cells_is_named(tmp_path):
    with Workbook(data := io.BytesIO()) as book:
        sheet, chart = book.add_worksheet("u"), book.add_chart({"type": "bar"})
        sheet.write_row("A1", ["name", "cost"])
        sheet.write_row("A2", ["Elf", 2])
        chart.add_series({"values": "=u!$B$2:$B$2"})
        sheet.insert_chart("D1", chart)
        sheet.insert_textbox("D9", "Elves never rout")
        sheet.set_footer("&LSpring edition&RPage &P")
    assert read(tmp_path, "u.xlsx", data.getvalue())[1] == [
        "Left out a text box: `Elves never rout`.",
        "Left out a page header or footer: `Spring edition`.",
        "Left out a chart.",
    ]


class Mess:
    """A sheet in which every word and number is different."""

    def __init__(self, seed):
        self.random, self.rows, self.tokens = random.Random(seed), [], iter(range(10_000, 99_999, 7))
        for _ in range(self.random.randint(1, 3)):
            self.add_table()

    def word(self):
        return "".join(chr(ord("a") + int(digit)) for digit in str(next(self.tokens))) + "z"

    def words(self):
        return " ".join(self.word() for _ in range(self.random.choice([1, 1, 2, 12, 200])))

    def cell(self, usual):
        odd = [
            lambda: None,
            lambda: "#REF!",
            self.words,
            self.tokens.__next__,
            lambda: "Total",
            lambda: f"({self.word()})",
        ]
        return self.random.choice(odd)() if self.random.random() < 0.25 else usual()

    def add_table(self):
        kinds = [self.word, *self.random.choices([self.tokens.__next__, self.word, self.words, lambda: None], k=4)]
        header = [self.word if kind() else kind for kind in kinds]
        extras = [[], [], [self.words], [self.word, self.words], header, [lambda: "Total", *kinds[1:]]]
        lines = [*self.random.sample(extras, self.random.randint(0, 3)), header]
        lines += (self.random.choice(extras) if self.random.random() < 0.3 else kinds for _ in range(7))
        self.rows += [[self.cell(kind) for kind in line] for line in lines]
        self.rows += [self.random.choice(self.rows)]

    def dress(self, book):
        sheet = book.worksheets[0]
        for row in self.random.sample(range(1, len(self.rows), 2), 3):
            column, down, across = self.random.randint(1, 4), self.random.randint(0, 1), self.random.randint(0, 4)
            sheet.merge_cells(None, row, column, row + down, column + across)
            sheet.cell(row, column).comment = Comment(self.words(), "")
        self.rows = list(sheet.values)
        self.comments = [(its.row, its.column, its.comment.text) for line in sheet for its in line if its.comment]


def is_named(row, column, warnings):
    """By a warning that gives places because the words are too many."""
    areas = (its for text in warnings if "…`" in text for its in re.findall(r"\b[A-Z]\d+(?::[A-Z]\d+)?", text))
    return any(
        left <= column <= right and top <= row <= bottom for left, top, right, bottom in map(range_boundaries, areas)
    )


@pytest.mark.parametrize("seed", range(60))
def test_each_word_and_number_is_in_the_result_or_in_a_warning(tmp_path, seed):
    mess = Mess(seed)
    if seed % 3:
        csv.writer(text := io.StringIO(), delimiter=";").writerows(mess.rows)
        files, warnings, mess.comments = *read(tmp_path, "u.csv", f"sep=;\n{text.getvalue()}"), []
    else:
        files, warnings = read(tmp_path, "u.xlsx", workbook(mess.dress, u=mess.rows))
    said = set(re.findall(r"[a-z]+|\d+", " ".join([*files.values(), *warnings]).lower()))
    cells = [(row, column, its) for row, line in enumerate(mess.rows, 1) for column, its in enumerate(line, 1)]
    unsaid = [its for its in cells + mess.comments if set(re.findall(r"[a-j]{5}z|\d{5}", str(its[2]))) - said]
    assert [its for its in unsaid if not is_named(*its[:2], warnings)] == []
