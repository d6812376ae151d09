"""`renamed`: each old id with its new one, as in `troops.bow: archer`."""

from collections.abc import Iterable, Iterator
from dataclasses import replace

from playaid.base.diagnostics import Findings, Mistake, budget
from playaid.base.spelling import did_you_mean, fold, identifier, slug
from playaid.rules.model import Rename, Renames
from playaid.source.amendments.draft import Draft
from playaid.source.amendments.layer import Layer
from playaid.source.definitions.records import rows_by_spelling
from playaid.source.formats.raw import Pairs, Text, is_blank

_HOW = "Write one indented `old: new` a line. For a column or a row, put its table first: `troops.bow: archer`."


def read_renames(layers: Iterable[Layer], draft: Draft, findings: Findings) -> Renames:
    typed = [rename for layer in layers for rename in _typed_in(layer, findings)]
    budget.spend(len(typed) ** 2)
    of_names = Renames(tuple(its for its in typed if not its.table))
    tables = draft.definitions.pairs("tables")
    moved = {its.table: of_names.name(its.table) for its in typed if its.table and its.table not in tables}
    renames = Renames(tuple(replace(its, table=moved.get(its.table, its.table)) for its in typed))
    for at, rename in enumerate(renames.listed):
        with findings.catching(rename.place):
            _check_new_id(rename, Renames(renames.listed[at:]).inside(rename.table, rename.old), draft)
    return renames


def _typed_in(layer: Layer, findings: Findings) -> Iterator[Rename]:
    raw = next((raw for key, raw in layer.game.items() if fold(key) == "renamed"), None)
    if raw is not None and not is_blank(raw) and not isinstance(raw, Pairs):
        findings.error("schema", raw.place, "`renamed` does not hold old and new ids.", _HOW)
    for old, new in raw.items() if isinstance(raw, Pairs) else ():
        table, is_inside, inner = old.partition(".")
        if not isinstance(new, Text) or is_blank(new):
            findings.error("schema", new.place, f"`{old}` is not given one new id.", _HOW)
        elif is_inside:
            yield Rename(identifier(table), inner, new.removeprefix(f"{table}."), new.place)
        else:
            yield Rename("", identifier(old), identifier(new), new.place)


def _check_new_id(rename: Rename, last: str, draft: Draft) -> None:
    """`last` is the id in which it ends, after any later lines."""
    tables, table = draft.definitions.pairs("tables"), rename.table
    if fold(last) == fold(rename.old):
        hint = "Keep only the last change. To swap two ids, go through a third: `a: spare`, `b: a`, `spare: b`."
        raise Mistake("cycle", f"`{rename.old}` is renamed back to itself.", hint)
    gone = {removal.name.partition(".")[2] for removal in draft.removals} | set(map(slug, draft.unread))
    if not gone.isdisjoint([slug(table), ".".join(map(slug, filter(None, [table, last])))]):
        return
    if not table:
        known = [*tables, *draft.definitions.pairs("values"), *draft.definitions.pairs("calculators")]
        if last not in known:
            hint = did_you_mean(last, known, _HOW)
            raise Mistake("unknown-name", f"No table, value or calculator is called `{last}`.", hint)
        return
    if table not in tables:
        raise Mistake("unknown-name", f"No table is called `{table}`.", did_you_mean(table, tables, _HOW))
    columns = [*tables.pairs(table).pairs("columns"), *draft.records[table].headers]
    rows = rows_by_spelling(draft.records[table].rows, draft.key_of(table))
    if identifier(last) not in columns and fold(last) not in rows:
        message = f"`{table}` has no column or row `{last}`."
        raise Mistake("unknown-name", message, did_you_mean(last, [*columns, *rows], "The new id stands on the right."))
