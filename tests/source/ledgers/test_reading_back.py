"""Reading a filled ledger back: nothing is lost in silence, and its options and ids are followed."""

import shutil

import openpyxl
import pytest
from typer.testing import CliRunner

import playaid
from playaid.cli.main import app
from spreadsheets import HEADER_ROW, ID_ROW, Book, libreoffice
from support import SAMPLES, edit, write

RELEASED = SAMPLES / "released" / "format-1-ledgers"
RAID, OPTION, ENTRIES = RELEASED / "raid", RELEASED / "option-forgotten", RELEASED / "market-entries"
GOLD = ["[its.gold for its in standings]"]
# Anne pays 30 and 23, is paid 8, and has York's 5 twice. Bob pays 27 and 84, is paid 30, and has Hull's 7 twice.
MARKET_GOLD = [["165", "133", "276"]]
RENAMED = "journal: log, log.seller: vendor, gear.ho: mount, towns.York: Jorvik, purse: chest, standings.gold: coin"


@pytest.fixture
def market(tmp_path):
    return shutil.copytree(RELEASED / "market", tmp_path / "market")


@pytest.fixture(params=["now", "at the first release"])
def ledger(request, market, build, tmp_path):
    made = build(market, "ledger", fill=ENTRIES) if request.param == "now" else RELEASED / "market.xlsx"
    return Book(shutil.copyfile(made, tmp_path / "filled.xlsx"))


def gold(folder, fill, **options):
    return playaid.evaluate_formulas(folder, GOLD, fill=fill, **options)


def said(folder, fill, code, **options):
    return [its.message for its in playaid.check_rules(folder, fill=fill, **options) if its.code == code]


def test_a_whole_ledger_reads_without_a_word(market, ledger):
    saved = ledger.save()
    for path in (saved, libreoffice(saved), libreoffice(saved, "ods"), libreoffice(saved, "xls")):
        assert (gold(market, path), playaid.check_rules(market, fill=path)) == (MARKET_GOLD, []), path.suffix


def test_a_copy_with_neither_formulas_nor_formats(market, ledger, tmp_path):
    plain, saved = openpyxl.Workbook(), openpyxl.load_workbook(libreoffice(ledger.save()), data_only=True)
    for sheet in saved:
        copy = plain.create_sheet(sheet.title)
        for cell in (cell for row in sheet.iter_rows() for cell in row if cell.value is not None):
            copy.cell(cell.row, cell.column, cell.value).data_type = cell.data_type
    plain.save(path := tmp_path / "plain.xlsx")
    with_new_ids(market)
    edit(market / "game.yaml", "values:", f"renamed: {{{RENAMED}}}\nvalues:")
    assert playaid.evaluate_formulas(market, ["[its.coin for its in standings]"], fill=path) == MARKET_GOLD
    assert playaid.check_rules(market, fill=path) == []


def test_the_sheet_that_the_formulas_read_is_the_one_that_counts():
    """The backup, which comes first, has Bob hire 2 warriors where the journal has 9."""
    assert gold(RAID, RELEASED / "backup-first.xlsx") == [["45", "5", "35"]]
    assert said(RAID, RELEASED / "backup-first.xlsx", "not-carried") == [
        "The sheet “Journal backup” is a copy of “Journal”, and is not carried over. It differs in 1 typed row."
    ]


def test_a_sheet_without_its_margin_is_known_by_its_headers(build):
    assert gold(RAID, build(RAID, "ledger", fill=RELEASED / "margin-deleted.xlsx")) == [["45", "40", "35"]]


def test_each_note_in_a_released_workbook_is_told():
    found = playaid.check_rules(RAID, fill=RELEASED / "notes.xlsx")
    assert [(its.file.partition(" (")[2], its.line, "NOTE" in its.message) for its in found] == [
        (f"{sheet})", row, True)
        for sheet, row in [("How to use", 30), ("Journal", 2), ("Journal", 7), ("Standings", 16), ("Values", 6)]
    ]


@pytest.mark.parametrize(
    ("sheet", "cell"),
    [("How to use", "B40"), ("Journal", "D2"), ("Journal", "K7"), ("Standings", "B16"), ("Values", "D6"),
     ("Settings", "D7"), ("Gear", "B20"), ("Towns", "AA6"), ("Settings", "B30")],
)  # fmt: skip
def test_a_note_anywhere_is_told(market, ledger, sheet, cell):
    ledger.book[sheet][cell] = "Bob was late"
    (found,) = playaid.check_rules(market, fill=ledger.save())
    assert (found.code, "Bob was late" in found.message, cell in found.message) == ("not-carried", True, True)


def test_without_its_hidden_row_a_sheet_is_read_by_its_headings(market, ledger):
    ledger.book["Players"].delete_rows(ID_ROW)
    assert gold(market, ledger.save()) == MARKET_GOLD


def without_marks_or_header(book):
    book["Journal"].delete_rows(ID_ROW, 2)


def play_goes_on_in_a_copy(book):
    copy = book.copy_worksheet(book["Journal"])
    for row in (HEADER_ROW + 6, HEADER_ROW + 7):
        copy.cell(row, 2, row), copy.cell(row, 3, "Bob")


def headings_exchanged(book):
    book["Journal"]["C5"], book["Journal"]["D5"] = "Seller", "Player"


def an_error_in_a_cell(book):
    book["Journal"]["E7"] = "#REF!"


LOSSES = [
    (without_marks_or_header, "has lost its header, so up to 7 typed rows"),
    (play_goes_on_in_a_copy, "Only the copy has 2 typed rows"),
    (headings_exchanged, "5 typed rows cannot be placed"),
    (an_error_in_a_cell, "1 typed cell cannot be read: E7"),
    (lambda book: book["Journal"].delete_cols(4), "5 typed rows cannot be read whole"),
    (lambda book: book.remove(book["Journal"]), "1 of the sheets to fill cannot be found"),
    (lambda book: book["Towns"].delete_rows(HEADER_ROW + 1), "Rows have been deleted"),
]


@pytest.mark.parametrize(("damage", "words"), LOSSES, ids=[words for _, words in LOSSES])
def test_what_cannot_be_read_stops_the_build_until_it_is_accepted(market, ledger, damage, words, tmp_path):
    damage(ledger.book)
    command = ["build", str(market), "--fill", str(ledger.save()), "--out", str(tmp_path / "new")]
    refused = CliRunner().invoke(app, command)
    assert (refused.exit_code, words in refused.stderr, "--accept-loss" in refused.stderr) == (1, True, True)
    assert not (tmp_path / "new").exists()
    accepted = CliRunner().invoke(app, [*command, "--accept-loss"])
    assert (accepted.exit_code, words in accepted.stderr) == (0, True), accepted.stderr


def test_rows_that_the_rules_cannot_hold_are_counted_and_may_be_left_out(market, ledger):
    edit(market / "tables" / "gear.csv", "ho,Horse,10\n", "")
    saved = ledger.save()
    assert said(market, saved, "lost-entries") == ["2 typed rows cannot be read or placed under these rules."]
    assert playaid.evaluate_formulas(market, ["[e.turn for e in journal]"], fill=saved, accept_loss=True) == [
        ["1", "2", "3"]
    ]


def test_a_table_that_no_workbook_holds_any_more(market, ledger, build):
    edit(market / "game.yaml", "[players, journal, towns, standings]", "[players, journal]")
    with pytest.raises(playaid.PlayaidError, match="No workbook has a sheet for `towns` now, so 2 typed rows"):
        build(market, "ledger", fill=ledger.save())


def test_a_cell_that_was_emptied_stays_empty(market, build):
    edit(market / "tables" / "towns.yaml", "tax: {type: integer,", "tax: {type: integer, default: 0,")
    book = Book(build(market, "ledger", fill=ENTRIES))
    book.type_row("towns", 3, tax=None)
    assert book.recalculate().shown("standings", 2, "gold") == 133 - 14
    again = build(market, "ledger", fill=book.save())
    assert gold(market, book.save()) == gold(market, again) == [["165", "119", "276"]]


def with_new_ids(market):
    (market / "tables" / "journal.yaml").rename(market / "tables" / "log.yaml")
    for name in ("tables/log.yaml", "tables/standings.yaml", "game.yaml", "tables/gear.csv", "tables/towns.csv"):
        text = (market / name).read_text(encoding="utf-8")
        for old, new in ("journal", "log"), ("seller", "vendor"), ("ho,Horse", "mount,Steed"), ("York", "Jorvik"):
            text = text.replace(old, new)
        write(market, {name: text.replace("purse", "chest").replace("  gold:", "  coin:")})


def test_new_ids_are_followed_once_the_author_names_them(market, ledger, build):
    saved, coins = ledger.save(), ["[its.coin for its in standings]"]
    with_new_ids(market)
    assert len(said(market, saved, "lost-entries")) == 3
    edit(market / "game.yaml", "values:", f"renamed: {{{RENAMED}}}\nvalues:")
    for fill in (saved, ENTRIES, build(market, "ledger", fill=saved)):
        assert playaid.evaluate_formulas(market, coins, fill=fill) == MARKET_GOLD
    edit(market / "game.yaml", "wage: 5", "wage: 6")
    built = playaid.build_documents(market, market.parent / "new", fill=saved)
    assert built.changes[0] == "Standings, Anne: Coin 165 → 160"


@pytest.fixture(params=["now", "at the first release"])
def dear(request, build, tmp_path):
    """The rule set, and a workbook built `--with dear`."""
    folder = shutil.copytree(OPTION / "v1", tmp_path / "v1")
    write(folder, {"amendments/cheap/game.yaml": "title: Cheap\nkind: optional\nvalues: {wage: 1}"})
    write(folder, {"amendments/free/game.yaml": "title: Free\nkind: optional\nvalues: {left: =budget + wage}"})
    if request.param == "now":
        return folder, build(folder, "ledger", fill=OPTION / "ledger.xlsx", amendments=["dear"])
    return folder, OPTION / "ledger.xlsx"


def test_a_workbook_remembers_its_options(dear, tmp_path):
    folder, ledger = dear
    result = CliRunner().invoke(app, ["eval", str(folder), "left", "--fill", str(ledger)])
    assert (result.stdout, "built with `dear`, so it is applied" in result.stderr) == ("47\n", True)
    (again,) = playaid.build_documents(folder, tmp_path / "again", fill=ledger).files
    assert Book(again).recalculate().result("total", "rest") == 47


@pytest.mark.parametrize(
    ("options", "left"), [(["--without", "dear"], "59"), (["--with", "cheap"], "71"), (["--with", "free"], "109")]
)
def test_the_referee_may_say_otherwise(dear, options, left):
    result = CliRunner().invoke(app, ["eval", str(dear[0]), "left", "--fill", str(dear[1]), *options])
    assert result.stdout == f"{left}\n"


def test_an_option_that_is_gone_is_never_passed_over_in_silence(dear):
    folder, ledger = dear
    shutil.rmtree(folder / "amendments" / "dear")
    assert ["dear" in its.lower() for its in said(folder, ledger, "remembered-option")] == [True]
    assert not [its for its in playaid.check_rules(folder, fill=ledger, without=["dear"]) if its.severity == "error"]


def test_a_released_workbook_names_its_option_even_without_its_first_lines(tmp_path):
    book = openpyxl.load_workbook(OPTION / "ledger.xlsx")
    book["How to use"]["B3"] = None
    book.save(tmp_path / "ledger.xlsx")
    assert playaid.evaluate_formulas(OPTION / "v1", ["left"], fill=tmp_path / "ledger.xlsx") == ["47"]
