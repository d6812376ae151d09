"""What either engine does with a book once its pages are set: it is read back and, for a booklet, folded."""

import io
import re
from collections.abc import Container, Sequence
from typing import NamedTuple

import pypdfium2

from playaid.base.diagnostics import Findings
from playaid.base.paper import Printing
from playaid.content.directions import direction_of
from playaid.content.footnotes import with_notes_in_brackets
from playaid.content.model import Part, Publication, Tag
from playaid.render.pages import guard
from playaid.render.pages.flow import Band
from playaid.render.pages.geometry import Geometry

_OF_THE_MOMENT = re.compile(rb"(?<=/ID\[<)[0-9A-F]{32}><[0-9A-F]{32}(?=>\])|(?<=/CreationDate\(D:)\d{14}")


class Proof(NamedTuple):
    pdf: bytes
    page: Geometry
    bands: Sequence[Band]
    body: Sequence[Part]  # in the order in which it prints
    unkept: Container[str]  # the anchors of the rules that ran over their page


def front_matter(publication: Publication) -> list[Part]:
    """What its cover or its masthead says."""
    cover = publication.cover
    subtitle = None if publication.format.is_dense else cover.subtitle
    description = Tag("p", with_notes_in_brackets(cover.description))
    return list(filter(None, [cover.title, subtitle, cover.document, description, cover.authors]))


def finished(proof: Proof, publication: Publication, printing: Printing, findings: Findings) -> bytes:
    document = publication.document
    guard.check_kept(proof.unkept, proof.body, document, findings)
    guard.check_figures(proof.bands, proof.page, document, findings)
    guard.check_text(proof.pdf, [*front_matter(publication), *proof.body], proof.page, document, findings)
    return _folded(proof.pdf, is_rtl=direction_of(publication.language) == "rtl") if printing.booklet else proof.pdf


def _folded(pdf: bytes, *, is_rtl: bool) -> bytes:
    """Pages two to a side, in the order in which they read when folded. The sheets flip on their short edge."""
    with pypdfium2.PdfDocument(pdf) as book, pypdfium2.PdfDocument.new() as ordered:
        width, height = book.get_page_size(0)
        while len(book) % 4:
            book.new_page(width, height)
        pairs = ((len(book) - 1 - side, side)[:: -1 if side % 2 != is_rtl else 1] for side in range(len(book) // 2))
        ordered.import_pages(book, [page for pair in pairs for page in pair])
        with pypdfium2.PdfDocument(pypdfium2.raw.FPDF_ImportNPagesToOne(ordered, 2 * width, height, 2, 1)) as sheets:
            sheets.save(file := io.BytesIO())
    # PDFium gives each file a date and a random identifier, so the same source would not give the same bytes.
    return _OF_THE_MOMENT.sub(
        lambda found: b"20000101000000" if len(found[0]) == 14 else b"0" * 32 + b"><" + b"0" * 32, file.getvalue()
    )
