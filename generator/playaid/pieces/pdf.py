"""From sets of pieces to a PDF that has been read back."""

from collections.abc import Sequence

from playaid.content.piece_labels import piece_labels
from playaid.content.pieces import PieceSet
from playaid.diagnostics import Findings
from playaid.paper import MM, Printing, paper_size
from playaid.pieces import guard, margins
from playaid.pieces.calibration import calibration_pages, notice
from playaid.pieces.imposition import STAMP_MARGIN, Spot, behind, impose
from playaid.pieces.painter import Box, Operators, Painter
from playaid.pieces.sketch import Sketch
from playaid.pieces.studio import Studio
from playaid.pieces.text import Compositor, dotted
from playaid.pieces.tiles import Faces, Tile, tiles_of
from playaid.rules.piece_plans import Flip

_BETWEEN_RULERS = 4 * MM
_SPILL = 1.5 * MM  # of the backs' colour around their block, so that a printer's drift leaves no white edge


def print_pieces(sets: Sequence[PieceSet], printing: Printing, findings: Findings) -> bytes:
    """Each set starts a sheet. The bytes are not to be used if the findings gain an error.

    A file is printed in one way: if any set is two-sided, all take its flip, and those with no backs get blank ones.
    """
    own, press = Findings(), Press(sets[0], printing.economy)
    flip = next((its.sheets.flip for its in sets if _is_two_sided(its) and not its.sheets.one_per_page), None)
    if flip:
        press.painter.ask_for_two_sides(flip)
    for piece_set in sets:
        faces = press.faces(piece_set, own)
        with own.catching(piece_set.document.place):
            if piece_set.sheets.one_per_page:
                _print_singly(press, faces)
            else:
                _print_sheets(press, faces, paper_size(printing.paper), flip)
        if flip and len(press.pages) % 2:
            press.page(paper_size(printing.paper), faces, [], Sketch())
    if not press.pages:
        press.page(paper_size(printing.paper), faces, [], notice(faces.studio, paper_size(printing.paper), "nothing"))
    pdf = press.painter.pdf()
    if not own.has_errors:
        guard.check_text(pdf, press.pages, own)
    findings.extend(own)
    return pdf


def _is_two_sided(piece_set: PieceSet) -> bool:
    return piece_set.sheets.flip != "fold" and any(piece.back for piece in piece_set.pieces)


class Press:
    """One PDF in the making. `pages` says what lies where."""

    def __init__(self, first: PieceSet, economy: bool) -> None:
        self._compositor, self._economy = Compositor(first.theme.faces), economy
        self.painter = Painter(f"{first.game} – {first.title}", first.language, self._compositor.lettering)
        self.pages: list[Sequence[Spot]] = []

    def faces(self, piece_set: PieceSet, findings: Findings) -> Faces:
        return Faces(Studio(piece_set, self._compositor, self._economy), self.painter, findings)

    def page(
        self,
        size: tuple[float, float],
        faces: Faces,
        spots: Sequence[Spot],
        around: Sketch,
        bleed: float = 0,
        boxes: dict[str, Box] | None = None,
    ) -> None:
        """All the bleed goes down first, so that none covers a neighbour."""
        faces.report_missing_glyphs(None)
        under, over = Operators(), Operators()
        for spot in spots:
            tile, side = spot.tile, spot.side
            cos, sin = ((1, 0), (0, 1), (-1, 0), (0, -1))[spot.turn // 90 % 4]
            x, y = (
                spot.x - (cos * tile.width - sin * tile.height) / 2,
                spot.y - (sin * tile.width + cos * tile.height) / 2,
            )
            move = f"q {cos} {sin} {-sin} {cos} {x:.3f} {y:.3f} cm"
            under += [move, faces.ground(tile, side, bleed), "Q"] if bleed else []
            over += [move, faces.ground(tile, side, 0), *faces.face(tile, side)]
            over += ["" if spot.is_back or boxes else faces.cut_line(tile, side), "Q"]
        self.painter.page(size, [*under, *over, *self.painter.operators(around)], **boxes or {})
        self.pages.append(spots)

    def single(self, faces: Faces, tile: Tile, bleed: float, *, is_back: bool) -> None:
        width, height = tile.width + 2 * bleed, tile.height + 2 * bleed
        spot = Spot(tile, width / 2, height / 2, 0, is_back)
        self.page((width, height), faces, [spot], Sketch(), bleed, {"trim": spot.box, "bleed": (0, 0, width, height)})


def _tiles(piece_set: PieceSet, room: float | None = None) -> list[Tile]:
    return [tile for piece in piece_set.pieces for tile in list(tiles_of(piece_set, piece, room)) * piece.copies]


def _print_singly(press: Press, faces: Faces) -> None:
    for tile in _tiles(faces.studio.set):
        for is_back in (False, True) if tile.piece.back else (False,):
            press.single(faces, tile, faces.studio.set.sheets.bleed, is_back=is_back)


def _print_sheets(press: Press, faces: Faces, paper: tuple[float, float], flip: Flip | None) -> None:
    studio, piece_set, settings = faces.studio, faces.studio.set, faces.studio.set.sheets
    if not piece_set.pieces:
        return
    labels, has_backs = piece_labels(piece_set.language), _is_two_sided(piece_set)
    fold = settings.flip == "fold" and any(piece.back for piece in piece_set.pieces)
    tiles = _tiles(piece_set, max(paper) - 2 * STAMP_MARGIN)
    imposed = impose(tiles, paper, settings.bleed, _BETWEEN_RULERS * (piece_set.shape == "ruler"), fold=fold)
    for sketch in calibration_pages(studio, paper) if settings.calibration and has_backs else ():
        press.page(paper, faces, [], sketch)
    how = labels["fold"] if fold else labels[flip] if flip and has_backs else ""
    for number, spots in enumerate(imposed.sheets, 1):
        around, count = Sketch(), f"{number}/{len(imposed.sheets)}"
        if fold or piece_set.is_rectangular:
            margins.crop_marks(around, spots, settings.bleed, fold=fold)
        margins.stamp_line(around, studio, paper, dotted(how, count), at_side=imposed.stamp_is_at_side)
        press.page(paper, faces, spots, around, settings.bleed)
        if flip:
            backs = [behind(spot, paper, flip, settings.offset) for spot in spots if has_backs and spot.tile.piece.back]
            press.page(paper, faces, backs, Sketch(), max(settings.bleed, _SPILL * (piece_set.shape == "card")))
