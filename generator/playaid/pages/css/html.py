"""A publication as HTML, through the theme's templates."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import asdict

from markupsafe import Markup, escape

from playaid.content.colours import palette_of
from playaid.content.labels import labels_for
from playaid.content.model import Figure, Heading, Part, Publication, Tag, plain
from playaid.pages.css.engine import font_address
from playaid.pages.flow import Band
from playaid.pages.geometry import MIN_FONT_SIZE, Geometry
from playaid.paper import PageSettings, Printing
from playaid.theming import render

# A table of contents goes down to the sub-rules only while it stays this short.
_SHORT_CONTENTS = 24


def to_html(publication: Publication, geometry: Geometry, body: Sequence[Band], printing: Printing) -> str:
    theme = publication.theme
    html = render(
        theme,
        f"{publication.document.kind}.html",
        {"plain": plain, "element": _element, "classes": _classes, "suits": _with_red_suits},
        publication=publication,
        labels=labels_for(publication.language),
        page=geometry,
        small=max(MIN_FONT_SIZE, geometry.font_size * 0.82),
        bands=body,
        contents=contents_of(publication.body),
        fonts=[(face, font_address(at)) for at, face in enumerate(theme.faces)],
        logo=theme.logo,
        economy=printing.economy,
        bleed=0 if printing.booklet else (publication.document.settings or PageSettings()).bleed,
        **asdict(palette_of(theme.accent)),
    )
    return html.replace("\u202f", "\u00a0")  # the one font that has the narrow space makes it too thin to see


def _element(block: Part) -> str:
    if isinstance(block, Heading):
        return f"h{block.depth}"
    return block.name if isinstance(block, Tag) else "figure" if isinstance(block, Figure) else "table"


def _classes(names: Iterable[object]) -> Markup:
    chosen = " ".join(str(name) for name in names if name)
    return Markup(' class="{}"').format(chosen) if chosen else Markup()


def _with_red_suits(text: str) -> Markup:
    return Markup(re.sub("[♥♦]", r'<span class="red-suit">\g<0></span>', str(escape(text))))


def contents_of(body: Sequence[Part]) -> list[Heading]:
    headings = [part for part in body if isinstance(part, Heading)]
    depth = 3 if sum(heading.depth <= 3 for heading in headings) <= _SHORT_CONTENTS else 2
    return [heading for heading in headings if heading.depth <= depth]
