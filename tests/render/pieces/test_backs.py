"""Each back lies behind its front, the right way up, when the paper is turned as the setting says."""

import math

import pytest

from cutting import PAPERS, POKER, Box, deck, difference, near, rendered, sheets
from support import page_texts

BACK = "back: {heading: reverse}"
PIECES = {
    "portrait cards": ("cards", "size: poker", POKER, 10),
    "landscape cards": ("cards", "size: 88 x 63", (88, 63), 10),
    "wide cards": ("cards", "size: 95 x 50, bleed: 1", (95, 50), 5),
    "A6 cards": ("cards", "size: a6", (105, 148), 3),
    "square counters": ("counters", "size: 20", (20, 20), 11),
    "round counters": ("counters", "shape: round, size: 1 in", (25.4, 25.4), 11),
    "hexagons": ("counters", "shape: hexagon, size: 30", (30, 60 / math.sqrt(3)), 11),
}
each_piece = pytest.mark.parametrize(("kind", "settings", "size", "count"), PIECES.values(), ids=PIECES)


def mirrored(box, up, axis, about):
    corners = [(2 * about - x, y) if axis == 0 else (x, 2 * about - y) for x, y in box.corners]
    return Box.around(corners), (-up[0], up[1]) if axis == 0 else (up[0], -up[1])


def pairs(front, back):
    backs = {word.text[1:]: word for word in back.named(r"B\d\d")}
    assert len(backs) == len(front.named(r"F\d\d"))
    return [(word, backs[word.text[1:]]) for word in front.named(r"F\d\d")]


@each_piece
@pytest.mark.parametrize("paper", PAPERS)
@pytest.mark.parametrize(("flip", "axis"), [("long-edge", 0), ("short-edge", 1)])
def test_two_sided(rule_set, build, kind, settings, size, count, paper, flip, axis):
    pdf = build(rule_set(deck(f"{settings}, {BACK}, flip: {flip}", count, kind)), "deck", paper=paper)
    printed, seen = sheets(pdf), 0
    for front, back in zip(printed[::2], printed[1::2], strict=True):
        assert front.size == back.size == near(PAPERS[paper])
        for face, reverse in pairs(front, back):
            box, up = mirrored(back.piece(reverse, size), reverse.up, axis, front.size[axis] / 2)
            assert box == near(front.piece(face, size))
            assert up == face.up
            seen += 1
    assert seen == count
    assert f"/DuplexFlip{flip.title().replace('-', '')}".encode() in pdf.read_bytes()


@each_piece
@pytest.mark.parametrize("paper", PAPERS)
def test_folded(rule_set, build, kind, settings, size, count, paper):
    pdf = build(rule_set(deck(f"{settings}, {BACK}, flip: fold", count, kind)), "deck", paper=paper)
    seen = 0
    for sheet in sheets(pdf):
        for face, reverse in pairs(sheet, sheet):
            front, back, axis = sheet.piece(face, size), sheet.piece(reverse, size), abs(face.up[0])
            fold = (front.centre[axis] + back.centre[axis]) / 2
            assert abs(fold - front.centre[axis]) == near(size[0] / 2)
            assert any(mark.is_dashed and mark.box[axis] == near(fold) for mark in sheet.marks(axis))
            assert mirrored(back, reverse.up, axis, fold) == (near(front), face.up)
            seen += 1
    assert seen == count
    assert b"/Duplex" not in pdf.read_bytes()


@pytest.mark.parametrize("size", ["poker", "a6"])
@pytest.mark.parametrize("flip", ["long-edge", "short-edge", "fold"])
def test_a_back_in_several_fonts_passes_the_guard_whichever_way_it_lies(rule_set, build, size, flip):
    rows = "name,notes\nSpears,Roll **two** dice ♠ and *then* 🅪 halt\n"
    files = deck(f"size: {size}, body: notes, back: {{body: notes}}, flip: {flip}", rows)
    pdf = build(rule_set({**files, "tables/troops.yaml": "columns: {name: text, notes: prose}\n"}), "deck")
    assert " ".join(page_texts(pdf)).count("halt") == 2


def test_a_short_row_of_backs_starts_from_the_right(rule_set, build):
    rows = "name,reverse\nA,BackA\nB,BackB\nC,BackC\nD,BackD\n"
    _, back = sheets(build(rule_set(deck(BACK, rows)), "deck"))
    a, b, c, d = (back.piece(back.named(f"Back{name}")[0], POKER) for name in "ABCD")
    assert c.left < b.left < a.left
    assert (b.top, c.top, d.top, d.left) == near((a.top, a.top, a.bottom, a.left))


def test_plain_backs_do_not_tell_cards_apart(rule_set, build):
    pdf = build(rule_set(deck("back: yes", "name,category\nSpears,Foot\nKnights,Horse\n")), "deck")
    one, other = (rendered(pdf, 1, box) for box in sheets(pdf)[1].outlines(POKER))
    assert difference(one, other) < 20
    assert page_texts(pdf)[1] == "Troops Test Troops Test"


@pytest.mark.parametrize("flip", ["long-edge", "short-edge"])
def test_an_offset_moves_the_backs_alone(rule_set, build, flip):
    def places(offset):
        printed = sheets(build(rule_set(deck(f"{BACK}, flip: {flip}, offset: {offset}")), "deck"))
        return [sheet.outlines(POKER)[0].centre for sheet in printed]

    (front, (x, y)), (same, moved) = places("[0, 0]"), places("[1.5, -1]")
    assert (same, moved) == (near(front), near((x + 1.5, y - 1)))


def test_what_is_read_on_the_calibration_sheet_is_the_offset_to_set(rule_set, build):
    """A printer sets its backs 5 mm too far left and 10 mm too high, so the cross shows to their right and lower."""
    printed = sheets(build(rule_set(deck(f"{BACK}, calibration: yes, offset: [5, -10]")), "deck"))
    cross, scales, front, back = printed
    lines = [its.box.centre for its in cross.strokes if max(its.box.size) > 50]
    assert lines == [near((105, 148.5))] * 2
    x, y = 105 + 5, 148.5 - 10
    assert any(word.box.centre[0] == pytest.approx(x, abs=0.3) for word in scales.named("5"))
    assert any(word.box.centre[1] == pytest.approx(y, abs=0.3) for word in scales.named("−10"))
    assert [ring.centre for ring in scales.outlines((1.4, 1.4))] == [near((x, y))]
    (left, up), (behind, behind_up) = (sheet.outlines(POKER)[0].centre for sheet in (front, back))
    assert (210 - (behind - 5), behind_up + 10) == near((left, up))
