"""Which amendment a rule, a value or a cell owes its present form to, and from which turn."""

from collections.abc import Iterable, Mapping

from playaid.base.spelling import fold
from playaid.content.model import Tag, Text
from playaid.content.typography import keep_together
from playaid.formula.tree import Node
from playaid.formula.types import VALUES, Symbol
from playaid.formula.values import RowRef
from playaid.rules.evaluation import Context, Evaluation
from playaid.rules.explanation import trace
from playaid.rules.model import Amendment, Field, RuleSet


class Origins:
    def __init__(self, evaluation: Evaluation, labels: Mapping[str, str], *, shown: bool) -> None:
        self._evaluation, self._labels = evaluation, labels
        self._amended = {
            symbol
            for symbol, field in (evaluation.program.fields.items() if shown and evaluation.rules.applied else ())
            if _of_formula(field) or any(cell.place.amendment for cell in evaluation.typed_cells(symbol))
        }
        self.shown = shown

    def of_result(self, node: Node, context: Context) -> list[str]:
        """The amendments that set something which this formula reads, this time."""
        if not self._amended or self._amended.isdisjoint(self._evaluation.program.sources(node)[0]):
            return []
        places = (step.place for step in trace(self._evaluation, node, context).walk())
        return [place.amendment for place in places if place and place.amendment]

    def of_cell(self, symbol: Symbol, row: RowRef) -> str | None:
        """The amendment that typed this cell, or gave its column's formula."""
        if symbol not in self._amended:
            return None
        cell = self._evaluation.typed_cell(symbol, row)
        return cell.place.amendment if cell else _of_formula(self._evaluation.program.fields[symbol])

    def of_values_read(self, symbol: Symbol) -> list[str]:
        """The amendments that set a value from which this column is computed."""
        program, cells = self._evaluation.program, self._evaluation.rules.value_cells
        node = program.nodes.get(symbol) if self._amended else None
        read = sorted(its for its in program.sources(node)[0] & self._amended if its.owner == VALUES) if node else []
        found = (
            cells[its.name].place.amendment if its.name in cells else _of_formula(program.fields[its]) for its in read
        )
        return list(filter(None, found))

    def notes(self, changes: Mapping[str, Iterable[str]]) -> tuple[Tag, ...]:
        """A line for each amendment, with what it changed if that is given."""
        rules = self._evaluation.rules
        return tuple(
            self._note(rules.amendments[id_], list(dict.fromkeys(changes[id_])))
            for id_ in rules.applied
            if id_ in changes and self.shown
        )

    def _note(self, amendment: Amendment, changed: list[str]) -> Tag:
        text = f"{self.kind_and_date(amendment)}{self._labels['colon']}{amendment.title}"
        if changed:
            text += f" ({', '.join(changed[:8])}{', …' if len(changed) > 8 else ''})"
        return Tag("p", (Text(keep_together(text), amendment.place),), "origin")

    def kind_and_date(self, amendment: Amendment) -> str:
        day = self._evaluation.writer.date(amendment.date) if amendment.date else ""
        rules = self._evaluation.rules
        start = rules.starts.get(amendment.id) if amendment.id in rules.applied else amendment.from_turn
        turn = "" if start is None else about_turn(rules, self._labels, "from", start)
        return ", ".join(filter(None, [self._labels[amendment.kind], day, turn]))


def about_turn(rules: RuleSet, labels: Mapping[str, str], key: str, turn: int) -> str:
    """`key` is `from` or `before`. Where turns are years or battles, they go by their column's label."""
    names = {table.columns[table.turn].label for table in rules.tables.values() if table.turn and table.turn != "turn"}
    if len(names) != 1 or fold(name := names.pop()) in ("turn", "tour"):
        return labels[f"{key} turn"].replace("{}", str(turn))
    return labels[f"{key} named turn"].replace("{}", f"{name} {turn}")


def _of_formula(field: Field) -> str | None:
    return field.formula.place.amendment if field.formula else None
