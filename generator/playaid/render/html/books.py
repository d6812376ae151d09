"""From a publication, through the theme's templates, to a PDF that has been read back."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cache

from playaid.base.diagnostics import Findings
from playaid.base.paper import Printing
from playaid.content.directions import direction_of, with_directions
from playaid.content.footnotes import with_notes_in_brackets, with_numbered_notes, without_notes
from playaid.content.model import Publication, texts_of
from playaid.render.html.engine import Layout, lay_out, theme_context, with_extra_fonts
from playaid.render.html.paper import FILTERS, in_plain_tags
from playaid.render.html.small_capitals import with_small_capitals
from playaid.render.pages.books import Proof, finished, front_matter
from playaid.render.pages.flow import Band, bands, contents_of
from playaid.render.pages.geometry import MIN_FONT_SIZE, Geometry, book_geometry, fit_sheet
from playaid.render.pages.tables import TableFitter
from playaid.themes import render


def print_pdf(publication: Publication, printing: Printing, findings: Findings) -> bytes:
    """The bytes are not to be used if the findings gain an error."""
    pages, faces = publication.format, publication.theme.faces
    body, fitter = with_numbered_notes(publication.body), TableFitter(faces)
    flowed = cache(lambda geometry: bands(body, geometry, fitter))

    def at(geometry: Geometry) -> Layout:
        return lay_out(_to_html(publication, geometry, flowed(geometry), printing), geometry, faces)

    if pages.is_dense:
        layout = fit_sheet(publication, printing.paper, at)
    else:
        layout = at(book_geometry(printing, pages.columns))
    pdf, in_bands = layout.pdf(), flowed(layout.geometry)
    parts = [part for band in in_bands for part in band.parts]
    layout.check_log(list(texts_of([*front_matter(publication), *parts])), publication.document, findings)
    unkept = {its.kept_with for its in in_bands if its.kept_with and layout.pages_with(f"kept-{its.kept_with}") > 1}
    return finished(Proof(pdf, layout.geometry, in_bands, parts, unkept), publication, printing, findings)


def _to_html(publication: Publication, geometry: Geometry, body: Sequence[Band], printing: Printing) -> str:
    theme, language, pages = publication.theme, publication.language, publication.format
    description = with_small_capitals(with_notes_in_brackets(publication.cover.description), theme.faces)
    cover = replace(publication.cover, description=description)
    body = [replace(band, parts=list(with_small_capitals(band.parts, theme.faces))) for band in body]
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
        "logo": theme.logo,
        "art": theme.cover if is_dressed else None,
        "background": theme.background if is_dressed else None,
        "economy": printing.economy,
        "bleed": 0 if printing.booklet else pages.bleed,
        **theme_context(theme),
    }
    html = render(theme, f"{pages.template}.html", FILTERS, **context)
    # Not included by a template, so that a theme with its own copy of that template has it too.
    styles = "".join(render(theme, name, **context) for name in ("placing.css", "profiles.css"))
    html = html.replace("<style", f"<style>{styles}</style>\n<style", 1)
    # The one font that has the narrow space makes it too thin to see.
    return with_extra_fonts(html, theme.faces).replace("\u202f", "\u00a0")
