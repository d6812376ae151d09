"""The size and the side that HTML gives a picture, as playaid's settings."""

import re
from dataclasses import dataclass
from typing import Literal
from xml.etree.ElementTree import Element

from playaid.base.paper import MM, points_in
from playaid.importers.html.tree import classes_of, style_of
from playaid.source.formats.markdown_pictures import LARGEST_MM, SMALLEST_MM

_LENGTH = re.compile(r"([0-9]{1,9}(?:\.[0-9]{1,20})?|\.[0-9]{1,20})\s*(px|pt|mm|cm|in|r?em|%)?")
_PIXELS_PER_EM = 16
_LARGEST_IN_A_LINE, _WIDEST_BESIDE_TEXT = 41, 100  # millimetres: two of the first fill a column
_ONLY_A_NAME = re.compile(r"(?i).*\.(?:png|jpe?g|gif|svg|webp|bmp)|(?:image|picture|shape|forme|graphics?) ?\d*")


@dataclass(frozen=True)
class Size:
    typed: str = ""
    millimetres: float = 0  # nought for a share of the column

    @property
    def is_large(self) -> bool:
        return self.millimetres > _LARGEST_IN_A_LINE or self.typed == "width=100%"


def size_of(picture: Element) -> Size:
    """A picture keeps its proportions, so one length is enough."""
    style = style_of(picture)
    for name in ("width", "height"):
        for typed in (style.get(name, ""), picture.get(name, "")):
            if (found := _LENGTH.fullmatch(typed.strip().lower())) and (size := _size(name, *found.groups("px"))):
                return size
    return Size()


def _size(name: str, number: str, unit: str) -> Size | None:
    amount = round(float(number), 2)
    if not amount:
        return None
    if unit == "%":
        return Size(f"width={min(max(amount, 1), 100):g}%") if name == "width" else None
    if unit.endswith("em"):
        amount, unit = amount * _PIXELS_PER_EM, "px"
    millimetres = points_in(f"{amount:f}", unit) / MM
    if not SMALLEST_MM <= millimetres <= LARGEST_MM:
        amount, unit = SMALLEST_MM if millimetres < SMALLEST_MM else LARGEST_MM, "mm"
    return Size(f"{name}={amount:g}{unit}", millimetres)


def side_of(element: Element) -> str:
    """`left` or `right`, if text runs beside it."""
    aligned = element.get("align", "").lower() if element.tag == "img" else ""
    classed = (found[1] for its in classes_of(element) if (found := re.fullmatch(r"(?:align|float|pull)-?(\w+)", its)))
    return next((its for its in (style_of(element).get("float"), aligned, *classed) if its in ("left", "right")), "")


def placing_of(picture: Element, size: Size, side: str) -> Literal["beside", "below", "alone", "in line"]:
    """Beside its paragraph, below it, on a line of its own where it stands, or among the words."""
    if side and size.millimetres <= _WIDEST_BESIDE_TEXT and size.typed != "width=100%":
        return "beside"
    if side or style_of(picture).get("display") == "block":
        return "below"
    return "alone" if size.is_large else "in line"


def is_only_a_name(description: str) -> bool:
    """Such as `map.png` or `Image 3`, which programs give, and which would print as a caption."""
    return bool(_ONLY_A_NAME.fullmatch(description))
