"""Signs, and scripts that playaid's own fonts lack."""

import pytest

from printed import dejavu_sans, font_of, lefts
from support import pdf_text

SIGNS = "★☆⚔⚀⚁⚂⚃⚄⚅✓✗♠♣→½"
ARABIC_CELL = "# A\n\n| Name | Cost |\n|--|--|\n| Knights الفرسان 12 العدو | 3 |\n\nNext."


@pytest.mark.parametrize("engine", ["typst"])
@pytest.mark.parametrize("design", ["classic", "modern", "period"])
def test_signs_print_from_our_own_fonts(game, build, design):
    """A sign from one of this computer's fonts would be a warning."""
    pdf = build(game(f"# {SIGNS}\n\n{SIGNS} **{SIGNS}**\n\n|Sign|\n|-|\n|{SIGNS}|", f"name: {design}"))
    assert all(pdf_text(pdf).count(sign) >= 4 for sign in SIGNS)


def test_arabic_in_a_cell_reads_from_the_right(game, build):
    at = lefts(build(game(ARABIC_CELL, "fonts: {extra: [own.ttf]}", **{"own.ttf": dejavu_sans().read_bytes()})))
    assert at["K"] < at["و"] < at["ع"] < at["2"] < at["ن"] < at["س"] < at["ف"] < at["3"]


def test_arabic_prints_with_no_font_in_the_theme(game, build, engine):
    """Typst's fixed-width font has its letters. WeasyPrint borrows each."""
    pdf = build(game(ARABIC_CELL), warnings=["borrowed-glyph"] * 9 if engine == "css" and dejavu_sans() else [])
    assert lefts(pdf)["و"] < lefts(pdf)["ف"]


def test_right_to_left_words_keep_their_order(game, build):
    def made(language, text):
        files = {"own.ttf": dejavu_sans().read_bytes()}
        return build(game(text, "fonts: {extra: [own.ttf]}", f"language: {language}", **files))

    at = lefts(pdf := made("en", "Knights אא **בב** גג 7 of Quorn."))
    assert at["K"] < at["ג"] < at["ב"] < at["א"] < at["Q"]
    assert font_of(pdf, 1, "Knights") != font_of(pdf, 1, "אא")
    at = lefts(made("he", "אאאאאאאא **Knights** Quorn בבבבבבבב."))
    assert 300 < at["ב"] < at["K"] < at["Q"] < at["א"]
