"""What is cut out in one go, where it lies on its sheet, and where its back lies on the other side.

Pages are always upright, and pieces turn to fit: printers disagree on how to flip a landscape page.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import product

from playaid.base.diagnostics import Findings, Mistake
from playaid.base.paper import MM
from playaid.content.pieces import Flip, Piece
from playaid.render.pieces.bench import Bench
from playaid.render.pieces.decks import Deck
from playaid.render.pieces.marks import Group
from playaid.render.pieces.rulers import ruler_faces

MARGIN, STAMP_MARGIN = 6 * MM, 12 * MM  # what a home printer cannot reach; and that with a line of text
_USUAL_TOP = 15 * MM


@dataclass(frozen=True, eq=False)
class Tile:
    """A counter, a card, or one length of a long ruler."""

    piece: Piece
    front: Group
    back: Group | None = None

    @property
    def width(self) -> float:
        return self.front.width

    @property
    def height(self) -> float:
        return self.front.height


@dataclass(frozen=True)
class Spot:
    """A side of a tile, by its centre, from the lower left corner of the page."""

    tile: Tile
    x: float
    y: float
    turn: int  # degrees anticlockwise
    is_back: bool = False

    @property
    def face(self) -> Group | None:
        return self.tile.back if self.is_back else self.tile.front

    @property
    def box(self) -> tuple[float, float, float, float]:
        """Left, bottom, right and top."""
        across, up = (self.tile.height, self.tile.width) if self.turn % 180 else (self.tile.width, self.tile.height)
        return self.x - across / 2, self.y - up / 2, self.x + across / 2, self.y + up / 2


@dataclass(frozen=True)
class Imposition:
    sheets: list[list[Spot]]
    stamp_is_at_side: bool


def tiles_of(bench: Bench, findings: Findings, room: float | None = None) -> list[list[Tile]]:
    """Those of one copy of each piece that fits. With no `room` to keep to, a ruler is whole."""
    pieces = bench.set.pieces
    if bench.set.shape != "ruler":
        cards = Deck(bench).cards(findings)
        return [[Tile(its, *card) for card in cards[its.key]] for its in pieces if its.key in cards]
    made = bench.gauge.settled([partial(_rulers, bench, piece, room) for piece in pieces])
    for piece, its in zip(pieces, made, strict=True):
        if isinstance(its, Mistake):
            findings.record(its, piece.place)
    return [its for its in made if isinstance(its, list)]


def impose(tiles: Sequence[Tile], paper: tuple[float, float], bleed: float, gap: float, *, fold: bool) -> Imposition:
    """On the fewest sheets, upright if that takes no more. With `fold`, each back lies to the right of its front."""
    best: Imposition | None = None
    for turned, at_side in product((False, True), repeat=2):
        margins = (STAMP_MARGIN, MARGIN) if at_side else (MARGIN, STAMP_MARGIN)
        room = paper[0] - 2 * margins[0] + gap, paper[1] - 2 * margins[1] + gap
        sizes = [(its.width * (1 + fold) + 2 * bleed + gap, its.height + 2 * bleed + gap) for its in tiles]
        turns = [turned if _fits(size, room, turned) else not turned for size in sizes]
        if not all(_fits(size, room, turn) for size, turn in zip(sizes, turns, strict=True)):
            continue
        cells = list(_shelves([size[::-1] if turn else size for size, turn in zip(sizes, turns, strict=True)], room))
        if best and cells[-1][0] + 1 >= len(best.sheets):
            continue
        across, down = (max(cell[1 + axis] + cell[3 + axis] / 2 for cell in cells) for axis in (0, 1))
        left, top = (paper[0] - across) / 2, paper[1] - min(_USUAL_TOP, (paper[1] - down) / 2)
        best = Imposition([[] for _ in range(cells[-1][0] + 1)], at_side)
        for tile, turn, (sheet, x, y, _, _) in zip(tiles, turns, cells, strict=True):
            for is_back, shift in [(False, -tile.width / 2), (True, tile.width / 2)] if fold else [(False, 0)]:
                spot = Spot(tile, left + x + shift * (not turn), top - y + shift * turn, 90 * turn, is_back)
                best.sheets[sheet].append(spot)
    if best is None:
        tile = max(tiles, key=lambda its: its.width * its.height)
        size = f"{tile.width * (1 + fold) / MM:.0f} × {tile.height / MM:.0f} mm"
        hint = "Choose a larger `paper` or a smaller `size`, or take away `bleed` or `flip: fold`."
        hint += " A card may have `one_per_page: yes`."
        hint = "Give it a smaller `angle`, or none for a straight ruler." if tile.piece.front.scale else hint
        within = f"paper of {paper[0] / MM:.0f} × {paper[1] / MM:.0f} mm, inside its margins"
        raise Mistake("piece-overflow", f"`{tile.piece.name[:80]}` takes {size}, and does not fit on {within}.", hint)
    return best


def behind(spot: Spot, paper: tuple[float, float], flip: Flip, offset: tuple[float, float]) -> Spot:
    """So that the cut piece, turned like a book's page, shows its back upright."""
    if flip == "short-edge":
        return Spot(spot.tile, spot.x + offset[0], paper[1] - spot.y + offset[1], 180 - spot.turn, True)
    return Spot(spot.tile, paper[0] - spot.x + offset[0], spot.y + offset[1], -spot.turn, True)


def _rulers(bench: Bench, piece: Piece, room: float | None) -> list[Tile] | Mistake:
    try:
        return [Tile(piece, face) for face in ruler_faces(bench, piece, room)]
    except Mistake as mistake:
        return mistake


def _fits(size: tuple[float, float], room: tuple[float, float], turned: bool) -> bool:
    return size[turned] <= room[0] + 1e-6 and size[not turned] <= room[1] + 1e-6


def _shelves(
    sizes: Sequence[tuple[float, float]], room: tuple[float, float]
) -> Iterator[tuple[int, float, float, float, float]]:
    """In reading order: the sheet, the centre from the upper left corner, and the size."""
    sheet, x, y, tallest = 0, 0.0, 0.0, 0.0
    for width, height in sizes:
        if x + width > room[0] + 1e-6:
            x, y, tallest = 0, y + tallest, 0
        if y + height > room[1] + 1e-6:
            sheet, x, y, tallest = sheet + 1, 0, 0, 0
        yield sheet, x + width / 2, y + height / 2, width, height
        x, tallest = x + width, max(tallest, height)
