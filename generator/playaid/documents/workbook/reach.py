"""What a workbook's sheets read, directly or not, and so what its users fill in."""

from collections.abc import Collection, Iterable

from playaid.documents.workbook.settings import WorkbookSettings, sheets_of
from playaid.formula.dependencies import reads
from playaid.formula.tree import Node, Rows, walk
from playaid.formula.types import BOOLEAN, VALUES, Kind, Owner, Symbol
from playaid.rules.evaluation import Evaluation
from playaid.rules.program import origin


class Reach:
    """From tables and calculators by name. An entry table is filled in whole, so all that it reads is reached too."""

    def __init__(self, evaluation: Evaluation, sheets: Iterable[str], formulas: Iterable[Node] = ()) -> None:
        self._rules, self._program = evaluation.rules, evaluation.program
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
        for kind, held in (("table", self._rules.tables), ("calculator", self._rules.calculators)):
            if name in held:
                owner = Owner(kind, name)
                fields = ((Symbol(owner, its), field) for its, field in self._rules.members()[owner].items())
                self._pending += [symbol for symbol, field in fields if field.is_given or not field.hidden]
                for node in filter(
                    None, (self._program.try_compile(its.when, owner, BOOLEAN) for its in held[name].warnings)
                ):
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


def reach_of(evaluation: Evaluation, settings: WorkbookSettings) -> Reach:
    charts = [its.calculator.name for its in settings.charts]
    ends = (evaluation.program.try_compile(*use) for chart in settings.charts for use in chart.formulas())
    return Reach(evaluation, [*sheets_of(evaluation, settings), *charts], filter(None, ends))


def values_no_workbook_reads(evaluation: Evaluation) -> list[str]:
    """Those to fill in, such as a name on a printed sheet. Every workbook offers them."""
    books = (its.settings for its in evaluation.rules.documents.values() if isinstance(its.settings, WorkbookSettings))
    read = {name for settings in books for name in reach_of(evaluation, settings).values}
    return [name for name, field in evaluation.rules.own_values().items() if field.entry and name not in read]
