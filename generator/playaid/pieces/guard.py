"""Reads the PDF back, to see that each piece's text lies inside its cut line."""

import re
import unicodedata
from collections.abc import Sequence

import pypdfium2

from playaid.diagnostics import Findings
from playaid.pieces.imposition import Spot

_MAX_REPORTED = 5
_NOT_COMPARED = re.compile(r"[^\w+−=<>%]+")
_INSET = 1  # points


def check_text(pdf: bytes, pages: Sequence[Sequence[Spot]], findings: Findings) -> None:
    reported = 0
    with pypdfium2.PdfDocument(pdf) as opened:
        for number, spots in enumerate(pages):
            page = opened[number]
            text = page.get_textpage()
            for spot in spots:
                left, bottom, right, top = spot.box
                printed = _letters(text.get_text_bounded(left + _INSET, bottom + _INSET, right - _INSET, top - _INSET))
                piece = spot.tile.piece
                side = piece.back if spot.is_back and piece.back else piece.front
                lost = next((its for its in spot.tile.texts(side) if its and _letters(its) not in printed), None)
                if lost and (reported := reported + 1) <= _MAX_REPORTED:
                    message = f"“{' '.join(lost.split())[:60]}” is missing from `{piece.name[:80]}`, or cut off."
                    findings.error("lost-text", piece.place, message, "Shorten it. Nothing was written.")
            page.close()


def _letters(text: str) -> str:
    return _NOT_COMPARED.sub("", unicodedata.normalize("NFKD", text.upper()))
