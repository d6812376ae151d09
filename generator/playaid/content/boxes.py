"""A layout's boxes, filled with what one side of a piece says. Boxes that are alike are one object."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from playaid.content.colours import INK
from playaid.content.model import Part, Tag
from playaid.diagnostics import Place
from playaid.rules.model import Image

Words = tuple[Part, ...]

TO_FILL: Words = (Tag("span", (), "to-fill"),)  # by hand
STAMP: Words = (Tag("span", (), "stamp"),)  # it holds the fingerprint, so it is not known until all the rest is


@dataclass(frozen=True, slots=True)
class Length:
    points: float = 0
    share: float = 0  # of the room
    ems: float = 0
    is_auto: bool = False  # as much as the box needs

    def of(self, room: float, em: float) -> float:
        return self.points + self.share * room + self.ems * em


NOTHING = Length()


@dataclass(frozen=True, eq=False)
class Style:
    """A box's settings, as the manual names them."""

    left: Length | None = None
    top: Length | None = None
    right: Length | None = None
    bottom: Length | None = None
    width: Length | None = None
    height: Length | None = None
    min_width: Length | None = None
    max_width: Length | None = None
    min_height: Length | None = None
    max_height: Length | None = None
    padding: tuple[Length, ...] = ()
    gap: Length | None = None
    grow: float | None = None
    valign: str = ""
    optional: bool = False
    shape: str = ""
    corners: Length | None = None
    fill: tuple[str, ...] = ()
    outline: str = ""
    thickness: float = 0.5
    dashed: bool = False
    rotate: float = 0
    crop: bool = False
    lines: int = 0
    across: int = 4
    labels: str = "below"
    in_full: bool = False
    # From here on, a box takes those of the box that holds it.
    font: str = "text"
    font_size: Length = Length(share=1)
    smallest: float = 7
    bold: bool = False
    italic: bool = False
    capitals: bool = False
    hyphenate: bool | None = None
    line_height: float = 1.22
    letter_spacing: float = 0
    align: str = "left"
    colour: str = INK
    halo: str = ""
    strong_colour: str = ""
    label_colour: str = ""
    stripe: str = ""
    divider: str = ""
    opacity: float = 1
    continues: bool | None = None

    def handed_down(self) -> dict[str, Any]:
        return dict(list(vars(self).items())[list(vars(self)).index("font") :])


@dataclass(frozen=True, eq=False, slots=True)
class Box:
    """`kind` is text, figures (a line of them), blank, picture, shape, stats, table, stack, row or boxes.

    Statistics hold a figure and a label for each. A table holds a `line` for each of its own, and that holds its cells.
    """

    kind: str
    style: Style
    place: Place  # in the layout
    paragraphs: tuple[Words, ...] = ()
    picture: Image | None = None
    boxes: "tuple[Box, ...]" = ()
    part: str = ""  # `heading`; `flow` if it may go on to another card; `header` for a line of a table
    when: tuple[tuple[str, bool], ...] = ()  # facts that are not known until it is printed

    def all_boxes(self) -> Iterator["Box"]:
        yield self
        for box in self.boxes:
            yield from box.all_boxes()
