"""What a unit carries, and which special rules it uses: its own, its weapons', and those that its options give."""

from collections.abc import Iterable

from playaid.formula.counts import joined
from playaid.formula.types import PROSE, RowRef
from playaid.rules.armies.muster import Fielded, Muster
from playaid.rules.descriptions import described_by, wording_of
from playaid.rules.evaluation import Evaluation
from playaid.rules.plain_results import plain_value

Lists = dict[str, tuple[RowRef, ...]]  # by column


def has_wording(evaluation: Evaluation, row: RowRef) -> bool:
    """A catalogue names many a rule with only a full stop for its text."""
    wording = wording_of(evaluation, row.table)
    return any(map(str.isalnum, wording and plain_value(evaluation, evaluation.member(row, wording), PROSE)))


def list_columns(evaluation: Evaluation, table: str) -> list[str]:
    """Those that list rows of other tables."""
    tables = {its: evaluation.schema.column_type(table, its).table for its in described_by(evaluation, table)}
    return [name for name, its in tables.items() if its and its != table]


def lists_of(evaluation: Evaluation, row: RowRef) -> Lists:
    return {name: evaluation.member(row, name) or () for name in list_columns(evaluation, row.table)}


def other_gifts(muster: Muster) -> list[str]:
    """The options' columns whose gifts join none of the units' lists."""
    army, column_type = muster.army, muster.evaluation.schema.column_type
    held = {column_type(army.units.table, its).table for its in list_columns(muster.evaluation, army.units.table)}
    return [name for name in army.gives if column_type(army.options.table, name).table not in held]


def lists_carried(muster: Muster, fielded: Fielded) -> Lists:
    """The unit's, with all that its options give. A gift that joins none of them goes by its own column."""
    evaluation = muster.evaluation
    lists = {name: muster.carried(fielded, name) for name in lists_of(evaluation, fielded.unit)}
    for name in other_gifts(muster):
        gifts = (evaluation.member(option, name) for option in fielded.options for _ in range(option.times))
        lists[name] = joined([lists.get(name), *gifts])
    return lists


def rules_used(evaluation: Evaluation, lists: Lists, units: str) -> list[RowRef]:
    """Those in the lists, then those of the weapons in them: each once for each rating, and with no count.

    `units` is the table of units. Another unit that is named on the way does not bring its rules.
    """
    rules: dict[tuple[RowRef, str], RowRef] = {}
    seen: set[RowRef] = set()
    rows: Iterable[RowRef] = [row for listed in lists.values() for row in listed]
    while rows := [row for row in rows if row and row.table != units]:
        for row in rows:
            if has_wording(evaluation, row):
                rules.setdefault((row, row.rating), RowRef(row.table, row.index, rating=row.rating))
        fresh = [row for row in dict.fromkeys(rows) if row not in seen]
        seen.update(fresh)
        rows = [its for row in fresh for listed in lists_of(evaluation, row).values() for its in listed]
    return list(rules.values())
