"""Changed cells, rows and values, as an errata page lists them."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

from playaid.content.model import Align, Column, Line, Part, PrintedTable, Tag, plain
from playaid.formula.types import Owner, Symbol
from playaid.formula.values import RowRef
from playaid.versions.diff.changes import Change
from playaid.versions.diff.tables import row_name
from playaid.versions.diff.version import Reading
from playaid.versions.errata.side_by_side import Labels, Parts, all_marked, marked, words

MAX_LINES = 500
_SHORT = 16  # letters in a cell that is marked whole, and centred


@dataclass(frozen=True)
class _Entry:
    names: tuple[str, ...]
    before: Parts
    after: Parts
    change: Change


@dataclass(frozen=True)
class _Notes:
    """The last column."""

    head: str
    lines: list[str]


def table_of_cells(
    changes: Sequence[Change], old: Reading, new: Reading, labels: Labels, *, after: Iterable[Change]
) -> list[Part]:
    """`changes` are all of one table, which both versions have. They come `after` others under one heading.

    A new column stands among them once for each row.
    """
    entries = [entry for change in changes for entry in _entries(change, old, new, labels)]
    title = new.rules.tables[changes[0].table].title
    return _table(title, (labels["row"], labels["column"]), entries, _notes(entries, after, new, labels), labels)


def table_of_values(changes: Sequence[Change], new: Reading, labels: Labels) -> list[Part]:
    entries = [_Entry((change.label,), change.before or (), change.after or (), change) for change in changes]
    return [*new.notes_on(changes), *_table("", (labels["name"],), entries, _notes(entries, (), new, labels), labels)]


def _entries(change: Change, old: Reading, new: Reading, labels: Labels) -> Iterator[_Entry]:
    row, column = RowRef(change.table, change.row or 0), change.id.rpartition(".")[2]
    if change.what == "cell":
        yield _Entry((row_name(new, row), change.label), change.before or (), change.after or (), change)
    elif change.what == "row" and change.before is None:
        if (summary := _summary(new, row, labels)) or not new.rules.tables[change.table].terms:
            yield _Entry((change.label, labels["new row"]), (), summary, change)
    elif change.what == "row":
        summary = _summary(old, RowRef(old.ids.own_name(row.table), row.index), labels)
        yield _Entry((change.label, labels["removed row"]), summary or words(change.label), (), change)
    elif change.after is None:
        yield _Entry((labels["every row"], labels["removed column"]), words(change.label), (), change)
    else:
        symbol = Symbol(Owner("table", change.table), column)
        if change.row is not None and (printed := new.printed(symbol, row)):
            yield _Entry((row_name(new, row), change.label), (), printed, change)


def _summary(reading: Reading, row: RowRef, labels: Labels) -> Parts:
    """Its cells, but for its name. Of a glossary's term, only what the glossary prints."""
    table, name, parts = reading.rules.tables[row.table], row_name(reading, row), list[Part]()
    for column, field in table.columns.items():
        symbol = Symbol(Owner("table", row.table), column)
        is_shown = column in (table.terms.abbreviation, table.terms.definition) if table.terms else not field.hidden
        cell = reading.printed(symbol, row) if is_shown and reading.value(symbol, row) is not False else ()
        if cell and plain(cell).split() != name.split():
            label = () if table.terms else (Tag("span", words(field.full_label + labels["colon"]), "faint"),)
            parts += [*([Tag("br", ())] if parts else []), *label, *cell]
    return tuple(parts)


def _table(title: str, heads: tuple[str, ...], entries: list[_Entry], notes: _Notes, labels: Labels) -> list[Part]:
    if not entries:
        return []
    shown = entries[:MAX_LINES]
    lines = [(*map(words, entry.names), *_marked(entry)) for entry in shown]
    align: Align = "center" if all(len(plain(cell)) <= _SHORT for line in lines for cell in line[-2:]) else "left"
    columns = [
        *(Column(words(head)) for head in heads),
        *(Column(words(labels[it]), align) for it in ("before", "after")),
    ]
    if any(notes.lines):
        lines = [(*line, (Tag("span", words(note), "faint"),)) for line, note in zip(lines, notes.lines, strict=True)]
        columns.append(Column(words(notes.head)))
    table = PrintedTable(words(title), tuple(columns), tuple(map(Line, lines)))
    more = len(entries) - len(shown)
    return [table, *([Tag("p", words(f"… {labels['more'].format(count=more)}"))] if more else [])]


def _marked(entry: _Entry) -> tuple[Parts, Parts]:
    blank = (Tag("span", words("–"), "faint"),)
    if entry.change.what == "row" and entry.after:  # its line says that it is new, and it may be long
        return blank, entry.after
    if entry.before and entry.after and len(plain(entry.before)) > _SHORT:
        return marked(entry.before, entry.after)
    is_figure = entry.after and not any(map(str.isalpha, plain(entry.before)[:1]))
    before = all_marked(entry.before, "del", "lone-figure" if is_figure else "")
    return before or blank, all_marked(entry.after, "ins") or blank


def _notes(entries: list[_Entry], after: Iterable[Change], new: Reading, labels: Labels) -> _Notes:
    """The amendments are named above the table, so a line names its own only where they differ."""
    changes, amendments = [entry.change for entry in entries[:MAX_LINES]], new.rules.amendments
    differ = len({change.amendments for change in changes}) > 1
    is_under_a_turn = any(amendments[id_].from_turn is not None for its in (*after, *changes) for id_ in its.amendments)

    def note(change: Change) -> str:
        titles = [amendments[id_].title for id_ in change.amendments if differ]
        start = [labels["since start"]] if is_under_a_turn and not (change.amendments or change.computed) else []
        return ", ".join([*titles, *start, *([labels["knock-on"]] if change.computed else [])])

    return _Notes(labels["amendment"] if differ else "", list(map(note, changes)))
