"""An app for each workbook that has something to fill in: its screens, and which of them are always at hand."""

from collections.abc import Iterator, Sequence
from functools import partial

from playaid.documents.kind import Curves, Tracker
from playaid.formula.types import NUMBER, VALUES, Owner
from playaid.rules.reach import Reach
from playaid.site.markup import ScreenWriter
from playaid.site.tools.formula_data import Data, lean
from playaid.site.tools.ledger_forms import Forms
from playaid.site.tools.rules_data import RulesData
from playaid.site.tools.shelves import Shelf
from playaid.site.tools.tool import Tool

_MOST_TABS = 4  # a phone has room for one more, which leads to the other screens


def ledger_tools(shelves: Sequence[Shelf]) -> Iterator[Tool]:
    for shelf in shelves:
        if shelf.tracker:
            # The workbook's own description speaks of Excel's cells, so the app gives it only on request.
            filled = ", ".join(shelf.edition.rules.tables[name].title for name in shelf.tables)
            settings = partial(_settings, shelf, shelf.tracker)
            yield Tool("ledger", shelf.stem, shelf.title, filled, shelf.edition, settings)


def _settings(shelf: Shelf, tracker: Tracker, data: RulesData, writer: ScreenWriter) -> Data:
    """Read by ledger/app.js."""
    data.need_entries()
    screens = [*_Screens(shelf, tracker, data), *(_chart(at, its, data) for at, its in enumerate(tracker.charts))]
    description = shelf.edition.rules.documents[shelf.id].description
    return lean(
        shelf=shelf.id,
        screens=screens,
        tabs=_tabs(screens),
        about=description and data.prose(description),
    )


class _Screens:
    """In the workbook's order. Each has an `id`, a `kind` and the `group` under which it is listed."""

    def __init__(self, shelf: Shelf, tracker: Tracker, data: RulesData) -> None:
        rules = self._rules = shelf.edition.rules
        self._shelf, self._tracker, self._data = shelf, tracker, data
        limits = (army.derived("limits") for name, army in rules.armies.items() if name in shelf.tables)
        self._sheets = list(dict.fromkeys([*tracker.sheets, *shelf.tables, *filter(shelf.edition.rows, limits)]))
        self._read_by = {name: Reach(shelf.edition, [name]) for name in self._sheets}
        results = [name for name in self._sheets if name in rules.tables and self._reads_entries(name)]
        self._standings = sorted(
            (name for name in results if name not in shelf.tables), key=lambda name: name not in tracker.sorts
        )
        self._forms = Forms(shelf.edition, shelf.tables, self._standings)

    def __iter__(self) -> Iterator[Data]:
        if self._shelf.values:
            yield {"id": "values-", "kind": "values", "group": "set-up", "names": self._shelf.values}
        for name in self._sheets:
            if name in self._rules.tables:
                self._data.need(Owner("table", name))
                yield {"id": name, "name": name, "title": self._rules.tables[name].title, **self._table(name)}
            elif calculator := self._rules.calculators.get(name):
                self._data.need(Owner("calculator", name))
                group = "results" if self._is_summary(name) else "calculators"
                yield {"id": name, "name": name, "title": calculator.title, "kind": "calculator", "group": group}

    def _reads_entries(self, name: str) -> bool:
        return bool(self._read_by[name].tables or self._read_by[name].values)

    def _is_summary(self, name: str) -> bool:
        calculator = self._rules.calculators.get(name)
        return bool(calculator and not calculator.inputs and self._reads_entries(name))

    def _table(self, name: str) -> Data:
        if name not in self._shelf.tables:
            group = "results" if name in self._standings else "tables"
            is_lead = name in self._standings[:1]
            return lean(kind="standings", group=group, sort=self._tracker.sorts.get(name), isLead=is_lead)
        readers = [its for its in self._sheets if name in self._read_by[its].tables]
        summaries = list(filter(self._is_summary, readers))
        if not self._rules.tables[name].blank_rows:
            return {"kind": "cells", "group": "play", "summaries": summaries}
        if self._forms.is_set_up(name):
            return {"kind": "rows", "group": "set-up", "summaries": [], "form": self._forms.plan(name)}
        return lean(
            kind="rows",
            group="play",
            isOccasional=self._forms.is_occasional(name),
            standings=next((its for its in self._standings if its in readers), None),
            form=self._forms.plan(name),
        ) | {"summaries": summaries}


def _chart(at: int, chart: Curves, data: RulesData) -> Data:
    data.need(Owner("calculator", chart.calculator))
    ends = [data.formula(end, VALUES, NUMBER) for end in (chart.first, chart.last)]
    drawn = {"name": chart.calculator, "show": chart.show, "lines": chart.lines, "along": chart.along, "ends": ends}
    return {"id": f"chart-{at + 1}", "kind": "chart", "group": "charts", "title": chart.title, **drawn}


def _tabs(screens: list[Data]) -> list[str]:
    """What is used at every turn comes before what is used now and then."""

    def urgency(screen: Data) -> int | None:
        if screen["group"] == "play":
            return 0 if screen["kind"] == "rows" and not screen.get("isOccasional") else 2
        if screen["group"] == "set-up":
            return 3 if screen["kind"] == "rows" else 5
        return 1 if screen.get("isLead") else 4 if screen["group"] == "results" else None

    ranked = sorted((rank, at) for at, screen in enumerate(screens) if (rank := urgency(screen)) is not None)
    return [screens[at]["id"] for at in sorted(at for _, at in ranked[:_MOST_TABS])]
