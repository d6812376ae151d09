"""A tool that is open in the preview follows each save, and loses nothing."""

import shutil
from dataclasses import replace
from urllib.parse import urlsplit

import pytest

from browser import served, tab, until, violations
from marsh import MARSH
from playaid.formula import operations
from playaid.site.preview import Preview
from playaid.site.tools.saves import save_fragment
from playaid.source.locations import Location
from previewing import serving
from support import edit

SPARE = "".join(f"  spare_{at}: {{type: number, default: 0}}\n" for at in range(12))
GAME = {
    "game.yaml": "title: Raid\nvalues: {rate: 10}\n"
    "documents: {rulebook: {kind: rulebook}, ledger: {kind: workbook, sheets: [raids, loot]}}\n",
    "rules.md": "# Raiding\n\nA cart holds {{ rate }}.\n",
    "calculators/loot.yaml": f"inputs:\n{SPARE}  carts: {{type: number, default: 1}}\n"
    "outputs:\n  gold: =carts * rate\n",
    "tables/raids.yaml": "blank_rows: 20\ncolumns:\n  village: text\n  carts: integer\n  gold: =carts * rate * 101\n",
}


def top_of(locator):
    return locator.bounding_box()["y"]


def test_a_calculator_keeps_its_inputs_and_place_and_shows_a_mistake_over_itself(rule_set, browser):
    game = rule_set(GAME)
    with serving(game) as address, tab(browser, phone=True) as page:
        page.goto(f"{address}tools/loot.html")
        (carts := page.get_by_role("textbox", name="Carts")).fill("7")
        page.locator("output[name=gold][data-value='70']").wait_for()
        top = top_of(carts)
        assert page.evaluate("scrollY") > 500

        edit(game / "calculators/loot.yaml", "inputs:\n", "inputs:\n  guards: {type: number, default: 0}\n")
        page.get_by_role("textbox", name="Guards").wait_for()
        edit(game / "game.yaml", "rate: 10", "rate: 11")
        page.locator("output[name=gold][data-value='77']").wait_for()
        page.wait_for_load_state()
        page.evaluate("document.fonts.ready")
        assert (carts.input_value(), top_of(carts)) == ("7", pytest.approx(top, abs=2))
        assert carts.evaluate("it => it === document.activeElement")

        page.evaluate("window.isSamePage = true")
        edit(game / "calculators/loot.yaml", "carts * rate", "carts * rat")
        page.locator("#playaid-preview").get_by_text("calculators/loot.yaml:17").wait_for()
        assert violations(page) == []
        edit(game / "calculators/loot.yaml", "carts * rat", "carts * rate")
        page.locator("#playaid-preview details").wait_for(state="detached")
        assert page.evaluate("window.isSamePage")
        assert page.evaluate("navigator.serviceWorker.getRegistrations()") == []
        assert page.locator("link[rel=manifest]").count() == 0
        assert page.complaints == []


def test_a_ledger_keeps_its_rows_and_what_is_half_typed(rule_set, browser):
    game = rule_set(GAME)
    with serving(game) as address, tab(browser, phone=True) as page:
        page.goto(f"{address}tools/play-ledger.html")
        village, carts = (page.get_by_role("textbox", name=its) for its in ("Village", "Carts"))
        village.fill("Eel Pie")
        carts.fill("2")
        carts.press("Enter")
        village.fill("Reed End")
        for _ in range(3):
            page.locator("[data-field=carts] input + button").click()
        edit(game / "game.yaml", "rate: 10", "rate: 1")
        page.locator(".entered [data-value='202']").wait_for()
        assert (village.input_value(), carts.input_value()) == ("Reed End", "3")
        assert page.locator(".told [data-value='303']").is_visible()

        page.locator("#tool .tabs button").last.click()
        page.locator("#tool").get_by_role("button", name="Loot").click()
        carts.fill("7")
        edit(game / "game.yaml", "rate: 1", "rate: 12")
        page.locator("output[name=gold][data-value='84']").wait_for()
        assert page.complaints == []


def test_a_builder_keeps_its_army_and_the_unit_that_is_open(tmp_path, browser):
    game = shutil.copytree(MARSH, tmp_path / "marsh")
    army = {"warband": [{"unit": "Reeve"}, {"unit": "Pikemen", "models": "5"}, {"unit": "Pikemen", "models": "10"}]}
    link = save_fragment({"playaid": 1, "game": "marsh", "document": "army-warband", "tables": army, "values": {}})
    with serving(game) as address, tab(browser, phone=True) as page:
        page.goto(f"{address}tools/army-warband.html{link}")
        (last := page.locator(".army-unit").last).locator("summary").first.click()
        last.get_by_role("textbox").fill("Old guard")
        top = top_of(last)
        edit(game / "tables/units.csv", "Pikemen,Wardens,Troops,8", "Pikemen,Wardens,Troops,9")
        last.locator(".army-cost").get_by_text("90").wait_for()
        page.wait_for_load_state()
        page.evaluate("document.fonts.ready")
        assert (last.get_by_role("textbox").input_value(), top_of(last)) == ("Old guard", pytest.approx(top, abs=2))
        names = page.locator(".army-unit > summary .army-name").all_inner_texts()
        assert ["Old guard" in its for its in names] == [False, False, True]
        assert page.complaints == []


def test_what_a_browser_cannot_work_out_shows_over_the_last_good_tool(rule_set, monkeypatch):
    monkeypatch.setattr(operations, "LENGTH", replace(operations.LENGTH, name="newly added"))
    game, told = rule_set(GAME), []
    preview = Preview(Location(game), (), None, told.extend)
    preview.refresh()
    good = preview.page("tools/loot.html")[0].partition(b"/preview/overlay.css")[0]
    edit(game / "calculators/loot.yaml", "carts * rate", "len([carts])")
    preview.refresh()
    html = preview.page("tools/loot.html")[0]
    assert (html.startswith(good), b"calculators/loot.yaml:16" in html) == (True, True)
    assert [its.code for its in told] == ["not-in-browser"]


@pytest.mark.parametrize("uploaded", ["game", "."])
def test_the_worker_of_a_site_that_was_at_the_same_address_steps_down(rule_set, publish, browser, uploaded):
    game = rule_set({"rules.md": "Published.\n"})
    registered = "navigator.serviceWorker.getRegistration('/')"
    with tab(browser) as page:
        with served(publish(game) / uploaded) as host:
            page.goto(host.url)
            until(page, f"{registered}.then(it => it?.active?.state == 'activated')")
            page.evaluate("localStorage.setItem('entries', 'kept')")
            page.goto("about:blank")  # left open, it could reload just as the test goes to a page
        edit(game / "rules.md", "Published.", "Being written.")
        with serving(game, urlsplit(host.url).port):
            page.goto(f"{host.url}rulebook.html", wait_until="commit")
            page.get_by_text("Being written.").wait_for()
            until(page, f"Promise.all([{registered}, caches.has('playaid {host.url}')]).then(it => !it.some(Boolean))")
            assert page.evaluate("localStorage.entries") == "kept"
