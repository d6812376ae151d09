"""A set of cards as a deck to draw from."""

from playaid.base.spelling import identifier
from playaid.documents.cards.rows import PieceRows
from playaid.documents.cards.settings import PiecePlan, holder_of
from playaid.documents.cards.slots import Slot
from playaid.documents.kind import Deck
from playaid.formula.types import Owner, Symbol
from playaid.rules.evaluation import Evaluation
from playaid.rules.model import Document, Field
from playaid.rules.program import lineage
from playaid.rules.prose import Formula


def deck_of(evaluation: Evaluation, document: Document[PiecePlan]) -> Deck | None:
    """None for the cards of an army's units, and for those that players fill in: nobody shuffles these."""
    rules, plan = evaluation.rules, document.settings
    tables = list(lineage(rules, plan.table_in(rules)))
    if not tables or tables[-1].blank_rows or (rows := PieceRows(evaluation, document)).armies.musters:
        return None
    columns = {field: Symbol(Owner("table", its.name), name) for its in tables for name, field in its.columns.items()}

    def source(slot: Slot | Field | None) -> Symbol | Formula | None:
        if isinstance(slot, Slot):
            return slot.setting.formula or source(slot.field)
        return columns.get(slot) if slot else None

    face, heading = rows.front, source(rows.front.heading)
    said = (face.category, face.corner, *face.stats, *face.body, *face.details, *rows.printed_fields())
    lines = dict.fromkeys(its for its in map(source, said) if its and its != heading)
    copies = tuple(rows.copies(row) if rows.is_chosen(row) else 0 for row in rows.rows_of_table())
    rule = plan.rule.text if plan.rule else ""
    is_per_row = rule.startswith("=") or holder_of(rules, tables[0], identifier(rule))
    return Deck(tables[0].name, copies, heading, tuple(lines), "" if is_per_row else rule)
