"""A page for each calculator."""

from collections.abc import Iterator
from functools import partial

from playaid.build.editions import Editions
from playaid.formula.types import Owner
from playaid.site.markup import ScreenWriter
from playaid.site.tools.formula_data import Data
from playaid.site.tools.rules_data import RulesData
from playaid.site.tools.tool import Tool, editions_of


def calculator_tools(editions: Editions) -> Iterator[Tool]:
    """Each is worked out in the first edition that has it."""
    seen: set[str] = set()
    for edition in editions_of(editions):
        for name, calculator in edition.rules.calculators.items():
            if name not in seen:
                seen.add(name)
                yield Tool("calculator", name, calculator.title, calculator.help, edition, partial(_settings, name))


def _settings(name: str, data: RulesData, writer: ScreenWriter) -> Data:
    data.need(Owner("calculator", name))
    return {"calculator": name}
