"""What stands around the pieces on a sheet: crop marks, fold marks, the stamp, and a bar to check the scale."""

from collections.abc import Sequence

from playaid.content.piece_labels import piece_labels
from playaid.paper import MM
from playaid.pieces import paths
from playaid.pieces.imposition import MARGIN, STAMP_MARGIN, Spot
from playaid.pieces.inks import BLACK, SOFT
from playaid.pieces.lettering import LABEL_FONT
from playaid.pieces.sketch import Sketch
from playaid.pieces.studio import Studio
from playaid.pieces.text import dotted

BAR = 50 * MM
_SIZE = 6.5
_CLEARANCE, _REACH = 0.8 * MM, 3.4 * MM


def crop_marks(sketch: Sketch, spots: Sequence[Spot], bleed: float, *, fold: bool) -> None:
    """Outside the whole block, so that none falls on a piece. Those of a fold are dashed."""
    boxes = [spot.box for spot in spots]
    edges = [{round(box[at], 2) for box in boxes for at in (axis, axis + 2)} for axis in (0, 1)]
    folds = {(spot.turn // 90, round(spot.box[spot.turn // 90], 2)) for spot in spots if spot.is_back and fold}
    for axis in (0, 1):
        low, high = min(edges[1 - axis]) - bleed, max(edges[1 - axis]) + bleed
        for edge in sorted(edges[axis]):
            ends = ((low - _CLEARANCE, low - _REACH), (high + _CLEARANCE, high + _REACH))
            marks = "".join(paths.line(*((end, edge) if axis else (edge, end) for end in pair)) for pair in ends)
            sketch.stroke(marks, BLACK, 0.3, dash=1.2 if (axis, edge) in folds else 0)


def stamp_line(sketch: Sketch, studio: Studio, paper: tuple[float, float], note: str, *, at_side: bool) -> None:
    """The stamp in one margin, and the bar in the one across from it."""
    piece_set, stamp, labels = studio.set, studio.set.stamp, piece_labels(studio.set.language)
    length, breadth = paper[::-1] if at_side else paper
    room = length - 2 * STAMP_MARGIN
    advice = labels["bar"]
    known, named = dotted(stamp.version, stamp.fingerprint), dotted(piece_set.game, piece_set.title, stamp.amendments)
    if BAR + studio.compositor.line(dotted(advice, note), LABEL_FONT, _SIZE).width + 8 > room:  # on small paper
        advice, known, note = "= 50 mm", dotted(known, note), ""
    whole = studio.compositor.line(dotted(named, known), LABEL_FONT, _SIZE)
    while whole.width > room and len(named) > 1:
        named = named[: len(named) * 9 // 10 - 1] + "…"
        whole = studio.compositor.line(dotted(named, known), LABEL_FONT, _SIZE)
    with sketch.moved(paper[0] if at_side else 0, 0, 90 * at_side):
        whole.draw(sketch, STAMP_MARGIN, MARGIN + _SIZE - 2, room, SOFT)
        y = breadth - MARGIN - 3
        ticks = (paths.line((x, y), (x, y + 3)) for x in (STAMP_MARGIN + at * 10 * MM for at in range(6)))
        sketch.stroke(paths.line((STAMP_MARGIN, y), (STAMP_MARGIN + BAR, y)) + "".join(ticks), BLACK, 0.4)
        studio.compositor.line(advice, LABEL_FONT, _SIZE).draw(sketch, STAMP_MARGIN + BAR + 4, y + 5, 0, SOFT, "left")
        studio.compositor.line(note, LABEL_FONT, _SIZE).draw(sketch, STAMP_MARGIN, y + 5, room, SOFT, "right")
