"""What makes an army's sheet a builder: drop-downs that follow what is chosen, and its limits as they stand."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import accumulate, chain

from playaid.documents.workbook.book import Book
from playaid.documents.workbook.plan import FIRST_COLUMN, SUMMARY_ROW
from playaid.documents.workbook.table_frame import REMARKS
from playaid.documents.workbook.table_sheet import TableSheet
from playaid.formula.counts import with_count
from playaid.formula.types import RowRef
from playaid.render.excel.compiler import words
from playaid.render.excel.compiler.context import Block
from playaid.render.excel.compiler.expressions import BLANK, quoted, when
from playaid.render.excel.compiler.scalars import context_at
from playaid.render.excel.sheets import Formula, Style
from playaid.render.excel.texts import LINE_HEIGHT, lines_needed
from playaid.rules.armies.muster import Muster

_MOST_COUNTS_OFFERED = 10  # a higher one may be pasted
_MOST_LINES = 3  # of the tally
_GAP = "   ·   "


class ArmySheet:
    def __init__(self, book: Book, muster: Muster) -> None:
        self._book, self._muster, self._army = book, muster, muster.army
        self._its = book.tables[muster.army.name]
        self._limits = book.tables.get(muster.limits.name)

    def fill(self) -> None:
        self._narrow_choices()
        if self._limits:
            self._put_tally(self._limits)

    def notices(self) -> Iterator[str]:
        """Once the remarks are written: the limits that are broken, which may be off the screen."""
        for its in filter(None, (self._limits, self._its)):
            yield f"TRIM({self._gathered(its, its.shown[REMARKS][0], ' ')})"

    def _narrow_choices(self) -> None:
        army, muster, its, evaluation = self._army, self._muster, self._its, self._book.evaluation

        def chosen(role: str) -> str:
            return its.block.here(its.reading(army.entries[role]))

        if army.factions:
            faction, factions = self._book.value(army.derived("faction")).text, evaluation.rows(army.factions)
            if army.lines["faction"]:
                self._offer("line", faction, [muster.lines_of(its) for its in (None, *factions)])
            if not army.lines["choices"]:
                self._offer("unit", faction, [muster.units_of(its) for its in (None, *factions)])
        if army.lines["choices"]:
            choices = [muster.cell(line, army.lines, "choices") for line in muster.lines_of(None)]
            self._offer("unit", chosen("line"), [muster.units_of(None), *choices])
        if army.options:
            self._offer("options", chosen("unit"), [[], *map(self._options_of, muster.units_of(None))])

    def _options_of(self, unit: RowRef) -> list[RowRef]:
        most = {its: min(int(self._muster.offer(its).most), _MOST_COUNTS_OFFERED) for its in self._muster.offered(unit)}
        return [replace(option, times=times + 1) for option in most for times in range(most[option])]

    def _offer(self, role: str, key: str, lists: Sequence[Sequence[RowRef]]) -> None:
        """The first list is offered while `key` holds no row, and each other one for that row."""
        book, its = self._book, self._its
        said = [tuple(with_count(book.label_of(row), row.times) for row in rows) or (None,) for rows in lists]
        distinct = list(dict.fromkeys(said))
        starts = dict(zip(distinct, accumulate(map(len, distinct), initial=0), strict=False))
        sheet = book.new_sheet(f"{its.table.columns[self._army.entries[role]].label} ▾", "hidden")
        names, ends = Block(sheet, 0, sum(map(len, distinct)), 1), Block(sheet, 0, len(said), 2)
        first = names.cell(names.constants(list(chain(*distinct))), 1)
        columns = (ends.constants([starts[one] for one in said]), ends.constants([len(one) for one in said]))
        start, count = (its.block.aside(f"INDEX({ends.whole(column)},N({key})+1)") for column in columns)
        choices = its.sheet.spell(f"OFFSET({first},{start},0,{count},1)", its.block.rows[0])
        for at, validation in enumerate(its.sheet.validations):
            if validation.area[1] in its.shown[self._army.entries[role]]:
                its.sheet.validations[at] = replace(validation, kind="list", choices=choices)

    def _put_tally(self, limits: TableSheet) -> None:
        """Above the rows, where it stays in sight."""
        its, evaluation = self._its, self._book.evaluation
        said = self._gathered(limits, limits.column("tally"), _GAP)
        last = its.shown[REMARKS][0]
        width = sum(its.sheet.widths[column] for column in range(FIRST_COLUMN, last + 1))
        longest = _GAP.join(f"{evaluation.name_of(row)} 100 / 100" for row in evaluation.rows(limits.table.name))
        its.sheet.put(SUMMARY_ROW, FIRST_COLUMN, Formula(f"MID({said},{len(_GAP) + 1},30000)"), Style("tally"))
        its.sheet.merged.append((SUMMARY_ROW, FIRST_COLUMN, SUMMARY_ROW, last))
        its.sheet.heights[SUMMARY_ROW] = 7 + LINE_HEIGHT * min(_MOST_LINES, lines_needed(longest, width))

    def _gathered(self, its: TableSheet, column: int, gap: str) -> str:
        """All that a column says, each after a gap."""
        cells = (its.block.at(column, str(position)) for position in range(1, its.block.size + 1))
        parts = (when(f"{cell}<>{BLANK}", f"{quoted(gap)}&{cell}") for cell in cells)
        return words.joined(context_at(self._book, self._book.scratch, {}), parts).text
