"""A game's pages, and the front page of several games, as HTML in a folder that needs nothing outside it."""

import hashlib
import posixpath
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field
from html import escape
from statistics import mode
from typing import Any
from urllib.parse import quote

from babel import Locale
from markupsafe import Markup

from playaid.base.fonts import extra_families
from playaid.base.shipped import TEMPLATES
from playaid.content.directions import direction_of
from playaid.content.model import Heading, plain
from playaid.render.html.writer import classed, on_one_line
from playaid.rules.model import Theme
from playaid.site.assets import Assets, FontMaker, accents_of, small_fonts, web_faces
from playaid.site.downloads import Download
from playaid.site.game import Game
from playaid.site.markup import ScreenWriter, search_index
from playaid.site.pages import CHANGES, DOWNLOADS, HOME, Links, Page, links_from
from playaid.themes.templates import render

_DEEPEST_IN_MENU = 2

_NEUTRAL = Theme(accent="#3a3f47")  # it is no one game's page

_POLICY = (
    "default-src 'none'; script-src 'nonce-{nonce}'; style-src 'self'; img-src 'self' data:; font-src 'self'; "
    "connect-src 'self'; base-uri 'none'; form-action 'none'"
)
_SCRIPTS = ("finding", "search", "menu", "tables", "start")
# What every theme's stylesheet may name. Here they follow the device's dark mode.
_COLOURS = {name: f"var(--{name})" for name in ("accent", "shade", "tint")}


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


class Look:
    def __init__(self, theme: Theme, make_font: FontMaker, assets: Assets) -> None:
        self._theme, accents, fonts = theme, accents_of(theme.accent), []
        for face in web_faces(theme.faces):
            name, data = make_font(face)
            assets.font(face, name, data)
            fonts.append({**vars(face), "file": posixpath.basename(name)})
        context = {"fonts": fonts, "extra_fonts": extra_families(theme.faces), "accents": accents, "theme": theme.name}
        # site.css does not include placing.css, so that a theme with its own copy of the one has the other too.
        style = "\n".join(render(theme, f"site/{name}.css", **context, **_COLOURS) for name in ("placing", "site"))
        script = b"\n".join((TEMPLATES / "site" / "scripts" / f"{name}.js").read_bytes() for name in _SCRIPTS)
        self._stylesheet = assets.add("site", ".css", style.encode())
        self._script = assets.add("site", ".js", b'"use strict";\n{\n' + script + b"}\n")
        self._icon = assets.picture(theme.logo) if theme.logo else assets.add("icon", ".svg", _die(accents.day))

    def page(self, template: str, language: str, scripts: Sequence[str], base: str, **context: Any) -> bytes:
        html = render(
            self._theme, f"site/{template}", base=base, stylesheet=self._stylesheet, icon=self._icon, **context
        )
        # Few fonts have the narrow space of French, and those make it too thin to see.
        return guarded(html.replace("\u202f", "\u00a0"), language, scripts, base + self._script)


def guarded(html: str, language: str, scripts: Sequence[str], first: str = "") -> bytes:
    """A page that loads nothing from elsewhere, and runs only `first`, at once, and the `scripts`, once it is read.

    The policy comes before all that a template says, and its nonce is the hash of that, so no template can quote it.
    """
    nonce = hashlib.sha256(html.encode()).hexdigest()[:32]
    tags = (
        f'<script{" defer" * (its != first)} nonce="{nonce}" src="{escape(its)}"></script>\n'
        for its in filter(None, [first, *scripts])
    )
    return (
        f'<!doctype html>\n<html lang="{escape(language)}" dir="{direction_of(language)}">\n<meta charset="utf-8">\n'
        f'<meta http-equiv="Content-Security-Policy" content="{_POLICY.format(nonce=nonce)}">\n{"".join(tags)}{html}\n'
    ).encode()


def _die(colour: str) -> bytes:
    pips = "".join(f'<circle cx="{at}" cy="{at}" r="3" fill="#fff"/>' for at in (9, 16, 23))
    face = f'<rect width="32" height="32" rx="7" fill="{colour}"/>'
    return f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 32 32">{face}{pips}</svg>'.encode()
