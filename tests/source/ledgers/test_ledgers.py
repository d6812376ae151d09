"""A filled ledger: read back, moved to new rules, and never lost."""

import pytest
from typer.testing import CliRunner

import playaid
from playaid.build.editions import Editions
from playaid.cli.main import app
from playaid.source.locations import Location
from spreadsheets import HEADER_ROW, Book, libreoffice, type_entries
from support import FORD, SAMPLES, edit, pdf_text, where, write

CAMPAIGN = SAMPLES / "campaigns" / "ford"
EVERYTHING = ["show(players)", 'show(journal, "turn", "action", "player", "opponent", "troop")']


@pytest.fixture
def ledger(ford, build):
    """Half a campaign, typed in."""
    book = Book(build(ford, "ledger"))
    type_entries(book, Editions(Location(ford), fill=CAMPAIGN).main)
    return book


def rows_in(folder, fill):
    return playaid.evaluate_formulas(folder, EVERYTHING, fill=fill)


@pytest.mark.parametrize("saved_by", ["openpyxl", "xlsx", "ods"])
def test_a_campaign_moves_to_new_rules_and_loses_nothing(ford, ledger, saved_by, tmp_path):
    old = ledger.save("ledger.xlsx")
    old = old if saved_by == "openpyxl" else libreoffice(old, saved_by).replace(old.with_suffix(f".{saved_by}"))
    before = old.read_bytes()
    edit(ford / "tables" / "troops.csv", "Archers,2,4", "Archers,2,9")
    edit(ford / "game.yaml", '"1.0"', '"1.1"')
    built = playaid.build_documents(ford, tmp_path / "out", only=["ledger", "report"], fill=old)
    new, report = built.files
    assert (new, old.read_bytes()) == (old.with_name("ledger-1.1.xlsx"), before)
    assert built.changes == ("Standings, Red: Gold 80 → 75",)
    assert [found.code for found in built.warnings] == ["past-turns"]
    assert rows_in(ford, new) == rows_in(FORD, CAMPAIGN)
    assert "Red 75 2 Archers" in pdf_text(report)
    book = Book(new)
    book.type_row("journal", 40, turn=3, action="Wins a battle", player="Blue", opponent="Red")
    assert [book.recalculate().shown("standings", at, "gold") for at in (1, 2)] == [55, 19]


def test_it_reads_back_after_labels_language_and_column_order_change(ford, ledger):
    saved = ledger.save()
    edit(ford / "game.yaml", "language: en", "language: fr")
    edit(ford / "tables" / "actions.csv", "Hires troops", "Recrute")
    edit(ford / "tables" / "troops.csv", "bow,Archers", "bow,Knights")
    edit(ford / "tables" / "troops.csv", "knight,Knights", "knight,Chevaliers")
    edit(
        ford / "tables" / "journal.yaml",
        "  turn: integer\n  action: actions\n",
        "  action: actions\n  turn: {type: integer, label: Player}\n",
    )
    assert rows_in(ford, saved) == rows_in(FORD, CAMPAIGN)


def test_a_row_that_the_new_rules_cannot_hold_stops_the_move(ford, ledger, build):
    saved = ledger.save()
    edit(ford / "tables" / "troops.csv", "bow,Archers,2,4,Shoot before the lines meet.\n", "")
    with pytest.raises(playaid.PlayaidError, match=r"typed.xlsx \(Journal\):\d+: error: .*no row `bow`"):
        build(ford, "ledger", fill=saved)


@pytest.mark.parametrize("options", [[], ["--force"]])
def test_a_workbook_that_someone_has_typed_in_is_never_replaced(ford, ledger, options, tmp_path):
    saved = ledger.save("ledger.xlsx")
    before = saved.read_bytes()
    result = CliRunner().invoke(app, ["build", str(ford), "--only", "ledger", "--out", str(tmp_path / "out"), *options])
    assert (result.exit_code, "--fill" in result.stderr, saved.read_bytes()) == (0, True, before)


def test_a_blank_build_does_not_replace_one_that_was_built_filled(ford, build, tmp_path):
    path = build(ford, "ledger", fill=CAMPAIGN)
    assert playaid.build_documents(ford, tmp_path / "out", only=["ledger"]).files == ()
    assert rows_in(ford, path) == rows_in(FORD, CAMPAIGN)


def test_wrong_cells_and_warnings_are_listed_by_sheet_and_row(ford, ledger):
    ledger.type_row("journal", 20, turn="x", action="Hires troops", player="Purple", troop="Spears")
    ledger.type_row("players", 3, name="Green")
    for at in range(11, 16):
        ledger.type_row("journal", at, turn=3, action="Hires troops", player="Green", troop="Knights")
    found = playaid.check_rules(ford, fill=ledger.save())
    assert [(its.code, its.file.rpartition("/")[2], its.line) for its in found] == [
        ("lost-entries", "typed.xlsx", 1),
        ("rule-warning", "typed.xlsx (Journal)", HEADER_ROW + 15),
        ("bad-cell", "typed.xlsx (Journal)", HEADER_ROW + 20),
        ("unknown-row", "typed.xlsx (Journal)", HEADER_ROW + 20),
    ]


def test_what_cannot_be_carried_is_told(ford, ledger):
    ledger.book.create_sheet("My notes")["A1"] = "Red owes me a drink"
    ledger.cell("journal", 2, "gold").value = 1000
    ledger.cell("journal", 3, "balance").value = "=7*6"
    ledger.type(ledger.cell("troops", 1, "cost"), 2)
    ledger.sheet("table", "players")["AZ7"] = "is often late"
    lost = [found.message for found in playaid.check_rules(ford, fill=ledger.save()) if found.code == "not-carried"]
    assert lost == [
        "The formula of `gold` was overwritten with 1000.",
        "The formula of `balance` was overwritten with =7*6.",
        "The sheet “My notes” is not one of playaid's, and is not carried over.",
        "“is often late”, in AZ7, is not carried over.",
        "A rule was changed here from 6 to 2. That is not carried over.",
    ]


def test_rows_past_the_end_are_flagged_and_carried(ford, ledger, build):
    journal = ledger.sheet("table", "journal")
    for column, value in zip("BCDE", [9, "Wins a battle", "Blue", "Red"], strict=True):
        journal[f"{column}{HEADER_ROW + 201}"] = value
    assert "“Journal” is full" in ledger.recalculate().banner
    saved = ledger.save()
    assert where(playaid.check_rules(ford, fill=saved))[-1][0] == "outside-ledger"
    assert Book(build(ford, "ledger", fill=saved, warnings=None)).recalculate().shown("standings", 2, "gold") == 19


def test_a_journal_that_is_nearly_full_is_made_longer(ford, build, tmp_path):
    rows = "turn,action,player,opponent\n" + "1,win,Red,Red\n" * 190
    book = Book(build(ford, "ledger", fill=write(tmp_path / "fill", {"players.csv": "name\nRed", "journal.csv": rows})))
    book.type_row("journal", 237, turn=2, action="Wins a battle", player="Red")
    assert book.recalculate().shown("standings", 1, "wins") == 191


def test_ticks_entry_columns_and_settings_read_back(rule_set, build):
    files = {
        "game.yaml": """
            title: T
            values:
              budget: {value: 10, entry: yes}
              kept: {value: 5, entry: yes}
            documents: {book: workbook}
            """,
        "tables/gear.csv": "id,name,cost\nsh,Shield,1\nbw,Bow,2\nbw2,Bow,3\n",
        "tables/gear.yaml": "columns:\n  banned: {type: boolean, entry: yes}",
        "tables/units.yaml": """
            blank_rows: 3
            columns:
              kit: [gear]
              left: =budget + kept - sum(g.cost for g in kit if not g.banned)
            """,
    }
    folder = rule_set(files)
    book = Book(build(folder, "book"))
    book.type_row("units", 2, kit=["Shield", "Bow (bw2)"])
    book.type_row("gear", 1, banned="oui")
    book.type_form("settings", budget=20)
    assert book.recalculate().shown("units", 2, "left") == 22
    edit(folder / "game.yaml", "value: 5", "value: 6")
    formulas = ["units[1].kit", "[g for g in gear if g.banned]", "budget", "kept"]
    assert playaid.evaluate_formulas(folder, formulas, fill=book.save()) == [["sh", "bw2"], ["sh"], "20", "6"]
    edit(folder / "game.yaml", "value: 10, entry: yes", "value: 10")
    edit(folder / "tables" / "gear.yaml", "{type: boolean, entry: yes}", "=False")
    lost = {found.message for found in playaid.check_rules(folder, fill=book.save()) if found.code == "lost-entries"}
    assert lost == {
        "Users no longer fill in the value `budget`, so 1 typed cell cannot be placed.",
        "Users no longer fill in `gear`, so 1 typed row cannot be placed.",
    }


def test_a_row_that_only_the_sheet_leaves_out_is_told(ford, ledger):
    ledger.type_row("journal", 20, turn=3, action="Wins a battle", player="Réd", opponent="Blue")
    assert [(its.code, its.line) for its in playaid.check_rules(ford, fill=ledger.save())] == [("outside-ledger", 25)]


@pytest.mark.parametrize(("content", "code"), [(b"not a workbook", "unreadable-file"), (None, "bad-fill")])
def test_a_file_that_is_no_ledger(ford, ledger, content, code):
    del ledger.book["playaid"]
    saved = ledger.save()
    saved.write_bytes(content or saved.read_bytes())
    assert [found.code for found in playaid.check_rules(ford, fill=saved)] == [code]
