"""One site with all that a site can have, made by the command, and read in Chromium from a folder and from a host."""

import re
import shutil
import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

import pytest
from typer.testing import CliRunner

from browser import broken_links, tab
from playaid.cli.main import app
from playaid.versions.releases import release_rules
from support import FORD, edit, pdf_text


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    top = tmp_path_factory.mktemp("whole")
    ford = shutil.copytree(FORD, top / "ford")
    edit(ford / "game.yaml", "  ledger: {kind: workbook, sheets: [players, journal, standings]}\n", "")
    release_rules(ford)
    edit(ford / "game.yaml", 'version: "1.0"', 'version: "1.1"')
    edit(ford / "game.yaml", "army_points: 100", "army_points: 120")
    release_rules(ford)
    edit(ford / "rules.md", "before anyone deploys.", "before the général deploys his mêlée.")
    result = CliRunner().invoke(app, ["site", str(ford), "--out", str(top / "club" / "rules"), "--jobs", "1"])
    assert result.exit_code == 0, result.output
    assert "index.html" in result.stdout
    return top / "club" / "rules"


@pytest.fixture
def page(browser):
    with tab(browser) as opened:
        yield opened
        assert opened.complaints == []


def rows_of(table):
    return table.evaluate("it => [...it.rows].map(row => [...row.cells].map(cell => cell.textContent))")


def test_every_link_leads_somewhere_and_nothing_comes_from_elsewhere(site, page):
    names = {"index", "rulebook", "quick-reference", "troop-cards", "report", "changes", "tools", "downloads"}
    assert {path.stem for path in (site / "ford").glob("*.html")} == names
    assert broken_links(page, site) == []
    assert [url for url in page.requested if not url.startswith((site.as_uri(), "data:"))] == []


def test_it_works_under_a_path_of_a_host(site, page):
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(SimpleHTTPRequestHandler, directory=site.parents[1])) as host:
        threading.Thread(target=host.serve_forever, args=(0.05,), daemon=True).start()
        top = f"http://127.0.0.1:{host.server_port}/club/rules/"
        page.goto(top)
        page.get_by_role("combobox").fill("weather")
        page.get_by_role("option").first.click()
        page.wait_for_url(f"{top}ford/rulebook.html#rule-weather")
        fonts = page.evaluate("document.fonts.ready.then(all => [...all].map(it => `${it.family} ${it.status}`))")
        host.shutdown()
    assert {"Playaid Text loaded", "Playaid Sans loaded", "Playaid Narrow loaded"} <= set(fonts)
    assert all(url.startswith(top) for url in page.requested)
    assert sum(path.stat().st_size for path in site.rglob("*.woff2")) < 200_000


def test_its_tables_hold_the_rulebooks_numbers(site, page):
    page.goto((site / "ford" / "rulebook.html").as_uri())
    tables = [rows_of(table) for table in page.locator("table").all()]
    assert ["Spears", "4", "6"] in [row[:3] for row in tables[0]]  # the erratum's cost
    book = re.sub(r"\s", "", pdf_text(site / "ford" / "downloads" / "rulebook.pdf"))
    rows = [re.sub(r"\s", "", "".join(row)) for table in tables for row in table[1:]]
    assert len(rows) >= 9
    assert [row for row in rows if row not in book] == []


@pytest.mark.parametrize(
    ("typed", "number", "marked"),
    [
        ("GENERAL melee", "2.1", ["général", "mêlée"]),
        ("déplóys", "2.1", ["deploys"]),
        ("2.2", "2.2", []),
        ("campaigns", "3", ["campaign"]),
    ],
)
def test_search_finds_a_rule_however_it_is_typed(site, page, typed, number, marked):
    page.goto((site / "index.html").as_uri())
    page.get_by_role("combobox").fill(typed)
    first = page.get_by_role("option").first
    assert first.locator(".number").inner_text() == number
    assert first.locator("mark").all_inner_texts() == marked


def test_search_works_by_keyboard_alone(site, page):
    page.goto((site / "ford" / "downloads.html").as_uri())
    page.keyboard.press("/")
    page.keyboard.type("xyzzy (")
    assert page.get_by_role("status").inner_text() == "Nothing found"
    page.keyboard.press("Escape")
    assert not page.locator(".found").is_visible()
    page.keyboard.press("Control+k")
    page.keyboard.type("combat")
    page.keyboard.press("ArrowDown")
    second = page.get_by_role("option").nth(1)
    assert page.get_by_role("combobox").get_attribute("aria-activedescendant") == second.get_attribute("id")
    address = second.evaluate("it => it.href")
    page.keyboard.press("Enter")
    page.wait_for_url(address)


def test_the_first_key_skips_to_the_content(site, page):
    page.goto((site / "ford" / "rulebook.html").as_uri())
    assert [page.get_by_role(role).count() for role in ("banner", "navigation", "main", "contentinfo")] == [1] * 4
    page.keyboard.press("Tab")
    assert page.locator(".skip:focus").bounding_box()["y"] >= 0
    page.keyboard.press("Enter")
    page.keyboard.press("Tab")
    assert page.locator("main a:focus").get_attribute("href") == "downloads/ford-rulebook-en.pdf"


def test_a_sheets_references_lead_to_the_rulebook(site, page):
    page.goto((site / "ford" / "quick-reference.html").as_uri())
    page.locator("main").get_by_role("link", name="2.2", exact=True).click()
    assert page.locator(":target").inner_text() == "2.2 Combat"


def test_cards_have_their_picture_and_their_text(site, page):
    page.goto((site / "ford" / "troop-cards.html").as_uri())
    card = page.locator("section", has=page.locator("#card-spear"))
    assert " ".join(card.inner_text().split()) == "Spears Factor 4 Cost 6 pts Steady from the front. Rule 1"
    assert card.locator("img").evaluate("it => it.decode().then(() => it.naturalWidth)") >= 470
    page.get_by_role("combobox").fill("steady front")
    assert "troop-cards.html#card-spear" in [its.get_attribute("href") for its in page.get_by_role("option").all()]


def test_downloads_have_their_sizes(site, page):
    page.goto((site / "ford" / "downloads.html").as_uri())
    listed = {its.get_attribute("href"): " ".join(its.inner_text().split()) for its in page.locator("main a").all()}
    assert set(listed) == {f"downloads/{path.name}" for path in (site / "ford" / "downloads").glob("ford-*")}
    size = round((site / "ford" / "downloads" / "tracker.xlsx").stat().st_size / 1000)
    assert listed["downloads/ford-tracker-en.xlsx"] == f"XLSX Workbook {size} kB"
    assert listed["downloads/ford-report-en.pdf"].startswith("PDF Reference sheet (report)")


def test_a_download_is_saved_under_its_game_and_language_and_keeps_its_plain_address(site, page):
    page.goto((site / "ford" / "downloads.html").as_uri())
    with page.expect_download() as saving:
        page.get_by_role("link", name="XLSX Workbook").click()
    assert saving.value.suggested_filename == "ford-tracker-en.xlsx"
    assert saving.value.path().read_bytes() == (site / "ford" / "downloads" / "tracker.xlsx").read_bytes()


def test_each_version_says_what_changed(site, page):
    page.goto((site / "ford" / "changes.html").as_uri())
    headings = ["Since version 1.1", "Version 1.1", "Version 1.0", "Errata", "Optional rules"]
    assert page.locator("h2").all_inner_texts() == headings

    def under(anchor, tag):
        return page.locator(f"section:has([id^={anchor}]) :not(.key) > {tag}").all_text_contents()

    assert under("unreleased", "ins") == ["the général", "his mêlée"]
    assert ("100" in under("version-1-1", "del"), "120" in under("version-1-1", "ins")) == (True, True)
    assert (under("errata--", "del")[0], under("errata--", "ins")[0]) == ("5", "6")
    assert "dark" in page.locator("details").text_content().lower()
    page.locator("[id^=unreleased--change] a").click()
    page.wait_for_url("**/rulebook.html#rule-weather")


def test_a_phone_has_a_menu(site, browser):
    with tab(browser, phone=True) as page:
        page.goto((site / "ford" / "rulebook.html").as_uri())
        assert not page.locator("#menu").is_visible()
        page.get_by_role("button", name="Menu").tap()
        page.get_by_role("link", name="2.2 Combat").tap()
        assert not page.locator("#menu").is_visible()
        assert page.locator(".bar").bounding_box()["height"] <= page.locator(":target").bounding_box()["y"] < 150


def test_it_reads_without_a_script_and_prints_without_its_menus(site, browser):
    with tab(browser, phone=True, java_script_enabled=False) as page:
        page.goto((site / "index.html").as_uri())
        assert not page.locator("#search").is_visible()
        page.locator("#menu").get_by_role("link", name="Rulebook").click()
        assert "Each side spends 120" in page.locator("main").inner_text()
        page.emulate_media(media="print")
        assert [page.locator(its).is_visible() for its in (".bar", "#menu", "main")] == [False, False, True]


def test_what_build_has_made_is_not_laid_out_again(rule_set, tmp_path, monkeypatch):
    game, out = str(rule_set({"rules.md": "Text.\n"})), tmp_path / "output"
    assert CliRunner().invoke(app, ["build", game, "--out", str(out)]).exit_code == 0
    monkeypatch.setattr("playaid.render.typst.books.print_pdf", None)
    result = CliRunner().invoke(app, ["site", game, "--out", str(out / "site")])
    assert result.exit_code == 0, result.output
    assert (out / "site/game/downloads/rulebook.pdf").read_bytes() == (out / "game/rulebook.pdf").read_bytes()


def test_a_second_build_makes_nothing_again(site, monkeypatch):
    def state():
        return {path: (path.read_bytes(), path.name[0] == "." or path.stat().st_mtime_ns) for path in files()}

    def files():
        return filter(lambda path: path.is_file(), site.rglob("*"))

    before = state()
    monkeypatch.setattr("playaid.build.builder.Job", None)
    monkeypatch.setattr("playaid.site.assets._cut_down", None)
    result = CliRunner().invoke(app, ["site", str(site.parents[1] / "ford"), "--out", str(site), "--jobs", "1"])
    assert result.exit_code == 0, result.output
    assert state() == before
