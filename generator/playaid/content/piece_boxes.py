"""Fills a layout's boxes with what a side says. A box that has nothing to show is left out."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import cache

from playaid.content.box_styles import Styles, as_a_frame, inner, repeating
from playaid.content.boxes import STAMP, TO_FILL, Box, Length, Style, Words
from playaid.content.piece_sides import Sides, on_a_card
from playaid.content.pieces import Block, Side, Stat, is_icon, said, words
from playaid.content.word_boxes import WordBoxes
from playaid.diagnostics import Mistake, budget
from playaid.formula.types import Kind
from playaid.formula.values import RowRef
from playaid.rules.box_settings import Names
from playaid.rules.layout_slots import LayoutSlots
from playaid.rules.layouts import CHOSEN_PARTS, HOLDERS, BoxPlan, Condition, PicturePlan, Source
from playaid.rules.model import Image
from playaid.spelling import NO_WORDS, fold

MAX_REPEATED = 1000

_KNOWN_WHEN_PRINTED = ("is_economy", "is_continued")


@dataclass
class _Face:
    row: RowRef | None
    side: Side
    rule: str
    is_back: bool
    names: Names
    extras: list[Stat | Block] = field(default_factory=list)


class Filler:
    def __init__(self, sides: Sides, slots: LayoutSlots) -> None:
        self._sides, self._slots, self._layout, self._plan = sides, slots, slots.layout, sides.rows.plan
        self._about = sides.rows.evaluation.rules.about
        self._styles, self._box = Styles(slots.layout, self._plan, sides.accent), cache(Box)
        self._words = WordBoxes(sides.labels["colon"], is_counted=not slots.layout.is_shipped)
        self._most_repeats = cache(self._most_in_any_row)
        self._on_back = self._layout.back.parts_shown()
        self._has_formulas = {box for box in slots.boxes if any(box.formulas())}

    def filled(self, row: RowRef | None, side: Side, rule: str, *, is_back: bool) -> tuple[Side, Box]:
        """The side, with what the layout adds to it; and its boxes.

        A back that says more than its own boxes can show is laid out as a front.
        """
        budget.spend(0 if self._layout.is_shipped else budget.CELL * len(self._slots.boxes))
        lacks = (its for its in ("corner", "stats", "body", "details") if its not in self._on_back)
        plan = self._layout.back if is_back and not any(getattr(side, its) for its in lacks) else self._layout.front
        face = _Face(row, side, rule, is_back, self._styles.names(side.colour))
        box = self._fill(plan, self._styles.outermost, face) or self._box("boxes", self._styles.outermost, plan.place)
        return replace(side, extras=tuple(dict.fromkeys(face.extras))) if face.extras else side, box

    def _fill(self, plan: BoxPlan, outer: Style, face: _Face) -> Box | None:
        when: tuple[tuple[str, bool], ...] = ()
        for condition in plan.when:
            if isinstance(condition.source, str) and condition.source in _KNOWN_WHEN_PRINTED:
                when += ((condition.source, condition.is_wanted),)
            elif self._holds(condition, plan, face) != condition.is_wanted:
                return None
        computed = tuple(self._slots.computed(plan, face.row, face.names)) if plan in self._has_formulas else ()
        style = self._styles.of(plan, outer, face.side.colour, computed)
        box = self._repeated(plan, style, face) if plan.repeat else self._content(plan, style, face)
        if not (box and when):
            return box
        return self._box(box.kind, box.style, box.place, box.paragraphs, box.picture, box.boxes, box.part, when)

    def _holds(self, condition: Condition, plan: BoxPlan, face: _Face) -> bool:
        picture = face.side.picture
        match condition.source:
            case "has_icon" | "has_art" as fact:
                return bool(picture) and (isinstance(picture, Image) and is_icon(picture)) == (fact == "has_icon")
            case "is_wide":
                return self._plan.size[0] > self._plan.size[1]
            case "is_back":
                return face.is_back
            case "is_blank":
                return face.row is None
            case "theme_logo":
                return bool(self._about.theme.logo)
            case str(part) if part in CHOSEN_PARTS:
                return bool(getattr(face.side, part))
        if not (slot := self._slots.slot(condition.source)):
            return bool(self._part(condition.source, face))
        if self._sides.is_to_fill(slot, face.row):
            shown = (self._slots.slot(its) for box in plan.all_boxes() for its in box.sources)
            return any(its and its.field is slot.field for its in shown)
        value = self._sides.block(slot, face.row) if slot.type.kind is Kind.VIEW else slot.value(face.row)
        return bool(value) and not (isinstance(value, str) and fold(value) in NO_WORDS)

    def _repeated(self, plan: BoxPlan, style: Style, face: _Face) -> Box | None:
        """A row, which takes the box's place."""
        count, slot = self._slots.repeats(plan, face.row), self._slots.slot(plan.repeat or "")
        if slot and plan.kind == "shape" and not style.fill and self._sides.is_to_fill(slot, face.row):
            count = self._most_repeats(plan)  # to tick
        each, row = repeating(style, is_words=plan.kind in ("text", "say"))
        if not (count and (box := self._content(plan, each, face))):
            return None
        if (drawn := count * sum(1 for _ in box.all_boxes())) > MAX_REPEATED:
            message = f"Repeated, this would be more than {MAX_REPEATED:,} boxes."
            raise Mistake("limit", message, "Repeat fewer, or draw them as one picture.", plan.place)
        budget.spend(budget.PIECE * drawn, plan.place)
        face.extras += self._sides.stats(filter(None, [slot]), face.row)
        return self._box("row", row, plan.place, (), None, (box,) * count)

    def _most_in_any_row(self, plan: BoxPlan) -> int:
        return max((self._slots.repeats(plan, row) for row in self._sides.rows.all_rows()), default=0)

    def _content(self, plan: BoxPlan, style: Style, face: _Face) -> Box | None:
        kind = plan.kind
        if kind in HOLDERS:
            boxes = tuple([box for its in plan.boxes if (box := self._fill(its, style, face))])
            return self._box(kind, style, plan.place, (), None, boxes) if boxes else None
        if kind == "shape":
            return self._box(kind, style, plan.place)
        if kind in ("picture", "ornament"):
            return self._picture(plan, style, face)
        if plan.say:
            if (quoted := self._slots.quoted(plan)) and not any(self._sides.words(its, face.row) for its in quoted):
                return None
            line = TO_FILL if quoted and not face.row else on_a_card(self._sides.lines.prose(plan.say, face.row))
            face.extras += [line] if line and quoted else []
            return self._words.of(plan, style, [line] if line else [])
        items = [its for source in plan.sources for its in self._items(source, plan, style, face)]
        return self._words.of(plan, style, items)

    def _picture(self, plan: BoxPlan, style: Style, face: _Face) -> Box | None:
        if isinstance(plan.picture, PicturePlan):
            picture = self._sides.picture(plan.picture, face.row)
        else:
            picture = plan.picture or (self._about.theme.logo if "theme_logo" in plan.sources else face.side.picture)
        if not isinstance(picture, str):
            return self._box("picture", style, plan.place, (), picture) if picture else None
        label = inner(style, font="tables", font_size=Length(6), smallest=4, align="centre", optional=True)
        inside = (self._words.text(plan, label, (words(picture),)),)
        return self._box("stack", as_a_frame(style), plan.place, (), None, inside)

    def _items(self, source: Source, plan: BoxPlan, style: Style, face: _Face) -> Sequence[Stat | Block]:
        sides, row = self._sides, face.row
        slot = self._slots.slot(source, as_table=plan.kind == "table")
        if not slot:
            return self._part(source, face)
        items: list[Stat | Block]
        if plan.kind == "stats" or (plan.kind == "table" and slot.type.kind is not Kind.VIEW):
            items = list(sides.stats([slot], row))
        elif style.in_full and sides.is_to_fill(slot, row):
            items = [sides.blank_table([slot.field.label if slot.field else ""])]
        elif style.in_full:
            items = list(sides.in_full(slot, row))
        else:
            items = list(filter(None, [sides.block(slot, row)]))
        face.extras += items
        return items

    def _part(self, source: Source, face: _Face) -> Sequence[Stat | Block]:
        side = face.side
        match source:
            case "body":
                return side.body or [TO_FILL] * (face.row is None and not face.is_back)
            case "stats":
                return side.stats
            case "details":
                return side.details
            case "heading" | "category" | "corner" as name:
                part: Words = getattr(side, name)
            case "initial":
                heading = said(side.heading)
                part = words(next((its.upper() for its in heading if its.isalpha()), "") if len(heading) > 2 else "")
            case "rule_number":
                part = words(face.rule)
            case "deck_title":
                part = words(self._sides.title)
            case "game_title":
                part = words(self._about.title)
            case _:
                part = STAMP if source == "stamp" else ()
        return [part] if part else []
