"""What stands around the pieces on a sheet: crop marks, fold marks, the stamp, and a bar to check the scale."""

from collections.abc import Sequence

from playaid.content.pieces import dotted
from playaid.paper import MM
from playaid.pieces.imposition import MARGIN, STAMP_MARGIN, Spot
from playaid.pieces.marks import Group, Letters, Placed, Shape
from playaid.pieces.studio import BLACK, SOFT, Studio, label

BAR = 50 * MM
_SIZE = 6.5
_CLEARANCE, _LENGTH = 0.8 * MM, 2.6 * MM


def crop_marks(spots: Sequence[Spot], paper: tuple[float, float], bleed: float, *, fold: bool) -> list[Placed]:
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


def stamp_lines(studio: Studio, paper: tuple[float, float], notes: Sequence[str], *, at_side: bool) -> list[Placed]:
    """For each sheet's note: the stamp in one margin, and the bar in the one across from it."""
    piece_set, stamp = studio.set, studio.set.stamp
    length, breadth = paper[::-1] if at_side else paper
    room, advice = length - 2 * STAMP_MARGIN, piece_set.labels["pieces"]["bar"]
    known, named = dotted(stamp.version, stamp.fingerprint), dotted(piece_set.game, piece_set.title, stamp.amendments)

    def width(text: str) -> float:
        return studio.gauge.unbroken(label(text))[0] * _SIZE

    def written(text: str, align: str, across: float = room) -> Letters:
        align = {"left": "right", "right": "left"}.get(align, align) if studio.is_rtl else align
        return Letters(label(text), _SIZE, across, align, SOFT)

    studio.gauge.foresee([label(dotted(named, known))])
    is_cramped = BAR + width(dotted(advice, notes[-1])) + 8 > room
    while (over := width(dotted(named, known, notes[-1] * is_cramped)) / room) > 1 and len(named) > 1:
        named = named[: int(len(named) * min(0.9, 1.2 / over)) - 1] + "…"
    tick, y = Shape("line", 0, 3, (), BLACK, 0.4), MARGIN + 3
    bar: list[Placed] = [
        (0, y, Shape("line", BAR, 0, (), BLACK, 0.4)),
        *((at * 10 * MM, MARGIN, tick) for at in range(6)),
    ]
    bar.append((BAR + 4, y - 5, written("= 50 mm" if is_cramped else advice, "left", max(room - BAR, 40))))
    shared, lines = Group(room, breadth, bar), list[Placed]()
    for note in notes:
        whole = written(dotted(named, known, note * is_cramped), "centre")
        placed: list[Placed] = [(STAMP_MARGIN, 0, shared), (STAMP_MARGIN, breadth - MARGIN - _SIZE + 2, whole)]
        placed += [] if is_cramped else [(STAMP_MARGIN, y - 5, written(note, "right"))]
        lines.append(
            ((paper[0] - length) / 2, (paper[1] - breadth) / 2, Group(length, breadth, placed, None, -90 * at_side))
        )
    return lines
