"""The options and drafts that neither version applies: which are new, gone or rewritten."""

from collections.abc import Iterator

from playaid.editions import Editions
from playaid.formula.types import VALUES, Symbol
from playaid.versions import definitions
from playaid.versions.model import Change, Statement, changes_between
from playaid.versions.reading import Reading
from playaid.versions.wording import typed_wording


def option_changes(old: Editions, new: Editions) -> list[Change]:
    if not (old.location.has_amendments and new.location.has_amendments):
        return []  # @base has none by request, not because they are gone
    applied = {*old.main.rules.applied, *new.main.rules.applied}
    return list(changes_between("amendment", _options(old, applied), _options(new, applied)))


def _options(editions: Editions, applied: set[str]) -> dict[str, Statement]:
    return {
        id_: Statement(its.title, sorted(map(repr, _own(Reading(editions.with_option(id_)), id_))), None, its.title)
        for id_, its in editions.main.rules.amendments.items()
        if id_ not in applied
    }


def _own(reading: Reading, id_: str) -> Iterator[object]:
    """What the amendment itself says, whatever the rules that it is laid on say."""
    rules, amendment = reading.rules, reading.rules.amendments[id_]
    yield amendment.title, amendment.kind, sorted(amendment.includes)
    yield from (removal.name for removal in rules.removals if removal.amendment == id_)
    for section in rules.sections():
        if id_ in section.amended_by:
            yield section.id, typed_wording(piece for piece in section.body if piece.place.amendment == id_)
    for ruling in (its for its in rules.rulings if its.answer.place.amendment == id_):
        yield typed_wording(ruling.question.pieces), typed_wording(ruling.answer.pieces)
    for symbol, field in rules.fields().items():
        if id_ in (field.place.amendment, field.formula and field.formula.place.amendment):
            yield symbol, definitions.statement_of("", definitions.of_field(reading, field)).typed
        yield from _own_cells(reading, symbol, id_)


def _own_cells(reading: Reading, symbol: Symbol, id_: str) -> Iterator[object]:
    evaluation = reading.evaluation
    rows = evaluation.rows(symbol.owner.name) if symbol.owner.kind == "table" else ()
    for row in [None] if symbol.owner == VALUES else rows:
        if (cell := evaluation.typed_cell(symbol, row)) and cell.place.amendment == id_:
            is_keyed = row and reading.rules.tables[row.table].keys
            yield symbol, reading.exact(row) if is_keyed else None, reading.typed(symbol, row)
