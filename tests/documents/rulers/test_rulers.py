"""Rulers and range templates measure what they say."""

import math
from itertools import combinations

import pytest

import playaid
from cutting import PAPERS, Box, deck, near, sheets
from support import edit, pdf_text

VALUES = {"bow": "{label: Bow, value: 300, unit: paces}", "dart": "{label: Dart, value: 80, unit: paces}"}


@pytest.fixture
def ruler(rule_set):
    def game(settings):
        values = ", ".join(f"{name}: {its}" for name, its in VALUES.items() if name in settings)
        document = f"{{kind: rulers, title: Range, {settings}}}"
        return rule_set({"game.yaml": f"title: Test\nvalues: {{{values}}}\ndocuments:\n  deck: {document}\n"})

    return game


def ticks(sheet, box):
    """How far along the upper edge each stands."""
    lines = (its.box for its in sheet.strokes if len(its.points) == 2 and its.box.size[0] < 0.01)
    return [its.left - box.left for its in lines if its.top == near(box.top) and box.grown(0.1).holds(its)]


def numbers(sheet, box):
    """Those along the upper edge, and how far along."""
    edge = Box(box.left, box.top - 7, box.right, box.top)
    return {its.text: its.box.centre[0] - box.left for its in sheet.named(r"[\d.,]+") if edge.holds(its.box)}


@pytest.mark.parametrize("paper", PAPERS)
@pytest.mark.parametrize(
    ("settings", "length", "step", "second"),
    [
        ("length: bow, per_cm: 20, step: 50", 150, 25, "100"),
        ("length: 6, unit: in", 152.4, 25.4, "2"),
        ("length: 6, unit: pouces, step: 0.5", 152.4, 12.7, "1"),
        ("length: 12.5, unit: cm", 125, 10, "2"),
    ],
)
def test_true_scale(ruler, build, paper, settings, length, step, second):
    [sheet] = sheets(build(ruler(settings), "deck", paper=paper))
    [box] = sheet.outlines((length, 25))
    assert ticks(sheet, box) == near([step * at for at in range(1, math.ceil(length / step - 1e-9))])
    assert numbers(sheet, box)[second] == pytest.approx(2 * step, abs=0.3)


def test_it_is_numbered_to_its_end_and_follows_its_value(ruler, build):
    game = ruler("length: bow, per_cm: 20, step: 100, marks: dart")
    edit(game / "game.yaml", "value: 300", "value: 340")
    [sheet] = sheets(build(game, "deck"))
    [box] = sheet.outlines((170, 25))
    assert list(numbers(sheet, box)) == ["0", "100", "200", "300", "340"]
    [label] = sheet.named("Dart")
    stems = [its.box for its in sheet.strokes if its.box.size[0] < 0.01 and its.box.meets(label.box.grown(2))]
    assert [its.left - box.left for its in stems] == near([40])


@pytest.mark.parametrize("paper", PAPERS)
def test_a_long_ruler_comes_in_lengths_that_add_up(ruler, build, paper):
    [sheet] = sheets(build(ruler("length: 70, unit: cm, step: 5, width: 30"), "deck", paper=paper))
    lengths = [max(its.box.size) for its in sheet.strokes if its.is_filled and min(its.box.size) == near(30)]
    assert lengths == near([200, 200, 200, 100])
    assert len(sheet.named("Glue")) == 3
    assert sorted(int(its.text) for its in sheet.named(r"\d+") if its.points == 7) == list(range(0, 71, 5))


def test_a_ruler_for_each_row(rule_set, build):
    files = deck("length: move, unit: cm", "name,move,copies\nSpears,8,2\nKnights,15,1\n", "rulers")
    [sheet] = sheets(build(rule_set(files), "deck"))
    assert [len(sheet.outlines((length, 25))) for length in (80, 150)] == [2, 1]
    assert sheet.piece(sheet.named("Knights")[0], (150, 25))


@pytest.mark.parametrize("angle", [30, 90, 180, 270, 360])
def test_a_template_has_its_radius_and_its_angle(ruler, build, angle):
    [sheet] = sheets(build(ruler(f"length: bow, per_cm: 40, step: 100, marks: dart, angle: {angle}"), "deck"))
    outline = max((its for its in sheet.strokes if its.is_filled), key=lambda its: math.prod(its.box.size))
    apex = outline.box.centre if angle == 360 else outline.points[0]
    rim = outline.points[::3] if angle == 360 else outline.points[1:-1:3]
    assert [math.dist(apex, point) for point in rim] == near([75] * len(rim))
    assert math.dist(rim[0], rim[-1]) == near(150 * math.sin(math.radians(angle / 2)))
    [mark] = [its for its in sheet.strokes if its.is_dashed]
    assert math.dist(apex, mark.points[0]) == near(20)
    labels = [its.box for its in sheet.words if outline.box.meets(its.box) and its.box.top < sheet.size[1] - 10]
    assert not any(one.meets(other) for one, other in combinations(labels, 2))
    for x, y in (corner for box in labels for corner in box.corners):
        assert math.dist(apex, (x, y)) < 75
        assert abs(math.degrees(math.atan2(x - apex[0], y - apex[1]))) <= angle / 2


def test_a_template_is_never_shrunk_to_fit(ruler, build):
    with pytest.raises(playaid.PlayaidError, match="does not fit on paper"):
        build(ruler("length: 12, unit: in, angle: 360"), "deck")


def test_french_sheets(ruler, build):
    game = ruler("length: 30, unit: cm, step: 2.5")
    edit(game / "game.yaml", "title: Test", "title: Test\nlanguage: fr")
    text = pdf_text(build(game, "deck"))
    assert all(words in text for words in ("Coller", "7,5", "cette barre mesure 50 mm"))
