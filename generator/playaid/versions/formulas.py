"""When two versions have the same formula, though it is spaced otherwise or uses new ids."""

import re
from collections.abc import Collection, Iterator

from playaid.formula import operations
from playaid.formula.tree import Apply, Choice, Constant, Invoke, Member, NamedValue, Node, Rows
from playaid.formula.types import VALUES, Owner, Type
from playaid.formula.values import RowRef
from playaid.rules.evaluation import Evaluation
from playaid.rules.prose import Formula
from playaid.spelling import fold, identifier
from playaid.versions.ids import Ids

_WORD = re.compile(r"""([fF]?)(?:"([^"]*)"|'([^']*)')|(\w+\s*\(|\w+|\S)""")
_SLOT = re.compile(r"\{([^{}]*)\}")
_COMPARISONS = (operations.EQUAL, operations.UNEQUAL, operations.IN_LIST)


class Formulas:
    """One word may be a renamed column here and something else there, so only a formula's tree can tell.

    Each word that spells an old or a new id is left out, and what those words refer to is compared in its place.
    """

    def __init__(self, evaluation: Evaluation, ids: Ids) -> None:
        self._program, self._tables, self._ids = evaluation.program, evaluation.rules.tables, ids
        self._calculators = evaluation.rules.calculators

    def meaning(self, formula: Formula | None, owner: Owner = VALUES, wanted: Type | None = None) -> object:
        if formula is None:
            return None
        left_out: set[str] = set()
        words = tuple(self._words(formula.text, left_out))
        if not left_out:
            return words
        compiled = self._program.trees.get(formula)
        tree = next(iter(compiled)) if compiled else self._program.try_compile(formula, owner, wanted)
        return words, tuple(self._references(tree, left_out)) if tree else formula.text

    def _words(self, text: str, left_out: set[str]) -> Iterator[object]:
        for prefix, double, single, bare in _WORD.findall(text):
            word = double or single or "".join(bare.split())
            if prefix:
                for at, part in enumerate(_SLOT.split(word)):
                    yield tuple(self._words(part, left_out)) if at % 2 else part
            elif identifier(word) in self._ids.involved and (not bare.endswith("(") or word[:-1] in self._calculators):
                left_out.add(identifier(word))
                yield None
            else:
                yield word, bool(bare)

    def _references(self, node: Node, words: Collection[str], keys_of: str = "") -> Iterator[object]:
        """`keys_of` is the table of which the node is a key, if it is known to be one."""
        match node:
            case Constant(value=RowRef() as row) if keys := self._tables[row.table].keys:
                key = keys.keys[row.index]
                if identifier(key) in self._ids.involved:
                    yield fold(self._ids.row(row.table, key))
            case Constant() if node.text:
                yield self._key(keys_of, str(node.value)) if keys_of else node.value
            case Rows() if node.table in words:
                yield self._ids.name(node.table)
            case Invoke() if node.type.of in words:
                yield self._ids.name(node.type.of)
            case NamedValue() | Member() if node.symbol.name in words:
                yield str(self._ids.symbol(node.symbol))
        keys_of = self._keys_inside(node, keys_of)
        for child in node.children:
            yield from self._references(child, words, keys_of)

    def _key(self, table: str, spelling: str) -> str:
        renamed = self._ids.rows.get(table, {})
        return fold(next((new for old, new in renamed.items() if fold(old) == fold(spelling)), spelling))

    def _keys_inside(self, node: Node, keys_of: str) -> str:
        """Text stays text where it is looked up as the formula runs, and in `troop.id == "bow"`."""
        if isinstance(node, Apply) and node.function.name in (operations.FIND, operations.MATCH):
            return node.type.of
        if isinstance(node, Apply) and node.function in _COMPARISONS:
            symbols = (its.symbol for its in node.arguments if isinstance(its, Member))
            columns = ((owner.name, name) for owner, name in symbols if owner.kind == "table")
            return next((table for table, name in columns if self._tables[table].key == name), "")
        passes_on = isinstance(node, Choice) or (isinstance(node, Apply) and node.function is operations.LIST)
        return keys_of if passes_on else ""
