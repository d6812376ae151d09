"""Pieces as PNG files: one by one, and on the sheets that virtual tabletops load."""

import io
import math
from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING

import pypdfium2

from playaid.content.pieces import Piece, PieceSet
from playaid.diagnostics import Findings, Mistake
from playaid.pieces.pdf import Press
from playaid.pieces.tiles import tiles_of
from playaid.spelling import slug

if TYPE_CHECKING:
    from PIL.Image import Image

PRINT_DPI = 300
MAX_PICTURED = 1000  # pieces
_MAX_PIXELS = 8000  # on a side
# Tabletop Simulator takes 10 by 7 cards in 4096 pixels, and keeps the last place for a hidden card.
_ACROSS, _DOWN, _SHEET_PIXELS = 10, 7, 4096


def piece_pictures(piece_set: PieceSet, dpi: float, findings: Findings) -> Iterator[tuple[Piece, bytes]]:
    """Each piece with its front as a PNG, cut to size. Nothing, if the findings gain an error."""
    for piece, image in _images(piece_set, dpi, findings, backs=False):
        yield piece, _png(image, dpi)


def picture_files(piece_set: PieceSet, findings: Findings) -> dict[str, bytes]:
    """Those that the document asks for, by their names in its folder."""
    sheets, files = piece_set.sheets, dict[str, bytes]()
    count = sum(piece.copies if sheets.tabletop else 1 for piece in piece_set.pieces)
    if (sheets.png or sheets.tabletop) and count > MAX_PICTURED:
        hint = "Split the document with `where`, or take away `png` and `tabletop`."
        raise Mistake("limit", f"Pictures are made of at most {MAX_PICTURED:,} pieces a document.", hint)
    for backs in (False, True) if any(piece.back for piece in piece_set.pieces) else (False,):
        if sheets.png:
            for number, (piece, image) in enumerate(_images(piece_set, PRINT_DPI, findings, backs=backs), 1):
                name = f"{number:0{max(2, len(str(count)))}}-{slug(piece.key)[:60]}".rstrip("-")
                files[f"/{name}{'-back' * backs}.png"] = _png(image, PRINT_DPI)
        if sheets.tabletop:
            for number, (grid, data) in enumerate(_tabletop_sheets(piece_set, findings, backs=backs), 1):
                files[f"/tabletop-{number}-{grid}{'-backs' * backs}.png"] = data
    return files


def _images(piece_set: PieceSet, dpi: float, findings: Findings, *, backs: bool) -> Iterator[tuple[Piece, "Image"]]:
    own, press = Findings(), Press(piece_set, economy=False)
    faces = press.faces(piece_set, own)
    for piece in piece_set.pieces:
        press.single(faces, next(tiles_of(piece_set, piece)), 0, is_back=backs)
    findings.extend(own)
    if own.has_errors or not piece_set.pieces:
        return
    with pypdfium2.PdfDocument(press.painter.pdf()) as opened:
        for number, piece in enumerate(piece_set.pieces):
            page = opened[number]
            longest = max(page.get_size())
            scale = min(_MAX_PIXELS, round(longest * dpi / 72) - 0.01) / longest  # pdfium rounds up
            yield piece, page.render(scale, fill_color=(255, 255, 255, 255 * piece_set.is_rectangular)).to_pil()
            page.close()


def _tabletop_sheets(piece_set: PieceSet, findings: Findings, *, backs: bool) -> Iterator[tuple[str, bytes]]:
    width, height = piece_set.size
    dpi = 72 * min((_SHEET_PIXELS // _ACROSS - 1) / width, (_SHEET_PIXELS // _DOWN - 1) / height)
    cards: list[Image] = []
    for piece, image in _images(piece_set, dpi, findings, backs=backs):
        for _ in range(piece.copies):
            cards.append(image)
            if len(cards) == _ACROSS * _DOWN - 1:
                yield _tabletop_sheet(cards, dpi)
                cards = []
    if cards:
        yield _tabletop_sheet(cards, dpi)


def _tabletop_sheet(cards: Sequence["Image"], dpi: float) -> tuple[str, bytes]:
    from PIL import Image as Pillow

    down = min(_DOWN, max(2, math.isqrt(len(cards) + 1)))
    across, (width, height) = max(2, math.ceil((len(cards) + 1) / down)), cards[0].size
    sheet = Pillow.new("RGB", (across * width, down * height))
    for at, card in enumerate(cards):
        sheet.paste(card, (at % across * width, at // across * height))
    return f"{across}x{down}-{len(cards)}", _png(sheet, dpi)


def _png(image: "Image", dpi: float) -> bytes:
    image.save(file := io.BytesIO(), "PNG", dpi=(dpi, dpi))
    return file.getvalue()
