"""A card's ornamental back: a pattern, an emblem, and the name of its deck."""

from playaid.content.pieces import Piece, Side
from playaid.pieces import ornaments, paths
from playaid.pieces.card_frames import BORDER, frame, heading_block, scale_of
from playaid.pieces.card_text import SMALLEST
from playaid.pieces.lettering import CAPTION_FONT
from playaid.pieces.sketch import Sketch
from playaid.pieces.studio import Studio, does_not_fit
from playaid.pieces.text import balanced


def draw_back(sketch: Sketch, studio: Studio, piece: Piece, side: Side) -> None:
    (width, height), inks = studio.set.size, studio.inks(side)
    scale, middle = scale_of(width, height), width / 2
    if inks.band:
        sketch.fill(frame(width, height), inks.band)
        with sketch.clipped(frame(width, height, 4)), sketch.moved(middle, height / 2):
            sketch.add(ornaments.lattice(width, height, inks.band, inks.trim))
        sketch.stroke(frame(width, height, 4), inks.trim, 0.4)
    sketch.stroke(frame(width, height), inks.trim, 0.9 if inks.band else 0.6)

    plate_width, pad = width - 2 * BORDER - 26 * scale, 7 * scale
    heading = heading_block(studio, piece, side, 16 * scale, plate_width - 2 * pad)
    words = studio.compositor.words(side.category or studio.set.game, CAPTION_FONT)
    caption = balanced(words, max(6, 8.5 * scale), plate_width - pad, 1.25)
    plate = heading.height + (caption.height if caption else 0) + 3.3 * pad
    room = height - 2 * BORDER - plate - 5 * pad
    if caption is None or room < -3 * pad:
        raise does_not_fit(
            piece, "card's back", SMALLEST, "Give the `back` a shorter `heading`, or choose a larger `size`."
        )
    radius = max(0, min(plate_width * 0.43, room / 2))
    top = (height + 2 * radius + 1.5 * pad + plate) / 2
    if side.illustration:
        box = middle - plate_width / 2, top - 2 * radius, plate_width, 2 * radius
        sketch.stroke(paths.rectangle(*box), inks.trim, 0.9, fill=inks.paper)
        studio.picture(sketch, side.illustration, (box[0] + 2, box[1] + 2, box[2] - 4, max(0, box[3] - 4)), inks.colour)
    elif radius:
        ornaments.medallion(sketch, studio, inks, side.picture or studio.set.logo or "", (middle, top - radius), radius)

    top -= 2 * radius + 1.5 * pad
    if inks.band:
        left = middle - plate_width / 2
        sketch.stroke(paths.rounded(left, top - plate, plate_width, plate, 4), inks.trim, 1.1, fill=inks.paper)
        sketch.stroke(
            paths.rounded(left + 2.2, top - plate + 2.2, plate_width - 4.4, plate - 4.4, 2), inks.hairline, 0.35
        )
    heading.draw(sketch, middle, top - pad, 0, inks.colour)
    ornaments.divider(sketch, middle, top - 1.6 * pad - heading.height, plate_width * 0.28, inks.trim)
    caption.draw(sketch, middle, top - 2.35 * pad - heading.height, 0, inks.colour)
