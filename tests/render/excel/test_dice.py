"""Dice that follow a workbook's cells: recalculated from scratch, they give what `eval` gives, or both refuse."""

import json
import random
import re

import pytest

from playaid import PlayaidError, evaluate_formulas
from playaid.base.diagnostics import Mistake, Place
from playaid.build.editions import Editions
from playaid.rules.prose import Formula
from playaid.source.locations import Location
from spreadsheets import ENGINES, Book, agree, as_shown
from support import write

INPUTS = {
    "shots": "integer",  # with no limits at all
    "skill": "integer",
    "few": {"type": "integer", "min": 0, "max": 6},
    "face": {"type": "integer", "optional": True},
    "bonus": {"type": "integer", "min": -2, "max": 2},
    "amount": "number",
    "aimed": "boolean",
    "again": {"type": "text", "optional": True},
    "weapon": "weapons",
}
RULES = {
    "game.yaml": """
        title: Dice
        values: {armour: 5, wounding: "d6>=3"}
        documents:
          book: {kind: workbook, sheets: [log, form]}
        """,
    "tables/weapons.csv": """
        id,name,attacks,damage,again,needs,rate
        bow,Bow,2,1,,4+,1
        gun,Gun,D3,d3+1,failures,3+,2
        flame,Flame,2d6,d6,"1, 2",2+,3
        """,
    "tables/weapons.yaml": "columns: {attacks: text, damage: text, again: {type: text, optional: yes}, needs: roll}",
    "calculators/volley.yaml": """
        inputs:
          n: {type: integer, min: 0, max: 8}
          target: {type: integer, default: 4}
          again: {type: text, default: failures}
        outputs:
          roll: =f"{n}d6>={target}"
          some: =chance(dice(roll, reroll=again) > 1)
        """,
}
HITS = 'dice(f"{shots}d6>={skill}", reroll="failures" if aimed else face)'
FORMULAS = [
    'mean(dice(f"{shots}d6>=4"))',
    'chance(dice(f"{shots}d6>=4") >= few)',
    f'mean({HITS}.then(wounding).unless(f"d6>={{armour - bonus}}"))',
    f'chance({HITS}.then("d6>=4", reroll=1).unless(f"d6>={{armour - bonus}}", reroll="failures") > amount)',
    f"mean(min({HITS}.then(weapon.damage), 7))",
    'chance(dice(f"{shots}d6") > 20)',
    "chance(dice(f\"{dice(f'{few}d6>={skill}')}d6>=4\") == 1)",
    'chance(dice("d6>=4", count=dice(f"{few}d6>3", reroll=again)) == 1)',
    'chance(dice(f"10d6<={skill}", reroll=[1, face]) >= 5)',
    'chance(dice(f"{few}d6!>={skill}", reroll=1).then(f"d6>={4 + bonus}") >= 3)',
    'mean(dice(f"{few}d4!", explosions=bonus + 2) ** 2)',
    "chance(dice(f\"{few}d6{'!' if aimed else ''}>=5\") > 2)",
    'chance(dice(f"{few}d6kh2+{bonus}") >= 9)',
    'mean(abs(dice(f"{few}d{4 + bonus}-d6")))',
    'chance(dice(weapon.attacks, count=few).then(f"d6>={weapon.needs}", reroll=weapon.again) >= 4)',
    'chance(dice(f"{few * weapon.rate}d6>={skill}") > 3)',
    'chance(dice(f"{few}d6>=4") > dice(f"{3 + bonus}d6>={skill}"))',
    'chance(dice(f"{few}d6>=4") + dice("d6") > 4 + amount and card(1, deck="faces").rank > 11)',
    'chance((dice("d3") + few).then(f"d6>={skill}") >= 3)',
    'mean(min(dice(f"{shots}d6>=5"), few).then("d3"))',
    'mean((dice("d3") + bonus).then("d6>=4"))',
    'chance(dice("3d6>=3", reroll=1).then("d6>=4").unless("d6>=5") >= bonus)',
    "chance(dice(f\"{dice('d3')}d4kh1\").then(f'd6>={skill}') > 1)",
    'mean(6 / (7 - dice(f"{few}d6>={skill}") - bonus))',
    'mean(dice(f"{face}d6>=4"))',
    'mean(dice(f"{amount}d6>=4"))',
    'mean(amount.then("d6"))',
    'chance(dice("2d6" if aimed else f"{few}d4") > 5)',
    "volley(n=few, target=skill).some",
    'sum(mean(dice(f"{w.rate}d6>={skill}")) for w in weapons)',
    'count(w for w in weapons if mean(dice(f"{w.rate}d6>=4")) > amount)',
    'sum(mean(dice(f"{few}d6>=4")) for w in weapons)',
]
TYPED = {
    "shots": [0, 1, 7, 23, 60, 100],
    "skill": [-1, 1, 2, 3, 4, 5, 6, 7, 12],
    "few": [0, 1, 2, 3, 5, 6],
    "face": [None, None, 0, 1, 2, 6, 7],
    "bonus": [-2, -1, 0, 1, 2],
    "amount": [0, 1, 2, 2.5],
    "aimed": ["x", None],
    "again": [None, "Failures", "successes", "ones", "2", "nonsense"],
    "weapon": ["Bow", "Gun", "Flame"],
}
ROWS = 9


def game(folder, formulas, rows=ROWS):
    computed = {f"f{at}": f"={formula}" for at, formula in enumerate(formulas)}
    files = {
        "tables/log.yaml": json.dumps({"blank_rows": rows, "columns": INPUTS | computed}),
        "calculators/form.yaml": json.dumps({"inputs": INPUTS, "outputs": computed}),
    }
    return write(folder, RULES | files)


@pytest.mark.parametrize("half", [0, 1])
@pytest.mark.parametrize("engine", ENGINES)
def test_they_give_what_eval_gives(engine, half, tmp_path, build):
    chance, formulas = random.Random(f"{engine} {half}"), FORMULAS[half::2]
    folder = game(tmp_path / "game", formulas)
    book = Book(build(folder, "book", warnings=None))
    typed = {name: chance.sample(values * ROWS, ROWS) for name, values in TYPED.items()}
    rows = [{name: values[at] for name, values in typed.items()} for at in range(ROWS)]
    form = {"shots": 12, "skill": 3, "few": 4, "face": 1, "bonus": 1, "amount": 2, "again": "ones", "weapon": "Gun"}
    for position, row in enumerate(rows, 1):
        book.type_row("log", position, **row)
    book.type_form("form", **form)
    book.recalculate(engine)
    evaluation, wrong, refused = Editions(Location(folder)).main, [], 0
    for position, row in enumerate([form, *rows]):
        given = ", ".join(f"{name}={value == 'x' if name == 'aimed' else value!r}" for name, value in row.items())
        call, _ = evaluation.compute(Formula(f"form({given}{', aimed=False' * (row is form)})", Place("")))
        for at, formula in enumerate(formulas):
            found = book.shown("log", position, f"f{at}") if position else book.result("form", f"f{at}")
            try:
                expected = as_shown(evaluation, evaluation.member(call, f"f{at}"))
            except Mistake as mistake:
                refused += 1
                expected = found if mistake.code == "limit" else "⚠"
            wrong += [] if agree(found, expected) else [(formula, row, found, expected)]
    assert wrong == []
    assert 0 < refused < len(formulas) * 2
    written = " ".join(str(cell.value) for sheet in book.book for cell in sheet._cells.values())
    assert "_xlfn" not in written
    assert set(re.findall(r"\b[A-Z]+\.[A-Z]+\(", written)) == set()


def test_past_the_limits_a_cell_says_so(tmp_path, build):
    formulas = ['mean(dice(f"{shots}d6>=4"))', 'chance(dice(f"{shots}d6") > 3)', "mean(dice(weapon.damage))"]
    book = Book(build(game(tmp_path / "game", formulas, 3), "book", warnings=None))
    for position, shots in enumerate([100, 101, -1], 1):
        book.type_row(
            "log", position, shots=shots, skill=1, few=1, bonus=0, amount=0, weapon=TYPED["weapon"][position - 1]
        )
    book.type_row("weapons", 1, damage="d6")
    book.type_row("weapons", 2, damage="d8")
    book.recalculate()
    found = [[book.shown("log", position, f"f{at}") for at in range(3)] for position in (1, 2, 3)]
    assert found == [[50, pytest.approx(1), 3.5], ["⚠", "⚠", "⚠"], ["⚠", "⚠", 3.5]]


@pytest.mark.parametrize("engine", ENGINES)
def test_hundreds_of_dice_and_tiny_chances(engine, rule_set, build):
    """Factorials overflow here, and powers underflow."""
    roll = 'dice("d4", count=n).then(f"d100>={skill}")'
    calculator = {
        "inputs": {"n": "integer", "skill": "integer"},
        "outputs": {"half": f"=chance({roll} > 120)", "none": f"=chance({roll} == 0)"},
    }
    folder = rule_set(
        {"game.yaml": "title: T\ndocuments: {book: workbook}", "calculators/c.yaml": json.dumps(calculator)}
    )
    book, evaluation = Book(build(folder, "book")), Editions(Location(folder)).main
    for skill, name, n in ((51, "half", 100), (100, "none", 20)):
        book.type_form("c", n=n, skill=skill)
        expected, _ = evaluation.compute(Formula(f"c(n={n}, skill={skill}).{name}", Place("")))
        assert agree(book.recalculate(engine).result("c", name), float(expected))


@pytest.mark.parametrize(
    ("formula", "said"),
    [
        ('mean(dice(f"2d6+{skill}"))', "no `min` or `max`"),
        ('mean(dice(f"d{max(2, skill)}"))', "no `max`"),
        ('mean((dice("d6") + shots).then("d6"))', "no `max`"),
        ("mean(dice(again))", "which dice can be rolled"),
        ('mean(dice(f"{shots}d6+1"))', "a `max`"),
        ('chance(dice(f"{shots}d6>=4") > dice(f"{skill}d6>=4"))', "10,201 outcomes"),
        ('chance(dice(f"{shots}d6!>={skill}") > 3)', "a `max`"),
        ('chance(dice(f"{shots}d6").then("d6>=4") > 3)', "up to 600 dice"),
        ("mean(dice(f\"{few}d{dice('d6')}\"))", ".then("),
    ],
)
def test_what_cannot_be_listed_is_refused_at_its_line(rule_set, build, formula, said):
    calculator = f"inputs: {json.dumps(INPUTS)}\noutputs:\n  odd: {json.dumps('=' + formula)}\n"
    files = {"game.yaml": "title: T\ndocuments: {book: workbook}", "calculators/c.yaml": calculator}
    with pytest.raises(PlayaidError) as raised:
        build(rule_set(files | {name: text for name, text in RULES.items() if name.startswith("tables")}), "book")
    (found,) = (its for its in raised.value.diagnostics if its.severity == "error")
    assert (found.code, found.file, found.line) == ("not-in-excel", "calculators/c.yaml", 3)
    assert said in f"{found.message} {found.hint}"


def test_values_that_name_one_another_many_times_take_no_time(rule_set, build):
    values = {"v0": 0} | {f"v{at + 1}": "=" + "+".join([f"v{at}"] * 20) for at in range(12)}
    files = {
        "game.yaml": json.dumps({"title": "T", "values": values, "documents": {"book": "workbook"}}),
        "calculators/c.yaml": 'outputs:\n  hits: =mean(dice(f"{v12 + 3}d6>=4"))',
    }
    assert Book(build(rule_set(files), "book")).recalculate().result("c", "hits") == 1.5


def test_a_journal_rolls_what_is_left_under_the_rules_of_each_turn(rule_set, build):
    files = {
        "game.yaml": "title: T\nvalues: {skill: 4, again: none}\ndocuments: {book: workbook}",
        "amendments/drill/game.yaml": """
            title: Drill
            kind: erratum
            date: 2026-03-01
            from_turn: 3
            values: {skill: 3, again: failures}
        """,
        "tables/fire.yaml": """
            blank_rows: 4
            columns:
              turn: integer
              left: =last((e.left - floor(e.hits) for e in earlier), default=12)
              hits: =mean(dice(f"{left}d6>={skill}", reroll=again))
              all_hit: =chance(dice(f"{left}d6>={skill}", reroll=again) == left)
        """,
    }
    folder = rule_set(files)
    book = Book(build(folder, "book"))
    for turn in (1, 2, 3):
        book.type_row("fire", turn, turn=turn)
    book.recalculate()
    assert [book.shown("fire", turn, "hits") for turn in (1, 2, 3)] == pytest.approx([6, 3, 8 / 3])
    assert [book.shown("fire", turn, "all_hit") for turn in (1, 2, 3)] == pytest.approx([2**-12, 2**-6, (8 / 9) ** 3])
    assert evaluate_formulas(folder, ["[row.hits for row in fire]"], fill=book.save()) == [["6", "3", "8/3"]]


def test_a_total_does_not_pass_over_a_row_whose_dice_fail(rule_set, build):
    hits = 'mean(dice(f"{u.shots}d6>=4"))'
    outputs = {
        "own": f"=sum({hits} for u in army)",
        "mixed": f"=sum({hits} * n for u in army)",
        "tested": f"=count(u for u in army if {hits} > 1)",
        "compared": f"=count(u for u in army if {hits} > n)",
        "guarded": f"=sum({hits} for u in army if u.shots < 50)",
    }
    files = {
        "game.yaml": "title: T\ndocuments: {book: workbook}",
        "tables/army.yaml": "blank_rows: 3\ncolumns: {shots: integer}",
        "tables/c.yaml": json.dumps({"blank_rows": 1, "columns": {"n": "integer"} | outputs}),
    }
    book = Book(build(rule_set(files), "book"))
    book.type_row("c", 1, n=2)
    book.type_row("army", 1, shots=4)
    for shots, expected in ((100, [52, 104, 2, 1, 2]), (101, ["⚠", "⚠", "⚠", "⚠", 2])):
        book.type_row("army", 2, shots=shots)
        book.recalculate()
        assert [book.shown("c", 1, name) for name in outputs] == expected
