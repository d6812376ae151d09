"""What Excel would refuse, though LibreOffice and IronCalc take it. The files are read as XML."""

import json
import re
import zipfile

import pytest

from playaid import PlayaidError
from playaid.base.diagnostics import Findings, Place
from playaid.build.editions import Editions
from playaid.render.excel.limits import check_limits
from playaid.render.excel.sheets import HIDDEN, Formula, Sheet
from playaid.source.locations import Location
from spreadsheets import ENGINES, Book
from support import FORD, SAMPLES, edit, where

GAME = "title: T\ndocuments: {w: workbook}\n"


def sheets_xml(path):
    with zipfile.ZipFile(path) as file:
        return [file.read(name).decode() for name in file.namelist() if name.startswith("xl/worksheets/sheet")]


def refusals(build, folder, document="w"):
    with pytest.raises(PlayaidError) as raised:
        build(folder, document)
    return [found for found in raised.value.diagnostics if found.severity == "error"]


def test_fingerprints_are_those_of_the_first_release():
    editions = Editions(Location(FORD))
    workbooks = (editions.content_of(editions.main.rules.documents[name], Findings()) for name in ("tracker", "ledger"))
    assert [workbook.fingerprint for workbook in workbooks] == ["aa1be447", "67e982c5"]


def test_a_limit_that_reads_its_own_table_is_circular(build):
    (found,) = refusals(build, SAMPLES / "workbooks" / "circular", "tracker")
    assert where([found]) == [("not-in-excel", "tables/t.yaml:4")]
    assert "circular reference: t.won → pot → t → t.won" in found.message


@pytest.mark.parametrize(
    "files",
    [
        {"tables/t.yaml": "blank_rows: 500\ncolumns:\n  n: {type: integer, max: =len(t) + 5}"},
        {
            "tables/t.yaml": "blank_rows: 5\ncolumns:\n  n: {type: integer, max: =len(u)}",
            "tables/u.yaml": "from: t\ncolumns: {x: =1}",
        },
        {
            "tables/t.yaml": "blank_rows: 5\ncolumns:\n  rival: {type: u, optional: yes}\n  name: text",
            "tables/u.yaml": "from: t\ncolumns: {x: =1}",
        },
    ],
)
def test_other_circles(rule_set, build, files):
    assert where(refusals(build, rule_set({"game.yaml": GAME, **files}))) == [("not-in-excel", "tables/t.yaml:3")]


@pytest.mark.parametrize("engine", ENGINES)
def test_what_only_looks_like_a_circle_works(rule_set, build, engine):
    table = """
        blank_rows: 4
        columns:
          allies: [t]
          name: text
          rival: {type: t, optional: yes}
          n: {type: integer, max: "=last((c.cap for c in caps), default=0)"}
          total: =n + last((e.total for e in earlier), default=0)
        """
    book = Book(build(rule_set({"game.yaml": GAME, "tables/t.yaml": table, "tables/caps.csv": "cap\n1\n5\n"}), "w"))
    for at, (name, n) in enumerate([("A", 2), ("B", 6), ("C", 5)], 1):
        book.type_row("t", at, name=name, n=n, rival="A")
    book.recalculate(engine)
    assert [book.shown("t", at, "total") for at in (1, 2, 3)] == [2, None, 7]


LONG, LONGER = "word " * 1800 + "end", "word " * 7000 + "end"
ROWS = "blank_rows: 2\ncolumns:\n  n: integer\n"


@pytest.mark.parametrize(
    ("files", "place"),
    [
        ({"tables/t.yaml": f"{ROWS}warnings:\n  - {{when: =n > 1, say: {LONG}}}"}, "tables/t.yaml:5"),
        ({"tables/t.yaml": f"{ROWS}  m: {{type: text, default: {LONG}}}"}, "tables/t.yaml:4"),
        ({"calculators/c.yaml": f"inputs:\n  n: integer\n  m: {{type: text, default: {LONG}}}\noutputs: {{x: =n}}"},
         "calculators/c.yaml:3"),
        ({"tables/t.csv": f"id,note\na,short\nb,{LONGER}\n"}, "tables/t.csv:3"),
        ({"tables/t.csv": f"id,note\na,{'🎲' * 17_000}\n"}, "tables/t.csv:2"),
        ({"tables/t.csv": f"id,note\na,{LONG}\n", "tables/t.yaml": "columns:\n  x: =note + note + note + note"},
         "tables/t.yaml:2"),
        ({"tables/t.yaml": f"{ROWS}help: {LONGER}"}, "tables/t.yaml:1"),
        ({"tables/t.yaml": ROWS, "game.yaml": f"title: T\ndocuments:\n  w: {{kind: workbook, description: {LONGER}}}"},
         "game.yaml:3"),
    ],
    ids=["warning", "default", "input", "cell", "emoji", "result", "help", "description"],
)  # fmt: skip
def test_what_is_too_long_is_refused_at_its_line(rule_set, build, files, place):
    assert where(refusals(build, rule_set({"game.yaml": GAME, **files}))) == [("not-in-excel", place)]


@pytest.mark.parametrize(
    ("formula_of", "most"),
    [
        (lambda count: "1" * (count - 1), 8192),
        (lambda count: "ABS((" * count + '")"' + "))" * count, 64),
        (lambda count: f"""OR({",".join(['N(",")'] * count)})""", 255),
        (lambda count: '"' + '""' * count + '"', 255),
    ],
)
def test_each_limit_of_a_formula_to_the_unit(formula_of, most):
    def is_refused(count):
        sheet, findings = Sheet("S", "play"), Findings()
        sheet.put(0, 0, Formula(formula_of(count)), HIDDEN)
        check_limits([sheet], Place("game.yaml"), findings)
        return findings.has_errors

    assert (is_refused(most), is_refused(most + 1)) == (False, True)


def test_many_arguments_ticks_and_emoji_are_made_to_fit(rule_set, build):
    names = [f"u{at}" for at in range(100)]
    columns = {"n": "integer", "kit": ["units"], "ticks": "=len(kit)", "dice": f'="{"🎲" * 200}"'}
    columns["listed"] = f"=n in [{','.join(map(str, range(300)))}]"
    files = {
        "game.yaml": GAME,
        "tables/t.yaml": json.dumps({"blank_rows": 2, "columns": columns}, ensure_ascii=False),
        "tables/units.csv": "\n".join(["name", *names]),
    }
    book = Book(build(rule_set(files), "w"))
    book.type_row("t", 1, n=299, kit=names[::3])
    book.recalculate("libreoffice")
    assert [book.shown("t", 1, name) for name in ("listed", "ticks", "dice")] == ["yes", 34, "🎲" * 200]


def test_drop_downs_point_at_cells(rule_set, build):
    files = {
        "game.yaml": f"{GAME}language: fr",
        "tables/t.yaml": "blank_rows: 2\ncolumns: {won: boolean, kit: [units]}",
        "tables/units.csv": "name\nArc\n",
    }
    book, offered = Book(build(rule_set(files), "w")).recalculate(), []
    for validation in book.sheet("table", "t").data_validations.dataValidation:
        sheet, cells = validation.formula1.split("!")
        offered.append([book.value(cell) for (cell,) in book.book[sheet.strip("'")][cells]])
    assert offered == [["oui", "non"], ["x"]]


def test_help_is_cut_after_a_word(rule_set, build):
    label, said = "Number of cavalry squadrons engaged", "extraordinarily " * 30
    table = f"blank_rows: 2\ncolumns:\n  n: {{type: integer, min: 1, label: {label}, help: {said}}}"
    game = rule_set({"game.yaml": f"title: {'R & D ' * 60}\ndocuments: {{w: workbook}}", "tables/t.yaml": table})
    sheet = Book(build(game, "w")).sheet("table", "t")
    (its,) = sheet.data_validations.dataValidation
    assert its.promptTitle == its.errorTitle == "Number of cavalry squadrons…"
    assert re.fullmatch(r"(extraordinarily )+extraordinarily… A whole number, at least 1\.", its.prompt)
    assert 230 < len(its.prompt) <= 255
    assert re.search(r"[R&D]… · [0-9a-f]{8}$", sheet.oddFooter.left.text)


@pytest.mark.parametrize("rows", [20, 300])
def test_no_shared_formula_names_another_sheet(ford, build, rows):
    journal = ford / "tables" / "journal.yaml"
    edit(journal, re.search(r"blank_rows: \d+", journal.read_text())[0], f"blank_rows: {rows}")
    path = build(ford, "ledger", fill=SAMPLES / "campaigns" / "ford", warnings=None)
    shared = [text for xml in sheets_xml(path) for text in re.findall(r'<f t="shared" ref[^>]*>([^<]*)', xml)]
    assert [text for text in shared if "'!" in text] == []
    assert bool(shared) == (rows > 100)
    book = Book(path).recalculate("libreoffice")
    assert [book.shown("standings", at, "gold") for at in (1, 2)] == [80, -1]


def test_a_range_has_one_rule_of_ignored_errors(build):
    assert {xml.count("<ignoredError ") for xml in sheets_xml(build(FORD, "tracker"))} == {1}
