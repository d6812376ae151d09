"""What the parts of a workbook share while it is laid out."""

from collections.abc import Callable, Mapping
from typing import Literal, Protocol

from playaid.formula.tree import Node
from playaid.formula.types import Symbol
from playaid.formula.values import RowRef
from playaid.rules import ledger_format
from playaid.workbook.compiler.context import Cells
from playaid.workbook.compiler.sites import Single
from playaid.workbook.sheets import Formula, Sheet, Style

# Every sheet starts alike, after a narrow first column.
TITLE_ROW, BANNER_ROW, SUMMARY_ROW, ID_ROW, HEADER_ROW = range(ledger_format.HEADER_ROW + 1)
FIRST_COLUMN = 1


class Plan(Cells, Protocol):
    labels: Mapping[str, str]
    scratch: Single  # for working that belongs to no sheet
    needed: frozenset[Symbol]  # what the formulas turn out to read, once a first layout has shown it

    def new_sheet(self, title: str, purpose: Literal["guide", "play", "rules", "hidden"]) -> Sheet: ...

    def later(self, work: Callable[[], None], symbol: Symbol | None = None) -> None:
        """A cell gets its place at once and its formula later, since formulas may lead back to it."""

    def note_needed(self, symbol: Symbol) -> None: ...

    def is_fixed(self, name: str) -> bool: ...

    def size_of(self, table: str) -> int: ...

    def once_entered(self, node: Node) -> str | None:
        """A test of whether anything is filled in that the formula reads. None if it reads no entries."""

    def label_of(self, row: RowRef) -> str:
        """Its name, told apart from any other row's."""

    def choices(self, table: str) -> str:
        """The range of a drop-down list of its rows."""


def start_sheet(sheet: Sheet, title: str) -> None:
    sheet.widths[0] = 1.5
    sheet.heights |= {TITLE_ROW: 30, BANNER_ROW: 16, SUMMARY_ROW: 4, ID_ROW: 0}
    sheet.put(TITLE_ROW, FIRST_COLUMN, title, Style("title"))


def put_banner(sheet: Sheet, banner: str) -> None:
    sheet.put(BANNER_ROW, FIRST_COLUMN, Formula(banner), Style("banner"))
