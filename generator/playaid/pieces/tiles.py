"""What is cut out in one go: a counter, a card, or one length of a long ruler."""

from dataclasses import dataclass
from functools import partial

from playaid.content.pieces import Piece
from playaid.diagnostics import Findings, Mistake
from playaid.pieces.decks import Deck
from playaid.pieces.marks import Group
from playaid.pieces.studio import Studio


@dataclass(frozen=True, eq=False)
class Tile:
    piece: Piece
    front: Group
    back: Group | None = None

    @property
    def width(self) -> float:
        return self.front.width

    @property
    def height(self) -> float:
        return self.front.height


def tiles_of(studio: Studio, findings: Findings, room: float | None = None) -> list[list[Tile]]:
    """Those of one copy of each piece that fits. With no `room` to keep to, a ruler is whole."""
    pieces = studio.set.pieces
    if studio.set.shape != "ruler":
        cards = Deck(studio).cards(findings)
        return [[Tile(its, *card) for card in cards[its.key]] for its in pieces if its.key in cards]
    made = studio.gauge.settled([partial(_rulers, studio, piece, room) for piece in pieces])
    for piece, its in zip(pieces, made, strict=True):
        if isinstance(its, Mistake):
            findings.record(its, piece.place)
    return [its for its in made if isinstance(its, list)]


def _rulers(studio: Studio, piece: Piece, room: float | None) -> list[Tile] | Mistake:
    from playaid.pieces.rulers import ruler, stretches
    from playaid.pieces.templates import template

    scale = piece.front.scale
    assert scale
    try:
        if scale.angle:
            return [Tile(piece, template(studio, piece, scale))]
        lengths = [(0, scale.length)] if room is None else stretches(scale, room)
        return [Tile(piece, ruler(studio, piece, scale, its)) for its in lengths]
    except Mistake as mistake:
        return mistake
