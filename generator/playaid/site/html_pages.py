"""A game's pages, and the front page of several games, as HTML in a folder that needs nothing outside it."""

import json
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field
from statistics import mode
from typing import Any
from urllib.parse import quote

from babel import Locale
from markupsafe import Markup

from playaid.content.lines import Lines
from playaid.content.model import Heading, plain
from playaid.content.publications import stamp_of
from playaid.render.html.writer import classed, on_one_line
from playaid.rules.evaluation import Evaluation
from playaid.rules.model import Theme
from playaid.site.assets import Assets, FontMaker, small_fonts
from playaid.site.downloads import Download
from playaid.site.game import Game
from playaid.site.look import Look, accents_of
from playaid.site.markup import ScreenWriter, ToolLinks
from playaid.site.pages import CHANGES, DOWNLOADS, HOME, Links, Page, links_from
from playaid.site.search import search_index
from playaid.site.tools.pages import BASE, ToolPages, amendments_of, listed

_DEEPEST_IN_MENU = 2

_NEUTRAL = Theme(accent="#3a3f47")  # it is no one game's page


@dataclass(frozen=True)
class Surroundings:
    """What lies around a game's folder. Addresses start from that folder."""

    downloads: Sequence[Download] = ()
    languages: Mapping[str, tuple[str, Game]] = field(default_factory=dict)  # each one's folder and game
    all_games: str = ""
    scripts: Sequence[str] = ()
    top: str = ""  # for a translation, the game's own folder

    @property
    def is_published(self) -> bool:
        """A preview has no folders of languages."""
        return bool(self.languages)


class GameSite:
    def __init__(self, game: Game, make_font: FontMaker, around: Surroundings) -> None:
        self.game, self.assets, self._around = game, Assets(around.top), around
        self._labels = game.about.labels["site"]
        self.look = Look(game.about.theme, make_font, self.assets)
        self._index = self.assets.add("search", ".js", search_index(game, with_history=around.is_published))
        self._tools = ToolPages(game.folder, game.tools, self.assets, self._writer_for_tools)
        self._in_menu = [HOME, *game.in_menu]
        self._in_menu += [DOWNLOADS] if around.downloads else []
        self.names = list(dict.fromkeys([*self._in_menu, *game.page_names]))

    def render(self, name: str, base: str = "") -> bytes:
        """`base` leads to the game's folder, for a copy of the page that stands outside it."""
        game, page, tool = self.game, self.game.pages.get(name), self.game.tools.get(name)
        base = BASE if tool else base
        writer = self.writer(page, base)
        context: dict[str, Any]
        if page:
            body = writer.sections(page.body, game.about.language, page.spellings)
            template, context = "document.html", {"body": Markup(body)}
        elif tool:
            about = {"name": name, "kind": tool.kind, "help": tool.help, "rule": self._tools.rule_of(tool)}
            template, context = "tools/tool.html", {"tool": about | {"note": amendments_of(tool, game.edition)}}
        elif name == game.list_of_tools:
            template, context = "tools/list.html", {"tools": listed(game.tools.values(), game.edition, base)}
        elif name == DOWNLOADS:
            template, context = "downloads.html", {}
        else:
            book = next((its for its in game.pages.values() if its.is_book), None)
            template, context = "home.html", {"book": book and self._entry(book.name, base, book)}
            context["campaign"] = Markup(writer.html(game.campaign.summary(base))) if game.campaign else ""
        return self.look.page(
            template,
            game.about.language,
            [*(self._tools.scripts(tool) if tool else ()), base + self._index, *self._around.scripts],
            base=base,
            labels=self._labels,
            game=self.summary(writer),
            page=self._entry(name, base, page),
            menu=[self._entry(its, base) for its in self._in_menu],
            downloads=self._downloads(writer, base),
            languages=self.languages(name, base),
            all_games=self._around.all_games,
            at_the_table=self._list_of_tools(base),
            **context,
        )

    def writer(self, page: Page | None, base: str) -> ScreenWriter:
        if page and page.name == CHANGES:  # its numbers are those of other versions
            return ScreenWriter(self.assets, self._labels, Links(base))
        links = links_from(page, page.edition if page else self.game.edition, self.game.pages.values(), base)
        return ScreenWriter(self.assets, self._labels, links, self._tools_by_rule(page, base) if page else {})

    def _writer_for_tools(self, edition: Evaluation) -> ScreenWriter:
        return ScreenWriter(self.assets, self._labels, links_from(None, edition, self.game.pages.values(), BASE))

    def _tools_by_rule(self, page: Page, base: str) -> ToolLinks:
        """A book offers those of its own edition, and those that the main one has."""
        tools: dict[str, list[tuple[str, str]]] = {}
        for tool in self.game.tools.values():
            if tool.rule and tool.edition in (page.edition, self.game.edition):
                tools.setdefault(f"rule-{tool.rule}", []).append((base + quote(tool.name), tool.title))
        return tools

    def summary(self, writer: ScreenWriter) -> dict[str, Any]:
        game, about = self.game, self.game.about
        art, logo = about.theme.cover, about.theme.logo
        picture = art or game.picture
        kind = classed(art and "art", art and not about.theme.title_on_cover and "lettered")
        return {
            "title": about.title,
            "subtitle": about.subtitle,
            "language": about.language,
            "authors": game.authors,
            "stamp": game.stamp,
            "summary": plain(game.description) or about.subtitle,
            "description": Markup(writer.html(game.description)),
            "picture": Markup(writer.image(picture, "", kind)) if picture else "",
            "logo": Markup(writer.image(logo, "", classed("logo"))) if logo else "",
        }

    def _entry(self, name: str, base: str, opened: Page | None = None) -> dict[str, Any]:
        page, tool = self.game.pages.get(name), self.game.tools.get(name)
        kind = page.kind if page else "tool" if tool else {HOME: "home", DOWNLOADS: "downloads"}.get(name, "tools")
        return {
            "address": base + quote(name),
            "title": page.title if page else tool.title if tool else self._labels[kind],
            "kind": kind,
            "document": page.document if page else "",
            "note": self.game.documents[page.document].note if page and page.document else "",
            "is_form": bool(page and page.is_form),
            "stamp": stamp_of(Lines(tool.edition, ()), "") if tool else (page and page.stamp) or self.game.stamp,
            "contents": [_in_menu(its) for its in opened.headings if its.depth <= _DEEPEST_IN_MENU] if opened else [],
        }

    def _list_of_tools(self, base: str) -> dict[str, Any] | None:
        if not self.game.tools:
            return None
        kinds = dict.fromkeys(self._labels[f"{tool.kind} tools"] for tool in self.game.tools.values())
        return self._entry(self.game.list_of_tools, base) | {"kinds": list(kinds)}

    def _downloads(self, writer: ScreenWriter, base: str) -> list[dict[str, Any]]:
        named = self.game.documents
        return [
            {
                "document": its.document,
                "title": named[its.document].title,
                "note": named[its.document].note,
                "description": Markup(writer.html(named[its.document].description)),
                "address": base + its.address,
                "format": its.format,
                "size": its.size_in(self.game.about.language, self._labels),
            }
            for its in self._around.downloads
        ]

    def languages(self, name: str, base: str) -> list[dict[str, Any]]:
        """The same page in each language."""
        return [
            {
                "code": code,
                "name": _language_name(code, self._around.languages),
                "address": base + folder + quote(name if name == DOWNLOADS or name in game.page_names else HOME),
                "is_current": game is self.game,
                "anchors": _renamed_anchors(self.game.pages.get(name), game.pages.get(name)),
            }
            for code, (folder, game) in self._around.languages.items()
        ]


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


def _language_name(code: str, offered: Collection[str]) -> str:
    """In that language, and with its country only where that tells two apart."""
    language = code.partition("-")[0]
    is_alone = sum(its.partition("-")[0] == language for its in offered) == 1
    return (Locale.parse(language if is_alone else code, sep="-").get_display_name() or code).title()


def _renamed_anchors(page: Page | None, translation: Page | None) -> str:
    """As JSON, if there are any. A card with no id is known by its name, which is translated."""
    if not (page and translation) or page is translation:
        return ""
    own, other = ([heading.anchor for heading in its.headings] for its in (page, translation))
    shared = set(own) & set(other)
    renamed = dict(zip(*([its for its in anchors if its not in shared] for anchors in (own, other)), strict=False))
    return json.dumps(renamed) if renamed and len(own) == len(other) else ""


def _in_menu(heading: Heading) -> dict[str, Any]:
    return {
        "anchor": heading.anchor,
        "number": heading.number,
        "depth": heading.depth,
        "title": on_one_line(heading.children),
    }


def _in_list(site: GameSite, base: str) -> dict[str, object]:
    return site.summary(site.writer(None, base)) | {"address": base + HOME, "languages": site.languages(HOME, base)}
