"""A card's face: between its head and its foot, a picture, statistics and text."""

from collections.abc import Iterator
from typing import NamedTuple

from playaid.content.pieces import Piece, Side, SmallTable, said
from playaid.pieces import ornaments, paths
from playaid.pieces.card_frames import BORDER, foot_panel, frame, head_panel, scale_of
from playaid.pieces.card_text import SMALLEST, Panel, details_table, paragraph_panel, stats_panel, table_panel
from playaid.pieces.sketch import Sketch
from playaid.pieces.studio import Studio, does_not_fit

_TOO_LONG = "Shorten its text or its longest word, show fewer columns, or choose a larger `size`."
# A size of type on a poker card, and the share of the height that a picture must keep for it to be used.
_TRIALS = ((10.5, 0.36), (10, 0.33), (9.5, 0.3), (9, 0.26), (8.5, 0.22), (8, 0.19), (7.5, 0.16), (7, 0.14))
_USUAL_WINDOW = 0.42  # of the height
_WINDOW_BESIDE = 0.36  # of the width, on a card that lies on its side
_ROOM_FOR_AN_EMBLEM = 42
_MARGIN = 7


class _Fitted(NamedTuple):
    stats: Panel
    text: list[Panel]
    gap: float
    spare: float


def draw_face(sketch: Sketch, studio: Studio, piece: Piece, side: Side) -> None:
    (width, height), inks = studio.set.size, studio.inks(side)
    scale, inner = scale_of(width, height), width - 2 * BORDER
    margin = _MARGIN * scale
    head, foot = head_panel(studio, piece, side, inner, scale), foot_panel(studio, piece, inner - 2 * min(margin, 6))
    top, bottom = height - BORDER - head.height, BORDER + foot.height
    beside = inner * _WINDOW_BESIDE if _is_beside(studio, side) else 0
    stats, text, gap, spare = _fitted(studio, piece, side, top - bottom, inner - beside)
    above = 0 if beside else _window_height(side, spare, gap, height, scale)

    sketch.fill(frame(width, height), inks.paper if inks.ground else None)
    with sketch.clipped(frame(width, height)):
        head.draw(sketch, BORDER, height - BORDER)
        if beside or above:
            _window(sketch, studio, side, BORDER, bottom if beside else top - above, beside or inner, top)
        sketch.stroke(paths.line((BORDER, top), (width - BORDER, top)), inks.trim, 0.9 if inks.band else 0.5)
    stats.draw(sketch, BORDER + beside, top - above)
    top -= above + stats.height + (spare - above) / 2 + gap
    for at, panel in enumerate(text):
        # Details keep to the foot, where they are found on every card of the deck.
        drop = (spare - above) / 2 if side.details and at == len(text) - 1 > 0 else 0
        panel.draw(sketch, BORDER + beside + margin, top - drop)
        top -= panel.height + gap
    foot.draw(sketch, BORDER + min(margin, 6), bottom)
    sketch.stroke(frame(width, height), inks.trim, 0.9 if inks.band else 0.6)


def _is_beside(studio: Studio, side: Side) -> bool:
    """Whether the picture stands to the left of the text, and not above it."""
    width, height = studio.set.size
    return bool(side.picture) and width > height and not side.is_ornamental


def _fitted(studio: Studio, piece: Piece, side: Side, room: float, width: float) -> _Fitted:
    compositor, inks, scale = studio.compositor, studio.inks(side), scale_of(*studio.set.size)
    parts = [*side.body, *([details_table(side.details)] if side.details else [])]
    may_centre = sum(not isinstance(part, SmallTable) for part in parts) <= 2
    fitters = [
        table_panel(part, compositor, inks)
        if isinstance(part, SmallTable)
        else paragraph_panel(part, compositor, may_centre=may_centre)
        for part in parts
    ]
    fit_stats = stats_panel(side.stats, compositor, inks)
    for size, share in _trials(scale):
        stats, gap = fit_stats(size, width), size * 0.55
        text = [panel for fit in fitters if (panel := fit(size, width - 2 * _MARGIN * scale))]
        if stats and len(text) == len(fitters):
            spare = room - stats.height - sum(its.height + gap for its in text) - gap * bool(text)
            if spare >= (share * studio.set.size[1] if side.picture and not _is_beside(studio, side) else 0):
                return _Fitted(stats, text, gap, spare)
    raise does_not_fit(piece, "card", SMALLEST, _TOO_LONG)


def _trials(scale: float) -> Iterator[tuple[float, float]]:
    for size, share in _TRIALS:
        yield max(SMALLEST, size * scale), share
    for halves in range(int(2 * size * scale - 0.01), 2 * SMALLEST - 1, -1):
        yield halves / 2, share


def _window_height(side: Side, spare: float, gap: float, height: float, scale: float) -> float:
    """An emblem's is the same all through a deck, as far as the text allows. An illustration takes all that it can."""
    if not side.picture and spare < _ROOM_FOR_AN_EMBLEM * scale:
        return 0
    usual = min(spare, height * _USUAL_WINDOW)
    return spare if not side.body else max(usual, spare - 3 * gap) if side.illustration else usual


def _window(sketch: Sketch, studio: Studio, side: Side, x: float, y: float, width: float, top: float) -> None:
    inks, height = studio.inks(side), top - y
    outline, centre = paths.rectangle(x, y, width, height), (x + width / 2, y + height / 2)
    sketch.fill(outline, inks.tint)
    if side.illustration:
        studio.picture(sketch, side.illustration, (x + 3, y + 3, width - 6, height - 6), inks.colour)
    else:
        if inks.shade:
            with sketch.clipped(outline), sketch.moved(*centre):
                sketch.add(ornaments.rays(inks.shade))
        name = said(side.heading)
        initial = next((its.upper() for its in name if its.isalpha()), "") if len(name) > 2 else ""
        radius = min(width * (0.36 if width > height else 0.44), height * 0.44)
        ornaments.medallion(sketch, studio, inks, side.picture or studio.set.logo or initial, centre, radius)
    sketch.stroke(paths.line((x, y), (x + width, y), (x + width, top)), inks.hairline, 0.5)
