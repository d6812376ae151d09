"""A publication as HTML, through the theme's templates."""

from collections.abc import Sequence
from dataclasses import asdict

from playaid.content.colours import palette_of
from playaid.content.labels import labels_for
from playaid.content.model import Heading, Part, Publication, plain
from playaid.pages.engine import font_address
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
        {"plain": plain},
        publication=publication,
        labels=labels_for(publication.language),
        page=geometry,
        small=max(MIN_FONT_SIZE, geometry.font_size * 0.82),
        bands=body,
        contents=_contents(publication.body),
        fonts=[(face, font_address(at)) for at, face in enumerate(theme.faces)],
        logo=theme.logo,
        economy=printing.economy,
        bleed=0 if printing.booklet else (publication.document.settings or PageSettings()).bleed,
        **asdict(palette_of(theme.accent)),
    )
    return html.replace("\u202f", "\u00a0")  # the one font that has the narrow space makes it too thin to see


def _contents(body: Sequence[Part]) -> list[Heading]:
    headings = [part for part in body if isinstance(part, Heading)]
    depth = 3 if sum(heading.depth <= 3 for heading in headings) <= _SHORT_CONTENTS else 2
    return [heading for heading in headings if heading.depth <= depth]
