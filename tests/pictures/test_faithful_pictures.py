"""A picture prints as Chromium shows it, or a warning names it."""

import base64
import io

import pypdfium2
import pytest
import typst
from PIL import Image, ImageChops, ImageDraw, ImageStat

import playaid
from browser import browser  # noqa: F401
from playaid.build.editions import Editions
from playaid.render.typst.press import for_typst
from playaid.source.locations import Location
from support import GAMES, pdf_text, where

BOX, DISC = '<rect width="50" height="30" {}/>', '<circle cx="55" cy="30" r="20" {}/>'
HTML = '<foreignObject><p xmlns="http://www.w3.org/1999/xhtml">Long ford</p></foreignObject>'
INKSCAPE_LINES = (
    '<text xml:space="preserve" style="font-size:8px;shape-inside:url(#r)"><tspan x="5" y="12">River </tspan>'
    '<tspan x="5" y="22"><tspan style="font-weight:bold">ford</tspan> here</tspan></text>'
)


def svg(inside, opening='width="80" height="50"'):
    return f'<svg xmlns="http://www.w3.org/2000/svg" {opening}>{inside}</svg>'.encode()


def bitmap(kind, mode="RGB", turn=1, frames=1):
    pixels, notes, file = Image.new("RGB", (80, 50), "#f4d890"), Image.Exif(), io.BytesIO()
    ImageDraw.Draw(pixels).rectangle((0, 0, 40, 20), "#2050c0")
    notes[274] = turn
    more = {"save_all": True, "append_images": [pixels.rotate(180)]} if frames > 1 else {}
    pixels.convert(mode).save(file, kind, exif=notes, **more)
    return file.getvalue()


def address(data, kind="png"):
    return f"data:image/{kind};base64,{base64.b64encode(data).decode()}"


@pytest.fixture
def printed(rule_set, tmp_path):
    """What `check` says of a picture, and the page on which Typst draws it, at a point to a pixel."""

    def one(data):
        name = "a.svg" if data.startswith(b"<") else "a.png"
        (folder := rule_set({"rules.md": f"![]({name})"})).joinpath(name).write_bytes(data)
        image = Editions(Location(folder)).main.rules.images[name]
        ending, given = for_typst(image)
        page = f"#set page(width: {image.width / 0.75}pt, height: {image.height / 0.75}pt, margin: 0pt)\n"
        page += f'#image("it{ending}", width: 100%, height: 100%, fit: "stretch")'
        (tmp_path / "main.typ").write_text(page)
        (tmp_path / f"it{ending}").write_bytes(given)
        pdf = typst.compile(tmp_path / "main.typ", format="pdf", ignore_system_fonts=True)
        return playaid.check_rules(folder), pypdfium2.PdfDocument(pdf)[0].render().to_pil().convert("RGB")

    return one


ALIKE = {
    "variables": svg(
        "<style>:root {--a: red} rect {fill: var(--a)} circle {fill: var(--b, blue)}</style>" + BOX + DISC
    ),
    "selectors": svg("<style>@media screen { :not(svg, rect) { fill: rgb(0 99 0 / 50%) } }</style>" + BOX + DISC),
    "light-or-dark": svg(BOX.format('style="fill: light-dark(#fd8, var(--dark, #111))"')),
    "background": svg(DISC, 'width="80" viewBox="0 0 80 50" style="background: #fd8"'),
    "ems": svg(BOX + DISC, 'width="5em" height="3em"'),
    "switch": svg(
        '<switch><g requiredFeatures="http://www.w3.org/TR/SVG11/feature#Extensibility"/>' + BOX + "</switch>"
    ),
    "mislabelled-inside": svg(f'<image width="80" height="50" href="{address(bitmap("JPEG", turn=3))}"/>'),
    "gradients-in-a-ring": svg(
        '<linearGradient id="a" href="#b"><stop stop-color="red"/></linearGradient><linearGradient id="b" href="#c"/>'
        '<linearGradient id="c" href="#b"/>' + BOX.format('fill="url(#a)"')
    ),
    "turned": bitmap("JPEG", turn=6),
    "cmyk": bitmap("JPEG", "CMYK"),
    "phone": bitmap("MPO", frames=2),
    "unfinished": bitmap("PNG")[:-12],
    "webp": bitmap("WEBP", turn=6),
}


@pytest.mark.parametrize("name", ALIKE)
def test_typst_draws_what_chromium_does(browser, printed, name):  # noqa: F811
    data = ALIKE[name].replace(b" {}/>", b"/>") if ALIKE[name].startswith(b"<") else ALIKE[name]
    found, ours = printed(data)
    with browser.new_page() as page:
        page.set_content(f'<img src="{address(data, "svg+xml" if data.startswith(b"<") else "png")}">')
        theirs = Image.open(io.BytesIO(page.locator("img").screenshot())).convert("RGB")
    assert (found, ours.size) == ([], theirs.size)
    assert max(ImageStat.Stat(ImageChops.difference(ours, theirs)).mean) < 4


@pytest.mark.parametrize(
    ("data", "said"),
    [
        (svg("<flowRoot><flowPara>Ford</flowPara></flowRoot>"), "flowed text"),
        (svg(f"<switch>{HTML}<text>Long...</text></switch>"), "some words of its labels"),
        (svg('<text style="font: 9px Uncial, serif">A 漢 ★</text>'), "the font Uncial"),
        (svg("<text>漢★</text>"), "letters such as 漢."),
        (svg('<filter id="f"><feImage href="data:image/png;/../b.png"/></filter>'), "a picture inside it"),
        (svg(f'<image width="9" height="9" href="{address(bitmap("PNG")[:120])}"/>'), "a picture inside it"),
        (bitmap("GIF", frames=2), "its animation"),
    ],
    ids=range(7),
)
def test_what_will_differ_gets_one_warning_and_still_prints(printed, data, said):
    found, _ = printed(data)
    assert where(found) == [("changed-picture", "rules.md:1")]
    assert "`a." in found[0].message
    assert said in found[0].message


def test_a_drawing_does_not_lead_typst_to_a_file_beside_it(printed, tmp_path):
    (tmp_path / "b.png").write_bytes(bitmap("PNG"))
    assert printed(svg('<image width="80" height="50" href="#/../b.png"/>'))[1].getcolors() == [(4000, (255,) * 3)]


def test_a_sound_photograph_keeps_its_bytes(rule_set):
    (folder := rule_set({"rules.md": "![](a.jpg)"})).joinpath("a.jpg").write_bytes(data := bitmap("JPEG"))
    assert for_typst(Editions(Location(folder)).main.rules.images["a.jpg"]) == (".jpg", data)


def test_labels_keep_their_words_and_take_a_font_like_their_own(rule_set, build):
    families = {"Georgia": "Spectral", "Arial Narrow": "FiraSansCondensed", "Courier New": "DejaVuSansMono"}
    texts = "".join(f'<text x="{20 * at}" y="45" font-family="{its}">x</text>' for at, its in enumerate(families))
    drawing = svg(f'{INKSCAPE_LINES}{texts}<switch>{HTML}<text y="30" font-size="5">Long ford</text></switch>')
    folder = rule_set({"rules.md": "![](a.svg)", "a.svg": drawing.decode()})
    pdf = build(folder)
    assert "ford here" in pdf_text(pdf)
    assert "Long ford" in pdf_text(pdf)
    fonts = set()
    for page in pypdfium2.PdfDocument(pdf):
        letters = page.get_textpage()
        crosses = (
            letters.get_textobj(at) for at in range(letters.count_chars()) if letters.get_text_range(at, 1) == "x"
        )
        fonts |= {its.get_font().get_base_name().split("+")[-1].split("-")[0] for its in crosses}
    assert fonts == set(families.values())


CARDS = {
    "game.yaml": "title: Test\ndocuments:\n  cards: {kind: cards, table: units}",
    "tables/units.csv": "name,picture\nA,a.svg\n",
}


def test_on_a_card_a_line_goes_on_after_its_bold_word(rule_set, build):
    letters = pypdfium2.PdfDocument(build(rule_set(CARDS | {"a.svg": svg(INKSCAPE_LINES).decode()}), "cards"))
    text = next(its for page in letters if "ford" in (its := page.get_textpage()).get_text_range())
    ford, here = (text.get_charbox(text.search(word).get_next()[0] + at) for word, at in (("ford", 3), ("here", 0)))
    assert here[1] == pytest.approx(ford[1], abs=1)
    assert ford[3] < text.get_charbox(text.search("River").get_next()[0])[1]
    assert 0 < here[0] - ford[2] < ford[2] - ford[0]


@pytest.mark.parametrize("art", sorted(GAMES.glob("*/figures/cover-art.svg")), ids=lambda it: it.parts[-3])
def test_cover_art_is_dark_where_white_words_stand(printed, art):
    found, page = printed(art.read_bytes())
    grey = page.convert("L").resize((21, 100))
    assert found == []
    assert max(grey.crop((0, top, 21, bottom)).getextrema()[1] for top, bottom in ((0, 38), (86, 100))) < 110
