"""Which of a rule set's tables, results, charts and figures tell of a campaign."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

from playaid.build.editions import Editions
from playaid.documents.kind import Curves, Tracker
from playaid.figures.drawing import formulas_of
from playaid.formula.dependencies import Reach
from playaid.formula.tree import Node
from playaid.formula.types import VALUES, Kind, Owner, Symbol
from playaid.rules.evaluation import Evaluation
from playaid.rules.figures import FigurePlan
from playaid.rules.model import Calculator, Table
from playaid.rules.program import origin
from playaid.site.tools.shelves import Shelf, shelves_of


@dataclass(frozen=True)
class Scope:
    """One workbook's share of the entries, or one army's."""

    shelf: Shelf

    @property
    def edition(self) -> Evaluation:
        return self.shelf.edition

    @property
    def charts(self) -> Sequence[Curves]:
        return self.shelf.tracker.charts if self.shelf.tracker else ()

    def sort_of(self, table: Table) -> str | None:
        return self.shelf.tracker.sorts.get(table.name) if self.shelf.tracker else None

    @property
    def journals(self) -> list[Table]:
        return [table for table in self._tables if self._is_journal(table)]

    @property
    def tables(self) -> list[Table]:
        """Standings first, then other results, then what was typed, unless it is only the names of those rows."""
        others = [table for table in self._tables if table.rows and not self._is_journal(table)]
        named = {origin(self.edition.rules, table).name for table in others if table.source}
        wanted = (its for its in others if its.name not in named or len(its.columns) > 1 or its.warnings)
        return sorted(wanted, key=lambda table: (not self.sort_of(table), table.blank_rows > 0))

    @property
    def calculators(self) -> list[Calculator]:
        """Those that need no input, such as "the state of the campaign". The others are forms."""
        listed = filter(None, map(self.edition.rules.calculators.get, self._sheets))
        return [
            its
            for its in listed
            if not its.inputs and self._is_read_by(self._nodes(Owner("calculator", its.name), its.outputs))
        ]

    @property
    def values(self) -> list[str]:
        entered = entered_in(self.edition)
        return [name for name in self.shelf.values if name in entered and not self.edition.rules.values[name].hidden]

    @property
    def figures(self) -> list[FigurePlan]:
        rules, program = self.edition.rules, self.edition.program

        def nodes(figure: FigurePlan) -> Iterator[Node | None]:
            yield from (program.try_compile(*use) for use in formulas_of(figure, rules.tables))

        return [
            figure
            for figure in rules.figures.values()
            if any(self._has_entered_rows(part.each) for part in figure.parts() if part.each)
            or self._is_read_by(nodes(figure))
        ]

    @property
    def _sheets(self) -> list[str]:
        return list(dict.fromkeys([*(self.shelf.tracker.sheets if self.shelf.tracker else ()), *self.shelf.tables]))

    @cached_property
    def _tables(self) -> list[Table]:
        """A sheet that only repeats the rules is no news."""
        listed = filter(None, map(self.edition.rules.own_tables().get, self._sheets))
        return [
            table
            for table in listed
            if table.name in self.shelf.tables
            or self._has_entered_rows(table.name)
            or self._is_read_by(self._nodes(Owner("table", table.name), table.columns))
        ]

    def _is_journal(self, table: Table) -> bool:
        """Its rows are events, and not things such as units or rooms: they have a turn, a date or a running total."""
        program, symbols = self.edition.program, [Symbol(Owner("table", table.name), its) for its in table.columns]
        if table.turn or not table.blank_rows or table.source or table.key or table.name in self.edition.rules.armies:
            return bool(table.turn)
        return any(
            program.schema.types[its].kind is Kind.DATE or Reach.EARLIER_ROW in program.graph[its].values()
            for its in symbols
        )

    def _has_entered_rows(self, table: str) -> bool:
        first = origin(self.edition.rules, self.edition.rules.tables[table])
        return first.blank_rows > 0 and first.name in self.shelf.tables

    def _nodes(self, owner: Owner, names: Iterable[str]) -> Iterator[Node | None]:
        return (self.edition.program.nodes.get(Symbol(owner, name)) for name in names)

    def _is_read_by(self, nodes: Iterable[Node | None]) -> bool:
        """Whether any of these formulas reads what this workbook is filled in with."""
        program, shelf = self.edition.program, self.shelf
        for symbols, tables in map(program.sources, filter(None, nodes)):
            typed = (its for its in symbols if program.fields[its].entry)
            if any(map(self._has_entered_rows, tables)) or any(
                its.name in shelf.values if its.owner == VALUES else its.owner.name in shelf.tables for its in typed
            ):
                return True
        return False


def scopes_of(editions: Editions) -> list[Scope]:
    """The workbook that was filled in. CSV files name none, so they get the fewest that hold all their entries."""
    shelves, named = shelves_of(editions), editions.entries.document if editions.entries else ""
    chosen = [shelf for shelf in shelves if shelf.id == named]

    def not_held(edition: Evaluation) -> set[str]:
        return entered_in(edition) - {name for its in chosen for name in (*its.tables, *its.values)}

    def gain(shelf: Shelf) -> tuple[int, int, bool]:
        entered = not_held(shelf.edition)
        has_turns = any(shelf.edition.rules.tables[name].turn for name in shelf.tables)
        return len(entered & set(shelf.tables)), len(entered & set(shelf.values)), has_turns

    while (best := max(shelves, key=gain, default=None)) and (any(gain(best)[:2]) or not chosen):
        chosen.append(best)
    if rest := not_held(editions.played):
        chosen.append(_without_workbook(editions.played, rest))
    return list(map(Scope, chosen))


def _without_workbook(edition: Evaluation, entered: Collection[str]) -> Shelf:
    """As if one listed every table and calculator. It has no page, since there is no app for it."""
    rules = edition.rules
    tables, values = (tuple(name for name in its if name in entered) for its in (rules.tables, rules.values))
    return Shelf(
        "", "", edition, "", tables, values, Tracker((*rules.tables, *rules.calculators), {}, (), tables, values)
    )


def entered_in(edition: Evaluation) -> set[str]:
    """The tables and values in which something is filled in."""
    rules = edition.rules
    tables = {name for name, table in rules.tables.items() if any(row.is_entered for row in table.rows)}
    return tables | {name for name, cell in rules.value_cells.items() if cell.is_entered}
