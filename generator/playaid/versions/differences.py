"""`playaid diff`, for programs."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from pathlib import Path

from playaid.base.diagnostics import Diagnostic, Findings
from playaid.base.paper import Paper
from playaid.source.locations import Location
from playaid.versions.diff.changes import Change
from playaid.versions.diff.comparison import ComparisonError, checked_comparison


@dataclass(frozen=True)
class Differences:
    changes: tuple[Change, ...]
    reprint: tuple[str, ...]  # the ids of the documents whose content changed
    files: tuple[Path, ...]
    warnings: tuple[Diagnostic, ...]  # about the new version


def diff_rules(
    old: str | Path,
    new: str | Path,
    out: str | Path | None = None,
    *,
    amendments: Iterable[str] = (),
    language: str | None = None,
    paper: Paper | None = None,
) -> Differences:
    """`amendments` apply to the new version. With `out`, writes the errata there. Raises PlayaidError."""
    chosen = [amendments] if isinstance(amendments, str) else amendments
    comparison = checked_comparison(Location.parse(old), Location.parse(new), chosen, language)
    # A wrong example is worth comparing, but not publishing.
    findings = Findings(its if out else replace(its, severity="warning") for its in comparison.cautions)
    files = []
    if out and not findings.has_errors:
        from playaid.versions.errata.files import publish

        files = publish(comparison, Path(out), paper, findings)
    if findings.has_errors:
        raise ComparisonError([(comparison.new.location, tuple(findings))])
    reprint = tuple(its.document.id for its in comparison.reprints)
    return Differences(comparison.changes, reprint, tuple(files), tuple(findings))
