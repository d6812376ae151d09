"""Flow charts and turn sequences, read back from what is drawn."""

import json
import os
import random
from itertools import combinations, pairwise

import pytest

import playaid
from drawn import SVG, drawn, extent, labels, overlap, points, words
from playaid.base.paper import MM
from playaid.source.locations import Location
from playaid.versions.diff.comparison import checked_comparison
from support import edit, letters, pdf_text, where, write
from translators import translate

MORALE = """
    steps:
      - Roll: Throw {{ dice }} dice (see [[morale]]).
      - ask: Is it enough?
        yes:
        no:
          - Fall back
          - ask: At the edge?
            oui: {end: Routed}
            non: {go_to: roll}
      - Stand
"""
GAME = {
    "game.yaml": "title: Test\nvalues: {dice: 2}\n",
    "rules.md": "# Morale {#morale}\n\n![The test](figures/a.yaml)",
    "figures/a.yaml": MORALE,
}


class Chart:
    def __init__(self, root):
        paths = list(root.iter(SVG + "path"))
        self.lines = [points(path) for path in paths if path.get("fill") == "none"]
        self.tips = [points(path)[0] for path in paths if not path.get("stroke")]
        outlines = [extent(path) for path in paths if path.get("fill") != "none" and path.get("stroke")]
        self.boxes = [box for box in outlines if not any(its != box and holds(its, box) for its in outlines)]
        self.words = list(labels(root))
        self.answers = [(text, its) for text, its in self.words if not any(holds(box, its) for box in self.boxes)]

    def name_at(self, point):
        (box,) = (its for its in self.boxes if holds(its, (*point, *point)))
        return next(text for text, its in self.words if holds(box, its) and not text.isdigit())

    def arrows(self):
        return sorted(
            (self.name_at(line[0]), self.name_at(tip)) for line, tip in zip(self.lines, self.tips, strict=True)
        )


def holds(outer, inner):
    return all(outer[at] - 0.02 <= inner[at] and inner[at + 2] <= outer[at + 2] + 0.02 for at in (0, 1))


def test_answers_lead_to_their_steps_back_and_onward(rule_set):
    image, root, found = drawn(folder := rule_set(GAME))
    assert (found, playaid.check_rules(folder)) == ([], [])  # only the chart uses the value
    assert Chart(root).arrows() == [
        ("At the edge?", "Roll"),
        ("At the edge?", "Routed"),
        ("Fall back", "At the edge?"),
        ("Is it enough?", "Fall back"),
        ("Is it enough?", "Stand"),
        ("Roll", "Is it enough?"),
    ]
    assert sorted(text for text, _ in Chart(root).answers) == ["No", "Non", "Oui", "Yes"]
    assert "Throw 2 dice (see 1)." in " ".join(words(root))
    assert image.width / MM == pytest.approx(84, abs=0.01)


def test_a_plain_list_is_numbered_with_its_rows_and_may_loop(rule_set):
    files = {
        "game.yaml": 'title: Test\ntheme: {accent: "#123456"}',
        "tables/phases.csv": "name\nOrders\nMagic\nMove\n",
        "figures/a.yaml": """
            steps:
              - {title: "{{ name }}", each: phases, where: '=name != "Magic"', id: top}
              - Shoot: [Guns, Bows]
              - End
              - Go to: top
        """,
    }
    image, root, _ = drawn(rule_set(files))
    assert words(root) == ["1", "Orders", "2", "Move", "3", "Shoot", "Guns", "•", "Bows", "•", "4", "End"]
    assert ("End", "Orders") in Chart(root).arrows()
    assert b"#123456" in image.data


def test_it_prints_in_a_book_as_text(rule_set, build):
    pdf = build(rule_set(GAME))
    assert "At the edge?" in pdf_text(pdf)
    assert letters(pdf)


def test_its_words_are_translated_and_its_jumps_still_land(rule_set):
    folder = rule_set(GAME)
    translate(folder, {"Roll": "Jet", "yes": "si", "At the edge?": "Au bord ?"}, "fr")
    _, root, _ = drawn(folder, language="fr")
    assert ("Au bord\u00a0?", "Jet") in Chart(root).arrows()
    assert "Si" in words(root)


@pytest.mark.parametrize(("file", "old", "new"), [("figures/a.yaml", "o: roll", "o: stand"), ("game.yaml", "2", "3")])
def test_a_changed_jump_or_number_is_a_change(tmp_path, file, old, new):
    before, after = (write(tmp_path / name, GAME) for name in ("before", "after"))
    edit(after / file, old, new)
    changes = checked_comparison(Location(before), Location(after), (), None).changes
    assert "a" in [change.id for change in changes]


def nested(depth):
    return {"ask": "Q", "yes": nested(depth - 1), "no": "end"} if depth else "end"


@pytest.mark.parametrize(
    ("text", "code", "line", "said"),
    [
        ("steps:\n- Move\n- go_to: Mvoe", "bad-figure", 3, "Did you mean `Move`?"),
        ("steps:\n- Move\n- Move\n- go_to: Move", "bad-figure", 4, "lines 2 and 3"),
        ("steps:\n- Move\n- end\n- Shoot\n- Fight", "bad-figure", 4, "Nothing leads to `Shoot`"),
        ("steps:\n- ask: Why?\n  yes: Move", "bad-figure", 2, "two answers"),
        ("steps:\n- ask: Why?\n  yes: Move\n  no:", "bad-figure", 4, "write `end`"),
        ("steps:\n- title: Move\n  detial: Far", "schema", 3, "Did you mean `detail`?"),
        ("steps:\n- Move\n- [[move]]", "bad-figure", 3, "put quotes"),
        ("steps:\n- Move\n- '{{ far }}'", "unknown-name", 3, "far"),
        ("steps:\n- Move\n- 'See [[far]]'", "broken-reference", 3, "far"),
        ("steps:\n- {title: A, where: =1 > 2}\n- B\n- go_to: A", "bad-figure", 4, "left out"),
        ("steps: [Move]\nscale: 2", "schema", 2, "does not apply"),
        ("steps: []", "bad-figure", 1, "no steps"),
        ("stpes: [Move]", "schema", 1, "Did you mean `steps`?"),
        ("steps:\n" + "- Move\n" * 101, "limit", 1, "100 steps"),
        ("steps:\n- " + json.dumps(nested(9)), "limit", 2, "8 deep"),
        ("steps:\n" + "- Move\n" * 40, "small-text", 1, "Split it"),
        ("width: 30\nsteps:\n- {ask: A, b: C, d: E}", "crowded-figure", 1, "needs"),
    ],
    ids=lambda it: str(it)[:20],
)
def test_a_mistake_is_told_once(rule_set, text, code, line, said):
    found = playaid.check_rules(rule_set({"figures/a.yaml": text}))
    assert where(found) == [(code, f"figures/a.yaml:{line}")]
    assert said in f"{found[0].message} {found[0].hint}"


def random_steps(chance):
    """Steps, and the arrows that they call for."""
    names, jumps, arrows = [], [], []

    def steps(depth, fewest):
        made = []
        for _ in range(chance.randint(fewest, 5 if depth == 0 else 2)):
            names.append(name := f"S{len(names)}")
            step = {"detail": "some words " * chance.choice([0, 0, 1, 6])}
            if depth < 3 and chance.random() < 0.45:
                answers = chance.sample(["yes", "no", "1–2", "with a long label"], chance.choice([2, 2, 2, 3, 4]))
                made.append({"ask": name, **step, **{its: steps(depth + 1, 0) for its in answers}})
            else:
                made.append({"title": name, **step})
        if depth and chance.random() < 0.3:
            jumps.append(jump := {})
            made.append(jump)
        elif not depth or chance.random() < 0.2:
            names.append(name := f"S{len(names)}")
            made.append({"end": name})
        return made

    def follow(made, after):
        for step in reversed(made):
            name = next(iter(step.values()))
            arrows.extend((name, follow(its, after)) for its in step.values() if isinstance(its, list))
            arrows.extend([(name, after)] * ("title" in step))
            after = name
        return after

    made = steps(0, 2)
    for jump in jumps:
        jump["go_to"] = chance.choice(names)
    follow(made, None)
    return made, sorted(arrows)


@pytest.mark.parametrize("seed", range(int(os.environ.get("PLAYAID_SEEDS", "40"))))
def test_nothing_overlaps_and_every_arrow_joins_what_it_should(rule_set, seed):
    chance = random.Random(seed)
    while len((made := random_steps(chance))[1]) > 45:
        pass
    image, root, _ = drawn(rule_set({"figures/a.yaml": json.dumps({"steps": made[0], "numbered": seed % 3 == 0})}))
    chart = Chart(root)
    assert chart.arrows() == made[1]
    solid = [*chart.boxes, *(box for _, box in chart.answers)]
    assert [pair for pair in combinations(solid, 2) if overlap(*pair)] == []
    assert [pair for pair in combinations(chart.words, 2) if overlap(pair[0][1], pair[1][1])] == []
    assert not any("S" in text or "some" in text for text, _ in chart.answers)
    sides = [
        ((min(a[0], b[0]), min(a[1], b[1]), max(a[0], b[0]), max(a[1], b[1])), line[0], chart.name_at(tip))
        for line, tip in zip(chart.lines, chart.tips, strict=True)
        for a, b in pairwise(line)
    ]
    inner = [(left + 0.1, top + 0.1, right - 0.1, bottom - 0.1) for left, top, right, bottom in solid]
    assert [side for side, *_ in sides if any(overlap(side, box) for box in inner)] == []
    assert all(holds((0, 0, image.width, image.height), box) for box in (*solid, *(side for side, *_ in sides)))
    # Two arrows run together only from one question, or to one step.
    for (one, start, end), (other, its_start, its_end) in combinations(sides, 2):
        shared = [min(one[at + 2], other[at + 2]) - max(one[at], other[at]) for at in (0, 1)]
        assert start == its_start or end == its_end or max(shared) < 3 or min(shared) < -2
