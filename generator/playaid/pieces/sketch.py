"""What is drawn on one side of a piece, or around the pieces, before it is put on a page."""

import math
from collections.abc import Iterator
from contextlib import contextmanager
from typing import NamedTuple

from reportlab.pdfbase.ttfonts import TTFont

from playaid.content.pieces import Art
from playaid.pieces.inks import rgb


class Letters(NamedTuple):
    text: str
    font: TTFont
    size: float
    x: float
    y: float
    colour: str
    spacing: float = 0


class Placed(NamedTuple):
    """A picture, as large as fits in the box, and centred."""

    art: Art
    x: float
    y: float
    width: float
    height: float
    colour: str  # of whatever a drawing paints in `currentColor`


class Stencil(NamedTuple):
    """An ornament that a file holds only once, however many pieces bear it."""

    operators: str


def painted(path: str, fill: str | None, stroke: str | None = None, width: float = 0.5, dash: float = 0) -> str:
    if not stroke:
        return f"{rgb(fill)} rg {path}f" if fill and path else ""
    pen = f"{rgb(stroke)} RG {width:.2f} w [{f'{dash:.2f}' if dash else ''}] 0 d "
    return "" if not path else f"{pen}{rgb(fill)} rg {path}B" if fill else f"{pen}{path}S"


class Sketch:
    def __init__(self) -> None:
        self.marks: list[str | Letters | Placed | Stencil] = []

    def add(self, mark: str | Letters | Placed | Stencil) -> None:
        self.marks.append(mark)

    def fill(self, path: str, colour: str | None) -> None:
        self.add(painted(path, colour))

    def stroke(self, path: str, colour: str, width: float, *, fill: str | None = None, dash: float = 0) -> None:
        self.add(painted(path, fill, colour, width, dash))

    @contextmanager
    def moved(self, x: float, y: float, degrees: float = 0, scale: float = 1) -> Iterator[None]:
        cos, sin = (scale * ratio(math.radians(degrees)) for ratio in (math.cos, math.sin))
        self.add(f"q {cos:.4f} {sin:.4f} {-sin:.4f} {cos:.4f} {x:.3f} {y:.3f} cm")
        yield
        self.add("Q")

    @contextmanager
    def clipped(self, path: str) -> Iterator[None]:
        self.add(f"q {path}W n")
        yield
        self.add("Q")
