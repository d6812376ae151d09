"""The checks: a module for each family, found by being here. A check takes an evaluation, and returns its findings."""

from collections.abc import Callable, Iterable
from functools import cache
from importlib import import_module
from pkgutil import iter_modules

from playaid.base.diagnostics import Diagnostic, Findings, Place
from playaid.rules.evaluation import Evaluation


def check_rules_of(edition: Evaluation) -> Findings:
    """With `edition.findings`, which are those of reading it and of typing its formulas."""
    found = Findings(edition.findings)
    found.gather(its for check in _checks() for its in check(edition))
    found.extend(edition.findings)  # the checks have typed more formulas
    # That a wrong row also repeats another is no news.
    return Findings(
        its for its in found if its.code != "repeated-row" or not found.has_error_at(Place(its.file, its.line))
    )


@cache
def _checks() -> tuple[Callable[[Evaluation], Iterable[Diagnostic]], ...]:
    """What each module lists in `CHECKS`, to hold for every edition."""
    modules = (import_module(f"{__name__}.{module.name}") for module in iter_modules(__path__))
    return tuple(check for module in modules for check in getattr(module, "CHECKS", ()))
