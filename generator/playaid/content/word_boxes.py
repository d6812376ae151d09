"""The boxes for words: paragraphs, statistics, tables, and room to write them in."""

from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from itertools import groupby
from typing import Any

from playaid.content.box_styles import altered, in_cells, inner, times
from playaid.content.boxes import TO_FILL, Box, Length, Style, Words
from playaid.content.model import Column, Line, PrintedTable, Tag
from playaid.content.pieces import Block, Stat, header_of, words
from playaid.diagnostics import budget
from playaid.rules.layouts import BoxPlan

_LABELS, _SMALLEST_LABEL = 0.45, 6  # of their figures; and in points
_CENTRED_UP_TO = 2  # paragraphs
_BETWEEN = Length(ems=0.55)  # paragraphs and tables


class WordBoxes:
    """Work is counted in a layout of one's own, which may have hundreds of them."""

    def __init__(self, colon: str, *, is_counted: bool) -> None:
        self._colon, self._steps = colon, budget.DEFINITION * is_counted
        self.text, self._stack = cache(self._words), cache(Box)
        self._stats, self._table = cache(self._statistics), cache(self._grid)

    def of(self, plan: BoxPlan, style: Style, items: Sequence[Stat | Block]) -> Box | None:
        if plan.kind != "stats":
            return self._blocks(plan, style, list(self._as_blocks(plan, items)))
        stats = tuple(its if isinstance(its, Stat) else Stat("", its, "") for its in items if isinstance(its, tuple))
        return self._stats(plan, style, stats) if stats else None

    def _as_blocks(self, plan: BoxPlan, items: Iterable[Stat | Block]) -> Iterator[Block]:
        """Labelled cells make a table, or a line."""
        for are_stats, run in groupby(items, lambda its: isinstance(its, Stat)):
            grouped = list(run)
            stats = [its for its in grouped if isinstance(its, Stat)]
            if not are_stats:
                yield from (its for its in grouped if not isinstance(its, Stat))
            elif plan.kind == "table" or any(its.value is TO_FILL for its in stats):
                lines = tuple(Line((words(_label(its)), _strong(its))) for its in stats)
                yield PrintedTable((), (Column(()), Column((), "right")), lines)
            else:
                spelt = [
                    (Tag("strong", words(its.label and its.label + self._colon)), *its.with_unit()) for its in stats
                ]
                if "details" in plan.sources:
                    yield from spelt
                else:
                    yield tuple(part for its in spelt for part in (*words("\u00a0· "), *its))[1:]

    def _blocks(self, plan: BoxPlan, style: Style, blocks: list[Block]) -> Box | None:
        if not blocks:
            return None
        if len(blocks) == 1 or all(isinstance(its, tuple) and its is not TO_FILL for its in blocks):
            return self._run(plan, style, blocks)
        runs = [
            list(run)
            for _, run in groupby(blocks, lambda its: id(its) if not isinstance(its, tuple) else its is TO_FILL)
        ]
        inside = tuple(self._run(plan, inner(style), run) for run in runs)
        return self._stack("stack", style if style.gap else altered(style, gap=_BETWEEN), plan.place, boxes=inside)

    def _run(self, plan: BoxPlan, style: Style, blocks: list[Block]) -> Box:
        """Paragraphs, or one table."""
        is_long = plan.kind == "table" or style.in_full or "body" in plan.sources or "details" in plan.sources
        flows = is_long if style.continues is None else style.continues
        part = "heading" if "heading" in plan.sources else "flow" if flows else ""
        if isinstance(blocks[0], PrintedTable):
            return self._table(plan, style if plan.kind == "table" else in_cells(style), blocks[0], part)
        if style.align == "auto" and len(blocks) > _CENTRED_UP_TO:
            style = altered(style, align="left")
        return self.text(plan, style, tuple(blocks), "flow" if is_long and blocks[0] is TO_FILL else part)

    def _words(self, plan: BoxPlan, style: Style, paragraphs: tuple[Words, ...], part: str = "") -> Box:
        budget.spend(self._steps, plan.place)
        if paragraphs[:1] == (TO_FILL,):
            style = altered(style, grow=style.grow or 1, optional=True) if part == "flow" else style
            return Box("blank", style, plan.place, part="lines" if part == "flow" else "")
        is_figures = plan.kind == "text" and "stats" in plan.sources
        return Box("figures" if is_figures else "text", style, plan.place, paragraphs, part=part)

    def _statistics(self, plan: BoxPlan, style: Style, stats: tuple[Stat, ...]) -> Box:
        both = {"align": "centre", "hyphenate": None}
        figure = inner(style, **both, bold=True, line_height=1.05, colour=style.strong_colour or style.colour)
        label = inner(
            style,
            **both,
            font_size=times(style.font_size, _LABELS),
            smallest=min(style.smallest, _SMALLEST_LABEL),
            colour=style.label_colour or style.colour,
        )
        cells = []
        for stat in stats:
            value = TO_FILL if stat.value is TO_FILL else stat.with_unit("unit")
            cells += [self.text(plan, figure, (value,)), self.text(plan, label, (words(_label(stat)),))]
        return Box("stats", style, plan.place, boxes=tuple(cells))

    def _grid(self, plan: BoxPlan, style: Style, table: PrintedTable, part: str) -> Box:
        aligns = [its.align.replace("center", "centre") for its in table.columns]
        heading = {"bold": True, "colour": style.label_colour or style.strong_colour or style.colour}

        def line(cells: Sequence[Words], role: str = "", **look: Any) -> Box:
            placed = zip(cells, aligns if len(cells) == len(aligns) else ["centre"], strict=True)
            boxes = (self.text(plan, inner(style, align=align, **look), (cell,)) for cell, align in placed)
            return Box("line", style, plan.place, boxes=tuple(boxes), part=role)

        lines = [line(its, "header", **heading) for its in ((table.title,), header_of(table)) if any(its)]
        lines += [line(its.cells, bold=style.bold or its.is_group) for its in table.lines]
        lines += [line([TO_FILL] * len(aligns))] * table.blank_lines
        style = altered(style, optional=True) if table.blank_lines and plan.sources != ("body",) else style
        return Box("table", style, plan.place, boxes=tuple(lines), part=part)


def _label(stat: Stat) -> str:
    return f"{stat.label} ({stat.unit})" if stat.value is TO_FILL and stat.unit else stat.label


def _strong(stat: Stat) -> Words:
    return TO_FILL if stat.value is TO_FILL else (Tag("strong", stat.with_unit()),)
