"""SVG drawings, through svglib. It is given bytes and our own fonts, so it opens no file."""

import io
import logging
from collections.abc import Iterator
from functools import partial
from typing import Any

from reportlab.graphics import renderPDF
from reportlab.graphics.shapes import String
from reportlab.pdfbase import pdfmetrics
from svglib.fonts import FontMap
from svglib.svglib import svg2rlg

from playaid.content.pieces import CURRENT_COLOUR
from playaid.fonts import HEADINGS, TABLES, TEXT
from playaid.pieces.bitmaps import draw_pixels
from playaid.pieces.lettering import LABEL_FONT, Lettering, Style

logging.getLogger("svglib").addHandler(logging.NullHandler())


class _ThemeFonts(FontMap):
    def __init__(self, lettering: Lettering) -> None:
        super().__init__()
        self._lettering = lettering

    def find_font(self, font_name: str, weight: str = "normal", style: str = "normal") -> tuple[str, bool]:
        name = font_name.lower()
        is_serif = "sans" not in name and any(word in name for word in ("serif", "times", "spectral", "text"))
        family = TEXT if is_serif else TABLES if "narrow" in name else HEADINGS
        font = self._lettering.font(Style(family, weight == "bold", style != "normal"))
        pdfmetrics.registerFont(font)
        return font.fontName, True


def draw_svg(canvas: Any, data: bytes, colour: str, lettering: Lettering) -> None:
    """Stretched over a square of 100 points."""
    source = io.BytesIO(CURRENT_COLOUR.sub(colour.encode(), data))
    drawing: Any = svg2rlg(source, font_map=_ThemeFonts(lettering))
    if drawing is None or not (drawing.width and drawing.height):
        raise ValueError("it is empty, or has no size")
    drawing.initialFontName = lettering.font(LABEL_FONT).fontName
    for label in _labels(drawing):
        font: Any = pdfmetrics.getFont(label.fontName)
        glyphs = font.face.charToGlyph
        lettering.missing.update(its for its in label.text if ord(its) not in glyphs and not its.isspace())
    # ReportLab's own way drops a bitmap's transparency, and fails on a stream that is not in ASCII.
    canvas.drawInlineImage = partial(draw_pixels, canvas)
    canvas.scale(100 / drawing.width, 100 / drawing.height)
    renderPDF.draw(drawing, canvas, 0, 0)


def _labels(shape: Any) -> Iterator[String]:
    if isinstance(shape, String):
        yield shape
    for inner in getattr(shape, "contents", ()):
        yield from _labels(inner)
