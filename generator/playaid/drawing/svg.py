"""A drawing as SVG, in the few elements that browsers and PDF renderers all draw alike."""

from dataclasses import replace
from html import escape

from playaid.drawing.marks import WHITE, Disc, Drawing, Mark, Path, Writing
from playaid.rules.figures import SMALLEST
from playaid.rules.model import Image

# With no spaces after the commas, which WeasyPrint would take as part of a name.
_FONTS = "Playaid Sans,Fira Sans,Playaid Symbols,Playaid Text,Arial,sans-serif"
_BASELINE = 0.27  # in ems, above the bottom of a line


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
