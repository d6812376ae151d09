"""Blanks, spaces, fractions and dates mean the same in the sheet, in `eval`, and in the workbook that is rebuilt."""

import shutil
from datetime import date, datetime
from fractions import Fraction

import pytest

import playaid
from playaid import PlayaidError
from playaid.build.editions import Editions
from playaid.source.locations import Location
from spreadsheets import ENGINES, Book, agree, as_shown
from support import SAMPLES, edit, pdf_text, write

FAULTS = SAMPLES / "workbooks"
GAME = "title: T\ndocuments: {w: workbook}\n"


def evaluated(folder, formula, fill):
    (value,) = playaid.evaluate_formulas(folder, [formula], fill=fill)
    return value


def column(book, name, count, table="t"):
    return [book.shown(table, at, name) for at in range(1, count + 1)]


@pytest.mark.parametrize("engine", ENGINES)
def test_a_blank_text_equals_the_empty_one(build, engine):
    game, fill = FAULTS / "blank-text" / "g", FAULTS / "blank-text" / "fill"
    assert Book(build(game, "w", fill=fill)).recalculate(engine).shown("t", 1, "fine") == 10
    assert evaluated(game, "t[1].fine", fill) == "10"
    assert evaluated(game, "t[1].note", fill) is None


@pytest.mark.parametrize("rows", [5, 200])  # a long table is gone through by whole columns
def test_a_blank_text_wherever_text_goes(rule_set, build, rows):
    formulas = {
        'note + "!"': "!",
        'note in ["", "a"]': "yes",
        'note != ""': "no",
        'f"{note}" == None': "yes",
        'count(e for e in t if e.note == "")': 2,
        'count(e for e in t if e.note == ("" if n > 0 else note))': 2,
        'cry(words="" if n > 0 else note).words': "Charge",
        'kinds[f"{note}"] == None': "yes",
    }
    columns = "".join(f"  f{at}: '={text}'\n" for at, text in enumerate(formulas))
    files = {
        "game.yaml": "title: T\ndocuments: {w: {kind: workbook, sheets: [t]}}",
        "tables/t.yaml": f"blank_rows: {rows}\ncolumns:\n  n: integer\n  note: text\n{columns}",
        "tables/kinds.csv": "name\na\n",
        "calculators/cry.yaml": "inputs: {words: {type: text, default: Charge}}\noutputs: {one: =1}",
    }
    game = rule_set(files)
    fill = write(game.parent / "fill", {"t.csv": "n,note\n1,\n2,a\n3,\n"})
    book, evaluation = Book(build(game, "w", fill=fill)).recalculate(), Editions(Location(game), fill=fill).main
    for at, expected in enumerate(formulas.values()):
        exact = as_shown(evaluation, evaluation.member(evaluation.rows("t")[0], f"f{at}"))
        assert (book.shown("t", 1, f"f{at}"), exact) == (expected, expected)


SPACED = """
    blank_rows: 12
    columns:
      note: text
      n: {type: integer, default: 7}
      who: {type: players, optional: yes}
      kit: [players]
      said: =f"{position}|{note}|{n}|{who}|{len(kit)}"
    """


@pytest.mark.parametrize("engine", ENGINES)
def test_spaces_in_typed_text(rule_set, build, engine):
    game = rule_set(
        {"game.yaml": GAME, "tables/t.yaml": SPACED, "tables/players.yaml": "blank_rows: 2\ncolumns: {name: text}"}
    )
    book, notes = Book(build(game, "w")), [" a b", "a  b ", "a\xa0b\xa0", "a \u202fb", "a\nb\n", "a\tb"]
    book.type_row("players", 1, name="Old \xa0Guard")
    book.type_row("t", 1, note=" ", n="\xa0")
    for at, note in enumerate(notes, 2):
        book.type_row("t", at, note=note, n="\xa0", who="old\u202fguard\xa0")
        book.type(book.cell("t", at, "kit"), "\xa0")
    expected = [f"{at}|a b|7|Old Guard|0" for at in range(1, 7)]
    assert column(book.recalculate(engine), "said", 7) == [None, *expected]
    assert book.banner is None
    assert evaluated(game, "[e.said for e in t]", book.save()) == expected
    rebuilt = Book(build(game, "w", fill=book.save()))
    assert [rebuilt.cell("t", at, "note").value for at in range(1, 7)] == [note.strip() for note in notes]


def test_an_authors_spaces_stay(rule_set, build):
    files = {
        "game.yaml": "title: T\ndocuments: {w: {kind: workbook, sheets: [c]}}",
        "tables/cries.csv": "id,words\na,En  avant\xa0!\nb,\n",
        "calculators/c.yaml": 'outputs:\n  same: =cries["a"].words == "En  avant\xa0!"',
    }
    assert Book(build(rule_set(files), "w")).recalculate().result("c", "same") == "yes"


def test_a_typed_third_gives_a_hundred(build):
    game, ledger = FAULTS / "thirds" / "g", FAULTS / "thirds" / "ledger.xlsx"
    assert evaluated(game, "t[1].gold", ledger) == "100"
    assert Book(build(game, "w", fill=ledger)).recalculate("libreoffice").shown("t", 1, "gold") == 100


def test_typed_formulas_are_read_as_the_fractions_that_they_give(build):
    game = FAULTS / "thirds" / "g"
    book = Book(build(game, "w"))
    typed = {
        "=2/3": Fraction(2, 3),
        "=-1/300": Fraction(-1, 300),
        "=1000000/7": Fraction(10**6, 7),
        "=10.1-10": Fraction(1, 10),
        "=0.333333": Fraction("0.333333"),
    }
    for at, formula in enumerate(typed, 1):
        book.cell("t", at, "share").value = formula
    book.recalculate("libreoffice")
    assert evaluated(game, "[e.share for e in t]", book.saved) == list(map(str, typed.values()))
    exact = list(map(int, evaluated(game, "[e.gold for e in t]", book.saved)))
    assert exact == column(book, "gold", 5) == [200, -1, 42857142, 30, 99]


@pytest.mark.parametrize("engine", ENGINES)
def test_old_dates_show_and_compare(build, engine):
    book = Book(build(FAULTS / "old-dates", "tracker"))
    assert book.cell("batailles", 2, "jour").value == "1815-06-18"  # as a negative number, Excel would show #####
    assert book.lines("values", "debut")[0].value == "1815-06-15"
    book.type(book.lines("values", "debut")[0], "17/06/1815")
    book.recalculate(engine)
    assert column(book, "dit", 2, "batailles") == ["Le 16 juin 1815", "Le 18 juin 1815"]
    assert column(book, "tard", 2, "batailles") == ["non", "oui"]


DATED = "blank_rows: 30\ncolumns:\n  day: date\n  same: =day\n  said: =f'{day}'"
DAYS = {
    "1815-06-18": date(1815, 6, 18),
    " 1815/6/8\xa0": date(1815, 6, 8),
    "1er août 1798": date(1798, 8, 1),
    "June 18, 1815": date(1815, 6, 18),
    "3 juil. 987": date(987, 7, 3),
    "0001-01-01": date(1, 1, 1),
    "1600-02-29": date(1600, 2, 29),
    "1899-12-30": date(1899, 12, 30),
    "1900-01-24": date(1900, 1, 24),
    "1900-02-28": date(1900, 2, 28),
    "2026-03-01": date(2026, 3, 1),
    datetime(1944, 6, 6, 6, 30): date(1944, 6, 6),
    date(1815, 6, 18): date(1815, 6, 18),  # LibreOffice stores a negative number
    date(1066, 10, 20): date(1066, 10, 14),  # and shows this one in the Julian calendar
}


@pytest.mark.parametrize(
    ("engine", "language", "numeric"),
    [
        ("libreoffice", "fr", "02/12/1805"),
        ("ironcalc", "fr", "2.12.1805"),
        ("ironcalc", "en", "1805.12.02"),
        ("ironcalc", "en-US", "12/02/1805"),
        ("ironcalc", "de", "02.12.1805"),
    ],
)
def test_dates_are_typed_shown_quoted_and_read_back(rule_set, build, engine, language, numeric):
    game = rule_set({"game.yaml": f"{GAME}language: {language}", "tables/t.yaml": DATED})
    book, days = Book(build(game, "w", warnings=None)), DAYS | {numeric: date(1805, 12, 2)}
    for at, typed in enumerate(days, 1):
        book.type_row("t", at, day=typed)
    book.recalculate(engine)
    filled = book.saved if engine == "libreoffice" else book.save()
    evaluation = Editions(Location(game), fill=filled).main
    assert [evaluation.member(row, "day") for row in evaluation.rows("t")] == list(days.values())
    for its in (book, Book(build(game, "w", fill=filled, warnings=None)).recalculate()):
        assert column(its, "said", len(days)) == [evaluation.writer.date(day) for day in days.values()]
        for found, day in zip(column(its, "same", len(days)), days.values(), strict=True):
            assert agree(found, as_shown(evaluation, day))


@pytest.mark.parametrize("engine", ENGINES)
def test_what_is_no_date_is_flagged(rule_set, build, engine):
    book = Book(build(rule_set({"game.yaml": GAME, "tables/t.yaml": DATED}), "w"))
    wrong = ["1815-02-30", "1700-02-29", "1815-13-01", "soon", "18/06/15", "02/12/1805", "1815-06", 60, 10**7]
    wrong.append(24)  # 24 January 1900 to Excel, but the 23rd to these two
    for at, typed in enumerate(wrong, 1):
        book.type_row("t", at, day=typed)
        book.cell("t", at, "day").number_format = "General"
    book.recalculate(engine)
    assert {book.remark("t", at) for at in range(1, len(wrong) + 1)} == {"Not understood, or out of limits: Day."}


def test_a_date_that_cannot_be_read_back_has_its_line(rule_set, build):
    game = rule_set({"game.yaml": GAME, "tables/t.yaml": DATED})
    book = Book(build(game, "w"))
    book.type_row("t", 1, day="1815-02-30")
    with pytest.raises(PlayaidError, match=r":6: .*`1815-02-30` is not a date"):
        build(game, "w", fill=book.save())


def test_a_value_that_only_a_printed_sheet_uses_has_a_cell(build):
    game = FAULTS / "entry-value"
    book = Book(build(game, "w"))
    assert book.book.sheetnames[1] == "Settings"
    book.type_form("settings", player="Hélène")
    assert "Hélène" in pdf_text(build(game, "s", fill=book.save()))


def test_but_not_if_another_workbook_has_it_or_excel_cannot_hold_it(tmp_path, build):
    game = shutil.copytree(FAULTS / "entry-value", tmp_path / "game")
    values = "  odds: {type: roll, value: 1-2, entry: yes}\n  purse: {value: 5, entry: yes}\n"
    documents = "  w: {kind: workbook, sheets: [roster]}\n  other: {kind: workbook, sheets: [c]}\n"
    edit(game / "game.yaml", "documents:\n  w: {kind: workbook}\n", f"{values}documents:\n{documents}")
    write(game, {"calculators/c.yaml": "outputs: {x: =purse}"})
    book = Book(build(game, "w", warnings=None))
    assert [len(book.lines("settings", name)) for name in ("player", "odds", "purse")] == [1, 0, 0]
