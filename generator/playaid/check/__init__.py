"""The checks: a module for each family, found by being here. A check takes an evaluation, and returns its findings."""

from collections.abc import Callable, Iterable
from functools import cache
from importlib import import_module
from pkgutil import iter_modules

from playaid.base.diagnostics import Diagnostic, Findings, Place
from playaid.rules.evaluation import Evaluation


def check_rules_of(edition: Evaluation) -> Findings:
    """Beside `edition.findings`, which are those of reading it and of typing its formulas."""
    found = Findings(its for check in _checks() for its in check(edition))

    def is_echo(its: Diagnostic) -> bool:
        """That a wrong row also repeats another is no news."""
        place = Place(its.file, its.line)
        return its.code == "repeated-row" and (found.has_error_at(place) or edition.findings.has_error_at(place))

    return Findings(its for its in found if not is_echo(its))


@cache
def _checks() -> tuple[Callable[[Evaluation], Iterable[Diagnostic]], ...]:
    """What each module lists in `CHECKS`, to hold for every edition."""
    modules = (import_module(f"{__name__}.{module.name}") for module in iter_modules(__path__))
    return tuple(check for module in modules for check in getattr(module, "CHECKS", ()))
