"""What makes a written sheet usable: how cells look, widths, protection, drop-downs, charts and printing."""

import math
from collections.abc import Iterator, Mapping
from itertools import groupby
from typing import Any, NamedTuple

from xlsxwriter.utility import xl_rowcol_to_cell

from playaid.base.paper import Paper, paper_size
from playaid.content.colours import Palette
from playaid.render.excel.sheets import Area, Chart, Formula, Role, Sheet, Style, Validation
from playaid.render.excel.texts import LINE_HEIGHT, MAX_HELP, MAX_HELP_TITLE, lines_needed, shortened

_PAPERS = {"a3": 8, "a4": 9, "a5": 11, "letter": 1, "legal": 5, "tabloid": 3}  # Excel knows paper only by its number
_WIDTH_OF_A_PORTRAIT_PAGE = 125
_WIDTH_OF_A_TITLE = 75
_MAX_WIDTH, _MAX_HEIGHT, _MAX_COMPLAINT = 254, 409, 225  # Excel's
_MAX_IN_FOOTER = 110  # of 255, where an ampersand counts twice

_Look = dict[str, Any]
SheetResults = Mapping[tuple[int, int], float | str | bool]  # by row and column

_ALERT: _Look = {"bg_color": "#fde7e4", "font_color": "#a01c10"}
_PROMPT: _Look = {"font_color": "#555555", "italic": True}
_GRID = {"border": 1, "border_color": "#d4d4d4"}
_LINE_COLOURS = ["#1f4e79", "#c0392b", "#2e8b57", "#b36b00", "#7d3c98", "#117a8b", "#6e4b2a", "#555555"]
_DASHES = [("solid", "━━━━"), ("dash", "━ ━ ━"), ("round_dot", "• • • •"), ("dash_dot", "━ • ━")]


class ChartLine(NamedTuple):
    colour: str
    dashes: str
    sample: str  # the same pattern, in text


def look_of(style: Style, palette: Palette) -> _Look:
    header = {"bold": True, "font_color": "#ffffff", "bg_color": palette.accent, "text_wrap": True}
    looks: dict[Role, _Look] = {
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
        "tally": {"bold": True, "font_color": palette.accent, "text_wrap": True},
        "banner": {"bold": True, "font_size": 10, "font_color": _ALERT["font_color"]},
        "input": _GRID | {"bg_color": "#fff8d6", "border_color": "#d9c77a", "locked": style.is_sample},
        "rule": _GRID | {"bg_color": "#e3eefa", "text_wrap": True, "locked": style.is_sample},
        "fixed": _GRID | {"text_wrap": True},
        "computed": _GRID | {"bg_color": "#f4f4f4"},
        "result": _GRID | {"bg_color": "#f4f4f4", "bold": True, "font_size": 12, "shrink": True},
        "message": {"text_wrap": True, "font_size": 10, "font_color": _ALERT["font_color"], "indent": 1},
        "legend": {"bold": True, "font_color": style.colour, "indent": 1, "shrink": True},
        "hidden": {},
    }
    is_boxed = style.role in ("header", "label", "section", "input", "rule", "fixed", "computed")
    indent = int(is_boxed and style.align == "left")
    placing = {"num_format": style.number_format, "align": style.align, "valign": "vcenter", "indent": indent}
    return placing | looks[style.role]


def finish_sheet(book: Any, page: Any, sheet: Sheet, palette: Palette, results: SheetResults) -> None:
    page.protect("", {"format_columns": True, "format_rows": True, "sort": True, "objects": True})
    page.hide_gridlines(2)
    if sheet.purpose == "hidden":
        page.hide()
        return
    page.set_tab_color({"guide": "#555555", "play": palette.accent, "rules": "#9dbfe3"}[sheet.purpose])
    for column, width in _widths(sheet).items():
        page.set_column(column, column, min(width, _MAX_WIDTH))
    for column in sorted(sheet.hidden_columns):
        page.set_column(column, column, None, None, {"hidden": True})
    for row, height in (_heights_of_wrapped_rows(sheet, results) | sheet.heights).items():
        page.set_row(row, min(height, _MAX_HEIGHT) or None, None, {"hidden": not height})
    if sheet.header_row is not None:
        page.freeze_panes(sheet.header_row + 1, sheet.frozen_columns)
    to_fill = (at for at, (_, style) in sheet.cells.items() if style.role == "input" and not style.is_sample)
    if first := min(to_fill, default=None):
        page.set_selection(*first, *first)
    for validation in sheet.validations:
        page.data_validation(*validation.area, _validation(validation))
    for area, style in _conditional_runs(sheet):
        for rule in _conditional_looks(book, sheet, xl_rowcol_to_cell(*area[:2]), style):
            page.conditional_format(*area, rule)
        if style.role == "message" and sheet.header_row is not None:  # in a wide table, it may be off the screen
            test = f'={xl_rowcol_to_cell(*area[:2], col_abs=True)}<>""'
            flag = {"type": "formula", "criteria": test, "format": book.add_format({"bg_color": _ALERT["font_color"]})}
            page.conditional_format(area[0], 0, area[2], 0, flag)
    for chart in sheet.charts:
        page.insert_chart(chart.row, 1, _chart(book, chart))


def set_up_printing(page: Any, sheet: Sheet, paper: Paper, stamp: str) -> None:
    if sheet.purpose == "hidden":
        return
    nearest = min(_PAPERS, key=lambda name: math.dist(paper_size(name), sorted(paper_size(paper))))
    page.set_paper(_PAPERS[nearest])
    if sum(sheet.widths.values()) > _WIDTH_OF_A_PORTRAIT_PAGE or sheet.charts:
        page.set_landscape()
    page.fit_to_pages(1, 0)
    page.set_margins(0.4, 0.4, 0.5, 0.65)
    page.print_area(0, 0, sheet.last_printed_row, max(_widths(sheet)))
    if sheet.header_row is not None:
        page.repeat_rows(sheet.header_row)
    said, gap, fingerprint = stamp.rpartition(" · ")
    footer = shortened(said, _MAX_IN_FOOTER - len(gap + fingerprint)) + gap + fingerprint
    page.set_footer(f"&L&8 {footer.replace('&', '&&')}&R&8 &P/&N")


def chart_line(position: int) -> ChartLine:
    rounds, colour = divmod(position, len(_LINE_COLOURS))
    return ChartLine(_LINE_COLOURS[colour], *_DASHES[(position + rounds) % len(_DASHES)])


def _widths(sheet: Sheet) -> dict[int, float]:
    """A narrow table gets an empty column beside it, for its title to run into."""
    lacking = _WIDTH_OF_A_TITLE - sum(sheet.widths.values())
    return sheet.widths | ({max(sheet.widths) + 1: lacking} if lacking > 1 else {})


def _heights_of_wrapped_rows(sheet: Sheet, results: SheetResults) -> dict[int, float]:
    """Spreadsheet programs fit a row to its text when it is typed in, but not when the file is opened."""
    lines: dict[int, int] = {}
    for (row, column), (content, style) in sheet.cells.items():
        text = results[row, column] if isinstance(content, Formula) else content
        if style.role in ("fixed", "rule", "message") and text and isinstance(text, str):
            lines[row] = max(lines.get(row, 1), lines_needed(text, sheet.widths[column] - 1))
    return {row: 2 + LINE_HEIGHT * count for row, count in lines.items() if count > 1}


def _conditional_runs(sheet: Sheet) -> Iterator[tuple[Area, Style]]:
    """Cells of one style, one below the other, whose look depends on what they hold."""
    cells = sorted(
        (column, row, style)
        for (row, column), (_, style) in sheet.cells.items()
        if style.finer or style.role == "message"
    )
    for (column, _, style), run in groupby(enumerate(cells), lambda its: (its[1][0], its[1][1] - its[0], its[1][2])):
        rows = [row for _, (_, row, _) in run]
        yield (rows[0], column, rows[-1], column), style


def _conditional_looks(book: Any, sheet: Sheet, cell: str, style: Style) -> Iterator[dict[str, Any]]:
    if style.finer:
        digits, number_format = style.finer
        test = f"=IF(ISNUMBER({cell}),ROUND({cell},9)<>ROUND({cell},{digits}),FALSE)"
        yield {"type": "formula", "criteria": test, "format": book.add_format({"num_format": number_format})}
        return
    if sheet.prompt:
        begins = {"type": "text", "criteria": "begins with", "value": sheet.prompt}
        yield begins | {"format": book.add_format(_PROMPT), "stop_if_true": True}
    yield {"type": "no_blanks", "format": book.add_format(_ALERT)}


def _validation(its: Validation) -> dict[str, Any]:
    title, complaint = shortened(its.title, MAX_HELP_TITLE), shortened(its.complaint, _MAX_COMPLAINT)
    settings = dict[str, Any](validate=its.kind, input_title=title, input_message=shortened(its.help, MAX_HELP))
    if its.kind == "list":
        settings["source"] = f"={its.choices}"
    elif its.kind == "date":
        cell = xl_rowcol_to_cell(*its.area[:2])  # to Excel, a date before 1900 is text
        settings |= {"validate": "custom", "value": f"=OR(ISNUMBER({cell}),LEN({cell})>7)"}
    elif its.kind != "any":
        settings |= {"criteria": "between", "minimum": _limit(its.low), "maximum": _limit(its.high)}
    return settings | ({"error_title": title, "error_message": complaint} if complaint else {})


def _limit(text: str) -> float | str:
    try:
        number = float(text.strip("()"))
        return int(number) if number.is_integer() else number
    except ValueError:
        return f"={text}"


def _chart(book: Any, its: Chart) -> Any:
    chart = book.add_chart({"type": "scatter", "subtype": "straight"})
    for at, (name, xs, ys) in enumerate(its.series):
        line = {"color": chart_line(at).colour, "width": 2.25, "dash_type": chart_line(at).dashes}
        chart.add_series({"name": f"={name}", "categories": f"={xs}", "values": f"={ys}", "line": line})
    grid = {"visible": True, "line": {"color": "#e4e4e4"}}
    chart.set_x_axis({"name": shortened(its.x_label.lstrip("="), 255), "label_position": "low"})
    chart.set_y_axis({"name": shortened(its.y_label.lstrip("="), 255), "major_gridlines": grid})
    chart.set_title({"none": True})
    chart.set_legend({"none": True})
    chart.set_size({"width": 870, "height": 500})
    chart.show_hidden_data()
    return chart
