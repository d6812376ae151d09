"""Pages in Chromium: tables on a phone, languages, themes, and text that looks like code."""

import io
import re

import pytest
from fontTools.ttLib import TTFont
from PIL import Image

from browser import PHONE, broken_links, tab
from playaid.base.fonts import FACES, HEADINGS, TABLES, TEXT, face_of
from playaid.site.look import accents_of
from support import write

CODE = "<img src=x onerror=alert(1)>&amp;</title></script>"
CONTRAST = """() => {
  const canvas = document.createElement("canvas").getContext("2d", {willReadFrequently: true});
  const light = (layers) => {
    for (const colour of layers) { canvas.fillStyle = colour; canvas.fillRect(0, 0, 1, 1); }
    const [r, g, b] = [...canvas.getImageData(0, 0, 1, 1).data].map(it => ((it / 255 + 0.055) / 1.055) ** 2.4);
    return 0.2126 * r + 0.7152 * g + 0.0722 * b + 0.05;
  };
  const behind = (it) => it ? [...behind(it.parentElement), getComputedStyle(it).backgroundColor] : ["#fff"];
  const hasText = (it) => [...it.childNodes].some(node => node.data?.trim());
  return Math.min(...[...document.querySelectorAll("body *")].filter(hasText).map(it => {
    const ratio = light(behind(it)) / light([getComputedStyle(it).color]);
    return Math.max(ratio, 1 / ratio);
  }));
}"""


def test_users_text_stays_text(tmp_path, publish, browser):
    game = write(
        tmp_path / "a b#c%20&é",
        {
            "game.yaml": f"""
                title: '{CODE}'
                subtitle: '"{CODE}'
                version: '{CODE}'
                authors: ['{CODE}']
                documents:
                  index: {{kind: rulebook, title: '"{CODE}', text: [rules.md]}}
                  Les cartes: {{kind: cards, table: troops, heading: name, body: notes}}
            """,
            "rules.md": f"# Needle {CODE} {{#needle}}\n\nNeedle {CODE} [go](javascript:alert(1))\n\n{{{{ troops }}}}\n",
            "tables/troops.csv": f'name,notes,"""><b>x",more\n"""><i>needle",{CODE} and more,{CODE},{CODE}\n',
            "amendments/odd/game.yaml": f"title: '{CODE}'\nkind: optional\nauthor: '{CODE}'\n",
        },
    )
    site = publish(game, write(tmp_path / "other", {"game.yaml": "title: Other", "rules.md": "Text."}))
    assert not any("<img src=x" in path.read_text(encoding="utf-8") for path in site.rglob("*.[hj][ts]*"))
    with tab(browser, phone=True) as page:
        assert broken_links(page, site) == []
        page.goto((site / "index.html").as_uri())
        page.get_by_role("link", name=CODE).click()
        page.wait_for_url("**/a%20b*/index.html")
        assert page.title() == page.locator("h1").inner_text() == CODE
        page.get_by_role("combobox").fill("needle <img src=x")
        assert "<img src=x onerror=alert(1)>" in page.get_by_role("option").first.inner_text()
        assert page.locator("#results img, #results i").count() == 0
        page.get_by_role("option").first.click()
        page.wait_for_url("**/index-2.html#rule-needle")
        assert page.locator("td").first.text_content() == f"{CODE} and more"
        assert page.locator("td").nth(1).get_attribute("data-label") == '"><b>x'
        assert page.locator("[href^=javascript], main b, main i").count() == 0
        assert page.complaints == []


def test_neither_a_drawing_nor_a_theme_runs_a_script(rule_set, publish, browser):
    drawing = '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 9 9" onload="alert(1)"><circle r="9"/></svg>'
    files = {
        "rules.md": "![A ford](ford.svg)\n",
        "ford.svg": drawing,
        "theme/site/site.css": "alert(2)",
        "theme/site/footer.html": '<script>alert(3)</script><script src="{{ stylesheet }}"></script><p id="own">Ours',
    }
    with tab(browser) as page:
        page.goto((publish(rule_set(files)) / "game" / "rulebook.html").as_uri())
        assert page.locator("#own").inner_text() == "Ours"
        assert ["Content Security Policy" in its for its in page.complaints] == [True, True]
        assert page.locator("svg, object, embed").count() == 0
        page.get_by_role("img", name="A ford").click()
        page.wait_for_url("**/*.svg")
        assert len(page.complaints) == 2


def test_on_a_phone_numbers_scroll_and_sentences_stack(rule_set, publish, browser):
    sentence = "The river rises and nobody may cross it this turn."
    files = {
        "tables/a.csv": "name,cost\nSpears,5\n",
        "tables/b.csv": f"name,{','.join(f'roll {at}' for at in range(14))}\n"
        + "".join(f"Spears {at}{',100' * 14}\n" for at in range(30)),
        "tables/c.csv": f"name,when,effect,odds\nGreat flood,In the early spring,{sentence},2\n",
    }
    with tab(browser, phone=True) as page:
        page.goto((publish(rule_set(files)) / "game" / "rulebook.html").as_uri())
        wide = page.locator(".overflows")
        wide.wait_for()
        assert [its.get_attribute("tabindex") for its in page.locator(".scroller").all()] == [None, "0", None]
        assert {"has-more", "has-more-below"} <= set(wide.get_attribute("class").split())
        wide.evaluate("it => it.scrollTo(9999, 9999)")
        page.locator(".overflows:not(.has-more, .has-more-below)").wait_for()
        for cell in (wide.locator("tbody th").last, wide.locator("td").last, page.get_by_text(sentence)):
            box = cell.bounding_box()
            assert 0 < box["x"] < box["x"] + box["width"] < PHONE["width"]
        assert page.get_by_text(sentence).bounding_box()["width"] > 300


def test_a_translation_is_a_switch_away(rule_set, publish, browser):
    game = rule_set(
        {
            "rules.md": "# Moving {#moving}\n\n" + "Far.\n\n" * 60 + "# Fighting {#fighting}\n\n" + "Far.\n\n" * 60,
            "translations/fr.po": 'msgid "Fighting"\nmsgstr "La mêlée"\n',
        }
    )
    site = publish(game)
    with tab(browser) as page:
        assert broken_links(page, site) == []
        page.goto((site / "game" / "rulebook.html").as_uri() + "#rule-fighting")
        page.locator("[aria-current=location]", has_text="Fighting").wait_for()
        page.get_by_role("link", name="Français").click()
        page.wait_for_url("**/game/fr/rulebook.html#rule-fighting")
        assert (page.locator("html").get_attribute("lang"), page.inner_text(":target")) == ("fr", "2 La mêlée")
        page.get_by_role("combobox", name="Rechercher").fill("melee")
        assert page.get_by_role("status").inner_text() == "1 résultat"
    publish(game, language="fr")
    assert "La mêlée" in (site / "game" / "rulebook.html").read_text(encoding="utf-8")
    assert not (site / "game" / "fr").exists()


@pytest.mark.parametrize(("accent", "name"), [("#ffee00", "classic"), ("#0000ff", "classic"), ("#ffee00", "period")])
def test_any_accent_is_readable_by_day_and_by_night(rule_set, publish, browser, accent, name):
    Image.new("RGB", (40, 40)).save(logo := io.BytesIO(), "PNG")
    files = {
        "game.yaml": f"title: Test\ntheme: {{name: {name}, accent: '{accent}', logo: logo.png}}\n",
        "logo.png": logo.getvalue(),
        "rules.md": "# One {#one}\n\n!!! example\n    See [[one]].\n\n# Two\n\n!!! note\n    Text.\n",
        "tables/a.csv": "name,cost\nSpears,5\nBows,\n",
    }
    with tab(browser) as page:
        page.goto((publish(rule_set(files)) / "game" / "rulebook.html").as_uri())
        assert page.locator(".brand img").is_visible()
        papers = set()
        for scheme in ("light", "dark"):
            page.emulate_media(color_scheme=scheme)
            papers.add(page.evaluate("getComputedStyle(document.body).backgroundColor"))
            assert page.evaluate(CONTRAST) >= 4.5
        assert len(papers) == 2


def test_a_themes_fonts_look_and_stylesheet_reach_the_site(rule_set, publish, browser):
    files = {
        "game.yaml": "title: Test\ntheme: {name: modern, accent: '#003366', fonts: {tables: [theme/own.ttf]}}\n",
        "theme/own.ttf": face_of(FACES, TEXT).read(),
        "theme/site/extra.css": "h1 { color: {{ accent }}; }",
        "rules.md": "# One\n\nText.\n",
        "tables/a.csv": "name,cost\nSpears,5\n",
    }
    site = publish(rule_set(files))
    with tab(browser) as page:
        page.goto((site / "game" / "rulebook.html").as_uri())
        for selector, setting in (("h1", "color"), (".heading", "backgroundColor")):
            assert page.locator(selector).first.evaluate(f"it => getComputedStyle(it).{setting}") == "rgb(0, 51, 102)"
        assert page.evaluate(CONTRAST) >= 4.5
    style = next(site.glob("game/assets/site-*.css"))
    faces = re.findall(r'font-family: "([^"]+)";[^}]*url\("([^"]+)"', style.read_text(encoding="utf-8"))
    names = {(family, TTFont(style.with_name(file))["name"].getDebugName(1).split()[0]) for family, file in faces}
    assert names == {(TEXT, "Fira"), (HEADINGS, "Fira"), (TABLES, "Spectral")}


def test_a_title_is_told_what_it_names_and_a_form_is_short_on_a_screen(rule_set, publish, browser):
    files = {
        "game.yaml": """
            title: Test
            documents:
              events: {kind: cards, title: Events, table: events, heading: name}
              log: {kind: sheet, title: Log, text: [log.md]}
        """,
        "log.md": "{{ turns }}\n",
        "tables/events.csv": "name\nFlood\n",
        "tables/turns.yaml": "blank_rows: 12\ncolumns: {name: text}\n",
    }
    with tab(browser) as page:
        page.goto((publish(rule_set(files)) / "index.html").as_uri())
        assert page.locator(".buttons a").all_inner_texts() == ["Events cards"]
        page.locator("#menu").get_by_role("link", name="Log").click()
        page.wait_for_url("**/log.html")
        assert page.locator("tr.blank:visible").count() == 3
        page.emulate_media(media="print")
        assert page.locator("tr.blank:visible").count() == 12


def test_an_accent_that_is_dark_enough_stays_as_it_is():
    assert accents_of("#7a1f2b").day == "#7a1f2b"
