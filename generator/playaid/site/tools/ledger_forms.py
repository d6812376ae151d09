"""What an entry table's formulas tell of how its rows are filled in, so that its form can be short."""

from collections.abc import Iterator, Sequence

from playaid.formula.tree import CURRENT, Member, Node, Rows, Variable, walk
from playaid.formula.types import Kind, Owner, Symbol, Type
from playaid.rules.evaluation import Evaluation
from playaid.rules.model import Field, Table
from playaid.rules.program import origin
from playaid.rules.reach import Reach, conditions_of
from playaid.site.tools.formula_data import Data, lean

_MOST_FIGURES = 2  # on one choice
_MAY_BE_BLANK = (Kind.TEXT, Kind.PROSE, Kind.BOOLEAN, Kind.LIST)
_RARER = 4  # times fewer blank rows than the longest table


class Forms:
    """`filled` are a workbook's tables to fill in, in its order; `standings` those that it works out from them."""

    def __init__(self, edition: Evaluation, filled: Sequence[str], standings: Sequence[str]) -> None:
        self._edition, self._rules, self._program = edition, edition.rules, edition.program
        self._entry_tables = [table for name in filled if (table := self._rules.tables[name]).blank_rows]
        self._standings = [table for name in standings if (table := self._rules.tables[name]).source]
        formulas = [*filter(None, self._program.nodes.values()), *conditions_of(edition, *self._rules.members())]
        members = (part for node in formulas for part in walk(node) if isinstance(part, Member))
        self._read_by_other_rows = {its.symbol for its in members if not _is_own(its)}

    def is_set_up(self, name: str) -> bool:
        """Whether it lists who or what takes part, for another entry table to name."""
        table = self._rules.tables[name]
        others = (its for its in self._entry_tables if its is not table)
        named = (self._type(its, field).table or self._type(its, field).of for its in others for field in _given(its))
        return not table.turn and any(table is self._listing(its) for its in named if its in self._rules.tables)

    def is_occasional(self, name: str) -> bool:
        """An author gives a table room for as many rows as it is likely to get."""
        return self._rules.tables[name].blank_rows * _RARER < max(its.blank_rows for its in self._entry_tables)

    def plan(self, name: str) -> Data:
        """Read by ledger/draft.js and ledger/form.js."""
        table = self._rules.tables[name]
        echoes = self._echoes(table)
        computed = [its for its in table.columns.values() if not its.is_given]
        results = [its for its in computed if not its.hidden and its not in echoes.values()]
        choices = [its for its in _given(table) if self._type(table, its).kind is Kind.ROW and not _may_be_blank(its)]
        parties = [its for its in choices if its.name != table.key and self._listing(self._type(table, its).of)]
        deed = next((its for its in reversed(choices) if its not in parties and its.name != table.key), None)
        # A second choice among the same parties is an opponent. Carried too, it would let one tap repeat the row.
        firsts = {self._type(table, its).of: its for its in reversed(parties)}.values()
        repeated = [its for its in choices if its in firsts or its not in parties]
        repeated += (its for its in _given(table) if self._type(table, its).kind is Kind.DATE)
        needed = [its for its in _given(table) if self._is_required(table, its)]
        is_one_number = len(needed) == 1 and needed[0].whole and needed[0].name not in (table.turn, table.key)
        leaders = self._entry_tables[: self._entry_tables.index(table)]
        turn = echoes.get(table.turn, table.columns[table.turn]) if table.turn else None
        figures = self._figures(table, parties[0], results, turn) if parties else {}
        return {
            # What says which sort of row it is, such as an action. The other fields that matter depend on it.
            "deed": deed and deed.name,
            "carried": [its.name for its in repeated if its in needed and its is not deed and not _is_sole(table, its)],
            "follows": [its.name for its in leaders if its.turn and table.turn and not self.is_occasional(its.name)],
            "pad": needed[0].name if is_one_number else None,
            "labels": [[given, echo.label] for given, echo in echoes.items()],
            "results": [its.name for its in results],
            "posted": [its.name for its in computed if its not in results and self._is_posted(table, its)],
            "readElsewhere": [its.name for its in _given(table) if self._is_posted(table, its)],
            "readsOnlyEarlier": self._reads_only_earlier(table),
            "choices": [self._choices(table, its) | (figures if its in parties[:1] else {}) for its in _given(table)],
        }

    def _type(self, table: Table, field: Field) -> Type:
        return self._program.schema.types[_symbol(table, field)]

    def _is_required(self, table: Table, field: Field) -> bool:
        """As `isRequired` in engine/cells.js."""
        return field.name == table.key or not (field.optional or self._type(table, field).kind in _MAY_BE_BLANK)

    def _is_posted(self, table: Table, field: Field) -> bool:
        return _symbol(table, field) in self._read_by_other_rows

    def _listing(self, name: str) -> Table | None:
        """The entry table that lists which of that table's rows take part: itself, or one with them for its key."""
        first = origin(self._rules, self._rules.tables[name])
        keyed = (its for its in self._entry_tables if its.key and self._type(its, its.columns[its.key]).of == name)
        return first if first.blank_rows else next(keyed, None)

    def _echoes(self, table: Table) -> dict[str, Field]:
        """By column with a formula: the one that only repeats it, since Excel cannot show a result in a typed cell."""
        nodes = (
            (its, self._program.nodes.get(_symbol(table, its))) for its in table.columns.values() if not its.hidden
        )
        own = ((its, node.symbol.name) for its, node in nodes if isinstance(node, Member) and _is_own(node))
        with_formula = {its.name for its in _given(table) if its.formula}
        return {name: its for its, name in own if not its.is_given and name in with_formula}

    def _choices(self, table: Table, field: Field) -> Data:
        """The entry table that lists the likely ones, if they are a few among the rules' own."""
        type_ = self._type(table, field)
        listing = self._listing(type_.of) if type_.kind is Kind.ROW and field.name != table.key else None
        return lean(name=field.name, likely=listing and listing.name != type_.of and listing.name)

    def _figures(self, table: Table, party: Field, results: Sequence[Field], turn: Field | None) -> Data:
        """The numbers of the standings that go by the same labels as the row's results, and as its turn."""
        listing = self._listing(self._type(table, party).of)
        if not (standings := next((its for its in self._standings if origin(self._rules, its) is listing), None)):
            return {}
        numbers = [its for its in standings.columns.values() if self._type(standings, its).kind is Kind.NUMBER]
        figures = [its.name for its in numbers if not its.hidden and its.label in {each.label for each in results}]
        as_of = next((its.name for its in numbers if turn and its.label == turn.label), None)
        return lean(standings=standings.name, figures=figures[-_MOST_FIGURES:], asOf=as_of) if figures else {}

    def _reads_only_earlier(self, table: Table) -> bool:
        """Then a row changes nothing that it reads, and can be tried without working the others out again."""
        whole = (part for node in self._formulas_behind(table) for part in walk(node) if isinstance(part, Rows))
        return not table.key and not any(origin(self._rules, self._rules.tables[its.table]) is table for its in whole)

    def _formulas_behind(self, table: Table) -> Iterator[Node]:
        symbols = Reach(self._edition, [table.name]).symbols
        yield from filter(None, map(self._program.nodes.get, symbols))
        yield from (end for symbol in symbols for end in self._program.bounds(symbol) if end)
        yield from conditions_of(self._edition, Owner("table", table.name))


def _symbol(table: Table, field: Field) -> Symbol:
    return Symbol(Owner("table", table.name), field.name)


def _given(table: Table) -> list[Field]:
    return [its for its in table.columns.values() if its.is_given]


def _may_be_blank(field: Field) -> bool:
    return field.optional and field.default is None and not field.formula


def _is_sole(table: Table, field: Field) -> bool:
    """Whether no two rows may have the same."""
    return field.unique or field.name == table.key


def _is_own(member: Member) -> bool:
    return isinstance(member.target, Variable) and member.target.name == CURRENT
