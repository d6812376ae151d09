"""Where play stands: the results that need no input, and the tables, ranked as their workbook ranks them."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from functools import partial

from playaid.base.diagnostics import AlreadyReported, Mistake
from playaid.base.spelling import slug
from playaid.content.model import Part, Tag
from playaid.content.tables import printed_table
from playaid.formula.tree import Tabulation, Variable
from playaid.formula.types import VALUES, Owner, RowRef, Symbol, Value, View, ViewRow
from playaid.rules.model import Calculator, Table
from playaid.site.campaign.wording import ROWS_ON_A_PAGE, SEARCHED_ROWS, Leaf, Wording

_LEADERS = 3


def value_facts(words: Wording, names: Sequence[str]) -> Iterator[Tag]:
    for name in names:
        if amount := words.amount(Symbol(VALUES, name), words.edition.value(name)):
            yield words.fact(words.edition.rules.values[name].full_label, amount, "li")


def result_facts(words: Wording, calculator: Calculator) -> Iterator[Tag]:
    """A result that waits for an entry is left out."""
    call = words.edition.call(calculator.name, {})
    for name, output in calculator.outputs.items():
        with suppress(Mistake, AlreadyReported):
            symbol = Symbol(Owner("calculator", calculator.name), name)
            if not output.hidden and (amount := words.amount(symbol, words.edition.member(call, name))):
                yield words.fact(output.full_label, amount, "li")


class Standings:
    def __init__(self, words: Wording, table: Table, sort: str | None) -> None:
        self._words, self._edition, self._table, self._sort = words, words.edition, table, sort
        self._rows = list(self._edition.rows(table.name))
        if sort:  # as in the workbook, a blank counts as 0, and rows that tie keep their order
            self._rows.sort(key=lambda row: _or_blank(partial(self._edition.member, row, sort)) or 0)

    def pages(self, front: str, name_for: Callable[[str], str]) -> tuple[list[Part], list[Leaf]]:
        """What the page `front` shows, and the pages for any rows that it has no room for."""
        words, table, stem = self._words, self._table, slug(self._table.name)
        first, *others = (self._rows[at : at + ROWS_ON_A_PAGE] for at in range(0, len(self._rows), ROWS_ON_A_PAGE))
        leaves, links, way = [], [], words.buttons([words.link(words.labels["campaign"], front)], "leaves")
        for at, rows in enumerate(others, 1):
            span = words.between(str(at * ROWS_ON_A_PAGE + 1), str(at * ROWS_ON_A_PAGE + len(rows)))
            title = table.title + words.labels["colon"] + span
            is_searched = at * ROWS_ON_A_PAGE < SEARCHED_ROWS
            leaves.append(Leaf(name_for(f"{stem}-{at + 1}"), title, (*way, *self._parts(rows)), is_searched))
            links.append(words.link(span, leaves[-1].name))
        # The help of a table that is typed in tells how to do that.
        lead = [words.tag("p", table.help, "byline")] if self._sort and table.help else []
        heading = words.heading(table.title, f"table-{stem}")
        return [heading, *lead, *self._parts(first), *words.buttons(links, "leaves")], leaves

    def leaders(self) -> Iterator[Tag]:
        """The first few, each with the number that ranks it."""
        if not self._sort or not self._table.keys:
            return
        words, symbol = self._words, Symbol(Owner("table", self._table.name), self._sort)
        for row in self._rows[:_LEADERS]:
            is_told = not self._table.columns[self._sort].hidden and self._edition.is_computed(row, self._sort)
            rank = words.amount(symbol, self._edition.member(row, self._sort)) if is_told else ()
            name = words.tag("span", self._edition.name_of(row))
            yield Tag("li", words.spaced([Tag("b", rank), name] if rank else [name]))

    def _parts(self, rows: Sequence[RowRef]) -> list[Part]:
        words, edition, node = self._words, self._edition, self._edition.program.view_of(self._table.name)
        assert isinstance(node, Tabulation) and isinstance(node.rows.item, Variable)
        variable = node.rows.item.name

        def cells(row: RowRef) -> tuple[Value, ...]:
            here = {variable: row}
            return tuple(_or_blank(partial(edition.evaluator.run, its, here)) for its in node.cells)

        view = View("", node.columns, tuple(ViewRow(cells(row), row) for row in rows), shown=node.shown)
        warnings = (its for row in rows for its in words.warnings(row, edition.name_of(row)))
        return [printed_table(words.lines, view, self._table, self._table.place), *warnings]


def _or_blank(work_out: Callable[[], Value]) -> Value:
    """Any other mistake has stopped the site, so this one only waits for an entry."""
    try:
        return work_out()
    except (Mistake, AlreadyReported):
        return None
