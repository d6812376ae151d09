"""Books and sheets that WeasyPrint sets: released themes, and all that lays out a page."""

import io
import re
import shutil
from pathlib import Path
from unittest.mock import patch

import pypdfium2
import pytest
from bs4 import BeautifulSoup
from PIL import Image

from playaid.fonts import FACES, SYMBOLS, face_of
from playaid.pages.css import pdf as css_pdf
from playaid.paper import MM
from support import SAMPLES, letters, page_texts, pdf_text

RELEASED = SAMPLES / "released-theme"
RED, BLUE, WHITE = (200, 0, 0), (0, 0, 200), (255, 255, 255)
RULES = """
    # Combat {#combat}

    Spears **hold** the ford ♥, as [[rally]] says. ![](red.png)

    3. Third
    4. Fourth

    !!! example
        Bows shoot.

    ## Rally {#rally}

    | Troop | Cost |
    |-|-:|
    | Spears | 5 |

    ![A flag](red.png)
"""


def png(colour, size=(60, 40)):
    Image.new("RGB", size, colour).save(data := io.BytesIO(), "PNG")
    return data.getvalue()


@pytest.fixture
def game(rule_set):
    def made(rules, theme="", settings="", **files):
        pictures = {"red.png": png(RED), "blue.png": png(BLUE)}
        game = f"title: Mill\ntheme: {{engine: css, {theme}}}\n{settings}"
        return rule_set({"game.yaml": game, "rules.md": rules, **pictures, **files})

    return made


def corners(pdf, page):
    with pypdfium2.PdfDocument(pdf) as document:
        image = document[page].render(scale=0.5).to_pil().convert("RGB")
    return {image.getpixel((x, y)) for x in (1, image.width - 2) for y in (1, image.height - 2)}


def pictures(pdf, page):
    with pypdfium2.PdfDocument(pdf) as document:
        return [its.get_bounds() for its in document[page].get_objects([pypdfium2.raw.FPDF_PAGEOBJ_IMAGE])]


def place(pdf, word):
    """Its page, and the left, bottom and right of its letters."""
    drawn = list(letters(pdf))
    at = "".join(letter for _, letter, _, _ in drawn).index(word)
    return drawn[at][0], drawn[at][3][0], drawn[at][3][1], drawn[at + len(word) - 1][3][2]


@pytest.mark.parametrize("document", ["rulebook", "aid"])
def test_copies_of_the_released_files_give_the_same_elements_and_page(game, build, document):
    def made():
        with patch.object(css_pdf, "lay_out", wraps=css_pdf.lay_out) as lay_out:
            drawn = list(letters(build(folder, document, force=True)))
        body = BeautifulSoup(lay_out.call_args.args[0], "html.parser").body
        return [(its.name, its.attrs | {"class": set(its.get("class", ()))}) for its in body.find_all()], drawn

    kinds = "{rulebook: {kind: rulebook, text: [rules.md]}, aid: {kind: sheet, text: [rules.md]}}"
    folder = game(RULES, settings=f"documents: {kinds}")
    ours = made()
    shutil.copytree(RELEASED, folder / "theme")
    assert made() == ours


def test_a_released_theme_prints_footnotes_and_lines_in_cells(game, build):
    folder = game(
        "Wade.[^a]\n\n{{ troops }}\n\n[^a]: Never in spring.", **{"tables/troops.csv": 'name,kit\nA,"Up\nDown"'}
    )
    shutil.copytree(RELEASED, folder / "theme")
    pdf = build(folder)
    assert place(pdf, "Never")[2] < 100
    assert place(pdf, "Up")[2] > place(pdf, "Down")[2] + 5


@pytest.mark.parametrize(
    "macros",
    [
        "{% macro link(part) %}Lo {{ part|html(parts) }}{% endmacro %}",
        """{% import "classic/parts.html" as shipped %}{% set parts = shipped.parts %}
        {% macro body(bands) %}{{ shipped.body(bands) }}as Lo 1.1{% endmacro %}""",
    ],
    ids=["alone", "on the shipped ones"],
)
def test_a_theme_changes_one_macro(game, build, macros):
    assert "as Lo 1.1" in pdf_text(build(game(RULES, **{"theme/parts.html": macros})))


def test_references_and_contents_give_the_right_pages(game, build):
    texts = page_texts(build(game("# One\n\nSee [[two]].\n\n# Two {#two .new-page}\n\nThere.")))
    assert re.search(r"Two[ .]+3 .*See 2 \(p\. 3\)", texts[1])
    assert "There." in texts[2]


def test_a_footnote_stands_at_the_foot_of_the_page_that_cites_it(game, build):
    rules = "# One[^a]\n\nWade.[^b] Swim.[^b]\n\n# Two {.new-page}\n\n|x|\n|-|\n|Cell[^c]|\n\n"
    pdf = build(game(rules + "[^a]: Alpha.\n\n[^b]: Beta.\n\n[^c]: Gamma."))
    found = [place(pdf, note) for note in ("1Alpha", "2Beta", "3Gamma")]
    assert [(page, bottom < 90) for page, _, bottom, _ in found] == [(1, True), (1, True), (2, True)]
    assert [pdf_text(pdf).count(note) for note in ("Alpha", "Beta")] == [1, 1]
    assert place(pdf, "Wade2Swim2")


def test_pictures_take_the_size_and_the_place_that_are_asked(game, build):
    sizes = ("width=30mm", "width=50%", ".wide")
    rules = (
        "\n\n".join(f"![{its[-3:]}](red.png){{{its}}}" for its in sizes)
        + "\n\n![](red.png){.left width=20mm} Beside it."
    )
    pdf = build(game(rules, settings="documents: {rulebook: {kind: rulebook, columns: 1}}"))
    drawn = pictures(pdf, 1)
    assert [(right - left) / MM for left, _, right, _ in drawn] == pytest.approx([30, 75, 150, 20], abs=0.2)
    _, left, bottom, _ = place(pdf, "Beside")
    assert left > drawn[3][2] and drawn[3][1] < bottom < drawn[3][3]


def test_art_and_plates_reach_the_bleed_and_economy_is_white(game, build):
    theme = "cover: red.png, title_on_cover: no, background: blue.png"
    settings = "paper: a5\ndocuments: {rulebook: {kind: rulebook, bleed: 3}}"
    folder = game("Before.\n\n![Dawn](red.png){.full-page}\n\nAfter.", theme, settings)
    pdf = build(folder)
    assert [corners(pdf, page) for page in range(5)] == [{RED}, {BLUE}, {BLUE}, {RED}, {BLUE}]
    texts = page_texts(pdf)
    assert (texts[0], texts[3], texts[4][-1]) == ("", "Dawn", "5")
    pdf = build(folder, economy=True)
    assert [corners(pdf, page) for page in range(2)] == [{WHITE}, {WHITE}]
    assert pictures(pdf, 0)


def test_the_title_stands_on_the_art_in_the_period_design(game, build):
    pdf = build(game("# One\n\nText.", "name: period, cover: red.png"))
    assert WHITE not in corners(pdf, 0)
    with pypdfium2.PdfDocument(pdf) as document:
        assert "Cinzel" in document[0].get_textpage().get_textobj(0).get_font().get_family_name()


def test_merged_cells_stand_between_their_rows_and_columns(game, build):
    rows = ["|Arm|Hit|<<|", "|^^|Near|Far|", "|-|-|-|", "|Sling|Both|<<|", "|Bow|Low|Tall|", "|Gun|Least|^^|"]
    pdf = build(game("\n".join(rows)))
    hit, near, far, both, low, tall, least = (
        place(pdf, its) for its in ["Hit", "Near", "Far", "Both", "Low", "Tall", "Least"]
    )
    assert near[3] < hit[1] < far[1] and near[3] < both[1] < far[1]
    assert least[2] + 3 < tall[2] < low[2] - 3


def test_a_fixed_width_block_lines_up_and_shrinks_so_as_not_to_wrap(game, build):
    pdf = build(game(f"```\n{'i ' * 26}Z\n{'W ' * 26}Z\n```"))
    upper, lower = (box for _, letter, _, box in letters(pdf) if letter == "Z")
    assert upper[0] == pytest.approx(lower[0], abs=0.1)
    assert upper[0] > 260


def test_a_kept_rule_moves_whole_or_is_said_to_be_too_long(game, build):
    def lines(name, count):
        return "".join(f"{name} {at} is here.\n\n" for at in range(count))

    settings = "paper: 120 x 130 mm"
    pdf = build(game(f"{lines('Lead', 10)}# Kept {{.keep}}\n\n{lines('Own', 10)}", settings=settings))
    assert place(pdf, "Lead9")[0] + 1 == place(pdf, "Own0")[0] == place(pdf, "Own9")[0]
    build(game(f"# Kept {{.keep}}\n\n{lines('Own', 25)}", settings=settings), warnings=["layout"])


def test_right_to_left_words_keep_their_order_in_an_extra_font(game, build):
    font = next(Path("/usr/share/fonts").rglob("DejaVuSans.ttf"), None) or pytest.skip("DejaVu Sans is absent")
    files = {"hebrew.ttf": font.read_bytes()}

    def lefts(language, text):
        pdf = build(game(text, "fonts: {extra: [hebrew.ttf]}", f"language: {language}", **files))
        return {letter: box[0] for page, letter, _, box in letters(pdf) if page and box[1] > 100}

    at = lefts("en", "Knights אא **בב** גג 7 of Quorn.")
    assert at["K"] < at["ג"] < at["ב"] < at["א"] < at["7"] < at["Q"]
    at = lefts("he", "אאאאאאאא **Knights** Quorn בבבבבבבב.")
    assert 300 < at["ב"] < at["K"] < at["Q"] < at["א"]


def test_an_extra_font_is_in_every_list_of_fonts(game, build):
    folder = game("Text.", "fonts: {extra: [own.ttf]}", **{"own.ttf": face_of(FACES, SYMBOLS).read()})
    with patch.object(css_pdf, "lay_out", wraps=css_pdf.lay_out) as lay_out:
        build(folder)
    assert set(re.findall(r'"Playaid Symbols", "([^"]+)"', lay_out.call_args.args[0])) == {"Playaid Extra 1"}


def test_a_poster_is_tiled_with_the_released_template(game, build):
    folder = game(
        "Text.", settings="documents: {rulebook: rulebook, map: {kind: poster, picture: red.png, width: 400}}"
    )
    shutil.copytree(RELEASED, folder / "theme")
    assert len(page_texts(build(folder, "map"))) > 2
