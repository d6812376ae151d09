"""Two versions, checked and compared."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from playaid.diagnostics import Diagnostic, Findings, PlayaidError
from playaid.editions import Editions
from playaid.source.locations import Location
from playaid.versions.changes import compare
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
    wrong_examples: tuple[Diagnostic, ...] = ()  # of the new version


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
    (before, old_contents, _), (after, new_contents, wrong_examples) = opened
    reprints = reprints_between(old_contents, new_contents)
    return Comparison(before, after, tuple(compare(before, after)), tuple(reprints), wrong_examples)


def _checked(editions: Editions) -> tuple[Editions, Contents, tuple[Diagnostic, ...]]:
    errors = [found for found in editions.check() if found.severity == "error"]
    if any(found.code != "wrong-example" for found in errors):
        raise PlayaidError(errors)
    contents = contents_of(editions, findings := Findings())
    findings.stop_on_errors()
    return editions, contents, tuple(errors)
