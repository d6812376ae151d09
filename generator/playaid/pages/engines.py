"""A publication as a PDF, by the engine that its theme chooses. Each is slow to load, so only that one is."""

from playaid.content.model import Publication
from playaid.diagnostics import Findings
from playaid.doctor import require_pango
from playaid.paper import Printing


def print_publication(publication: Publication, printing: Printing, findings: Findings) -> bytes:
    """The bytes are not to be used if the findings gain an error."""
    if publication.theme.engine == "css":
        require_pango()
        from playaid.pages.css.pdf import print_pdf
    else:
        from playaid.pages.typst.books import print_pdf

    return print_pdf(publication, printing, findings)
