"""Cards: one for each row of a table. Counters and rulers are made the same way, from settings of their own.

settings.py and layout_files.py read a plan. rows.py binds it to its table, through slots.py, and to any army, through
armies.py. For each row, content.py then has sides.py and listings.py work out what the card says, and boxes.py set that
in the layout.
"""

from collections.abc import Callable, Hashable, Iterable, Mapping
from dataclasses import fields, is_dataclass, replace
from typing import Any

from playaid.base.diagnostics import Findings
from playaid.base.paper import Printing
from playaid.base.spelling import identifier
from playaid.content.fingerprints import fingerprint
from playaid.content.pieces import PieceSet
from playaid.content.unit_cards import UnitCards
from playaid.documents.cards.checks import check_pieces
from playaid.documents.cards.deck import deck_of
from playaid.documents.cards.errata import notice_of
from playaid.documents.cards.layout_files import read_layout
from playaid.documents.cards.layouts import Setting
from playaid.documents.cards.pictures import pictures_named
from playaid.documents.cards.rows import PieceRows
from playaid.documents.cards.settings import CardFaceSpec, CardsSpec, PiecePlan, card_plan, holder_of, with_plan
from playaid.documents.cards.web_page import cards_page
from playaid.documents.kind import Deck, Files, Kind, Notice, Revision, WebPage, WithOption
from playaid.formula.types import Owner, Symbol
from playaid.rules.army_lists import Army
from playaid.rules.dating import DatedProgram
from playaid.rules.evaluation import Evaluation
from playaid.rules.model import Document, Field, RuleSet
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
        rule, table = settings.rule, settings.table_in(rules)
        if rule and rule.text.startswith("="):
            yield Formula(rule.text[1:].strip(), rule.place)
        elif rule and (holder := holder_of(rules, table, name := identifier(rule.text))):
            yield Symbol(Owner("table", holder.name), name)

    def prints_ids(self, settings: PiecePlan) -> bool:
        return not settings.front.heading or identifier(settings.front.heading.text) == "id"

    def with_meaning_kept(self, source: DatedProgram, old: PiecePlan, translation: PiecePlan) -> PiecePlan:
        plan: PiecePlan = _by_name(translation, old.columns_in(source.rules))
        return replace(plan, table=old.table, army=old.army)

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

    def notice(self, revision: Revision[PieceSet]) -> Notice | None:
        return notice_of(revision)


class Cards(PieceKind[CardsSpec]):
    name, spec = "cards", CardsSpec
    nested = {"back": {"short": CardFaceSpec}}

    def read(self, document: Document, spec: CardsSpec, draft: Draft, findings: Findings) -> Document[PiecePlan]:
        layout = read_layout(spec.layout, draft, findings, is_counter=False)
        return with_plan(document, card_plan(spec, layout, findings), spec)

    def unit_cards(self, evaluation: Evaluation, document: Document[PiecePlan], army: Army) -> UnitCards | None:
        from playaid.documents.cards.unit_cards import unit_cards

        return unit_cards(evaluation, document, army)

    def web_page(self, resolve: Callable[[], PieceSet]) -> WebPage | None:
        return cards_page(resolve())

    def deck(self, evaluation: Evaluation, document: Document[PiecePlan]) -> Deck | None:
        return deck_of(evaluation, document)


def _by_name(held: Any, columns: Mapping[str, Field]) -> Any:
    """With each column called by its name, as a translation changes its label."""
    if isinstance(held, Setting):
        column = None if held.computed else columns.get(identifier(held.text))
        return replace(held, text=column.name) if column else held
    if isinstance(held, tuple):
        return tuple(_by_name(its, columns) for its in held)
    if is_dataclass(held) and not isinstance(held, type):
        return replace(held, **{its.name: _by_name(getattr(held, its.name), columns) for its in fields(held)})
    return held


KIND = Cards()
