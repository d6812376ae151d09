"""A deck for Tabletop Simulator: sheets of cards, and the saved object that names them."""

import json
import math
from collections.abc import Iterator, Sequence
from typing import Any

from playaid.content.pieces import said
from playaid.pieces.decks import Deck
from playaid.pieces.pictures import images, png
from playaid.pieces.studio import Studio
from playaid.pieces.tiles import Tile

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


def tabletop_files(studio: Studio, each_once: Sequence[list[Tile]], address: str) -> Iterator[tuple[str, bytes]]:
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
