"""Figures follow the data, and say what their authors wrote."""

import math
import shutil
from itertools import pairwise

import pytest

import playaid
from drawn import SVG, drawn, extent, filled, labels, points, words
from playaid.base.diagnostics import Findings
from playaid.base.paper import MM
from playaid.build.editions import Editions
from playaid.figures.geometry import Box
from playaid.rules.figures import COLOURS
from playaid.source.locations import Location
from support import GAMES, edit, letters, pdf_text, where

ZONE = {
    "game.yaml": "title: Test\nvalues: {depth: 12}\n",
    "rules.md": "![The table](figures/a.yaml)",
    "figures/a.yaml": """
        scale: 1
        unit: in
        shapes:
          - box: [[0, 0], [72, 48]]
          - {box: [[0, 0], [72, =depth]], colour: blue}
          - measure: [[10, 0], [10, =depth]]
    """,
}


def fingerprint(folder):
    editions = Editions(Location(folder))
    return editions.content_of(editions.main.rules.documents["rulebook"], Findings()).fingerprint


def test_a_changed_value_moves_the_shape_its_measure_and_the_fingerprint(rule_set):
    folder = rule_set(ZONE)
    assert playaid.check_rules(folder) == []  # only the figure uses the value
    _, before, _ = drawn(folder)
    first = fingerprint(folder)
    edit(folder / "game.yaml", "12", "17.5")
    _, after, _ = drawn(folder)
    old, new = (extent(*filled(root, COLOURS["blue"])) for root in (before, after))
    assert [(a - b) / MM for a, b in zip(old, new, strict=True)] == pytest.approx([0, 5.5, 0, 0], abs=0.01)
    assert (old[2] - old[0]) / MM == pytest.approx(72, abs=0.01)
    assert "12\u00a0in" in words(before)
    assert "17.5\u00a0in" in words(after)
    assert fingerprint(folder) != first


def test_an_amendment_redraws_a_figure_or_changes_it(rule_set):
    option = {
        "amendments/deep/game.yaml": "title: Deep\nkind: optional\nvalues: {depth: 20}",
        "amendments/deep/figures/a.yaml": "unit: cm",
    }
    assert "20\u00a0cm" in words(drawn(rule_set(ZONE | option), chosen=["deep"])[1])


@pytest.mark.parametrize("shape", ["circle", "blob"])
def test_a_size_is_the_longest_dimension(rule_set, shape):
    figure = f"scale: 2\nshapes: [{{{shape}: [0, 0], size: 30, colour: green}}]"
    rim = points(*filled(drawn(rule_set({"figures/a.yaml": figure}))[1], COLOURS["green"]))
    assert max(math.dist(a, b) for a in rim for b in rim) / MM == pytest.approx(60, abs=0.05)


def test_stripes_stay_inside_a_hollow_shape(rule_set):
    figure = "scale: 1\nshapes: [{area: 0 0; 60 0; 60 20; 20 20; 20 60; 0 60, colour: red, pattern: grid}]"
    outline, *stripes = drawn(rule_set({"figures/a.yaml": figure}))[1].iter(SVG + "path")
    x, y = points(outline)[3]
    ends = [point for path in stripes for point in points(path)]
    middles = [((a[0] + b[0]) / 2, (a[1] + b[1]) / 2) for a, b in zip(ends[::2], ends[1::2], strict=True)]
    assert len(middles) > 60
    assert [middle for middle in middles if middle[0] > x + 0.1 and middle[1] < y - 0.1] == []


@pytest.mark.parametrize("meander", [1.5, 1.25])
def test_the_drawn_river_is_as_long_as_the_rule_allows(tmp_path, meander):
    folder = shutil.copytree(GAMES / "dbm-terrain", tmp_path / "dbm")
    edit(folder / "game.yaml", "ligne droite, value: 1.5", f"ligne droite, value: {meander}")
    course = points(next(drawn(folder, "river-length")[1].iter(SVG + "path")))
    length = sum(math.dist(*side) for side in pairwise(course))
    assert meander - 0.05 < length / math.dist(course[0], course[-1]) <= meander


def test_a_pattern_is_cleared_behind_its_label(rule_set):
    root = drawn(rule_set({"figures/a.yaml": "shapes: [{box: 0 0; 9 5, pattern: grid, label: Town}]"}))[1]
    ((_, label),), (plate,) = labels(root), filled(root, COLOURS["white"])
    assert Box(*extent(plate)).holds(Box(*label))


def test_bars_are_as_long_as_their_values(rule_set):
    files = {"tables/t.csv": "name,gain\nA,6\nB,-2\nC,3", "figures/a.yaml": "shapes: [{bar: =gain, each: t}]"}
    root = drawn(rule_set(files))[1]
    a, b, c = map(extent, filled(root, COLOURS["blue"]))
    assert a[0] == b[2] == c[0]
    assert [6 * (bar[2] - bar[0]) / (a[2] - a[0]) for bar in (b, c)] == pytest.approx([2, 3], abs=0.01)
    assert words(root) == ["A", "6", "B", "−2", "C", "3"]


def test_dice_columns_are_as_high_as_the_odds(rule_set):
    root = drawn(rule_set({"figures/a.yaml": "shapes: [{dice: 2d6}]"}))[1]
    heights = [box[3] - box[1] for box in sorted(map(extent, filled(root, COLOURS["blue"])))]
    assert [its / heights[0] for its in heights] == pytest.approx([1, 2, 3, 4, 5, 6, 5, 4, 3, 2, 1], abs=0.01)
    assert {"2", "7", "12"} <= set(words(root))


def test_a_shape_waits_for_its_entries(rule_set):
    files = {
        "game.yaml": "title: T\nvalues: {reach: {type: number, entry: yes, optional: yes}}",
        "figures/a.yaml": "shapes: [{box: 0 0; 9 9}, {circle: [4, 4], size: =reach * 2, label: Reach}]",
    }
    _, root, found = drawn(rule_set(files))
    assert (words(root), found) == ([], [])


def test_text_stays_text_and_prints_in_our_fonts(rule_set, build):
    name = "</text><a>&amp; Łódź"
    files = {
        "tables/t.csv": f'name\n"{name}"',
        "figures/a.yaml": 'shapes: [{box: 0 0; 9 3, each: t, label: "{{ name }}", key: "{{ name }}"}]',
        "rules.md": "![](figures/a.yaml)",
    }
    folder = rule_set(files)
    assert words(drawn(folder)[1]) == [name, name]
    pdf = build(folder)
    assert name.replace(" ", "") in pdf_text(pdf).replace(" ", "")
    assert min(size for _, letter, size, _ in letters(pdf) if letter == "Ł") == pytest.approx(8, abs=0.01)
    assert drawn(folder)[0] == drawn(folder)[0]


def test_a_letter_without_a_glyph_is_reported_at_its_line(rule_set):
    found = playaid.check_rules(rule_set({"figures/a.yaml": "shapes:\n  - box: 0 0; 9 9\n    label: 城"}))
    assert where(found) == [("borrowed-glyph", "figures/a.yaml:3")]


def test_every_mistake_is_told_at_its_line_in_one_run(rule_set):
    mistakes = {
        "{circel: [0, 0], size: 1}": "schema",
        "{circle: [0, 0]}": "schema",
        "{box: [[0, 0], [1, 1]], smooth: yes}": "schema",
        "{box: [[0, 0], [1, 1]], colour: bleu}": "bad-figure",
        "{box: [[0, 0], [1, 1, 1]]}": "bad-figure",
        "{box: [[0, 0], [depth, 1]]}": "bad-figure",
        "{box: [0, 0]}": "bad-figure",
        "{box: [[0, 0], [=dept, 1]]}": "unknown-name",
        "{box: [[0, 0], [=1 / 0, 1]]}": "division-by-zero",
        "{box: [[0, 0], [=10 ** 200, 1]]}": "limit",
        "{box: [[0, 0], [1, 1]], cells: [0.5, 2]}": "bad-figure",
        "{circle: [0, 0], size: =-depth}": "bad-figure",
        "{area: 0 0; 1; 2 2}": "bad-figure",
        "{place: [0, 0], each: town}": "unknown-name",
        "{place: [=x, 0], each: towns}": "blank",
        "{place: [=name, 0], each: towns}": "wrong-type",
        "{route: [Ayr, Nowhere]}": "bad-figure",
        "{text: [0, 0], label: '{{ nothing }}'}": "unknown-name",
        "{text: [0, 0], label: '[[nothing]]'}": "broken-reference",
        "just words": "schema",
    }
    files = {
        "game.yaml": ZONE["game.yaml"],
        "tables/towns.csv": "name,x\nAyr,1\nBath,",
        "figures/a.yaml": "shapes:\n" + "".join(f"  - {shape}\n" for shape in mistakes),
    }
    found = [its for its in playaid.check_rules(rule_set(files)) if its.severity == "error"]
    assert where(found) == [(code, f"figures/a.yaml:{line}") for line, code in enumerate(mistakes.values(), 2)]


@pytest.mark.parametrize(
    ("figure", "code"),
    [
        ("", "schema"),
        ("shapes: []\nwidth: 9000", "limit"),
        ("shapes: []\nwidth: 50\nscale: 2", "schema"),
        ("shapes: []\ntext_size: 6", "schema"),
        ("shapes: []\nframe: [[0, 0], [0, 5]]", "bad-figure"),
        ("shapes: [{box: 0 0; 1 1}]\nframe: 0 0; 1 1000", "limit"),
        ("shapes: []\nbackground: #ffeedd", "bad-figure"),
        ("shapes: [{dice: 2x6}]", "bad-dice"),
        ("shapes: [{dice: 2d6}, {box: 0 0; 1 1}]", "bad-figure"),
    ],
)
def test_a_figure_that_cannot_be_drawn_has_one_message(rule_set, figure, code):
    found = playaid.check_rules(rule_set({"figures/a.yaml": figure, "rules.md": "![](figures/a.yaml)"}))
    assert [(its.code, its.file) for its in found] == [(code, "figures/a.yaml")]


@pytest.mark.parametrize("shape", ["place: [48, 120]", "colour: #ff0000\n    place: [2, 48]"])
def test_swapped_degrees_and_an_unquoted_colour_are_told_at_their_shape(rule_set, shape):
    found = playaid.check_rules(rule_set({"figures/a.yaml": f"degrees: yes\nshapes:\n  - {shape}"}))
    assert where(found) == [("bad-figure", "figures/a.yaml:3")]
