"""A workbook in a user's hands."""

import zipfile

import openpyxl
import pytest

from playaid import PlayaidError
from spreadsheets import ENGINES, HEADER_ROW, Book
from support import FORD, edit, where, write

NAMES = ["=1+1", "A*", "AB", "<Nains>", "-3", "3", "~?"]


def test_results_are_stored_with_the_formulas(build, tmp_path):
    fill = write(tmp_path / "fill", {"roster.csv": "troop,elements\nspear,10\nknight,10"})
    path = build(FORD, "tracker", fill=fill, warnings=["rule-warning"])
    cell, stored = Book(path).lines("army", "points")[0], openpyxl.load_workbook(path, data_only=True)
    assert cell.value.startswith("=")
    assert stored["Army total"][cell.coordinate].value == 170
    assert stored["Army roster"]["B3"].value == "Points: 170     The army is over 100 points."


@pytest.mark.parametrize("engine", ENGINES)
def test_a_house_rule_changes_the_results(build, engine):
    book = Book(build(FORD, "tracker"))
    book.type_row("roster", 1, troop="Knights", elements=10)
    book.type_form("combat", troop="Spears", situation=["Uphill of the enemy", "Standing in the ford"])
    book.type(book.cell("troops", 3, "cost"), 12)
    book.type(book.cell("modifiers", 1, "bonus"), 3)
    book.type(book.lines("values", "army_points")[0], 110)
    book.recalculate(engine)
    assert (book.result("army", "points"), book.result("combat", "factor")) == (120, 5)
    assert "The army is over 110 points." in book.texts(book.sheet("form", "army"))


@pytest.mark.parametrize("engine", ENGINES)
def test_blank_half_filled_and_wrong_rows(build, engine):
    book = Book(build(FORD, "ledger")).recalculate()
    for name in ("journal", "standings"):
        assert all(isinstance(text, str) for text in book.texts(book.sheet("table", name)))  # no stray zero
    assert book.banner is None
    for at, name in enumerate(["Red", "Blue", "RED"], 1):
        book.type_row("players", at, name=name)
    book.type_row("journal", 1, turn=1, action="wins a battle", player=" red ", opponent="Blue")
    book.type_row("journal", 3, turn=1, action="Hires troops")
    book.type_row("journal", 4, turn="soon", action="Hires troops", player="Green", troop="Spears")
    book.type_row("journal", 5, turn=1.5, action="hire", player="Red", troop="Spears")
    book.type_row("journal", 6, turn=2, action="Hires troops", player="Red")
    for at in (7, 8, 9):
        book.type_row("journal", at, turn=2, action="Hires troops", player="Blue", troop="Knights")
    book.recalculate(engine)
    assert [book.remark("journal", at) for at in range(1, 11)] == [
        None,
        None,
        "Fill in: Player.",
        "Not understood, or out of limits: Turn, Player.",
        "Not understood, or out of limits: Turn.",
        "A cell marked ⚠ cannot be worked out: something that it needs is blank or wrong.",
        None,
        None,
        "Not enough gold.",
        None,
    ]
    assert book.remark("players", 3) == "This name is already in a row above."
    assert [book.shown("standings", at, "gold") for at in (1, 2, 3)] == [70, -3, None]
    assert "“Journal”: rows to complete or correct, which the results leave out: 3." in book.banner
    assert "“Journal”: something cannot be worked out." in book.banner


@pytest.mark.parametrize("engine", ENGINES)
def test_names_neither_run_nor_match_the_wrong_row(ford, build, engine):
    troops = "".join(f"t{at},{name},1,{at + 1},\n" for at, name in enumerate(NAMES))
    edit(ford / "tables" / "troops.csv", "spear,", f"{troops}spear,")
    book = Book(build(ford, "ledger"))
    assert [book.cell("troops", at, "name").data_type for at in (1, 5)] == ["s", "s"]
    assert book.cell("players", 1, "name").number_format == "@"
    for at, name in enumerate(NAMES, 1):
        book.type_row("players", at, name=name)
        book.type_row("journal", at, turn=1, action="Hires troops", player=name, troop=name)
    book.recalculate(engine)
    standings = book.texts(book.sheet("table", "standings"))[-4 * len(NAMES) :]
    assert standings == [cell for at, name in enumerate(NAMES, 1) for cell in (name, 50 - at, 0, name)]


def test_it_looks_and_behaves_like_a_form(build):
    book = Book(build(FORD, "tracker"))
    assert book.book.sheetnames[:4] == ["How to use", "Combat factor", "Army roster", "Army total"]
    roster, typed, computed = (
        book.sheet("table", "roster"),
        book.cell("roster", 1, "troop"),
        book.cell("roster", 1, "points"),
    )
    assert (roster.protection.sheet, roster.protection.password) == (True, None)
    assert (typed.protection.locked, computed.protection.locked) == (False, True)
    assert typed.fill.fgColor.rgb != computed.fill.fgColor.rgb
    assert (roster.freeze_panes, roster.print_title_rows) == (f"C{HEADER_ROW + 1}", f"${HEADER_ROW}:${HEADER_ROW}")
    names, numbers = roster.data_validations.dataValidation
    sheet, cells = names.formula1.split("!")
    assert [cell.value for (cell,) in book.book[sheet.strip("'")][cells]] == ["Spears", "Archers", "Knights"]
    assert (numbers.type, numbers.formula1, numbers.prompt) == (
        "whole",
        "1",
        "A whole number, at least 1. Left blank: 1.",
    )
    assert list(book.book.defined_names) == ["army_points"]


def test_awkward_titles_and_value_names(rule_set, build):
    title = "'L’an [1]: *très* long / trop long pour un onglet?"
    files = {
        "game.yaml": "title: A & B\nlanguage: fr\nvalues: {d6: 2, r: 3, pa1: 4}\ndocuments: {book: workbook}",
        **{f"calculators/{name}.yaml": f'title: "{title}"\noutputs: {{x: =d6 * r * pa1}}' for name in "ab"},
    }
    book = Book(build(rule_set(files), "book")).recalculate("libreoffice")
    assert book.book.sheetnames[:3] == [
        "Mode d’emploi",
        "’L’an 1 très long trop long po…",
        "’L’an 1 très long trop long… 2",
    ]
    assert book.result("b", "x") == 24


@pytest.mark.parametrize(
    ("formula", "reason"),
    [
        ('join((t.name for t in troops), ", ")', "cannot join"),
        ('chance(dice(f"d{n}") > 4)', "which dice are rolled"),
        ('chance(dice("d100") + dice("d100") > n)', "10000 outcomes"),
        ("last((t.cost for t in chosen), default=0)", "order or repeats"),
    ],
)
def test_what_excel_cannot_express_is_refused_at_its_line(ford, build, formula, reason):
    calculator = f"inputs:\n  n: integer\n  chosen: [troops]\noutputs:\n  fine: =n\n  odd: '={formula}'\n"
    write(ford, {"calculators/odd.yaml": calculator})
    assert build(ford, "tracker").exists()  # it is not needed yet
    edit(ford / "game.yaml", "[combat, roster", "[odd, combat, roster")
    with pytest.raises(PlayaidError, match=reason) as raised:
        build(ford, "tracker")
    assert where(raised.value.diagnostics) == [("not-in-excel", "calculators/odd.yaml:6")]


def test_a_result_that_would_differ_from_eval_stops_the_build(rule_set, build):
    files = {
        "game.yaml": "title: T\ndocuments: {book: workbook}",
        "calculators/a.yaml": "outputs:\n  x: =10 ** 17 + 1 - 10 ** 17",
    }
    with pytest.raises(PlayaidError) as raised:
        build(rule_set(files), "book")
    assert where(raised.value.diagnostics) == [("workbook-differs", "calculators/a.yaml:2")]


def test_dice_are_dealt_rightly_when_they_tie(rule_set, build):
    corps = "blank_rows: 4\ncolumns:\n  die: integer\n  gets: =largest((c.die for c in corps), position)"
    book = Book(
        build(rule_set({"game.yaml": "title: T\ndocuments: {book: workbook}", "tables/corps.yaml": corps}), "book")
    )
    for at, die in ((1, 2), (2, 4), (4, 4)):
        book.type_row("corps", at, die=die)
    assert [book.recalculate().shown("corps", at, "gets") for at in (1, 2, 3, 4)] == [4, 4, None, 2]


def test_the_same_source_gives_the_same_bytes(build):
    assert build(FORD, "ledger").read_bytes() == build(FORD, "ledger").read_bytes()


LONG_LOG = """
    blank_rows: 200
    columns:
      note: text
      amount: {type: integer, optional: yes}
      kit: {type: [gear], default: [shield]}
      alike: =count(e for e in log if e.note == note)
      total: =sum(e.amount for e in log if e.note == note)
      large: =count(e for e in earlier if e.amount > 1)
      weight: =sum(g.weight for g in kit)
    """


@pytest.mark.parametrize("engine", ENGINES)
def test_case_blanks_and_default_ticks_in_a_long_table(rule_set, build, engine):
    gear = "id,name,weight\nshield,Shield,3\nbow,Bow,1\n"
    files = {"game.yaml": "title: T\ndocuments: {book: workbook}", "tables/log.yaml": LONG_LOG, "tables/gear.csv": gear}
    book = Book(build(rule_set(files), "book"))
    for at, (note, amount, kit) in enumerate([("é", 1, []), ("É", None, ["Bow"]), ("é", 2, [])], 1):
        book.type_row("log", at, note=note, amount=amount, kit=kit)
    book.recalculate(engine)
    shown = [[book.shown("log", at, name) for name in ("alike", "total", "large", "weight")] for at in (1, 2, 3)]
    assert shown == [[2, 3, 0, 3], [1, "⚠", 0, 1], [2, 3, "⚠", 3]]


def test_nothing_is_typed_beside_rows_that_can_move(ford, build):
    edit(ford / "tables" / "standings.yaml", "columns:\n", "columns:\n  bonus: {type: integer, entry: yes}\n")
    with pytest.raises(PlayaidError, match="Make it a column of `players`"):
        build(ford, "ledger")


def test_a_charts_legend_names_only_those_who_play(rule_set, build):
    game = rule_set(
        {
            "game.yaml": """
                title: Test
                documents:
                  ledger:
                    kind: workbook
                    sheets: [players]
                    charts: [{title: Gold, calculator: purse, show: gold, lines: player, along: turn, from: =0, to: =3}]
            """,
            "tables/players.yaml": "blank_rows: 4\ncolumns: {name: text, income: integer}",
            "calculators/purse.yaml": "inputs: {player: players, turn: integer}\noutputs: {gold: =player.income}",
        }
    )
    with zipfile.ZipFile(build(game, "ledger")) as file:  # for a viewer that does not recalculate
        assert b"<c:v> </c:v>" in file.read("xl/charts/chart1.xml")
    book = Book(build(game, "ledger"))
    book.type_row("players", 1, name="Red", income=3)
    book.type_row("players", 3, name="=Blue", income=4)
    legend = [text.split()[-1] for text in book.recalculate().texts(book.book["Gold"]) if text[0] in "━•"]
    assert legend == ["Red", "=Blue"]
