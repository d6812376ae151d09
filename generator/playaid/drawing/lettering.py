"""Text in a figure: how wide it runs, and its lines."""

import io
import math
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache

from playaid.drawing.geometry import Box
from playaid.drawing.marks import INK, Writing
from playaid.fonts import HEADINGS, Face, Faces, face_of
from playaid.rules.figures import SMALLEST

LEADING = 1.15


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


@dataclass(frozen=True)
class Pen:
    """Writes in the font of the theme's headings."""

    faces: Faces
    size: float

    def block(self, text: str, room: float = math.inf, *, bold: bool = False, detail: str = "") -> Block:
        """The text, then its detail in smaller type, in lines no wider than the room unless one word is."""
        smaller = Pen(self.faces, max(SMALLEST, self.size * 0.75))
        lines = (*self._wrapped(text, room, bold), *smaller._wrapped(detail, room, False))
        width = max((line.width for line in lines), default=0)
        return Block(lines, width, sum(line.size * LEADING for line in lines))

    def _wrapped(self, text: str, room: float, bold: bool) -> Iterator[TextLine]:
        for paragraph in filter(None, text.replace("\u202f", "\u00a0").split("\n")):
            line, width = "", 0.0
            for word in paragraph.split(" "):
                more = self._width(f" {word}", bold)
                if line and width + more <= room:
                    line, width = f"{line} {word}", width + more
                    continue
                if line:
                    yield TextLine(line, self.size, bold, width)
                line, width = word, self._width(word, bold)
            yield TextLine(line, self.size, bold, width)

    def _width(self, text: str, bold: bool) -> float:
        advances = _advances(face_of(self.faces, HEADINGS, "600" if bold else "400"))
        return self.size * sum(advances[letter] if letter in advances else _guess(letter) for letter in text)


@lru_cache(maxsize=8)
def _advances(face: Face) -> dict[str, float]:
    """Unlike those of the tables, a figure's digits are not all as wide."""
    from fontTools.ttLib import TTFont

    font = TTFont(io.BytesIO(face.read()), lazy=True)
    metrics, em = font["hmtx"].metrics, font["head"].unitsPerEm
    return {chr(code): metrics[glyph][0] / em for code, glyph in font.getBestCmap().items()}


def _guess(letter: str) -> float:
    return 1.0 if unicodedata.east_asian_width(letter) in "WF" else 0.7
