"""Labels, places and routes keep clear of each other, or the checker says that they do not."""

import math
import random
from itertools import combinations, pairwise

import pytest
from ruamel.yaml import YAML

from drawn import SVG, discs, drawn, extent, labels, overlap, points, words
from playaid.base.paper import MM
from playaid.figures.geometry import Box, steps_along
from support import GAMES, SAMPLES

PLACES = "  - {place: [=x, =y], each: towns, label: '{{ name }}'}\n"


def collisions(root):
    """Worked out from the SVG alone. What is written inside a mark has no halo, and is no label."""
    haloed = {(float(text.get("x")), text.text) for text in root.iter(SVG + "text") if text.get("stroke")}
    named = [(text, box) for text, box in labels(root) if (box[0], text) in haloed]
    squares = [extent(path) for path in root.iter(SVG + "path") if is_square(path)]
    found = [(a, b) for (a, one), (b, other) in combinations(named, 2) if overlap(one, other)]
    for text, (left, top, right, bottom) in named:
        found += [(text, its) for its in squares if overlap((left, top, right, bottom), its)]
        for x, y, radius in discs(root):
            if math.hypot(max(left - x, 0, x - right), max(top - y, 0, y - bottom)) < radius:
                found.append((text, (x, y)))
    return found + [(a, b) for a, b in combinations(discs(root), 2) if math.dist(a[:2], b[:2]) < a[2] + b[2]]


def is_square(path):
    left, top, right, bottom = extent(path)
    return path.get("fill") != "none" and len(points(path)) == 4 and abs(right - left - bottom + top) < 0.05


def random_map(rule_set, seed, count, width):
    chance = random.Random(seed)
    names = (f"{'Ab' * chance.randint(1, 4)}{number}" for number in range(count))
    rows = "".join(f"{name},{chance.randint(0, 1000)},{chance.randint(0, 1000)}\n" for name in names)
    return rule_set({"tables/towns.csv": "name,x,y\n" + rows, "figures/a.yaml": f"width: {width}\nshapes:\n{PLACES}"})


@pytest.mark.parametrize("name", ["map", "board", "holders"])
def test_an_mil_names_every_city_with_nothing_in_the_way(name):
    _, root, found = drawn(GAMES / "an-mil", name, fill=SAMPLES / "campaigns" / "an-mil")
    cities = [line.split(",")[0] for line in (GAMES / "an-mil/tables/cities.csv").read_text("utf-8").splitlines()[1:]]
    assert [words(root).count(city) for city in cities] == [1] * 75
    assert (collisions(root), found) == ([], [])
    assert min(float(text.get("font-size")) for text in root.iter(SVG + "text")) >= 7


def test_a_counter_fits_on_each_city_of_the_board():
    root = drawn(GAMES / "an-mil", "board")[1].find(SVG + "g")
    squares = [extent(path) for path in root.iter(SVG + "path") if is_square(path)]
    sites = discs(root) + [((a + c) / 2, (b + d) / 2, (c - a) / 2) for a, b, c, d in squares]
    side = YAML().load(GAMES / "an-mil/game.yaml")["documents"]["army-counters"]["size"] * MM
    counters = [Box.centred((x, y), side, side) for x, y, radius in sites if radius > side / 2 - 0.1]
    assert len(counters) == 75
    assert not any(overlap(*pair) for pair in combinations(counters, 2))


@pytest.mark.parametrize("name", ["map", "board", "holders"])
def test_most_of_each_route_shows_between_the_names(name):
    root = drawn(GAMES / "an-mil", name, fill=SAMPLES / "campaigns" / "an-mil")[1].find(SVG + "g")
    routes = [points(path) for path in root.iter(SVG + "path") if path.get("stroke") in ("#8a5a2b", "#1f5f9e")]
    squares = [extent(path) for path in root.iter(SVG + "path") if is_square(path)]
    names, circles = [box for _, box in labels(root)], discs(root)
    assert len(routes) == 132
    for route in routes:
        dots = [(*at, *at) for at in steps_along(route, 2) if all(math.dist(at, it[:2]) > it[2] for it in circles)]
        dots = [dot for dot in dots if not any(overlap(dot, square) for square in squares)]
        assert sum(any(overlap(dot, box) for box in names) for dot in dots) < len(dots) / 2


def test_the_report_marks_each_city_with_its_holders_letters():
    root = drawn(GAMES / "an-mil", "holders", fill=SAMPLES / "campaigns" / "an-mil")[1]
    on_the_map = words(root.find(SVG + "g"))
    assert [on_the_map.count(code) for code in ("Fr", "An", "SE", "LC")] == [3, 1, 7, 5]
    assert "Cité révoltée" in words(root)


@pytest.mark.parametrize("seed", range(8))
def test_random_maps_are_clear(rule_set, seed):
    _, root, found = drawn(random_map(rule_set, seed, 120, 170))
    assert len(words(root)) == 120
    assert (collisions(root), found) == ([], [])


@pytest.mark.parametrize("width", [40, 60, 75, 90, 105])
def test_what_collides_is_reported(rule_set, width):
    _, root, found = drawn(random_map(rule_set, width, 100, width))
    colliding = {text for pair in collisions(root) for text in pair}
    assert colliding
    assert {its.code for its in found} == {"crowded-figure"}
    assert {its.message.split("“")[1].split("”")[0] for its in found} & colliding


def test_the_work_grows_as_the_map_does(rule_set, monkeypatch):
    """Counted in comparisons of two boxes, at an equal density, and in a figure far too small."""
    meets, counts = Box.meets, []

    def counted(one, other):
        counts[-1] += 1
        return meets(one, other)

    monkeypatch.setattr(Box, "meets", counted)
    for count, width in ((60, 124), (480, 350), (80, 20), (320, 20)):
        counts.append(0)
        drawn(random_map(rule_set, 1, count, width))
    assert counts[1] < 14 * counts[0]
    assert counts[3] < 6 * counts[2]


def test_a_route_goes_round_a_place_that_it_does_not_serve(rule_set):
    towns = {"tables/towns.csv": "name,x,y\nAyr,0,0\nBath,50,0\nCork,100,0"}
    _, root, found = drawn(rule_set(towns | {"figures/a.yaml": f"shapes:\n{PLACES}  - route: [ayr, Cork]"}))
    (ayr, bath, cork), line = discs(root), points(next(root.iter(SVG + "path")))
    assert (line[0], line[-1], found) == (ayr[:2], cork[:2], [])
    steps = [(a[0] + (b[0] - a[0]) * t / 9, a[1] + (b[1] - a[1]) * t / 9) for a, b in pairwise(line) for t in range(9)]
    assert min(math.dist(point, bath[:2]) for point in steps) > bath[2]
    forced = f"shapes:\n{PLACES}  - {{route: [Ayr, Cork], via: [50, 0]}}"
    assert [its.code for its in drawn(rule_set({"figures/a.yaml": forced}))[2]] == ["crowded-figure"]


def test_degrees_keep_distances_and_a_far_place_stands_at_the_edge(rule_set):
    files = {
        "tables/towns.csv": "name,x,y\nParis,2.35,48.86\nRome,12.48,41.89\nTimbuktu,-3,16.8",
        "figures/a.yaml": f"degrees: yes\nscale: 0.1\nframe: [[-5, 38], [18, 53]]\nshapes:\n{PLACES}",
    }
    image, root, _ = drawn(rule_set(files))
    paris, rome, timbuktu = discs(root)
    assert math.dist(paris[:2], rome[:2]) / MM * 10 == pytest.approx(1106, rel=0.005)
    assert paris[0] < rome[0] and paris[1] < rome[1]
    assert image.height - 20 < timbuktu[1] < image.height - timbuktu[2]
