"""Counts and ratings in list cells, and lists that are joined: in `eval`, and in a workbook."""

import pytest

import playaid
from spreadsheets import ENGINES, Book
from support import where, write

GAME = {
    "tables/words.csv": """
        id,name,effect
        pierce,Pierce (X),"Take **X** from the roll, not X-rays or Xerxes."
        save,Save (X+),Saves on X+.
        anti,Blast X,Hits Xd6 models.
        slow,Slow,Moves last.
        odd,2x Odd,Its name only looks like a count.
        great,"Sword, great",Its name holds a comma.
    """,
    "tables/words.yaml": "columns: {id: text, name: text, effect: prose}\n",
    "tables/units.yaml": "columns: {name: text, has: [words], extra: [words]}\n",
}
UNITS = """
    name,has,extra
    A,"2x Slow, Pierce (1), Save (4+)","Pierce (3), Slow"
    B,Pierce (-1),Save (3+)
    C,,"3x Blast (1,5)"
"""


def read(rule_set, cell, formula="units['a'].has"):
    game = rule_set({**GAME, "tables/units.csv": f'name;has;extra\nA;"{cell}";\n'})
    return playaid.evaluate_formulas(game, [formula])[0]


@pytest.mark.parametrize(
    ("cell", "expected"),
    [
        *(
            (cell, ["2x slow"])
            for cell in ("2x Slow", "2 X slow", "2×Slow", "2xSlow", "Slow x2", "slow (x2)", "Slow ×2")
        ),
        *((cell, ["pierce (2)"]) for cell in ("Pierce (2)", "pierce(2)", "PIERCE 2", "Pierce [2]", "Pierce ( 2 )")),
        ("1x Slow; Pierce", ["slow", "pierce"]),
        ("Pierce (X)", ["pierce"]),
        ("3x Pierce (1,5), Slow", ["3x pierce (1,5)", "slow"]),
        ("Save (4+)\nSave 5, Blast D3", ["save (4)", "save (5)", "anti (D3)"]),
        ("2x Odd, 2x 2x Odd", ["odd", "2x odd"]),
        ("Slow, 2x Sword, great, Pierce (1)", ["slow", "2x great", "pierce (1)"]),
    ],
)
def test_a_cell_as_people_type_it(rule_set, cell, expected):
    assert read(rule_set, cell) == expected


@pytest.mark.parametrize(
    ("cell", "message"),
    [
        ("Slow (2)", "`Slow (2)` gives a rating, but `Slow` takes none."),
        ("2x Slwo", "`words` has no row `Slwo`."),
        ("0x Slow", "`0x Slow` cannot be counted."),
        ("Peirce (2)", "`words` has no row `Peirce (2)`."),
    ],
)
def test_a_wrong_cell(rule_set, cell, message):
    with pytest.raises(playaid.PlayaidError) as raised:
        read(rule_set, cell)
    [found] = raised.value.diagnostics
    assert (found.file, found.line, found.message) == ("tables/units.csv", 2, f"In `has`: {message}")


def test_the_rating_stands_in_place_of_x(rule_set):
    text = read(
        rule_set, "2x Pierce (3), Save (4+), Blast 2", "join((f'{k}: ' + k.effect for k in units['a'].has), ' ')"
    )
    assert (
        text == "2x Pierce (3): Take 3 from the roll, not X-rays or Xerxes. Save (4+): Saves on 4+. "
        "Blast 2: Hits 2d6 models."
    )
    assert read(rule_set, "Pierce (3)", "words['pierce'].name") == "Pierce (X)"


@pytest.mark.parametrize("cell", ["Pierce", "Pierce (D3)", "Pierce (2d6)"])
def test_a_rating_that_is_no_number_is_never_a_silent_zero(rule_set, cell):
    with pytest.raises(playaid.PlayaidError, match="has no number as its rating"):
        read(rule_set, cell, "rating(units['a'].has, 'pierce')")


CASES = {
    "times(has, 'slow')": [2, 0, 0],
    "rating(has, 'pierce')": [1, -1, 0],
    "rating(has, 'save')": [4, 0, 0],
    "rating(has + units['b'].extra, 'save') + 10 * rating(sum(u.has + u.extra for u in units), 'save')": [33, 33, 33],
    "times(has + extra, 'slow')": [3, 0, 0],
    "rating(has + extra, 'pierce')": [3, -1, 0],
    "rating(extra, 'anti')": [0, 0, 1.5],
    "len(has + extra + ['great'])": [4, 3, 2],
    "times(position * extra + extra * 0, 'anti')": [0, 0, 9],
    "len((position - 1) * has)": [0, 1, 0],
    "sum(times(has, word) * word.position for word in has)": [11, 1, 0],
    "sum(times(both, word) for word in both)": [6, 2, 3],
    "times(sum(other.has + other.extra for other in units if other != units[name]), 'pierce')": [1, 2, 3],
    "rating(sum(other.has for other in units if other.position > 1), 'pierce')": [-1, -1, -1],
    "times([word for word in both if word != 'pierce'], words['slow'] if position == 1 else words['pierce'])": [
        3,
        0,
        0,
    ],
    "times(has if position == 1 else ['slow', 'slow'] + has, 'slow')": [2, 2, 2],
    "1 if 'slow' in has + extra else 0": [1, 0, 0],
}


@pytest.mark.parametrize("engine", ENGINES)
def test_eval_and_the_workbook_agree(rule_set, build, engine):
    columns = "".join(f'  c{at}: "={formula}"\n' for at, formula in enumerate(CASES))
    game = rule_set(
        {
            **GAME,
            "game.yaml": "title: Test\ndocuments: {book: {kind: workbook, sheets: [units]}}\n",
            "tables/units.csv": UNITS,
            "tables/units.yaml": "columns:\n  name: text\n  has: [words]\n  extra: [words]\n  both: =has + extra\n"
            + "  said: =f'{has}'\n"
            + columns,
        }
    )
    book = Book(build(game, "book")).recalculate(engine)  # the build itself compares it with `eval`
    found = {formula: [book.shown("units", row, f"c{at}") for row in (1, 2, 3)] for at, formula in enumerate(CASES)}
    assert found == CASES
    assert book.shown("units", 1, "has") == book.shown("units", 1, "said") == "2x Slow, Pierce (1), Save (4+)"
    assert book.shown("units", 1, "both") == "2x Pierce (3), Save (4+), 3x Slow"


def test_other_lists_are_joined_end_to_end(rule_set):
    assert read(rule_set, "Slow", "[1, 2] + [2] + [word.position for word in units['a'].has]") == ["1", "2", "2", "4"]
    assert read(rule_set, "Slow", "['slow'] + ['great'] + units['a'].has") == ["2x slow", "great"]


def test_ticks_cannot_hold_a_count(rule_set, tmp_path):
    files = {
        "game.yaml": "title: Test\ndocuments: {book: workbook}\n",
        "tables/units.yaml": "blank_rows: 3\ncolumns: {has: [words]}",
    }
    game, fill = rule_set({**GAME, **files}), write(tmp_path / "mine", {"units.csv": "has\nSlow\n2x Slow\n"})
    with pytest.raises(playaid.PlayaidError) as raised:
        playaid.build_documents(game, tmp_path / "out", fill=fill)
    assert where(raised.value.diagnostics) == [("not-in-excel", "../mine/units.csv:3")]


@pytest.mark.parametrize(
    ("formula", "code"),
    [
        ("times(3, 'slow')", "wrong-type"),
        ("times(units['a'].has, 'slwo')", "unknown-row"),
        ("units['a'].has + units", "wrong-type"),
        ("[1] + ['a']", "wrong-type"),
        ("units['a'].has * 0.5", "bad-argument"),
        ("units['a'].has * 5000 * 5000", "limit"),
        ("limits(units)", "unknown-name"),
    ],
)
def test_a_mistake(rule_set, formula, code):
    with pytest.raises(playaid.PlayaidError) as raised:
        read(rule_set, "Slow", formula)
    assert [its.code for its in raised.value.diagnostics] == [code]
