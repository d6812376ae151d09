"""Findings that the author has accepted in place, with a reason."""

from collections.abc import Iterable

from playaid.diagnostics import Diagnostic, Findings, work
from playaid.rules.model import Acceptance
from playaid.spelling import did_you_mean

# Findings that may be meant. Any other leaves a document wrong or unmade.
ACCEPTABLE = (
    "missing-picture",
    "opening-balance",
    "repeated-item",
    "repeated-name",
    "repeated-number",
    "repeated-row",
    "rule-warning",
    "typed-number",
    "typed-reference",
    "unused-table",
    "unused-text",
    "unused-value",
    "wrong-sum",
)


def without_accepted(diagnostics: Iterable[Diagnostic], acceptances: Iterable[Acceptance]) -> Findings:
    """An acceptance that covers nothing is itself reported, so that it cannot hide a later slip."""
    by_file: dict[tuple[str, str], list[Acceptance]] = {}
    idle = dict.fromkeys(acceptances)
    for acceptance in idle:
        by_file.setdefault((acceptance.place.file, acceptance.code), []).append(acceptance)
    kept = Findings()
    for found in diagnostics:
        near = by_file.get((found.file, found.code), ()) if found.code in ACCEPTABLE else ()
        work.spend(len(near) // 4)
        covering = [its for its in near if found.line in its.lines or found.code in ("unused-table", "unused-text")]
        for acceptance in covering:
            idle.pop(acceptance, None)
        kept.extend([] if covering else [found])
    is_complete = not kept.has_errors  # else some checks could not run
    for acceptance in idle:
        if acceptance.code not in ACCEPTABLE:
            work.spend(work.STEPS_PER_HINT)
            message = f"`{acceptance.code}` is not a finding that can be accepted."
            kept.warning("idle-acceptance", acceptance.place, message, did_you_mean(acceptance.code, ACCEPTABLE))
        elif is_complete:
            message = f"There is no `{acceptance.code}` here to accept."
            kept.warning("idle-acceptance", acceptance.place, message, "Remove this, or move it beside the finding.")
    return kept
