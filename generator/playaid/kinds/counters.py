"""Counters and markers."""

import math
from collections.abc import Collection
from typing import Annotated, Literal

from playaid.diagnostics import Findings
from playaid.kinds.cards import piece_kind
from playaid.paper import MM
from playaid.rules.model import Document
from playaid.rules.piece_plans import PiecePlan
from playaid.source.piece_settings import (
    CounterFaceSpec,
    TwoSidedSpec,
    back_plan,
    face_plan,
    one_length,
    setting,
    with_looks,
    with_plan,
)
from playaid.source.schema import Folded


class CountersSpec(TwoSidedSpec, CounterFaceSpec):
    shape: Annotated[Literal["square", "round", "hexagon"], Folded] = "square"
    size: Annotated[float, one_length(10, 100)] = 20 * MM  # a hexagon's is between two flat sides


def _read(document: Document, spec: CountersSpec, _: Collection[str], findings: Findings) -> Document:
    size = spec.size, spec.size * (2 / math.sqrt(3) if spec.shape == "hexagon" else 1)
    back = back_plan(spec.back, CounterFaceSpec, findings)
    plan = PiecePlan(setting(spec.table), spec.shape, size, face_plan(spec), back, sheets=spec.sheets(1 * MM))
    return with_plan(document, with_looks(plan, spec, findings), spec)


KINDS = [piece_kind("counters", CountersSpec, _read)]
