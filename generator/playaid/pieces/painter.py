"""Puts sketches on the pages of a PDF."""

import io
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import count
from typing import Any

from reportlab import rl_config
from reportlab.pdfbase import pdfdoc, pdfmetrics
from reportlab.pdfgen.canvas import Canvas

from playaid.diagnostics import Mistake
from playaid.pieces.bitmaps import draw_bitmap
from playaid.pieces.inks import rgb
from playaid.pieces.lettering import LABEL_FONT, Lettering
from playaid.pieces.sketch import Letters, Placed, Sketch, Stencil
from playaid.rules.model import Image

_FAR = 3000  # no ornament reaches beyond it
Box = tuple[float, float, float, float]  # left, bottom, right, top
Operators = list[str | tuple[str, str]]

rl_config.useA85 = 0  # it makes files larger, and is slow without ReportLab's C extension


class Painter:
    def __init__(self, title: str, language: str, lettering: Lettering) -> None:
        # Otherwise every page names Helvetica, which is not embedded.
        font: Any = lettering.font(LABEL_FONT)
        pdfmetrics.registerFont(font)
        self._canvas: Any = Canvas(
            io.BytesIO(), invariant=1, pageCompression=1, initialFontName=font.fontName, lang=language
        )
        self._canvas.setTitle(title)
        self._canvas.setAuthor("")
        self._canvas.setSubject("")
        self._canvas.setCreator("playaid")
        self._canvas.setViewerPreference("PrintScaling", "None")
        self._lettering = lettering
        self._numbers = count()
        self._stencils: dict[Stencil, str] = {}
        self._pictures: dict[tuple[str, str], tuple[str, float] | str] = {}  # a form and its aspect, or what went wrong

    def operators(self, sketch: Sketch) -> Operators:
        """Ready for `page`, any number of times. A pair is a form's name, and the matrix that places it."""
        compiled: Operators = []
        for mark in sketch.marks:
            if isinstance(mark, str):
                compiled.append(mark)
            elif isinstance(mark, Letters):
                compiled.append(self._letters(mark))
            elif isinstance(mark, Stencil):
                compiled.append((self._stencil(mark), ""))
            else:
                compiled.append(self._picture(mark))
        return compiled

    def page(self, size: tuple[float, float], operators: Operators, **boxes: Box) -> None:
        canvas = self._canvas
        canvas.setPageSize(size)
        for name in ("trim", "bleed"):
            canvas.setCropBox(boxes.get(name), name)
        for operator in operators:
            if isinstance(operator, str):
                canvas.addLiteral(operator)
            else:
                canvas.addLiteral(f"q {operator[1]}")
                canvas.doForm(operator[0])
                canvas.addLiteral("Q")
        canvas.showPage()

    def ask_for_two_sides(self, flip: str) -> None:
        self._canvas.setViewerPreference(
            "Duplex", "DuplexFlipShortEdge" if flip == "short-edge" else "DuplexFlipLongEdge"
        )

    def pdf(self) -> bytes:
        return bytes(self._canvas.getpdfdata())

    def _letters(self, mark: Letters) -> str:
        """Written out here, as ReportLab's text objects take ten times as long."""
        text, font, size, x, y, colour, spacing = mark
        document = self._canvas._doc
        shown = " ".join(
            f"{font.getSubsetInternalName(subset, document)} {size:.2f} Tf <{codes.hex()}> Tj"
            for subset, codes in font.splitString(text, document)
        )
        return f"BT {rgb(colour)} rg {spacing:.2f} Tc {x:.2f} {y:.2f} Td {shown} ET"

    def _stencil(self, mark: Stencil) -> str:
        if mark not in self._stencils:
            with self._form(-_FAR, _FAR) as name:
                self._canvas.addLiteral(mark.operators)
            self._stencils[mark] = name
        return self._stencils[mark]

    def _picture(self, mark: Placed) -> tuple[str, str]:
        art, x, y, width, height, colour = mark
        key = art.digest, colour if art.is_icon else ""
        if key not in self._pictures:
            try:
                with self._form(0, 100) as name:
                    self._pictures[key] = name, self._draw_picture(art.image, colour)
            except Mistake:
                raise
            except Exception as error:  # a picture fails in as many ways as its converter has steps
                self._pictures[key] = f"The picture `{art.path}` cannot be drawn: {error}."
        if isinstance(drawn := self._pictures[key], str):
            raise Mistake("unreadable-picture", drawn, "Save it again as plain SVG, or as PNG.")
        name, aspect = drawn
        across, up = min(width, height * aspect), min(height, width / aspect)
        return (
            name,
            f"{across / 100:.5f} 0 0 {up / 100:.5f} {x + (width - across) / 2:.2f} {y + (height - up) / 2:.2f} cm",
        )

    def _draw_picture(self, image: Image, colour: str) -> float:
        """Returns its width over its height."""
        if image.media_type != "image/svg+xml":
            return draw_bitmap(self._canvas, image.data)
        from playaid.pieces.drawings import draw_svg

        draw_svg(self._canvas, image, colour, self._lettering)
        return image.width / image.height

    @contextmanager
    def _form(self, low: float, high: float) -> Iterator[str]:
        self._canvas.beginForm(name := f"f{next(self._numbers)}", low, low, high, high)
        try:
            yield name
        finally:
            self._canvas.endForm(Resources=self._resources())

    def _resources(self) -> Any:
        """Left to itself, ReportLab omits a form's transparency and gradients."""
        canvas = self._canvas
        resources: Any = pdfdoc.PDFResourceDictionary()
        resources.basicFonts()
        resources.setShading(canvas._shadingUsed)
        resources.ExtGState = canvas._extgstate.getState() or {}
        resources.XObject = canvas._doc.xobjDict(canvas._formsinuse) if canvas._formsinuse else {}
        return resources
