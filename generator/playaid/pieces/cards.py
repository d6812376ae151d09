"""A card's face: a heading, a picture, statistics, text, and a foot with its rule and version."""

from collections.abc import Sequence
from functools import cache

from playaid.content.pieces import Art, Piece, Side, SmallTable, said
from playaid.paper import MM
from playaid.pieces import ornaments, paths
from playaid.pieces.card_text import SMALLEST, Fitter, Panel, details_table, paragraph_panel, stats_panel, table_panel
from playaid.pieces.inks import SOFT, Inks
from playaid.pieces.lettering import CAPTION_FONT, FIGURE_FONT, LABEL_FONT
from playaid.pieces.sketch import Sketch
from playaid.pieces.studio import Studio, does_not_fit
from playaid.pieces.text import Block, balanced, wrap

BORDER = 3 * MM
_FOOT_SIZE = 5.5
_TOO_LONG = "Shorten its text or its longest word, show fewer columns, or choose a larger `size`."
# A size of type on a poker card, and the share of the height that a picture must keep for it to be used.
_TRIALS = ((10.5, 0.36), (10, 0.33), (9.5, 0.3), (9, 0.26), (8.5, 0.22), (8, 0.19), (7.5, 0.16), (7, 0.14))
_ROOM_FOR_AN_EMBLEM = 42


def scale_of(width: float, height: float) -> float:
    """Of the type, against a poker card's. It grows more slowly than the card."""
    return float(min(min(width, height) / (63.5 * MM), max(width, height) / (88.9 * MM)) ** 0.7)


@cache
def frame(width: float, height: float, inset: float = 0) -> str:
    edge = BORDER + inset
    return paths.rounded(edge, edge, width - 2 * edge, height - 2 * edge, max(1, 5 - inset))


def draw_face(sketch: Sketch, studio: Studio, piece: Piece, side: Side) -> None:
    (width, height), inks = studio.set.size, studio.inks(side)
    scale, inner = scale_of(width, height), width - 2 * BORDER
    margin = 7 * scale
    head = _head(studio, piece, side, inner, scale)
    foot = _foot(studio, piece, inner - 2 * min(margin, 6))
    room = height - 2 * BORDER - head.height - foot.height
    stats, text, gap = _fitted(studio, piece, side, room, inner, margin)
    spare = room - stats.height - sum(its.height for its in text) - gap * (len(text) + 1 if text else 0)
    window = spare if not text else min(spare, max(spare - 5 * gap, min(spare, height * 0.42)))
    window = window if side.picture or window >= _ROOM_FOR_AN_EMBLEM * scale else 0
    top = height - BORDER
    sketch.fill(frame(width, height), inks.paper if inks.ground else None)
    with sketch.clipped(frame(width, height)):
        head.draw(sketch, BORDER, top)
        top -= head.height
        if window:
            _window(sketch, studio, side, (BORDER, top - window, inner, window))
        sketch.stroke(paths.line((BORDER, top), (width - BORDER, top)), inks.trim, 0.9 if inks.band else 0.5)
    stats.draw(sketch, BORDER, top - window)
    top -= window + stats.height + (spare - window) / 2 + gap
    for panel in text:
        panel.draw(sketch, BORDER + margin, top)
        top -= panel.height + gap
    foot.draw(sketch, BORDER + min(margin, 6), BORDER + foot.height)
    sketch.stroke(frame(width, height), inks.trim, 0.9 if inks.band else 0.6)


def _fitted(
    studio: Studio, piece: Piece, side: Side, room: float, width: float, margin: float
) -> tuple[Panel, list[Panel], float]:
    compositor, inks, scale = studio.compositor, studio.inks(side), scale_of(*studio.set.size)
    parts = [*side.body, *([details_table(side.details)] if side.details else [])]
    may_centre = sum(not isinstance(part, SmallTable) for part in parts) <= 2
    fitters: Sequence[Fitter] = [
        table_panel(part, compositor, inks)
        if isinstance(part, SmallTable)
        else paragraph_panel(part, compositor, may_centre=may_centre)
        for part in parts
    ]
    fit_stats = stats_panel(side.stats, compositor, inks) if side.stats else None
    trials = [(max(SMALLEST, size * scale), share) for size, share in _TRIALS]
    trials += [(size / 2, _TRIALS[-1][1]) for size in range(int(trials[-1][0] * 2 - 0.01), 2 * SMALLEST - 1, -1)]
    for size, share in trials:
        gap = size * 0.55
        left = room - (share * studio.set.size[1] if side.picture else 0) - gap * (len(parts) + 1 if parts else 0)
        stats = fit_stats(size, width) if fit_stats else Panel(0, lambda sketch, x, top: None)
        text = [panel for fit in fitters if (panel := fit(size, width - 2 * margin))]
        if stats and len(text) == len(fitters) and stats.height + sum(its.height for its in text) <= left:
            return stats, text, gap
    raise does_not_fit(piece, "card", SMALLEST, _TOO_LONG)


def heading_block(studio: Studio, piece: Piece, side: Side, largest: float, width: float) -> Block:
    """On one line if that costs little, else on two, and only in the smallest type on more."""
    words = studio.compositor.words(side.heading, studio.title_font)
    trials = [(1, 1), (0.92, 1), (0.84, 1), (0.84, 2), (0.74, 2), (0.64, 2), (0.6, 3), (0, 5)]
    for share, most in trials:
        block = balanced(words, max(SMALLEST, largest * share), width, 1.08)
        if block and len(block.lines) <= most:
            return block
    raise does_not_fit(piece, "card", SMALLEST, "Shorten its heading, or choose a larger `size`.")


def _head(studio: Studio, piece: Piece, side: Side, width: float, scale: float) -> Panel:
    compositor, inks, pad = studio.compositor, studio.inks(side), 5 * scale
    badge = _badge(studio, piece, side, scale)
    badge_width = max(22 * scale, badge.width + 8 * scale) if badge else 0
    room = width - 2 * pad - (badge_width + pad * 0.6 if badge else 0)
    heading = heading_block(studio, piece, side, 15 * scale, room)
    category = balanced(compositor.words(side.category, CAPTION_FONT), max(6, 7.2 * scale), room, 1.2)
    if category is None:
        raise does_not_fit(piece, "card", SMALLEST, "Shorten its category, or choose a larger `size`.")
    used = heading.height + category.height
    height = max(used + 1.7 * pad, 31 * scale, badge.height + 2 * pad if badge else 0)

    def draw(sketch: Sketch, x: float, top: float) -> None:
        sketch.fill(paths.rectangle(x, top - height, width, height), inks.band)
        left, start = x + width - pad - room, top - (height - used) / 2
        heading.draw(sketch, left, start, room, inks.on_band)
        category.draw(sketch, left, start - heading.height, room, inks.on_band)
        if badge:
            tall = max(22 * scale, badge.height + 4 * scale)
            pill = paths.rounded(x + pad, top - (height + tall) / 2, badge_width, tall, 11 * scale)
            sketch.stroke(pill, inks.trim, 0.9 if inks.band else 0.5, fill=inks.paper)
            badge.draw(sketch, x + pad, top - (height - badge.height) / 2, badge_width, inks.colour)

    return Panel(height, draw)


def _badge(studio: Studio, piece: Piece, side: Side, scale: float) -> Block | None:
    if not side.corner:
        return None
    words = studio.compositor.words(side.corner, FIGURE_FONT)
    for size, most in ((12, 1), (10, 1), (8.5, 2), (0, 4)):
        block = wrap(words, max(SMALLEST, size * scale), 36 * scale, 1)
        if block and len(block.lines) <= most:
            return block
    raise does_not_fit(piece, "card", SMALLEST, "Its `corner` has room for a few letters only.")


def _window(sketch: Sketch, studio: Studio, side: Side, box: tuple[float, float, float, float]) -> None:
    x, y, width, height = box
    inks, picture, centre = studio.inks(side), side.picture, (x + width / 2, y + height / 2)
    sketch.fill(paths.rectangle(*box), inks.tint)
    if picture and not (isinstance(picture, Art) and picture.is_icon):
        studio.picture(sketch, picture, (x + 3, y + 3, width - 6, height - 6), inks.colour)
    else:
        _rays(sketch, inks, box)
        name = said(side.heading)
        initial = next((its.upper() for its in name if its.isalpha()), "") if len(name) > 2 else ""
        ornaments.medallion(
            sketch, studio, inks, picture or studio.set.logo or initial, centre, min(width * 0.36, height * 0.44)
        )
    sketch.stroke(paths.line((x, y), (x + width, y)), inks.hairline, 0.5)


def _rays(sketch: Sketch, inks: Inks, box: tuple[float, float, float, float]) -> None:
    if inks.shade:
        with sketch.clipped(paths.rectangle(*box)), sketch.moved(box[0] + box[2] / 2, box[1] + box[3] / 2):
            sketch.add(ornaments.rays(inks.shade))


def _foot(studio: Studio, piece: Piece, width: float) -> Panel:
    """The game's title stands beside the rule where there is room."""
    compositor, stamp = studio.compositor, studio.set.stamp
    version = " · ".join(filter(None, [stamp.version, stamp.fingerprint]))
    right = compositor.line(version, LABEL_FONT, _FOOT_SIZE)
    for text in (" · ".join(filter(None, [studio.set.game, piece.rule])), piece.rule):
        left = compositor.line(text, LABEL_FONT, _FOOT_SIZE)
        if left.width + right.width + 6 <= width:

            def draw(sketch: Sketch, x: float, top: float, left: Block = left) -> None:
                left.draw(sketch, x, top - 1, width, SOFT, "left")
                right.draw(sketch, x, top - 1, width, SOFT, "right")

            return Panel(_FOOT_SIZE + 4.5, draw)
    both = wrap(compositor.words(f"{piece.rule}\n{version}".strip(), LABEL_FONT), _FOOT_SIZE, width, 1.1)
    if both is None:
        raise does_not_fit(piece, "card", _FOOT_SIZE, "Shorten the `version`, or choose a larger `size`.")
    return Panel(both.height + 4, lambda sketch, x, top: both.draw(sketch, x, top - 1, width, SOFT))
