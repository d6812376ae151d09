"""What the setting of any piece needs: its set, Typst with its fonts, and how it is to print."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cache, lru_cache

from playaid.content.boxes import Box, Style, Words
from playaid.content.pieces import ANYWHERE, Piece, PieceSet, words
from playaid.diagnostics import Mistake
from playaid.pages.typst.press import Press, opened
from playaid.paper import Printing
from playaid.pieces.gauge import Gauge
from playaid.pieces.words import Wording

CUT, BLACK, SOFT = "#8c8c8c", "#000000", "#5a5148"


@dataclass(frozen=True)
class Studio:
    set: PieceSet
    press: Press
    gauge: Gauge
    economy: bool
    guides: bool
    is_rtl: bool


@contextmanager
def studio_for(piece_set: PieceSet, printing: Printing) -> Iterator[Studio]:
    with opened(piece_set.theme) as press:
        wording = Wording(piece_set)
        yield Studio(piece_set, press, Gauge(press, wording), printing.economy, printing.guides, wording.job["is_rtl"])


@lru_cache(maxsize=100_000)
def label(
    text: str | Words, font: str = "tables", *, bold: bool = False, line_height: float = 1, align: str = "left"
) -> Box:
    """Words that no layout places."""
    style = _style(font, bold, line_height, align)
    return Box("text", style, ANYWHERE, (words(text) if isinstance(text, str) else text,))


@cache
def _style(font: str, bold: bool, line_height: float, align: str) -> Style:
    return Style(font=font, bold=bold, line_height=line_height, align=align, hyphenate=False)


def boxes_in(faces: Iterable[Box], seen: set[Box]) -> Iterator[Box]:
    """Those that hold words, and are not yet `seen`."""
    for box in faces:
        if box not in seen:
            seen.add(box)
            yield from [box] if box.paragraphs else boxes_in(box.boxes, seen)


def does_not_fit(piece: Piece, what: str, smallest: float, hint: str) -> Mistake:
    message = f"`{piece.name[:80]}` does not fit on its {what}, even in type of {smallest:g} pt."
    return Mistake("piece-overflow", message, hint, piece.place)
