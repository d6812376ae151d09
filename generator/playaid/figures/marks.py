"""The marks that a drawing is made of once everything has its position, the pen that writes its text, and its SVG."""

import math
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass, replace
from html import escape

from playaid.base.fonts import HEADINGS, Faces, face_of, own_advances
from playaid.figures.geometry import Box, Point
from playaid.rules.figures import SMALLEST
from playaid.rules.model import Image

INK = "#222222"
WHITE = "#ffffff"

# With no spaces after the commas, which WeasyPrint would take as part of a name.
_FONTS = "Playaid Sans,Fira Sans,Playaid Symbols,Playaid Text,Arial,sans-serif"
_LEADING = 1.15
_BASELINE = 0.27  # in ems, above the bottom of a line


@dataclass(frozen=True)
class Path:
    runs: tuple[tuple[Point, ...], ...]
    stroke: str = INK
    width: float = 0.6
    fill: str = ""
    is_closed: bool = False
    dashes: tuple[float, ...] = ()
    is_round: bool = False  # at its ends
    is_ground: bool = False  # its fill is left out to save ink


@dataclass(frozen=True)
class Disc:
    centre: Point
    radius: float
    fill: str
    stroke: str = INK
    width: float = 0.6


@dataclass(frozen=True)
class Writing:
    """One line of text, which fills its box."""

    text: str
    box: Box
    size: float
    bold: bool = False
    colour: str = INK
    halo: bool = False


Mark = Path | Disc | Writing


@dataclass(frozen=True)
class Drawing:
    width: float
    top: float  # above zero when labels stand above the shapes
    height: float
    marks: tuple[Mark, ...]
    frame: Box | None = None  # which cuts off the marks
    footer: tuple[Mark, ...] = ()


@dataclass(frozen=True)
class _TextLine:
    text: str
    size: float
    bold: bool
    width: float


@dataclass(frozen=True)
class Block:
    lines: tuple[_TextLine, ...]
    width: float
    height: float

    def at(self, box: Box, colour: str = INK, *, halo: bool = False, align: float = 0.5) -> Iterator[Writing]:
        """`align` is 0 for the left of the box and 1 for its right."""
        top = box.centre[1] - self.height / 2
        for line in self.lines:
            left = box.left + (box.width - line.width) * align
            its = Box(left, top, left + line.width, top := top + line.size * _LEADING)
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
        return Block(lines, width, sum(line.size * _LEADING for line in lines))

    def _wrapped(self, text: str, room: float, bold: bool) -> Iterator[_TextLine]:
        for paragraph in filter(None, text.replace("\u202f", "\u00a0").split("\n")):
            line, width = "", 0.0
            for word in paragraph.split(" "):
                more = self._width(f" {word}", bold)
                if line and width + more <= room:
                    line, width = f"{line} {word}", width + more
                    continue
                if line:
                    yield _TextLine(line, self.size, bold, width)
                line, width = word, self._width(word, bold)
            yield _TextLine(line, self.size, bold, width)

    def _width(self, text: str, bold: bool) -> float:
        advances = own_advances(face_of(self.faces, HEADINGS, "600" if bold else "400"))
        return self.size * sum(advances[letter] if letter in advances else _likely_advance(letter) for letter in text)


def to_image(drawing: Drawing, *, economy: bool = False) -> Image:
    marks, footer = (
        "\n".join(_element(_without_ground(mark) if economy else mark) for mark in layer)
        for layer in (drawing.marks, drawing.footer)
    )
    width, top, height = map(_number, (drawing.width, drawing.top, drawing.height))
    if frame := drawing.frame:
        edge = f'<rect x="0" y="0" width="{_number(frame.width)}" height="{_number(frame.height)}"/>'
        marks = f'<defs><clipPath id="frame">{edge}</clipPath></defs><g clip-path="url(#frame)">\n{marks}\n</g>'
    svg = (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}pt" height="{height}pt" '
        f'viewBox="0 {top} {width} {height}" font-family="{_FONTS}" stroke-linejoin="round">\n'
        f'<rect y="{top}" width="{width}" height="{height}" fill="{WHITE}"/>\n{marks}\n{footer}\n</svg>\n'
    )
    sizes = (mark.size for mark in (*drawing.marks, *drawing.footer) if isinstance(mark, Writing))
    least_width = drawing.width * SMALLEST / min(sizes, default=float("inf"))
    return Image(svg.encode(), "image/svg+xml", float(width), float(height), round(least_width, 2))


def ink_of(colour: str) -> str:
    """A colour deep enough for a thin line or for text."""
    if not colour or _brightness(colour) < 0.45:
        return colour or INK
    channels = bytes.fromhex(colour[1:])
    top = max(channels)
    return "#" + bytes(round(top * 0.56 * (channel / top) ** 3) for channel in channels).hex()


def tint_of(colour: str, share: float) -> str:
    """A share of the colour, on white."""
    return "#" + bytes(round(255 - (255 - channel) * share) for channel in bytes.fromhex(colour[1:])).hex()


def ink_on(colour: str) -> str:
    return WHITE if _brightness(colour) < 0.5 else INK


def _brightness(colour: str) -> float:
    red, green, blue = bytes.fromhex(colour[1:])
    return (0.3 * red + 0.59 * green + 0.11 * blue) / 255


def _likely_advance(letter: str) -> float:
    return 1.0 if unicodedata.east_asian_width(letter) in "WF" else 0.7


def _without_ground(mark: Mark) -> Mark:
    return replace(mark, fill=WHITE) if isinstance(mark, Path) and mark.is_ground and mark.fill else mark


def _number(number: float) -> str:
    return f"{round(number, 2) + 0.0:.2f}".rstrip("0").rstrip(".")


def _paint(fill: str, stroke: str, width: float) -> str:
    return f'fill="{fill or "none"}"' + (f' stroke="{stroke}" stroke-width="{_number(width)}"' if stroke else "")


def _element(mark: Mark) -> str:
    if isinstance(mark, Writing):
        return _text(mark)
    paint = _paint(mark.fill, mark.stroke, mark.width)
    if isinstance(mark, Disc):
        x, y, radius = map(_number, (*mark.centre, mark.radius))
        return f'<circle cx="{x}" cy="{y}" r="{radius}" {paint}/>'
    paint += f' stroke-dasharray="{" ".join(map(_number, mark.dashes))}"' if mark.dashes else ""
    paint += ' stroke-linecap="round"' if mark.is_round else ""
    runs = (" ".join(f"{_number(x)} {_number(y)}" for x, y in run) for run in mark.runs)
    return f'<path d="{" ".join(f"M {run}" + " Z" * mark.is_closed for run in runs)}" {paint}/>'


def _text(text: Writing) -> str:
    """`textLength` keeps a label to its box where, as in a web page's <img>, another font stands in.

    Its unit is in capitals so that WeasyPrint, which has the right font but would stretch it too far, passes it over.
    """
    x, y = _number(text.box.left), _number(text.box.bottom - text.size * _BASELINE)
    start = f'<text x="{x}" y="{y}" font-size="{_number(text.size)}"' + ' font-weight="bold"' * text.bold
    start += f' textLength="{_number(text.box.width)}PX" lengthAdjust="spacingAndGlyphs"'
    paints = [*[_paint(WHITE, WHITE, text.size * 0.24)] * text.halo, _paint(text.colour, "", 0)]
    return "".join(f"{start} {paint}>{escape(text.text, quote=False)}</text>" for paint in paints)
