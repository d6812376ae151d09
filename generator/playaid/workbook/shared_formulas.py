"""A formula that runs down a column, stored once, as Excel itself stores it.

XlsxWriter has no call for that. It makes a long ledger several times smaller, and quicker to write and to open.
Excel never shares a formula that names another sheet, so these reach other sheets through defined names.
"""

import re
from collections.abc import Iterable, Mapping
from typing import Any
from xml.sax.saxutils import escape

from xlsxwriter.utility import xl_range
from xlsxwriter.worksheet import Worksheet

from playaid.workbook.sheets import FIXED_REFERENCE, Run, Sheet, qualified

_MAX_SPELT_OUT = 100  # rows


def is_worth_sharing(runs: Iterable[Run]) -> bool:
    """It is all of a workbook's runs or none: in a mix, LibreOffice without a window leaves totals stale."""
    return any(run.last - run.first >= _MAX_SPELT_OUT for run in runs)


class SharingWorksheet(Worksheet):  # type: ignore[misc]
    def write_formulas(
        self,
        sheet: Sheet,
        runs: Iterable[Run],
        looks: Any,
        results: Mapping[tuple[int, int], object] | None,
        names: dict[str, str] | None,
    ) -> None:
        """Each cell is handed to XlsxWriter as the number of its `<f>` element, which is put in below.

        `names` gains a name for each range of another sheet that a shared formula reads. Without it, none is shared.
        """
        self._elements: list[str] = []
        shared = 0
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
            for number, row in enumerate(rows, len(self._elements)):
                stored = results[row, run.column] if results is not None else 0
                self.write_formula(row, run.column, str(number), look, stored)
            self._elements += elements

    def _xml_formula_element(self, formula: str, result: object, attributes: Any = ()) -> None:
        spelt = "".join(f' {name}="{value}"' for name, value in attributes)
        self.fh.write(f"<c{spelt}>{self._elements[int(formula)]}<v>{escape(str(result))}</v></c>")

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
