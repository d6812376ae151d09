"""Our ways of filling columns and numbering pages, against WeasyPrint's own."""

import random
from unittest.mock import patch

import pytest
import weasyprint

from playaid.pages.css import columns, engine
from support import letters, page_texts


def prose(seed, blocks):
    chance = random.Random(seed)

    def words(most):
        return " ".join(chance.choices(["unit", "charges", "the", "flank", "of"], k=chance.randint(2, most))) + "."

    forms = [
        lambda at: f"Paragraph{at} {words(90)}",
        lambda at: f"## Rule{at}\n\n{words(30)}",
        lambda at: "\n".join(f"- Item{at}x{item} {words(25)}" for item in range(chance.randint(2, 6))),
        lambda at: (
            "| Troop | Cost |\n|-|-|\n" + "\n".join(f"| Row{at} | {row} |" for row in range(chance.randint(2, 25)))
        ),
    ]
    return "# Rules\n\n" + "\n\n".join(chance.choice(forms)(at) for at in range(blocks))


def test_the_version_that_is_pinned_gets_the_quick_way():
    assert weasyprint.__version__.startswith(f"{engine.TESTED_VERSION}.")


def test_full_pages_are_as_weasyprint_sets_them(rule_set, build, monkeypatch):
    folder = rule_set({"rules.md": prose(1, 50), "theme/extra.css": "nav { display: none }"})
    monkeypatch.setattr(columns, "_USUAL_WINDOW", 4)
    ours = build(folder).read_bytes()
    monkeypatch.setattr(engine, "TESTED_VERSION", "none")
    theirs = build(folder, force=True).read_bytes()
    last = len(page_texts(theirs)) - 1
    assert last == len(page_texts(ours)) - 1 >= 3
    assert [its for its in letters(ours) if its[0] < last] == [its for its in letters(theirs) if its[0] < last]


@pytest.mark.parametrize("seed", range(4))
def test_the_last_columns_are_level_and_keep_their_bullets(rule_set, build, seed):
    chance = random.Random(seed)
    items = [f"- Q{' flank' * chance.randint(3, 40)} {at}" for at in range(14)]
    extra = 'ul { list-style-type: "Z " }'
    drawn = [
        its for its in letters(build(rule_set({"rules.md": "\n".join(items), "theme/extra.css": extra}))) if its[0]
    ]
    bullets, starts = ([(box[0] > 297, box[3]) for _, its, _, box in drawn if its == letter] for letter in "ZQ")
    assert len(bullets) == 14
    assert [(side, pytest.approx(top, abs=2)) for side, top in sorted(bullets)] == sorted(starts)
    left, right = (min(box[1] for _, its, _, box in drawn if its == "k" and (box[0] > 297) == side) for side in (0, 1))
    assert abs(left - right) < 60


@pytest.mark.parametrize(("chapters", "layouts"), [(4, 1), (12, 2)])
def test_page_numbers_are_as_weasyprint_sets_them(rule_set, build, monkeypatch, chapters, layouts):
    references = ", ".join(f"[[à-{at}]] and ([[à-{at}]])" for at in range(chapters))
    folder = rule_set(
        {
            "game.yaml": "title: Test\ndocuments: {rulebook: {kind: rulebook, columns: 1}}",
            "rules.md": "\n\n".join(
                f"# Part {at} {{#à-{at}}}\n\nFrom {at}, see {references}." for at in range(chapters)
            ),
            "theme/extra.css": "h1 { break-before: page } nav .entries { column-count: auto }",
        }
    )
    with patch.object(weasyprint.HTML, "render", autospec=True, side_effect=weasyprint.HTML.render) as render:
        ours = build(folder).read_bytes()
    assert render.call_count == layouts
    assert f"{chapters} (p. {chapters + 2})" in page_texts(ours)[2]
    monkeypatch.setattr(engine, "TESTED_VERSION", "none")
    theirs = letters(build(folder, force=True).read_bytes())
    assert list(letters(ours)) == [(*its[:3], pytest.approx(its[3], abs=0.5)) for its in theirs]
