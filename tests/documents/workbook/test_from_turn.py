"""`from_turn`: a row is worked out under the rules of its own turn, in `eval` and in the sheet alike."""

import pytest
from typer.testing import CliRunner

import playaid
from playaid.cli.main import app
from spreadsheets import ENGINES, HEADER_ROW, Book
from support import edit, pdf_text, where, write

GAME = {
    "game.yaml": """
        title: Farms
        values:
          purse: 100
          fee: {value: 1, label: Fee, unit: gp}
          double_fee: =2 * fee
          most: 5
        documents:
          ledger: {kind: workbook, sheets: [journal, total]}
          rulebook: {kind: rulebook, text: [rules.md]}
          report: {kind: sheet, text: [report.md]}
        """,
    "rules.md": "# Buying\n\nEach deal costs {{ fee }}.\n\n{{ goods }}\n\n{{ weather }}\n",
    "report.md": "# Report\n\n{{ total().left }} left, and a deal costs {{ double_fee }}.\n",
    "tables/goods.csv": "id,name,price,kind\nfarm,Farm,10,land\nmill,Mill,20,works\n",
    "tables/weather.yaml": "dice: d6\nrows:\n- {roll: 1-3, name: Rain, toll: 0}\n- {roll: 4-6, name: Sun, toll: 1}",
    "calculators/deal.yaml": """
        inputs:
          good: goods
          count: {type: integer, default: 1}
        outputs:
          cost: =count * good.price + double_fee
        """,
    "calculators/total.yaml": "outputs:\n  left: =purse - sum(e.cost for e in journal)",
    "tables/journal.yaml": """
        blank_rows: 6
        columns:
          turn: integer
          good: goods
          count: {type: integer, optional: yes, max: =most}
          cost: =deal(good=good, count=count).cost
          kept: {hidden: yes, formula: =deal(good=good)}
          one: =kept.cost
          choice: =sum(g.price for g in goods) + len(goods)
          toll: =lookup(weather, 3).toll
          land: =1 if good.kind == "land" else 0
        warnings:
          - when: =cost > 12 * fee
            say: That is over {{ 12 * fee }}.
        """,
}
JOURNAL = [(1, "Farm", None), (5, "Mill", 2), (6, "Farm", None), (9, "Mill", 2), (2, "Farm", 4)]


def amendment(id_, turn, settings="", kind="erratum", **files):
    head = f"title: New {id_}\nkind: {kind}\ndate: 2027-01-0{1 + len(id_)}\n" + f"from_turn: {turn}\n" * bool(turn)
    named = {f"{name.replace('__', '/').replace('_', '.')}": text for name, text in files.items()}
    return {f"amendments/{id_}/{name}": text for name, text in {"game.yaml": head + settings, **named}.items()}


@pytest.fixture
def fill(tmp_path):
    rows = "".join(f"{turn},{good},{count or ''}\n" for turn, good, count in JOURNAL)
    return write(tmp_path / "fill", {"journal.csv": "turn,good,count\n" + rows})


def column(folder, name, fill, **options):
    return list(map(int, playaid.evaluate_formulas(folder, [f"[e.{name} for e in journal]"], fill=fill, **options)[0]))


def played(folder, build, **options):
    book = Book(build(folder, "ledger", warnings=None, **options))
    for at, (turn, good, count) in enumerate(JOURNAL, 1):
        book.type_row("journal", at, turn=turn, good=good, count=count)
    return book


CASES = {
    "nothing": ({}, {"cost": [12, 42, 12, 42, 42]}),
    "a value, through another": (amendment("a", 6, "values: {fee: 3}"), {"cost": [12, 42, 16, 46, 42]}),
    "a cell": (
        amendment("a", 6, tables__goods_csv="id,price\nmill,30"),
        {"cost": [12, 42, 12, 62, 42], "one": [12, 22, 12, 32, 12], "choice": [32, 32, 42, 42, 32]},
    ),
    "a text": (amendment("a", 6, tables__goods_csv="id,kind\nmill,land"), {"land": [1, 0, 1, 1, 1]}),
    "a calculator's formula": (
        amendment("a", 6, calculators__deal_yaml="outputs: {cost: =count * good.price}"),
        {"cost": [12, 42, 10, 40, 42]},
    ),
    "a calculator's default": (
        amendment("a", 6, calculators__deal_yaml="inputs: {count: {default: 3}}"),
        {"cost": [12, 42, 32, 42, 42]},
    ),
    "the journal's own formula, and a new value": (
        amendment("a", 6, "values: {flat: 7}", tables__journal_yaml="columns: {cost: =flat}"),
        {"cost": [12, 42, 7, 7, 42]},
    ),
    "a new row": (
        amendment("a", 6, tables__goods_csv="id,name,price,kind\ninn,Inn,7,works"),
        {"choice": [32, 32, 40, 40, 32]},
    ),
    "a dice table": (
        amendment("a", 6, tables__weather_csv="name,roll,toll\nRain,1-2,0\nFog,3,9"),
        {"toll": [0, 0, 9, 9, 0]},
    ),
    "twice, and dated out of order": (
        amendment("aa", 5, "values: {fee: 3}") | amendment("a", 9, "values: {fee: 5}"),
        {"cost": [12, 46, 16, 50, 42]},
    ),
    "two things in turn": (
        amendment("a", 5, "values: {fee: 3}") | amendment("b", 9, tables__goods_csv="id,price\nmill,30\nfarm,0"),
        {"cost": [12, 46, 16, 66, 42], "one": [12, 26, 16, 36, 12]},
    ),
    "there and back": (
        amendment("a", 5, "values: {fee: 3}") | amendment("b", 9, "values: {fee: 1}"),
        {"cost": [12, 46, 16, 42, 42]},
    ),
    "beside a correction for all turns": (
        amendment("a", 6, "values: {fee: 3}") | amendment("bb", None, tables__goods_csv="id,price\nfarm,11"),
        {"cost": [13, 42, 17, 46, 46]},
    ),
}


@pytest.mark.parametrize("case", CASES)
def test_each_row_takes_the_rules_of_its_turn(case, rule_set, fill, build):
    files, expected = CASES[case]
    folder = rule_set(GAME | files)
    assert {name: column(folder, name, fill) for name in expected} == expected
    book = played(folder, build)
    for engine in ENGINES if case in ("two things in turn", "a new row", "a dice table") else ENGINES[:1]:
        book.recalculate(engine)
        assert {name: [book.shown("journal", at + 1, name) for at in range(5)] for name in expected} == expected


def test_all_else_takes_the_latest_rules(rule_set, fill):
    folder = rule_set(GAME | amendment("a", 6, "values: {fee: 3}"))
    formulas = ["fee", "double_fee", 'deal(good="farm").cost', "total().left", "journal[1].kept"]
    assert playaid.evaluate_formulas(folder, formulas, fill=fill) == ["3", "6", "16", "-58", {"cost": "12"}]


def test_options_of_different_turns_follow_each_other(rule_set, fill):
    folder = rule_set(
        GAME
        | amendment("late", 9, "values: {fee: 5}", "optional")
        | amendment("always", None, "values: {fee: 2}", "optional")
        | amendment("pack", 6, "includes: [always]", "draft")
    )
    assert column(folder, "cost", fill, amendments=["late", "always"]) == [14, 44, 14, 50, 44]
    assert column(folder, "cost", fill, amendments=["pack"]) == [12, 42, 14, 44, 42]


def test_limits_and_warnings_go_by_the_turn(rule_set, fill, build):
    warning = "warnings:\n- when: =good == 'farm'\n  say: No more farms."
    folder = rule_set(GAME | amendment("a", 6, "values: {most: 1, fee: 2}", tables__journal_yaml=warning))
    found = playaid.check_rules(folder, fill=fill)
    assert [(its.line, its.message) for its in found] == [
        (3, "That is over 12."),
        (4, "No more farms."),
        (5, "`journal.count` is 2, above its maximum of 1."),
        (6, "That is over 12."),
    ]
    book = played(folder, build).recalculate()
    remarks = [book.remark("journal", at) for at in range(1, 6)]
    limits = "Not understood, or out of limits: Count."
    assert remarks == [None, "That is over 12.", "No more farms.", limits, "That is over 12."]


def test_a_row_that_names_something_before_its_turn(rule_set, tmp_path):
    folder = rule_set(GAME | CASES["a new row"][0])
    fill = write(tmp_path / "fill", {"journal.csv": "turn,good\n5,Inn\n6,Inn"})
    assert [(its.code, its.line) for its in playaid.check_rules(folder, fill=fill)] == [("too-early", 2)]


def test_another_column_may_tell_the_turn(rule_set, fill):
    folder = rule_set(GAME | amendment("a", 2, "values: {fee: 3}"))
    edit(folder / "tables" / "journal.yaml", "columns:\n", "turn_column: day\ncolumns:\n  day: =position\n")
    assert column(folder, "cost", fill) == [12, 46, 16, 46, 46]


REFUSED = {
    "opening balance": amendment("a", 6, "values: {purse: 200}"),
    "cannot gain the column": amendment("a", 6, tables__journal_yaml="columns: {tax: =1}"),
    "cannot be removed": amendment("a", 6, "remove: [goods.mill]"),
    "change its type": amendment("a", 6, tables__goods_yaml="columns: {price: text}"),
    "users fill it in": amendment("a", 6, tables__journal_yaml="columns: {count: {default: 2}}"),
    "tells a row's turn": amendment("a", 6, tables__journal_yaml="columns: {turn: {max: 20}}"),
    "a row to start with": amendment("a", 6, tables__journal_csv="turn,good\n1,farm"),
    "cannot gain the input": amendment("a", 6, calculators__deal_yaml="inputs: {day: integer}"),
}


@pytest.mark.parametrize("reason", REFUSED)
def test_what_has_no_meaning_from_a_turn_is_refused(reason, rule_set):
    with pytest.raises(playaid.PlayaidError) as raised:
        playaid.evaluate_formulas(rule_set(GAME | REFUSED[reason]), ["fee"])
    (found,) = [its for its in raised.value.diagnostics if its.code in ("undatable", "opening-balance")]
    assert (reason in found.message, "turn 6" in found.message, found.file[:13]) == (True, True, "amendments/a/")


@pytest.mark.parametrize(
    ("turn", "reason"),
    [("day: integer", "have no turn"), ("turn: text", "is not"), ("turn: {type: integer, min: 1087}", "at 1087")],
)
def test_a_journal_must_be_able_to_tell_that_turn(turn, reason, rule_set):
    folder = rule_set(GAME | amendment("a", 6, "values: {fee: 3}"))
    edit(folder / "tables" / "journal.yaml", "turn: integer", turn)
    assert [reason in its.message for its in playaid.check_rules(folder) if its.code == "undatable"] == [True]


def test_an_author_may_insist_on_an_opening_balance(rule_set):
    files = amendment("a", 6, "values:\n  purse: 200  # accept opening-balance: it is a ceiling on spending")
    assert playaid.check_rules(rule_set(GAME | files)) == []


def test_an_example_holds_if_it_does_on_some_turn(rule_set):
    examples = "examples:\n" + "".join(f"- {{says: Is {it}, formula: =double_fee, is: {it}}}\n" for it in (2, 6, 7))
    folder = rule_set(GAME | amendment("a", 6, "values: {fee: 3}"))
    edit(folder / "game.yaml", "documents:", examples + "documents:")
    assert [its.message[:18] for its in playaid.check_rules(folder)] == ["The example “Is 7”"]


def test_rules_sheets_show_old_and_new_and_follow_both(rule_set, build):
    files = amendment("a", 6, "values: {fee: 3}", tables__goods_csv="id,price\nmill,30")
    book = played(rule_set(GAME | files), build).recalculate()
    shown = book.texts(book.sheet("values"))
    at = shown.index("Fee (gp)\nbefore turn 6")
    assert shown[at : at + 4] == ["Fee (gp)\nbefore turn 6", 1, "Fee (gp)\nfrom turn 6", 3]
    assert {"Price\nbefore turn 6", "Price\nfrom turn 6"} <= set(book.texts(book.sheet("table", "goods")))
    book.type(book.cell("goods", 2, "price@6"), 0)
    assert [book.recalculate().shown("journal", at, "cost") for at in (2, 4)] == [2, 66]


def test_print_says_from_which_turn(rule_set, fill, build):
    folder = rule_set(GAME | amendment("a", 6, "values: {fee: 3}", tables__goods_csv="id,price\nmill,30"))
    for document in ("rulebook", "report"):
        text = pdf_text(build(folder, document, fill=fill, warnings=None))
        for words in ("2027, from turn 6", "Fee (gp): 3, instead of 1", "Mill, Price: 30, instead of 20"):
            assert words in text, document


def test_the_errata_date_a_cell_that_only_quotes_the_change(rule_set, tmp_path):
    files = {"rules.md": "# Costs\n\n{{ costs }}", "tables/costs.csv": "name,says\nDeal,{{ fee }} each"}
    files["tables/costs.yaml"] = "columns: {says: prose}"
    folder = rule_set(GAME | files | amendment("a", 6, "values: {fee: 3}"))
    text = pdf_text(playaid.diff_rules(f"{folder}@base", folder, tmp_path / "errata").files[0])
    assert "from turn 6" in text.partition("Rule by rule")[2].partition("1 each")[0]


def test_a_translation_changes_no_turn(rule_set, fill, build):
    folder = rule_set(GAME | CASES["a text"][0] | amendment("b", 9, "values: {fee: 3}"))
    words = {"land": "terre", "works": "usine", "Farm": "Ferme", "Mill": "Moulin", "Fee": "Frais"}
    write(folder, {"translations/fr.po": "".join(f'msgid "{en}"\nmsgstr "{fr}"\n\n' for en, fr in words.items())})
    assert column(folder, "land", fill, language="fr") == [1, 0, 1, 1, 1]
    book = Book(build(folder, "ledger", language="fr", fill=fill, warnings=None)).recalculate()
    assert [book.shown("journal", at, "land") for at in range(1, 6)] == [1, 0, 1, 1, 1]
    assert "Frais (gp)\navant le tour 9" in book.texts(book.sheet("values"))


@pytest.mark.parametrize("command", ["check", "build"])
def test_new_rules_that_would_change_past_turns_are_told(command, rule_set, build, tmp_path):
    folder = rule_set(GAME)
    saved = played(folder, build).save()
    write(folder, amendment("a", None, tables__goods_csv="id,price\nmill,30"))
    options = ["--only", "ledger", "--out", str(tmp_path / "new")] * (command == "build")
    result = CliRunner().invoke(app, [command, str(folder), "--fill", str(saved), *options])
    assert (result.exit_code, "already played: 5 rows of turns 1 to 9" in result.output) == (0, True)
    assert "`from_turn: 10`" in result.output


def test_only_what_names_no_turn_is_told(rule_set, build):
    def told():
        return [its for its in where(playaid.check_rules(folder, fill=saved)) if its[0] == "past-turns"]

    folder = rule_set(GAME | amendment("a", 5, "values: {fee: 3}"))
    saved = played(folder, build).save()
    assert told() == []
    write(folder, amendment("b", 6, "values: {fee: 4}"))
    assert told() == []
    edit(folder / "amendments" / "a" / "game.yaml", "fee: 3", "fee: 2")
    assert [place.rpartition(":")[2] for _, place in told()] == [str(HEADER_ROW + 2)]
