"""Rows under their translated names. Their keys, and the names that they had, still find them."""

from dataclasses import replace
from functools import cache
from types import MappingProxyType

from playaid.formula.keys import Keys
from playaid.formula.values import RowRef
from playaid.rules.model import Row, RuleSet, Table
from playaid.rules.prose import Prose


def with_new_names(rules: RuleSet) -> RuleSet:
    """`rules` has its cells translated already."""

    @cache
    def keys_of(name: str) -> Keys | None:
        table = rules.tables[name]
        if table.keys is None:
            return None
        source = keys_of(table.source) if table.source else None
        rows = zip(table.rows, table.keys.names, strict=False)
        names = source.names if source else [name_of(table, row) or old for row, old in rows]
        return Keys(name, table.keys.keys, names, table.keys.names)

    def name_of(table: Table, row: Row) -> str | None:
        cells = (row.cells[column].value for column in ("name", table.key or "") if column in row.cells)
        value = next((value for value in cells if value is not None), None)
        if isinstance(value, RowRef) and value.table != table.name and (other := keys_of(value.table)):
            return other.names[value.index]
        return value.source if isinstance(value, Prose) else value if isinstance(value, str) else None

    tables = {name: replace(table, keys=keys_of(name)) for name, table in rules.tables.items()}
    return replace(rules, tables=MappingProxyType(tables))
