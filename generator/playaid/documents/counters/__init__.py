"""Counters and markers."""

import math
from typing import Annotated, Literal

from playaid.base.diagnostics import Findings
from playaid.base.paper import MM
from playaid.documents.cards import PieceKind, settings
from playaid.documents.cards.layout_files import read_layout
from playaid.documents.cards.settings import CounterFaceSpec, PiecePlan, TwoSidedSpec
from playaid.rules.model import Document
from playaid.source.amendments.draft import Draft
from playaid.source.definitions.schema import Folded
from playaid.source.formats.literals import one_length


class CountersSpec(TwoSidedSpec, CounterFaceSpec):
    shape: Annotated[Literal["square", "round", "hexagon"], Folded] = "square"
    size: Annotated[float, one_length(10, 100)] = 20 * MM  # a hexagon's is between two flat sides


class Counters(PieceKind[CountersSpec]):
    name, spec = "counters", CountersSpec
    nested = {"back": {"short": CounterFaceSpec}}

    def read(self, document: Document, spec: CountersSpec, draft: Draft, findings: Findings) -> Document[PiecePlan]:
        size = spec.size, spec.size * (2 / math.sqrt(3) if spec.shape == "hexagon" else 1)
        front, back = settings.face_plan(spec), settings.back_plan(spec.back, CounterFaceSpec, findings)
        plan = PiecePlan(settings.setting(spec.table), spec.shape, size, front, back, sheets=spec.sheets(1 * MM))
        layout = read_layout(spec.layout, draft, findings, is_counter=True)
        return settings.with_plan(document, settings.with_layout(plan, spec, layout, findings), spec)


KIND = Counters()
