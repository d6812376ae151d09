"""Cards: one for each row of a table. Counters and rulers are made the same way, from settings of their own."""

from collections.abc import Hashable, Iterable, Mapping
from dataclasses import replace

from playaid.base.diagnostics import Findings
from playaid.base.paper import Printing
from playaid.base.spelling import identifier
from playaid.content.fingerprints import fingerprint
from playaid.content.pieces import PieceSet
from playaid.documents.cards.errata import notice_of
from playaid.documents.cards.layout_files import with_layout
from playaid.documents.cards.rows import PieceRows, check_pieces, pictures_named
from playaid.documents.cards.settings import (
    PRINT_SHOP_BLEED,
    SIZES,
    CardFaceSpec,
    CardsSpec,
    PiecePlan,
    back_plan,
    face_plan,
    setting,
    with_looks,
    with_plan,
)
from playaid.documents.cards.translation import rule_ids, with_columns_named
from playaid.documents.cards.web_page import cards_page
from playaid.documents.kind import Content, Files, Kind, NewKeys, Notice, WebPage, WithOption
from playaid.formula.types import Symbol
from playaid.rules.dating import DatedProgram
from playaid.rules.evaluation import Evaluation
from playaid.rules.model import Document, RuleSet
from playaid.rules.prose import Formula, Picture
from playaid.source.amendments.draft import Draft
from playaid.source.documents import ItsSpec


class PieceKind(Kind[ItsSpec, PiecePlan, PieceSet]):
    """All that is cut out."""

    rows: type[PieceRows] = PieceRows
    has_guides = is_proofread = True

    def pictures(self, evaluation: Evaluation, document: Document[PiecePlan]) -> Mapping[Hashable, Picture]:
        return pictures_named(evaluation, document, self.rows)

    def codes(self, rules: RuleSet, settings: PiecePlan) -> Iterable[Symbol | Formula]:
        return rule_ids(rules, settings)

    def prints_ids(self, settings: PiecePlan) -> bool:
        return not settings.front.heading or identifier(settings.front.heading.text) == "id"

    def with_meaning_kept(self, source: DatedProgram, old: PiecePlan, translation: PiecePlan) -> PiecePlan:
        return with_columns_named(source.rules, old, translation)

    def check(self, evaluation: Evaluation, document: Document[PiecePlan]) -> Findings:
        return check_pieces(evaluation, document, self.rows)

    def resolve(
        self, evaluation: Evaluation, document: Document[PiecePlan], with_option: WithOption, findings: Findings
    ) -> PieceSet:
        from playaid.documents.cards.content import resolve_pieces

        return resolve_pieces(self.rows(evaluation, document), findings)

    def render(self, content: PieceSet, printing: Printing, findings: Findings) -> Files:
        from playaid.render.pieces.files import piece_files

        return piece_files(content, printing, findings)

    def proofread(self, content: PieceSet, printing: Printing, findings: Findings) -> None:
        from playaid.render.pieces.files import proofread

        proofread(content, printing, findings)

    def names_its_folder(self, document: Document[PiecePlan]) -> bool:
        return document.settings.sheets.tabletop and not document.settings.sheets.tabletop_address

    def layout_of(self, document: Document[PiecePlan]) -> tuple[str, str] | None:
        if not (layout := document.settings.layout):
            return None
        return layout.name, "" if layout.is_shipped else fingerprint(replace(layout, name=""))

    def notice(
        self, document: Document, old: Content | None, new: PieceSet, labels: Mapping[str, str], new_keys: NewKeys
    ) -> Notice | None:
        return notice_of(old if isinstance(old, PieceSet) else None, new, labels, new_keys)


class Cards(PieceKind[CardsSpec]):
    name, spec = "cards", CardsSpec
    has_web_page = True
    nested = {"back": {"short": CardFaceSpec}}

    def read(self, document: Document, spec: CardsSpec, draft: Draft, findings: Findings) -> Document[PiecePlan]:
        sheets = replace(
            spec.sheets(PRINT_SHOP_BLEED if spec.one_per_page else 0),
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
        return with_plan(document, with_layout(with_looks(plan, spec, findings), document.place, draft, findings), spec)

    def web_page(self, content: PieceSet) -> WebPage:
        return cards_page(content)


KIND = Cards()
