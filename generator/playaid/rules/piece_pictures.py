"""Which picture each row names."""

import posixpath
import re

from playaid.formula.operations import key_of
from playaid.formula.types import Kind, Owner, Symbol
from playaid.formula.values import RowRef
from playaid.rules.evaluation import Evaluation
from playaid.rules.layouts import PicturePlan, Setting
from playaid.rules.piece_plans import holder_of
from playaid.rules.piece_slots import Slot, Slots
from playaid.rules.prose import Formula, Picture
from playaid.rules.quoting import plain_value

_PLACEHOLDER = re.compile(r"\{+\s*([^{}]*?)\s*\}+")
_A_NAME = re.compile(r"[\w '’-]*")


class Paths:
    def __init__(self, evaluation: Evaluation, slots: Slots, plan: PicturePlan) -> None:
        self._evaluation, self._table, self._place = evaluation, slots.table, plan.place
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
