"""What a document of cards, counters or rulers asks for. Lengths are in points."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Literal

from playaid.diagnostics import Place
from playaid.rules.layouts import Layout, PicturePlan, Setting
from playaid.rules.model import RuleSet, Table
from playaid.spelling import identifier

Shape = Literal["card", "square", "round", "hexagon", "ruler"]
Flip = Literal["long-edge", "short-edge", "fold"]
Overflow = Literal["error", "continue", "back"]


@dataclass(frozen=True)
class FacePlan:
    heading: Setting | None = None
    category: Setting | None = None
    corner: Setting | None = None
    picture: PicturePlan | None = None
    stats: tuple[Setting, ...] = ()
    body: tuple[Setting, ...] = ()
    details: tuple[Setting, ...] = ()
    is_chosen: bool = True  # else its stats, body and details follow from the table


@dataclass(frozen=True)
class ScalePlan:
    length: Setting
    per_cm: Setting | None
    unit: str
    step: Setting | None
    angle: Setting | None
    marks: tuple[Setting, ...]


@dataclass(frozen=True)
class Sheets:
    """How the pieces are laid on paper, and what else is made of them."""

    bleed: float = 0
    flip: Flip = "long-edge"
    offset: tuple[float, float] = (0, 0)  # of the backs: to the right, and up
    calibration: bool = False
    one_per_page: bool = False
    png: bool = False
    tabletop: bool = False
    tabletop_address: str = field(default="", repr=False)  # fingerprints take the others


@dataclass(frozen=True)
class PiecePlan:
    table: Setting | None
    shape: Shape
    size: tuple[float, float]  # a ruler's length is its own
    front: FacePlan
    back: FacePlan | None = None
    scale: ScalePlan | None = None
    where: Setting | None = None
    copies: Setting | None = None
    rule: Setting | None = None
    colour: Setting | None = None
    sheets: Sheets = Sheets()
    layout_name: str = ""
    layout_place: Place | None = None
    layout: Layout | None = None  # once it is read; a ruler has none
    parts: tuple[tuple[str, Setting], ...] = ()  # which column is each of the layout's own parts
    has_own_size: bool = True  # else it takes its layout's
    is_landscape: bool = False
    type_size: float = 0
    crop: bool | None = None
    overflow: Overflow = "error"
    blanks: int | None = None

    def table_in(self, rules: RuleSet) -> Table | None:
        return rules.tables.get(identifier(self.table.text)) if self.table else None


def lineage(rules: RuleSet, table: Table | None) -> Iterator[Table]:
    """The table, then those whose rows it has through `from`."""
    while table:
        yield table
        table = rules.tables.get(table.source or "")


def holder_of(rules: RuleSet, table: Table | None, column: str) -> Table | None:
    return next((its for its in lineage(rules, table) if column in its.columns), None)
