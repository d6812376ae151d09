"""What a piece shows when its author does not say."""

from collections.abc import Iterable
from contextlib import suppress
from dataclasses import replace

from playaid.diagnostics import AlreadyReported, Mistake
from playaid.formula.types import Kind
from playaid.rules.evaluation import Evaluation
from playaid.rules.layouts import PicturePlan, Setting
from playaid.rules.model import Table
from playaid.rules.piece_plans import FacePlan, PiecePlan
from playaid.rules.piece_slots import IN_A_LINE, Slot, Slots
from playaid.rules.quoting import plain_value

_MOST_STATS = {"card": 8, "square": 3, "round": 2, "hexagon": 2, "ruler": 0}
_LONGEST_STAT = 5  # letters, as in `D6+1`
_SHORTEST_BODY = 20
_WORDS = (Kind.TEXT, Kind.PROSE, Kind.ROW)


def completed_front(
    evaluation: Evaluation, slots: Slots, plan: PiecePlan, table: Table, placed: Iterable[Setting]
) -> FacePlan:
    """Short cells are statistics, the longest text is the body, and the rest are details.

    The layout has boxes of their own for the `placed` columns.
    """
    every = (slots.named(Setting(name, field.place)) for name, field in table.columns.items() if not field.hidden)
    shown = [slot for slot in every if slot and slot.type.kind in IN_A_LINE]
    first_words = next((slot.setting for slot in shown if slot.type.kind in _WORDS and not table.source), None)
    face = replace(
        plan.front,
        heading=plan.front.heading or slots.column("name") or first_words,
        category=plan.front.category or slots.column("category"),
        picture=plan.front.picture or (PicturePlan("picture", table.place) if "picture" in table.columns else None),
    )
    if plan.layout and not plan.layout.is_shipped:  # its author means these columns by these words
        face = replace(
            face,
            heading=plan.front.heading or slots.column("heading") or face.heading,
            corner=face.corner or slots.column("corner"),
        )
    if face.is_chosen:
        return face
    is_card = plan.shape == "card"
    roll = evaluation.schema.tables[table.name].roll if table.dice or table.deck else None
    corner = face.corner or (slots.column(roll) if is_card else None)
    copies = plan.copies or slots.column("copies")
    picture = face.picture and Setting(face.picture.text, face.picture.place)
    used = (face.heading, face.category, corner, picture, copies, plan.rule, plan.colour, *placed)
    taken = {slot.field for setting in used if setting and (slot := slots.named(setting))}
    left = [
        (slot.setting, slot.type.kind, _longest(evaluation, slot, table)) for slot in shown if slot.field not in taken
    ]
    stats = [its for its, kind, length in left if _is_a_stat(kind, length)][: _MOST_STATS[plan.shape]]
    rest = {its: length for its, _, length in left if its not in stats and is_card}
    texts = [its for its, kind, length in left if its in rest and (kind is Kind.PROSE or length >= _SHORTEST_BODY)]
    body = sorted(texts, key=lambda its: -rest[its])[:1]
    details = tuple(its for its in rest if its not in body)
    return replace(face, corner=corner, stats=tuple(stats), body=tuple(body), details=details)


def _is_a_stat(kind: Kind, length: int) -> bool:
    return kind in (Kind.NUMBER, Kind.ROLL) or (kind is Kind.TEXT and length <= _LONGEST_STAT)


def _longest(evaluation: Evaluation, slot: Slot, table: Table) -> int:
    if slot.type.kind in (Kind.TEXT, Kind.PROSE):
        with suppress(Mistake, AlreadyReported):  # a cell that fails has its own message
            cells = map(slot.value, evaluation.rows(table.name))
            return max((len(plain_value(evaluation, cell, slot.type)) for cell in cells), default=0)
    return 0
