"""SVG drawings, through svglib. It is given bytes and our own fonts, so it opens no file."""

import io
import logging
import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from functools import partial
from typing import Any
from xml.etree import ElementTree
from xml.etree.ElementTree import Element

from defusedxml.ElementTree import fromstring
from reportlab.graphics import renderPDF
from reportlab.graphics.shapes import String
from reportlab.pdfbase import pdfmetrics
from svglib.fonts import FontMap
from svglib.svglib import svg2rlg

from playaid.content.pieces import CURRENT_COLOUR
from playaid.fonts import HEADINGS, TABLES, TEXT
from playaid.pictures.drawings import plain_drawing
from playaid.pictures.lettering import SPACE
from playaid.pieces.bitmaps import draw_pixels
from playaid.pieces.lettering import LABEL_FONT, Lettering, Style
from playaid.rules.model import Image

Attributes = dict[str, str]

_SVG = "http://www.w3.org/2000/svg"

logging.getLogger("svglib").addHandler(logging.NullHandler())


class _ThemeFonts(FontMap):
    def __init__(self, lettering: Lettering) -> None:
        super().__init__()
        self._lettering = lettering

    def find_font(self, font_name: str, weight: str = "normal", style: str = "normal") -> tuple[str, bool]:
        family = font_name if font_name in (TEXT, TABLES) else HEADINGS
        is_bold = weight.startswith("bold") or weight in ("600", "700", "800", "900")
        font = self._lettering.font(Style(family, is_bold, style != "normal"))
        pdfmetrics.registerFont(font)
        return font.fontName, True


def draw_svg(canvas: Any, image: Image, colour: str, lettering: Lettering) -> None:
    """Stretched over a square of 100 points."""
    fonts = _ThemeFonts(lettering)
    source = io.BytesIO(CURRENT_COLOUR.sub(colour.encode(), _with_runs_placed(plain_drawing(image).data, fonts)))
    drawing: Any = svg2rlg(source, font_map=fonts)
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


def _with_runs_placed(svg: bytes, fonts: _ThemeFonts) -> bytes:
    """svglib loses its place among `tspan`s, so each run of letters in one style is given a position of its own."""
    if b"<tspan" not in svg:
        return svg
    root = fromstring(svg)
    for element in root.iter():
        element.tag = element.tag.removeprefix(f"{{{_SVG}}}")

    def visit(element: Element, font: Attributes) -> None:
        with suppress(ValueError):  # a list of positions, or a share of the picture: that is left to svglib
            if element.tag != "text":
                for child in element:
                    visit(child, _font_of(element, font))
            elif len(element) and all(its.tag == "tspan" for child in element for its in child.iter()):
                element[:] = _placed(_runs(element, _font_of(element, font), dict(element.attrib)), fonts)
                element.tag, element.text = "g", None

    visit(root, {"font-size": "16"})
    root.set("xmlns", _SVG)
    return ElementTree.tostring(root)


def _font_of(element: Element, outer: Attributes) -> Attributes:
    own = {key: value for key, value in element.items() if key.startswith("font") or key in ("text-anchor", SPACE)}
    size = own.get("font-size", "1em")
    ems = float(outer["font-size"])
    return outer | own | {"font-size": str(float(size[:-1]) * ems / 100 if size.endswith("%") else _length(size, ems))}


def _length(text: str, em: float) -> float:
    scale = {"px": 1, "pt": 4 / 3, "mm": 96 / 25.4, "em": em}.get(text[-2:])
    return float(text[:-2]) * scale if scale else float(text)


def _runs(element: Element, style: Attributes, waiting: Attributes) -> Iterator[tuple[str, Attributes, Attributes]]:
    """Letters, their style, and the position that was waiting for the next letters."""
    for part in (element.text, *(its for child in element for its in (child, child.tail))):
        if isinstance(part, Element):
            waiting.update(part.attrib)
            own = {key: value for key, value in part.items() if key not in ("x", "y", "dx", "dy", "id")}
            yield from _runs(part, style | own | _font_of(part, style), waiting)
        elif part:
            yield part, style, dict(waiting) if part.strip() else {}
            if part.strip():
                waiting.clear()


def _placed(runs: Iterable[tuple[str, Attributes, Attributes]], fonts: _ThemeFonts) -> list[Element]:
    lines: list[list[tuple[Element, float, float]]] = []  # each run with its start and its end
    x, y, is_after_space = 0.0, 0.0, True
    for letters, style, position in runs:
        if style.get(SPACE) != "preserve":
            letters = re.sub(r"[ \t\r\n]+", " ", letters).removeprefix(" " * is_after_space)
        is_after_space, size = letters.endswith(" ") or (is_after_space and not letters), float(style["font-size"])
        lines += [[]] * ("x" in position or not lines)
        x = _length(position.get("x", str(x)), size) + _length(position.get("dx", "0"), size)
        y = _length(position.get("y", str(y)), size) + _length(position.get("dy", "0"), size)
        font, _ = fonts.find_font(*(style.get(f"font-{its}", "normal") for its in ("family", "weight", "style")))
        run = Element("text", style, y=str(y))
        run.text = letters
        lines[-1].append((run, x, x := x + pdfmetrics.stringWidth(letters, font, size)))
    for line in lines:
        share = {"middle": 0.5, "end": 1}.get(line[0][0].get("text-anchor", ""), 0)
        end = max((end for run, _, end in line if (run.text or "").strip()), default=0)
        for run, start, _ in line:
            run.attrib.update({"x": str(start - share * (end - line[0][1])), "text-anchor": "start", SPACE: "preserve"})
    return [run for line in lines for run, _, _ in line]


def _labels(shape: Any) -> Iterator[String]:
    if isinstance(shape, String):
        yield shape
    for inner in getattr(shape, "contents", ()):
        yield from _labels(inner)
