"""Pictures on pieces, and pieces as pictures."""

import base64
import io
import random

import pypdfium2
import pytest
from PIL import ExifTags, Image, ImageOps

import playaid
from cutting import MM, POKER, Box, deck, difference, matrix_of, rendered, sheets
from support import pdf_text, where

SVG = '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 10 10">{}</svg>'
ROWS = "name,picture\nSpears,\nKnights,figures/{}\n"


def saved(image, kind="PNG", **options):
    image.save(file := io.BytesIO(), kind, **options)
    return file.getvalue()


def flag():
    image = Image.new("RGB", (120, 80), "#0000ff")
    image.paste("#ff0000", (0, 0, 60, 40))
    image.paste("#00ff00", (60, 0, 120, 40))
    return image


@pytest.fixture
def pictured(rule_set, build):
    def deck_with(name, data, settings="", **options):
        return build(rule_set({**deck(settings, ROWS.format(name)), f"figures/{name}": data}), "deck", **options)

    return deck_with


def as_printed(pdf):
    """The one bitmap on the first page: its pixels across and down, and how it looks there."""
    with pypdfium2.PdfDocument(pdf) as document:
        page = document[0]
        [image] = page.get_objects([pypdfium2.raw.FPDF_PAGEOBJ_IMAGE])
        box = matrix_of(image).on_rect(0, 0, 1, 1)
        pixels = image.get_px_size()
    return pixels, rendered(pdf, 0, Box(*(edge / MM for edge in box)).grown(-0.3))


def has_colour(pdf, colour):
    return any(its == colour and count > 2000 for count, its in rendered(pdf).getcolors(10**6))


@pytest.mark.parametrize("orientation", range(1, 9))
def test_a_photograph_stands_as_the_camera_meant_and_keeps_its_pixels(pictured, orientation):
    exif = Image.Exif()
    exif[ExifTags.Base.Orientation] = orientation
    data = saved(flag(), "JPEG", exif=exif)
    pdf, meant = pictured("a.jpg", data), ImageOps.exif_transpose(Image.open(io.BytesIO(data)))
    pixels, look = as_printed(pdf)
    assert pixels == meant.size
    assert look.width / look.height == pytest.approx(meant.width / meant.height, rel=0.03)
    assert difference(look.resize((2, 2), Image.Resampling.BOX), meant.resize((2, 2), Image.Resampling.BOX)) < 10
    assert orientation > 1 or data in pdf.read_bytes()


@pytest.mark.parametrize(
    ("name", "data", "colour"),
    [
        ("palette.png", saved(Image.new("RGB", (9, 9), (0, 102, 204)).convert("P")), (0, 102, 204)),
        ("deep.png", saved(Image.new("I;16", (9, 9), 100 * 256)), (100, 100, 100)),
        ("bits.png", saved(Image.new("1", (9, 9), 0)), (0, 0, 0)),
        ("clear.png", saved(Image.new("LA", (9, 9), (0, 0))), (255, 255, 255)),
        ("keyed.png", saved(Image.new("P", (9, 9), 0), transparency=0), (255, 255, 255)),
        ("press.jpg", saved(Image.new("CMYK", (9, 9), (0, 0, 0, 0)), "JPEG"), (255, 255, 255)),
        ("web.webp", saved(Image.new("RGB", (9, 9), (0, 102, 204)), "WEBP", lossless=True), (0, 102, 204)),
    ],
    ids=lambda its: its if isinstance(its, str) else "",
)
def test_each_kind_of_bitmap_keeps_its_colours_even_in_economy(pictured, name, data, colour):
    _, look = as_printed(pictured(name, data, economy=True))
    assert look.getpixel((look.width // 2, look.height // 2)) == pytest.approx(colour, abs=2)


def test_an_icon_takes_the_cards_colour_and_a_drawing_keeps_its_own(pictured):
    square = SVG.format('<rect width="10" height="10" fill="{}"/>')
    assert has_colour(pictured("a.svg", square.format("currentColor"), 'colour: "#204060"', economy=True), (32, 64, 96))
    assert has_colour(pictured("a.svg", square.format("#00ff00"), 'colour: "#204060"'), (0, 255, 0))


def test_a_picture_stands_beside_the_text_of_a_landscape_card(rule_set, build):
    files = deck("size: 88 x 63, picture: a.png, body: notes", "name,notes\nSpears,Steady\n")
    pdf = build(rule_set({**files, "a.png": saved(flag())}), "deck")
    [sheet] = sheets(pdf)
    word = sheet.named("Steady")[0]
    card = sheet.piece(word, (88, 63))
    assert (0, 0, 255) in [its for _, its in rendered(pdf, 0, word.box._replace(left=card.left)).getcolors(10**5)]


@pytest.mark.parametrize(
    ("name", "data"),
    [
        ("a.png", b"not a picture"),
        ("a.png", saved(flag())[:70]),
        ("a.svg", b"<svg"),
    ],
    ids=["no format", "cut short", "not XML"],
)
def test_an_unreadable_picture_names_its_row(pictured, name, data, monkeypatch):
    monkeypatch.setattr("PIL.ImageFile.LOAD_TRUNCATED_IMAGES", True)  # as it is once a rulebook has been built
    with pytest.raises(playaid.PlayaidError) as raised:
        pictured(name, data)
    found = raised.value.diagnostics
    assert where(its for its in found if its.severity == "error") == [("unreadable-picture", "tables/troops.csv:3")]
    assert any(f"figures/{name}" in its.message and "`Knights`" in its.message for its in found)


def test_a_drawing_that_has_no_size_takes_the_one_that_a_browser_gives_it(pictured):
    drawing = '<svg xmlns="http://www.w3.org/2000/svg"><circle cx="250" cy="100" r="40" fill="blue"/></svg>'
    assert has_colour(pictured("a.svg", drawing), (0, 0, 255))


def test_a_bitmap_inside_a_drawing(pictured):
    inside = f'<image width="10" height="10" href="data:image/png;base64,{base64.b64encode(saved(flag())).decode()}"/>'
    assert has_colour(pictured("a.svg", SVG.format(inside)), (0, 0, 255))


def test_a_figure_may_be_the_picture(pictured):
    figure = "width: 50\nshapes:\n  - {place: [0, 0], label: London}\n  - {place: [40, 10], label: Dover}\n"
    assert "Dover" in pdf_text(pictured("a.yaml", figure))


@pytest.mark.parametrize(
    ("drawing", "colour"),
    [
        ('<mask id="a"><path d="M0 0h5v10H0z" fill="#fff"/></mask><path d="M0 0h10v10H0z" fill="lime"/>'
         '<path d="M0 0h10v10H0z" fill="red" mask="url(#a)"/>', (0, 255, 0)),
        ('<filter id="a"><feFlood flood-color="lime"/></filter><path d="M0 0h9v9z" filter="url(#a)"/>', (0, 255, 0)),
        ('<pattern id="a" width="1" height="1"><path d="M0 0h9v9H0z" fill="blue"/></pattern>'
         '<path d="M0 0h9v9H0z" fill="url(#a)"/>', (0, 0, 255)),
    ],
    ids=["mask", "filter", "pattern"],
)  # fmt: skip
def test_a_drawing_keeps_its_effects(pictured, drawing, colour):
    assert has_colour(pictured("a.svg", SVG.format(drawing)), colour)


@pytest.mark.parametrize("name", ["a.jpg", "a.png", "a.svg"])
def test_a_picture_on_many_cards_is_stored_once_even_in_a_deck_that_is_set_in_batches(
    rule_set, build, monkeypatch, name
):
    monkeypatch.setattr("playaid.render.pieces.pdf._AT_A_TIME", 9)
    chance = random.Random(1)
    noise = Image.frombytes("RGBA", (300, 300), chance.randbytes(360_000))
    scribble = "".join(f"L{chance.random() * 9:.4f} {chance.random() * 9:.4f}" for _ in range(20_000))
    data = {
        "a.jpg": saved(noise.convert("RGB"), "JPEG", quality=100),
        "a.png": saved(noise),
        "a.svg": SVG.format(f'<path d="M0 0{scribble}"/>'),
    }[name]
    one, many = (
        build(rule_set({**deck(f"picture: {name}, back: {{picture: {name}}}", count), name: data}), "deck")
        .stat()
        .st_size
        for count in (1, 27)
    )
    assert one > 150_000
    assert many < one + 100_000


def test_a_picture_is_named_by_a_formula(rule_set, build, tmp_path):
    files = deck('picture: "figures/{unit.faction}.png", stats: []', "name,unit\nMine,Hag\nYours,Reeve\n")
    files["tables/troops.yaml"] = "columns: {name: text, unit: units}\n"
    files["tables/units.csv"] = "name,faction\nHag,Drowned\nReeve,Crown\n"
    colours = {"Drowned": (0, 0, 255), "Crown": (0, 255, 0)}
    files |= {f"figures/{name}.png": saved(Image.new("RGB", (9, 9), its)) for name, its in colours.items()}
    pdf = build(rule_set(files), "deck")
    centres = (rendered(pdf, 0, box.grown(-30)).getpixel((0, 0)) for box in sheets(pdf)[0].outlines(POKER))
    assert list(centres) == list(colours.values())


@pytest.mark.parametrize(("settings", "is_filled"), [("", False), ("crop: yes", True), ("layout: plain", True)])
def test_classic_crops_its_art_only_when_asked(pictured, settings, is_filled):
    pdf = pictured("a.png", saved(Image.new("RGB", (10, 40), "blue")), settings)
    card = sheets(pdf)[0].outlines(POKER)[1]
    beside = rendered(pdf, 0, Box(card.left + 6, card.top - 31, card.left + 7, card.top - 30))
    assert (beside.getpixel((0, 0)) == (0, 0, 255)) == is_filled


def test_a_missing_picture_is_a_warning_and_a_labelled_frame(rule_set, build):
    game = rule_set(deck("", ROWS.format("gone.png")))
    assert "missing picture" in pdf_text(build(game, "deck", warnings=["missing-picture"])).lower()
    assert where(playaid.check_rules(game)) == [("missing-picture", "tables/troops.csv:3")]


def files_of(game, out):
    return {its.name: its for its in playaid.build_documents(game, out).files}


def test_each_side_is_a_png_at_300_dpi(rule_set, tmp_path):
    rows = "name,category,copies\nÉclaireurs,Foot,3\n../a/b: c?,Horse,1\n"
    files = files_of(rule_set(deck("png: yes, back: yes", rows)), tmp_path / "out")
    names = ["01-eclaireurs.png", "02-a-b-c.png", "01-eclaireurs-back.png", "02-a-b-c-back.png"]
    assert set(files) == {"deck.pdf", *names}
    fronts, backs = (sheet.outlines(POKER) for sheet in sheets(files["deck.pdf"]))
    for name, page, box in zip(names, (0, 0, 1, 1), (fronts[0], fronts[3], backs[0], backs[3]), strict=True):
        with Image.open(files[name]) as image:
            assert (image.size, round(image.info["dpi"][0])) == ((750, 1050), 300)
            assert difference(image, rendered(files["deck.pdf"], page, box, 6)) < 40


@pytest.mark.parametrize("shape", ["round", "hexagon"])
def test_a_counters_png_is_clear_outside_its_shape(rule_set, tmp_path, shape):
    files = files_of(rule_set(deck(f"png: yes, shape: {shape}, size: 1 in", 1, "counters")), tmp_path / "out")
    with Image.open(files["01-f01.png"]) as image:
        assert image.width == pytest.approx(300, abs=1)
        assert [image.getpixel(at)[3] for at in ((2, 2), (150, 150), (4, image.height // 2))] == [0, 255, 255]
