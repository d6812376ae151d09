"""Workbooks: trackers and ledgers."""

from collections.abc import Collection
from dataclasses import replace
from typing import TYPE_CHECKING

from pydantic import Field, InstanceOf

from playaid import outputs
from playaid.check.workbooks import check_workbook
from playaid.content.publications import WithOption
from playaid.diagnostics import Findings
from playaid.kinds import Files, Kind
from playaid.paper import Printing
from playaid.rules.evaluation import Evaluation
from playaid.rules.model import ChartPlan, Document
from playaid.source.documents import name_from
from playaid.source.fields import formula_from
from playaid.source.markdown import read_line
from playaid.source.raw import Pairs, Text
from playaid.source.schema import DocumentSpec, Line, Lines, Spec, validate
from playaid.spelling import identifier

if TYPE_CHECKING:
    from playaid.workbook.sheets import Workbook


class WorkbookSpec(DocumentSpec):
    description: Line | None = None
    sheets: Lines = []
    sort: dict[str, Line] = {}
    charts: list[InstanceOf[Pairs]] = []


class ChartSpec(Spec):
    title: Line | None = None
    calculator: Line
    show: Line
    lines: Line
    along: Line
    first: Line = Field(alias="from")
    last: Line = Field(alias="to")


def _read(document: Document, spec: WorkbookSpec, _: Collection[str], findings: Findings) -> Document:
    charts = (validate(ChartSpec, chart, "a chart", findings) for chart in spec.charts)
    return replace(
        document,
        description=read_line(str(spec.description), spec.description.place, findings) if spec.description else None,
        sheets=tuple(map(name_from, spec.sheets)),
        sorts=tuple((name_from(Text(table, column.place)), name_from(column)) for table, column in spec.sort.items()),
        charts=tuple(
            ChartPlan(
                name_from(its.calculator),
                name_from(its.show),
                name_from(its.lines),
                name_from(its.along),
                first=formula_from(its.first),
                last=formula_from(its.last),
                title=str(its.title or ""),
            )
            for its in charts
            if its
        ),
        mentions=frozenset(map(identifier, spec.sheets)),
    )


def _resolve(evaluation: Evaluation, document: Document, _: WithOption, findings: Findings) -> "Workbook":
    from playaid.workbook.layout.workbooks import lay_out_workbook

    return lay_out_workbook(evaluation.with_past(), document, findings)


def _render(workbook: "Workbook", printing: Printing, findings: Findings) -> Files:
    from playaid.workbook.calculation import finished_xlsx

    data = finished_xlsx(workbook, printing.paper, findings)
    return {".xlsx": outputs.sealed(data, holds_entries=workbook.holds_entries)}


KINDS = [
    Kind(
        name="workbook", spec=WorkbookSpec, read=_read, check=check_workbook, resolve=_resolve, render=_render, effort=3
    )
]
