"""A card that says too much goes on to others, and one that says nothing yet has room to write."""

import re

import pytest

import playaid
from cutting import POKER, deck, sheets
from support import where

POWERS = [f"Power P{at} lets it fly over one more wall." for at in range(1, 36)]
DRAGON = f"name,notes\nDragon,{' '.join(POWERS)}\nImp,It bites.\n"


def cards(pdf, page=None, size=POKER):
    """What each says, in the order in which they lie."""
    printed = sheets(pdf)
    printed = printed if page is None else printed[page : page + 1]
    return [
        " ".join(its.text for its in sheet.words if box.holds(its.box))
        for sheet in printed
        for box in sheet.outlines(size)
    ]


def numbers(texts, letter="P"):
    return [int(its) for text in texts for its in re.findall(rf"\b{letter}(\d+)", text)]


@pytest.mark.parametrize("layout", ["classic", "full-art", "datasheet", "plain"])
def test_long_text_goes_on_to_numbered_cards_in_the_decks_type(rule_set, build, layout):
    pdf = build(rule_set(deck(f"body: notes, overflow: continue, layout: {layout}, size: poker", DRAGON)), "deck")
    *dragon, imp = cards(pdf)
    assert len(dragon) > 1
    assert all(f"DRAGON ({at}/{len(dragon)})" in text.upper() for at, text in enumerate(dragon, 1))
    assert "/" not in imp
    assert numbers(dragon) == list(range(1, 36))
    assert all(text.count("Power") == text.count("wall.") for text in dragon)
    assert len({its.points for its in sheets(pdf)[0].named(r"P\d+|bites\.")}) == 1


def test_each_copy_is_a_whole_run_with_its_backs(rule_set, build):
    pdf = build(
        rule_set(deck("body: notes, overflow: continue, copies: 2, back: yes, where: =position == 1", DRAGON)), "deck"
    )
    assert numbers(cards(pdf, 0)) == list(range(1, 36)) * 2
    assert len(cards(pdf, 1)) == len(cards(pdf, 0))


def test_or_to_the_back(rule_set, build):
    rows = f"name,notes\nDragon,{' '.join(POWERS[:16])}\nImp,It bites.\n"
    pdf = build(rule_set(deck("body: notes, overflow: back, type_size: 10.5, back: yes", rows)), "deck")
    (front, _), (back, imps_back) = cards(pdf, 0), cards(pdf, 1)
    assert ("(1/2)" in front, "(2/2)" in back, imps_back) == (True, True, "Troops Test")
    assert numbers([front, back]) == list(range(1, 17))


def test_a_table_goes_on_line_by_line_under_its_header(rule_set, build):
    files = deck("body: =show(gear), stats: cost, overflow: continue", "name,cost\nStore,77\n")
    files["tables/gear.csv"] = "Item,Price\n" + "".join(f"G{at},1\n" for at in range(1, 41))
    texts = cards(build(rule_set(files), "deck"))
    assert numbers(texts, "G") == list(range(1, 41))
    assert all("Item Price" in its for its in texts)
    assert ["77 Cost" in its for its in texts] == [True] + [False] * (len(texts) - 1)


def test_bold_words_are_cut_like_others_and_a_layout_with_no_heading_numbers_its_cards(rule_set, build):
    files = deck("layout: mine, overflow: continue", f"name,notes\nDragon,**{' '.join(POWERS)}**\n")
    files |= {
        "tables/troops.yaml": "columns: {notes: prose}\n",
        "layouts/mine.yaml": "front: [{text: notes, padding: 7}]",
    }
    texts = cards(build(rule_set(files), "deck"))
    assert numbers(texts) == list(range(1, 36))
    assert texts[-1].endswith(f"{len(texts)}/{len(texts)}")


def test_thirty_cards_are_the_most(rule_set):
    game = rule_set(deck("body: notes, size: 30 x 30, overflow: continue", DRAGON))
    assert where(playaid.check_rules(game)) == [("piece-overflow", "tables/troops.csv:2")]


def ruled(sheet, box):
    return [its for its in sheet.strokes if box.holds(its.box) and its.box.size[1] < 0.01 and 10 < its.box.size[0] < 57]


@pytest.mark.parametrize("layout", ["classic", "datasheet", "plain"])
def test_an_empty_entry_table_gives_cards_with_labels_and_room_to_write(rule_set, build, layout):
    files = deck(f"stats: [move, fight], details: gear, layout: {layout}, size: poker", "")
    files["tables/troops.yaml"] = "blank_rows: 4\ncolumns: {name: text, move: integer, fight: integer, gear: text}\n"
    del files["tables/troops.csv"]
    pdf = build(rule_set(files), "deck")
    [sheet], texts = sheets(pdf), cards(pdf)
    assert len(texts) == 4
    assert all({"Move", "Fight", "Gear"} <= set(its.split()) for its in texts)
    assert all(len(ruled(sheet, box)) >= 6 for box in sheet.outlines(POKER))


def test_blank_cards_follow_the_others(rule_set, build):
    texts = cards(build(rule_set(deck("stats: cost, blanks: 2", "name,cost\nSpears,77\n")), "deck"))
    assert [text.partition(" Test")[0] for text in texts] == ["Spears S 77 Cost", "Cost", "Cost"]


@pytest.mark.parametrize("count", [1, 3])
def test_a_blank_form_keeps_its_lines(rule_set, build, count):
    body = f"""body: '=show(troops, "name", "kills", where=False, lines={count})'"""
    [sheet] = sheets(build(rule_set(deck(body, "name,kills\nHag,1\n")), "deck"))
    [card], [header] = sheet.outlines(POKER), sheet.named("Kills")
    assert len({round(its.box.top, 1) for its in ruled(sheet, card) if its.box.top < header.box.bottom - 2}) == count
