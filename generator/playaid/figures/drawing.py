"""A figure, drawn from a rule set's data."""

from collections.abc import Container, Iterator
from weakref import WeakKeyDictionary

from playaid.base.diagnostics import Findings, budget
from playaid.figures import bar_charts
from playaid.figures.flow_charts import flow_chart
from playaid.figures.flow_grid import Node, grid_of
from playaid.figures.footer import Entry, footer, key_entries, scale_entry
from playaid.figures.geometry import Box
from playaid.figures.items import Item, Reckoner, formulas_in, items_of
from playaid.figures.maps import Scene
from playaid.figures.marks import INK, Drawing, Mark, Path, Pen, to_image
from playaid.figures.view import paper_width, view_of
from playaid.formula.types import NUMBER, TEXT, VALUES, Type
from playaid.rules.evaluation import Evaluation
from playaid.rules.figures import FigurePlan, figure_name
from playaid.rules.model import Image
from playaid.rules.program import Use
from playaid.rules.prose import Formula

# The checker draws each figure, and the documents that show it need not do so again.
_drawn: WeakKeyDictionary[Evaluation, dict[str, tuple[Drawing | None, Findings]]] = WeakKeyDictionary()


def image_at(evaluation: Evaluation, path: str, *, economy: bool = False) -> Image | None:
    """What a picture's path shows: a figure, or a picture's file. With `economy`, a figure's ground is white."""
    name = figure_name(path)
    if name is None or name not in evaluation.rules.figures:
        return evaluation.rules.images.get(path)
    drawing, _ = drawing_of(evaluation, name)
    return to_image(drawing, economy=economy) if drawing else None


def drawing_of(evaluation: Evaluation, name: str) -> tuple[Drawing | None, Findings]:
    """With what is wrong with it."""
    drawn, figure = _drawn.setdefault(evaluation, {}), evaluation.rules.figures[name]
    if name not in drawn:
        drawn[name] = None, (findings := Findings())
        with findings.catching(figure.place):
            drawn[name] = _draw(evaluation.reporting_to(findings), figure), findings
    return drawn[name]


def formulas_of(figure: FigurePlan, tables: Container[str]) -> Iterator[Use]:
    """Those that drawing it works out."""
    for part in (its for its in figure.parts() if not its.each or its.each in tables):
        yield from formulas_in(part)
    settings: list[tuple[object, Type]] = [(figure.width, NUMBER)]
    if not figure.steps and all(its.kind not in bar_charts.KINDS for its in figure.shapes):
        corners = () if isinstance(figure.frame, Formula) else figure.frame
        settings += [(figure.scale, NUMBER), (figure.frame, TEXT), *((its, NUMBER) for pair in corners for its in pair)]
    yield from ((its, VALUES, wanted) for its, wanted in settings if isinstance(its, Formula))


def _draw(evaluation: Evaluation, figure: FigurePlan) -> Drawing:
    if figure.steps:
        nodes = grid_of(evaluation, figure.steps, numbered=figure.numbered)
        budget.spend(sum(_cost_of_box(its) for its in nodes if its.step), figure.place)
        return flow_chart(evaluation, figure, nodes)
    items = items_of(evaluation, figure)
    budget.spend(sum(map(_cost_of_item, items)), figure.place)
    return _map_or_chart(evaluation, figure, items)


def _cost_of_box(box: Node) -> int:
    return budget.SEARCH * (5 + len(box.bullets)) + budget.CELL * len(box.title + box.detail)


def _cost_of_item(item: Item) -> int:
    return budget.DEFINITION * (1 + len(item.points)) + budget.SEARCH * bool(item.label)


def _map_or_chart(evaluation: Evaluation, figure: FigurePlan, items: list[Item]) -> Drawing:
    reckoner = Reckoner(evaluation)
    pen = Pen(evaluation.rules.about.theme.faces, figure.text_size)
    unit, note = reckoner.words(figure.unit), reckoner.words(figure.note)
    frame, scale, border = None, [], list[Mark]()
    if bar_charts.is_chart(figure):
        items, width = bar_charts.in_series(items), paper_width(figure, reckoner)
        marks, height = bar_charts.chart(evaluation, items, width, pen)
        box = Box(0, 0, width, height)
    else:
        view = view_of(figure, items, reckoner)
        scene = Scene(evaluation, figure, view, pen, unit)
        scene.draw(items)
        marks, box, frame = scene.marks, scene.box, view.box if view.is_framed else None
        scale = [scale_entry(view.scale, unit, pen.size, evaluation.writer)] if unit else []
        border = [Path((box.grown(-0.3).corners,), INK, is_closed=True)] if figure.background else []
    key, small_print = list(key_entries(items, pen)), [Entry(note)] * bool(note)
    arrangements = ([key, scale + small_print], [key + scale, small_print])
    below, bottom = min((footer(groups, box.bottom, box.width, pen) for groups in arrangements), key=lambda it: it[1])
    return Drawing(box.width, box.top, bottom - box.top, tuple(marks), frame, (*border, *below))
