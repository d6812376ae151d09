"""What the sheets of a workbook share while it is laid out."""

from collections.abc import Callable, Mapping
from typing import Literal, Protocol

from playaid.content.origins import about_turn
from playaid.formula.tree import Node
from playaid.formula.types import Symbol
from playaid.formula.values import RowRef
from playaid.render.excel.compiler.context import Cells, Single
from playaid.render.excel.sheets import Formula, Sheet, Style
from playaid.rules.past import IN_PLAY
from playaid.source.ledgers import format

# Every sheet starts alike, after a narrow first column.
TITLE_ROW, BANNER_ROW, SUMMARY_ROW, ID_ROW, HEADER_ROW = range(format.HEADER_ROW + 1)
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


def with_turns(plan: Plan, symbol: Symbol, heading: str) -> str:
    """With a line under it such as `before turn 6` or `from turn 6`."""
    program, rules = plan.evaluation.program, plan.evaluation.rules
    original, own = program.copies.get(symbol, (symbol, len(rules.past)))
    periods = {at for copy, (its, at) in program.copies.items() if its == original and copy.owner == symbol.owner}
    if not any(its == original and not program.fields[copy].hidden for copy, (its, _) in program.copies.items()):
        return heading
    ends = {"from": max((at for at in periods if at < own), default=None), "before": own if own in periods else None}
    said = [about_turn(rules, plan.labels, key, rules.past[at].end) for key, at in ends.items() if at is not None]
    return "\n".join([plan.labels["in play"] if original.name == IN_PLAY else heading, *said])
