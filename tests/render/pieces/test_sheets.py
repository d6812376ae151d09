"""Pieces on paper: their size, their number, and the marks to cut them by."""

from collections import Counter
from itertools import combinations, pairwise

import pypdfium2
import pytest

from cutting import MM, PAPERS, POKER, Box, deck, near, rendered, sheets
from support import FORD, pdf_text

SIZES = {
    "poker": POKER,
    "bridge": (57.15, 88.9),
    "tarot": (70, 120),
    "mini": (44.45, 63.5),
    "A6": (105, 148),
    "a7": (74, 105),
    "88 x 63 mm": (88, 63),
    "2.25 x 2.25 in": (57.15, 57.15),
    '"4,5 × 6,8 cm"': (45, 68),
}


def gaps(cuts):
    return [after - before for before, after in pairwise(cuts)]


@pytest.mark.parametrize("paper", PAPERS)
@pytest.mark.parametrize("size", SIZES)
def test_cutting_at_the_marks_gives_cards_of_their_size(rule_set, build, size, paper):
    printed = sheets(build(rule_set(deck(f"size: {size}", 5)), "deck", paper=paper))
    assert sum(len(sheet.named(r"F\d\d")) for sheet in printed) == 5
    for sheet in printed:
        assert sheet.size == near(PAPERS[paper])
        for word in sheet.named(r"F\d\d"):
            cells = (Box(x[0], y[0], x[1], y[1]) for x in pairwise(sheet.cuts(0)) for y in pairwise(sheet.cuts(1)))
            [cut] = [cell for cell in cells if cell.holds(word.box)]
            assert cut.size[:: 1 if word.up == (0, 1) else -1] == near(SIZES[size])
            assert cut == near(sheet.piece(word, SIZES[size]))


@pytest.mark.parametrize(
    ("size", "paper", "count"),
    [("poker", "a4", 9), ("poker", "letter", 9), ("88 x 63", "a4", 9), ("mini", "a4", 18), ("a6", "a4", 2)],
)
def test_a_sheet_is_filled_as_far_as_a_home_printer_reaches(rule_set, build, size, paper, count):
    full, last = sheets(build(rule_set(deck(f"size: {size}", count * 2)), "deck", paper=paper))
    assert len(full.named(r"F\d\d")) == len(last.named(r"F\d\d")) == count
    width, height = SIZES.get(size.replace("a6", "A6"), (88, 63))
    cards, page = full.outlines((width, height)), Box(0, 0, *full.size)
    assert len(cards) == count
    assert all(page.grown(-6).holds(card) for card in cards)
    assert not any(one.grown(-0.01).meets(other) for one, other in combinations(cards, 2))
    marks = [its.box for its in full.marks(0) + full.marks(1)]
    outside = [its.box for its in full.letters if not any(card.holds(its.box) for card in cards)]
    assert all(page.grown(-4).holds(letter) for letter in outside)
    assert not any(mark.grown(0.1).meets(its) for mark in marks for its in cards + outside)


def test_each_card_stands_as_often_as_it_is_asked_for(rule_set, build):
    rows = "name,copies,year\nF01,1,1\nF02,11,1\nF03,0,1\nF04,,1\nF05,3,2\nF06,2,1\n"
    printed = sheets(build(rule_set(deck("where: =year == 1, back: {heading: '=f\"B{name}\"'}", rows)), "deck"))
    fronts, backs = (
        Counter(its.text[-3:] for sheet in printed for its in sheet.named(side)) for side in (r"F\d+", r"BF\d+")
    )
    assert fronts == backs == {"F01": 1, "F02": 11, "F04": 1, "F06": 2}


def test_a_deck_has_the_odds_of_its_dice(rule_set, build):
    files = deck("copies: roll", "name,roll\nF01,2-4\nF02,5-6\nF03,7\nF04,8+\n")
    files["tables/troops.yaml"] = "dice: 2d6\ncolumns: {name: text, roll: roll}\n"
    printed = sheets(build(rule_set(files), "deck"))
    found = Counter(word.text for sheet in printed for word in sheet.named(r"F\d\d"))
    assert found == {"F01": 6, "F02": 9, "F03": 6, "F04": 15}


def test_bleed_is_colour_beyond_the_cut(rule_set, build):
    pdf = build(rule_set(deck("bleed: 2", 4)), "deck")
    [sheet] = sheets(pdf)
    assert gaps(sheet.cuts(0))[:3] == near([63.5, 4, 63.5])
    card = sheet.outlines(POKER)[0]
    inside, beyond = (
        rendered(pdf, 0, Box(card.left + x, card.top - 20, card.left + x + 1, card.top - 10)) for x in (1, -1.7)
    )
    assert inside.getcolors() == beyond.getcolors()
    assert max(inside.getpixel((0, 0))) < 128


def test_a_print_shop_gets_a_page_a_side_with_its_boxes(rule_set, build):
    pdf = build(rule_set(deck("one_per_page: yes, copies: 2, back: {heading: reverse}", 2)), "deck")
    assert [its.named(r"[FB]\d\d")[0].text for its in sheets(pdf)] == ["F01", "B01"] * 2 + ["F02", "B02"] * 2
    with pypdfium2.PdfDocument(pdf) as document:
        for page in document:
            trim, bleed = (Box(*(edge / MM for edge in box)) for box in (page.get_trimbox(), page.get_bleedbox()))
            assert trim.size == near(POKER)
            assert bleed == near(trim.grown(3))
    assert max(rendered(pdf).getpixel((1, 1))) < 128


@pytest.mark.parametrize("paper", PAPERS)
def test_the_bar_is_as_long_as_it_says_and_viewers_are_told_not_to_scale(rule_set, build, paper):
    pdf = build(rule_set(deck("", 9)), "deck", paper=paper)
    assert "this bar is 50 mm long" in pdf_text(pdf)
    assert max(max(its.box.size) for its in sheets(pdf)[0].strokes if its.is_black) == near(50)
    assert b"/PrintScaling /None" in pdf.read_bytes()


def test_each_card_carries_its_rule_and_version(build):
    [sheet] = sheets(build(FORD, "troop-cards"))
    said = [" ".join(its.text for its in sheet.words if card.holds(its.box)) for card in sheet.outlines(POKER)]
    assert len(said) == 3
    assert all("Rule 1" in card and "Version 1.0" in card for card in said)
    assert all(words in said[0] for words in ("Spears", "6 pts", "Steady from the front."))


def test_no_rows_give_a_page_that_says_so(rule_set, build):
    assert "There is nothing to cut out." in pdf_text(build(rule_set(deck("copies: 0")), "deck"))
