"""A campaign's pages on a phone."""

import json

import pytest

from browser import PHONE, tab, violations
from browser import each_browser as each_browser
from league import LEAGUE, write_ledger
from playaid.base.diagnostics import Findings
from playaid.site import publishing
from playaid.site.downloads import Downloads
from playaid.site.tools.saves import save_fragment
from playaid.source.ledgers.format import SAVE_FORMAT
from playaid.source.locations import Location
from support import GAMES, SAMPLES, write

FILL = SAMPLES / "campaigns" / "terres-du-sud"
ODD_NAMES = ['<img src=x onerror=alert(1)>"&', "{{ prize }} **[a](b)**", "W" * 28, "שלום עולם"]
ODD_NOTE = "</p><script>alert(1)</script> " + "m" * 200
WIDTH = "document.documentElement.scrollWidth"
# Where each label and each mark of a chart stands, and how tall it is drawn.
BOXES = """(found) => found.map((its) => {
  const { x, y, width, height } = its.getBoundingClientRect();
  return { text: its.textContent, left: x, right: x + width, middle: y + height / 2, height };
})"""


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    folder = tmp_path_factory.mktemp("campaigns")
    games = [(1 + at // 20, ODD_NAMES[at % 4], "", ODD_NOTE) for at in range(60)]
    fill = {"terres-du-sud": FILL, "league": write_ledger(folder / "fill", games, ODD_NAMES)}
    locations = [Location(GAMES / "terres-du-sud"), Location(write(folder / "league", LEAGUE))]
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(publishing, "build_downloads", lambda wanted, *_: [Downloads(Findings()) for _ in wanted])
        return publishing.publish_site(locations, folder / "site", fill=fill).index.parent


def test_the_chart_can_be_read_against_its_axis(site, each_browser):
    expected = json.loads((FILL / "expected.json").read_bytes())
    with tab(each_browser, phone=True) as page:
        page.goto((site / "terres-du-sud" / "campaign.html").as_uri())
        labels = page.locator(".curves-plot text").evaluate_all(BOXES)
        assert all(its["left"] >= 0 and its["right"] <= PHONE["width"] and its["height"] >= 12 for its in labels)
        ticks = page.locator(".curves-plot .upright").all_text_contents()
        bottom, *_, top = (its["middle"] for its in page.locator(".gridline").evaluate_all(BOXES))
        ends = page.locator(".curves-plot g > :last-child .curves-mark").evaluate_all(BOXES)
        read = [int(ticks[-1]) * (bottom - its["middle"]) / (bottom - top) for its in ends]
        gold = [int(amount) for formula, amount in expected.items() if formula.endswith(".gold")]
        assert read == pytest.approx(gold, abs=int(ticks[-1]) / 100)
        assert (page.evaluate(WIDTH) <= PHONE["width"], page.complaints) == (True, [])


@pytest.mark.parametrize(("name", "scheme"), [("index", "light"), ("campaign", "dark"), ("campaign-games-1", "light")])
def test_players_text_stays_text_and_within_the_screen(site, browser, name, scheme):
    with tab(browser, phone=True, color_scheme=scheme) as page:
        page.goto((site / "league" / f"{name}.html").as_uri())
        page.evaluate("document.querySelector('details')?.toggleAttribute('open')")
        text = page.locator("main").text_content()
        assert all(its in text for its in (ODD_NAMES[:3] if name == "index" else [*ODD_NAMES, ODD_NOTE]))
        assert (page.evaluate(WIDTH), violations(page), page.complaints) == (PHONE["width"], [], [])


def test_without_a_script_the_keyboard_goes_from_home_to_the_first_turn(site, browser):
    def follow(text):
        for _ in range(80):
            page.keyboard.press("Tab")
            if page.locator(":focus").all_inner_texts() == [text]:
                return page.keyboard.press("Enter")
        pytest.fail(f"Tab never reaches {text}")

    with tab(browser, phone=True, java_script_enabled=False) as page:
        page.goto((site / "terres-du-sud" / "index.html").as_uri())
        follow("Suivre la campagne")
        page.wait_for_url("**/campaign.html")
        follow("Les chiffres du graphique")
        assert page.locator("details table").is_visible()
        follow("Tour 1 à 11")
        page.wait_for_url("**/campaign-journal-1.html")
        assert "prime de récit" in page.locator(".deeds").last.inner_text()


def test_the_search_finds_a_note_in_its_turn(site, browser):
    with tab(browser, phone=True) as page:
        page.goto((site / "terres-du-sud" / "index.html").as_uri())
        page.fill("#search", "prime de récit")
        page.locator('#results a[href$="#turn-journal-1"]').click()
        page.wait_for_url("**/campaign-journal-1.html*")


def test_the_copy_opens_beside_a_players_own_save(site, browser):
    stored = "Object.fromEntries(Object.entries(localStorage).filter(([, text]) => text.includes('Zelda')))"
    own = save_fragment(
        {"playaid": SAVE_FORMAT, "game": "league", "document": "ledger", "tables": {"players": [{"name": "Zelda"}]}}
    )
    with tab(browser, phone=True) as page:
        page.goto((site / "league" / "tools" / "play-ledger.html").as_uri() + own)
        before = page.wait_for_function(f"() => Object.keys({stored}).length && {stored}").json_value()
        page.goto((site / "league" / "campaign.html").as_uri())
        page.get_by_role("link", name="Open a copy").click()
        page.wait_for_function("() => Object.values(localStorage).join().includes('The campaign · Turn 3')")
        assert ODD_NAMES[0] in page.locator("#tool").text_content()
        assert (page.evaluate(stored), page.complaints) == (before, [])
