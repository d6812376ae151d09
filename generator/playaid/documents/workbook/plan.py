"""What the sheets of a workbook share while it is laid out: what they may ask of it, and how each begins."""

from collections.abc import Callable, Mapping
from typing import Protocol

from playaid.content.lines import about_turn
from playaid.formula.tree import Node
from playaid.formula.types import RowRef, Symbol
from playaid.render.excel.compiler.context import Cells, Single
from playaid.render.excel.sheets import Purpose, Sheet, Style
from playaid.rules.past import IN_PLAY
from playaid.source.ledgers import format as marks

# Every sheet starts alike, after a narrow first column.
TITLE_ROW, BANNER_ROW, SUMMARY_ROW, ID_ROW, HEADER_ROW = range(marks.HEADER_ROW + 1)
FIRST_COLUMN = 1


class Plan(Cells, Protocol):
    labels: Mapping[str, str]
    scratch: Single  # for working that belongs to no sheet
    needed: frozenset[Symbol]  # what the formulas turn out to read, once a first layout has shown it
    noted: set[Symbol]  # the same, with what this layout has found since

    def new_sheet(self, title: str, purpose: Purpose) -> Sheet: ...

    def later(self, work: Callable[[], None], symbol: Symbol | None = None) -> None:
        """A cell gets its place at once and its formula later, since formulas may lead back to it."""

    def size_of(self, table: str) -> int: ...

    def once_entered(self, node: Node) -> str | None:
        """A test of whether anything is filled in that the formula reads. None if it reads no entries."""

    def label_of(self, row: RowRef) -> str:
        """Its name, told apart from any other row's."""


class LinedSheet:
    """A sheet that is written downwards, one line after another."""

    def __init__(self, sheet: Sheet, title: str, widths: Mapping[int, float]) -> None:
        self.sheet, self._columns, self._row = sheet, list(widths), HEADER_ROW - 1
        start_sheet(sheet, title)
        sheet.widths |= widths

    def next_row(self, height: float) -> int:
        self._row = self.sheet.last_printed_row = self._row + 1
        self.sheet.heights[self._row] = height
        return self._row

    def section(self, title: str, *, is_spaced: bool = False) -> None:
        if is_spaced or self._row >= HEADER_ROW:
            self.next_row(9)
        row = self.next_row(21)
        for column in self._columns:
            self.sheet.put(row, column, title if column == FIRST_COLUMN else None, Style("header"))


def start_sheet(sheet: Sheet, title: str) -> None:
    sheet.widths[0] = 1.5
    sheet.heights |= {TITLE_ROW: 30, BANNER_ROW: 16, SUMMARY_ROW: 4, ID_ROW: 0}
    sheet.put(TITLE_ROW, FIRST_COLUMN, title, Style("title"))


def with_turns(plan: Plan, symbol: Symbol, heading: str) -> str:
    """Where a field's earlier form stands beside it, each heading gains a line such as `before turn 6`."""
    program, rules = plan.evaluation.program, plan.evaluation.rules
    original, own = program.copies.get(symbol, (symbol, len(rules.past)))
    periods = {at for copy, (its, at) in program.copies.items() if its == original and copy.owner == symbol.owner}
    if not any(its == original and not program.fields[copy].hidden for copy, (its, _) in program.copies.items()):
        return heading
    ends = {"from": max((at for at in periods if at < own), default=None), "before": own if own in periods else None}
    said = [about_turn(rules, plan.labels, key, rules.past[at].end) for key, at in ends.items() if at is not None]
    return "\n".join([plan.labels["in play"] if original.name == IN_PLAY else heading, *said])
