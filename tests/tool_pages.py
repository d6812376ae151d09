"""A game's tools as pages on a disk, without the fonts being cut down or the other pages written."""

from playaid.base.diagnostics import Findings
from playaid.build.editions import Editions
from playaid.site.assets import whole_font
from playaid.site.game import read_game
from playaid.site.html_pages import GameSite, Surroundings
from playaid.source.locations import Location


def written_tools(folder, out, also=()):
    """The game, whose tools and their list are now in `out`, with the pages named in `also`."""
    game = read_game(Editions(Location.parse(folder), ()), Findings())
    site = GameSite(game, whole_font, Surroundings())
    pages = {name: site.render(name) for name in (*game.tools, game.list_of_tools, *also)}
    for name, content in {**pages, **site.assets.files}.items():
        (out / name).parent.mkdir(parents=True, exist_ok=True)
        (out / name).write_bytes(content)
    return game


def is_too_wide(page):
    """Or its tabs are, which would cut a word."""
    return page.evaluate("[...document.querySelectorAll('html, .tabs')].some(it => it.scrollWidth > it.clientWidth)")


def screens_of(page):
    """Goes to each tab, menu entry and dialog of the tool that is open, and yields a name for each."""
    tool = page.locator("#tool")
    yield "start"
    if tool.locator(".army-dock").count():
        yield from _army_screens(page)
    elif tool.locator(".tabs").count():
        yield from _ledger_screens(page)
    elif tool.locator(".working").count():
        page.click(".working > summary")
        yield "working"
    else:
        page.click("#tool .main")
        page.wait_for_selector(".outcome > :not(.help)")
        yield "outcome"


def _army_screens(page):
    page.click("nav [data-screen=add]")
    page.locator(".army-choice .step").first.click()
    page.locator(".army-choice summary").first.click()
    yield "add"
    page.click("nav [data-screen=army]")
    page.locator(".army-unit > summary").first.click()
    page.wait_for_selector(".army-editor")
    yield "unit"
    page.click(".army-standing > summary")
    yield "limits"
    for name in ("roster", "cards", "saves"):
        page.click(f"nav [data-screen={name}]")
        yield name
    yield from _sharing(page)


def _ledger_screens(page):
    menu = page.locator(".tabs button").last
    menu.click()
    yield "menu"
    for at in range(page.locator(".to-screen").count()):
        # Without waiting for each to hold still, as a click would: a ledger has dozens.
        page.locator(".to-screen").nth(at).dispatch_event("click")
        yield page.get_attribute("#tool", "data-screen")
        if at == 0 and page.locator("[data-key=share]").count():
            yield from _sharing(page)
        menu.dispatch_event("click")


def _sharing(page):
    page.click("[data-key=share]")
    page.wait_for_selector("dialog[open]")
    yield "share"
    page.keyboard.press("Escape")
