"""The front page of a site with several games."""

from collections.abc import Mapping
from statistics import mode
from urllib.parse import quote

from playaid.content.model import plain
from playaid.rules.model import Theme
from playaid.site.assets import Assets
from playaid.site.colours import accents_of
from playaid.site.fonts import small_fonts
from playaid.site.look import Look
from playaid.site.pages import HOME
from playaid.site.rendering import GameSite

_NEUTRAL = Theme(accent="#3a3f47")  # it is no one game's page


def front_page(sites: Mapping[str, GameSite], earlier: Mapping[str, bytes]) -> dict[str, bytes]:
    """`sites` are by folder. The page is in the language of most of them."""
    games = [site.game for site in sites.values()]
    language, assets = mode(game.about.language for game in games), Assets()
    text = "".join(its.about.title + its.about.subtitle + plain(its.description) + its.stamp.version for its in games)
    accents = enumerate((accents_of(game.about.theme.accent) for game in games), 1)
    colours = "".join(f".game-{at} {{ --day: {its.day}; --night: {its.night}; }}\n" for at, its in accents)
    page = Look(_NEUTRAL, small_fonts(text, earlier), assets).page(
        "games.html",
        language,
        scripts=(),
        base="",
        labels=next(game.about.labels["site"] for game in games if game.about.language == language),
        colours=assets.add("games", ".css", colours.encode()),
        games=[_in_list(site, f"{quote(folder)}/") for folder, site in sites.items()],
    )
    return {**assets.files, HOME: page}


def _in_list(site: GameSite, base: str) -> dict[str, object]:
    return site.summary(site.writer(None, base)) | {"address": base + HOME, "languages": site.languages(HOME, base)}
