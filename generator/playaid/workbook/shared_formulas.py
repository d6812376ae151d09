"""A formula that runs down a column, stored once, as Excel itself stores it.

XlsxWriter has no call for that. It makes a long ledger several times smaller, and quicker to write and to open.
Excel never shares a formula that names another sheet, so these reach other sheets through defined names.
All use of XlsxWriter's private parts is in this file, and `pyproject.toml` bounds its version for that reason.
"""

import re
from collections.abc import Iterable, Mapping
from itertools import product
from typing import Any
from xml.sax.saxutils import escape

from xlsxwriter.utility import xl_range
from xlsxwriter.worksheet import Worksheet

from playaid.workbook.sheets import FIXED_REFERENCE, Run, Sheet, qualified

_MAX_SPELT_OUT = 100  # rows
_ERRORS = frozenset(["#DIV/0!", "#N/A", "#NAME?", "#NULL!", "#NUM!", "#REF!", "#VALUE!"])


def is_worth_sharing(runs: Iterable[Run]) -> bool:
    """It is all of a workbook's runs or none: in a mix, LibreOffice without a window leaves totals stale."""
    return any(run.last - run.first >= _MAX_SPELT_OUT for run in runs)


def define_hidden_names(book: Any, names: Mapping[str, str]) -> None:
    """Hidden, so that the Name Box lists only the values."""
    for cells, name in names.items():
        book.define_name(name, f"={cells}")
        book.defined_names[-1][-1] = True


class _FormulaCell(float):
    __slots__ = ("element", "result")
    element: str  # its `<f>`
    result: object


def _stored(result: object) -> tuple[str, object]:
    """The attribute that gives a result's type, and its text."""
    if isinstance(result, bool):
        return ' t="b"', int(result)
    if result and isinstance(result, str):
        return ' t="e"' if result in _ERRORS else ' t="str"', escape(result)
    return "", result


class SharingWorksheet(Worksheet):  # type: ignore[misc]
    def write_formulas(
        self,
        sheet: Sheet,
        runs: Iterable[Run],
        looks: Any,
        results: Mapping[tuple[int, int], object] | None,
        names: dict[str, str] | None,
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
    def named(found: re.Match[str]) -> str:
        if found[0].startswith(sheet.prefix):
            return found[0]
        return names.setdefault(qualified(found[0]), f"range.{len(names) + 1}")

    return FIXED_REFERENCE.sub(named, template)
