"""Formulas under rules that change from a turn.

What an earlier turn reads differently gets a hidden copy, such as `wage@6` for the wage before turn 6. A formula of
an entry table then chooses, by its row's turn, between itself and its earlier forms, which read those copies.
Both the evaluator and the workbook's compiler thus meet nothing but ordinary formulas.
"""

from collections import deque
from collections.abc import Sequence
from dataclasses import replace
from functools import cache
from itertools import pairwise

from playaid.base.diagnostics import Findings
from playaid.formula import operations, tree
from playaid.formula.dependencies import Reach, reads
from playaid.formula.tree import CURRENT, Node
from playaid.formula.types import BOOLEAN, NUMBER, VALUES, Kind, Owner, Symbol, Type
from playaid.rules.model import Caution, Cell, RuleSet
from playaid.rules.opening_balances import check_opening_balances
from playaid.rules.past import IN_PLAY, Past, copy_of, with_copies
from playaid.rules.phrases import WordedProgram
from playaid.rules.program import Bounds, Use
from playaid.rules.prose import Formula, Insert, pieces_in

_NO_MINIMUM, _NO_MAXIMUM = (tree.Constant(NUMBER, "no limit", far) for far in (-(10**15), 10**15))


class DatedProgram(WordedProgram):
    """Periods are numbered from the oldest. The one after the last of `rules.past` is the present."""

    def __init__(self, rules: RuleSet, findings: Findings) -> None:
        self._by_turn: dict[Use, Node | None] = {}
        self._bounds_in_force: dict[Symbol, Bounds] = {}
        self.copies: dict[Symbol, tuple[Symbol, int]] = {}  # what each is a copy of, and for which period
        super().__init__(rules, findings)
        self.with_past = rules  # with the copies among its values, columns and calculators
        self.as_written = {symbol: [node] for symbol, node in self.nodes.items() if node}
        if rules.past:
            self._date()

    def try_compile(self, formula: Formula, owner: Owner = VALUES, wanted: Type | None = None) -> Node | None:
        if (formula, owner, wanted) in self._by_turn:
            return self._by_turn[formula, owner, wanted]
        return super().try_compile(formula, owner._replace(name=owner.name.partition("@")[0]), wanted)

    def bounds_in_force(self, symbol: Symbol) -> Bounds:
        """Unlike `bounds`, these may depend on the row."""
        return self._bounds_in_force.get(symbol) or self.bounds(symbol)

    def _date(self) -> None:
        self._past = Past(self.rules, self)
        self._pending: deque[Symbol] = deque()
        self._cells: dict[Symbol, tuple[Cell, ...]] = {}
        self._rewritten: dict[tuple[Node, int], Node] = {}
        self._past.check_turns(self.findings)
        check_opening_balances(self._past, self.findings)
        warnings = {name: self._date_table(name) for name, table in self.rules.tables.items() if table.turn}
        while self._pending:
            self._fill_copy(self._pending.popleft())
        for symbol, nodes in self._past.earlier_trees().items():
            self.as_written.setdefault(symbol, []).extend(nodes)
        copies = {copy: self.fields[copy] for copy in self.copies}
        self.with_past = with_copies(self.rules, copies, self._cells, warnings)
        self.put_in_order()

    def _reads(self, symbol: Symbol) -> dict[Symbol, Reach]:
        node, bounds = self.nodes.get(symbol), self._bounds_in_force.get(symbol)
        found = {} if bounds else super()._reads(symbol)
        for part in filter(None, (node, *bounds) if bounds else ()):
            found |= {its: max(reach, found.get(its, reach)) for its, reach in reads(part, self.schema).items()}
        # A result that is kept in a cell may be that of any period.
        parts = tree.walk(node) if node and self.copies else ()
        kept = {its.symbol for its in parts if isinstance(its, tree.Member) and _is_of_kept_result(its)}
        return found | {copy: Reach.ANYWHERE for copy, (its, _) in self.copies.items() if its in kept}

    def _date_table(self, name: str) -> tuple[Caution, ...]:
        """Returns the warnings of all periods."""
        past, table, owner = self._past, self.rules.tables[name], Owner("table", name)
        for symbol in (Symbol(owner, column) for column in table.columns if column != table.turn):
            if self.nodes.get(symbol):
                self.nodes[symbol] = self._chosen(owner, past.trees(symbol))
            lows, highs = zip(*past.bounds(symbol), strict=True)
            low, high = (
                self._chosen(owner, [its or far for its in ends]) if any(ends) else None
                for ends, far in ((lows, _NO_MINIMUM), (highs, _NO_MAXIMUM))
            )
            if (low, high) != self.bounds(symbol):
                self._bounds_in_force[symbol] = low, high
        in_force = [{its.when for its in cautions} for cautions in past.warnings(name)]
        cautions = {its.when: its for cautions in reversed(past.warnings(name)) for its in cautions}
        cautions |= {its.when: its for its in table.warnings}
        for when, caution in cautions.items():
            if condition := self.try_compile(when, owner, BOOLEAN):
                never = tree.Constant(BOOLEAN, "False", False)
                trees = [condition if when in whens else never for whens in in_force]
                self._by_turn[when, owner, BOOLEAN] = self._chosen(owner, trees)
            for insert in (its for its in pieces_in(caution.say.pieces) if isinstance(its, Insert)):
                node = self.try_compile(insert.formula, owner)
                self._by_turn[insert.formula, owner, None] = self._chosen(owner, [node] * len(in_force))
        return tuple(cautions.values())

    def _chosen(self, owner: Owner, trees: Sequence[Node | None]) -> Node | None:
        """One formula that is, for each row, that of its period."""
        forms = [self._as_in(its, period) for period, its in enumerate(trees) if its]
        if len(forms) < len(trees):
            return None
        chosen, table = forms[0], self.rules.tables[owner.name]
        for period, (older, newer) in enumerate(pairwise(forms)):
            if older is not newer:
                formula = Formula(f"{table.turn} >= {self.rules.past[period].end}", table.place)
                if not (test := self.try_compile(formula, owner, BOOLEAN)):
                    return None
                type_ = forms[-1].type if forms[-1].type.kind is not Kind.BLANK else older.type
                chosen = tree.Choice(type_, forms[-1].text, test, newer, chosen)
        if chosen is not trees[-1] and trees[-1] in self.schema.places:
            self.schema.places[chosen] = self.schema.places[trees[-1]]
        return chosen

    def _as_in(self, node: Node, period: int) -> Node:
        """The formula as a row of that period works it out. It is the next period's, if they read the same."""
        if period == len(self.rules.past) or isinstance(node, tree.Constant):
            return node
        if (node, period) not in self._rewritten:
            is_own = self._past.differs(node, period)
            self._rewritten[node, period] = self._rewrite(node, period) if is_own else self._as_in(node, period + 1)
        return self._rewritten[node, period]

    def _rewrite(self, root: Node, period: int, of_call: Owner | None = None) -> Node:
        """`of_call` is the copy of a calculator to which the formula belongs."""

        @cache
        def rewritten(node: Node) -> Node:
            if isinstance(node, tree.Constant):
                return node
            made = tree.with_children(node, rewritten)
            if isinstance(node, tree.Selection) and isinstance(node.source, tree.Rows):
                conditions = (*self._in_play(node.source, node.variable, period), *map(rewritten, node.conditions))
                made = replace(node, conditions=conditions, item=rewritten(node.item))
            return self._repointed(made, period, of_call)

        return rewritten(root)

    def _repointed(self, node: Node, period: int, of_call: Owner | None) -> Node:
        match node:
            case tree.Variable(name=name) if name == CURRENT and of_call:
                return replace(node, type=of_call.type)
            case tree.Invoke():
                return replace(node, type=self._calculator(node.type.of, period).type)
            case tree.Member() if node.symbol.owner.kind == "calculator":
                return replace(node, symbol=Symbol(Owner.of(node.target.type), node.symbol.name))
            case tree.NamedValue() | tree.Member():
                return replace(node, symbol=self._version(node.symbol, period))
            case tree.Apply() if node.function.name == operations.LOOKUP:
                column = self._version(Symbol(Owner.of(node.type), node.function.column), period).name
                return replace(node, function=operations.roll_lookup(node.type.of, column))
            case tree.Rows() if node.type.item and (tests := self._in_play(node, "@row", period)):
                row = tree.Variable(node.type.item, "row", "@row")
                return tree.Selection(node.type, node.text, row.name, node, tests, row)
        return node

    def _in_play(self, rows: tree.Rows, variable: str, period: int) -> tuple[Node, ...]:
        """The test that leaves out rows which a later period adds."""
        symbol = Symbol(Owner("table", rows.table), IN_PLAY)
        if (held := self._version(symbol, period)) == symbol or not rows.type.item:
            return ()
        return (tree.Member(BOOLEAN, "in play", tree.Variable(rows.type.item, variable, variable), held),)

    def _version(self, symbol: Symbol, period: int) -> Symbol:
        """The value or column itself, or the copy that this period reads."""
        if (first := self._past.first_difference(symbol, period)) is None:
            return symbol
        copy = symbol._replace(name=copy_of(symbol.name, self.rules.past[first].end))
        if copy not in self.copies:
            self._past.require_copyable(symbol, first, self.findings)
            self._declare(copy, symbol, first)
        return copy

    def _calculator(self, name: str, period: int) -> Owner:
        owner = Owner("calculator", name)
        members = [Symbol(owner, its) for its in self.schema.members[owner]]
        firsts = [first for its in members if (first := self._past.first_difference(its, period)) is not None]
        if not firsts:
            return owner
        copy = Owner("calculator", copy_of(name, self.rules.past[min(firsts)].end))
        if copy.name not in self.schema.calculators:
            self.schema.calculators[copy.name] = self.schema.calculators[name]
            for symbol in members:
                self._declare(Symbol(copy, symbol.name), symbol, min(firsts))
        return copy

    def _declare(self, copy: Symbol, symbol: Symbol, period: int) -> None:
        self.copies[copy], self._cells[copy] = (symbol, period), self._past.cells(symbol, period)
        field, is_changed = self._past.field(symbol, period), symbol in self.rules.past[period].fields
        self.fields[copy] = replace(field, name=copy.name, hidden=field.hidden or not (field.is_given or is_changed))
        self._types[copy] = BOOLEAN if symbol.name == IN_PLAY else self._types[symbol]
        self._pending.append(copy)

    def _fill_copy(self, copy: Symbol) -> None:
        symbol, period = self.copies[copy]
        if symbol.name == IN_PLAY:
            return
        if self.fields[copy].formula:
            node, of_call = self._past.trees(symbol)[period], copy.owner if copy.owner != symbol.owner else None
            self.nodes[copy] = node and self._rewrite(node, period, of_call)
        low, high = (end and self._as_in(end, period) for end in self._past.bounds(symbol)[period])
        self._bounds_in_force[copy] = low, high


def _is_of_kept_result(node: tree.Member) -> bool:
    is_own = isinstance(node.target, tree.Variable) and node.target.name == CURRENT
    return node.symbol.owner.kind == "calculator" and not is_own and not isinstance(node.target, tree.Invoke)
