"""Sees that each piece's text can be printed, and is inside its cut line when the PDF is read back."""

import re
from collections import Counter
from collections.abc import Sequence
from itertools import islice

import pypdfium2

from playaid.content.boxes import Box
from playaid.content.pieces import Piece
from playaid.diagnostics import Findings
from playaid.pages.guard import OTHER_LETTERS, compared_letters, letter_name
from playaid.pieces.marks import Group, Letters
from playaid.pieces.pages import Page
from playaid.pieces.studio import Studio, boxes_in

_MAX_REPORTED, _MAX_LISTED = 5, 8
_BEYOND_LATIN_1 = re.compile("[^\x00-\xff]")
_INSET = 0.3  # points


def check_letters(studio: Studio, findings: Findings) -> None:
    """One message for all the letters that no font has, where the first of them stands."""
    piece_set, first = studio.set, dict[str, Piece | None]()
    seen = set[Box]()
    for piece in piece_set.pieces:
        texts = map(studio.gauge.wording.text, boxes_in(piece.faces, seen)) if piece.faces else [piece.text]
        for letter in (its for text in texts for its in _BEYOND_LATIN_1.findall(text)):
            first.setdefault(letter, piece)
    for letter in piece_set.game + piece_set.title + piece_set.stamp.version + piece_set.stamp.amendments:
        first.setdefault(letter, None)
    found = studio.press.find_letters(first)
    for letters in filter(None, ([its for its in first if its in kind] for kind in (found.undrawn, found.borrowed))):
        where, others = (
            first[letters[0]],
            " ".join(letters[1 : _MAX_LISTED + 1]) + " …" * bool(letters[_MAX_LISTED + 1 :]),
        )
        named = f"{letter_name(letters[0])}, on `{where.name[:80] if where else piece_set.document.id}`"
        place, more = (where or piece_set.document).place, f" The same goes for {others}" * bool(others)
        if letters[0] in found.undrawn:
            findings.error("missing-glyph", place, f"No font can print {named}.{more}", OTHER_LETTERS)
        else:
            message = f"{named}, prints in a font of this computer, not of playaid.{more}"
            findings.warning("borrowed-glyph", place, message, f"{OTHER_LETTERS} Others can then build this too.")


def lost_text(studio: Studio, pdf: bytes, pages: Sequence[Page]) -> Findings:
    reader, findings = _Reader(studio), Findings()
    with pypdfium2.PdfDocument(pdf) as opened:
        unlike = {tuple((its.face, its.box) for its in page.spots): at for at, page in enumerate(pages) if page.spots}
        losses = (its for at in unlike.values() for its in reader.losses(opened[at], pages[at]))
        for piece, lost in islice(losses, _MAX_REPORTED):
            message = f"“{' '.join(lost.split())[:60]}” is missing from `{piece.name[:80]}`, or cut off."
            findings.error("lost-text", piece.place, message, "Shorten it. Nothing was written.")
    return findings


class _Reader:
    def __init__(self, studio: Studio) -> None:
        self._text, self._texts = studio.gauge.wording.text, dict[Group, list[tuple[str, str]]]()

    def losses(self, printed: pypdfium2.PdfPage, page: Page) -> list[tuple[Piece, str]]:
        """Text that is turned, or runs from the right, reads back in another order. So its letters are counted."""
        losses, text = [], printed.get_textpage()
        for spot in page.spots:
            left, bottom, right, top = spot.box
            found = compared_letters(
                text.get_text_bounded(left + _INSET, bottom + _INSET, right - _INSET, top - _INSET)
            )
            wanted = self._wanted(spot.face) if spot.face else []
            unseen = [its for its, letters in wanted if letters not in found]
            if unseen and not Counter("".join(letters for _, letters in wanted)) <= Counter(found):
                losses.append((spot.tile.piece, unseen[0]))
        printed.close()
        return losses

    def _wanted(self, group: Group) -> list[tuple[str, str]]:
        """Each text, and its letters as they are compared."""
        if (wanted := self._texts.get(group)) is None:
            wanted = self._texts[group] = []
            for _, _, mark in group.placed:
                if type(mark) is Group:
                    wanted += self._wanted(mark)
                elif type(mark) is Letters:
                    wanted.append((text := self._text(mark.box), compared_letters(text)))
        return wanted
