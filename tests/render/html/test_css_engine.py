"""Books and sheets that WeasyPrint sets, with released themes too."""

import re
import shutil
from unittest.mock import patch

import pytest
from bs4 import BeautifulSoup

from playaid.base.fonts import FACES, SYMBOLS, face_of
from playaid.render.html import books as css_pdf
from printed import place
from support import SAMPLES, letters, page_texts, pdf_text

RELEASED = SAMPLES / "released-theme"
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


@pytest.fixture
def engine():
    return "css"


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
