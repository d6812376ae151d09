"""What changed in the tables: their settings, columns, rows and cells."""

from collections.abc import Iterator
from dataclasses import replace

from playaid.content.model import plain
from playaid.formula.types import Owner, Symbol
from playaid.formula.values import RowRef
from playaid.rules.model import Table
from playaid.rules.results import Exact
from playaid.spelling import fold
from playaid.versions import definitions
from playaid.versions.matching import match_rows
from playaid.versions.model import Change, Statement, changes_between
from playaid.versions.reading import Reading


def table_changes(old: Reading, new: Reading) -> Iterator[Change]:
    for change in changes_between("table", _tables(old), _tables(new)):
        yield replace(change, table=change.id)
    for name in (name for name in new.rules.tables if name in old.rules.tables):
        for change in changes_between("column", _columns(old, name), _columns(new, name)):
            yield replace(change, table=name)
        yield from _row_changes(old, new, name)


def _tables(reading: Reading) -> dict[str, Statement]:
    return {
        name: definitions.statement_of(table.title, definitions.of_table(table), [table.place.amendment])
        for name, table in reading.rules.tables.items()
    }


def _columns(reading: Reading, table: str) -> dict[str, Statement]:
    return {
        f"{table}.{name}": definitions.statement_of(
            its.label, definitions.of_field(reading, its), [its.place.amendment]
        )
        for name, its in reading.rules.tables[table].columns.items()
    }


def _row_changes(old: Reading, new: Reading, name: str) -> Iterator[Change]:
    before, after, pairs = old.rules.tables[name], new.rules.tables[name], _pairs(old, new, name)
    shared = [Symbol(Owner("table", name), column) for column in after.columns if column in before.columns]
    for row in new.evaluation.rows(name):
        if row.index not in pairs:
            origin = after.rows[row.index].place.amendment
            yield replace(_row(new, row), new=_cells(new, row), after=(), amendments=(origin,) if origin else ())
            continue
        was = RowRef(name, pairs[row.index])
        for symbol in shared:
            if old.result(old.value(symbol, was)) != new.result(new.value(symbol, row)):
                yield _cell(old, new, symbol, was, row)
    kept = set(pairs.values())
    for row in (row for row in old.evaluation.rows(name) if row.index not in kept):
        yield replace(_row(old, row), old=_cells(old, row), before=())


def _pairs(old: Reading, new: Reading, name: str) -> dict[int, int]:
    before, after = old.rules.tables[name], new.rules.tables[name]
    if after.source and after.source == before.source:
        return _pairs(old, new, after.source)
    if before.keys and after.keys and before.key == after.key:
        positions = {fold(key): at for at, key in enumerate(before.keys.keys)}
        return {at: positions[fold(key)] for at, key in enumerate(after.keys.keys) if fold(key) in positions}
    typed = [column for column, field in after.columns.items() if field.is_given and column in before.columns]
    symbols = [Symbol(Owner("table", name), column) for column in typed]
    old_rows, new_rows = (
        [[repr(side.typed(symbol, row)) for symbol in symbols] for row in side.evaluation.rows(name)]
        for side in (old, new)
    )
    return match_rows(old_rows, new_rows)


def _id(table: Table, row: RowRef) -> str:
    return f"{table.name}.{table.keys.keys[row.index] if table.keys else row.index + 1}"


def row_name(reading: Reading, row: RowRef) -> str:
    """Without a key, a row is known to players by its first cell."""
    table = reading.rules.tables[row.table]
    first = next((name for name, field in table.columns.items() if not field.hidden), None)
    printed = plain(reading.printed(Symbol(Owner("table", table.name), first), row)) if first and not table.keys else ""
    return printed or reading.evaluation.name_of(row)


def _row(reading: Reading, row: RowRef) -> Change:
    table = reading.rules.tables[row.table]
    label = row_name(reading, row)
    return Change("row", _id(table, row), None, None, bool(table.source), label, table=table.name, row=row.index)


def _cells(reading: Reading, row: RowRef) -> dict[str, Exact]:
    owner, columns = Owner("table", row.table), reading.rules.tables[row.table].columns
    return {name: reading.exact(reading.value(Symbol(owner, name), row)) for name in columns}


def _cell(old: Reading, new: Reading, symbol: Symbol, was: RowRef, row: RowRef) -> Change:
    table, origin = new.rules.tables[row.table], new.origins.of_cell(symbol, row)
    behind = () if origin else new.amendments_behind([new.evaluation.program.nodes.get(symbol)], row)
    return Change(
        "cell",
        f"{_id(table, row)}.{symbol.name}",
        old.exact(old.value(symbol, was)),
        new.exact(new.value(symbol, row)),
        old.typed(symbol, was) == new.typed(symbol, row),
        table.columns[symbol.name].label,
        old.printed(symbol, was),
        new.printed(symbol, row),
        (origin,) if origin else behind,
        table=table.name,
        row=row.index,
    )
