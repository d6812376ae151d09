"""Two versions, checked and compared."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import partial

from playaid.checking import check_editions
from playaid.diagnostics import Diagnostic, Findings, PlayaidError
from playaid.editions import Editions
from playaid.source.locations import Location
from playaid.versions.changes import compare
from playaid.versions.ids import ids_between
from playaid.versions.model import Change
from playaid.versions.reprints import Contents, Reprint, contents_of, reprints_between

FindingsOf = tuple[Location, tuple[Diagnostic, ...]]


class ComparisonError(PlayaidError):
    """`sides` says which version each finding is about."""

    def __init__(self, sides: Sequence[FindingsOf]) -> None:
        super().__init__(found for _, diagnostics in sides for found in diagnostics)
        self.sides = tuple(sides)


@dataclass(frozen=True)
class Comparison:
    old: Editions
    new: Editions
    changes: tuple[Change, ...]
    reprints: tuple[Reprint, ...]
    cautions: tuple[Diagnostic, ...]  # the new version's wrong examples and stale translation


def checked_comparison(old: Location, new: Location, chosen: Iterable[str], language: str | None) -> Comparison:
    """Raises ComparisonError. An example that has gone wrong does not stop it, since the changes show why."""
    opened, failed = [], []
    for location, amendments in ((old, ()), (new, tuple(chosen))):
        try:
            opened.append(_checked(Editions(location, amendments, None, language)))
        except PlayaidError as error:
            failed.append((location, error.diagnostics))
    if failed:
        raise ComparisonError(list(dict.fromkeys(failed)))
    (before, old_contents, _), (after, new_contents, cautions) = opened
    labels = after.main.rules.about.labels["errata"]
    reprints = reprints_between(old_contents, new_contents, labels, partial(_new_keys, before, after))
    return Comparison(before, after, tuple(compare(before, after)), tuple(reprints), cautions)


def _new_keys(old: Editions, new: Editions, document: str, table: str) -> Mapping[str, str]:
    before, after = (side.for_document(side.main.rules.documents[document]).rules for side in (old, new))
    return ids_between(before, after).rows.get(table, {})


def _checked(editions: Editions) -> tuple[Editions, Contents, tuple[Diagnostic, ...]]:
    # Text that falls back to the source language would pass for a change, so that warning is kept.
    cautions = [its for its in check_editions(editions) if its.severity == "error" or its.code == "stale-translation"]
    if any(found.code not in ("wrong-example", "stale-translation") for found in cautions):
        raise PlayaidError(cautions)
    contents = contents_of(editions, findings := Findings())
    findings.stop_on_errors()
    return editions, contents, tuple(cautions)
