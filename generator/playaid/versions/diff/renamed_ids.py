"""Which thing or formula of the old version is which of the new one, where the author has changed ids."""

import re
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property, partial
from typing import NamedTuple

from playaid.base.diagnostics import Findings
from playaid.base.spelling import fold, identifier
from playaid.formula import operations
from playaid.formula.tree import Apply, Choice, Constant, Invoke, Member, NamedValue, Node, Rows
from playaid.formula.types import VALUES, Kind, Owner, RowRef, Symbol, Type
from playaid.rules.evaluation import Evaluation
from playaid.rules.model import Field, Rename, Renames, RuleSet, Table
from playaid.rules.prose import Formula

IdMap = Mapping[str, str]
LabelsById = Mapping[str, str]  # for each id, what players read

_WORD = re.compile(r"""([fF]?)(?:"([^"]*)"|'([^']*)')|(\w+\s*\(|\w+|\S)""")
_SLOT = re.compile(r"\{([^{}]*)\}")
_COMPARISONS = (operations.EQUAL, operations.UNEQUAL, operations.IN_LIST)


@dataclass(frozen=True)
class Ids:
    """For each id of one version, the one under which it is compared. Ask by that version's own ids."""

    names: IdMap = field(default_factory=dict)  # of values, tables and calculators
    columns: Mapping[str, IdMap] = field(default_factory=dict)
    rows: Mapping[str, IdMap] = field(default_factory=dict)
    renamed: tuple[tuple[str, str], ...] = ()  # each old id and its new one, in full
    involved: frozenset[str] = frozenset()  # every id that comes or goes, as `identifier` spells it

    def name(self, name: str) -> str:
        return self.names.get(name, name)

    def column(self, table: str, column: str) -> str:
        return self.columns.get(table, {}).get(column, column)

    def row(self, table: str, key: str) -> str:
        return self.rows.get(table, {}).get(key, key)

    def symbol(self, symbol: Symbol) -> Symbol:
        owner, name = symbol
        if owner == VALUES:
            return Symbol(VALUES, self.name(name))
        return Symbol(Owner(owner.kind, self.name(owner.name)), self.column(owner.name, name))

    def own_name(self, name: str) -> str:
        """The reverse of `name`."""
        return self._own_names.get(name, name)

    @cached_property
    def _own_names(self) -> IdMap:
        return {new: old for old, new in self.names.items()}


class _RenamedLines(NamedTuple):
    """The lines of `renamed` that lead from one version to the other."""

    forward: Renames  # those that only the new version has
    back_and_forward: Renames  # the same, after undoing those that only the old one has


def ids_between(old: RuleSet, new: RuleSet) -> Ids:
    """Those of the old version."""
    if old.renames == new.renames:
        return Ids()
    lines = _lines_between(*((its for its in side.renames.listed if not its.table) for side in (old, new)))
    renamed: list[tuple[str, str]] = []
    names: dict[str, str] = {}
    for before, after in zip(_named(old), _named(new), strict=True):
        targets, own = _follow(before, after, lines, Renames.name)
        names |= own
        renamed += targets.items()
    lines = _lines_between(
        (replace(its, table=names.get(its.table, its.table)) for its in old.renames.listed if its.table),
        (its for its in new.renames.listed if its.table),
    )
    columns, rows, followed = {}, {}, list(renamed)
    for name, was in old.tables.items():
        if table := new.tables.get(names.get(name, name)):
            new_column, new_key = partial(_new_column, table), partial(_new_key, new, table)
            headers, columns[name] = _follow(_labels(was.columns), _labels(table.columns), lines, new_column)
            keys, rows[name] = _follow(_row_names(was), _row_names(table), lines, new_key)
            # Keys that come from another table are told once, with that table.
            told = [(key, to) for key, to in keys.items() if any(its.inside(table.name, key) != key for its in lines)]
            renamed += ((f"{name}.{id_}", f"{table.name}.{to}") for id_, to in (*headers.items(), *told))
            followed += (*headers.items(), *keys.items())
    involved = frozenset(filter(None, (identifier(id_) for pair in followed for id_ in pair)))
    return Ids(names, columns, rows, tuple(renamed), involved)


def relabelled(old: Evaluation, new: Evaluation) -> Evaluation:
    """The old version, in which a title or a label that only spells out an id has followed that id."""
    rules, ids, fields = old.rules, ids_between(old.rules, new.rules), new.program.fields

    def relabel(owner: Owner, members: Mapping[str, Field]) -> dict[str, Field]:
        heirs = {name: fields.get(ids.symbol(Symbol(owner, name)), its) for name, its in members.items()}
        return {
            name: replace(its, label=_label(name, its.label, heirs[name].name, heirs[name].label))
            for name, its in members.items()
        }

    if not ids.renamed:
        return old
    tables = {}
    for name, table in rules.tables.items():
        heir = new.rules.tables.get(ids.name(name), table)
        title = _label(name, table.title, heir.name, heir.title)
        tables[name] = replace(table, title=title, columns=relabel(Owner("table", name), table.columns))
    calculators = {}
    for name, calculator in rules.calculators.items():
        now = new.rules.calculators.get(ids.name(name), calculator)
        calculators[name] = replace(calculator, title=_label(name, calculator.title, now.name, now.title))
    values = relabel(VALUES, rules.values)
    if (values, tables, calculators) == (rules.values, rules.tables, rules.calculators):
        return old
    return Evaluation(replace(rules, values=values, tables=tables, calculators=calculators), Findings())


class FormulaMeanings:
    """Alike for one formula in two versions, though it is spaced otherwise or uses new ids.

    One word may be a renamed column here and something else there, so only a formula's tree can tell.
    Each word that spells an old or a new id is left out, and what those words refer to is compared in its place.
    """

    def __init__(self, evaluation: Evaluation, ids: Ids) -> None:
        self._program, self._ids = evaluation.program, ids
        self._tables, self._calculators = evaluation.rules.tables, evaluation.rules.calculators

    def of(self, formula: Formula | None, owner: Owner = VALUES, wanted: Type | None = None) -> object:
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


def _lines_between(old: Iterable[Rename], new: Iterable[Rename]) -> _RenamedLines:
    before, after = Renames(tuple(old)), Renames(tuple(new))
    forward = after.since(before.listed)
    back = (Rename(its.table, its.new, its.old) for its in reversed(before.since(after.listed).listed))
    return _RenamedLines(forward, Renames((*back, *forward.listed)))


def _labels(fields: Mapping[str, Field]) -> dict[str, str]:
    return {name: its.label for name, its in fields.items()}


def _named(rules: RuleSet) -> Iterator[LabelsById]:
    """Each sort by itself: a value does not live on as a table."""
    yield _labels(rules.values)
    yield {name: its.title for name, its in rules.tables.items()}
    yield {name: its.title for name, its in rules.calculators.items()}


def _row_names(table: Table) -> dict[str, str]:
    return dict(zip(table.keys.keys, table.keys.names, strict=True)) if table.keys else {}


def _new_column(table: Table, renames: Renames, column: str) -> str:
    return renames.column(table.name, column, table.columns)


def _new_key(rules: RuleSet, table: Table, renames: Renames, key: str) -> str:
    for holder in _key_holders(rules, table):
        if (new := renames.inside(holder, key)) != key and table.keys and (rows := table.keys.rows_called(new)):
            return table.keys.keys[rows[0]]
    return key


def _key_holders(rules: RuleSet, table: Table | None) -> Iterator[str]:
    """The table, then those from which its keys come."""
    while table:
        yield table.name
        key = table.columns[table.key].type if table.key else None
        table = rules.tables.get(table.source or (key.of if key and key.kind is Kind.ROW else ""))


def _follow(
    old: LabelsById, new: LabelsById, lines: _RenamedLines, step: Callable[[Renames, str], str]
) -> tuple[dict[str, str], dict[str, str]]:
    """The new id of each that has one; and the id under which each is compared, where that is not its own."""
    forward, back = ({id_: step(renames, id_) for id_ in old} for renames in lines)
    undone = _undone(old, new, forward, back)
    displaced = set(undone.values())
    ends = {id_: _gone(id_) if to in displaced else to for id_, to in forward.items()} | undone
    targets = {id_: to for id_, to in ends.items() if to != id_ and to in new}
    gone = {id_: to for id_, to in ends.items() if to == _gone(id_)}
    return targets, gone | _one_each(targets, {id_: old[id_] for id_ in old if id_ not in gone}, new)


def _undone(old: LabelsById, new: LabelsById, forward: IdMap, back: IdMap) -> dict[str, str]:
    """A version may lack a line because it is the earlier one, or because the line was tidied away since.

    So an id goes back only if it would else be lost and takes no other's place, or if its label shows the way.
    """
    kept = set(forward.values())
    return {
        id_: to
        for id_, to in back.items()
        if to in new and ((forward[id_] not in new and to not in kept) or new[to] == old[id_] != new.get(forward[id_]))
    }


def _one_each(targets: IdMap, old: LabelsById, new: LabelsById) -> dict[str, str]:
    """Of several that are merged, one lives on: that which had the id, else that with the label, else the first."""
    taken, in_use = {fold(id_) for id_ in old if id_ not in targets}, set(map(fold, new))
    followed = {}
    for id_, target in sorted(targets.items(), key=lambda its: old[its[0]] != new[its[1]]):
        if fold(target) not in taken:
            followed[id_] = target
        elif fold(id_) in in_use:
            followed[id_] = _gone(id_)
        taken.add(fold(target))
    return followed


def _gone(id_: str) -> str:
    """What is gone must not pass for whatever now has its id."""
    return f"{id_} (old)"


def _label(old_id: str, old: str, new_id: str, new: str) -> str:
    return new if old_id != new_id and (identifier(old), identifier(new)) == (old_id, new_id) else old
