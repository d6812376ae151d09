"""The style of each box: what it says itself, what it takes from its holder, and what is usual for its kind."""

from dataclasses import replace
from functools import cache, lru_cache
from typing import Any

from playaid.content.boxes import NOTHING, Length, Style
from playaid.rules.box_settings import read_setting
from playaid.rules.layouts import BoxPlan, Layout, names_of
from playaid.rules.piece_plans import PiecePlan

_Settings = tuple[tuple[str, Any], ...]
_PLACING = ("left", "top", "right", "bottom", "gap", "grow", "valign", "optional")
_FIGURES, _CELLS = 1.6, 0.86  # of the type around them
_SMALLEST_ON_A_COUNTER = 5
_ICON = Length(ems=1.2)


class Styles:
    """`of` gives the same object for the same box, holder, colour of piece and results of formulas."""

    def __init__(self, layout: Layout, plan: PiecePlan, accent: str) -> None:
        self._layout, self._plan = layout, plan
        self.outermost = Style() if plan.shape == "card" else Style(smallest=_SMALLEST_ON_A_COUNTER)
        self.names = cache(lambda colour: names_of(layout, colour, accent))
        self.of = cache(self._read)

    def _read(self, plan: BoxPlan, outer: Style, colour: str, computed: _Settings) -> Style:
        own: dict[str, Any] = {
            name: read_setting(name, its, self.names(colour)) if isinstance(its, str) else its
            for name, its in plan.settings
            if isinstance(its, str | bool)
        } | dict(computed)
        if "font" in own and (faces := dict(self._layout.fonts).get(own["font"])):
            own["font"] = faces[0].family
        usual = outer.handed_down()
        chosen = (own.get("font_size", NOTHING).points, self._plan.type_size * (outer is self.outermost))
        usual["smallest"] = min(filter(None, (outer.smallest, *chosen)))
        if plan is self._layout.front:
            own.pop("font_size", None)  # that is the card's own type, which `TypeSizes` holds
        if plan.kind in ("stats", "table"):
            usual |= _in_a_grid(outer, _FIGURES if plan.kind == "stats" else _CELLS)
        if own.get("shape") in ("circle", "hexagon", "diamond", "piece") and not plan.repeat:
            usual["align"] = "centre"
        if plan.kind == "picture" and self._plan.crop is not None and "picture" in plan.sources:
            own["crop"] = self._plan.crop
        style = Style(**usual | own | {"opacity": outer.opacity * own.get("opacity", 1)})
        is_unseen = (
            plan.kind == "shape" and style.shape and not (style.outline or (style.fill and style.shape != "line"))
        )
        return replace(style, outline=(*style.fill, style.colour)[0]) if is_unseen else style


def times(size: Length, factor: float) -> Length:
    return Length(size.points * factor, size.share * factor)


@lru_cache(maxsize=1024)
def inner(style: Style, **changes: Any) -> Style:
    """For a box inside one of this style."""
    return Style(**style.handed_down() | changes)


@lru_cache(maxsize=1024)
def altered(style: Style, **changes: Any) -> Style:
    return replace(style, **changes)


def as_a_frame(style: Style) -> Style:
    """For a picture that is missing."""
    grow = 1 if style.grow is None and not style.height else style.grow
    return altered(style, outline=style.colour, thickness=0.5, dashed=True, valign="middle", grow=grow)


@lru_cache(maxsize=1024)
def repeating(style: Style, *, is_words: bool) -> tuple[Style, Style]:
    """That of each box, and that of their row."""
    usual = Style()
    each = replace(style, **{name: getattr(usual, name) for name in _PLACING})
    each = each if style.width or style.height or is_words else replace(each, height=_ICON)
    each = each if each.width else replace(each, width=Length(is_auto=True))
    placing = {name: getattr(style, name) for name in _PLACING} | {"gap": style.gap or Length(ems=0.25)}
    align = "right" if style.right and not style.left else style.align
    return each, inner(style, **placing, align=align)


def in_cells(style: Style) -> Style:
    """For a table among paragraphs."""
    return altered(style, **_in_a_grid(style, _CELLS))


def _in_a_grid(outer: Style, factor: float) -> dict[str, Any]:
    return {"font": "tables", "font_size": times(outer.font_size, factor), "line_height": 1.12}
