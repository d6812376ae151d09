"""From the ids and names that entries were typed with to today's, which outlast a new label, language or id."""

from collections.abc import Callable

from playaid.base.spelling import fold, identifier
from playaid.formula.counts import with_count
from playaid.rules.model import Renames
from playaid.source.amendments.draft import Draft
from playaid.source.definitions.exact_cells import COUNTED, RATED
from playaid.source.definitions.list_cells import count_and_name
from playaid.source.definitions.records import column_spellings, key_column, rows_by_spelling
from playaid.source.formats.grids import Grid, find_header
from playaid.source.formats.raw import Exact, Pairs, Text, texts_in
from playaid.source.ledgers.entries import ROW, Cleared, Entries

_Respelling = Callable[[Text], Text]


class NewIds:
    def __init__(self, entries: Entries, renames: Renames, draft: Draft) -> None:
        self._draft, self._tables, self._is_ledger = draft, draft.definitions.pairs("tables"), entries.is_ledger
        self._is_exported = entries.is_exported
        self._renames = renames.since(entries.renames)
        self._keys = {self.name(table): keys for table, keys in entries.keys.items()}

    def name(self, old: str) -> str:
        """A CSV file does not say how old it is, so there an id that is in use again means today's."""
        is_known = old in self._tables or old in self._draft.definitions.pairs("values")
        return old if is_known and not self._is_ledger else self._renames.name(old)

    def grid(self, grid: Grid, table: str) -> Grid:
        """`table` is today's id."""
        if not grid.lines or not (self._is_ledger or self._renames.listed):
            return grid
        if table not in self._tables:
            return Grid(grid.place, tuple(map(self._value, grid.lines)), grid.delimiter) if table == "values" else grid
        definition, records = self._tables.pairs(table), self._draft.records[table]
        columns = definition.pairs("columns")
        spellings = {header: header for header in records.headers} | column_spellings(columns)
        olds = [identifier(its.old) for its in self._renames.listed if its.table == table]
        at = 0 if self._is_ledger else len(grid.lines) - len(find_header(grid, [*spellings, *olds]).lines) - 1
        own_key = "row" if "from" in definition else key_column(definition, records) or "row"
        header, respellings = [], []
        for text in grid.lines[at]:
            old = identifier(text)
            is_settled = old in spellings and not self._is_ledger
            id_ = spellings[old] if is_settled else self._renames.column(table, old, spellings)
            id_ = own_key if text == ROW else id_
            header.append(text if text != ROW and (id_ == old or is_settled) else Text(id_, text.place))
            is_own = id_ == own_key and ("blank_rows" not in definition or self._is_exported)
            respellings.append(self._respelling(table if is_own else _type_of(columns.pairs(id_))))
        rows = (
            (*(respell(cell) for respell, cell in zip(respellings, line, strict=False)), *line[len(header) :])
            for line in grid.lines[at + 1 :]
        )
        return Grid(grid.place, (*grid.lines[:at], tuple(header), *rows), grid.delimiter)

    def _value(self, line: tuple[Text, ...]) -> tuple[Text, ...]:
        name = self.name(identifier(line[0]))
        respell = self._respelling(_type_of(self._draft.definitions.pairs("values").pairs(name)))
        return line[0] if name == identifier(line[0]) else Text(name, line[0].place), *map(respell, line[1:])

    def _respelling(self, table: str) -> _Respelling:
        """A table may take its rows' names from another, through `from` or a key that is a row."""
        chain = []
        while table in self._tables and table not in chain:
            chain.append(table)
            definition = self._tables.pairs(table)
            key = key_column(definition, self._draft.records[table]) or ""
            table = identifier(str(definition.get("from", ""))) or _type_of(definition.pairs("columns").pairs(key))
        keys = next((self._keys[its] for its in chain if its in self._keys), {})
        holder = chain[-1] if chain else ""
        if not holder or not (keys or any(its.table == holder for its in self._renames.listed)):
            return lambda cell: cell
        records = self._draft.records[holder]
        rows = rows_by_spelling(records.rows, key_column(self._tables.pairs(holder), records))

        def new_key(name: str) -> str:
            if not self._is_ledger and fold(name) in rows:
                return name
            times, bare = (1, name) if fold(name) in keys or fold(name) in rows else count_and_name(name)
            new = self._renames.row(holder, keys.get(fold(bare), bare), rows)
            return name if new == bare else with_count(new, times)

        def new_item(item: str) -> str:
            """It keeps its count and its rating."""
            starts = [0, *([counted.start(2)] if (counted := COUNTED.fullmatch(item)) else [])]
            rated = (its.span(1) for start in starts if (its := RATED.fullmatch(item, start)))
            for start, end in (*((start, len(item)) for start in starts), *rated):
                key = item[start:end]
                if (new := self._renames.row(holder, key, rows)) != key:
                    return item[:start] + new + item[end:]
                if fold(key) in rows:
                    break
            return item

        def respell(cell: Text) -> Text:
            """Ticks come one to a line, and a CSV file's lists are parted by commas."""
            if isinstance(cell, Exact):
                return Exact.of(map(new_item, cell.items), cell.place)
            names = cell.split("\n") if self._is_ledger or fold(cell) in rows else [*map(str.strip, cell.split(","))]
            new = list(map(new_key, names))
            return cell if new == names or isinstance(cell, Cleared) else Text("\n".join(new), cell.place)

        return respell


def _type_of(field: Pairs) -> str:
    return identifier("".join(texts_in(field["type"]))) if "type" in field else ""
