"""A journal, turn by turn: the latest on the campaign's page, and all of it on pages of a bounded length."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from datetime import date
from fractions import Fraction
from itertools import accumulate

from playaid.base.spelling import slug
from playaid.content.model import Part, Tag
from playaid.formula.types import Kind, Owner, RowRef, Symbol, Value
from playaid.rules.model import Field, Table
from playaid.site.campaign.wording import ROWS_ON_A_PAGE, SEARCHED_ROWS, Leaf, Wording

_LATEST_ROWS = 40
_IN_HEADLINE = 3


@dataclass(frozen=True)
class _Stretch:
    """A turn or, of one that fills a page, a part. In a journal without turns, one row."""

    turn: str
    anchor: str
    rows: Sequence[RowRef]


class Journal:
    def __init__(self, words: Wording, table: Table) -> None:
        self._words, self._edition, self.table = words, words.edition, table
        self._owner = Owner("table", table.name)
        self._label = _label_of_turns(words, table.columns[table.turn]) if table.turn else ""
        columns = (its for its in table.columns.values() if its.name != table.turn and its.full_label != self._label)
        shown = [its for its in columns if not its.hidden]
        self._headline = [its for its in shown if self._says_what_happened(its)][:_IN_HEADLINE]
        self._typed = [its for its in shown if its.is_given and its not in self._headline]
        self._results = [its for its in shown if not its.is_given]
        self._stretches = list(self._in_order_of_play())

    @property
    def latest_turn(self) -> tuple[str, str] | None:
        """What a turn is called, and which it is."""
        return (self._label, self._stretches[-1].turn) if self._label and self._stretches else None

    def pages(self, front: str, name_for: Callable[[str], str]) -> tuple[list[Part], list[Leaf]]:
        """What the page `front` shows, and the others. Those fill from the first turn, so a link to one lasts."""
        words, newest_first = self._words, self._stretches[::-1]
        totals = accumulate(len(its.rows) for its in newest_first)
        latest = newest_first[: max(1, sum(total <= _LATEST_ROWS for total in totals))]
        if len(latest) >= len(newest_first):
            return self._parts(latest, depth=2), []
        batches = self._batches()
        names = [name_for(f"{slug(self.table.name)}-{at}") for at in range(1, len(batches) + 1)]
        spans = [f"{self._label} {words.between(its[0].turn, its[-1].turn)}".strip() for its in batches]
        leaves, later_rows = [], len(self.table.rows)
        for at, batch in enumerate(batches):
            near = [words.link(spans[its], names[its]) for its in (at + 1, at - 1) if 0 <= its < len(batches)]
            way = words.buttons([words.link(words.labels["campaign"], front), *near], "leaves")
            title, parts = self.table.title + words.labels["colon"] + spans[at], self._parts(batch[::-1], depth=1)
            later_rows -= sum(len(its.rows) for its in batch)
            leaves.append(Leaf(names[at], title, (*way, *parts, *way), later_rows < SEARCHED_ROWS))
        heading = words.heading(words.labels["from the start"], f"all-{slug(self.table.name)}", 2)
        links = words.buttons(list(map(words.link, spans, names))[::-1], "leaves")
        return [*self._parts(latest, depth=2), heading, *links], leaves

    def _says_what_happened(self, column: Field) -> bool:
        """Every row has it, and it needs no label: who, and what they did."""
        kind = self._edition.schema.column_type(self.table.name, column.name).kind
        return column.is_given and not column.optional and kind in (Kind.ROW, Kind.TEXT, Kind.DATE)

    def _in_order_of_play(self) -> Iterator[_Stretch]:
        rows, column = self._edition.rows(self.table.name), self.table.turn
        if not column:
            yield from (_Stretch(str(row.index + 1), "", [row]) for row in rows)
            return
        turns: dict[Value, list[RowRef]] = {}
        turn = None
        for row in rows:  # a blank stands for the turn of the row above
            turn = turn if (own := self._cell(row, column)) in (None, "") else own
            turns.setdefault(turn, []).append(row)
        order = list(turns)
        if all(isinstance(its, int | Fraction | date | None) for its in turns):
            order.sort(key=lambda its: (its is not None, its))
        type_ = self._edition.schema.column_type(self.table.name, column)
        for at, turn in enumerate(order, 1):
            written = self._edition.write(turn, type_) or "–"
            anchor = f"turn-{slug(self.table.name)}-{turn if isinstance(turn, int) else f'n{at}'}"
            for start in range(0, len(turns[turn]), ROWS_ON_A_PAGE):
                yield _Stretch(written, anchor, turns[turn][start : start + ROWS_ON_A_PAGE])

    def _batches(self) -> list[list[_Stretch]]:
        batches: list[list[_Stretch]] = []
        room = 0
        for stretch in self._stretches:
            if len(stretch.rows) > room:
                batches.append([])
                room = ROWS_ON_A_PAGE
            batches[-1].append(stretch)
            room -= len(stretch.rows)
        return batches

    def _parts(self, stretches: Sequence[_Stretch], depth: int) -> list[Part]:
        if not self._label:
            return [Tag("ul", tuple(self._row(row) for its in stretches for row in its.rows), "deeds")]
        return [
            part
            for its in stretches
            for part in (
                self._words.heading(f"{self._label} {its.turn}", its.anchor, depth),
                Tag("ul", tuple(map(self._row, its.rows)), "deeds"),
            )
        ]

    def _row(self, row: RowRef) -> Tag:
        words = self._words
        named = (words.amount(Symbol(self._owner, its.name), self._cell(row, its.name)) for its in self._headline)
        headline = words.spaced((Tag("span", its) for its in named if its), " · ")
        typed = [its for its in self._typed if not self._only_repeats_a_result(row, its)]
        lines = (
            (headline, "deed"),
            (words.spaced(self._facts(row, typed)), "deed-cells"),
            (words.spaced(self._facts(row, self._results)), "deed-cells deed-results"),
        )
        said = [Tag("p", parts, role) for parts, role in lines if parts] or [words.tag("p", "–")]
        return Tag("li", (*said, *words.warnings(row)))

    def _only_repeats_a_result(self, row: RowRef, column: Field) -> bool:
        """A cell that is left to its formula is often shown again, as it then stands."""
        if not column.formula or self.table.rows[row.index].cells[column.name].value is not None:
            return False
        return any(self._cell(row, its.name) == self._cell(row, column.name) for its in self._results)

    def _facts(self, row: RowRef, columns: Sequence[Field]) -> Iterator[Part]:
        """Blanks, boxes without a tick and changes of nothing are left out."""
        for column in columns:
            symbol, value = Symbol(self._owner, column.name), self._cell(row, column.name)
            is_no_change = value == 0 and not column.is_given and self._edition.schema.types[symbol].style == "signed"
            if value is not False and not is_no_change and (amount := self._words.amount(symbol, value)):
                yield self._words.fact(column.full_label, amount)

    def _cell(self, row: RowRef, column: str) -> Value:
        return self._edition.member(row, column) if self._edition.is_computed(row, column) else None


def _label_of_turns(words: Wording, column: Field) -> str:
    """Where the turn follows by itself, its column's label tells when to type one."""
    return words.labels["turn"] if column.name == "turn" and column.is_given and column.formula else column.label
