import math
import random
import re
import statistics
from types import SimpleNamespace

import pypdfium2
import pytest
from hypothesis import given
from hypothesis.strategies import integers

from playaid import PlayaidError
from playaid.base.diagnostics import Place
from playaid.content.model import PageFormat
from playaid.render.pages.geometry import fit_sheet
from playaid.rules.model import Document
from support import letters, pdf_text


def sheet(sections, settings):
    text = "".join(
        f"## Phase {at}\n\n- Move each unit up to its allowance, then turn it to face the nearest foe.\n"
        f"- Test for morale if it lost a stand in phase {at}.\n\n"
        "| Roll | Result |\n|--|--|\n| 1 | Rout |\n| 2+ | Hold |\n\n"
        for at in range(sections)
    )
    return {"game.yaml": f"title: T\ndocuments:\n  card: {{kind: sheet, text: [card.md], {settings}}}", "card.md": text}


@pytest.mark.parametrize(
    ("sections", "sides", "orientation"), [(5, 1, "portrait"), (26, 1, "portrait"), (30, 2, "landscape")]
)
def test_a_sheet_fits_its_sides_and_fills_them(rule_set, build, sections, sides, orientation):
    pdf = build(rule_set(sheet(sections, f"sides: {sides}, orientation: {orientation}")), "card")
    with pypdfium2.PdfDocument(pdf) as document:
        width, height = document[0].get_size()
        assert (len(document), width > height) == (sides, orientation == "landscape")
    drawn = list(letters(pdf))
    assert min(size for _, _, size, _ in drawn) > 6.99
    above_footer = [box[1] for page, _, _, box in drawn if page == sides - 1 and box[1] > 39]
    assert min(above_footer) < 0.2 * height
    assert statistics.median(size for _, _, size, _ in drawn) < 24
    assert re.findall(r"Phase (\d+)", pdf_text(pdf)) == [str(at) for at in range(sections)]


def test_a_sheet_that_cannot_fit_fails_and_says_by_how_much(rule_set, build, tmp_path):
    with pytest.raises(PlayaidError) as raised:
        build(rule_set(sheet(60, "sides: 1")), "card")
    (found,) = raised.value.diagnostics
    assert (found.code, found.file, found.line) == ("sheet-overflow", "game.yaml", 3)
    sides, percent = re.search(r"even at 7 pt it takes ([\d.]+) sides, (\d+)% too much", found.message).groups()
    assert 1.5 < float(sides) < 2.5
    assert int(percent) == pytest.approx(100 * (float(sides) - 1), abs=1.5)
    assert not (tmp_path / "out").exists()


@given(integers())
def test_fitting_takes_four_layouts_at_most(seed):
    """On a stand-in for the layout engine, whose text grows smoothly but for a jump where a table moves on."""
    chance, sizes = random.Random(seed), []
    sides, growth, jump_at = chance.randint(1, 2), chance.uniform(1.2, 1.9), chance.uniform(7, 14)
    at_seven = chance.uniform(0.25, 0.9) * sides

    def lay_out(geometry):
        sizes.append(geometry.font_size)
        used = at_seven * (geometry.font_size / 7) ** growth + 0.08 * (geometry.font_size > jump_at)
        return SimpleNamespace(geometry=geometry, sides_used=used, pages=math.ceil(used))

    sheet = SimpleNamespace(
        document=Document.plain("card", "sheet", Place(".")), format=PageFormat("sheet", sides=sides)
    )
    fitted = fit_sheet(sheet, "a4", lay_out)
    assert len(sizes) <= 4
    assert sides - 0.2 < fitted.sides_used <= sides
