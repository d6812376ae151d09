"""Where Typst's pages turn, in books of any mixture."""

import random
import re
from itertools import pairwise

import pytest

from playaid.render.typst import books
from printed import RED, corners, place
from support import letters, page_texts

SENTENCE = "The line advances at a steady pace until it meets the foe. "
PLATE = "![Dawn](red.png){.full-page}"


@pytest.fixture
def engine():
    return "typst"


def mixture(seed):
    """Each rule's heading, first word, rows, mark and note carry its number."""
    chance, blocks = random.Random(seed), []
    for at in range(24):
        note = chance.random() < 0.4
        blocks += [f"{'#' if at % 8 == 0 else '##'} Head{at}h", f"First{at}f {SENTENCE * chance.randint(1, 14)}"]
        blocks += [f"Mark{at}m[^{at}]", f"[^{at}]: Note{at}n {SENTENCE * chance.randint(1, 4)}"] * note
        if (columns := chance.choice([0, 0, 2, 9])) > 0:
            rows = (f"|Row{at}x{row}r|{SENTENCE}End{at}x{row}e{'|Cavalry' * (columns - 2)}|" for row in range(4))
            blocks.append("\n".join(["|Title" * columns + "|", "|-" * columns + "|", *rows]))
        blocks += [f"![](red.png){{{chance.choice(['width=90%', '.wide', '.left width=20mm'])}}}"] * (at % 5 == 4)
    return "\n\n".join(blocks)


@pytest.mark.parametrize(("seed", "design"), list(enumerate(["classic", "modern", "period"] * 2)))
def test_nothing_is_stranded_split_or_overprinted(game, build, seed, design):
    drawn = [its for its in letters(build(game(mixture(seed), f"name: {design}"))) if its[0]]
    text = "".join(letter for _, letter, _, _ in drawn).lower()

    def spot(word):
        page, _, _, box = drawn[text.rindex(word, 0, text.rindex("first23f") if word.startswith("head") else None)]
        return page, box[0] > 297, box[1]

    for at in (at for at in range(24) if at % 8):
        heading, first = spot(f"head{at}h"), spot(f"first{at}f")
        assert heading[:2] == first[:2] and 0 < heading[2] - first[2] < 40
    assert all(spot(f"mark{at}m")[0] == spot(f"note{at}n")[0] for at in re.findall(r"mark(\d+)m", text))
    assert all(spot(f"row{at}r")[0] == spot(f"end{at}e")[0] for at in re.findall(r"row(\d+x\d)r", text))
    middles = sorted((page, round(box[0] / 40), box[1]) for page, letter, _, box in drawn if letter == "e")
    assert not [one for one, other in pairwise(middles) if one[:2] == other[:2] and 1 < other[2] - one[2] < 6]


def test_the_columns_above_a_wide_table_are_level(game, build):
    pdf = build(game(lines(20) + "|Heading" * 12 + "|\n" + "|-" * 12 + "|\n" + "|Cavalry" * 12 + "|"))
    first, middle, last, table = (place(pdf, word) for word in ("Line0x", "Line10x", "Line19x", "Heading"))
    assert middle[1] > 297 and middle[2] == pytest.approx(first[2], abs=1)
    assert table[0] == last[0] and 0 < last[2] - table[2] < 45


def test_a_plate_waits_for_the_page_to_fill(game, build):
    after = "".join(f"Item{at}. {SENTENCE * 4}\n\n" for at in range(60))
    pdf = build(game(f"Before.\n\n{PLATE}\n\n{after}"))
    assert corners(pdf, 2) == {RED}
    assert "Item17." in page_texts(pdf)[1]
    assert re.findall(r"Item(\d+)", " ".join(page_texts(pdf))) == list(map(str, range(60)))


@pytest.mark.parametrize(
    ("rules", "plates", "pages"),
    [("", [], 1), (PLATE, [1], 2), (f"{PLATE}\n\nText.", [1], 3), (f"Text.\n\n{PLATE}\n\n{PLATE}", [2, 3], 4)],
    ids=["empty", "alone", "first", "last"],
)
def test_plates_leave_no_blank_page(game, build, rules, plates, pages):
    pdf = build(game(rules), warnings=None)
    assert len(page_texts(pdf)) == pages
    assert [page for page in range(pages) if corners(pdf, page) == {RED}] == plates


def test_lists_as_deep_as_the_limit_print(game, build):
    pdf = build(game("".join(f"{'  ' * depth}- Level{depth}x\n" for depth in range(19))))
    assert place(pdf, "Level18x")[0] == 1


def lines(count):
    return "".join(f"Line{at}x.\n\n" for at in range(count))


def test_a_few_lines_do_not_take_a_last_page_of_their_own(game, build, monkeypatch):
    folder = game(lines(80))
    assert len(page_texts(build(folder))) == 2
    monkeypatch.setattr(books, "_SHORT_BOOK", 0)
    assert len(page_texts(build(folder, force=True))) == 3


def test_a_short_rule_turns_the_page_with_its_table(game, build, monkeypatch):
    table = "|Troop|Cost|\n|-|-|\n" + "".join(f"|Row{at}|5|\n" for at in range(12))
    folder = game(f"{lines(64)}# Loot\n\nTake it all.\n\n- Gold\n- Corn\n\n{table}\n{SENTENCE * 20}")
    pdf = build(folder)
    assert place(pdf, "Takeit")[0] == place(pdf, "Row0")[0] == 2
    monkeypatch.setattr(books, "_SHORT_BOOK", 0)
    assert place(build(folder, force=True), "Takeit")[0] == 1


def test_a_long_table_with_many_notes_has_them_below_it(game, build):
    rows = "".join(f"|Row{at}x[^{at}]|{SENTENCE}|\n" for at in range(60))
    notes = "".join(f"[^{at}]: Note{at}x.\n\n" for at in range(60))
    text = " ".join(page_texts(build(game(f"Above.[^a]\n\n|A|B|\n|-|-|\n{rows}\nAfter.\n\n[^a]: Foot.\n\n{notes}"))))
    assert re.findall(r"Row59x|Note\d+x|After", text) == ["Row59x", *(f"Note{at}x" for at in range(60)), "After"]
