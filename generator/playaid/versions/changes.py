"""Everything that differs between two versions, compared by id."""

from collections.abc import Callable, Iterator
from dataclasses import replace

from playaid.editions import Editions
from playaid.rules.evaluation import Evaluation
from playaid.rules.prose import Section
from playaid.spelling import fold
from playaid.versions import statements
from playaid.versions.matching import new_ids
from playaid.versions.model import Change, changes_between
from playaid.versions.options import option_changes
from playaid.versions.reading import Reading
from playaid.versions.tables import table_changes
from playaid.versions.wording import typed_wording

_REMOVED_AS = {"rule": "rules", "value": "values", "calculator": "calculators", "document": "documents"}


def compare(old: Editions, new: Editions) -> list[Change]:
    """Check both first: this expects no errors."""
    return [*_between(old.main, new.main), *option_changes(old, new)]


def _between(old_edition: Evaluation, new_edition: Evaluation) -> Iterator[Change]:
    """Each change, with those of its amendments that can have made it."""
    fresh = [id_ for id_ in new_edition.rules.applied if id_ not in old_edition.rules.applied]
    removers = {fold(removal.name): removal.amendment for removal in new_edition.rules.removals}
    for change in _changes(Reading(old_edition), Reading(new_edition)):
        remover = removers.get(fold(f"{_REMOVED_AS.get(change.what, 'tables')}.{change.id}"))
        named = {*change.amendments, *([remover] if remover else [])}
        yield replace(change, amendments=tuple(id_ for id_ in fresh if id_ in named))


def _changes(old: Reading, new: Reading) -> Iterator[Change]:
    def of(what: str, read: Callable[[Reading], statements.Statements]) -> list[Change]:
        return list(changes_between(what, read(old), read(new)))

    values = [change for change in of("value", statements.values) if not _is_only_rewritten(change)]
    yield from values
    yield from _unless_told(of("setting", statements.value_settings), {change.id for change in values})
    yield from table_changes(old, new)
    yield from of("calculator", statements.calculators)
    yield from changes_between("rule", _following_titles(old, new), statements.rules(new))
    yield from of("ruling", statements.rulings)
    yield from of("example", statements.examples)
    yield from (change for change in of("figure", statements.figures) if change.old != change.new)
    yield from of("picture", statements.pictures)
    yield from of("document", statements.documents)
    yield from of("cover", statements.cover)


def _is_only_rewritten(change: Change) -> bool:
    """Another formula with the same result, which is told as a setting."""
    return change.before is not None and change.after is not None and change.old == change.new


def _unless_told(settings: list[Change], told: set[str]) -> Iterator[Change]:
    for change in settings:
        if isinstance(change.old, dict) and isinstance(change.new, dict):
            is_told = change.id in told and change.new.keys() <= {"formula"}
            yield from [] if is_told else [change]


def _following_titles(old: Reading, new: Reading) -> statements.Statements:
    """The old rules, by the ids that they have in the new version."""
    fixed = {id_ for id_, rule in old.outline.items() if rule.section.has_own_id and id_ in new.outline}
    texts = ({id_: _text_of(rule.section) for id_, rule in side.outline.items()} for side in (old, new))
    ids = new_ids(next(texts), next(texts), fixed)
    return {ids[id_]: statement for id_, statement in statements.rules(old).items()}


def _text_of(section: Section) -> str:
    return typed_wording(section.body or (section.title.pieces if section.title else ()))
