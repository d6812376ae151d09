"""A publication as HTML, through the theme's templates."""

from collections.abc import Sequence
from dataclasses import asdict, replace

from playaid.content.colours import palette_of
from playaid.content.labels import labels_for
from playaid.content.model import Heading, Part, Publication
from playaid.fonts import SYMBOLS, Faces, extra_families
from playaid.markup.directions import direction_of, with_directions
from playaid.markup.writer import without_notes
from playaid.pages.css.engine import font_address
from playaid.pages.css.markup import FILTERS, in_plain_tags
from playaid.pages.flow import Band
from playaid.pages.geometry import MIN_FONT_SIZE, Geometry
from playaid.paper import PageSettings, Printing
from playaid.theming import render

# A table of contents goes down to the sub-rules only while it stays this short.
_SHORT_CONTENTS = 24


def to_html(publication: Publication, geometry: Geometry, body: Sequence[Band], printing: Printing) -> str:
    theme, language, is_book = publication.theme, publication.language, publication.document.kind == "rulebook"
    if printing.economy and theme.cover:  # the art is kept, but does not fill a page with ink
        cover = replace(publication.cover, picture=publication.cover.picture or theme.cover)
        publication = replace(publication, cover=cover)
    is_dressed = is_book and not printing.economy
    context = {
        "publication": publication,
        "labels": labels_for(language),
        "direction": direction_of(language),
        "page": geometry,
        "small": max(MIN_FONT_SIZE, geometry.font_size * 0.82),
        "bands": [replace(band, parts=in_plain_tags(with_directions(band.parts, language))) for band in body],
        "contents": [replace(its, children=without_notes(its.children)) for its in contents_of(publication.body)],
        "fonts": [(face, font_address(at)) for at, face in enumerate(theme.faces)],
        "logo": theme.logo,
        "art": theme.cover if is_dressed else None,
        "background": theme.background if is_dressed else None,
        "economy": printing.economy,
        "bleed": 0 if printing.booklet else (publication.document.settings or PageSettings()).bleed,
        **asdict(palette_of(theme.accent)),
    }
    html = render(theme, f"{publication.document.kind}.html", FILTERS, **context)
    # Not included by a template, so that a theme with its own copy of that template has it too.
    html = html.replace("<style", f"<style>{render(theme, 'placing.css', **context)}</style>\n<style", 1)
    # The one font that has the narrow space makes it too thin to see.
    return with_extra_fonts(html, theme.faces).replace("\u202f", "\u00a0")


def with_extra_fonts(html: str, faces: Faces) -> str:
    """Every list of fonts falls back on the symbols, in themes' own stylesheets too. Users' quotes are escaped."""
    return html.replace(f'"{SYMBOLS}", ', "".join(f'"{family}", ' for family in (SYMBOLS, *extra_families(faces))))


def contents_of(body: Sequence[Part]) -> list[Heading]:
    headings = [part for part in body if isinstance(part, Heading)]
    depth = 3 if sum(heading.depth <= 3 for heading in headings) <= _SHORT_CONTENTS else 2
    return [heading for heading in headings if heading.depth <= depth]
