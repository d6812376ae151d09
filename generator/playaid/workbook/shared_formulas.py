"""A formula that runs down a column, stored once, as Excel itself stores it.

XlsxWriter has no call for that. It makes a long ledger several times smaller, and quicker to write and to open.
"""

from collections.abc import Mapping
from typing import Any
from xml.sax.saxutils import escape

from xlsxwriter.utility import xl_range
from xlsxwriter.worksheet import Worksheet

from playaid.workbook.sheets import Formula, Sheet


class SharingWorksheet(Worksheet):  # type: ignore[misc]
    def write_formulas(self, sheet: Sheet, looks: Any, results: Mapping[tuple[int, int], object] | None) -> None:
        """Each cell is handed to XlsxWriter as the number of its `<f>` element, which is put in below."""
        self._elements: list[str] = []
        cells = sorted(
            (column, row) for (row, column), (content, _) in sheet.cells.items() if isinstance(content, Formula)
        )
        start = shared = 0
        for at, (column, row) in enumerate(cells):
            formula = sheet.cells[row, column][0]
            if cells[at + 1 : at + 2] == [(column, row + 1)] and sheet.cells[row + 1, column][0] is formula:
                continue
            assert isinstance(formula, Formula)
            first, group = cells[start][1], len(self._elements)
            sharing = f' t="shared" ref="{xl_range(first, column, row, column)}" si="{shared}"' if row > first else ""
            self._elements += [
                f"<f{sharing}>{escape(sheet.spell(formula.template, first))}</f>",
                f'<f t="shared" si="{shared}"/>',
            ]
            for each in range(first, row + 1):
                stored = results[each, column] if results is not None else 0
                self.write_formula(
                    each, column, str(group + (each > first)), looks(sheet.cells[each, column][1]), stored
                )
            start, shared = at + 1, shared + (row > first)

    def _xml_formula_element(self, formula: str, result: object, attributes: Any = ()) -> None:
        spelt = "".join(f' {name}="{value}"' for name, value in attributes)
        self.fh.write(f"<c{spelt}>{self._elements[int(formula)]}<v>{escape(str(result))}</v></c>")
