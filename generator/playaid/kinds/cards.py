"""Cards: one for each row of a table."""

import re
from collections.abc import Callable, Collection
from dataclasses import replace
from typing import TYPE_CHECKING, Annotated, Any

from pydantic import AfterValidator, BeforeValidator, Field

from playaid.check.pieces import check_pieces
from playaid.content.publications import WithOption
from playaid.diagnostics import Findings
from playaid.kinds import Files, Kind
from playaid.paper import MM, Printing
from playaid.rules.evaluation import Evaluation
from playaid.rules.model import Document
from playaid.rules.piece_plans import Overflow, PiecePlan
from playaid.rules.piece_rows import pictures_named
from playaid.source.piece_settings import (
    SIZES,
    CardFaceSpec,
    PieceSpec,
    TwoSidedSpec,
    back_plan,
    card_size,
    face_plan,
    setting,
    with_looks,
    with_plan,
)
from playaid.source.raw import Text
from playaid.source.schema import Folded, Line, Tick

if TYPE_CHECKING:
    from playaid.content.pieces import PieceSet

_PRINT_SHOP_BLEED = 3 * MM
_MAX_BLANKS = 1000


def _address(text: Text) -> Text:
    if not re.fullmatch(r"(?i)(https?|file)://.+", text):
        hint = "Give that of the folder where the pictures will be: https://example.org/cards/"
        raise ValueError(f"`{text[:60]}` is not an address.", hint)
    return text


class CardsSpec(TwoSidedSpec, CardFaceSpec):
    size: Annotated[tuple[float, float], BeforeValidator(card_size)] | None = None
    landscape: Tick = False
    rule: Line | None = None
    overflow: Annotated[Overflow, Folded] = "error"
    blanks: int | None = Field(None, ge=0, le=_MAX_BLANKS)
    one_per_page: Tick = False
    tabletop: Tick = False
    tabletop_address: Annotated[Line, AfterValidator(_address)] | None = None


def _read(document: Document, spec: CardsSpec, _: Collection[str], findings: Findings) -> Document:
    sheets = replace(
        spec.sheets(_PRINT_SHOP_BLEED if spec.one_per_page else 0),
        one_per_page=spec.one_per_page,
        tabletop=spec.tabletop or bool(spec.tabletop_address),
        tabletop_address=str(spec.tabletop_address or ""),
    )
    plan = PiecePlan(
        setting(spec.table),
        "card",
        spec.size or SIZES["poker"],
        face_plan(spec),
        back_plan(spec.back, CardFaceSpec, findings),
        rule=setting(spec.rule),
        sheets=sheets,
        has_own_size=bool(spec.size),
        is_landscape=spec.landscape,
        overflow=spec.overflow,
        blanks=spec.blanks,
    )
    return with_plan(document, with_looks(plan, spec, findings), spec)


def _resolve(evaluation: Evaluation, document: Document, _: WithOption, findings: Findings) -> "PieceSet":
    from playaid.content.piece_sets import resolve_pieces

    return resolve_pieces(evaluation, document, findings)


def _render(piece_set: "PieceSet", printing: Printing, findings: Findings) -> Files:
    from playaid.pieces.files import piece_files

    return piece_files(piece_set, printing, findings)


def _proofread(piece_set: "PieceSet", printing: Printing, findings: Findings) -> None:
    from playaid.pieces.files import proofread

    proofread(piece_set, printing, findings)


def piece_kind(
    name: str, spec: type[PieceSpec], read: Callable[[Document, Any, Collection[str], Findings], Document]
) -> Kind:
    """All that is cut out differs only in its settings."""
    return Kind(
        name=name,
        spec=spec,
        read=read,
        pictures=pictures_named,
        check=check_pieces,
        resolve=_resolve,
        render=_render,
        proofread=_proofread,
        names_its_folder=lambda its: its.settings.sheets.tabletop and not its.settings.sheets.tabletop_address,
        has_guides=name != "rulers",
    )


KINDS = [piece_kind("cards", CardsSpec, _read)]
