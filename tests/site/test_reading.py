"""Finding one's way in a long book with a draft and a translation: search, menu, changes and cards."""

import shutil

import pytest

from browser import DESKTOP, PHONE, served, tab, violations
from browser import each_browser as each_browser
from playaid.base.diagnostics import Findings
from playaid.site import publishing
from playaid.site.assets import whole_font
from playaid.site.downloads import Download, Downloads
from playaid.source.locations import Location
from support import SAMPLES, page_texts, write

CHAPTERS = "".join(f"# Season {at} {{#season-{at}}}\n\nTroops march.\n\n" for at in range(1, 121))
ABOVE, BELOW = ("".join(f"{its} {at}.\n\n" for at in range(40)) for its in ("Above", "Below"))
GAME = {
    "game.yaml": """
        title: Mill
        documents:
          rulebook: {kind: rulebook, title: First edition, text: [rules.md]}
          next: {kind: rulebook, title: Second edition, text: [rules.md], with: [second]}
          events: {kind: cards, table: events, heading: name, body: effect}
          omens: {kind: cards, table: omens, heading: title}
          deeds: {kind: cards, table: deeds, heading: name}
    """,
    "rules.md": f"""{CHAPTERS}# Recoil {{#recoil}}\n\nFall back.\n
# Rulings {{#rulings}}\n\nA general leads.\n\n{ABOVE}A mounted general goes first.\n\n{BELOW}
## Late {{#late}}\n\n### Deep {{#deep}}\n\nText.\n\n# Credits {{#credits}}\n\nUs.\n""",
    "amendments/second/game.yaml": "title: Towards a second edition\nkind: draft\nreason: Mends [[recoil]].\n",
    "amendments/second/rules.md": "# Recoil {#recoil}\n\nRecoil, and recoil again by [[ambush]].\n\n"
    "# Ambush {#ambush after=recoil}\n\nHide in the thicket.\n",
    "tables/events.csv": "name,effect\n" + "".join(
        f"{name},The river rises and nobody may cross it this turn.\n" for name in ("Flood", "Revolt", "Frost", "Truce")
    ),
    "tables/omens.csv": "roll,title\n1,Comet\n1,Truce\n",  # its rows have no ids
    "tables/deeds.yaml": "columns: {name: {type: text, entry: yes}}\n",
    "calculators/volley.yaml": "title: Volley\nhelp: For archers.\ninputs: {bows: integer}\noutputs: {hits: =bows}\n",
    "translations/fr.po": 'msgid "Truce"\nmsgstr "Trêve"\n\nmsgid "Credits"\nmsgstr "Crédits"\n',
}  # fmt: skip
IS_IN_SIGHT = """it => {
  const box = it.getBoundingClientRect();
  return it.contains(document.elementFromPoint(box.x + box.width / 2, box.y + box.height / 2));
}"""
SETTLED = "document.fonts.ready.then(() => new Promise(it => requestAnimationFrame(() => requestAnimationFrame(it))))"


def published(folder):
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(publishing, "build_downloads", lambda wanted, *_: [Downloads(Findings()) for _ in wanted])
        patch.setattr(publishing, "small_fonts", lambda *_, **__: whole_font)
        return publishing.publish_site([Location(folder)], folder.parent / "site").index.parent / "mill"


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    return published(write(tmp_path_factory.mktemp("reading") / "mill", GAME))


@pytest.fixture(scope="module")
def desktop(browser):
    with tab(browser) as opened:
        yield opened


@pytest.fixture
def page(desktop):
    yield desktop
    assert desktop.complaints == []


def visit(page, site, address):
    page.goto("about:blank")
    page.goto(f"{site.as_uri()}/{address}")
    page.evaluate(SETTLED)


def is_in_sight(locator):
    locator.page.evaluate(SETTLED)
    return locator.evaluate(IS_IN_SIGHT)


def test_a_change_and_its_references_lead_to_the_drafts_book(site, page):
    visit(page, site, "changes.html")
    links = page.locator("main a:not(.permalink)").evaluate_all("all => all.map(it => it.getAttribute('href'))")
    assert links == [f"next.html#rule-{its}" for its in ("recoil", "recoil", "ambush", "ambush")]
    page.locator("summary").click()
    page.locator("h4", has_text="Ambush").click(position={"x": 5, "y": 5})  # on its number
    page.wait_for_url("**/next.html#rule-ambush")


@pytest.mark.parametrize("has_script", [True, False])
def test_folded_changes_print(site, browser, has_script):
    with tab(browser, java_script_enabled=has_script) as page:
        page.goto((site / "changes.html").as_uri())
        assert "thicket" in "".join(page_texts(page.pdf()))
        assert page.locator("details[open]").count() == 0


def test_leaving_the_search_keeps_the_place_and_the_focus(site, page):
    def search_and_leave():
        before = page.evaluate("scrollY")
        page.keyboard.press("/")
        page.keyboard.type("season")
        page.keyboard.press("ArrowDown")
        page.keyboard.press("Escape")
        page.evaluate(SETTLED)
        assert page.evaluate("scrollY") == before > 1000

    visit(page, site, "rulebook.html#rule-season-60")
    search_and_leave()
    page.keyboard.press("Tab")
    assert page.locator(":focus").get_attribute("href") == "#rule-season-60"
    search_and_leave()
    assert page.locator(":focus").get_attribute("href") == "#rule-season-60"


@pytest.mark.parametrize(("book", "title"), [("rulebook", "First edition"), ("next", "Second edition")])
@pytest.mark.parametrize("query", ["recoil", "credits"])  # the one differs between the books, the other does not
def test_enter_stays_in_the_book_that_the_bar_names(site, page, book, title, query):
    visit(page, site, f"{book}.html")
    page.get_by_role("combobox").fill(query)
    page.keyboard.press("Enter")
    page.wait_for_url(f"**/{book}.html#rule-{query}")
    assert is_in_sight(page.locator(".bar").get_by_text(title, exact=True).first)


def test_a_result_opens_at_its_line(site, each_browser):
    with served(site) as host, tab(each_browser, phone=True, service_workers="block") as page:
        for start in ("index.html", "rulebook.html"):
            page.goto(host.url + start)
            page.get_by_role("combobox").fill("generals mounted")
            page.get_by_role("option").first.click()
            page.wait_for_url("**/rulebook.html#rule-rulings")
            line = page.locator("main").get_by_text("A mounted general").element_handle()
            page.wait_for_function(IS_IN_SIGHT, arg=line)


def test_a_result_unfolds_its_change(site, page):
    visit(page, site, "changes.html")
    page.get_by_role("combobox").fill("thicket")
    page.get_by_role("option").filter(has_text="What changed").click()
    assert is_in_sight(page.locator("main").get_by_text("Hide in the thicket."))


def test_every_result_can_be_reached(site, page):
    visit(page, site, "rulebook.html")
    for reach in (lambda: page.keyboard.press("ArrowUp"), lambda: page.get_by_role("option").last.hover()):
        page.get_by_role("combobox").fill("")
        page.get_by_role("combobox").fill("season")
        assert page.get_by_role("status").inner_text() == "120 results"
        reach()
        page.locator("#result-119").wait_for()
    page.get_by_role("combobox").fill("season of mists")
    assert page.get_by_role("status").inner_text().startswith("Nothing has all these words")


def test_tools_are_found_and_led_to(site, browser):
    with tab(browser, phone=True) as page:
        visit(page, site, "index.html")
        assert is_in_sight(page.locator("main").get_by_role("link", name="At the table"))
        page.get_by_role("combobox").fill("archer")
        assert violations(page) == []
        page.get_by_role("option").tap()
        page.wait_for_url("**/tools/volley.html*")
        assert page.locator("#menu .pages [aria-current]").text_content() == "At the table"
        page.evaluate("history.replaceState(null, '', '#bows=3')")
        page.get_by_role("button", name="Menu").tap()
        page.get_by_role("link", name="Français").tap()
        page.wait_for_url("**/fr/tools/volley.html#bows=3")


def test_the_sidebar_keeps_its_languages_in_sight_and_its_wheel_to_itself(site, page):
    visit(page, site, "rulebook.html#rule-credits")
    assert is_in_sight(page.locator(".languages")) and is_in_sight(page.locator("[aria-current=location]"))
    before = page.evaluate("scrollY")
    page.mouse.move(100, DESKTOP["height"] / 2)
    for _ in range(2):  # the second has nothing left to scroll
        page.mouse.wheel(0, -9000)
        page.wait_for_function("() => document.querySelector('#menu').scrollTop === 0")
        page.wait_for_timeout(300)
    assert page.evaluate("scrollY") == before


@pytest.mark.parametrize(
    ("address", "title"),
    [
        ("rulebook.html#rule-credits", "Crédits"),
        ("rulebook.html#rule-deep", "Deep"),
        ("events.html#card-frost", "Frost"),
        ("events.html#card-truce", "Trêve"),
        ("omens.html#card-truce", "Trêve"),
        ("changes.html#amendment-second", "Towards a second edition"),
    ],
)
def test_another_language_opens_at_the_same_section(site, page, address, title):
    visit(page, site, address)
    page.get_by_role("link", name="Français").click()
    page.wait_for_url("**/fr/*")
    assert page.inner_text(":target").endswith(title)


def test_on_a_phone_the_menu_opens_at_the_rule_and_a_cards_text_is_wide(site, browser):
    with tab(browser, phone=True) as page:
        visit(page, site, "rulebook.html#rule-season-90")
        page.get_by_role("button", name="Menu").tap()
        assert page.locator(":focus").inner_text().endswith("Season 90")
        assert is_in_sight(page.locator(":focus")) and is_in_sight(page.locator(".languages"))
        visit(page, site, "events.html")
        text, face = (page.locator(its).first.bounding_box() for its in (".says p", ".face"))
        assert text["width"] > 0.9 * PHONE["width"] and text["y"] >= face["y"] + face["height"]


def test_a_table_that_a_script_adds_or_widens_gets_its_frame(site, page):
    visit(page, site, "index.html")
    page.evaluate("document.querySelector('main').innerHTML = '<div class=\"scroller own\"><table><td>A</table></div>'")
    page.locator(".own.fits:not([tabindex])").wait_for()
    page.evaluate("document.querySelector('.own').innerHTML = `<table>${'<td>Wide'.repeat(99)}</table>`")
    page.locator(".own.overflows.has-more[tabindex='0']").wait_for()


def test_cards_that_wait_for_entries_have_no_page(site):
    assert [(site / f"{its}.html").exists() for its in ("events", "deeds")] == [True, False]


def test_a_saved_name_takes_no_other_documents_address():
    files = {"downloads/a.pdf": b"1", "downloads/mill-a-fr.pdf": b"2"}
    offered = [Download("a", "a.pdf", 1), Download("mill-a-fr", "mill-a-fr.pdf", 1)]
    named = Downloads(Findings(), offered, files).named("mill", "fr")
    assert [named.files[its.address] for its in named.offered] == [b"1", b"2"]
    assert files.items() < named.files.items()


def test_the_search_mends_reach_a_theme_of_released_files(tmp_path, page):
    folder = write(tmp_path / "mill", {"game.yaml": "title: Mill", "rules.md": GAME["rules.md"]})
    shutil.copytree(SAMPLES / "released-theme", folder / "theme")
    test_leaving_the_search_keeps_the_place_and_the_focus(published(folder), page)
