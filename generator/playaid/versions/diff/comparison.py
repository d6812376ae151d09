"""Two versions, checked and compared: everything that differs, and the documents whose content has changed."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass, replace
from functools import partial

from playaid.base.diagnostics import Diagnostic, Findings, PlayaidError
from playaid.base.spelling import slug
from playaid.build.checking import check_editions
from playaid.build.editions import Editions
from playaid.content.model import plain
from playaid.documents import kind_of
from playaid.documents.kind import Content, Notice, Revision
from playaid.rules.evaluation import Evaluation
from playaid.rules.model import Document
from playaid.rules.prose import Section
from playaid.source.locations import LocatedError, Location
from playaid.versions.diff import statements
from playaid.versions.diff.alignment import ids_by_text
from playaid.versions.diff.amendments import is_dated_and_edited, option_changes, turn_changes
from playaid.versions.diff.changes import Change, Statement, Statements, changes_between
from playaid.versions.diff.renamed_ids import ids_between
from playaid.versions.diff.tables import table_changes
from playaid.versions.diff.version import Version, comparable

Contents = Mapping[str, tuple[Document, Content]]

_REMOVED_AS = {"rule": "rules", "value": "values", "calculator": "calculators", "document": "documents"}


@dataclass(frozen=True)
class Reprint:
    document: Document
    old: Content | None  # None for a new document
    new: Content
    notice: Notice


@dataclass(frozen=True)
class Comparison:
    old: Editions
    new: Editions
    changes: tuple[Change, ...]
    reprints: tuple[Reprint, ...]
    cautions: tuple[Diagnostic, ...]  # the new version's wrong examples and stale translation


def checked_comparison(old: Location, new: Location, chosen: Iterable[str], language: str | None) -> Comparison:
    """Raises LocatedError. An example that has gone wrong does not stop it, since the changes show why."""
    opened, failed = [], []
    for location, amendments in ((old, ()), (new, tuple(chosen))):
        try:
            opened.append(_checked(Editions(location, amendments, None, language)))
        except PlayaidError as error:
            failed.append((location, error.diagnostics))
    if failed:
        raise LocatedError(list(dict.fromkeys(failed)))
    (before, old_contents, _), (after, new_contents, cautions) = opened
    reprints = _reprints(before, after, old_contents, new_contents)
    return Comparison(before, after, tuple(compare(before, after)), tuple(reprints), cautions)


def compare(old: Editions, new: Editions) -> list[Change]:
    """Check both first: this expects no errors."""
    return [*_attributed_changes(old.main, new.main), *option_changes(old, new), *turn_changes(old, new)]


def _checked(editions: Editions) -> tuple[Editions, Contents, tuple[Diagnostic, ...]]:
    # Text that falls back to the source language would pass for a change, so that warning is kept.
    cautions = [its for its in check_editions(editions) if its.severity == "error" or its.code == "stale-translation"]
    if any(found.code not in ("wrong-example", "stale-translation") for found in cautions):
        raise PlayaidError(cautions)
    contents, findings = {}, Findings()
    for id_, document in editions.main.rules.documents.items():
        with findings.catching(document.place):
            own = editions.for_document(document).rules.documents.get(id_, document)
            contents[id_] = own, editions.content_of(document, findings)
    findings.stop_on_errors()
    return editions, contents, tuple(cautions)


def _reprints(old: Editions, new: Editions, before: Contents, after: Contents) -> Iterator[Reprint]:
    labels = new.main.rules.about.labels["errata"]
    for id_, (document, content) in after.items():
        had = before[id_][1] if id_ in before else None
        if had and had.fingerprint == content.fingerprint:
            continue
        if notice := kind_of(document).notice(
            Revision(document, had, content, labels, partial(_new_keys, old, new, id_))
        ):
            yield Reprint(document, had, content, notice if had else replace(notice, remarks=(labels["new document"],)))


def _new_keys(old: Editions, new: Editions, document: str, table: str) -> Mapping[str, str]:
    before, after = (side.for_document(side.main.rules.documents[document]).rules for side in (old, new))
    return ids_between(before, after).rows.get(table, {})


def _attributed_changes(old_edition: Evaluation, new_edition: Evaluation) -> Iterator[Change]:
    """Each change, with those of its amendments that can have made it."""
    old, new = comparable(old_edition, new_edition)
    fresh = [id_ for id_ in new.rules.applied if id_ not in old.rules.applied or is_dated_and_edited(old, new, id_)]
    removers = {removal.name: removal.amendment for removal in new.rules.removals}
    changes = list(_changes(old, new))
    named = [{*its.amendments, *map(removers.get, _names_in_remove(its))} for its in changes]
    causes = [tuple(id_ for id_ in fresh if id_ in its) for its in named]
    of_edits = {cause for its, cause in zip(changes, causes, strict=True) if not its.computed and its.what != "renamed"}
    # A figure is not traced to what it reads, but if all edits have one cause, so has whatever follows from them.
    only_cause = next((its for its in of_edits if len(of_edits) == len(its) == 1), ())
    for change, cause in zip(changes, causes, strict=True):
        amendments = cause or (only_cause if change.computed else ())
        origins = (plain([note]) for note in new.origins.notes(dict.fromkeys(amendments, ())))
        yield replace(change, amendments=amendments, origins=tuple(origins))


def _names_in_remove(change: Change) -> Iterator[str]:
    """As an amendment's `remove` has them: a row may go by its name."""
    for id_ in (change.id, *([f"{change.table}.{change.label}"] if change.what == "row" else [])):
        yield ".".join([_REMOVED_AS.get(change.what, "tables"), *map(slug, id_.split("."))])


def _changes(old: Version, new: Version) -> Iterator[Change]:
    def of(what: str, read: Callable[[Version], Statements]) -> list[Change]:
        return list(changes_between(what, read(old), read(new)))

    yield from (Change("renamed", now, was, now, before=(), after=()) for was, now in old.ids.renamed)
    yield from (values := list(_value_changes(old, new)))
    yield from _unless_told(of("setting", statements.value_settings), {change.id for change in values})
    yield from table_changes(old, new)
    yield from of("calculator", statements.calculators)
    yield from changes_between("rule", _following_titles(old, new), statements.rules(new))
    yield from changes_between("ruling", _following_questions(old, new), statements.rulings(new))
    yield from of("example", statements.examples)
    yield from (change for change in of("figure", statements.figures) if change.old != change.new)
    yield from of("picture", statements.pictures)
    yield from of("document", statements.documents)
    yield from (change for change in of("layout", statements.layouts) if change.old and change.new)
    yield from of("cover", statements.cover)


def _value_changes(old: Version, new: Version) -> Iterator[Change]:
    """Not another formula with the same result, which is told as a setting."""
    before, after = (statements.values(side, old) for side in (old, new))
    for change in changes_between("value", before, after):
        was, now = before.get(change.id), after.get(change.id)
        if not (was and now and _comes_to_the_same(was, now)):
            yield change


def _comes_to_the_same(was: Statement, now: Statement) -> bool:
    """An id that is used again stands for another row, which prints otherwise."""
    return was.result == now.result or (was.exact, plain(was.parts)) == (now.exact, plain(now.parts))


def _unless_told(settings: list[Change], told: set[str]) -> Iterator[Change]:
    """Not those of a value that is new or gone, nor the formula of one whose new result is told."""
    for change in settings:
        if isinstance(change.old, dict) and isinstance(change.new, dict):
            is_told = change.id in told and change.new.keys() <= {"formula"}
            yield from [] if is_told else [change]


def _following_titles(old: Version, new: Version) -> Statements:
    """The old rules, by the ids that they have in the new version."""
    fixed = {id_ for id_, rule in old.outline.items() if rule.section.has_own_id and id_ in new.outline}
    texts = ({id_: _text_of(side, rule.section) for id_, rule in side.outline.items()} for side in (old, new))
    ids = ids_by_text(next(texts), next(texts), fixed)
    return {ids[id_]: statement for id_, statement in statements.rules(old).items()}


def _text_of(version: Version, section: Section) -> str:
    return version.typed_gist(section.body or (section.title.pieces if section.title else ()))


def _following_questions(old: Version, new: Version) -> Statements:
    """The old rulings, by their questions as the new version spells them: a question may hold a formula."""
    questions = (
        {id_: side.typed_gist(its.question.pieces) for id_, its in statements.standing_rulings(side).items()}
        for side in (old, new)
    )
    ids = ids_by_text(next(questions), next(questions))
    return {ids[id_]: statement for id_, statement in statements.rulings(old).items()}
