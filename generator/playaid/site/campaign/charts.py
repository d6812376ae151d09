"""A workbook's chart as SVG, with its legend and its numbers.

Places are given in percent and the SVG has no scale of its own, so words and marks keep their size on any screen.
"""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction
from html import escape

from playaid.base.diagnostics import AlreadyReported, Mistake
from playaid.content.model import Part, Tag
from playaid.content.tables import printed_table
from playaid.documents.kind import CHART_POINTS, MAX_CHART_LINES, Curves
from playaid.formula.types import NUMBER, VALUES, Number, Owner, RowRef, Symbol, View, ViewColumn, ViewRow, exact
from playaid.render.html.writer import classed, element
from playaid.rules.evaluation import Evaluation
from playaid.rules.model import Field
from playaid.site.campaign.wording import Wording
from playaid.site.markup import Html

_MARKS_ON_A_LINE, _TICKS = 6, 6
_COLOURS, _DASHES = 8, ("", "7 4", "1.5 4", "10 4 1.5 4", "14 5")
# Each is drawn full, and then hollow for the next eight lines.
_MARKS = (
    "M-4.5 0a4.5 4.5 0 1 0 9 0a4.5 4.5 0 1 0-9 0",
    "M-4-4h8v8h-8z",
    "M0-5.5l5 9h-10z",
    "M0-5.5l5.5 5.5-5.5 5.5-5.5-5.5z",
    "M0 5.5l5-9h-10z",
    "M-1.5-5h3v3.5h3.5v3h-3.5v3.5h-3v-3.5h-3.5v-3h3.5z",
    "M-4.5-4.5h9l-9 9h9z",
    "M5.5 0l-9 5v-10z",
)


@dataclass(frozen=True)
class _Line:
    name: str
    amounts: Sequence[Number | None]  # None where there is no result


@dataclass(frozen=True)
class _Axis:
    low: Number
    high: Number
    ticks: Sequence[Number]

    def percent(self, amount: Number) -> float:
        return round(float(100 * Fraction(amount - self.low) / (self.high - self.low)), 2)


def chart_parts(words: Wording, curves: Curves, anchor: str) -> list[Part]:
    """Nothing, until there are two points to join."""
    edition, owner = words.edition, Owner("calculator", curves.calculator)
    along, show = Symbol(owner, curves.along), Symbol(owner, curves.show)
    steps = _steps(edition, curves)
    rows = edition.rows(edition.schema.types[Symbol(owner, curves.lines)].of) if len(steps) > 1 else ()
    ends = {row: _amount(edition, curves, row, steps[-1]) for row in rows}
    highest = sorted(rows, key=lambda row: (ends[row] is None, -(ends[row] or 0)))[:MAX_CHART_LINES]
    drawn = [row for row in rows if row in highest]  # in the table's order, so that a player keeps their mark
    lines = [_Line(edition.name_of(row), [_amount(edition, curves, row, at) for at in steps]) for row in drawn]
    if all(amount is None for line in lines for amount in line.amounts):
        return []
    legend = (
        Tag("li", (_sample(drawn.index(row)), words.fact(edition.name_of(row), words.amount(show, ends[row]))))
        for row in highest
    )
    picture = _picture(edition, curves.title, along, show, steps, lines)
    left_out = words.labels["highest lines"].replace("{count}", str(MAX_CHART_LINES)) * (len(rows) > MAX_CHART_LINES)
    numbers = (words.tag("summary", words.labels["chart numbers"]), _table(words, along, show, steps, lines))
    return [
        words.heading(curves.title, anchor),
        Tag("div", (picture, Tag("ul", tuple(legend), "curves-key")), "curves"),
        *([words.tag("p", left_out, "byline")] if left_out else []),
        Tag("details", numbers, "curves-numbers"),
    ]


def _steps(edition: Evaluation, curves: Curves) -> list[Number]:
    try:
        first, last = (edition.run(edition.program.compile(end, VALUES, NUMBER)) for end in (curves.first, curves.last))
    except (Mistake, AlreadyReported):  # it waits for entries
        return []
    first, last = first or 0, last or 0
    step = max(1, math.ceil(Fraction(last - first) / (CHART_POINTS - 1)))
    return list(dict.fromkeys(max(first, min(last, first + at * step)) for at in range(CHART_POINTS)))


def _amount(edition: Evaluation, curves: Curves, row: RowRef, step: Number) -> Number | None:
    try:
        call = edition.call(curves.calculator, {curves.lines: row, curves.along: step})
        amount: Number | None = edition.member(call, curves.show)
    except AlreadyReported:
        return None
    except Mistake as mistake:
        if mistake.code == "limit":
            raise
        return None
    return amount


def _table(words: Wording, along: Symbol, show: Symbol, steps: Sequence[Number], lines: Sequence[_Line]) -> Part:
    """The latest step comes first."""
    types, fields = words.edition.schema.types, words.edition.program.fields
    columns = [ViewColumn(_title(fields[along]), types[along]), *(ViewColumn(its.name, types[show]) for its in lines)]
    rows = tuple(map(ViewRow, zip(steps, *(line.amounts for line in lines), strict=True)))
    view = View("", tuple(columns), rows[::-1], across=_title(fields[show]))
    return printed_table(words.lines, view, None, fields[show].place)


def _title(field: Field) -> str:
    return field.full_label + (f" ({field.unit})" if field.unit else "")


def _picture(
    edition: Evaluation, title: str, along: Symbol, show: Symbol, steps: Sequence[Number], lines: Sequence[_Line]
) -> Html:
    amounts = [amount for line in lines for amount in line.amounts if amount is not None]
    across, up = _level_axis(steps[0], steps[-1]), _upright_axis(amounts)
    types, fields = edition.schema.types, edition.program.fields
    heights = {f"{100 - up.percent(its):g}%": (its, edition.write(its, types[show])) for its in up.ticks}
    drawing = [
        element("line", "", classed("gridline", not amount and "zero"), {"x2": "100%", "y1": y, "y2": y})
        + _text(written, "upright", x="0", y=y, dx="-7", dy="4")
        for y, (amount, written) in heights.items()
    ]
    for tick in across.ticks:
        x = f"{across.percent(tick):g}%"
        drawing.append(_text(edition.write(tick, types[along]), "", x=x, y="100%", dy="20"))
    for at, line in enumerate(lines):
        points = [
            None if amount is None else (across.percent(step), round(100 - up.percent(amount), 2))
            for step, amount in zip(steps, line.amounts, strict=True)
        ]
        drawing.append(element("g", _stroke(at, points) + "".join(_marks(at, points)), _colour(at)))
    margin = min(12, max(len(written) for _, written in heights.values()))
    plot = element("svg", "".join(drawing), classed("curves-plot"), {"role": "img", "aria-label": title})
    over, under = (element("p", escape(_title(fields[its])), classed("curves-axis")) for its in (show, along))
    return Html("div", (), html=element("div", over + plot + under, classed("curves-frame", f"margin-{margin}")))


def _upright_axis(amounts: Sequence[Number]) -> _Axis:
    """It takes in zero, and ends on round numbers."""
    low, high = min(0, *amounts), max(0, *amounts)
    high += low == high
    step = _round_step(high - low, is_whole=all(its.denominator == 1 for its in amounts))
    multiples = range(math.floor(low / step), math.ceil(high / step) + 1)
    ticks = [exact(step * its) for its in multiples]
    return _Axis(ticks[0], ticks[-1], ticks)


def _level_axis(low: Number, high: Number) -> _Axis:
    step = _round_step(high - low, is_whole=True)
    return _Axis(low, high, [exact(step * its) for its in range(math.ceil(low / step), math.floor(high / step) + 1)])


def _round_step(span: Number, *, is_whole: bool) -> Fraction:
    """One, two or five times a power of ten."""
    least = max(Fraction(span) / _TICKS, Fraction(is_whole))
    power = Fraction(10) ** math.floor(math.log10(least.numerator) - math.log10(least.denominator))
    return next(power * its for its in (1, 2, 5, 10, 20) if power * its >= least)


def _text(words: str, role: str, **place: str) -> str:
    return element("text", escape(words), classed(role), place)


def _colour(at: int) -> dict[str, object]:
    return {"class": ["curves-line", f"colour-{at % _COLOURS}", at >= len(_MARKS) and "hollow"]}


def _stroke(at: int, points: Sequence[tuple[float, float] | None]) -> str:
    """A path takes no percentages, so it is stretched in a frame of its own."""
    pairs = zip([None, *points], points, strict=False)
    path = "".join(f"{'L' if before else 'M'}{point[0]:g} {point[1]:g}" for before, point in pairs if point)
    return element("svg", _dashed(at, path), {"viewBox": "0 0 100 100", "preserveAspectRatio": "none"})


def _dashed(at: int, path: str) -> str:
    return element("path", "", classed("curves-stroke"), {"d": path, "stroke-dasharray": _DASHES[at % len(_DASHES)]})


def _marks(at: int, points: Sequence[tuple[float, float] | None]) -> Iterator[str]:
    """A few, at other steps than the next line's, and one on each point that ends a stroke."""
    gap = math.ceil(len(points) / _MARKS_ON_A_LINE)
    for step, (point, after) in enumerate(zip(points, [*points[1:], None], strict=True)):
        if point and (not after or (step - at) % gap == 0):
            yield _mark(at, f"{point[0]:g}%", f"{point[1]:g}%")


def _mark(at: int, x: str, y: str) -> str:
    return element(
        "svg", element("path", "", classed("curves-mark"), {"d": _MARKS[at % len(_MARKS)]}), {"x": x, "y": y}
    )


def _sample(at: int) -> Html:
    size = {"width": "44", "height": "14", "aria-hidden": "true"}
    return Html("div", (), html=element("svg", _dashed(at, "M0 7h44") + _mark(at, "22", "7"), _colour(at), size))
