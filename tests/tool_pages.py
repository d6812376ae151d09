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
    return page.evaluate("document.documentElement.scrollWidth > document.documentElement.clientWidth")
