"""What every card has: a frame, a head with its name, and a foot with its rule and version."""

from functools import cache

from playaid.content.pieces import Piece, Side
from playaid.paper import MM
from playaid.pieces import paths
from playaid.pieces.card_text import SMALLEST, Panel
from playaid.pieces.inks import SOFT
from playaid.pieces.lettering import CAPTION_FONT, FIGURE_FONT, LABEL_FONT
from playaid.pieces.sketch import Sketch
from playaid.pieces.studio import Studio, does_not_fit
from playaid.pieces.text import Block, balanced, dotted, wrap

BORDER = 3 * MM
_FOOT_SIZE = 5.5


def scale_of(width: float, height: float) -> float:
    """Of the type, against a poker card's. It grows more slowly than the card."""
    return float(min(min(width, height) / (63.5 * MM), max(width, height) / (88.9 * MM)) ** 0.7)


@cache
def frame(width: float, height: float, inset: float = 0) -> str:
    edge = BORDER + inset
    return paths.rounded(edge, edge, width - 2 * edge, height - 2 * edge, max(1, 5 - inset))


def heading_block(studio: Studio, piece: Piece, side: Side, largest: float, width: float) -> Block:
    """On one line if that costs little, else on two, and only in the smallest type on more."""
    words = studio.compositor.words(side.heading, studio.title_font)
    trials = [(1, 1), (0.92, 1), (0.84, 1), (0.76, 1), (0.76, 2), (0.64, 2), (0.6, 3), (0, 5)]
    for share, most in trials:
        block = balanced(words, max(SMALLEST, largest * share), width, 1.08)
        if block and len(block.lines) <= most:
            return block
    raise does_not_fit(piece, "card", SMALLEST, "Shorten its heading, or choose a larger `size`.")


def head_panel(studio: Studio, piece: Piece, side: Side, width: float, scale: float) -> Panel:
    compositor, inks, pad = studio.compositor, studio.inks(side), 5 * scale
    badge = _badge(studio, piece, side, scale)
    badge_width = max(22 * scale, badge.width + 8 * scale) if badge else 0
    room = width - 2 * pad - (badge_width + pad if badge else 0)
    heading = heading_block(studio, piece, side, 15 * scale, room)
    category = balanced(compositor.words(side.category, CAPTION_FONT), max(6, 7.2 * scale), room, 1.2)
    if category is None:
        raise does_not_fit(piece, "card", SMALLEST, "Shorten its category, or choose a larger `size`.")
    descent = 2 * scale if side.category else 0
    used = heading.height + descent + category.height
    height = max(used + 1.6 * pad, (35 if side.category else 31) * scale, badge.height + 2 * pad if badge else 0)

    def draw(sketch: Sketch, x: float, top: float) -> None:
        sketch.fill(paths.rectangle(x, top - height, width, height), inks.band)
        left, start = x + width - pad - room, top - (height - used) / 2
        heading.draw(sketch, left, start, room, inks.on_band)
        category.draw(sketch, left, start - heading.height - descent, room, inks.on_band)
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


def foot_panel(studio: Studio, piece: Piece, width: float) -> Panel:
    """The game's title stands beside the rule where there is room."""
    compositor, version = studio.compositor, dotted(studio.set.stamp.version, studio.set.stamp.fingerprint)
    right = compositor.line(version, LABEL_FONT, _FOOT_SIZE)
    lefts = (
        compositor.line(text, LABEL_FONT, _FOOT_SIZE) for text in (dotted(studio.set.game, piece.rule), piece.rule)
    )
    if left := next((its for its in lefts if its.width + right.width + 6 <= width), None):

        def draw(sketch: Sketch, x: float, top: float) -> None:
            left.draw(sketch, x, top - 2, width, SOFT, "left")
            right.draw(sketch, x, top - 2, width, SOFT, "right")

        return Panel(_FOOT_SIZE + 5.5, draw)
    both = wrap(compositor.words(f"{piece.rule}\n{version}".strip(), LABEL_FONT), _FOOT_SIZE, width, 1.1)
    if both is None:
        raise does_not_fit(piece, "card", _FOOT_SIZE, "Shorten the `version`, or choose a larger `size`.")
    return Panel(both.height + 5, lambda sketch, x, top: both.draw(sketch, x, top - 2, width, SOFT))
