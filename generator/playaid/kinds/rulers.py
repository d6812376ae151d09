"""Rulers and range templates, at true scale."""

from collections.abc import Collection
from typing import Annotated

from playaid.diagnostics import Findings
from playaid.kinds.cards import piece_kind
from playaid.paper import MM
from playaid.rules.layouts import Setting
from playaid.rules.model import Document
from playaid.rules.piece_plans import FacePlan, PiecePlan, ScalePlan, Sheets
from playaid.source.piece_settings import PieceSpec, one_length, setting, settings, with_plan
from playaid.source.schema import Line, Lines


class RulersSpec(PieceSpec):
    table: Line | None = None
    rule: Line | None = None
    length: Line
    unit: Line | None = None
    per_cm: Line | None = None
    step: Line | None = None
    angle: Line | None = None
    marks: Lines = []
    width: Annotated[float, one_length(20, 80)] = 25 * MM


def _read(document: Document, spec: RulersSpec, _: Collection[str], findings: Findings) -> Document:
    length, unit = setting(spec.length) or Setting("", spec.length.place), str(spec.unit or "")
    scale = ScalePlan(length, setting(spec.per_cm), unit, setting(spec.step), setting(spec.angle), settings(spec.marks))
    front = FacePlan(setting(spec.heading), setting(spec.category))
    plan = PiecePlan(
        setting(spec.table),
        "ruler",
        (0, spec.width),
        front,
        rule=setting(spec.rule),
        scale=scale,
        sheets=Sheets(png=spec.png),
    )
    return with_plan(document, plan, spec)


KINDS = [piece_kind("rulers", RulersSpec, _read)]
