"""A page for each calculator."""

from collections.abc import Iterator, Sequence
from functools import partial

from playaid.build.editions import Editions
from playaid.content.qr_codes import calculator_stem
from playaid.documents import kind_of
from playaid.documents.kind import Tracker
from playaid.formula.tree import Invoke, walk
from playaid.formula.types import Owner
from playaid.rules.evaluation import Evaluation
from playaid.site.markup import ScreenWriter
from playaid.site.tools.entries_read import entries_read
from playaid.site.tools.formula_data import Data
from playaid.site.tools.rules_data import RulesData
from playaid.site.tools.served_rules import ServedRules
from playaid.site.tools.shelves import Shelf
from playaid.site.tools.tool import Tool, editions_of


def calculator_tools(editions: Editions, shelves: Sequence[Shelf]) -> Iterator[Tool]:
    """Each is worked out in the first edition that has it."""
    seen: set[str] = set()
    trackers = list(_trackers(editions))
    for edition in editions_of(editions):
        new = {name: its for name, its in edition.rules.calculators.items() if name not in seen}
        if not new:
            continue
        seen.update(new)
        served, behind = ServedRules(edition), _behind_the_scenes(edition, trackers)
        for name, calculator in new.items():
            stem = calculator_stem(name)
            settings, rule = partial(_settings, name, edition, shelves), served.of_calculator(name)
            is_aside = name in behind and not served.is_used(name)
            yield Tool("calculator", stem, calculator.title, calculator.help, edition, settings, rule, is_aside)


def _trackers(editions: Editions) -> Iterator[Tracker]:
    for document in editions.main.rules.documents.values():
        if kind_of(document).takes_entries:
            edition = editions.for_document(document)
            yield from filter(
                None, [kind_of(document).tracker(edition, edition.rules.documents.get(document.id, document))]
            )


def _behind_the_scenes(edition: Evaluation, trackers: Sequence[Tracker]) -> set[str]:
    """Those that a chart or a formula calls, and that the author has given no sheet, where there are workbooks."""
    nodes = (node for formula in edition.program.nodes.values() if formula for node in walk(formula))
    called = {node.type.of for node in nodes if isinstance(node, Invoke)} if trackers else set()
    drawn = {chart.calculator for tracker in trackers for chart in tracker.charts}
    return (called | drawn).difference(*(tracker.sheets for tracker in trackers))


def _settings(name: str, edition: Evaluation, shelves: Sequence[Shelf], data: RulesData, writer: ScreenWriter) -> Data:
    data.need(Owner("calculator", name))
    return {"calculator": name, **entries_read(name, edition, shelves, data)}
