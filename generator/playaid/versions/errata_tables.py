"""Changed cells, rows and values, as an errata page lists them."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass

from playaid.content.model import Align, Column, Line, Part, PrintedTable, Tag, Text, plain
from playaid.formula.types import Owner, Symbol
from playaid.formula.values import RowRef
from playaid.versions.marking import all_marked, marked
from playaid.versions.model import Change
from playaid.versions.reading import Reading
from playaid.versions.side_by_side import NOWHERE, Parts
from playaid.versions.tables import row_name

MAX_LINES = 500
_SHORT = 16  # letters in a cell that is marked whole, and centred


@dataclass(frozen=True)
class _Entry:
    names: tuple[str, ...]
    before: Parts
    after: Parts
    change: Change


def words(text: str) -> Parts:
    return (Text(text, NOWHERE),) if text else ()


def table_of_cells(changes: Sequence[Change], old: Reading, new: Reading, labels: Mapping[str, str]) -> list[Part]:
    """`changes` are all of one table, which both versions have."""
    entries = [entry for change in changes for entry in _entries(change, old, new, labels)]
    title = new.rules.tables[changes[0].table].title
    return _table(title, (labels["row"], labels["column"]), entries, new, labels)


def table_of_values(changes: Iterable[Change], new: Reading, labels: Mapping[str, str]) -> list[Part]:
    entries = [_Entry((change.label,), change.before or (), change.after or (), change) for change in changes]
    return _table("", (labels["name"],), entries, new, labels)


def _entries(change: Change, old: Reading, new: Reading, labels: Mapping[str, str]) -> Iterator[_Entry]:
    row, column = RowRef(change.table, change.row or 0), change.id.rpartition(".")[2]
    if change.what == "cell":
        yield _Entry((row_name(new, row), change.label), change.before or (), change.after or (), change)
    elif change.what == "row" and change.before is None:
        yield _Entry((change.label, labels["new row"]), (), _summary(new, row, labels), change)
    elif change.what == "row":
        yield _Entry((change.label, labels["removed row"]), _summary(old, row, labels), (), change)
    elif change.after is None:
        yield _Entry((labels["every row"], labels["removed column"]), words(change.label), (), change)
    else:
        symbol = Symbol(Owner("table", change.table), column)
        for row in new.evaluation.rows(change.table):
            if printed := new.printed(symbol, row):
                yield _Entry((row_name(new, row), change.label), (), printed, change)


def _summary(reading: Reading, row: RowRef, labels: Mapping[str, str]) -> Parts:
    name, parts = row_name(reading, row), list[Part]()
    for column, field in reading.rules.tables[row.table].columns.items():
        symbol = Symbol(Owner("table", row.table), column)
        cell = () if field.hidden or reading.value(symbol, row) is False else reading.printed(symbol, row)
        if cell and plain(cell).split() != name.split():
            parts += [*words(f"{' · ' * bool(parts)}{field.label}{labels['colon']}"), *cell]
    return tuple(parts) or words(name)


def _table(
    title: str, heads: tuple[str, ...], entries: list[_Entry], new: Reading, labels: Mapping[str, str]
) -> list[Part]:
    if not entries:
        return []
    shown = entries[:MAX_LINES]
    notes = [_note(entry.change, new, labels) for entry in shown]
    lines = [(*map(words, entry.names), *_marked(entry)) for entry in shown]
    align: Align = "center" if all(len(plain(cell)) <= _SHORT for line in lines for cell in line[-2:]) else "left"
    columns = [
        *(Column(words(head)) for head in heads),
        *(Column(words(labels[it]), align) for it in ("before", "after")),
    ]
    if any(notes):
        lines = [(*line, (Tag("span", words(note), "faint"),)) for line, note in zip(lines, notes, strict=True)]
        columns.append(Column(words(labels["amendment"] if any(its.change.amendments for its in shown) else "")))
    table = PrintedTable(words(title), tuple(columns), tuple(map(Line, lines)))
    more = len(entries) - len(shown)
    return [table, *([Tag("p", words(f"… {labels['more'].format(count=more)}"))] if more else [])]


def _marked(entry: _Entry) -> tuple[Parts, Parts]:
    blank = (Tag("span", words("–"), "faint"),)
    if entry.before and entry.after and len(plain(entry.before)) > _SHORT:
        return marked(entry.before, entry.after)
    return all_marked(entry.before, "del") or blank, all_marked(entry.after, "ins") or blank


def _note(change: Change, new: Reading, labels: Mapping[str, str]) -> str:
    titles = [new.rules.amendments[id_].title for id_ in change.amendments]
    return ", ".join([*titles, *([labels["knock-on"]] if change.computed else [])])
