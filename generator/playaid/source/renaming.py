"""From the names that a workbook showed to the keys behind them, which outlast a new label or language."""

from collections.abc import Mapping

from playaid.source.draft import Draft
from playaid.source.grids import Grid
from playaid.source.raw import Pairs, Text, texts_in
from playaid.source.records import key_column
from playaid.spelling import fold, identifier

Keys = Mapping[str, Mapping[str, str]]


def by_keys(grid: Grid, table: str, keys: Keys, draft: Draft) -> Grid:
    tables = draft.definitions.pairs("tables")
    if table not in tables:
        values = draft.definitions.pairs("values")
        lines = [
            (line[0], *(_renamed(its, _keys_of(_type_of(values.pairs(line[0])), keys, draft)) for its in line[1:]))
            for line in grid.lines
        ]
        return Grid(grid.place, tuple(lines)) if table == "values" else grid
    (header, *rows), columns = grid.lines, tables.pairs(table).pairs("columns")
    known = [_keys_of(table if id_ == "@row" else _type_of(columns.pairs(id_)), keys, draft) for id_ in header]
    own_key = "row" if "from" in tables.pairs(table) else key_column(tables.pairs(table), draft.records[table]) or "row"
    header = tuple(Text(own_key, id_.place) if id_ == "@row" else id_ for id_ in header)
    return Grid(grid.place, (header, *(tuple(map(_renamed, row, known)) for row in rows)))


def _type_of(field: Pairs) -> str:
    return identifier("".join(texts_in(field["type"]))) if "type" in field else ""


def _keys_of(table: str, keys: Keys, draft: Draft) -> Mapping[str, str]:
    """A table may take its names from another, through `from` or a key that is a row."""
    tables = draft.definitions.pairs("tables")
    for _ in tables:
        if table in keys or table not in tables:
            break
        definition = tables.pairs(table)
        key = key_column(definition, draft.records[table]) or ""
        table = identifier(str(definition.get("from", ""))) or _type_of(definition.pairs("columns").pairs(key))
    return keys.get(table, {})


def _renamed(cell: Text, keys: Mapping[str, str]) -> Text:
    """Ticks come one to a line."""
    return Text("\n".join(keys.get(fold(name), name) for name in cell.split("\n")), cell.place) if keys else cell
