"""From a publication to a PDF that has been read back."""

from functools import cache

from playaid.content.model import Publication, texts_of
from playaid.diagnostics import Findings
from playaid.pages import guard
from playaid.pages.booklets import folded
from playaid.pages.css.engine import Layout, lay_out
from playaid.pages.css.html import contents_of, to_html
from playaid.pages.css.log import check_log
from playaid.pages.fitting import fit_sheet
from playaid.pages.flow import bands
from playaid.pages.geometry import Geometry, book_geometry, booklet_geometry
from playaid.pages.tables import TableFitter
from playaid.paper import Printing


def print_pdf(publication: Publication, printing: Printing, findings: Findings) -> bytes:
    """The bytes are not to be used if the findings gain an error."""
    document, cover, faces = publication.document, publication.cover, publication.theme.faces
    fitter, is_sheet = TableFitter(faces), document.kind == "sheet"
    flowed = cache(lambda geometry: bands(publication.body, geometry, fitter))

    def at(geometry: Geometry) -> Layout:
        return lay_out(to_html(publication, geometry, flowed(geometry), printing), geometry, faces)

    if is_sheet:
        layout = fit_sheet(document, printing.paper, at)
    elif printing.booklet:
        layout = at(booklet_geometry(printing.paper))
    else:
        layout = at(book_geometry(printing.paper, document.columns or 2))
    pdf = layout.pdf()
    front = [cover.title, None if is_sheet else cover.subtitle, cover.document, *cover.description, cover.authors]
    body = (part for band in flowed(layout.geometry) for part in band.parts)
    texts = list(texts_of([*filter(None, front), *body]))
    check_log(layout.log, texts, faces, document, findings)
    guard.check_figures(flowed(layout.geometry), layout.geometry, document, findings)
    guard.check_text(pdf, texts, contents_of(publication.body), layout.geometry, document, findings)
    return folded(pdf) if printing.booklet else pdf
