"""A document of cards, counters or rulers, resolved row by row."""

import hashlib
import math
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import cycle

from playaid.content.colours import palette_of
from playaid.content.footnotes import with_notes_in_brackets
from playaid.content.lines import Lines
from playaid.content.model import CellBreak, Figure, Part, RuleLink, Tag, Text
from playaid.content.piece_colours import CATEGORY_COLOURS, deepened
from playaid.content.piece_labels import piece_labels
from playaid.content.pieces import CURRENT_COLOUR, Art, Piece, PieceSet, Run, Runs, Scale, Side, SmallTable, Stat, said
from playaid.content.publications import stamp_of
from playaid.content.tables import printed_table
from playaid.diagnostics import Findings, Place
from playaid.drawing.figures import image_at
from playaid.fonts import INSCRIBED, TEXT, shipped_faces
from playaid.formula.values import RowRef, View
from playaid.rules.evaluation import Evaluation
from playaid.rules.model import Document, Image, Theme
from playaid.rules.piece_plans import picture_of
from playaid.rules.piece_rows import PieceRows
from playaid.rules.piece_scales import Graduations
from playaid.rules.piece_slots import FaceSlots, Slot
from playaid.spelling import fold

_Faces = tuple[Side, Side | None]


def resolve_pieces(evaluation: Evaluation, document: Document, findings: Findings) -> PieceSet:
    rows, about = PieceRows(evaluation, document), evaluation.rules.about
    plan, theme, sides = rows.plan, _for_small_type(about.theme), _Sides(rows)
    logo = sides.art(theme.logo, "logo") if theme.logo else None
    fonts = [
        hashlib.sha256(its.file).hexdigest() if isinstance(its.file, bytes) else its.file.name for its in theme.faces
    ]
    look = repr((about.title, plan.shape, plan.size, theme.accent, logo, fonts))
    pieces, seen = [], Counter[str]()
    for row in rows.all_rows():
        with findings.catching(rows.place(row)):
            if not (rows.is_chosen(row) and (copies := rows.copies(row))):
                continue
            (front, back), hashed = sides.both(row)
            key = rows.key(row)
            number = rows.rule(row) if plan.shape in ("card", "ruler") else ""
            rule = f"{sides.labels['rule']} {number}" if number[:1].isdigit() else number
            seen[key] += 1
            key += f" ({seen[key]})" if seen[key] > 1 else ""
            name, fingerprint = " ".join(said(front.heading).split()) or key, _digest((look, *hashed, rule))
            pieces.append(Piece(key, name, copies, front, back, rule, fingerprint, rows.place(row)))
    stamp = stamp_of(
        sides.lines, _digest((sides.title, [(its.fingerprint, its.copies) for its in pieces], plan.sheets))
    )
    return PieceSet(
        document,
        about.title,
        sides.title,
        about.language,
        theme,
        logo,
        plan.shape,
        plan.size,
        plan.sheets,
        tuple(pieces),
        stamp,
    )


def _digest(content: object) -> str:
    return hashlib.sha256(repr(content).encode()).hexdigest()[:8]


def _for_small_type(theme: Theme) -> Theme:
    """The period design's own fonts are too fine for a card."""
    if theme.name != "period":
        return theme
    usual = dict(zip(shipped_faces(TEXT, "Crimson Text"), shipped_faces(TEXT, "Spectral"), strict=True))
    return replace(theme, faces=tuple(usual.get(face, face) for face in theme.faces if face != INSCRIBED))


class _Sides:
    def __init__(self, rows: PieceRows) -> None:
        self._rows, self._rules = rows, rows.evaluation.rules
        self.lines, self.labels = Lines(rows.evaluation, ()), piece_labels(self._rules.about.language)
        self.title = rows.document.title or (rows.table.title if rows.table else self.labels[rows.document.kind])
        self._arts: dict[bytes, Art] = {}
        self._colours: dict[str, str] = {}
        self._spare_colours = cycle(CATEGORY_COLOURS)
        self._accent = palette_of(self._rules.about.theme.accent).accent
        self._prints_breaks, self._has_met_break = True, False

    def both(self, row: RowRef | None) -> tuple[_Faces, _Faces]:
        """As they print, and as the fingerprint takes them: without the ends of a prose cell's lines."""
        self._prints_breaks, self._has_met_break = True, False
        printed = self.front(row), self.back(row)
        self._prints_breaks = False
        return printed, (self.front(row), self.back(row)) if self._has_met_break else printed

    def front(self, row: RowRef | None) -> Side:
        rows = self._rows
        side = self._side(rows.front, row)
        side = side if side.heading else replace(side, heading=(Run(rows.name(row)),))
        return replace(side, scale=self._scale(rows.scales.of(row, rows.name(row)))) if rows.scales else side

    def back(self, row: RowRef | None) -> Side | None:
        """A card's back hides what the card is, unless it is told to show it. A counter's repeats what is left out."""
        rows = self._rows
        if rows.back is None:
            return None
        side = self._side(rows.back, row)
        if rows.plan.shape != "card":
            front = self.front(row)
            return replace(side, heading=side.heading or front.heading, picture=side.picture or front.picture)
        if not side.is_ornamental:
            return replace(side, heading=side.heading or (Run(rows.name(row)),))
        return replace(
            side, heading=side.heading or (Run(self.title),), colour=side.colour if side.category else self._accent
        )

    def art(self, image: Image, path: str) -> Art:
        if image.data not in self._arts:
            is_icon = image.media_type == "image/svg+xml" and bool(CURRENT_COLOUR.search(image.data))
            self._arts[image.data] = Art(hashlib.sha256(image.data).hexdigest(), path, image, is_icon)
        return self._arts[image.data]

    def _colour(self, row: RowRef | None, slots: FaceSlots) -> str:
        if chosen := self._rows.colour(row):
            return deepened(chosen)
        slot = self._rows.front.category or slots.category
        category = fold(said(self._said(slot, row, self._rows.place(row))))
        if category and category not in self._colours:
            self._colours[category] = next(self._spare_colours)
        return self._colours.get(category, self._accent)

    def _side(self, slots: FaceSlots, row: RowRef | None) -> Side:
        picture: Art | str | None = None
        if named := picture_of(self._rules, self._rows.table, slots.picture, row.index if row else 0):
            image = image_at(self._rows.evaluation, named.path)
            picture = self.art(image, named.path) if image else self.labels["missing picture"]
        place = self._rows.place(row)
        heading, category, corner = (
            self._said(its, row, place) for its in (slots.heading, slots.category, slots.corner)
        )
        stats, details = (tuple(self._stats(its, row, place)) for its in (slots.stats, slots.details))
        body = tuple(filter(None, (self._block(slot, row, place) for slot in slots.body)))
        return Side(self._colour(row, slots), heading, said(category), corner, picture, stats, body, details)

    def _said(self, slot: Slot | None, row: RowRef | None, place: Place) -> Runs:
        return self._runs(self.lines.cell(slot.value(row), slot.type, place)) if slot else ()

    def _stats(self, slots: Iterable[Slot], row: RowRef | None, place: Place) -> Iterator[Stat]:
        for slot in slots:
            if value := self._said(slot, row, place):
                is_labelled = slot.field and self._rows.plan.shape == "card"
                label = slot.field.full_label if slot.field and is_labelled else ""
                label = self.labels[label.lower()] if label in ("Name", "Roll") else label
                yield Stat(label, value, slot.field.unit if slot.field else "")

    def _block(self, slot: Slot, row: RowRef | None, place: Place) -> Runs | SmallTable | None:
        if not isinstance(view := slot.value(row), View):
            return self._runs(self.lines.cell(view, slot.type, place))
        table = printed_table(self.lines, view, None, place)
        heads = ((*its.over, Tag("br", ()), *its.heading) if its.over else its.heading for its in table.columns)
        header = tuple(map(self._runs, heads)) if table.has_header else ()
        lines = tuple(tuple(map(self._runs, line.cells)) for line in table.lines)
        aligns = tuple(column.align for column in table.columns)
        return SmallTable(self._runs(table.title), header, lines, aligns) if lines else None

    def _runs(self, parts: Iterable[Part]) -> Runs:
        """Neighbours in one style run together, so that how the source is cut up makes no difference."""
        runs: list[Run] = []
        for run in self._flattened(parts, ()):
            if runs and runs[-1].tags == run.tags and not (run.art or runs[-1].art):
                run = Run(runs.pop().text + run.text, run.tags)
            runs.append(run)
        return tuple(runs) if any(run.art or run.text.strip() for run in runs) else ()

    def _flattened(self, parts: Iterable[Part], tags: tuple[str, ...]) -> Iterator[Run]:
        for part in parts:
            match part:
                case Text(text) | RuleLink(Text(text)) | Figure(missing=Text(text)):
                    yield Run(text, tags)
                case Figure(image=Image() as image):
                    yield Run("", tags, self.art(image, "picture"))
                case CellBreak():
                    self._has_met_break = True
                    yield from [Run("\n", tags)] if self._prints_breaks else []
                case Tag("footnote"):
                    yield from self._flattened(with_notes_in_brackets([part]), tags)
                case Tag("br"):
                    yield Run("\n", tags)
                case Tag(name, children):
                    yield from self._flattened(children, tags if name in ("span", "a") else (*tags, name))

    def _scale(self, its: Graduations) -> Scale:
        write = self._rows.evaluation.writer.number
        numbers = tuple(write(min(its.length, its.step * at)) for at in range(math.ceil(its.length / its.step) + 1))
        marks = tuple((at * its.points, label or write(at)) for at, label in its.marks)
        total = f"{write(its.length)}\u00a0{its.unit}".strip()
        return Scale(its.length * its.points, its.step * its.points, its.angle, numbers, total, marks)
