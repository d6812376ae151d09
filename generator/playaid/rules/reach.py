"""What some tables and calculators read, directly or not, and so what their users fill in."""

from collections.abc import Collection, Iterable

from playaid.formula.dependencies import reads
from playaid.formula.tree import Node, Rows, walk
from playaid.formula.types import BOOLEAN, VALUES, Kind, Owner, Symbol
from playaid.rules.evaluation import Evaluation
from playaid.rules.program import origin


class Reach:
    """From tables and calculators by name. An entry table is filled in whole, so all that it reads is reached too."""

    def __init__(self, evaluation: Evaluation, sheets: Iterable[str], formulas: Iterable[Node] = ()) -> None:
        self._evaluation, self._rules, self._program = evaluation, evaluation.rules, evaluation.program
        self._members = self._rules.members()
        self.symbols: set[Symbol] = set()
        self._pending: list[Symbol] = []
        self._whole: dict[str, None] = {}
        for name in sheets:
            self._take_whole(name)
        for node in formulas:
            self._take_formula(node)
        while self._pending:
            if (symbol := self._pending.pop()) not in self.symbols:
                self.symbols.add(symbol)
                self._follow(symbol)

    @property
    def tables(self) -> tuple[str, ...]:
        """Those with rows or cells to fill in: first the ones that were named, in their order."""
        tables, entered = self._rules.tables, {its.owner.name for its in self._entries() if its.owner != VALUES}
        names = (name for name in dict.fromkeys([*self._whole, *tables]) if name in tables)
        return tuple(name for name in names if name in entered or (name in self._whole and tables[name].blank_rows))

    @property
    def values(self) -> tuple[str, ...]:
        """Those to fill in."""
        entries = self._entries()
        return tuple(name for name in self._rules.values if Symbol(VALUES, name) in entries)

    def _entries(self) -> Collection[Symbol]:
        return {symbol for symbol in self.symbols if self._program.fields[symbol].entry}

    def _take_whole(self, name: str) -> None:
        if name in self._whole:
            return
        self._whole[name] = None
        for owner, fields in self._members.items():
            if owner != VALUES and owner.name == name:
                self._pending += [Symbol(owner, its.name) for its in fields.values() if its.is_given or not its.hidden]
                for node in conditions_of(self._evaluation, owner):
                    self._take_formula(node)
        if name in self._rules.tables:
            self._take_rows(name)

    def _take_rows(self, table: str) -> None:
        if (first := origin(self._rules, self._rules.tables[table])).blank_rows:
            self._take_whole(first.name)

    def _take_formula(self, node: Node) -> None:
        self._pending += reads(node, self._program.schema)
        for part in walk(node):
            if isinstance(part, Rows):
                self._take_rows(part.table)

    def _follow(self, symbol: Symbol) -> None:
        self._pending += self._program.graph[symbol]
        if node := self._program.nodes.get(symbol):
            self._take_formula(node)
        type_ = self._program.schema.types[symbol]
        if chosen_from := type_.table or (type_.kind is Kind.ROW and type_.of):
            self._take_rows(chosen_from)
        if symbol.owner.kind == "table":
            self._take_rows(symbol.owner.name)


def conditions_of(evaluation: Evaluation, *owners: Owner) -> list[Node]:
    """Those of their warnings."""
    cautions = (its for its in evaluation.rules.cautions() if its[0] in owners)
    return [node for owner, its in cautions if (node := evaluation.program.try_compile(its.when, owner, BOOLEAN))]
