"""Which picture each row names."""

import posixpath
import re
from collections.abc import Hashable
from itertools import chain

from playaid.base.diagnostics import Findings
from playaid.base.spelling import fold
from playaid.documents.cards.layouts import PicturePlan, Setting
from playaid.documents.cards.rows import PieceRows
from playaid.documents.cards.settings import PiecePlan, holder_of
from playaid.documents.cards.slots import Slot, Slots
from playaid.documents.kind import is_own_edition
from playaid.formula.operations import key_of
from playaid.formula.types import Kind, Owner, RowRef, Symbol
from playaid.rules.evaluation import Evaluation
from playaid.rules.model import Document
from playaid.rules.plain_results import plain_value
from playaid.rules.prose import Formula, Picture

_PLACEHOLDER = re.compile(r"\{+\s*([^{}]*?)\s*\}+")
_A_NAME = re.compile(r"[\w '’-]*")


def pictures_named(
    evaluation: Evaluation, document: Document[PiecePlan], bind: type[PieceRows]
) -> dict[Hashable, Picture]:
    """For `RuleSet.named_pictures`."""
    rules, named = evaluation.rules, dict[Hashable, Picture]()
    if not is_own_edition(rules, document):
        if set(map(fold, document.amendments)) <= set(map(fold, rules.amendments)):
            return {}
        evaluation = Evaluation(rules, Findings())  # it prints without the amendments that its formulas may need
    with evaluation.findings.catching(document.place):
        rows = bind(evaluation, document)
        named |= {its: its for its in (rows.layout.pictures_in_words() if rows.layout else ())}
        for plan in rows.picture_plans():
            paths = _Paths(rows.slots, plan)
            for row in chain(rows.all_rows(), [None] * bool(rows.blanks())):
                with evaluation.findings.catching(rows.place(row)):
                    if (not row or rows.is_chosen(row)) and (picture := paths.of(row)):
                        named[rows.picture_key(plan, row)] = picture
    return named


class _Paths:
    """A picture's path, with the slots that fill it in for each row."""

    def __init__(self, slots: Slots, plan: PicturePlan) -> None:
        self._evaluation, self._table, self._place = slots.evaluation, slots.table, plan.place
        is_path = "." in plan.text and not plan.text.startswith("=")
        parts = _PLACEHOLDER.split(plan.text) if is_path else ["", plan.text, ""]
        self._around, self._slots = parts[::2], [self._slot(slots, its) for its in parts[1::2]]

    def _slot(self, slots: Slots, text: str) -> Slot | None:
        setting = Setting(text, self._place)
        if text.startswith("=") or not (slots.named(setting) or _A_NAME.fullmatch(text)):
            return slots.formula(Formula(text.removeprefix("=").strip(), self._place))
        return slots.named(setting) or slots.one(setting, Kind.TEXT, Kind.NUMBER, Kind.ROW)

    def of(self, row: RowRef | None) -> Picture | None:
        """A blank anywhere in it means no picture."""
        words = [self._spelt(slot, row) if slot else "" for slot in self._slots]
        if not all(words):
            return None
        path = "".join(before + word for before, word in zip(self._around, [*words, ""], strict=True))
        place = self._place
        if row and (field := next((slot.field for slot in self._slots if slot and slot.field), None)):
            holder = holder_of(self._evaluation.rules, self._table, field.name)
            symbol = Symbol(Owner("table", holder.name), field.name) if holder else None
            cell = symbol and self._evaluation.typed_cell(symbol, RowRef(symbol.owner.name, row.index))
            place = cell.place if cell else place
        return Picture(posixpath.normpath(path.replace("\\", "/")), (), place)

    def _spelt(self, slot: Slot, row: RowRef | None) -> str:
        value = slot.value(row)
        if isinstance(value, RowRef | str | int):
            return key_of(self._evaluation, value)
        return plain_value(self._evaluation, value, slot.type)
