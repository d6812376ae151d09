"""Outlines, and ReportLab drawing them. The origin is at the lower left."""

import io
import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cache
from typing import TYPE_CHECKING, Any, NamedTuple, cast

from playaid.base.fonts import FACES, TABLES, face_of

if TYPE_CHECKING:
    from reportlab.pdfgen.canvas import Canvas
    from reportlab.pdfgen.pathobject import PDFPathObject

Point = tuple[float, float]
Path = tuple[tuple[str, tuple[float, ...]], ...]  # the calls that make one in ReportLab

CLOSE: Path = (("close", ()),)


class Stroke(NamedTuple):
    path: Path
    fill: str | None
    colour: str | None = None
    width: float = 0
    dash: float = 0
    within: Path = ()


@dataclass(frozen=True, eq=False)
class Strokes:
    """Drawn on a page of their own. Their lengths are from `origin`, to the right and upwards."""

    page_size: tuple[float, float]
    origin: tuple[float, float]
    strokes: list[Stroke]


def rectangle(x: float, y: float, width: float, height: float) -> Path:
    return (("rect", (x, y, width, height)),)


def rounded(x: float, y: float, width: float, height: float, radius: float) -> Path:
    return (("roundRect", (x, y, width, height, radius)),)


def line(*points: Point) -> Path:
    return tuple(("lineTo" if at else "moveTo", point) for at, point in enumerate(points))


def polygon(points: Iterable[Point]) -> Path:
    return line(*points) + CLOSE


def towards(x: float, y: float, radius: float, degrees: float) -> Point:
    return x + radius * math.cos(math.radians(degrees)), y + radius * math.sin(math.radians(degrees))


def arc(radius: float, start: float, end: float, *, joined: bool = False) -> Path:
    """About the origin."""
    return (("arcTo" if joined else "arc", (-radius, -radius, radius, radius, start, end - start)),)


def circle(x: float, y: float, radius: float) -> Path:
    return ("circle", (x, y, radius)), *CLOSE


def sketched(sketches: Sequence[Strokes]) -> bytes:
    """A PDF with a page for each."""
    from reportlab.pdfgen.canvas import Canvas

    file, font = io.BytesIO(), cast(Any, _any_font())
    canvas = Canvas(file, invariant=True, initialFontName=font)
    for sketch in sketches:
        canvas.setPageSize(sketch.page_size)
        canvas.translate(*sketch.origin)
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
