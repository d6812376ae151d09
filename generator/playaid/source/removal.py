"""An amendment's `remove`."""

from collections.abc import Iterator

from playaid.diagnostics import Mistake, Place, budget
from playaid.rules.model import Removal
from playaid.source.conflicts import Path
from playaid.source.draft import Draft
from playaid.source.raw import Items, Pairs, Raw, Text
from playaid.source.records import key_column, rows_by_spelling
from playaid.spelling import did_you_mean, fold, slug


def targets(remove: Raw | None) -> list[Text]:
    """`remove: [troops.spear]`, or the same as a mapping: `remove: {troops: [spear]}`."""
    if isinstance(remove, Pairs):
        return [
            Text(inner if key == "rows" else f"{key}.{inner}", inner.place)
            for key, raw in remove.items()
            for inner in targets(raw)
        ]
    if isinstance(remove, Items):
        return [target for item in remove for target in targets(item)]
    return [remove] if remove else []


def remove(draft: Draft, target: Text) -> None:
    """The target is a full name, `rules.weather`, or one without its first part if that leaves no doubt."""
    wanted, choices = _dotted(target), list(_removable(draft))
    budget.spend(budget.PIECE * len(choices) + len(draft.removals), target.place)
    matching = {path: name for name, path in choices if wanted in (name, name.partition(".")[2])}
    if len(matching) > 1:
        hint = f"Write {' or '.join(f'`{name}`' for name in matching.values())}."
        raise Mistake("ambiguous-name", f"`{target}` names more than one thing to remove.", hint)
    if not matching:
        if any(wanted in (gone.name, gone.name.partition(".")[2]) for gone in draft.removals):
            return  # another amendment agrees
        known = (name.partition(".")[2] for name, _ in choices)
        hint = did_you_mean(target, known, "Name a rule, a value or a table by its id, and a row as `table.key`.")
        raise Mistake("unknown-name", f"There is no `{target}` to remove.", hint)
    ((path, name),) = matching.items()
    draft.conflicts.remove(path, target.place)
    draft.removals.append(Removal(name, _take_out(draft, path, target.place), target.place.amendment or ""))


def _dotted(*parts: str) -> str:
    return ".".join(slug(word) for part in parts for word in part.split("."))


def _removable(draft: Draft) -> Iterator[tuple[str, Path]]:
    yield from ((_dotted("rules", id_), ("rules", id_)) for id_ in draft.manuscript.ids())
    for kind, definitions in draft.definitions.definitions():
        yield from ((_dotted(kind, name), (kind, name)) for name in definitions)
    for table, definition in draft.definitions.pairs("tables").definitions():
        records = draft.records[table]
        key = key_column(definition, records) or ""
        for spelling, rows in rows_by_spelling(records.rows, key).items():
            for row in rows:
                yield _dotted("tables", table, spelling), ("tables", table, "rows", fold(str(row.cells.get(key))))
        for column in {**definition.pairs("columns"), **records.headers}:
            yield _dotted("tables", table, column), ("tables", table, "columns", column)


def _take_out(draft: Draft, path: Path, place: Place) -> str:
    """Returns what readers knew it as."""
    kind, name, *inner = path
    if kind == "rules":
        return draft.manuscript.remove(name, place)
    definition = draft.definitions.pairs(kind).pairs(name)
    captions = (definition.get(key) for key in ("title", "label", "question", "says"))
    label = str(next(filter(None, captions), definition.spelling))
    if not inner:
        del draft.definitions.pairs(kind)[name]
        if kind == "tables":
            del draft.records[name]
        return label
    records, (part, which) = draft.records[name], inner
    if part == "columns":
        column = definition.pairs("columns").pop(which, None)
        header = records.headers.pop(which, which)
        return f"{column.get('label', header) if isinstance(column, Pairs) else header} ({label})"
    key = key_column(definition, records) or ""
    gone = next(row for row in records.rows if fold(str(row.cells.get(key))) == which)
    records.rows = [row for row in records.rows if row is not gone]
    return f"{gone.cells.get('name', which)} ({label})"
