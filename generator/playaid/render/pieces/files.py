"""All the files of a set of pieces: its PDF, PNG pictures, and a deck for Tabletop Simulator."""

import io
import json
import math
from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING, Any

import pypdfium2

from playaid.base.diagnostics import Findings, Mistake
from playaid.base.paper import Printing
from playaid.base.spelling import slug
from playaid.content.pieces import Piece, PieceSet, said
from playaid.render.pieces import guard, pdf
from playaid.render.pieces.decks import Deck
from playaid.render.pieces.guard import check_letters
from playaid.render.pieces.pdf import typeset_in_batches
from playaid.render.pieces.sheets import single_page
from playaid.render.pieces.tiles import Tile, tiles_of
from playaid.render.pieces.words import Studio, studio_for

if TYPE_CHECKING:
    from PIL.Image import Image

# It takes 10 by 7 cards in 4096 pixels, and keeps the last place for a hidden card.
_ACROSS, _DOWN, _PIXELS = 10, 7, 4096
_ON_A_SHEET = _ACROSS * _DOWN - 1
_BACK, _BACK_PIXELS = "tabletop-back.png", 1024
_FACE_DOWN = {
    "posX": 0,
    "posY": 1,
    "posZ": 0,
    "rotX": 0,
    "rotY": 180,
    "rotZ": 180,
    "scaleX": 1,
    "scaleY": 1,
    "scaleZ": 1,
}

PRINT_DPI = 300
MAX_PICTURED = 1000  # pieces
_MAX_PIXELS = 8000  # on a side


def piece_files(piece_set: PieceSet, printing: Printing, findings: Findings) -> dict[str, bytes]:
    """The pictures are in full colour, and have no guides."""
    _check_count(piece_set)
    files, sheets = {".pdf": pdf.print_pieces([piece_set], printing, findings)}, piece_set.sheets
    if (sheets.png or sheets.tabletop) and not findings.has_errors:
        with studio_for(piece_set, Printing()) as studio:
            check_letters(studio, Findings())  # it lets in the fonts that they need
            tiles = tiles_of(studio, Findings())
            files |= _png_files(studio, tiles) if sheets.png else ()
            files |= (
                _tabletop_files(studio, tiles, sheets.tabletop_address or printing.folder) if sheets.tabletop else ()
            )
    return files


def proofread(piece_set: PieceSet, printing: Printing, findings: Findings) -> None:
    _check_count(piece_set)
    pdf.proofread(piece_set, printing, findings)


def _check_count(piece_set: PieceSet) -> None:
    sheets = piece_set.sheets
    if (sheets.png or sheets.tabletop) and sum(
        its.copies if sheets.tabletop else 1 for its in piece_set.pieces
    ) > MAX_PICTURED:
        hint = "Split the document with `where`, or take away `png` and `tabletop`."
        raise Mistake("limit", f"Pictures are made of at most {MAX_PICTURED:,} pieces a document.", hint)


def _tabletop_files(studio: Studio, each_once: Sequence[list[Tile]], address: str) -> Iterator[tuple[str, bytes]]:
    """`address` is that of the folder where the pictures will be."""
    if not (cards := [tile for tiles in each_once for tile in tiles * tiles[0].piece.copies]):
        return
    address, has_backs = address.removesuffix("/") + "/", any(tile.back for tile in cards)
    spare = None if all(tile.back for tile in cards) else Deck(studio).spare_back()
    backed = {tile: Tile(tile.piece, tile.front, tile.back or spare) for tile in cards}
    if not has_backs:
        dpi = 72 * _BACK_PIXELS / max(studio.set.size)
        yield from ((f"/{_BACK}", png(its, dpi)) for its in images(studio, [backed[cards[0]]], dpi, backs=True))
    sheets, objects = dict[str, Any](), []
    for number, start in enumerate(range(0, len(cards), _ON_A_SHEET), 1):
        tiles = [backed[its] for its in cards[start : start + _ON_A_SHEET]]
        down = min(_DOWN, max(2, math.isqrt(len(tiles) + 1)))
        across = max(2, math.ceil((len(tiles) + 1) / down))
        name = f"tabletop-{number}-{across}x{down}-{len(tiles)}"
        for backs in (False, True) if has_backs else (False,):
            yield f"/{name}{'-backs' * backs}.png", _sheet(studio, tiles, across, down, backs=backs)
        sheets[str(number)] = {
            "FaceURL": f"{address}{name}.png",
            "BackURL": f"{address}{name}-backs.png" if has_backs else address + _BACK,
            "NumWidth": across,
            "NumHeight": down,
            "BackIsHidden": True,
            "UniqueBack": has_backs,
            "Type": 0,
        }
        objects += [_card(tile, 100 * number + at, {str(number): sheets[str(number)]}) for at, tile in enumerate(tiles)]
    ids = [its["CardID"] for its in objects]
    deck: dict[str, Any] = {"Name": "DeckCustom", "Nickname": studio.set.title, "Transform": _FACE_DOWN, "DeckIDs": ids}
    deck |= {"CustomDeck": sheets, "ContainedObjects": objects}
    saved = {
        "SaveName": studio.set.title,
        "ObjectStates": [deck] if objects[1:] else objects,
    }  # a deck holds two or more
    yield "/tabletop.json", json.dumps(saved, ensure_ascii=False, indent=1).encode(errors="replace")


def _card(tile: Tile, id_: int, sheet: dict[str, Any]) -> dict[str, Any]:
    names = {"Nickname": tile.piece.name, "Description": said(tile.piece.front.category)}
    return {"Name": "Card", **names, "CardID": id_, "Transform": _FACE_DOWN, "CustomDeck": sheet, "Hands": True}


def _sheet(studio: Studio, tiles: Sequence[Tile], across: int, down: int, *, backs: bool) -> bytes:
    from PIL import Image

    width, height = studio.set.size
    dpi, unlike = 72 * min((_PIXELS // across - 1) / width, (_PIXELS // down - 1) / height), list(dict.fromkeys(tiles))
    drawn = dict(zip(unlike, images(studio, unlike, dpi, backs=backs), strict=True))
    wide, tall = drawn[tiles[0]].size
    sheet = Image.new("RGB", (across * wide, down * tall))
    for at, tile in enumerate(tiles):
        sheet.paste(drawn[tile], (at % across * wide, at // across * tall))
    return png(sheet, dpi)


def piece_pictures(piece_set: PieceSet, dpi: float, findings: Findings) -> Iterator[tuple[Piece, bytes]]:
    """Each piece with its first front as a PNG, cut to size. Nothing, if the findings gain an error."""
    with studio_for(piece_set, Printing()) as studio:
        guard.check_letters(studio, own := Findings())
        firsts = [tiles[0] for tiles in tiles_of(studio, own)]
        findings.extend(own)
        if not own.has_errors:
            for tile, image in zip(firsts, images(studio, firsts, dpi, backs=False), strict=True):
                yield tile.piece, png(image, dpi)


def _png_files(studio: Studio, each_once: Sequence[Sequence[Tile]]) -> Iterator[tuple[str, bytes]]:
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
    for data, _ in typeset_in_batches(studio, pages) if pages else ():
        with pypdfium2.PdfDocument(data) as opened:
            for page in opened:
                longest = max(page.get_size())
                scale = min(_MAX_PIXELS, round(longest * dpi / 72) - 0.01) / longest  # pdfium rounds up
                yield page.render(scale, fill_color=(255, 255, 255, 255 * studio.set.is_rectangular)).to_pil()
                page.close()


def png(image: "Image", dpi: float) -> bytes:
    image.save(file := io.BytesIO(), "PNG", dpi=(dpi, dpi))
    return file.getvalue()
