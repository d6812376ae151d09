"""How each kind of cell looks."""

from typing import Any, NamedTuple

from playaid.content.colours import Palette
from playaid.workbook.sheets import Role, Style

Look = dict[str, Any]

ALERT: Look = {"bg_color": "#fde7e4", "font_color": "#a01c10"}
PROMPT: Look = {"font_color": "#555555", "italic": True}
_GRID = {"border": 1, "border_color": "#d4d4d4"}
_LINE_COLOURS = ["#1f4e79", "#c0392b", "#2e8b57", "#b36b00", "#7d3c98", "#117a8b", "#6e4b2a", "#555555"]
_DASHES = [("solid", "━━━━"), ("dash", "━ ━ ━"), ("round_dot", "• • • •"), ("dash_dot", "━ • ━")]


class ChartLine(NamedTuple):
    colour: str
    dashes: str
    sample: str  # the same pattern, in text


def chart_line(position: int) -> ChartLine:
    rounds, colour = divmod(position, len(_LINE_COLOURS))
    return ChartLine(_LINE_COLOURS[colour], *_DASHES[(position + rounds) % len(_DASHES)])


def look_of(style: Style, palette: Palette) -> Look:
    header = {"bold": True, "font_color": "#ffffff", "bg_color": palette.accent, "text_wrap": True}
    looks: dict[Role, Look] = {
        "title": {"bold": True, "font_size": 18, "font_color": palette.accent},
        "subtitle": {"font_color": "#666666", "font_size": 9},
        "section": {"bold": True, "font_color": palette.accent, "text_wrap": True},
        "header": header,
        "tick header": header
        | {"bold": False, "font_size": 9, "rotation": 90, "align": "center", "valign": "vcenter"}
        | {"left": 1, "left_color": "#ffffff"},
        "label": {"text_wrap": True, "bottom": 1, "bottom_color": "#e4e4e4"},
        "text": {"text_wrap": True},
        "help": {"text_wrap": True, "font_size": 9, "font_color": "#666666", "indent": 1},
        "link": {"underline": 1, "font_color": palette.accent, "bold": True},
        "summary": {"bold": True, "font_color": palette.accent},
        "banner": {"bold": True, "font_size": 10, "font_color": ALERT["font_color"]},
        "input": _GRID | {"bg_color": "#fff8d6", "border_color": "#d9c77a", "locked": style.is_sample},
        "rule": _GRID | {"bg_color": "#e3eefa", "text_wrap": True, "locked": style.is_sample},
        "fixed": _GRID | {"text_wrap": True},
        "computed": _GRID | {"bg_color": "#f4f4f4"},
        "result": _GRID | {"bg_color": "#f4f4f4", "bold": True, "font_size": 12, "shrink": True},
        "message": {"text_wrap": True, "font_size": 10, "font_color": ALERT["font_color"], "indent": 1},
        "legend": {"bold": True, "font_color": style.colour, "indent": 1, "shrink": True},
        "hidden": {},
    }
    is_boxed = style.role in ("header", "label", "section", "input", "rule", "fixed", "computed")
    indent = int(is_boxed and style.align == "left")
    placing = {"num_format": style.number_format, "align": style.align, "valign": "vcenter", "indent": indent}
    return placing | looks[style.role]
