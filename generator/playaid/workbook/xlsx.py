"""Writing a workbook's file."""

import io
from collections.abc import Callable, Mapping
from datetime import date, datetime
from functools import cache
from typing import Any

import xlsxwriter

from playaid.content.colours import Palette, palette_of
from playaid.diagnostics import Mistake
from playaid.rules.model import Paper
from playaid.workbook.compiler.expressions import depth
from playaid.workbook.sheets import Chart, Content, Formula, Sheet, Validation, Workbook
from playaid.workbook.styles import ALERT, look_of

MAX_FORMULA_LENGTH, MAX_FORMULA_DEPTH = 8192, 64

Results = Mapping[tuple[int, int, int], float | str | bool]  # by sheet, row and column
_PAPERS = {"a4": 9, "letter": 1}
_WIDTH_OF_A_PORTRAIT_PAGE = 125
_LINES = ["#1f4e79", "#c0392b", "#2e8b57", "#e08e0b", "#7d3c98", "#117a8b", "#6e4b2a", "#555555"]
_DASHES = ["solid", "dash", "round_dot", "dash_dot"]


def write_xlsx(workbook: Workbook, paper: Paper, results: Results | None) -> bytes:
    """Without results it is only good for calculating, so it goes without its looks too."""
    file, palette = io.BytesIO(), palette_of(workbook.accent)
    book = xlsxwriter.Workbook(file, {"in_memory": True})
    # A fixed date, so that the same source gives the same bytes.
    book.set_properties(
        {"title": workbook.title[:250], "comments": workbook.stamp[:250], "created": datetime(2000, 1, 1)}
    )
    format_of = cache(lambda style: book.add_format(look_of(style, palette)))
    for number, sheet in enumerate(workbook.sheets):
        page = book.add_worksheet(sheet.name)
        _check_formulas(sheet)
        for area in sheet.merged if results is not None else ():
            page.merge_range(*area, None, format_of(sheet.cells[area[:2]][1]))
        for (row, column), (content, style) in sheet.cells.items():
            if isinstance(content, Formula):
                stored = results[number, row, column] if results is not None else 0
                page.write_formula(row, column, f"={sheet.spell(content.template, row)}", format_of(style), stored)
            elif target := sheet.links.get((row, column)):
                page.write_url(row, column, f"internal:'{target}'!B1", format_of(style), content)
            else:
                _write_constant(page, row, column, content, format_of(style))
        if results is not None:
            _dress(book, page, sheet, palette)
            _set_up_printing(page, sheet, paper, workbook.stamp)
    for name, cell in workbook.names.items():
        book.define_name(name, f"={cell}")
    book.close()
    return file.getvalue()


def _check_formulas(sheet: Sheet) -> None:
    for formula in {content for content, _ in sheet.cells.values() if isinstance(content, Formula)}:
        if (
            len(sheet.spell(formula.template, 9999)) >= MAX_FORMULA_LENGTH
            or depth(formula.template) > MAX_FORMULA_DEPTH
        ):
            message = f"A formula on the sheet `{sheet.name}` is too long or too deep for Excel."
            raise Mistake("not-in-excel", message, "Give it fewer columns or ticks, or split its longest formula.")


def _write_constant(page: Any, row: int, column: int, content: Content, look: Any) -> None:
    write: Callable[..., None] = page.write_string if isinstance(content, str) else page.write_number
    if content is None:
        write = page.write_blank
    elif isinstance(content, date):
        write = page.write_datetime
    write(row, column, content, look)


def _dress(book: Any, page: Any, sheet: Sheet, palette: Palette) -> None:
    page.protect("", {"format_columns": True, "format_rows": True, "sort": True, "objects": True})
    page.hide_gridlines(2)
    if sheet.purpose == "hidden":
        page.hide()
        return
    page.set_tab_color({"guide": "#555555", "play": palette.accent, "rules": "#9dbfe3"}[sheet.purpose])
    for column in sorted({*sheet.widths, *sheet.hidden_columns}):
        page.set_column(column, column, sheet.widths.get(column), None, {"hidden": column in sheet.hidden_columns})
    for row, height in sheet.heights.items():
        page.set_row(row, height or None, None, {"hidden": not height})
    if sheet.header_row is not None:
        page.freeze_panes(sheet.header_row + 1, sheet.frozen_columns)
    if first := min(
        (at for at, (_, style) in sheet.cells.items() if style.role == "input" and not style.is_sample), default=None
    ):
        page.set_selection(*first, *first)
    for validation in sheet.validations:
        page.data_validation(*validation.area, _validation(validation))
    for area in sheet.decimals:
        corner = xlsxwriter.utility.xl_rowcol_to_cell(*area[:2])
        test = f"=IF(ISNUMBER({corner}),ROUND({corner},9)<>ROUND({corner},2),FALSE)"
        page.conditional_format(
            *area, {"type": "formula", "criteria": test, "format": book.add_format({"num_format": "0.00"})}
        )
    _mark_messages(book, page, sheet)
    for chart in sheet.charts:
        page.insert_chart(chart.row, 1, _chart(book, chart))
    page.ignore_errors(dict.fromkeys(["number_stored_as_text", "formula_differs", "formula_range"], "A1:XFD1048576"))


def _mark_messages(book: Any, page: Any, sheet: Sheet) -> None:
    if cells := [at for at, (_, style) in sheet.cells.items() if style.role == "message"]:
        page.conditional_format(*min(cells), *max(cells), {"type": "no_blanks", "format": book.add_format(ALERT)})


def _validation(its: Validation) -> dict[str, Any]:
    settings: dict[str, Any] = {"validate": its.kind, "input_title": its.title[:32], "input_message": its.help[:255]}
    if its.kind == "list":
        settings["source"] = f"={its.choices}" if isinstance(its.choices, str) else list(its.choices)
    elif its.kind == "date":
        settings |= {"criteria": ">", "value": date(1900, 3, 1)}
    elif its.kind != "any":
        settings |= {"criteria": "between", "minimum": _limit(its.low), "maximum": _limit(its.high)}
    return settings | ({"error_title": its.title[:32], "error_message": its.complaint[:255]} if its.complaint else {})


def _limit(text: str) -> float | str:
    try:
        number = float(text.strip("()"))
        return int(number) if number.is_integer() else number
    except ValueError:
        return f"={text}"


def _chart(book: Any, its: Chart) -> Any:
    chart = book.add_chart({"type": "scatter", "subtype": "straight"})
    for at, (name, xs, ys) in enumerate(its.series):
        line = {"color": _LINES[at % len(_LINES)], "width": 2.25, "dash_type": _DASHES[(at + at // 8) % len(_DASHES)]}
        chart.add_series({"name": f"={name}", "categories": f"={xs}", "values": f"={ys}", "line": line})
    grid = {"visible": True, "line": {"color": "#e4e4e4"}}
    chart.set_x_axis({"name": its.x_label.lstrip("="), "num_format": "0", "label_position": "low"})
    chart.set_y_axis({"name": its.y_label.lstrip("="), "major_gridlines": grid})
    chart.set_title({"none": True})
    chart.set_size({"width": 870, "height": 500})
    chart.show_hidden_data()
    return chart


def _set_up_printing(page: Any, sheet: Sheet, paper: Paper, stamp: str) -> None:
    if sheet.purpose == "hidden":
        return
    page.set_paper(_PAPERS[paper])
    if sum(sheet.widths.values()) > _WIDTH_OF_A_PORTRAIT_PAGE or sheet.charts:
        page.set_landscape()
    page.fit_to_pages(1, 0)
    page.set_margins(0.4, 0.4, 0.5, 0.65)
    page.print_area(0, 0, sheet.last_printed_row, max(sheet.widths))
    if sheet.header_row is not None:
        page.repeat_rows(sheet.header_row)
    page.set_footer(f"&L&8 {stamp[:110].replace('&', '&&')}&R&8 &P/&N")
