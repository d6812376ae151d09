"""Posters, read back from their PDF."""

import pypdfium2
import pytest
from PIL import Image, ImageChops

import playaid
from playaid.base.paper import MM
from support import letters, page_texts, where

FIGURE = """
    scale: 1
    frame: [[0, 0], [330, 420]]
    background: blue
    shapes:
      - {circle: [165, 210], size: 300, colour: black}
      - {text: [20, 400], label: North}
      - {text: [165, 210], label: Seam}
      - {text: [310, 20], label: South}
"""
DOTS_PER_MM = 2


@pytest.fixture
def poster(rule_set):
    def one(settings="picture: figures/a.yaml", figure=FIGURE):
        game = f"title: T\ndocuments:\n  wall: {{kind: poster, {settings}}}"
        return rule_set({"game.yaml": game, "figures/a.yaml": figure})

    return one


def pictures(pdf):
    with pypdfium2.PdfDocument(pdf) as document:
        return [page.render(DOTS_PER_MM / MM).to_pil().convert("L") for page in document]


@pytest.mark.parametrize("paper", ["a4", "letter"])
def test_the_sheets_join_into_the_picture_at_true_size(poster, build, paper):
    pdf = build(poster(), "wall", paper=paper)
    whole = Image.new("L", (330 * DOTS_PER_MM, 420 * DOTS_PER_MM))
    for number, sheet in enumerate(pictures(pdf)[1:]):
        left, top = (sheet.width - 170 * DOTS_PER_MM) // 2, 10 * DOTS_PER_MM
        tile = sheet.crop((left, top, left + 170 * DOTS_PER_MM, top + 215 * DOTS_PER_MM))
        whole.paste(tile, (number % 2 * 160 * DOTS_PER_MM, number // 2 * 205 * DOTS_PER_MM))
    ideal = Image.new("L", whole.size)
    ideal.putdata([255 * ((x - 330) ** 2 + (y - 420) ** 2 < 300**2) for y in range(840) for x in range(660)])
    wrong = ImageChops.difference(whole.point(lambda grey: 255 * (grey < 110)), ideal)
    assert wrong.histogram()[255] < 4500  # the border, the words and the rim; a sheet 1 mm out makes 600 more
    texts = [text.replace(" ", "") for text in page_texts(pdf)]
    assert "4sheetsmake33×42cm" in texts[0]
    assert [[word for word in ("North", "Seam", "South") if word in text] for text in texts[1:]] == [
        ["North", "Seam"],
        ["Seam"],
        ["Seam"],
        ["Seam", "South"],
    ]
    assert min(size for _, _, size, _ in letters(pdf)) > 6.9


def test_economy_leaves_the_ground_white(poster, build):
    folder = poster(figure="scale: 1\nbackground: blue\nshapes: [{box: 0 0; 150 200, colour: sand, label: Field}]")
    inks = []
    for economy in (False, True):
        pdf = build(folder, "wall", economy=economy)
        (sheet,) = pictures(pdf)
        inks.append(sum((255 - grey) * count for grey, count in enumerate(sheet.histogram())))
        assert "Field" in page_texts(pdf)[0].replace(" ", "")
    assert inks[1] < inks[0] / 4


def test_a_photograph_prints_at_the_stated_width(poster, build):
    folder = poster("picture: land.png, width: 250")
    Image.new("RGB", (100, 40)).save(folder / "land.png")
    with pypdfium2.PdfDocument(build(folder, "wall")) as document:
        (page,) = document
        (image,) = page.get_objects([pypdfium2.raw.FPDF_PAGEOBJ_IMAGE])
        left, bottom, right, top = image.get_bounds()
        assert page.get_width() > page.get_height()
    assert ((right - left) / MM, (top - bottom) / MM) == pytest.approx((250, 100), abs=0.1)


@pytest.mark.parametrize(
    ("settings", "code"),
    [
        ("picture: figures/b.yaml", "missing-picture"),
        ("picture: figures/a.yaml, overview: none.png", "missing-picture"),
        ("picture: figures/a.yaml, width: 100", "small-text"),
    ],
)
def test_mistakes(poster, settings, code):
    assert where(playaid.check_rules(poster(settings))) == [(code, "game.yaml:3")]


def test_too_many_sheets_are_refused(poster, build):
    with pytest.raises(playaid.PlayaidError, match="the limit is 64"):
        build(poster("picture: figures/a.yaml, width: 3000"), "wall")
