"""Workbooks: trackers and ledgers."""

from collections.abc import Collection, Iterable
from dataclasses import replace
from typing import TYPE_CHECKING

from playaid.base import outputs
from playaid.base.diagnostics import Findings
from playaid.base.paper import Printing
from playaid.documents.kind import Curves, Files, Kind, Notice, Revision, Tracker, WithOption, title_of
from playaid.documents.workbook.reach import reach_of, values_no_workbook_reads
from playaid.documents.workbook.settings import (
    ChartSpec,
    WorkbookSettings,
    WorkbookSpec,
    check_settings,
    read_settings,
    sheets_of,
)
from playaid.rules.evaluation import Evaluation
from playaid.rules.model import Document, Shown
from playaid.rules.program import Use
from playaid.source.amendments.draft import Draft
from playaid.source.formats.markdown import read_line

if TYPE_CHECKING:
    from playaid.render.excel.sheets import Workbook


class WorkbookKind(Kind[WorkbookSpec, WorkbookSettings, "Workbook"]):
    name, spec = "workbook", WorkbookSpec
    takes_entries = True
    suffix = ".xlsx"
    effort = 3
    is_named_on_site = False
    nested = {"charts": [ChartSpec]}

    def read(
        self, document: Document, spec: WorkbookSpec, draft: Draft, findings: Findings
    ) -> Document[WorkbookSettings]:
        said = read_line(str(spec.description), spec.description.place, findings) if spec.description else None
        settings = read_settings(spec, findings)
        shown = Shown(names=frozenset(its.name for its in settings.sheets))
        return replace(document, description=said).with_settings(settings, shown)

    def formulas(self, settings: WorkbookSettings) -> Iterable[Use]:
        return (its for chart in settings.charts for its in chart.formulas())

    def check(self, evaluation: Evaluation, document: Document[WorkbookSettings]) -> Findings:
        return check_settings(evaluation, document.settings)

    def resolve(
        self, evaluation: Evaluation, document: Document[WorkbookSettings], with_option: WithOption, findings: Findings
    ) -> "Workbook":
        from playaid.documents.workbook.layout import lay_out_workbook

        return lay_out_workbook(evaluation.with_past(), document, findings)

    def render(self, content: "Workbook", printing: Printing, findings: Findings) -> Files:
        from playaid.render.excel.calculation import calculated_xlsx

        data = calculated_xlsx(content, printing.paper, findings)
        return {self.suffix: outputs.sealed(data, holds_entries=content.holds_entries)}

    def tables_typed_in(self, content: "Workbook") -> Collection[str]:
        from playaid.documents.workbook.hidden_sheet import tables_typed_in

        return tables_typed_in(content)

    def tracker(self, evaluation: Evaluation, document: Document[WorkbookSettings]) -> Tracker:
        settings, calculators = document.settings, evaluation.rules.calculators
        charts = (
            Curves(
                its.title or calculators[its.calculator.name].title,
                its.calculator.name,
                its.show.name,
                its.lines.name,
                its.along.name,
                its.first,
                its.last,
            )
            for its in settings.charts
        )
        sorts = {table.name: column.name for table, column in settings.sorts}
        reach = reach_of(evaluation, settings)
        values = (*reach.values, *values_no_workbook_reads(evaluation))
        return Tracker(tuple(sheets_of(evaluation, settings)), sorts, tuple(charts), reach.tables, values)

    def notice(self, revision: Revision["Workbook"]) -> Notice:
        return Notice(title_of(revision.document), (revision.labels["replace workbook"],))


KIND = WorkbookKind()
