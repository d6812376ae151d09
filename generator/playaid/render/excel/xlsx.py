"""Writing a workbook's file.

A formula that runs down a column is stored once, as Excel itself stores it, though XlsxWriter has no call for that.
It makes a long ledger several times smaller, and quicker to write and to open.
All use of XlsxWriter's private parts is in this file, and `pyproject.toml` bounds its version for that reason.
"""

import io
import re
from collections.abc import Callable, Sequence
from datetime import date, datetime
from functools import cache
from itertools import chain, product
from typing import Any
from xml.sax.saxutils import escape

import xlsxwriter
from xlsxwriter.utility import xl_range
from xlsxwriter.worksheet import Worksheet

from playaid.base.paper import Paper
from playaid.content.colours import palette_of
from playaid.render.excel.finish import SheetResults, finish_sheet, look_of, set_up_printing
from playaid.render.excel.sheets import FIXED_REFERENCE, Content, Formula, Run, Sheet, Workbook, qualified
from playaid.render.excel.texts import shortened

Results = Sequence[SheetResults]

_MAX_SPELT_OUT = 100  # rows
_ERRORS = frozenset(["#DIV/0!", "#N/A", "#NAME?", "#NULL!", "#NUM!", "#REF!", "#VALUE!"])


class _FormulaCell(float):
    __slots__ = ("element", "result")
    element: str  # its `<f>`
    result: object


def write_xlsx(workbook: Workbook, paper: Paper, results: Results | None) -> bytes:
    """Without results it is only good for calculating, so it goes without its looks too."""
    file, palette = io.BytesIO(), palette_of(workbook.accent)
    book = xlsxwriter.Workbook(file, {"in_memory": True})
    # A fixed date, so that the same source gives the same bytes.
    about = {"title": shortened(workbook.title, 250), "comments": shortened(workbook.stamp, 250)}
    book.set_properties(about | {"created": datetime(2000, 1, 1)})
    runs = [list(sheet.runs()) for sheet in workbook.sheets]
    # All runs are shared or none: in a mix, LibreOffice without a window leaves totals stale.
    range_names = dict[str, str]() if any(run.last - run.first >= _MAX_SPELT_OUT for run in chain(*runs)) else None
    format_of = cache(lambda style: book.add_format(look_of(style, palette)))
    for number, sheet in enumerate(workbook.sheets):
        page, stored = book.add_worksheet(sheet.name, _SharingWorksheet), None if results is None else results[number]
        for area in sheet.merged if stored is not None else ():
            page.merge_range(*area, None, format_of(sheet.cells[area[:2]][1]))
        page.write_formulas(sheet, runs[number], format_of, stored, range_names)
        for (row, column), (content, style) in sheet.cells.items():
            if isinstance(content, Formula) or (content is None and stored is None):
                continue
            if target := sheet.links.get((row, column)):
                page.write_url(row, column, f"internal:'{target}'!B1", format_of(style), content)
            else:
                _write_constant(page, row, column, content, format_of(style))
        if stored is not None:
            finish_sheet(book, page, sheet, palette, stored)
            set_up_printing(page, sheet, paper, workbook.stamp)
    for name, cell in workbook.names.items():
        book.define_name(name, f"={cell}")
    for cells, name in (range_names or {}).items():
        book.define_name(name, f"={cells}")
        book.defined_names[-1][-1] = True  # hidden, so that the Name Box lists only the values
    book.close()
    return file.getvalue()


def _write_constant(page: Any, row: int, column: int, content: Content, look: Any) -> None:
    write: Callable[..., None] = page.write_string if isinstance(content, str) else page.write_number
    if content is None:
        write = page.write_blank
    elif isinstance(content, date):
        write = page.write_datetime
    write(row, column, content, look)


class _SharingWorksheet(Worksheet):  # type: ignore[misc]
    def write_formulas(
        self, sheet: Sheet, runs: list[Run], looks: Any, results: SheetResults | None, names: dict[str, str] | None
    ) -> None:
        """Each cell is handed to XlsxWriter as a number, since it would search every formula's text for functions.

        `names` gains a name for each range of another sheet that a shared formula reads. Without it, none is shared.
        """
        self._results, shared = results or {}, 0
        for run in runs:
            template, rows = run.formula.written, range(run.first, run.last + 1)
            if names is None or len(rows) == 1:
                elements = [f"<f>{escape(sheet.spell(template, row))}</f>" for row in rows]
            else:
                template = _through_names(sheet, template, names)
                area, spelt = xl_range(run.first, run.column, run.last, run.column), sheet.spell(template, run.first)
                elements = [f'<f t="shared" ref="{area}" si="{shared}">{escape(spelt)}</f>']
                elements += [f'<f t="shared" si="{shared}"/>'] * (len(rows) - 1)
                shared += 1
            look = looks(sheet.cells[run.first, run.column][1])
            for row, element in zip(rows, elements, strict=True):
                cell = _FormulaCell()
                cell.element, cell.result = element, results[row, run.column] if results is not None else 0
                self.write_number(row, run.column, cell, look)

    def _xml_number_element(self, number: float, attributes: Any = ()) -> None:
        if not isinstance(number, _FormulaCell):
            super()._xml_number_element(number, attributes)
            return
        (_, address), *styles = attributes
        style, (kind, stored) = f' s="{styles[0][1]}"' if styles else "", _stored(number.result)
        self.fh.write(f'<c r="{address}"{style}{kind}>{number.element}<v>{stored}</v></c>')

    def _get_range_data(self, top: int, left: int, bottom: int, right: int) -> list[object]:
        """The values that a chart stores, for programs that do not recalculate."""
        cells = product(range(top, bottom + 1), range(left, right + 1))
        constants = super()._get_range_data(top, left, bottom, right)
        return [self._results.get(at, value) for at, value in zip(cells, constants, strict=False)]

    def _write_ignored_errors(self) -> None:
        """No green corners. XlsxWriter writes a rule for each kind, and Excel heeds only the last on a range."""
        kinds = 'numberStoredAsText="1" formula="1" formulaRange="1"'
        self.fh.write(f'<ignoredErrors><ignoredError sqref="A1:XFD1048576" {kinds}/></ignoredErrors>')


def _through_names(sheet: Sheet, template: str, names: dict[str, str]) -> str:
    """Excel never shares a formula that names another sheet, so these reach other sheets through defined names."""

    def named(found: re.Match[str]) -> str:
        if found[0].startswith(sheet.prefix):
            return found[0]
        return names.setdefault(qualified(found[0]), f"range.{len(names) + 1}")

    return FIXED_REFERENCE.sub(named, template)


def _stored(result: object) -> tuple[str, object]:
    """The attribute that gives a result's type, and its text."""
    if isinstance(result, bool):
        return ' t="b"', int(result)
    if result and isinstance(result, str):
        return ' t="e"' if result in _ERRORS else ' t="str"', escape(result)
    return "", result
