"""Reads the PDF back, to see that each piece's text lies inside its cut line."""

import re
import unicodedata
from collections.abc import Sequence
from itertools import groupby, islice
from typing import Any

import pypdfium2

from playaid.content.pieces import Piece
from playaid.diagnostics import Findings
from playaid.pieces.imposition import Spot

_MAX_REPORTED = 5
_NOT_COMPARED = re.compile(r"[^\w+−=<>%]+")
_UNREADABLE = re.compile("[\U00010000-\U0010ffff]")  # ReportLab draws these, but does not say which they are
_INSET = 1  # points


def check_text(pdf: bytes, pages: Sequence[Sequence[Spot]], findings: Findings) -> None:
    with pypdfium2.PdfDocument(pdf) as opened:
        losses = (its for number, spots in enumerate(pages) for its in _losses(opened[number], spots))
        for piece, lost in islice(losses, _MAX_REPORTED):
            message = f"“{' '.join(lost.split())[:60]}” is missing from `{piece.name[:80]}`, or cut off."
            findings.error("lost-text", piece.place, message, "Shorten it. Nothing was written.")


def _losses(page: Any, spots: Sequence[Spot]) -> list[tuple[Piece, str]]:
    losses = []
    for turn, alike in groupby(spots, lambda spot: spot.turn % 360):
        page.set_rotation(turn)  # or a line in two fonts that lies upside down is read from its end
        text = page.get_textpage()
        for spot in alike:
            left, bottom, right, top = spot.box
            printed = _letters(text.get_text_bounded(left + _INSET, bottom + _INSET, right - _INSET, top - _INSET))
            parts = (part for its in spot.tile.texts(spot.side) if its for part in _UNREADABLE.split(its))
            if lost := next((part for part in parts if _letters(part) not in printed), None):
                losses.append((spot.tile.piece, lost))
    page.close()
    return losses


def _letters(text: str) -> str:
    return _NOT_COMPARED.sub("", unicodedata.normalize("NFKD", text.upper()))
