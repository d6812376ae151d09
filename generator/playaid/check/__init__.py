"""The checks: one small module for each family, found by being here. A check adds to the evaluation's findings."""

from collections.abc import Callable
from functools import cache
from importlib import import_module
from pkgutil import iter_modules

from playaid.rules.evaluation import Evaluation


@cache
def checks() -> tuple[Callable[[Evaluation], None], ...]:
    """What each module lists in `CHECKS`, to hold for every edition. They run in the order of the modules' names."""
    modules = (import_module(f"{__name__}.{module.name}") for module in iter_modules(__path__))
    return tuple(check for module in modules for check in getattr(module, "CHECKS", ()))
