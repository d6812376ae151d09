"""What lets a published site install and work with no signal: service workers, manifests, and a script for each page.

All of it is added to finished pages, so no theme can leave it out and a preview never has it.
"""

import hashlib
import json
import posixpath
import re
from collections.abc import Iterable, Iterator, Mapping
from html import unescape
from typing import Any
from urllib.parse import quote, unquote

from playaid.content.directions import direction_of
from playaid.render.html.writer import element
from playaid.rules.model import About, Theme
from playaid.site.assets import Assets
from playaid.site.forwarding import forwarding_pages
from playaid.site.html_pages import GameSite
from playaid.site.icons import icons_of
from playaid.site.look import accents_of, with_script
from playaid.site.pages import HOME
from playaid.site.scripts import data_script, joined_script
from playaid.themes import render

Files = Mapping[str, bytes]

WORKER, MANIFEST = "playaid-offline.js", "manifest.json"  # not every host serves a `.webmanifest`
PICTURES_KEPT = 20_000_000  # bytes, for one game

_MARK = "data-playaid-page"
_SIGN = "assets/offline-"  # what tells a page of playaid's from one that has taken its place
_PICTURE = re.compile(r"(?:^|/)assets/picture-[^/]+$")
_ASSET = re.compile(r"(?:^|/)assets/[^/]+$")
_LOADED = re.compile(r' src="([^"]+)"')
_PAPER = "#fdfcf9"


def offline_files(files: Files, sites: Mapping[str, GameSite]) -> dict[str, bytes]:
    """New files, and pages to replace those given. `sites` are by folder: `mill/`, `mill/fr/`. Raises Mistake."""
    games = [folder for folder in sites if folder.count("/") == 1]
    made: dict[str, bytes] = {}
    for folder, site in sites.items():
        pages = {folder + name: files[folder + name] for name in site.names}
        if games == [folder]:
            pages[HOME] = files[HOME]
        made |= _as_app(folder, site, pages)
    if len(games) > 1:
        assets = Assets()
        settings = data_script("playaidOffline", {"frontWorker": f"../{WORKER}"})
        script = assets.add("offline", ".js", joined_script("offline/front-page.js") + settings)
        made |= {**assets.files, HOME: _marked(with_script(files[HOME], script))}
    leads = {}
    for name, target, page in forwarding_pages(files, sites):
        made[name], leads[name] = _marked(page), target
    everything = {**files, **made}
    for game in games:
        own = {folder.removeprefix(game): site for folder, site in sites.items() if folder.startswith(game)}
        made[game + WORKER] = _worker("game-worker", _game_listing(_under(game, everything), own))
    made[WORKER] = _worker("front-worker", _front_listing(everything, {game: sites[game] for game in games}, leads))
    return made


def _as_app(folder: str, site: GameSite, pages: Files) -> dict[str, bytes]:
    """One game in one language. `pages` are by their paths from the site's top, as is the result."""
    up = "../" * (folder.count("/") - 1)
    about, assets = site.game.about, Assets(up)
    colour, start = accents_of(about.theme.accent).day, site.game.list_of_tools or HOME
    icons = {icon: assets.add("icon", ".png", icon.png) for icon in icons_of(about.title, about.theme)}
    manifest = {
        "name": about.title,
        "description": about.subtitle,
        "lang": about.language,
        "dir": direction_of(about.language),
        "start_url": quote(start),
        "scope": up or "./",  # with every language
        "display": "standalone",
        "theme_color": colour,
        "background_color": _PAPER,
        "icons": [
            {"src": name, "sizes": f"{icon.side}x{icon.side}", "type": "image/png", "purpose": icon.purpose}
            for icon, name in icons.items()
            if icon.purpose != "apple"
        ],
    }
    apple = next(name for icon, name in icons.items() if icon.purpose == "apple")
    addresses = {"worker": f"../{up}{WORKER}", "frontWorker": f"../../{up}{WORKER}", "manifest": f"../{MANIFEST}"}
    words = _words(about)
    words["changed"] = words["moved on" if site.game.campaign else "changed"]
    settings = assets.add("offline", ".js", data_script("playaidOffline", {"words": words, **addresses}))
    script = assets.script("keeper", joined_script("offline/page.js"))
    metas = {
        "theme-color": colour,
        "mobile-web-app-capable": "yes",
        "apple-mobile-web-app-capable": "yes",
        "apple-mobile-web-app-title": about.title,
    }
    tags = "".join(_void("meta", name=name, content=content) for name, content in metas.items())
    made = {folder + name: data for name, data in assets.files.items()}
    made[folder + MANIFEST] = _json(manifest)
    for name, page in pages.items():
        base = "../" * name.removeprefix(folder).count("/") if name.startswith(folder) else quote(folder)
        head = tags + _void("link", rel="apple-touch-icon", href=base + apple)
        shows_state = name.removeprefix(folder) == start
        with_keeper = with_script(page, base + script)
        made[name] = _marked(with_script(with_keeper, base + settings, " data-shows-state" * shows_state, head))
    return made


def _game_listing(files: Files, sites: Mapping[str, GameSite]) -> dict[str, Any]:
    """Both are by their paths from the game's folder. Downloads are left out: a phone keeps those that it saves."""
    pages = [name for name in files if name.endswith(".html") and _MARK.encode() in files[name]]
    names = [*pages, *filter(_ASSET.search, files), *(folder + MANIFEST for folder in sites)]
    hashes = {name: _hash(name, files[name]) for name in names}
    extras = {name: hashes.pop(name) for name in _pictures_left_out(files, sites)}
    return {
        "id": _hash("", _json(hashes | extras)),
        "version": sites[""].game.about.version,
        "files": hashes,
        "extras": extras,
        "sign": _SIGN,
        "absent": [_absent(folder, sites[folder].game.about) for folder in sorted(sites, reverse=True)],
    }


def _pictures_left_out(files: Files, sites: Mapping[str, GameSite]) -> Iterator[str]:
    """The rules' are kept before the cards', whose text is there anyway; then the small before the large."""
    pages = ((folder, page) for folder, site in sites.items() for page in site.game.pages.values())
    of_rules = set(_loaded_by((folder + page.name for folder, page in pages if page.holds_rules), files))
    room, counted = PICTURES_KEPT, set[bytes]()  # languages share most of theirs
    for name in sorted(filter(_PICTURE.search, files), key=lambda name: (name not in of_rules, len(files[name]), name)):
        if files[name] in counted:
            continue
        if len(files[name]) > room:
            yield name
        else:
            room -= len(files[name])
            counted.add(files[name])


def _front_listing(files: Files, games: Mapping[str, GameSite], leads: Mapping[str, str]) -> dict[str, Any]:
    first, *others = games
    about = games[first].game.about
    names = [HOME, *(name for name in files if name.startswith("assets/") and name.count("/") == 1)]
    return {
        "files": {name: _hash(name, files[name]) for name in [*names, *_loaded_by([HOME], files)] if others},
        "leads": {} if others else {**leads, HOME: first + HOME},
        "games": [folder.removesuffix("/") for folder in games],
        "sign": quote(first) + _SIGN,
        "absent": [_absent("", about, about.labels["site"]["all games"] if others else "")],
    }


def _absent(folder: str, about: About, home: str = "") -> dict[str, str]:
    """What the worker shows in place of a page or a picture."""
    context: dict[str, Any] = {"language": about.language, "direction": direction_of(about.language)}
    context |= {"words": _words(about), "accents": accents_of(about.theme.accent), "home": home or about.title}
    page, picture = (render(Theme(), f"site/offline/absent.{ending}", **context) for ending in ("html", "svg"))
    return {"folder": folder, "page": page, "picture": picture}


def _words(about: About) -> dict[str, str]:
    labels = about.labels["site"].items()
    own = ((key.removeprefix("offline "), text) for key, text in labels if key.startswith("offline "))
    return {key: text.replace("\u202f", "\u00a0") for key, text in own}


def _worker(name: str, listing: Mapping[str, Any]) -> bytes:
    return joined_script(f"offline/{name}.js") + b"self.listing = " + _json(listing) + b";\n"


def _json(data: Mapping[str, Any]) -> bytes:
    """With no tag in it, in case a host serves it as a page."""
    return json.dumps(data, sort_keys=True).replace("<", "\\u003c").encode()


def _marked(page: bytes) -> bytes:
    """With its own hash at its end, by which a worker knows it whole, whatever a host has added to it."""
    return page + f'<template {_MARK}="{_hash("", page)}"></template>\n'.encode()


def _hash(name: str, data: bytes) -> str:
    """As scripts/offline/store.js works it out."""
    if name.endswith(".html"):
        return data.rpartition(f'{_MARK}="'.encode())[2].partition(b'"')[0].decode()
    return hashlib.sha256(data.replace(b"\r", b"")).hexdigest()[:16]


def _loaded_by(pages: Iterable[str], files: Files) -> Iterator[str]:
    for page in pages:
        for address in _LOADED.findall(files[page].decode()):
            name = posixpath.normpath(posixpath.join(posixpath.dirname(page), unquote(unescape(address))))
            if name in files and _ASSET.search(name):
                yield name


def _under(folder: str, files: Files) -> dict[str, bytes]:
    return {name.removeprefix(folder): data for name, data in files.items() if name.startswith(folder)}


def _void(name: str, /, **attributes: str) -> str:
    return element(name, "", attributes).removesuffix(f"</{name}>") + "\n"
