"""From a publication to a PDF that has been read back."""

from playaid.content.model import Publication, texts_of
from playaid.diagnostics import Findings
from playaid.pages import guard
from playaid.pages.engine import Layout, lay_out
from playaid.pages.fitting import fit_sheet
from playaid.pages.flow import bands
from playaid.pages.geometry import Geometry, book_geometry
from playaid.pages.html import to_html
from playaid.pages.tables import TableFitter
from playaid.paper import Printing


def print_pdf(publication: Publication, printing: Printing, findings: Findings) -> bytes:
    """The bytes are not to be used if the findings gain an error."""
    document, cover, fitter = publication.document, publication.cover, TableFitter()

    def at(geometry: Geometry) -> Layout:
        return lay_out(to_html(publication, geometry, bands(publication.body, geometry, fitter)), geometry)

    paper, is_sheet = printing.paper, document.kind == "sheet"
    layout = fit_sheet(document, paper, at) if is_sheet else at(book_geometry(paper, document.columns or 2))
    pdf = layout.pdf()
    front = [cover.title, None if is_sheet else cover.subtitle, cover.document, *cover.description, cover.authors]
    body = (part for band in bands(publication.body, layout.geometry, fitter) for part in band.parts)
    texts = list(texts_of([*filter(None, front), *body]))
    guard.check_glyphs(texts, layout.log, document, findings)
    guard.check_log(layout.log, document, findings)
    guard.check_text(pdf, texts, layout.geometry, document, findings)
    return pdf
