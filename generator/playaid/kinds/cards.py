"""Cards: one for each row of a table."""

from collections.abc import Callable, Collection
from dataclasses import replace
from typing import TYPE_CHECKING, Annotated, Any

from pydantic import BeforeValidator

from playaid.check.pieces import check_pieces
from playaid.content.publications import WithOption
from playaid.diagnostics import Findings
from playaid.kinds import Files, Kind
from playaid.paper import MM, Printing
from playaid.rules.evaluation import Evaluation
from playaid.rules.model import Document
from playaid.rules.piece_plans import PiecePlan
from playaid.source.piece_settings import (
    CardFaceSpec,
    PieceSpec,
    TwoSidedSpec,
    back_plan,
    face_plan,
    lengths,
    pictures_named,
    setting,
    with_plan,
)
from playaid.source.raw import Raw
from playaid.source.schema import Line, Tick
from playaid.spelling import fold

if TYPE_CHECKING:
    from playaid.content.pieces import PieceSet

SIZES = {
    "poker": (63.5 * MM, 88.9 * MM),
    "bridge": (57.15 * MM, 88.9 * MM),
    "tarot": (70 * MM, 120 * MM),
    "mini": (44.45 * MM, 63.5 * MM),
    "a6": (105 * MM, 148 * MM),
    "a7": (74 * MM, 105 * MM),
}
_PRINT_SHOP_BLEED = 3 * MM


def _size(raw: Raw) -> tuple[float, ...]:
    hint = f"Write {', '.join(SIZES)}, or a width and a height: `63 x 88 mm`, `2.5 x 3.5 in`."
    return SIZES.get(fold(str(raw))) or lengths(raw, 2, 30, 300, hint)


class CardsSpec(TwoSidedSpec, CardFaceSpec):
    size: Annotated[tuple[float, float], BeforeValidator(_size)] = SIZES["poker"]
    rule: Line | None = None
    one_per_page: Tick = False
    tabletop: Tick = False


def _read(document: Document, spec: CardsSpec, _: Collection[str], findings: Findings) -> Document:
    sheets = spec.sheets(_PRINT_SHOP_BLEED if spec.one_per_page else 0)
    sheets = replace(sheets, one_per_page=spec.one_per_page, tabletop=spec.tabletop)
    back = back_plan(spec.back, CardFaceSpec, findings)
    plan = PiecePlan(
        setting(spec.table), "card", spec.size, face_plan(spec), back, rule=setting(spec.rule), sheets=sheets
    )
    return with_plan(document, plan, spec)


def _resolve(evaluation: Evaluation, document: Document, _: WithOption, findings: Findings) -> "PieceSet":
    from playaid.content.piece_sets import resolve_pieces

    return resolve_pieces(evaluation, document, findings)


def _render(piece_set: "PieceSet", printing: Printing, findings: Findings) -> Files:
    from playaid.pieces.pdf import print_pieces
    from playaid.pieces.pictures import picture_files

    pdf = print_pieces([piece_set], printing, findings)
    return {".pdf": pdf, **({} if findings.has_errors else picture_files(piece_set, findings))}


def piece_kind(
    name: str, spec: type[PieceSpec], read: Callable[[Document, Any, Collection[str], Findings], Document]
) -> Kind:
    """All that is cut out differs only in its settings."""
    return Kind(
        name=name, spec=spec, read=read, pictures=pictures_named, check=check_pieces, resolve=_resolve, render=_render
    )


KINDS = [piece_kind("cards", CardsSpec, _read)]
