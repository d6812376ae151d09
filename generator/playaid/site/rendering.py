"""A game's pages as HTML, in a folder that needs nothing outside it."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any
from urllib.parse import quote

from babel import Locale
from markupsafe import Markup

from playaid.content.model import Heading, plain
from playaid.markup.writer import classed, on_one_line
from playaid.site.assets import Assets
from playaid.site.downloads import Download
from playaid.site.fonts import FontMaker
from playaid.site.game import Game
from playaid.site.links import Links, links_from
from playaid.site.look import Look
from playaid.site.markup import ScreenWriter
from playaid.site.pages import CHANGES, DOWNLOADS, HOME, Page
from playaid.site.search import search_index

_DEEPEST_IN_MENU = 2


@dataclass(frozen=True)
class Surroundings:
    """What lies around a game's folder. Addresses start from that folder."""

    downloads: Sequence[Download] = ()
    languages: Mapping[str, tuple[str, Game]] = field(default_factory=dict)  # each one's folder and game
    all_games: str = ""
    scripts: Sequence[str] = ()


class GameSite:
    def __init__(self, game: Game, make_font: FontMaker, around: Surroundings) -> None:
        self.game, self.assets, self._around = game, Assets(), around
        self._labels = game.about.labels["site"]
        self.look = Look(game.about.theme, make_font, self.assets)
        self._index = self.assets.add("search", ".js", search_index(game.pages))
        self._listed = {document.id: document for document in game.documents}
        self._pages = {page.name: page for page in game.pages}
        self.names = [HOME, *self._pages, *([DOWNLOADS] if around.downloads else [])]

    def render(self, name: str, base: str = "") -> bytes:
        """`base` leads to the game's folder, for a copy of the page that stands outside it."""
        game, page = self.game, self._pages.get(name)
        writer = self.writer(page, base)
        context: dict[str, Any]
        if page:
            template, context = "document.html", {"body": Markup(writer.sections(page.body, game.about.language))}
        elif name == DOWNLOADS:
            template, context = "downloads.html", {}
        else:
            book = next((its for its in game.pages if its.is_book), None)
            template, context = "home.html", {"book": book and self._entry(book.name, base, book)}
        return self.look.page(
            template,
            game.about.language,
            [base + self._index, *self._around.scripts],
            base=base,
            labels=self._labels,
            game=self.summary(writer),
            page=self._entry(name, base, page),
            menu=[self._entry(its, base) for its in self.names],
            downloads=self._downloads(writer, base),
            languages=self.languages(name, base),
            all_games=self._around.all_games,
            **context,
        )

    def writer(self, page: Page | None, base: str) -> ScreenWriter:
        if page and page.name == CHANGES:  # its numbers are those of other versions
            return ScreenWriter(self.assets, self._labels, Links(base))
        links = links_from(page, page.edition if page else self.game.edition, self.game.pages, base)
        return ScreenWriter(self.assets, self._labels, links)

    def summary(self, writer: ScreenWriter) -> dict[str, Any]:
        game, about = self.game, self.game.about
        art = about.theme.cover
        picture, kind = (
            art or game.picture,
            classed(art and "art", art and not about.theme.title_on_cover and "lettered"),
        )
        return {
            "title": about.title,
            "subtitle": about.subtitle,
            "language": about.language,
            "authors": game.authors,
            "stamp": game.stamp,
            "summary": plain(game.description) or about.subtitle,
            "description": Markup(writer.html(game.description)),
            "picture": Markup(writer.image(picture, "", kind)) if picture else "",
            "logo": Markup(writer.image(about.theme.logo, "", classed("logo"))) if about.theme.logo else "",
        }

    def _entry(self, name: str, base: str, opened: Page | None = None) -> dict[str, Any]:
        page = self._pages.get(name)
        kind = page.kind if page else "home" if name == HOME else "downloads"
        return {
            "address": base + quote(name),
            "title": page.title if page else self._labels[kind],
            "kind": kind,
            "document": page.document if page else "",
            "note": self._listed[page.document].note if page and page.document else "",
            "is_form": bool(page and page.is_form),
            "stamp": (page and page.stamp) or self.game.stamp,
            "contents": [_in_menu(its) for its in opened.headings if its.depth <= _DEEPEST_IN_MENU] if opened else [],
        }

    def _downloads(self, writer: ScreenWriter, base: str) -> list[dict[str, Any]]:
        return [
            {
                "document": its.document,
                "title": self._listed[its.document].title,
                "note": self._listed[its.document].note,
                "description": Markup(writer.html(self._listed[its.document].description)),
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
                "address": base
                + folder
                + quote(name if name in (DOWNLOADS, *(it.name for it in game.pages)) else HOME),
                "is_current": game is self.game,
            }
            for code, (folder, game) in self._around.languages.items()
        ]


def _language_name(code: str, offered: Collection[str]) -> str:
    """In that language, and with its country only where that tells two apart."""
    language = code.partition("-")[0]
    is_alone = sum(its.partition("-")[0] == language for its in offered) == 1
    return (Locale.parse(language if is_alone else code, sep="-").get_display_name() or code).title()


def _in_menu(heading: Heading) -> dict[str, Any]:
    return {
        "anchor": heading.anchor,
        "number": heading.number,
        "depth": heading.depth,
        "title": on_one_line(heading.children),
    }
