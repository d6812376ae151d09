"""A ruler, a template or a calibration sheet: lines that ReportLab draws, and words that Typst sets over them."""

import io
from collections.abc import Sequence
from functools import cache
from typing import TYPE_CHECKING, Any, NamedTuple, cast

from playaid.base.fonts import FACES, TABLES, face_of
from playaid.content.colours import WHITE, mixed
from playaid.content.pieces import Box, Words
from playaid.render.pieces.bench import Bench, label
from playaid.render.pieces.marks import Group, Letters, Placed, Stroke, Strokes
from playaid.render.pieces.paths import Path
from playaid.render.pieces.text_boxes import SHARES, Fit, set_in

if TYPE_CHECKING:
    from reportlab.pdfgen.canvas import Canvas
    from reportlab.pdfgen.pathobject import PDFPathObject

_MARGIN = 2  # points, for the outer half of a line
_CREAM = "#fffcf4"


class Inks(NamedTuple):
    """In economy, nothing is filled."""

    colour: str
    band: str | None
    paper: str
    tint: str | None
    shade: str | None
    hairline: str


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
        drawn = Strokes((self.width + 2 * _MARGIN, self.height + 2 * _MARGIN), self.origin, self._strokes)
        return Group(self.width, self.height, [(-_MARGIN, -_MARGIN, drawn), *self._words])


def inks_of(colour: str, economy: bool) -> Inks:
    if economy:
        return Inks(colour, None, WHITE, None, None, mixed(colour, WHITE, 0.55))
    return Inks(colour, colour, _CREAM, *(mixed(colour, _CREAM, share) for share in (0.9, 0.83, 0.6)))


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


def sketched(sketches: Sequence[Strokes]) -> bytes:
    """A PDF with a page for each."""
    from reportlab.pdfgen.canvas import Canvas

    file, font = io.BytesIO(), cast(Any, _any_font())
    canvas = Canvas(file, invariant=True, initialFontName=font)
    for sketch in sketches:
        canvas.setPageSize(sketch.page_size)
        canvas.translate(sketch.origin[0] + _MARGIN, sketch.origin[1] + _MARGIN)
        for its in sketch.strokes:
            canvas.saveState()
            if its.within:
                canvas.clipPath(_traced(canvas, its.within), stroke=0)
            if its.colour:
                canvas.setStrokeColor(its.colour)
                canvas.setLineWidth(its.width)
                canvas.setDash([its.dash] if its.dash else [])
            if its.fill:
                canvas.setFillColor(its.fill)
            canvas.drawPath(_traced(canvas, its.path), stroke=bool(its.colour), fill=bool(its.fill))
            canvas.restoreState()
        canvas.showPage()
    canvas.save()
    return file.getvalue()


def _traced(canvas: "Canvas", path: Path) -> "PDFPathObject":
    traced = canvas.beginPath()
    for call, numbers in path:
        getattr(traced, call)(*numbers)
    return traced


@cache
def _any_font() -> str:
    """Otherwise every page names Helvetica, which is not embedded."""
    from reportlab.pdfbase.pdfmetrics import registerFont
    from reportlab.pdfbase.ttfonts import TTFont

    registerFont(TTFont(TABLES, io.BytesIO(face_of(FACES, TABLES).read())))
    return TABLES
