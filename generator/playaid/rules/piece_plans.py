"""What a document of cards, counters or rulers asks for. Lengths are in points."""

from collections.abc import Iterator
from dataclasses import dataclass

from playaid.content.pieces import Overflow, Shape, Sheets
from playaid.diagnostics import Place
from playaid.rules.layouts import Layout, PicturePlan, Setting
from playaid.rules.model import RuleSet, Table
from playaid.spelling import identifier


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
class PiecePlan:
    table: Setting | None
    shape: Shape
    size: tuple[float, float]  # a ruler's length is its own
    front: FacePlan
    back: FacePlan | None = None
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
