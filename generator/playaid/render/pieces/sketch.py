"""A ruler, a template or a calibration sheet: lines that ReportLab draws, and words that Typst sets over them."""

from typing import NamedTuple

from playaid.content.pieces import Box, Words
from playaid.render.pieces.bench import Bench, label
from playaid.render.pieces.marks import Group, Letters, Placed
from playaid.render.pieces.paths import Path, Stroke, Strokes
from playaid.render.pieces.text_boxes import SHARES, Fit, set_in

_MARGIN = 2  # points, for the outer half of a line


class Block(NamedTuple):
    """Words that are measured."""

    box: Box
    fit: Fit
    bench: Bench

    @property
    def width(self) -> float:
        return self.fit.used

    @property
    def height(self) -> float:
        return self.fit.height

    @property
    def lines(self) -> int:
        return self.fit.lines(self.box)

    def mark(self, colour: str, align: str) -> Letters:
        align = self.bench.unmirrored(align)
        return Letters(self.box, self.fit.size, self.fit.width, align, colour, ink=(self.width, self.height))


class Sketch:
    """Its lengths are from `origin`, to the right and upwards."""

    def __init__(self, width: float, height: float, origin: tuple[float, float] = (0, 0)) -> None:
        self.width, self.height, self.origin = width, height, origin
        self._strokes: list[Stroke] = []
        self._words: list[Placed] = []

    def fill(self, path: Path, colour: str | None) -> None:
        self._strokes += [Stroke(path, colour)] if colour and path else []

    def stroke(self, path: Path, colour: str, width: float, *, dash: float = 0, within: Path = ()) -> None:
        self._strokes.append(Stroke(path, None, colour, width, dash, within))

    def write(self, block: Block, x: float, top: float, room: float, colour: str, align: str = "centre") -> None:
        left = self.origin[0] + x + (room - block.fit.width) * SHARES[align]
        self._words.append((left, self.height - self.origin[1] - top, block.mark(colour, align)))

    def write_upwards(self, block: Block, x: float, y: float, colour: str) -> None:
        """Centred there."""
        turned = Group(block.fit.width, block.height, [(0, 0, block.mark(colour, "centre"))], None, -90)
        self._words.append((x - turned.width / 2, self.height - y - turned.height / 2, turned))

    def group(self) -> Group:
        origin = self.origin[0] + _MARGIN, self.origin[1] + _MARGIN
        drawn = Strokes((self.width + 2 * _MARGIN, self.height + 2 * _MARGIN), origin, self._strokes)
        return Group(self.width, self.height, [(-_MARGIN, -_MARGIN, drawn), *self._words])


def one_line(bench: Bench, text: str, size: float, *, bold: bool = False) -> Block:
    box = label(text, bold=bold)
    width, height = (size * its for its in bench.gauge.unbroken(box))
    return Block(box, Fit(size, width + 1, width, height, "left"), bench)


def wrapped(bench: Bench, box: Box, size: float, width: float) -> Block | None:
    """None if a word is too long."""
    fit = set_in(bench.gauge, box, size, width)
    return fit and Block(box, fit, bench)


def title(words: Words) -> Box:
    return label(words, "title", bold=True, line_height=1.08, align="centre")
