"""What changed in the tables: their settings, columns, rows and cells."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from playaid.base.spelling import fold
from playaid.content.model import plain
from playaid.formula.types import Owner, RowRef, Symbol
from playaid.rules.model import Table
from playaid.rules.plain_results import Exact
from playaid.versions.diff.alignment import match_rows
from playaid.versions.diff.changes import Change, Statements, changes_between
from playaid.versions.diff.settings import field_settings, statement_of, table_settings
from playaid.versions.diff.version import Version


def table_changes(old: Version, new: Version) -> Iterator[Change]:
    for change in changes_between("table", _tables(old), _tables(new)):
        yield replace(change, table=change.id)
    kept = set(map(old.ids.name, _compared(old)))
    for name in (name for name in _compared(new) if name in kept):
        for change in changes_between("column", _columns(old, old.ids.own_name(name)), _columns(new, name)):
            yield replace(change, table=name)
        yield from _row_changes(old, new, name)


def row_name(version: Version, row: RowRef) -> str:
    """Without a key, a row is known to players by its first cell."""
    table = version.rules.tables[row.table]
    first = next((name for name, field in table.columns.items() if not field.hidden), None)
    printed = plain(version.printed(Symbol(Owner("table", table.name), first), row)) if first and not table.keys else ""
    return printed or version.evaluation.name_of(row)


def _compared(version: Version) -> dict[str, Table]:
    """Of an army's working, players know only the sentences of its limits."""
    rules = version.rules
    return rules.own_tables() | {
        name: rules.tables[name] for name in (its.derived("limits") for its in rules.armies.values())
    }


def _tables(version: Version) -> Statements:
    return {
        version.ids.name(name): statement_of(table.title, table_settings(version, table), [table.place.amendment])
        for name, table in _compared(version).items()
    }


def _columns(version: Version, table: str) -> Statements:
    return {
        str(version.ids.symbol(Symbol(Owner("table", table), name))): statement_of(
            its.full_label, field_settings(version, its), [its.place.amendment]
        )
        for name, its in version.rules.tables[table].written_columns().items()
    }


def _shared_columns(old: Version, new: Version, name: str) -> list[tuple[Symbol, Symbol]]:
    """Each as the old version knows it, and as the new one does."""
    owner = Owner("table", old.ids.own_name(name))
    symbols = (Symbol(owner, column) for column in old.rules.tables[owner.name].columns)
    before = {old.ids.symbol(symbol): symbol for symbol in symbols}
    after = (Symbol(Owner("table", name), column) for column in new.rules.tables[name].written_columns())
    return [(before[symbol], symbol) for symbol in after if symbol in before]


def _row_changes(old: Version, new: Version, name: str) -> Iterator[Change]:
    old_name, table = old.ids.own_name(name), new.rules.tables[name]
    old_at, shared = _old_positions(old, new, name), _shared_columns(old, new, name)
    for row in new.evaluation.rows(name):
        if row.index not in old_at:
            origin = table.rows[row.index].place.amendment
            yield replace(_row(new, row), new=_cells(new, row), after=(), amendments=(origin,) if origin else ())
            continue
        was = RowRef(old_name, old_at[row.index])
        for before, after in shared:
            is_changed = old.result(old.value(before, was)) != new.result(new.value(after, row))
            if is_changed and not _is_only_new_id(old, new, was, after):
                yield _cell(old, new, (before, after), was, row)
    kept = set(old_at.values())
    for row in (row for row in old.evaluation.rows(old_name) if row.index not in kept):
        yield replace(_row(old, row), old=_cells(old, row), before=())


def _is_only_new_id(old: Version, new: Version, was: RowRef, column: Symbol) -> bool:
    """Whether the cell is the key of a renamed row. Where no other column names the row, players know it by its key."""
    table = new.rules.tables[column.owner.name]
    is_named_apart = table.key != "name" and "name" in table.columns
    return column.name == table.key and is_named_apart and old.exact(was) in old.ids.rows.get(was.table, ())


def _old_positions(old: Version, new: Version, name: str) -> dict[int, int]:
    """For each row that both versions have, by its new position."""
    before, after = old.rules.tables[old.ids.own_name(name)], new.rules.tables[name]
    if after.source and before.source and after.source == old.ids.name(before.source):
        return _old_positions(old, new, after.source)
    if before.keys and after.keys and (before.key and old.ids.column(before.name, before.key)) == after.key:
        positions = {fold(old.ids.row(before.name, key)): at for at, key in enumerate(before.keys.keys)}
        return {at: positions[fold(key)] for at, key in enumerate(after.keys.keys) if fold(key) in positions}
    typed = [pair for pair in _shared_columns(old, new, name) if after.columns[pair[1].name].is_given]
    return match_rows(
        _typed_rows(old, before.name, [symbol for symbol, _ in typed]),
        _typed_rows(new, name, [symbol for _, symbol in typed]),
    )


def _typed_rows(version: Version, table: str, columns: Sequence[Symbol]) -> list[list[str]]:
    return [[repr(version.typed(symbol, row)) for symbol in columns] for row in version.evaluation.rows(table)]


def _id(version: Version, row: RowRef) -> str:
    keys = version.rules.tables[row.table].keys
    key = version.ids.row(row.table, keys.keys[row.index]) if keys else row.index + 1
    return f"{version.ids.name(row.table)}.{key}"


def _row(version: Version, row: RowRef) -> Change:
    is_computed, table = bool(version.rules.tables[row.table].source), version.ids.name(row.table)
    return Change("row", _id(version, row), None, None, is_computed, row_name(version, row), table=table, row=row.index)


def _cells(version: Version, row: RowRef) -> dict[str, Exact]:
    owner, columns = Owner("table", row.table), version.rules.tables[row.table].written_columns()
    return {name: version.exact(version.value(Symbol(owner, name), row)) for name in columns}


def _cell(old: Version, new: Version, column: tuple[Symbol, Symbol], was: RowRef, row: RowRef) -> Change:
    before, after = column
    table, origin = new.rules.tables[row.table], new.origins.of_cell(after, row)
    return Change(
        "cell",
        f"{_id(new, row)}.{after.name}",
        old.exact(old.value(before, was)),
        new.exact(new.value(after, row)),
        old.typed(before, was) == new.typed(after, row),
        table.columns[after.name].full_label,
        old.printed(before, was),
        new.printed(after, row),
        new.amendments_of(after, row, origin, old),
        table=table.name,
        row=row.index,
    )
