"""Text in a figure: how wide it runs, and its lines."""

import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache

from playaid.drawing.geometry import Box
from playaid.drawing.marks import INK, Writing
from playaid.fonts import FACES, HEADINGS, face_of
from playaid.rules.figures import SMALLEST

LEADING = 1.15


@cache
def _advances(weight: str) -> dict[str, float]:
    """Unlike those of the tables, a figure's digits are not all as wide."""
    from fontTools.ttLib import TTFont

    with TTFont(face_of(FACES, HEADINGS, weight).file, lazy=True) as font:
        metrics, em = font["hmtx"].metrics, font["head"].unitsPerEm
        return {chr(code): metrics[glyph][0] / em for code, glyph in font.getBestCmap().items()}


def width_of(text: str, size: float, *, bold: bool = False) -> float:
    advances = _advances("600" if bold else "400")
    return size * sum(advances[letter] if letter in advances else _guess(letter) for letter in text)


def _guess(letter: str) -> float:
    return 1.0 if unicodedata.east_asian_width(letter) in "WF" else 0.7


@dataclass(frozen=True)
class TextLine:
    text: str
    size: float
    bold: bool
    width: float


@dataclass(frozen=True)
class Block:
    lines: tuple[TextLine, ...]
    width: float
    height: float

    def at(self, box: Box, colour: str = INK, *, halo: bool = False, align: float = 0.5) -> Iterator[Writing]:
        """`align` is 0 for the left of the box and 1 for its right."""
        top = box.centre[1] - self.height / 2
        for line in self.lines:
            left = box.left + (box.width - line.width) * align
            its = Box(left, top, left + line.width, top := top + line.size * LEADING)
            yield Writing(line.text, its, line.size, line.bold, colour, halo)


def block(text: str, size: float, room: float, *, bold: bool = False, detail: str = "") -> Block:
    """The text, then its detail in smaller type, in lines no wider than the room unless one word is."""
    lines = (*_wrapped(text, size, room, bold), *_wrapped(detail, max(SMALLEST, size * 0.75), room, False))
    return Block(lines, max((line.width for line in lines), default=0), sum(line.size * LEADING for line in lines))


def _wrapped(text: str, size: float, room: float, bold: bool) -> Iterator[TextLine]:
    for paragraph in filter(None, text.split("\n")):
        line, width = "", 0.0
        for word in paragraph.split(" "):
            more = width_of(f" {word}", size, bold=bold)
            if line and width + more <= room:
                line, width = f"{line} {word}", width + more
                continue
            if line:
                yield TextLine(line, size, bold, width)
            line, width = word, width_of(word, size, bold=bold)
        yield TextLine(line, size, bold, width)
