"""The guard, against faults planted in the page's style."""

import pytest

from playaid import PlayaidError
from playaid.render.pages import guard
from support import pdf_text, where

TEXT = "# One\n\nThe first paragraph stays.\n\n> The second is made to vanish, for it is quoted.\n\nThe third stays.\n"


@pytest.mark.parametrize(
    "fault",
    [
        "display: none",
        "white-space: nowrap; margin-left: 150mm",
        "height: 1pt; line-height: 600mm; overflow: hidden",
        "max-lines: 1; width: 30mm",
    ],
)
def test_lost_or_clipped_text_fails_the_build_and_keeps_the_old_file(rule_set, build, fault):
    folder = rule_set({"rules.md": TEXT})
    path = build(folder)
    good = path.read_bytes()
    rule_set({"theme/extra.css": f"blockquote p {{ {fault} }}"})
    with pytest.raises(PlayaidError) as raised:
        build(folder)
    assert ("lost-text", "rules.md:5") in where(raised.value.diagnostics)
    assert path.read_bytes() == good
    assert list(path.parent.iterdir()) == [path]


def test_a_letter_that_no_font_has_fails_the_build(rule_set, build):
    with pytest.raises(PlayaidError, match=r"U\+10FFFD") as raised:
        build(rule_set({"rules.md": "Fine.\n\nNot \U0010fffd fine."}))
    assert where(raised.value.diagnostics) == [("missing-glyph", "rules.md:3")]


def test_a_word_longer_than_its_column_is_broken_not_clipped(rule_set, build):
    assert build(
        rule_set({"rules.md": f"{'W' * 300}\n\n```\n{'code ' * 90}\n```\n\n|a|b|\n|-|-|\n|{'M' * 200}|x|"})
    ).exists()


def test_a_row_taller_than_a_page_breaks_and_is_not_lost(rule_set, build):
    text = f"Above.\n\n|a|b|\n|-|-|\n|x|{'The line stands, or it breaks. ' * 330} ENDMARK|\n|y|z|"
    assert "ENDMARK" in pdf_text(build(rule_set({"rules.md": text})))


def test_text_that_a_figure_interrupts_after_a_few_letters_is_not_lost():
    lines = ["between600and1200paces", "labelsofafigure", "60cmfromtheedge"]
    printed, ends = "".join(lines), {22, 37, 52}
    assert guard._find("1200paces60cm", printed, 13, ends) == 41
    assert guard._find("1200pac60cm", printed, 13, ends) is None
    assert guard._find("1200paces90cm", printed, 13, ends) is None


def test_a_long_table_of_contents_does_not_hide_the_text_after_it(rule_set, build, monkeypatch):
    monkeypatch.setattr(guard, "_MAX_GAP", 200)  # as the usual one is to the contents of a book of 400 pages
    text = "".join(f"# The chapter that has the number {at}\n\nIts first rule.\n\n" for at in range(30))
    assert pdf_text(build(rule_set({"rules.md": text}))).count("Its first rule.") == 30


def test_text_lost_from_a_table_with_merged_cells_is_found(rule_set, build):
    table = "|Arm|Kit|\n|-|-|\n|Foot|Spear|\n|^^|*Javelin*|"
    with pytest.raises(PlayaidError) as raised:
        build(rule_set({"rules.md": table, "theme/extra.css": "em { display: none }"}))
    assert where(raised.value.diagnostics) == [("lost-text", "rules.md:4")]
