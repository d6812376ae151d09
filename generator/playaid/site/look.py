"""A theme's templates, with the stylesheet, fonts and script that its pages share."""

import hashlib
import posixpath
from collections.abc import Sequence
from html import escape
from typing import Any

from playaid.fonts import extra_families
from playaid.markup.directions import direction_of
from playaid.rules.model import Theme
from playaid.shipped import TEMPLATES
from playaid.site.assets import Assets
from playaid.site.colours import accents_of
from playaid.site.fonts import FontMaker, web_faces
from playaid.theming import render

_POLICY = (
    "default-src 'none'; script-src 'nonce-{nonce}'; style-src 'self'; img-src 'self' data:; font-src 'self'; "
    "connect-src 'self'; base-uri 'none'; form-action 'none'"
)
_SCRIPTS = ("finding", "search", "menu", "tables", "start")
# What every theme's stylesheet may name. Here they follow the device's dark mode.
_COLOURS = {name: f"var(--{name})" for name in ("accent", "shade", "tint")}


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
