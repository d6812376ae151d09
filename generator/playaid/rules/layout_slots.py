"""A layout's columns and formulas, bound to one table."""

from collections.abc import Iterator, Mapping
from decimal import Decimal
from fractions import Fraction
from typing import Any

from playaid.diagnostics import Mistake
from playaid.formula.types import Kind
from playaid.formula.values import RowRef
from playaid.rules.box_settings import NUMBERS, TICKS, Names, read_setting
from playaid.rules.layouts import FACTS, PARTS, BoxPlan, Layout, PicturePlan, Setting, Source
from playaid.rules.piece_slots import IN_A_LINE, Slot, Slots
from playaid.rules.prose import Formula, Insert, Picture, pieces_in

MAX_REPEATS = 100

_FOR_A_TEST = "A formula starts with =, as in =cost > 2."
_FOR_FIXED_WORDS = "For words that print as they are typed, write `say:`. A formula starts with =."


class LayoutSlots:
    """`given` says which column is each of the layout's own parts. By default it is the one of the same name."""

    def __init__(self, slots: Slots, layout: Layout, given: Mapping[str, Setting]) -> None:
        self.layout, self._slots = layout, slots
        self.boxes = [box for face in dict.fromkeys([layout.front, layout.back]) for box in face.all_boxes()]
        self.parts = {name: given.get(name) or slots.column(name) for name in layout.parts}
        self._formulas: dict[Formula, Slot | None] = {}
        self._bound: dict[tuple[Source, bool], Slot | None] = {}
        for box in self.boxes:
            for name, formula in box.formulas():
                kinds = (
                    (Kind.BOOLEAN,) if name in TICKS else (Kind.TEXT, Kind.NUMBER) if name in NUMBERS else (Kind.TEXT,)
                )
                self._formulas[formula] = slots.formula(formula, *kinds)
            for source in box.sources:
                self._bind(source, box.kind == "table", *IN_A_LINE, *[Kind.VIEW] * (box.kind != "stats"))
            for condition in box.when:
                self._bind(condition.source, False, *IN_A_LINE, Kind.VIEW, advice=_FOR_A_TEST)
            if box.repeat:
                self._bind(box.repeat, False, Kind.NUMBER, advice=_FOR_A_TEST)
            for insert in (its for its in pieces_in(box.say.pieces if box.say else ()) if isinstance(its, Insert)):
                self._formulas[insert.formula] = slots.formula(insert.formula)

    def _bind(self, source: Source, as_table: bool, *kinds: Kind, advice: str = _FOR_FIXED_WORDS) -> None:
        setting = self.parts.get(source) if isinstance(source, str) else source
        slot = self._slots.one(setting, *kinds, others=(*PARTS, *FACTS), advice=advice)
        self._bound[source, as_table] = self._slots.as_table(slot) if slot and as_table else slot

    def slot(self, source: Source, *, as_table: bool = False) -> Slot | None:
        """None for what is neither a column nor a formula, or is a mistake."""
        return self._bound.get((source, as_table))

    def picture_plans(self) -> list[PicturePlan]:
        return [box.picture for box in self.boxes if isinstance(box.picture, PicturePlan)]

    def pictures_in_words(self) -> Iterator[Picture]:
        pieces = (its for box in self.boxes if box.say for its in pieces_in(box.say.pieces))
        return (its for its in pieces if isinstance(its, Picture))

    def quoted(self, box: BoxPlan) -> list[Slot]:
        """What its words take from the row."""
        inserts = (its for its in pieces_in(box.say.pieces if box.say else ()) if isinstance(its, Insert))
        return [slot for its in inserts if (slot := self._formulas[its.formula]) and slot.reads_row]

    def computed(self, box: BoxPlan, row: RowRef | None, names: Names) -> Iterator[tuple[str, Any]]:
        """The settings that its formulas give. A blank leaves one unset."""
        for name, formula in box.formulas():
            slot = self._formulas[formula]
            if not slot or (value := slot.value(row)) in (None, ""):
                continue
            if name not in TICKS and isinstance(value, int | Fraction):
                is_percent = slot.type.style == "percent"
                number = Fraction(value) * (100 if is_percent else 1)
                value = f"{Decimal(number.numerator) / number.denominator:.4f}{'%' * is_percent}"
            try:
                yield name, value if name in TICKS else read_setting(name, str(value).strip(), names)
            except Mistake as mistake:
                raise Mistake("bad-cell", f"For `{name}`, {mistake.message}", mistake.hint, formula.place) from None

    def repeats(self, box: BoxPlan, row: RowRef | None) -> int:
        slot = self.slot(box.repeat) if box.repeat else None
        count = (slot.value(row) if slot else None) or 0
        if count.denominator != 1 or count > MAX_REPEATS:
            hint = f"Give `repeat` a whole number, up to {MAX_REPEATS}."
            raise Mistake("out-of-range", f"A box cannot be repeated {count} times.", hint, box.place)
        return max(0, int(count))
