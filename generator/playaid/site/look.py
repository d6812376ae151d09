"""A theme's templates on a screen, with the stylesheet, colours, fonts and script that its pages share."""

import colorsys
import hashlib
import posixpath
import re
from collections.abc import Sequence
from dataclasses import dataclass
from html import escape
from typing import Any

from playaid.base.fonts import SYMBOLS, TEXT, extra_families
from playaid.content.directions import direction_of
from playaid.rules.model import DEFAULT_ACCENT, Theme
from playaid.site.assets import Assets, FontMaker
from playaid.site.scripts import joined_script
from playaid.themes import render

_POLICY = (
    "default-src 'none'; script-src 'nonce-{nonce}'; style-src 'self'; img-src 'self' data:; font-src 'self'; "
    "connect-src 'self'; worker-src 'self'; manifest-src 'self'; base-uri 'none'; form-action 'none'"
)
_POLICY_LINE = re.compile(rb"<meta http-equiv=.*?'nonce-(\w+)'.*\n")
# What every theme's stylesheet may name. Here they follow the device's dark mode.
_COLOURS = {name: f"var(--{name})" for name in ("accent", "shade", "tint")}

# Relative luminances that keep WCAG's 4.5:1, with some to spare, against every tint of the stylesheet.
_DARK_ENOUGH, _LIGHT_ENOUGH = 0.11, 0.42


@dataclass(frozen=True)
class Accents:
    day: str
    night: str


class Look:
    def __init__(self, theme: Theme, make_font: FontMaker, assets: Assets) -> None:
        self._theme, accents, fonts = theme, accents_of(theme.accent), []
        # Italics outside running text are rare enough for the browser to slant them, and it has its own symbols.
        for face in (it for it in theme.faces if it.family == TEXT or (it.family != SYMBOLS and it.style == "normal")):
            name, data = make_font(face)
            assets.font(face, name, data)
            fonts.append({**vars(face), "file": posixpath.basename(name)})
        context = {"fonts": fonts, "extra_fonts": extra_families(theme.faces), "accents": accents, "theme": theme.name}
        # site.css does not include the others, so that a theme with its own copy of that one has them too.
        names = ("placing", "profiles", "tools/tools", "offline/offline", "campaign", "site")
        style = "\n".join(render(theme, f"site/{name}.css", **context, **_COLOURS) for name in names)
        self._stylesheet = assets.add("site", ".css", style.encode())
        self._script = assets.script("site", joined_script("site.js"))
        self._icon = assets.picture(theme.logo) if theme.logo else assets.add("icon", ".svg", _die(accents.day))

    def page(self, template: str, language: str, scripts: Sequence[str], base: str, **context: Any) -> bytes:
        context |= {"base": base, "stylesheet": self._stylesheet, "icon": self._icon}
        html = render(self._theme, f"site/{template}", **context)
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


def with_script(page: bytes, script: str, attributes: str = "", tags: str = "") -> bytes:
    """A `guarded` page that runs one more script once it is read, and has more `tags` in its head."""
    policy = _POLICY_LINE.search(page)
    assert policy
    added = f'{tags}<script defer nonce="{policy[1].decode()}" src="{escape(script)}"{attributes}></script>\n'
    return page[: policy.end()] + added.encode() + page[policy.end() :]


def accents_of(colour: str) -> Accents:
    """A game's accent, made readable on a screen by day and by night."""
    channels = (channel / 255 for channel in bytes.fromhex((colour or DEFAULT_ACCENT).removeprefix("#")))
    hue, lightness, saturation = colorsys.rgb_to_hls(*channels)
    darker = (colorsys.hls_to_rgb(hue, lightness * (1 - step / 100), saturation) for step in range(101))
    lighter = (colorsys.hls_to_rgb(hue, step / 100, min(saturation, 0.62)) for step in range(101))
    return Accents(
        _hex(next(its for its in darker if _luminance(its) <= _DARK_ENOUGH)),
        _hex(next(its for its in lighter if _luminance(its) >= _LIGHT_ENOUGH)),
    )


def _luminance(colour: tuple[float, float, float]) -> float:
    red, green, blue = (its / 12.92 if its <= 0.04045 else ((its + 0.055) / 1.055) ** 2.4 for its in colour)
    return float(0.2126 * red + 0.7152 * green + 0.0722 * blue)


def _hex(colour: tuple[float, float, float]) -> str:
    return "#" + bytes(round(channel * 255) for channel in colour).hex()


def _die(colour: str) -> bytes:
    pips = "".join(f'<circle cx="{at}" cy="{at}" r="3" fill="#fff"/>' for at in (9, 16, 23))
    face = f'<rect width="32" height="32" rx="7" fill="{colour}"/>'
    return f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 32 32">{face}{pips}</svg>'.encode()
