"""Which rows and columns of a table a rule prints. Several rules may each print a part of one table."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

from playaid.base.diagnostics import AlreadyReported, Mistake
from playaid.formula.tree import Node, Tabulation
from playaid.formula.types import RowRef
from playaid.rules.evaluation import Evaluation
from playaid.rules.prose import Insert, Section, pieces_in


@dataclass(frozen=True)
class Showing:
    rule: str
    table: str
    _node: Node
    _evaluation: Evaluation

    @cached_property
    def columns(self) -> tuple[str, ...]:
        """None of them for a grid, which only runs over the table's rows."""
        node = self._node if isinstance(self._node, Tabulation) else self._evaluation.program.view_of(self._node)
        return node.shown if isinstance(node, Tabulation) else ()

    def has_row(self, index: int) -> bool:
        return self._rows is None or index in self._rows

    @cached_property
    def _rows(self) -> frozenset[int] | None:
        try:
            rows = self._evaluation.run(self._node.rows if isinstance(self._node, Tabulation) else self._node)
        except (Mistake, AlreadyReported):  # it waits for entries, or `check` says what is wrong
            return None
        return frozenset(row.index for row in rows or () if isinstance(row, RowRef))


def showings_in(evaluation: Evaluation, section: Section) -> Iterator[Showing]:
    for piece in pieces_in(section.body):
        node = evaluation.program.try_compile(piece.formula) if isinstance(piece, Insert) and piece.alone else None
        if node and (name := node.rows.item.type.of if isinstance(node, Tabulation) else node.type.table):
            yield Showing(section.id, name, node, evaluation)
