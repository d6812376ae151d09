"""A workbook in the making: the sheets that a document lists, and all that their formulas turn out to need."""

import re
from collections import Counter, deque
from collections.abc import Callable, Hashable
from typing import Any

from playaid.base.diagnostics import Findings
from playaid.base.spelling import fold
from playaid.documents.workbook.form_sheets import FormSheet, ValueSheet
from playaid.documents.workbook.results import computing
from playaid.documents.workbook.settings import WorkbookSettings
from playaid.documents.workbook.table_remarks import Remarks, anything_entered
from playaid.documents.workbook.table_sheet import TableSheet
from playaid.formula.tree import Node
from playaid.formula.types import VALUES, Owner, RowRef, Symbol
from playaid.render.excel.compiler.context import Blanks, Single
from playaid.render.excel.compiler.expressions import Expression, call_on_many
from playaid.render.excel.compiler.scalars import context_at
from playaid.render.excel.sheets import Origin, Purpose, Sheet, coming_from, current_origin, origin_of
from playaid.rules.evaluation import Evaluation
from playaid.rules.model import Document
from playaid.rules.program import origin

_MAX_SHEET_NAME = 31
_SMALL_TABLE = 20  # such as six players, which is full on purpose
_SCRATCH_COLUMN = 5  # to the right of the guide's text


class Book:
    """`earlier` is a previous layout of the same document, which shows what the sheets need to make room for."""

    def __init__(self, evaluation: Evaluation, document: Document[WorkbookSettings], earlier: "Book | None") -> None:
        self.evaluation, self.labels = evaluation, evaluation.rules.about.labels["workbook"]
        self.needed: frozenset[Symbol] = frozenset(earlier.noted if earlier else ())
        self.noted: set[Symbol] = set(self.needed)
        self.fixed: set[str] = set(earlier.fixed if earlier else ())
        self.sheets: list[Sheet] = []
        self.tables: dict[str, TableSheet] = {}
        self.forms: list[FormSheet] = []
        self.remarks: list[Remarks] = []
        self.value_sheets: dict[bool, ValueSheet] = {}
        self.document, self.findings = document, Findings()
        self.blanks = Blanks(evaluation.program)
        self._pending: deque[tuple[Callable[[], None], Origin]] = deque()
        self.odds: dict[Hashable, Any] = {}
        self._name_counts: dict[str, Counter[str]] = {}
        self.guide = self.new_sheet(self.labels["guide"], "guide")
        self.scratch = Single(self.guide, _SCRATCH_COLUMN)

    @property
    def names(self) -> dict[str, str]:
        return {name: cell for its in self.value_sheets.values() for name, cell in its.names.items()}

    def new_sheet(self, title: str, purpose: Purpose) -> Sheet:
        wanted = " ".join(re.sub(r"[\[\]:*?/\\\"!]", " ", title.replace("'", "’")).split()) or "…"
        taken = {"history", *(fold(sheet.name) for sheet in self.sheets)}
        names = (_sheet_name(wanted, f" {count}" if count > 1 else "") for count in range(1, len(taken) + 2))
        self.sheets.append(Sheet(next(name for name in names if fold(name) not in taken), purpose))
        return self.sheets[-1]

    def later(self, work: Callable[[], None], symbol: Symbol | None = None) -> None:
        its = origin_of(symbol, self.evaluation.program.fields[symbol]) if symbol else current_origin.get()
        self._pending.append((work, its or Origin(self.document.id, self.document.place)))

    def settle(self) -> None:
        """Gives every cell its formula. One that cannot be compiled does not hide the next."""
        while self._pending:
            work, its = self._pending.popleft()
            with self.findings.catching(its.place), coming_from(its):
                work()

    def table(self, name: str, *, is_listed: bool = False) -> TableSheet:
        if name not in self.tables:
            table = self.evaluation.rules.tables[name]
            entries = (Symbol(Owner("table", name), its.name) for its in table.columns.values() if its.entry)
            is_played = is_listed or table.blank_rows > 0 or not self.needed.isdisjoint(entries)
            sort = next((column.name for its, column in self.document.settings.sorts if its.name == name), None)
            with coming_from(Origin(name, table.place)):
                self.tables[name] = TableSheet(self, table, is_played=is_played, sort=sort)
                self.later(lambda: self.remarks.append(Remarks(self.tables[name])))
            army = self.evaluation.rules.armies.get(name)
            if army and self.evaluation.rows(army.derived("limits")):
                self.table(army.derived("limits"), is_listed=True)
        return self.tables[name]

    def value(self, name: str) -> Expression:
        rules, symbol = self.evaluation.rules, Symbol(VALUES, name)
        if name in rules.derived and not rules.values[name].entry:  # it is not for people to see
            with coming_from(origin_of(symbol, rules.values[name])):
                formula = computing(self, context_at(self, self.scratch, {}), symbol)
                return Expression(self.scratch.hidden(formula), may_be_failed=True)
        return self._value_sheet(name).value(name)

    def _value_sheet(self, name: str) -> ValueSheet:
        is_entry = self.evaluation.rules.values[name].entry
        if is_entry not in self.value_sheets:
            self.value_sheets[is_entry] = ValueSheet(self, of_entries=is_entry)
        return self.value_sheets[is_entry]

    def dice_sheet(self) -> Sheet:
        return self.new_sheet(self.labels["dice"], "hidden")

    def size_of(self, table: str) -> int:
        """An entry table that is nearly full gets a quarter more rows."""
        first = origin(self.evaluation.rules, self.evaluation.rules.tables[table])
        is_tight = first.blank_rows and len(first.rows) > max(_SMALL_TABLE, 0.9 * first.blank_rows)
        return max(first.blank_rows, len(first.rows) * 5 // 4 if is_tight else len(first.rows))

    def once_entered(self, node: Node) -> str | None:
        rules, (symbols, names) = self.evaluation.rules, self.evaluation.program.sources(node)
        entries = sorted(symbol for symbol in symbols if self.evaluation.program.fields[symbol].entry)
        firsts = (origin(rules, rules.tables[name]) for name in names)
        tables = {first.name for first in firsts if first.blank_rows}
        tables |= {symbol.owner.name for symbol in entries if symbol.owner != VALUES}
        tests = [anything_entered(self.table(name)) for name in sorted(tables)]
        tests += [self._value_sheet(its.name).is_entered(its.name) for its in entries if its.owner == VALUES]
        return self.scratch.hidden(call_on_many("OR", tests)) if tests else None

    def label_of(self, row: RowRef) -> str:
        evaluation, keys = self.evaluation, self.evaluation.rules.tables[row.table].keys
        if row.table not in self._name_counts:
            self._name_counts[row.table] = Counter(fold(evaluation.name_of(its)) for its in evaluation.rows(row.table))
        name = " ".join(evaluation.name_of(row).split())
        return f"{name} ({keys.keys[row.index]})" if keys and self._name_counts[row.table][fold(name)] > 1 else name


def _sheet_name(name: str, ending: str) -> str:
    room = _MAX_SHEET_NAME - len(ending)
    while len(name.encode("utf-16-le")) > 2 * room:
        name = name[:-2].rstrip() + "…"
    return name + ending
