"""Booklets, saving ink, and bleed."""

import re

import pypdfium2
import pytest

from printed import RED, png
from support import letters

MM = 72 / 25.4
CHAPTERS = "\n\n".join(f"# Part {{.new-page}}\n\nMarker{at}".replace("Part", f"Part {at}") for at in range(3, 8))


@pytest.mark.parametrize(("paper", "size"), [("a4", (841.9, 595.3)), ("letter", (792, 612))])
def test_a_booklet_reads_in_order_once_folded(rule_set, build, paper, size):
    folder = rule_set({"rules.md": CHAPTERS})
    pdf = build(folder, booklet=True, paper=paper).read_bytes()
    with pypdfium2.PdfDocument(pdf) as document:
        assert all(page.get_size() == pytest.approx(size, abs=0.1) for page in document)
        halves = [
            re.findall(r"Marker(\d)|$", page.get_textpage().get_text_bounded(left, 0, left + size[0] / 2, size[1]))[0]
            for page in document
            for left in (0, size[0] / 2)
        ]
    # Page 1 is the cover, 2 the contents, and 8 is blank.
    assert halves == ["", "", "", "7", "6", "3", "4", "5"]
    assert min(size for _, _, size, _ in letters(pdf)) > 6.99
    assert build(folder, booklet=True, paper=paper, force=True).read_bytes() == pdf


@pytest.mark.parametrize("theme", ["classic", "modern"])
def test_economy_leaves_white_pages_with_their_tables_and_pictures(rule_set, build, theme):
    table = "| Troop | Cost |\n|-|-|\n" + "".join(f"| Spears {at} | 5 |\n" for at in range(8))
    game = f"title: T\ntheme: {{name: {theme}}}\ndocuments: {{aid: {{kind: sheet, text: [rules.md]}}}}"
    text = f"# Troops\n\n{table}\n!!! example\n    Charge.\n\n![Map](map.png)"
    folder = rule_set({"game.yaml": game, "rules.md": text, "map.png": png(RED, (60, 60), dpi=(96, 96))})

    def seen(**options):
        with pypdfium2.PdfDocument(build(folder, "aid", **options)) as document:
            colours = {its: count for count, its in document[0].render(scale=3).to_pil().getcolors(2**24)}
            return colours, document[0].get_textpage().get_text_range()

    (usual, text), (frugal, frugal_text) = seen(), seen(economy=True)
    assert text.split() == frugal_text.split()
    assert frugal[200, 0, 0] == pytest.approx(usual[200, 0, 0], rel=0.05)
    tinted, left = (sum(its.values()) - its[255, 255, 255] - its[200, 0, 0] for its in (usual, frugal))
    assert left < tinted / 2


def test_bleed_for_a_print_shop(rule_set, build):
    game = "title: T\ndocuments: {aid: {kind: sheet, text: [rules.md], bleed: 3}}"
    pdf = build(
        rule_set({"game.yaml": game, "rules.md": "![Map](map.png)", "map.png": png(RED, (900, 600), dpi=(300, 300))}),
        "aid",
    )
    with pypdfium2.PdfDocument(pdf) as document:
        [page] = document
        margins = [abs(bleed - trim) / MM for bleed, trim in zip(page.get_bleedbox(), page.get_trimbox(), strict=True)]
        assert margins == pytest.approx([3] * 4, abs=0.01)
        objects = list(page.get_objects())
        assert [its.get_px_size() for its in objects if isinstance(its, pypdfium2.PdfImage)] == [(900, 600)]
        fonts = [its.get_font() for its in objects if isinstance(its, pypdfium2.PdfTextObj)]
        assert {pypdfium2.raw.FPDFFont_GetIsEmbedded(font) for font in fonts} == {1}


def test_a_figure_that_a_booklet_shrinks_too_far_is_reported(rule_set, build):
    figure = "width: 170\nframe: [[0, 0], [100, 50]]\nshapes:\n  - {text: [50, 25], label: Ford}"
    folder = rule_set({"figures/a.yaml": figure, "rules.md": "![The field](figures/a.yaml)"})
    build(folder)
    build(folder, booklet=True, warnings=["small-text"])
