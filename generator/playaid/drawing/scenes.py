"""A figure of shapes, places and routes, laid out."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from fractions import Fraction

from playaid.drawing import shapes
from playaid.drawing.geometry import Box, Line, Point, length_of
from playaid.drawing.items import Item
from playaid.drawing.labels import Label, Placer, spots_around
from playaid.drawing.lettering import Block, Pen
from playaid.drawing.marks import INK, WHITE, Mark, Path, ink_of
from playaid.drawing.places import Places, place_marks
from playaid.drawing.view import View
from playaid.rules.evaluation import Evaluation
from playaid.rules.figures import FigurePlan

_LABEL_WIDTH = 20  # ems
_MAX_REPORTED = 10
_MORE_ROOM = "Make the figure wider, or its `text_size` or its places smaller; or shorten the labels."


def route_width(text_size: float) -> float:
    return text_size**2 / 75


class Scene:
    """Shapes are drawn in their order, then places, then labels."""

    def __init__(self, evaluation: Evaluation, figure: FigurePlan, view: View, pen: Pen, unit: str) -> None:
        self._evaluation, self._figure, self._view, self._unit = evaluation, figure, view, unit
        self._pen, self._size, self._reported = pen, pen.size, 0
        self._labels: list[Label] = []
        self._lines: list[Line] = []
        self._routes: list[Line] = []
        self.marks: list[Mark] = []
        self.box = view.box  # it grows up and down to hold the labels, unless it is a frame

    def draw(self, items: Sequence[Item]) -> None:
        view = self._view
        places = Places(self._evaluation, [it for it in items if it.shape.kind == "place"], view, self._pen)
        if self._figure.background:
            self.marks.append(Path((view.box.corners,), "", 0, self._figure.background, is_closed=True, is_ground=True))
        for item in items:
            with self._evaluation.findings.catching(item.shape.place):
                if item.shape.kind == "route":
                    self._route(item, places)
                elif item.shape.kind != "place":
                    self._shape(item)
        self.marks += places.pointers()
        for number, (item, site) in enumerate(zip(places.items, places.sites, strict=True)):
            self.marks += place_marks(item, site, self._pen)
            if (text := self._text(item)).lines:
                self._labels.append(Label(item, text, list(spots_around(site, text)), number))
        for item in (places.items[number] for number in places.crowded):
            self._report(item, f"The place “{item.label}” overlaps another.")
        self.marks += self._lettering(places)

    def _shape(self, item: Item) -> None:
        outline = shapes.outline_of(item, self._view)
        self.marks += shapes.marks_of(item, outline, self._view, self._pen)
        if item.shape.kind == "measure" and not item.shape.label:
            length = Fraction(f"{length_of(outline) / self._view.scale:.4g}")
            item = replace(item, label=f"{self._evaluation.writer.number(length)}\u00a0{self._unit}".strip())
        if not (item.shape.kind == "area" and item.row):  # a name may well cross a coast
            self._lines.append([*outline, outline[0]] if item.shape.kind in shapes.CLOSED else outline)
        self._label(item, outline)

    def _route(self, item: Item, places: Places) -> None:
        line, blocker = places.course(item)
        if blocker:
            start, end = (self._evaluation.name_of(it) if not isinstance(it, str) else it for it in item.ends)
            message = f"The route from {start} to {end} runs through “{blocker.label}”."
            self._report(item, message, "Lead it round with `via`, or make the figure wider.")
        self.marks += shapes.stroked(item, line, route_width(self._size))
        self._routes.append(line)
        self._label(item, line)

    def _text(self, item: Item) -> Block:
        size = item.size if item.size and item.shape.kind == "text" else self._size
        room = min(self._view.box.width - 2, _LABEL_WIDTH * size)
        return replace(self._pen, size=size).block(item.label, room, bold=item.shape.bold, detail=item.detail)

    def _label(self, item: Item, outline: Sequence[Point]) -> None:
        if (text := self._text(item)).lines:
            self._labels.append(Label(item, text, shapes.spots_for(item, outline, text, self._view)))

    def _lettering(self, places: Places) -> Iterator[Mark]:
        bounds = self.box.grown(-0.5)
        if not (self._view.is_framed or self._figure.background):
            bounds = Box(bounds.left, bounds.top - 10 * self._size, bounds.right, bounds.bottom + 10 * self._size)
        chosen = Placer(bounds, self._size, places.sites, self._lines, self._routes).choose(self._labels)
        for spot, _ in chosen:
            if spot.leader:
                yield Path(((spot.leader, spot.box.nearest(spot.leader)),), INK, 0.35)
        for label, (spot, clashes) in zip(self._labels, chosen, strict=True):
            item, align = label.item, 0.5
            if label.place is not None:
                x = places.sites[label.place].centre[0]
                align = 0 if spot.box.left >= x else 1 if spot.box.right <= x else 0.5
            ink = ink_of(item.colour) if item.shape.kind in ("text", "measure", "arrow") else INK
            if item.shape.pattern and not spot.leader:  # a halo alone would leave the pattern between the letters
                yield Path((spot.box.grown(0.5).corners,), WHITE, 1.5, WHITE, is_closed=True)
            yield from label.block.at(spot.box, ink, halo=True, align=align)
            if clashes:
                self._report(item, f"The label “{' '.join(item.label.split())[:60]}” has no clear spot.")
            elif not self._view.is_framed:
                self.box = Box.around([*self.box.corners, *spot.box.corners])

    def _report(self, item: Item, message: str, hint: str = _MORE_ROOM) -> None:
        self._reported += 1
        if self._reported <= _MAX_REPORTED:
            self._evaluation.findings.warning("crowded-figure", item.shape.place, message, hint)
