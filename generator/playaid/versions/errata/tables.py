"""Changed cells, rows and values, as an errata page lists them."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

from playaid.content.model import Align, Column, Line, Part, PrintedTable, Tag, plain
from playaid.formula.types import Owner, Symbol
from playaid.formula.values import RowRef
from playaid.versions.diff.changes import Change
from playaid.versions.diff.tables import row_name
from playaid.versions.diff.version import Version
from playaid.versions.errata.side_by_side import Labels, Parts, all_marked, marked, words

_MAX_LINES = 500
_SHORT = 16  # letters in a cell that is marked whole, and centred


@dataclass(frozen=True)
class _Row:
    names: tuple[str, ...]
    before: Parts
    after: Parts
    change: Change


def table_of_cells(changes: Sequence[Change], old: Version, new: Version, *, after: Iterable[Change]) -> list[Part]:
    """`changes` are all of one table, which both versions have. They come `after` others under one heading.

    A new column stands among them once for each row.
    """
    rows = [its for change in changes for its in _rows_for(change, old, new)]
    return _table(new.rules.tables[changes[0].table].title, ("row", "column"), rows, after, new)


def table_of_values(changes: Sequence[Change], new: Version) -> list[Part]:
    rows = [_Row((change.label,), change.before or (), change.after or (), change) for change in changes]
    return [*new.notes_on(changes), *_table("", ("name",), rows, (), new)]


def _rows_for(change: Change, old: Version, new: Version) -> Iterator[_Row]:
    row, labels = RowRef(change.table, change.row or 0), new.labels
    if change.what == "cell":
        yield _Row((row_name(new, row), change.label), change.before or (), change.after or (), change)
    elif change.what == "row" and change.before is None:
        if (summary := _summary(new, row, labels)) or not new.rules.tables[change.table].terms:
            yield _Row((change.label, labels["new row"]), (), summary, change)
    elif change.what == "row":
        summary = _summary(old, RowRef(old.ids.own_name(row.table), row.index), labels)
        yield _Row((change.label, labels["removed row"]), summary or words(change.label), (), change)
    elif change.after is None:
        yield _Row((labels["every row"], labels["removed column"]), words(change.label), (), change)
    else:
        symbol = Symbol(Owner("table", change.table), change.column)
        if change.row is not None and (printed := new.printed(symbol, row)):
            yield _Row((row_name(new, row), change.label), (), printed, change)


def _summary(version: Version, row: RowRef, labels: Labels) -> Parts:
    """Its cells, but for its name. Of a glossary's term, only what the glossary prints."""
    table, name, parts = version.rules.tables[row.table], row_name(version, row), list[Part]()
    for column, field in table.columns.items():
        symbol = Symbol(Owner("table", row.table), column)
        is_shown = column in (table.terms.abbreviation, table.terms.definition) if table.terms else not field.hidden
        cell = version.printed(symbol, row) if is_shown and version.value(symbol, row) is not False else ()
        if cell and plain(cell).split() != name.split():
            label = () if table.terms else (Tag("span", words(field.full_label + labels["colon"]), "faint"),)
            parts += [*([Tag("br", ())] if parts else []), *label, *cell]
    return tuple(parts)


def _table(title: str, heads: Sequence[str], rows: list[_Row], after: Iterable[Change], new: Version) -> list[Part]:
    if not rows:
        return []
    shown, labels = rows[:_MAX_LINES], new.labels
    lines = [(*map(words, its.names), *_old_and_new(its)) for its in shown]
    align: Align = "center" if all(len(plain(cell)) <= _SHORT for line in lines for cell in line[-2:]) else "left"
    columns = [Column(words(labels[head])) for head in heads]
    columns += (Column(words(labels[head]), align) for head in ("before", "after"))
    head, notes = _last_column([its.change for its in shown], after, new)
    if any(notes):
        lines = [(*line, (Tag("span", words(note), "faint"),)) for line, note in zip(lines, notes, strict=True)]
        columns.append(Column(words(head)))
    table = PrintedTable(words(title), tuple(columns), tuple(map(Line, lines)))
    more = len(rows) - len(shown)
    return [table, *([Tag("p", words(f"… {labels['more'].format(count=more)}"))] if more else [])]


def _old_and_new(row: _Row) -> tuple[Parts, Parts]:
    blank = (Tag("span", words("–"), "faint"),)
    if row.change.what == "row" and row.after:  # its line says that it is new, and it may be long
        return blank, row.after
    if row.before and row.after and len(plain(row.before)) > _SHORT:
        return marked(row.before, row.after)
    is_figure = row.after and not any(map(str.isalpha, plain(row.before)[:1]))
    before = all_marked(row.before, "del", "lone-figure" if is_figure else "")
    return before or blank, all_marked(row.after, "ins") or blank


def _last_column(changes: Sequence[Change], after: Iterable[Change], new: Version) -> tuple[str, list[str]]:
    """Its head and its notes. Amendments are named above the table, so a line names its own only where they differ."""
    amendments, labels = new.rules.amendments, new.labels
    differ = len({change.amendments for change in changes}) > 1
    is_under_a_turn = any(amendments[id_].from_turn is not None for its in (*after, *changes) for id_ in its.amendments)

    def note(change: Change) -> str:
        titles = [amendments[id_].title for id_ in change.amendments if differ]
        start = [labels["since start"]] if is_under_a_turn and not (change.amendments or change.computed) else []
        return ", ".join([*titles, *start, *([labels["knock-on"]] if change.computed else [])])

    return labels["amendment"] if differ else "", list(map(note, changes))
