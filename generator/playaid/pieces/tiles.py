"""What is cut out in one go: a piece, or one length of a long ruler."""

import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass, replace

from playaid.content.pieces import Piece, PieceSet, Side
from playaid.diagnostics import Findings
from playaid.pieces import paths
from playaid.pieces.card_backs import draw_back
from playaid.pieces.cards import draw_face
from playaid.pieces.counters import draw_counter
from playaid.pieces.inks import CUT, WHITE, mixed
from playaid.pieces.painter import Operators, Painter
from playaid.pieces.rulers import TAB, Stretch, draw_ruler, marks_in, stretches
from playaid.pieces.sketch import Sketch, painted
from playaid.pieces.studio import Studio
from playaid.pieces.templates import draw_template, template_size

_KEPT = 100  # drawn sides: copies follow one another, so memory need not grow with the deck


@dataclass(frozen=True, eq=False)
class Tile:
    piece: Piece
    width: float
    height: float
    stretch: Stretch = (0, 0)

    def texts(self, side: Side) -> list[str]:
        """What must be found on it once it is printed."""
        if side.scale and not side.scale.angle:
            side = replace(side, scale=replace(side.scale, marks=tuple(marks_in(side.scale, self.stretch))))
        return list(side.texts())


def tiles_of(piece_set: PieceSet, piece: Piece, room: float | None = None) -> Iterator[Tile]:
    """With no `room` to keep to, a ruler is whole."""
    scale = piece.front.scale
    if scale is None:
        yield Tile(piece, *piece_set.size)
    elif scale.angle:
        yield Tile(piece, *template_size(scale))
    else:
        for start, end in [(0, scale.length)] if room is None else stretches(scale, room):
            yield Tile(piece, end - start + TAB * (end < scale.length), piece_set.size[1], (start, end))


class Faces:
    """Draws each side once for all its copies, and reports what goes wrong under the piece's name."""

    def __init__(self, studio: Studio, painter: Painter, findings: Findings) -> None:
        self.studio, self._painter, self._findings = studio, painter, findings
        self._recent: dict[object, Operators] = {}

    def ground(self, tile: Tile, side: Side, bleed: float) -> str:
        """The colour that runs to the cut line, and past it."""
        shape, inks = self.studio.set.shape, self.studio.inks(side)
        colour = inks.ground if shape == "card" else None if shape == "ruler" else inks.band
        return painted(paths.outline(shape, tile.width, tile.height, bleed), colour)

    def cut_line(self, tile: Tile, side: Side) -> str:
        shape, inks = self.studio.set.shape, self.studio.inks(side)
        if shape == "ruler":
            return ""  # it draws its own
        colour = CUT if not inks.ground else mixed(inks.ground, WHITE, 0.25) if shape == "card" else inks.hairline
        return painted(paths.outline(shape, tile.width, tile.height), None, colour, 0.2)

    def face(self, tile: Tile, side: Side) -> Operators:
        is_back = side is not tile.piece.front
        is_ornament = is_back and side.is_ornamental and self.studio.set.shape == "card"
        key = side if is_ornament else (tile, is_back)
        if key not in self._recent:
            if len(self._recent) >= _KEPT:
                self._recent.clear()
            self._recent[key] = self._drawn(tile, side, is_ornament)
        return self._recent[key]

    def _drawn(self, tile: Tile, side: Side, is_ornament: bool) -> Operators:
        sketch, studio, piece, operators = Sketch(), self.studio, tile.piece, Operators()
        with self._findings.catching(piece.place):
            if side.scale and side.scale.angle:
                draw_template(sketch, studio, piece, side.scale)
            elif side.scale:
                draw_ruler(sketch, studio, piece, side.scale, tile.stretch)
            else:
                draw = draw_back if is_ornament else draw_face if studio.set.shape == "card" else draw_counter
                draw(sketch, studio, piece, side)
            operators = self._painter.operators(sketch)
        self.report_missing_glyphs(piece)
        return operators

    def report_missing_glyphs(self, piece: Piece | None) -> None:
        """Each letter once, where it is first met."""
        missing, document = self.studio.compositor.lettering.missing, self.studio.set.document
        for letter in sorted(missing)[:20]:
            name = f"`{letter}` (U+{ord(letter):04X}, {unicodedata.name(letter, 'no name').lower()})"
            message = f"No font can print {name}, on `{piece.name[:80] if piece else document.id}`."
            self._findings.error(
                "missing-glyph", (piece or document).place, message, "Use another character, or a picture."
            )
        missing.clear()
