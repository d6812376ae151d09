"""What the front and the back of each piece say, and their colours."""

import colorsys
from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import cache
from itertools import cycle

from playaid.base.spelling import fold
from playaid.content.colours import palette_of
from playaid.content.footnotes import with_notes_in_brackets
from playaid.content.lines import Lines
from playaid.content.model import Column, Figure, Part, PrintedTable, Tag, Text, parts_in, rewritten
from playaid.content.pieces import ANYWHERE, TO_FILL, Block, Side, Stat, Words, said, words
from playaid.content.tables import printed_table
from playaid.documents.cards.layouts import PicturePlan
from playaid.documents.cards.rows import PieceRows
from playaid.documents.cards.slots import FaceSlots, Slot
from playaid.figures.drawing import image_at
from playaid.formula.types import Kind, RowRef, View
from playaid.rules.model import Image

_USUAL_BLANK_LINES = 3
_CATEGORY_COLOURS = ("#8c2f2b", "#27567d", "#3c6b35", "#8a5f14", "#5d3f7d", "#1f6b6b", "#8a3b62", "#4d535c")


class Sides:
    """A card whose row is None is a blank one."""

    def __init__(self, rows: PieceRows) -> None:
        self.rows, self._evaluation, about = rows, rows.evaluation, rows.evaluation.rules.about
        self.lines, self.labels = Lines(rows.evaluation, ()), about.labels["pieces"]
        self.title = rows.document.title or (rows.table.title if rows.table else self.labels[rows.document.kind])
        self.accent = palette_of(about.theme.accent).accent
        self._colours: dict[str, str] = {}
        self._spare_colours = cycle(_CATEGORY_COLOURS)
        self._numbers: dict[tuple[int, int], Words] = {}

    def front(self, row: RowRef | None) -> Side:
        rows = self.rows
        side = self._side(rows.front, row)
        side = side if side.heading else replace(side, heading=self._name(row))
        return replace(side, scale=scale) if (scale := rows.scale(row)) else side

    def back(self, row: RowRef | None, front: Side) -> Side | None:
        """A card's back hides what the card is, unless it is told to show it. A counter's repeats what is left out."""
        if self.rows.back is None:
            return None
        side = self._side(self.rows.back, row)
        if self.rows.plan.shape != "card":
            return replace(side, heading=side.heading or front.heading, picture=side.picture or front.picture)
        if not side.is_ornamental:
            return replace(side, heading=side.heading or self._name(row))
        colour = side.colour if said(side.category) else self.accent
        return replace(side, heading=side.heading or words(self.title), colour=colour)

    def picture(self, plan: PicturePlan | None, row: RowRef | None) -> Image | str | None:
        named = self.rows.picture(plan, row) if plan else None
        return (image_at(self._evaluation, named.path) or self.labels["missing picture"]) if named else None

    def is_to_fill(self, slot: Slot, row: RowRef | None) -> bool:
        return row is None and slot.reads_row and self.rows.table is not None

    def words(self, slot: Slot | None, row: RowRef | None) -> Words:
        if slot is None:
            return ()
        if self.is_to_fill(slot, row):
            return TO_FILL
        if type(value := slot.value(row)) is not int:
            return on_a_card(self.lines.cell(value, slot.type, ANYWHERE))
        if (id(slot), value) not in self._numbers:  # a deck has few, many times over
            self._numbers[id(slot), value] = self.lines.cell(value, slot.type, ANYWHERE)
        return self._numbers[id(slot), value]

    def stats(self, slots: Iterable[Slot], row: RowRef | None) -> Iterator[Stat]:
        for slot in slots:
            if value := self.words(slot, row):
                label = slot.field.full_label if slot.field and self.rows.plan.shape == "card" else ""
                yield Stat(self._label(label), value, slot.field.unit if slot.field else "")

    def block(self, slot: Slot, row: RowRef | None) -> Block | None:
        if slot.columns and self.is_to_fill(slot, row):
            return self.blank_table(its.label for its in slot.columns)
        if slot.type.kind is not Kind.VIEW or self.is_to_fill(slot, row):
            return self.words(slot, row) or None
        if not isinstance(view := slot.value(row), View):
            return None
        table = printed_table(self.lines, view, None, ANYWHERE)
        [table] = [its for its in with_notes_in_brackets([table]) if isinstance(its, PrintedTable)]
        if view.lines is None and not table.lines and self._awaits_rows(slot):
            return replace(table, blank_lines=_USUAL_BLANK_LINES)
        return table if table.lines or table.blank_lines else None

    def blank_table(self, labels: Iterable[str]) -> PrintedTable:
        return PrintedTable((), tuple(Column(words(self._label(its))) for its in labels), (), blank_lines=2)

    def in_full(self, slot: Slot, row: RowRef | None) -> Iterator[Words]:
        """Each row that the cell lists, as its name and its text."""
        value, evaluation = slot.value(row), self._evaluation
        for listed in value if isinstance(value, tuple) else [value]:
            if not isinstance(listed, RowRef):
                yield from filter(None, [self.words(slot, row)])
                return
            name = evaluation.name_of(listed)
            texts = (its for its in self._texts_of(listed) if said(its) != name)
            text = max(texts, key=lambda its: len(said(its)), default=())
            yield Tag("strong", words(name + self.labels["colon"] * bool(text))), *text

    def _texts_of(self, row: RowRef) -> Iterator[Words]:
        """A glossary's definition; otherwise each cell of words."""
        table = self._evaluation.rules.tables[row.table]
        for name in [table.terms.definition] if table.terms and table.terms.definition else table.columns:
            type_ = self._evaluation.schema.column_type(table.name, name)
            if type_.kind in (Kind.TEXT, Kind.PROSE) and not table.columns[name].hidden and name != "id":
                yield on_a_card(self.lines.cell(self._evaluation.member(row, name), type_, ANYWHERE))

    def _awaits_rows(self, slot: Slot) -> bool:
        """Whether it shows a table that players fill in, and that is still empty."""
        table = self._evaluation.rules.tables.get(slot.shows)
        return bool(table and table.blank_rows and not table.rows)

    def _label(self, label: str) -> str:
        return self.labels[label.lower()] if label in ("Name", "Roll") else label

    def _name(self, row: RowRef | None) -> Words:
        return TO_FILL if row is None and self.rows.table else words(self.rows.name(row))

    def _colour(self, row: RowRef | None, slots: FaceSlots) -> str:
        if chosen := self.rows.colour(row):
            return _deepened(chosen)
        category = fold(said(self.words(self.rows.front.category or slots.category, row)))
        if category and category not in self._colours:
            self._colours[category] = next(self._spare_colours)
        return self._colours.get(category, self.accent)

    def _side(self, slots: FaceSlots, row: RowRef | None) -> Side:
        heading, category, corner = (self.words(its, row) for its in (slots.heading, slots.category, slots.corner))
        stats, details = (tuple(self.stats(its, row)) for its in (slots.stats, slots.details))
        body = tuple(filter(None, (self.block(slot, row) for slot in slots.body)))
        picture = self.picture(slots.picture, row)
        return Side(self._colour(row, slots), heading, category, corner, picture, stats, body, details)


def on_a_card(parts: Words) -> Words:
    """With its notes in brackets, and no marks of amendments. Nothing, if it is only spaces."""

    def bare(part: Part) -> Iterable[Part]:
        return part.children if isinstance(part, Tag) and part.role == "amended" else [part]

    if not all(type(part) is Text for part in parts):
        parts = rewritten(with_notes_in_brackets(parts), bare)
    return parts if said(parts).strip() or any(isinstance(its, Figure) for its in parts_in(parts)) else ()


@cache
def _deepened(colour: str) -> str:
    """Dark enough to bear white letters. Mixed with black, a pastel would turn to mud."""
    hue, lightness, saturation = colorsys.rgb_to_hls(*(its / 255 for its in bytes.fromhex(colour[1:])))
    while palette_of(colour).accent != colour.lower():
        lightness = max(0, min(lightness - 0.02, 0.4))
        channels = colorsys.hls_to_rgb(hue, lightness, min(saturation, 0.55))
        colour = "#" + bytes(round(its * 255) for its in channels).hex()
    return colour.lower()
