"""What lays out a page, in Chromium; the period design; and themes made of the released files."""

import io
import shutil
from pathlib import Path

import pytest
from fontTools.ttLib import TTFont

from browser import PHONE, broken_links, tab
from playaid.base.fonts import FACES, SYMBOLS, Face, face_of
from playaid.site import publishing
from playaid.site.assets import small_fonts, whole_font
from printed import RED, png
from support import SAMPLES, page_texts

BOXES = "all => all.map(it => [it.className, JSON.stringify(it.getBoundingClientRect())])"
SENTENCE = "The river rises and nobody may cross it this turn."


@pytest.fixture(autouse=True)
def whole_fonts(monkeypatch):
    """Cutting them down takes most of the time."""
    monkeypatch.setattr(publishing, "small_fonts", lambda *_, **__: whole_font)


@pytest.fixture
def book(rule_set, publish):
    def made(rules, settings="", **files):
        folder = rule_set(
            {"game.yaml": f"title: Mill\n{settings}", "rules.md": rules, "a.png": png(RED, (60, 90)), **files}
        )
        return publish(folder) / "game" / "rulebook.html"

    return made


def visit(page, path):
    page.goto(path.as_uri())
    page.evaluate("Promise.all([...document.images].map(it => (it.loading = 'eager', it.decode())))")
    page.evaluate("document.fonts.ready")


def test_copies_of_the_released_files_set_the_rules_alike(ford, publish, browser):
    def boxes():
        with tab(browser, java_script_enabled=False) as page:
            page.goto((publish(ford) / "ford" / "rulebook.html").as_uri())
            return page.locator("main *").evaluate_all(BOXES)

    ours = boxes()
    shutil.copytree(SAMPLES / "released-theme", ford / "theme")
    assert boxes() == ours


def test_a_footnote_leads_to_the_end_of_its_rule_and_back_and_is_found(book, browser):
    path = book("# One[^a]\n\nWade[^b] across.[^b]\n\nLast.\n\n# Two\n\nDry.\n\n[^a]: Alpha.\n\n[^b]: Never in spring.")
    with tab(browser) as page:
        assert broken_links(page, path.parents[1]) == []
        visit(page, path)
        assert page.locator("[role=doc-noteref]").all_inner_texts() == ["1", "2", "2"]
        assert page.locator("#menu .contents a").first.text_content() == "1 One"
        page.locator("[role=doc-noteref]").last.click()
        assert page.inner_text("section:first-child > :last-child > :target").startswith("Never in spring.")
        page.locator(":target").locator("[role=doc-backlink]").click()
        assert page.locator("p", has=page.locator(":target")).inner_text().startswith("Wade")
        for sought, quoted in (("spring", "Never in spring."), ("wade", "Wade across."), ("alpha", "Alpha.")):
            page.get_by_role("combobox").fill(sought)
            assert quoted in page.get_by_role("option").inner_text()


def test_pictures_take_the_size_and_the_place_that_are_asked(book, browser):
    sizes = ("width=1in", "width=50%", ".wide", ".full-page")
    path = book("".join(f"![Flag](a.png){{{its}}}\n\n" for its in sizes) + "![](a.png){.right width=2in} Beside it.")
    with tab(browser) as page:
        visit(page, path)
        inch, half, wide, plate, beside = (its.bounding_box() for its in page.locator("figure img").all())
        text, room = (page.locator(its).bounding_box() for its in (".beside p", ".text"))
        assert [inch["width"], half["width"], beside["width"]] == [96, text["width"] / 2, 192]
        assert wide["width"] == plate["width"] == room["width"]
        assert beside["x"] + 192 == text["x"] + text["width"] and abs(beside["y"] - text["y"]) < 10
        assert page.complaints == []


def test_a_merged_cell_is_said_again_where_rows_stack(book, browser):
    rows = ["|Event|When|<<|Effect|", "|^^|Season|Roll|^^|", "|-|-|-|-|"]
    path = book("\n".join([*rows, f"|Flood|Early spring|2|{SENTENCE}|", "|^^|Any time|<<|Mud<br>Rain|"]))
    for phone, times in ((False, 1), (True, 2)):
        with tab(browser, phone=phone) as page:
            visit(page, path)
            assert page.inner_text("tbody").count("Flood") == times
            assert "Mud\nRain" in page.inner_text("tbody")
            assert page.get_by_text("Any time").get_attribute("data-label") == "When – Season / Roll"
            if not phone:
                above, cell = (page.locator(its).bounding_box() for its in (".across th", "tbody [colspan]"))
                assert (above["x"], above["width"]) == (cell["x"], cell["width"])


def test_a_fixed_width_block_scrolls_on_a_phone(book, browser):
    with tab(browser, phone=True) as page:
        visit(page, book(f"```\n{'+-- ' * 20}\n```"))
        assert page.locator("pre").evaluate("it => [it.scrollWidth > 600, it.offsetHeight < 50]") == [True, True]
        assert page.evaluate("document.documentElement.scrollWidth") == PHONE["width"]


def test_a_kept_rule_prints_on_one_page_with_its_sub_rules(book, browser):
    lead, own = ("".join(f"{name} {at} is here.\n\n" for at in range(20)) for name in ("Lead", "Own"))
    with tab(browser) as page:
        visit(page, book(f"{lead}# Kept {{.keep}}\n\nFirst.\n\n## Under it\n\n{own}"))
        assert page_texts(page.pdf(format="A4"))[1].replace(" ", "").startswith("1KeptFirst.")


def test_words_and_languages_run_right_to_left(book, browser):
    with tab(browser) as page:
        visit(page, book("Knights אא **בב** 12 times.\n\nאבג דהו זחט (2d6 + 1)."))
        assert page.locator("[dir=rtl]").all_inner_texts() == ["אא בב", "אבג דהו זחט (2d6 + 1)."]
        assert page.locator("p [dir=ltr]").all_inner_texts() == ["2d6 + 1"]
        visit(page, book("# אבג\n\nדהו.", "language: he"))
        assert page.locator("#menu").bounding_box()["x"] > page.locator("main").bounding_box()["x"]


def test_the_period_design_has_its_art_and_its_fonts(book, browser):
    theme = "theme: {name: period, cover: a.png, fonts: {extra: [own.ttf]}}"
    path = book("# One\n\nTick ☑.", theme, **{"own.ttf": face_of(FACES, SYMBOLS).read()})
    with tab(browser, phone=True) as page:
        visit(page, path.with_name("index.html"))
        assert page.locator(".hero img").bounding_box()["width"] == PHONE["width"]
        assert page.locator("h1").evaluate("it => getComputedStyle(it).fontFamily").startswith('"Playaid Display"')
        assert '"Playaid Extra 1"' in page.evaluate("getComputedStyle(document.body).fontFamily")
    names = {TTFont(its)["name"].getDebugName(1).split()[0] for its in path.parent.glob("assets/*.ttf")}
    assert names == {"Cinzel", "Crimson", "Fira", "Source"}


def test_arabic_letters_still_join_in_a_font_that_is_cut_down():
    font = next(Path("/usr/share/fonts").rglob("DejaVuSans.ttf"), None) or pytest.skip("DejaVu Sans is absent")
    _, data = small_fonts("الفرسان", {})(Face("", "400", "normal", font))
    features = TTFont(io.BytesIO(data))["GSUB"].table.FeatureList.FeatureRecord
    assert {"init", "medi", "fina"} <= {its.FeatureTag for its in features}
