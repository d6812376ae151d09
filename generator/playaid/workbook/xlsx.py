"""Writing a workbook's file."""

import io
from collections.abc import Callable, Mapping, Sequence
from datetime import date, datetime
from functools import cache
from itertools import chain
from typing import Any

import xlsxwriter

from playaid.content.colours import palette_of
from playaid.paper import Paper
from playaid.workbook.finish import finish_sheet, set_up_printing
from playaid.workbook.shared_formulas import SharingWorksheet, define_hidden_names, is_worth_sharing
from playaid.workbook.sheets import Content, Formula, Workbook
from playaid.workbook.styles import look_of
from playaid.workbook.texts import shortened

Results = Sequence[Mapping[tuple[int, int], float | str | bool]]  # for each sheet, by row and column


def write_xlsx(workbook: Workbook, paper: Paper, results: Results | None) -> bytes:
    """Without results it is only good for calculating, so it goes without its looks too."""
    file, palette = io.BytesIO(), palette_of(workbook.accent)
    book = xlsxwriter.Workbook(file, {"in_memory": True})
    # A fixed date, so that the same source gives the same bytes.
    about = {"title": shortened(workbook.title, 250), "comments": shortened(workbook.stamp, 250)}
    book.set_properties(about | {"created": datetime(2000, 1, 1)})
    runs = [list(sheet.runs()) for sheet in workbook.sheets]
    range_names = dict[str, str]() if is_worth_sharing(chain(*runs)) else None
    format_of = cache(lambda style: book.add_format(look_of(style, palette)))
    for number, sheet in enumerate(workbook.sheets):
        page = book.add_worksheet(sheet.name, SharingWorksheet)
        for area in sheet.merged if results is not None else ():
            page.merge_range(*area, None, format_of(sheet.cells[area[:2]][1]))
        page.write_formulas(
            sheet, runs[number], format_of, results[number] if results is not None else None, range_names
        )
        for (row, column), (content, style) in sheet.cells.items():
            if isinstance(content, Formula) or (content is None and results is None):
                continue
            if target := sheet.links.get((row, column)):
                page.write_url(row, column, f"internal:'{target}'!B1", format_of(style), content)
            else:
                _write_constant(page, row, column, content, format_of(style))
        if results is not None:
            finish_sheet(book, page, sheet, palette, results[number])
            set_up_printing(page, sheet, paper, workbook.stamp)
    for name, cell in workbook.names.items():
        book.define_name(name, f"={cell}")
    define_hidden_names(book, range_names or {})
    book.close()
    return file.getvalue()


def _write_constant(page: Any, row: int, column: int, content: Content, look: Any) -> None:
    write: Callable[..., None] = page.write_string if isinstance(content, str) else page.write_number
    if content is None:
        write = page.write_blank
    elif isinstance(content, date):
        write = page.write_datetime
    write(row, column, content, look)
