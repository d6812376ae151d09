"""What a table alone gives, and how colours are chosen."""

import pytest

import playaid
from cutting import POKER, deck, ink, rendered, sheets
from support import where

TROOPS = """name,category,attack,cost,armour,notes
Spears,Foot,D6+1,5,Heavy mail,Steady from the front for ever.
Knights,Horse,2D6,11,Plate,Must pursue a beaten foe.
Archers,foot,D6,4,,
"""


def band_colours(pdf):
    """Just inside each card's frame, beside its heading."""
    boxes = (its._replace(left=its.left + 4, top=its.top - 8) for its in sheets(pdf)[0].outlines(POKER))
    return [rendered(pdf, 0, box).getpixel((0, 0)) for box in boxes]


def test_short_cells_are_large_the_longest_is_the_body_and_a_blank_prints_nothing(rule_set, build):
    [sheet] = sheets(build(rule_set(deck("", TROOPS)), "deck"))
    spears, _, archers = ([its for its in sheet.words if card.holds(its.box)] for card in sheet.outlines(POKER))
    said = " ".join(its.text for its in spears)
    assert said.startswith("Spears Foot S D6+1 Attack 5 Cost Steady from the front for ever. Armour Heavy mail")
    assert [its.text for its in spears if its.points > 16] == ["S", "D6+1", "5"]
    assert "Armour" not in [its.text for its in archers]


def test_a_category_has_one_colour_however_it_is_spelt(rule_set, build):
    spears, knights, archers = band_colours(build(rule_set(deck("", TROOPS)), "deck"))
    assert spears == archers != knights


def test_a_pale_colour_is_darkened_to_bear_white_letters(rule_set, build):
    dark, pale = band_colours(build(rule_set(deck("colour: tint", "name,tint\nA,#204060\nB,#ccffcc\n")), "deck"))
    assert dark == (0x20, 0x40, 0x60)
    assert pale[0] == pale[2] < pale[1] < 160


@pytest.mark.parametrize("economy", [False, True])
def test_a_counters_back_can_be_told_from_its_front_without_colour(rule_set, build, economy):
    pdf = build(rule_set(deck("back: {stats: =cost - 1}, stats: cost", TROOPS, "counters")), "deck", economy=economy)
    front, back = sheets(pdf)
    assert [its.text for its in back.named(r"\d+")] == ["4", "10", "3"]
    assert len(back.named("Spears|Knights|Archers")) == 3
    if economy:
        assert [any(its.is_dashed for its in side.strokes) for side in (front, back)] == [False, True]
    else:
        insides = (side.outlines((20, 20))[0].grown(-1.5) for side in (front, back))
        dark, pale = (sum(rendered(pdf, page, box).getpixel((0, 0))) for page, box in enumerate(insides))
        assert dark < 350 < 700 < pale


@pytest.mark.parametrize(("kind", "settings"), [("counters", "copies: 20"), ("rulers", "length: 15, unit: cm")])
def test_economy_halves_the_ink_of_other_pieces_too(rule_set, build, kind, settings):
    game = rule_set(deck(settings, TROOPS, kind))
    assert ink(build(game, "deck", economy=True)) < ink(build(game, "deck")) / 2


def test_a_row_with_no_length_is_named(rule_set):
    [found] = playaid.check_rules(rule_set(deck("length: reach, unit: cm", "name,reach\nBows,15\nSpears,\n", "rulers")))
    assert (where([found]), found.message) == ([("bad-cell", "tables/troops.csv:3")], "`Spears` has no length.")
