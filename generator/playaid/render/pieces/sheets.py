"""The pages of a set: sheets to cut up, with their crop marks and stamp, or a page for each side."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import partial

from playaid.base.paper import MM
from playaid.content.colours import WHITE, mixed
from playaid.content.pieces import Flip, PieceSet
from playaid.content.typography import dotted
from playaid.render.pieces.bench import BLACK, CUT, SOFT, Bench, label
from playaid.render.pieces.marks import HEXAGON, SHAPE_OF, Group, Letters, Placed, Shape, clipped
from playaid.render.pieces.notices import calibration_pages
from playaid.render.pieces.painting import is_pale, piece_guides
from playaid.render.pieces.tiles import MARGIN, STAMP_MARGIN, Spot, Tile, behind, impose

_BETWEEN_RULERS = 4 * MM
_BAR = 50 * MM  # to check the scale by
_SIZE = 6.5  # of the stamp
_CLEARANCE, _LENGTH = 0.8 * MM, 2.6 * MM  # of a crop mark

_Bleeds = tuple[float, ...]  # left, bottom, right, top


@dataclass(frozen=True)
class Page:
    marks: Group
    spots: Sequence[Spot] = ()
    is_trimmed: bool = False  # to its one piece


def may_have_backs(piece_set: PieceSet, tiles: Sequence[Tile]) -> bool:
    return piece_set.sheets.flip != "fold" and any(tile.back for tile in tiles)


def single_page(bench: Bench, tile: Tile, bleed: float, *, is_back: bool) -> Page:
    width, height = tile.width + 2 * bleed, tile.height + 2 * bleed
    spot = Spot(tile, width / 2, height / 2, 0, is_back)
    return Page(Group(width, height, list(_laid(bench, spot, height, (bleed,) * 4, ""))), [spot], True)


def single_pages(bench: Bench, tiles: Sequence[Tile]) -> list[Page]:
    """If any has a back, all get one, so that fronts and backs take turns."""
    sides, bleed = (False, True) if any(tile.back for tile in tiles) else (False,), bench.set.sheets.bleed
    return [single_page(bench, tile, bleed, is_back=is_back) for tile in tiles for is_back in sides]


def sheets(bench: Bench, tiles: Sequence[Tile], paper: tuple[float, float], flip: Flip | None) -> list[Page]:
    piece_set, settings, labels = bench.set, bench.set.sheets, bench.set.labels["pieces"]
    has_backs, fold = may_have_backs(piece_set, tiles), settings.flip == "fold" and any(its.back for its in tiles)
    imposed = impose(tiles, paper, settings.bleed, _BETWEEN_RULERS * (piece_set.shape == "ruler"), fold=fold)
    pages: list[Page] = []
    if settings.calibration and has_backs:
        pages += map(Page, *bench.gauge.settled([partial(calibration_pages, bench, paper)]))
    how = labels["fold"] if fold else labels[flip] if flip and has_backs else ""
    notes = [dotted(how, f"{at + 1}/{len(imposed.sheets)}") for at in range(len(imposed.sheets))]
    [stamps] = bench.gauge.settled([partial(_stamp_lines, bench, paper, notes, at_side=imposed.stamp_is_at_side)])
    for spots, stamp in zip(imposed.sheets, stamps, strict=True):
        marks = _crop_marks(spots, paper, settings.bleed, fold=fold) if fold or piece_set.is_rectangular else []
        pages.append(_sheet(bench, paper, spots, settings.bleed, [*marks, stamp]))
        if flip:
            backs = [behind(spot, paper, flip, settings.offset) for spot in spots if has_backs and spot.tile.back]
            pages.append(_sheet(bench, paper, backs, bench.back_bleed, []))
    return pages


def _sheet(bench: Bench, paper: tuple[float, float], spots: Sequence[Spot], reach: float, around: list[Placed]) -> Page:
    """Each piece bleeds as far as `reach`, or half way to its neighbour."""
    centres, bleed = {(round(its.x), round(its.y)) for its in spots}, bench.set.sheets.bleed

    def bleeds(spot: Spot) -> Iterator[float]:
        left, bottom, right, top = spot.box
        width, height = right - left, top - bottom
        for across, up in ((-1, 0), (0, -1), (1, 0), (0, 1)):
            near = ((spot.x + across * (width + 2 * its), spot.y + up * (height + 2 * its), its) for its in (0, bleed))
            yield next((gap for x, y, gap in near if _is_among(centres, x, y)), reach)

    placed: list[Placed] = []
    for spot in spots:
        cut = "" if spot.is_back else _cut_colour(bench, spot.tile)
        placed += _laid(bench, spot, paper[1], tuple(bleeds(spot)) if reach else (0, 0, 0, 0), cut)
    return Page(Group(*paper, placed + around), spots)


def _is_among(centres: set[tuple[int, int]], x: float, y: float) -> bool:
    return any((round(x + across), round(y + up)) in centres for across in (-0.01, 0.01) for up in (-0.01, 0.01))


def _cut_colour(bench: Bench, tile: Tile) -> str:
    """Just enough to be seen, so that what the knife leaves of it is not."""
    fill = tile.piece.faces[0].style.fill if tile.piece.faces and not bench.economy else ()
    paling = 0.25 if bench.set.shape == "card" else 0.6
    return mixed(fill[0][:7], WHITE, paling) if fill and not is_pale(fill[0]) else CUT


def _laid(bench: Bench, spot: Spot, page_height: float, bleeds: _Bleeds, cut_colour: str) -> Iterator[Placed]:
    tile, (left, bottom, right, top) = spot.tile, spot.box
    face = spot.face or Group(tile.width, tile.height, [])
    x, y = spot.x - tile.width / 2, page_height - spot.y - tile.height / 2

    def turned(placed: list[Placed]) -> Placed:
        return x, y, Group(tile.width, tile.height, placed, None, -spot.turn)

    if bench.set.shape == "ruler":  # it draws its own outline
        yield turned([(0, 0, face)])
        return
    cut = Shape(SHAPE_OF[bench.set.shape], tile.width, tile.height, (WHITE,))
    inside: Placed = 0, 0, face
    if not bench.set.is_rectangular:
        beside, above = max(bleeds), max(bleeds) * (HEXAGON if cut.name == "hexagon" else 1)
        inside = clipped(Shape(cut.name, cut.width + 2 * beside, cut.height + 2 * above), -beside, -above, [inside])
    window = Shape("rectangle", right - left + bleeds[0] + bleeds[2], top - bottom + bleeds[1] + bleeds[3])
    yield clipped(window, left - bleeds[0], page_height - top - bleeds[3], [turned([(0, 0, cut), inside])])
    if bench.guides:
        yield turned(piece_guides(cut, is_card=bench.set.shape == "card"))
    elif cut_colour:
        yield turned([(0, 0, cut._replace(fill=(), outline=cut_colour, thickness=0.2))])


def _crop_marks(spots: Sequence[Spot], paper: tuple[float, float], bleed: float, *, fold: bool) -> list[Placed]:
    """Outside the whole block, so that none falls on a piece. Those of a fold are dashed."""
    boxes, marks = [spot.box for spot in spots], list[Placed]()
    edges = [{round(box[at], 2) for box in boxes for at in (axis, axis + 2)} for axis in (0, 1)]
    folds = {(spot.turn // 90, round(spot.box[spot.turn // 90], 2)) for spot in spots if spot.is_back and fold}
    for axis in (0, 1):
        starts = min(edges[1 - axis]) - bleed - _CLEARANCE - _LENGTH, max(edges[1 - axis]) + bleed + _CLEARANCE
        for edge in sorted(edges[axis]):
            line = Shape("line", _LENGTH * axis, _LENGTH * (1 - axis), (), BLACK, 0.3, 1.2 * ((axis, edge) in folds))
            marks += ((at, paper[1] - edge, line) if axis else (edge, paper[1] - at - _LENGTH, line) for at in starts)
    return marks


def _stamp_lines(bench: Bench, paper: tuple[float, float], notes: Sequence[str], *, at_side: bool) -> list[Placed]:
    """For each sheet's note: the stamp in one margin, and the bar in the one across from it."""
    piece_set, stamp = bench.set, bench.set.stamp
    length, breadth = paper[::-1] if at_side else paper
    room, advice = length - 2 * STAMP_MARGIN, piece_set.labels["pieces"]["bar"]
    known, named = dotted(stamp.version, stamp.fingerprint), dotted(piece_set.game, piece_set.title, stamp.amendments)

    def width(text: str) -> float:
        return bench.gauge.unbroken(label(text))[0] * _SIZE

    def written(text: str, align: str, across: float = room) -> Letters:
        return Letters(label(text), _SIZE, across, bench.unmirrored(align), SOFT)

    bench.gauge.foresee([label(dotted(named, known))])
    is_cramped = _BAR + width(dotted(advice, notes[-1])) + 8 > room
    while (over := width(dotted(named, known, notes[-1] * is_cramped)) / room) > 1 and len(named) > 1:
        named = named[: int(len(named) * min(0.9, 1.2 / over)) - 1] + "…"
    tick, y = Shape("line", 0, 3, (), BLACK, 0.4), MARGIN + 3
    bar: list[Placed] = [(0, y, Shape("line", _BAR, 0, (), BLACK, 0.4))]
    bar += ((at * 10 * MM, MARGIN, tick) for at in range(6))
    bar.append((_BAR + 4, y - 5, written("= 50 mm" if is_cramped else advice, "left", max(room - _BAR, 40))))
    shared, lines = Group(room, breadth, bar), list[Placed]()
    for note in notes:
        whole = written(dotted(named, known, note * is_cramped), "centre")
        placed: list[Placed] = [(STAMP_MARGIN, 0, shared), (STAMP_MARGIN, breadth - MARGIN - _SIZE + 2, whole)]
        placed += [] if is_cramped else [(STAMP_MARGIN, y - 5, written(note, "right"))]
        turned = Group(length, breadth, placed, None, -90 * at_side)
        lines.append(((paper[0] - length) / 2, (paper[1] - breadth) / 2, turned))
    return lines
