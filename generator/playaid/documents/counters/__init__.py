"""Counters and markers."""

import math
from typing import Annotated, Literal

from playaid.base.diagnostics import Findings
from playaid.base.paper import MM
from playaid.documents.cards import PieceKind
from playaid.documents.cards.layout_files import with_layout
from playaid.documents.cards.settings import (
    CounterFaceSpec,
    PiecePlan,
    TwoSidedSpec,
    back_plan,
    face_plan,
    setting,
    with_looks,
    with_plan,
)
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
        back = back_plan(spec.back, CounterFaceSpec, findings)
        plan = PiecePlan(setting(spec.table), spec.shape, size, face_plan(spec), back, sheets=spec.sheets(1 * MM))
        return with_plan(document, with_layout(with_looks(plan, spec, findings), document.place, draft, findings), spec)


KIND = Counters()
