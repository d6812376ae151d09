"""A publication as HTML, through the theme's templates."""

from collections.abc import Sequence
from dataclasses import asdict, replace

from playaid.content.colours import palette_of
from playaid.content.footnotes import with_notes_in_brackets, without_notes
from playaid.content.model import Publication
from playaid.fonts import SYMBOLS, Faces, extra_families
from playaid.markup.directions import direction_of, with_directions
from playaid.pages.css.engine import font_address
from playaid.pages.css.markup import FILTERS, in_plain_tags
from playaid.pages.flow import Band, contents_of
from playaid.pages.geometry import MIN_FONT_SIZE, Geometry
from playaid.paper import Printing
from playaid.theming import render


def to_html(publication: Publication, geometry: Geometry, body: Sequence[Band], printing: Printing) -> str:
    theme, language, pages = publication.theme, publication.language, publication.format
    cover = replace(publication.cover, description=with_notes_in_brackets(publication.cover.description))
    if printing.economy:  # the art is kept, but does not fill a page with ink
        cover = replace(cover, picture=cover.picture or theme.cover)
    is_dressed = pages.has_cover and not printing.economy
    context = {
        "publication": replace(publication, cover=cover),
        "labels": publication.labels["common"],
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
        "bleed": 0 if printing.booklet else pages.bleed,
        **asdict(palette_of(theme.accent)),
    }
    html = render(theme, f"{pages.template}.html", FILTERS, **context)
    # Not included by a template, so that a theme with its own copy of that template has it too.
    html = html.replace("<style", f"<style>{render(theme, 'placing.css', **context)}</style>\n<style", 1)
    # The one font that has the narrow space makes it too thin to see.
    return with_extra_fonts(html, theme.faces).replace("\u202f", "\u00a0")


def with_extra_fonts(html: str, faces: Faces) -> str:
    """Every list of fonts falls back on the symbols, in themes' own stylesheets too. Users' quotes are escaped."""
    return html.replace(f'"{SYMBOLS}", ', "".join(f'"{family}", ' for family in (SYMBOLS, *extra_families(faces))))
