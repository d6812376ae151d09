"""A page for each calculator."""

import re
from collections.abc import Iterator, Sequence
from functools import partial

from playaid.base.spelling import DEVICES
from playaid.build.editions import Editions
from playaid.formula.types import Owner
from playaid.rules.evaluation import Evaluation
from playaid.site.markup import ScreenWriter
from playaid.site.tools.entries_read import entries_read
from playaid.site.tools.formula_data import Data
from playaid.site.tools.rules_data import RulesData
from playaid.site.tools.served_rules import ServedRules
from playaid.site.tools.shelves import Shelf, shelves_of
from playaid.site.tools.tool import Tool, editions_of


def calculator_tools(editions: Editions) -> Iterator[Tool]:
    """Each is worked out in the first edition that has it."""
    seen: set[str] = set()
    shelves = shelves_of(editions)
    for edition in editions_of(editions):
        new = {name: its for name, its in edition.rules.calculators.items() if name not in seen}
        if not new:
            continue
        seen.update(new)
        served = ServedRules(edition)
        for name, calculator in new.items():
            stem = f"calculator-{name}" if re.fullmatch(DEVICES, name) else name
            settings, rule = partial(_settings, name, edition, shelves), served.of_calculator(name)
            yield Tool("calculator", stem, calculator.title, calculator.help, edition, settings, rule)


def _settings(name: str, edition: Evaluation, shelves: Sequence[Shelf], data: RulesData, writer: ScreenWriter) -> Data:
    data.need(Owner("calculator", name))
    return {"calculator": name, **entries_read(name, edition, shelves, data)}
