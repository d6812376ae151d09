"""The look of a deck of units, for the cards that the site's army builder makes."""

from collections.abc import Iterator

from playaid.content.unit_cards import UnitCard, UnitCards
from playaid.documents.cards.rows import PieceRows
from playaid.documents.cards.settings import PiecePlan
from playaid.documents.cards.sides import Sides
from playaid.formula.types import RowRef
from playaid.rules.army_lists import Army
from playaid.rules.evaluation import Evaluation
from playaid.rules.model import Document, Image
from playaid.rules.program import lineage


def unit_cards(evaluation: Evaluation, document: Document[PiecePlan], army: Army) -> UnitCards | None:
    plan, rules = document.settings, evaluation.rules
    if not plan.follows_army or army.units.table not in (its.name for its in lineage(rules, plan.table_in(rules))):
        return None
    rows = PieceRows(evaluation, document)
    if not any(its.army is army for its in rows.armies.musters):
        return None
    named = (its.field for its in (*rows.front.stats, *rows.front.body, *rows.front.details))
    columns = rules.tables[army.units.table].columns
    hidden, sides = tuple(its.name for its in named if its and its.hidden and its is columns.get(its.name)), Sides(rows)

    def card(row: RowRef) -> UnitCard:
        front = sides.front(row)
        picture = front.picture if isinstance(front.picture, Image) else None
        return UnitCard(front.colour, picture, hidden, tuple(_tracks(rows, row)))

    return UnitCards(plan.size, {row.index: card(row) for row in rows.rows_of_table() if row and rows.is_chosen(row)})


def _tracks(rows: PieceRows, row: RowRef) -> Iterator[tuple[str, int]]:
    if not (layout := rows.layout):
        return
    for box in layout.boxes:
        slot = layout.slot(box.repeat) if box.repeat else None
        if slot and slot.field and (count := layout.repeats(box, row)):
            yield slot.field.full_label, count
