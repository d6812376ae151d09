"""Finding a row by its key or its name."""

from collections.abc import Sequence
from itertools import chain

from playaid.diagnostics import Mistake
from playaid.spelling import did_you_mean, fold


class Keys:
    """The keys and names of a table's rows, in row order."""

    def __init__(self, table: str, keys: Sequence[str], names: Sequence[str]) -> None:
        self.table, self.keys, self.names = table, tuple(keys), tuple(names)
        self._by_key: dict[str, int] = {}
        self._by_name: dict[str, list[int]] = {}
        for index, (key, name) in enumerate(zip(keys, names, strict=True)):
            self._by_key.setdefault(fold(key), index)
            self._by_name.setdefault(fold(name), []).append(index)

    def find(self, spelling: str) -> int | None:
        folded = fold(spelling)
        if folded in self._by_key:
            return self._by_key[folded]
        named = self._by_name.get(folded, ())
        if len(named) > 1:
            keys = " or ".join(f"`{self.keys[index]}`" for index in named[:5])
            message = f"`{spelling}` is the name of {len(named)} rows of `{self.table}`."
            raise Mistake("ambiguous-row", message, f"Write the key of the one you mean: {keys}.")
        return named[0] if named else None

    def require(self, spelling: str) -> int:
        index = self.find(spelling)
        if index is None:
            otherwise = "" if self.keys else "The table has no rows. An entry table gets them from --fill."
            hint = did_you_mean(spelling, chain(self.keys, self.names), otherwise)
            raise Mistake("unknown-row", f"`{self.table}` has no row `{spelling}`.", hint)
        return index
