"""From a publication to a PDF that has been read back."""

from collections.abc import Sequence
from functools import cache

from playaid.content.footnotes import with_notes_in_brackets, with_numbered_notes
from playaid.content.model import Publication, texts_of
from playaid.diagnostics import Findings
from playaid.markup.directions import direction_of
from playaid.pages import guard
from playaid.pages.booklets import folded
from playaid.pages.css.engine import Layout, lay_out
from playaid.pages.css.html import to_html
from playaid.pages.css.log import check_log
from playaid.pages.fitting import fit_sheet
from playaid.pages.flow import Band, bands, contents_of
from playaid.pages.geometry import Geometry, book_geometry, booklet_geometry
from playaid.pages.tables import TableFitter
from playaid.paper import Printing


def print_pdf(publication: Publication, printing: Printing, findings: Findings) -> bytes:
    """The bytes are not to be used if the findings gain an error."""
    document, cover, faces = publication.document, publication.cover, publication.theme.faces
    fitter, is_sheet = TableFitter(faces), publication.format.is_dense
    body = with_numbered_notes(publication.body)
    flowed = cache(lambda geometry: bands(body, geometry, fitter))

    def at(geometry: Geometry) -> Layout:
        return lay_out(to_html(publication, geometry, flowed(geometry), printing), geometry, faces)

    if is_sheet:
        layout = fit_sheet(publication, printing.paper, at)
    elif printing.booklet:
        layout = at(booklet_geometry(printing.paper))
    else:
        layout = at(book_geometry(printing.paper, publication.format.columns))
    pdf = layout.pdf()
    front = [cover.title, None if is_sheet else cover.subtitle, cover.document, *cover.description, cover.authors]
    flowing = (part for band in flowed(layout.geometry) for part in band.parts)
    parts = [*with_notes_in_brackets(filter(None, front)), *flowing]
    check_log(layout.log, list(texts_of(parts)), faces, document, findings)
    guard.check_kept(_broken_rules(flowed(layout.geometry), layout), body, document, findings)
    guard.check_figures(flowed(layout.geometry), layout.geometry, document, findings)
    guard.check_text(pdf, parts, contents_of(body), layout.geometry, document, findings)
    return folded(pdf, is_right_to_left=direction_of(publication.language) == "rtl") if printing.booklet else pdf


def _broken_rules(body: Sequence[Band], layout: Layout) -> set[str]:
    """The anchors of those that were to be kept on one page, and whose box stands on several."""
    return {band.kept_with for band in body if band.kept_with and layout.pages_with(f"kept-{band.kept_with}") > 1}
