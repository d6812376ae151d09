"""What a unit's block is made of, in a rulebook and on a roster: its head, statistics, weapons and rules."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from functools import cache
from itertools import chain

from playaid.base.diagnostics import Place
from playaid.content.lines import Lines
from playaid.content.model import Align, Column, Line, Part, PrintedTable, Tag, Text, plain
from playaid.content.tables import heading_of, with_breaks
from playaid.content.typography import SIGNS
from playaid.formula.types import NUMBER, Kind, Number, Owner, RowRef, Symbol, Type, ViewColumn
from playaid.rules.armies.muster import Muster
from playaid.rules.descriptions import described_by, wording_of
from playaid.rules.evaluation import Evaluation
from playaid.rules.plain_results import plain_value

Parts = tuple[Part, ...]

_USUAL_STATISTIC, LONGEST_STATISTIC, _LONGEST_CELL = 12, 18, 40  # letters
LETTERS_IN_A_STRIP = 50  # what a column or a phone holds
DASHES = ("-", "–", "—")  # typed for a blank
FEW_BLANKS, FEW_COLUMNS = 2, 10
MOST_BESIDE_WORDS = 4  # columns of a weapon, that of its keywords included
_INCHES = re.compile(r'(?<=\d)"')


class UnitBlocks:
    def __init__(self, lines: Lines, place: Place) -> None:
        self.lines, self.place, self.evaluation = lines, place, lines.evaluation
        self.labels = self.evaluation.rules.about.labels["army"]
        self.semicolon = self.evaluation.rules.about.labels["errata"]["semicolon"]
        # A catalogue has the same few weapons and rules many times over.
        self._cell, self.column = cache(self._uncached_cell), cache(self._column)
        self.is_statistic, self._lengths = cache(self._is_statistic), cache(self._uncached_lengths)

    def words(self, text: str) -> Parts:
        return self.lines.typed(text, self.place)

    def said(self, label: str, **slots: str) -> str:
        return self.labels[label].format(**slots)

    def type_of(self, table: str, column: str) -> Type:
        return self.evaluation.schema.column_type(table, column)

    def amount(self, number: Number, unit: str) -> str:
        return f"{self.evaluation.write(number, NUMBER)}\u00a0{unit}".strip()

    def unit_of_points(self, table: str, column: str) -> str:
        field = self.evaluation.rules.tables[table].columns.get(column)
        return (field and field.unit) or self.labels["pts"]

    def each_of(self, muster: Muster | None) -> str:
        return self.labels["each" if muster and muster.word_for_models else "per model"]

    def cell(self, row: RowRef, column: str) -> Parts:
        """Nothing for a blank, or a tick that is not there."""
        return self._cell(row, row.rating, column)

    def marked(self, row: RowRef, column: str, parts: Parts) -> Parts:
        """As a book marks what an amendment has changed. Of a new row it only names the amendment."""
        amendment = self.lines.origins.of_cell(Symbol(Owner("table", row.table), column), row)
        if not amendment or amendment == self.place.amendment:
            return parts
        self.lines.amendments_met.append(amendment)
        is_new = amendment == self.evaluation.rules.tables[row.table].rows[row.index].place.amendment
        return parts if is_new or not parts else (Tag("span", parts, "amended"),)

    def head(self, name: Parts, cost: Parts, facts: Iterable[Parts]) -> Tag:
        lines = {"profile-name": name, "profile-cost": cost, "profile-facts": self.joined(facts, " · ")}
        return Tag("div", tuple(Tag("p", parts, role) for role, parts in lines.items() if parts), "profile-head")

    def joined(self, items: Iterable[Parts], between: str) -> Parts:
        gap = (Text(between, self.place),)
        return tuple(chain.from_iterable((*gap, *its) for its in items if its))[1:]

    def entry(self, name: str, text: Parts) -> Tag:
        lead = Tag("strong", self.words(name + self.labels["colon"].rstrip(" ")))
        return Tag("p", (lead, Text(" ", self.place), *text), "profile-text")

    def label_of(self, table: str, column: str) -> str:
        return self.evaluation.rules.tables[table].columns[column].full_label

    def notes(self, row: RowRef, columns: Iterable[str]) -> Iterator[Tag]:
        """A line for each of these cells that says something."""
        for name in columns:
            if text := self.with_unit(row, name):
                yield self.entry(self.label_of(row.table, name), text)

    def with_unit(self, row: RowRef, column: str) -> Parts:
        """For where no heading gives the unit."""
        unit, cell = self.evaluation.rules.tables[row.table].columns[column].unit, self.cell(row, column)
        return (*cell, *self.words(f"\u00a0{unit}")) if cell and unit and unit not in SIGNS else cell

    def rule(self, row: RowRef) -> Tag:
        """With its rating in place of X."""
        return self.entry(self.evaluation.name_of(row), self.cell(row, wording_of(self.evaluation, row.table)))

    def is_figure(self, row: RowRef, column: str) -> bool:
        """Whether this cell suits a narrow column."""
        return self.is_statistic(row.table, column) and len(plain(self.cell(row, column))) <= LONGEST_STATISTIC

    def is_long(self, table: str, column: str) -> bool:
        """Whether any of its cells is too long to stand beside others."""
        return self._lengths(table, column)[-1] > _LONGEST_CELL

    def statistics(self, cells: Sequence[tuple[RowRef, str]]) -> Iterator[PrintedTable]:
        """Of each row and column. A table for all kinds of unit has columns that are another kind's."""
        kept = _without_many_blanks([bool(self.cell(*its)) or self.evaluation.member(*its) in DASHES for its in cells])
        figures = [(self.column(row.table, name), self.cell(row, name)) for row, name in (cells[at] for at in kept)]
        if not any(cell for _, cell in figures):
            return
        words = (["", *plain(column.heading).split(), *plain(cell).split()] for column, cell in figures)
        count = 1 + sum(2 + max(map(len, its)) for its in words) // LETTERS_IN_A_STRIP
        step = -(-len(figures) // count)
        yield from (self.strip(figures[at : at + step]) for at in range(0, len(figures), step))

    def strip(self, figures: Sequence[tuple[Column, Parts]]) -> PrintedTable:
        cells = tuple((Tag("strong", cell),) if cell else self._dash() for _, cell in figures)
        columns = tuple(replace(column, align="center") for column, _ in figures)
        return PrintedTable((), columns, (Line(cells),), role="statistics")

    def is_equipment(self, table: str | None) -> bool:
        """Whether its rows have figures of their own, as weapons do. A rule may have one column besides its text."""
        if not table:
            return False
        return len(described_by(self.evaluation, table)) > (2 if wording_of(self.evaluation, table) else 0)

    def equipment(self, rows: Sequence[RowRef], optional: Sequence[RowRef] = ()) -> Iterator[PrintedTable]:
        """Rows of one table, with their counts and ratings."""
        if not (every := [*rows, *optional]):
            return
        table = every[0].table
        names = [its for its in described_by(self.evaluation, table) if its != wording_of(self.evaluation, table)]
        filled = [any(self.cell(row, name) for row in every) for name in names]
        names = [names[at] for at in _without_many_blanks(filled)]
        # Beside many figures, or beside each other, words would have no room.
        wordy = [name for name in names if not all(self.is_figure(row, name) for row in every)]
        is_long = any(self.is_long(table, its) for its in wordy)
        below = wordy if len(names) > MOST_BESIDE_WORDS or len(wordy) > 1 or is_long else []
        names = [name for name in names if name not in below]
        columns = (Column(self.words(self.name_of_rows(table))), *(self.column(table, its) for its in names))
        lines: list[Line] = []
        for at, row in enumerate(every):
            lines += [Line((self.words(self.labels["by option"]),), is_group=True)] * (at == len(rows))
            lines.append(Line((self.name(row), *self.cells(row, names))))
            if remark := self.joined((self._remark(row, name) for name in below), " · "):
                lines.append(Line((remark,), is_group=True, is_remark=True))
        yield PrintedTable((), columns, tuple(lines), role="equipment")

    def name(self, row: RowRef) -> Parts:
        return self.words(self.evaluation.listed([row]))

    def name_of_rows(self, table: str) -> str:
        its = self.evaluation.rules.tables[table]
        return its.columns["name"].label if "name" in its.columns and its.columns["name"].label != "Name" else its.title

    def cells(self, row: RowRef, columns: Iterable[str]) -> Iterator[Parts]:
        """For a line of a table."""
        for name in columns:
            yield self.cell(row, name) or (() if self.column(row.table, name).align == "left" else self._dash())

    def _dash(self) -> Parts:
        return (Tag("span", self.words("–"), "faint"),)

    def _uncached_cell(self, row: RowRef, rating: str, column: str) -> Parts:
        """`rating` is the row's, which does not count when rows are compared."""
        value, table = self.evaluation.member(row, column), self.evaluation.rules.tables[row.table]
        if value is None or value is False or value in DASHES:
            return ()
        if isinstance(value, str) and self.is_statistic(row.table, column):
            value = _INCHES.sub("″", value)
        parts = tuple(with_breaks(self.lines.cell(value, self.type_of(row.table, column), table.rows[row.index].place)))
        if (sign := SIGNS.get(table.columns[column].unit)) and plain(parts)[-1:].isnumeric():
            parts += self.words(sign)
        is_blank = not plain(parts).strip() and all(isinstance(its, Text) for its in parts)
        return self.marked(row, column, () if is_blank else parts)

    def _column(self, table: str, name: str) -> Column:
        """It is aligned by all the table's rows, and so alike in every block."""
        field, type_ = self.evaluation.rules.tables[table].columns[name], self.type_of(table, name)
        view = ViewColumn(field.label, type_, "" if field.unit in SIGNS else field.unit)
        align: Align = "center" if self.is_statistic(table, name) else "left"
        return Column(heading_of(self.lines, view, self.place), align, over=self.words(field.under))

    def _is_statistic(self, table: str, name: str) -> bool:
        if (kind := self.type_of(table, name).kind) in (Kind.LIST, Kind.PROSE):
            return False
        if kind not in (Kind.TEXT, Kind.ROW):
            return True
        lengths = self._lengths(table, name)  # an odd "see below" does not make sentences of a column
        return lengths[len(lengths) * 4 // 5] <= _USUAL_STATISTIC

    def _uncached_lengths(self, table: str, name: str) -> list[int]:
        """Of the cells that are filled, the longest last."""
        type_, member = self.type_of(table, name), self.evaluation.member
        texts = (plain_value(self.evaluation, member(row, name), type_) for row in self.evaluation.rows(table))
        return sorted(filter(None, map(len, texts))) or [0]

    def _remark(self, row: RowRef, column: str) -> Parts:
        """Keywords and prose speak for themselves."""
        text = self.with_unit(row, column)
        is_plain = not text or self.type_of(row.table, column).kind in (Kind.LIST, Kind.PROSE)
        return text if is_plain else (*self.words(self.label_of(row.table, column) + self.labels["colon"]), *text)


def span_of(evaluation: Evaluation, least: Number, most: Number | None) -> str:
    low, high = (evaluation.write(its, NUMBER) for its in (least, most))
    return low if low == high else f"{low}–{high}" if high else f"{low}+"


def size_of(evaluation: Evaluation, muster: Muster | None, least: Number, most: Number | None) -> str:
    """The author's own word for models has no singular, so it stands first."""
    labels, number = evaluation.rules.about.labels["army"], span_of(evaluation, least, most)
    if muster and muster.word_for_models:
        return muster.word_for_models + labels["colon"] + number
    noun = labels["one models" if most == 1 else "many models"]
    return labels["amount"].replace(" ", "\u00a0").format(number=number, noun=noun)


def _without_many_blanks(filled: Sequence[bool]) -> list[int]:
    """The columns to print. A few blank ones stay, so that one block lines up with the next."""
    has_few = filled.count(False) <= FEW_BLANKS and len(filled) <= FEW_COLUMNS
    return [at for at, is_filled in enumerate(filled) if is_filled or has_few]
