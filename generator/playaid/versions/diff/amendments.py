"""What changed in the amendments themselves: the turn from which each holds, and all of those that are not applied."""

from collections.abc import Iterable, Iterator

from playaid.base.spelling import slug
from playaid.build.editions import Editions
from playaid.formula.types import VALUES, Symbol
from playaid.rules.model import Amendment
from playaid.versions.diff.changes import Change, Statement, changes_between
from playaid.versions.diff.renamed_ids import Ids, ids_between
from playaid.versions.diff.settings import field_settings, statement_of
from playaid.versions.diff.version import Version, comparable

_WITH_NAMES = ("tables", "values", "calculators")


def option_changes(old: Editions, new: Editions) -> list[Change]:
    """The options and drafts that neither version applies: which are new, gone or rewritten."""
    if not (old.location.has_amendments and new.location.has_amendments):
        return []  # @base has none by request, not because they are gone
    applied, ids = {*old.main.rules.applied, *new.main.rules.applied}, ids_between(old.main.rules, new.main.rules)
    before, after = (
        {id_: _statement(its, ()) for id_, its in side.main.rules.amendments.items() if id_ not in applied}
        for side in (old, new)
    )
    for id_ in before.keys() & after.keys():
        was, now = comparable(old.with_option(id_), new.with_option(id_))
        before[id_] = _statement(was.rules.amendments[id_], [*_said_by(was, id_), *_removals(was, id_, ids)])
        after[id_] = _statement(now.rules.amendments[id_], [*_said_by(now, id_), *_removals(now, id_, Ids())])
    return list(changes_between("amendment", before, after))


def turn_changes(old: Editions, new: Editions) -> Iterator[Change]:
    for id_, amendment in new.main.rules.amendments.items():
        if (was := old.main.rules.amendments.get(id_)) and was.from_turn != amendment.from_turn:
            turns = (None if its.from_turn is None else str(its.from_turn) for its in (was, amendment))
            yield Change("from_turn", id_, next(turns), next(turns), label=amendment.title, before=(), after=())


def is_dated_and_edited(old: Version, new: Version, id_: str) -> bool:
    """Both versions apply it. What is edited in it holds from its turn too, so it must be named again."""
    if new.rules.amendments[id_].from_turn is None:
        return False
    before, after = (sorted(map(repr, _said_by(side, id_))) for side in (old, new))
    return before != after


def _statement(amendment: Amendment, said: Iterable[object]) -> Statement:
    return Statement(amendment.title, sorted(map(repr, said)), None, amendment.title)


def _removals(version: Version, id_: str, ids: Ids) -> Iterator[str]:
    """`ids` are those of the rules without the amendment, which still hold what it removes."""
    followed = {f"{kind}.{slug(old)}": f"{kind}.{slug(new)}" for old, new in ids.names.items() for kind in _WITH_NAMES}
    for table, members in (*ids.columns.items(), *ids.rows.items()):
        was, now = f"tables.{slug(table)}", f"tables.{slug(ids.name(table))}"
        followed |= {f"{was}.{slug(old)}": f"{now}.{slug(new)}" for old, new in members.items()}
    for name in (removal.name for removal in version.rules.removals if removal.amendment == id_):
        table, _, member = name.rpartition(".")
        yield followed.get(name) or f"{followed.get(table, table)}.{member}"


def _said_by(version: Version, id_: str) -> Iterator[object]:
    """What the amendment itself says, whatever the rules that it is laid on say."""
    rules, amendment = version.rules, version.rules.amendments[id_]
    yield amendment.title, amendment.kind, sorted(amendment.includes)
    for section in rules.sections():
        if id_ in section.amended_by:
            yield section.id, version.typed_gist(piece for piece in section.body if piece.place.amendment == id_)
    for ruling in (its for its in rules.rulings if its.answer.place.amendment == id_):
        yield version.typed_gist(ruling.question.pieces), version.typed_gist(ruling.answer.pieces)
    for symbol, field in rules.fields().items():
        if id_ in (field.place.amendment, field.formula and field.formula.place.amendment):
            yield version.ids.symbol(symbol), statement_of("", field_settings(version, field)).typed
        yield from _cells_set_by(version, symbol, id_)


def _cells_set_by(version: Version, symbol: Symbol, id_: str) -> Iterator[object]:
    evaluation = version.evaluation
    rows = evaluation.rows(symbol.owner.name) if symbol.owner.kind == "table" else ()
    for row in [None] if symbol.owner == VALUES else rows:
        if (cell := evaluation.typed_cell(symbol, row)) and cell.place.amendment == id_:
            table = version.rules.tables[row.table] if row else None
            key = version.result(row) if table and table.keys else None
            is_key = table and symbol.name == table.key
            yield version.ids.symbol(symbol), key, None if is_key else version.typed(symbol, row)
