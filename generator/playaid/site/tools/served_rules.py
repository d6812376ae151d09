"""Which rule a calculator or a table of dice serves, where its author has not said."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from fractions import Fraction

from playaid.formula.tree import Invoke, Member, NamedValue, Node, Rows, walk
from playaid.formula.types import VALUES, Owner, Symbol
from playaid.rules.evaluation import Evaluation
from playaid.rules.printed_rows import showings_in
from playaid.rules.prose import Insert, pieces_in

Subject = Symbol | Owner  # a value, or a whole table or calculator

# To use a calculator says more than to show all that it reads, and that more than to show what those read in turn.
_USED, _READ, _READ_IN_TURN = 4, 1, Fraction(1, 4)


class ServedRules:
    def __init__(self, edition: Evaluation) -> None:
        self._edition = edition
        in_books = {rule.section.id: rule for book in edition.outline.books.values() for rule in book if rule.depth}
        self._rules = in_books or edition.outline.by_id
        self._showing: dict[Subject, list[str]] = defaultdict(list)
        for id_, rule in self._rules.items():
            for insert in (piece for piece in pieces_in(rule.section.body) if isinstance(piece, Insert)):
                for subject in _subjects([edition.program.try_compile(insert.formula)]):
                    self._showing[subject].append(id_)

    def is_used(self, calculator: str) -> bool:
        """By some rule's prose."""
        return Owner("calculator", calculator) in self._showing

    def of_calculator(self, name: str) -> str:
        """The id of the rule that most uses it, or shows most of what it reads. Empty if there is none."""
        edition, owner = self._edition, Owner("calculator", name)
        if said := edition.rules.calculators[name].rule:
            return "" if edition.outline.is_removed(said) else edition.outline.find(said).section.id
        program = edition.program
        own = [program.nodes.get(Symbol(owner, member)) for member in edition.schema.members[owner]]
        in_turn = (program.nodes.get(symbol) for node in filter(None, own) for symbol in program.sources(node)[0])
        weights = dict.fromkeys(_subjects(in_turn), _READ_IN_TURN) | dict.fromkeys(_subjects(own), _READ)
        scores: Counter[str] = Counter()
        for subject, weight in (weights | {owner: _USED}).items():
            showing = set(self._showing.get(subject, ()))
            # What many rules show tells little about any of them.
            scores.update(dict.fromkeys(showing, weight / Fraction(len(showing) or 1)))
        return max((id_ for id_ in self._rules if id_ in scores), key=scores.__getitem__, default="")

    def printing(self, table: str) -> str:
        """The first that prints all its rows."""
        rows = range(len(self._edition.rules.tables[table].rows))
        for id_ in dict.fromkeys(self._showing.get(Owner("table", table), ())):
            showings = showings_in(self._edition, self._rules[id_].section)
            if any(its.table == table and all(map(its.has_row, rows)) for its in showings):
                return id_
        return ""

    def of_table(self, name: str) -> str:
        """The first that prints it or, failing that, quotes from it."""
        return self.printing(name) or next(iter(self._showing.get(Owner("table", name), ())), "")


def _subjects(formulas: Iterable[Node | None]) -> Iterator[Subject]:
    for node in (part for formula in formulas if formula for part in walk(formula)):
        if isinstance(node, NamedValue):
            yield Symbol(VALUES, node.symbol.name)
        elif isinstance(node, Rows):
            yield Owner("table", node.table)
        elif isinstance(node, Invoke):
            yield Owner.of(node.type)
        elif isinstance(node, Member) and node.symbol.owner.kind == "table":
            yield node.symbol.owner
