"""Ids that an author has changed, so that an older workbook or version can still be matched with the rules."""

from collections import Counter
from collections.abc import Container, Iterable, Iterator
from dataclasses import dataclass, field

from playaid.diagnostics import Place
from playaid.spelling import fold, identifier


@dataclass(frozen=True)
class Rename:
    table: str  # the present id of a column's or a row's table; nothing for a table, a value or a calculator
    old: str
    new: str
    place: Place = field(default=Place(""), compare=False)


@dataclass(frozen=True)
class Renames:
    """They take effect one after the other. Whatever they do not name keeps its id."""

    listed: tuple[Rename, ...] = ()

    def since(self, known: Iterable[Rename]) -> "Renames":
        """Those that an older workbook or version had not seen. Following the others again would undo a reused id."""
        seen = Counter((its.table, its.old, its.new) for its in known)
        of_names = Renames(tuple(its for its in self._unseen(seen.copy()) if not its.table))
        seen = Counter((table and of_names.name(table), old, new) for table, old, new in seen.elements())
        return Renames(tuple(self._unseen(seen)))

    def _unseen(self, seen: Counter[tuple[str, str, str]]) -> Iterator[Rename]:
        for rename in self.listed:
            seen[line := (rename.table, rename.old, rename.new)] -= 1
            if seen[line] < 0:
                yield rename

    def name(self, old: str) -> str:
        """Of a table or a value."""
        return self.inside("", old)

    def inside(self, table: str, old: str) -> str:
        for rename in self.listed:
            if rename.table == table and fold(rename.old) == fold(old):
                old = rename.new
        return old

    def column(self, table: str, old: str, columns: Container[str]) -> str:
        """`table` and `columns` are today's. A row may have had the same id, so the column must exist."""
        new = old
        for rename in self.listed:
            if rename.table == table and identifier(rename.old) == new:
                new = identifier(rename.new)
        return new if new in columns else old

    def row(self, table: str, old: str, folded_keys: Container[str]) -> str:
        """`table` is today's id of the table that holds the keys."""
        new = self.inside(table, old)
        return new if fold(new) in folded_keys else old
