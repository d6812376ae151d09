"""The heart of an errata page: each rule that changed, with its changed cells, rows and values."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property

from playaid.content.footnotes import without_notes
from playaid.content.model import Align, Column, Heading, Line, Part, PrintedTable, Tag, parts_in, plain
from playaid.formula.types import Owner, RowRef, Symbol
from playaid.rules.figures import figure_name
from playaid.rules.outline import Rule
from playaid.rules.printed_rows import Showing, showings_in
from playaid.rules.prose import Picture, pieces_in
from playaid.versions.diff.changes import Change
from playaid.versions.diff.tables import row_name
from playaid.versions.diff.version import Version, gist
from playaid.versions.errata.side_by_side import Labels, Parts, all_marked, is_large, marked, side_by_side, words

_MAX_LINES = 500
_SHORT = 16  # letters in a cell that is marked whole, and centred


@dataclass
class Entry:
    """One heading of the errata."""

    number: str
    title: Parts
    changes: list[Change] = field(default_factory=list)  # those that it tells
    rule: str = ""  # its id, unless it is about a table or a picture that no rule shows
    remark: str = ""
    parts: list[Part] = field(default_factory=list)
    _notes: Parts = ()  # the last that it gave

    def tell(self, changes: Sequence[Change], parts: Iterable[Part], new: Version) -> None:
        """The text and each table may come from another amendment, and so hold from another turn."""
        self.changes += changes
        if parts := list(parts):
            notes = new.notes_on(changes)
            self.parts += [*(() if notes == self._notes else notes), *parts]
            self._notes = notes

    @cached_property
    def amendments(self) -> set[str]:
        return {id_ for change in self.changes for id_ in change.amendments}


def entries_of(changes: Sequence[Change], old: Version, new: Version) -> list[Entry]:
    """In the order of the rulebook, and then the tables and pictures that no rule shows."""
    changes = list(_worth_printing(changes, old, new))
    rules = {change.id: change for change in changes if change.what == "rule"}
    pictures, labels = _redrawn(changes, new), new.labels
    order = _in_order(old, new, rules)
    tables = _by_rule_and_table(changes, old, new, order)
    entries = []
    for id_ in order:
        version = new if id_ in new.outline else old
        parts = version.rule_parts(rule := version.outline[id_])
        title = without_notes(_title(parts)) or words(labels["opening"])
        entries.append(entry := Entry(rule.number, title, rule=id_))
        if id_ in rules:
            _tell_rule(entry, rules[id_], new)
        if id_ in old.outline and id_ in new.outline:
            shown = [pictures.pop(name) for name in _pictures_in(rule) if name in pictures]
            if shown and id_ not in rules:
                entry.tell(shown, side_by_side(_body(old.rule_parts(old.outline[id_])), _body(parts), labels), new)
            else:
                entry.changes += shown
        own = tables.get(id_, {})
        for name in dict.fromkeys(name for name in (*tables_in(parts), *own) if name in own):
            _tell_cells(entry, own[name], old, new)
    for name, told in tables.get(None, {}).items():
        entries.append(entry := Entry("", words(new.rules.tables[name].title)))
        _tell_cells(entry, told, old, new)
    for change in pictures.values():
        entries.append(entry := Entry("", words(f"{labels['picture']}{labels['colon']}{change.label}")))
        entry.tell([change], side_by_side(change.before or (), change.after or (), labels), new)
    return [entry for entry in entries if entry.parts]


def tables_in(parts: Iterable[Part]) -> Iterator[str]:
    return (part.source for part in parts_in(parts) if isinstance(part, PrintedTable))


def _worth_printing(changes: Sequence[Change], old: Version, new: Version) -> Iterator[Change]:
    """A sheet repeats the rulebook, so its text is given only where the rulebook's has not told the same change."""
    in_books = {*old.in_books, *new.in_books}
    rules = [change for change in changes if change.what == "rule"]
    told = {id_ for change in rules if change.id in in_books for id_ in change.amendments}
    for change in changes:
        is_repeated = change.computed or (change.amendments and told.issuperset(change.amendments))
        if change.what != "rule" or change.id in in_books or not in_books or not is_repeated:
            yield change


def _by_rule_and_table(
    changes: Sequence[Change], old: Version, new: Version, order: Sequence[str]
) -> dict[str | None, dict[str, list[Change]]]:
    """Each change to a table, under the rule that prints it. What is gone is under the rule that printed it."""
    shown_before, shown_now = (_showings(side, [id_ for id_ in order if id_ in new.outline]) for side in (old, new))
    found: dict[str | None, dict[str, list[Change]]] = {}
    for change in _row_by_row(changes, new):
        now = shown_now.get(change.table, [])
        if change.after is not None:
            rule = _rule_that_prints(change, now, new)
        elif before := shown_before.get(change.table):
            rule = _rule_that_prints(change, before, old)
        else:
            rule = now[0].rule if now else None
        found.setdefault(rule, {}).setdefault(change.table, []).append(change)
    return found


def _showings(version: Version, ids: Iterable[str]) -> dict[str, list[Showing]]:
    found: dict[str, list[Showing]] = {}
    for id_ in (id_ for id_ in ids if id_ in version.outline):
        for showing in showings_in(version.evaluation, version.outline[id_].section):
            if showing.columns:
                found.setdefault(version.ids.name(showing.table), []).append(replace(showing, rule=id_))
    return found


def _row_by_row(changes: Iterable[Change], new: Version) -> Iterator[Change]:
    for change in changes:
        if change.what == "column" and change.before is None:
            rows = [row.index for row in new.evaluation.rows(change.table)]
            yield from [replace(change, row=row) for row in rows] or [change]
        elif change.what in ("cell", "row") or (change.what == "column" and change.after is None):
            yield change


def _rule_that_prints(change: Change, showings: Iterable[Showing], version: Version) -> str | None:
    """Of those that print its row, the first that prints its column too. A rulebook comes before a sheet."""
    column = "" if change.what == "row" else change.column
    fitting = (its for its in showings if change.row is None or its.has_row(change.row))
    best = max(fitting, key=lambda its: (its.rule in version.in_books, column in its.columns), default=None)
    return best.rule if best else None


def _redrawn(changes: Sequence[Change], new: Version) -> dict[str, Change]:
    """Not a large picture that only a sheet or a poster shows: players print that document again."""
    in_books = {name for rule in new.in_books.values() for name in _pictures_in(rule)}
    return {
        its.id: its
        for its in changes
        if its.what in ("picture", "figure") and its.before and its.after
        if its.id in in_books or not is_large((its.before, its.after))
    }


def _in_order(old: Version, new: Version, changed: Mapping[str, Change]) -> list[str]:
    """A removed rule comes after the one that it used to follow."""
    followers: dict[str | None, list[str]] = {}
    previous = None
    for id_ in old.outline:
        if id_ in new.outline:
            previous = id_
        elif id_ in changed:
            followers.setdefault(previous, []).append(id_)
    return [*followers.get(None, []), *(its for id_ in new.outline for its in (id_, *followers.get(id_, [])))]


def _tell_rule(entry: Entry, change: Change, version: Version) -> None:
    before, after, labels = change.before or (), change.after or (), version.labels
    has_both = change.before is not None and change.after is not None
    is_retitled = has_both and gist(_title(before)) != gist(_title(after))
    shows_title = is_retitled or not (_body(before) or _body(after))
    old, new = ([*(_as_line(side) if shows_title else ()), *_body(side)] for side in (before, after))
    if parts := side_by_side(old, new, labels):
        entry.tell([change], parts, version)
        remark = "new rule" if change.before is None else "removed rule" if change.after is None else "knock-on rule"
        entry.remark = labels[remark] if change.computed or not has_both else ""


def _tell_cells(entry: Entry, changes: Sequence[Change], old: Version, new: Version) -> None:
    table = _table_of_cells(changes, old, new, after=entry.changes)
    entry.tell(changes, _without_echo(table, entry.title), new)


def _title(parts: Sequence[Part]) -> Parts:
    return parts[0].children if parts and isinstance(parts[0], Heading) else ()


def _body(parts: Sequence[Part]) -> list[Part]:
    return [part for part in parts if not isinstance(part, Heading)]


def _as_line(parts: Sequence[Part]) -> list[Part]:
    return [Tag("p", _title(parts), "question")] if _title(parts) else []


def _pictures_in(rule: Rule) -> Iterator[str]:
    return (figure_name(it.path) or it.path for it in pieces_in(rule.section.body) if isinstance(it, Picture))


def _without_echo(parts: list[Part], heading: Parts) -> list[Part]:
    return [
        replace(part, title=()) if isinstance(part, PrintedTable) and plain(part.title) == plain(heading) else part
        for part in parts
    ]


@dataclass(frozen=True)
class _Row:
    names: tuple[str, ...]
    before: Parts
    after: Parts
    change: Change


def _table_of_cells(changes: Sequence[Change], old: Version, new: Version, *, after: Iterable[Change]) -> list[Part]:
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
    for column, its in table.written_columns().items():
        symbol = Symbol(Owner("table", row.table), column)
        is_shown = column in (table.terms.abbreviation, table.terms.definition) if table.terms else not its.hidden
        cell = version.printed(symbol, row) if is_shown and version.value(symbol, row) is not False else ()
        if cell and plain(cell).split() != name.split():
            label = () if table.terms else (Tag("span", words(its.full_label + labels["colon"]), "faint"),)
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
