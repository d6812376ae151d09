"""Rulers and range templates, at true scale."""

from dataclasses import replace
from typing import Annotated

from playaid.base.diagnostics import Findings
from playaid.base.paper import MM
from playaid.content.pieces import Sheets
from playaid.documents.cards import PieceKind
from playaid.documents.cards.settings import FacePlan, PiecePlan, PieceSpec, as_setting, setting, settings, with_plan
from playaid.documents.rulers.scales import RulerPlan, RulerRows, ScalePlan, per_cm_of_unit
from playaid.rules.dating import DatedProgram
from playaid.rules.model import Document
from playaid.source.amendments.draft import Draft
from playaid.source.definitions.schema import Line, Lines
from playaid.source.formats.literals import one_length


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


class Rulers(PieceKind[RulersSpec]):
    name, spec, rows = "rulers", RulersSpec, RulerRows
    has_guides = False

    def read(self, document: Document, spec: RulersSpec, draft: Draft, findings: Findings) -> Document[PiecePlan]:
        length, unit = as_setting(spec.length), str(spec.unit or "")
        per_cm, step, angle = map(setting, (spec.per_cm, spec.step, spec.angle))
        plan = RulerPlan(
            setting(spec.table),
            "ruler",
            (0, spec.width),
            FacePlan(setting(spec.heading), setting(spec.category)),
            rule=setting(spec.rule),
            sheets=Sheets(png=spec.png),
            scale=ScalePlan(length, per_cm, unit, step, angle, settings(spec.marks)),
        )
        return with_plan(document, plan, spec)

    def with_meaning_kept(self, source: DatedProgram, old: PiecePlan, translation: PiecePlan) -> PiecePlan:
        plan = super().with_meaning_kept(source, old, translation)
        if isinstance(old, RulerPlan) and isinstance(plan, RulerPlan) and not old.scale.per_cm:
            return replace(plan, scale=replace(plan.scale, per_cm=per_cm_of_unit(source, old)))
        return plan


KIND = Rulers()
