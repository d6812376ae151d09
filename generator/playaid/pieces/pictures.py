"""Pieces as PNG files."""

import io
from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING

import pypdfium2

from playaid.content.pieces import Piece, PieceSet
from playaid.diagnostics import Findings
from playaid.paper import Printing
from playaid.pieces import guard
from playaid.pieces.pages import single_page
from playaid.pieces.pdf import typeset_in_batches
from playaid.pieces.studio import Studio, studio_for
from playaid.pieces.tiles import Tile, tiles_of
from playaid.spelling import slug

if TYPE_CHECKING:
    from PIL.Image import Image

PRINT_DPI = 300
MAX_PICTURED = 1000  # pieces
_MAX_PIXELS = 8000  # on a side


def piece_pictures(piece_set: PieceSet, dpi: float, findings: Findings) -> Iterator[tuple[Piece, bytes]]:
    """Each piece with its first front as a PNG, cut to size. Nothing, if the findings gain an error."""
    with studio_for(piece_set, Printing()) as studio:
        guard.check_letters(studio, own := Findings())
        firsts = [tiles[0] for tiles in tiles_of(studio, own)]
        findings.extend(own)
        if not own.has_errors:
            for tile, image in zip(firsts, images(studio, firsts, dpi, backs=False), strict=True):
                yield tile.piece, png(image, dpi)


def png_files(studio: Studio, each_once: Sequence[Sequence[Tile]]) -> Iterator[tuple[str, bytes]]:
    """By their names in the document's folder."""
    piece_set, names = studio.set, dict[Tile, str]()
    count = sum(piece.copies if piece_set.sheets.tabletop else 1 for piece in piece_set.pieces)
    for number, tiles in enumerate(each_once, 1):
        name = f"{number:0{max(2, len(str(count)))}}-{slug(tiles[0].piece.key)[:60]}".rstrip("-")
        names |= {tile: name + f"-{at}" * (len(tiles) > 1) for at, tile in enumerate(tiles, 1)}
    for backs in (False, True):
        drawn = [tile for tile in names if tile.back or not backs]
        for tile, image in zip(drawn, images(studio, drawn, PRINT_DPI, backs=backs), strict=True):
            yield f"/{names[tile]}{'-back' * backs}.png", png(image, PRINT_DPI)


def images(studio: Studio, tiles: Sequence[Tile], dpi: float, *, backs: bool) -> Iterator["Image"]:
    pages = [single_page(studio, tile, 0, is_back=backs) for tile in tiles]
    for pdf, _ in typeset_in_batches(studio, pages) if pages else ():
        with pypdfium2.PdfDocument(pdf) as opened:
            for page in opened:
                longest = max(page.get_size())
                scale = min(_MAX_PIXELS, round(longest * dpi / 72) - 0.01) / longest  # pdfium rounds up
                yield page.render(scale, fill_color=(255, 255, 255, 255 * studio.set.is_rectangular)).to_pil()
                page.close()


def png(image: "Image", dpi: float) -> bytes:
    image.save(file := io.BytesIO(), "PNG", dpi=(dpi, dpi))
    return file.getvalue()
