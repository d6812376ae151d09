"""What a document of cards, counters or rulers asks for. Lengths are in points."""

import posixpath
import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal

from playaid.diagnostics import Place
from playaid.formula.values import RowRef
from playaid.rules.model import Cell, RuleSet, Table
from playaid.rules.prose import Picture, Prose
from playaid.spelling import identifier

Shape = Literal["card", "square", "round", "hexagon", "ruler"]
Flip = Literal["long-edge", "short-edge", "fold"]

_PLACEHOLDER = re.compile(r"\{+\s*([^{}]*?)\s*\}+")


@dataclass(frozen=True)
class Setting:
    """As typed: the name of a column or a value, a number, or a formula after `=`."""

    text: str
    place: Place
    computed: Prose | None = None  # the formula as if it stood in {{ }}, where a translation finds its words


@dataclass(frozen=True)
class FacePlan:
    heading: Setting | None = None
    category: Setting | None = None
    corner: Setting | None = None
    picture: Setting | None = None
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

    def table_in(self, rules: RuleSet) -> Table | None:
        return rules.tables.get(identifier(self.table.text)) if self.table else None


def lineage(rules: RuleSet, table: Table | None) -> Iterator[Table]:
    """The table, then those whose rows it has through `from`."""
    while table:
        yield table
        table = rules.tables.get(table.source or "")


def holder_of(rules: RuleSet, table: Table | None, column: str) -> Table | None:
    return next((its for its in lineage(rules, table) if column in its.columns), None)


def picture_setting(rules: RuleSet, plan: PiecePlan, face: FacePlan) -> Setting | None:
    table = plan.table_in(rules)
    if table and face is plan.front and not face.picture and "picture" in table.columns:
        return Setting("picture", table.place)
    return face.picture


def picture_columns(setting: Setting) -> list[str]:
    is_path = "." in setting.text
    return list(map(identifier, _PLACEHOLDER.findall(setting.text) if is_path else [setting.text]))


def picture_of(rules: RuleSet, table: Table | None, setting: Setting | None, row: int) -> Picture | None:
    """From typed cells only, as pictures are read before anything is computed. A blank cell means no picture."""
    if setting is None:
        return None
    cells = {name: _typed(rules, table, name, row) for name in picture_columns(setting)}
    words = {name: _spelt(rules, cell) for name, cell in cells.items()}
    if not all(words.values()):
        return None
    template = setting.text if "." in setting.text else f"{{{setting.text}}}"
    path = _PLACEHOLDER.sub(lambda found: words[identifier(found[1])], template)
    place = next((cell.place for cell in cells.values() if cell), setting.place)
    return Picture(posixpath.normpath(path.replace("\\", "/")), (), place)


def _typed(rules: RuleSet, table: Table | None, column: str, row: int) -> Cell | None:
    holder = holder_of(rules, table, column)
    return holder.rows[row].cells.get(column) if holder and row < len(holder.rows) else None


def _spelt(rules: RuleSet, cell: Cell | None) -> str:
    value = cell.value if cell else None
    if isinstance(value, RowRef) and (keys := rules.tables[value.table].keys):
        return keys.keys[value.index]
    return str(value) if isinstance(value, str | int) else ""
