"""The first sheet, which says how to use the others."""

from collections.abc import Mapping

from playaid.workbook.layout.plan import BANNER_ROW, FIRST_COLUMN, SUMMARY_ROW, start_sheet
from playaid.workbook.sheets import LINE_HEIGHT, Role, Sheet, Style, lines_needed

LEFT, RIGHT = FIRST_COLUMN, FIRST_COLUMN + 1
WORKING = RIGHT + 3
_WIDTHS = {LEFT: 36, RIGHT: 70}


class Guide:
    def __init__(self, sheet: Sheet, labels: Mapping[str, str], title: str, stamp: str) -> None:
        self._sheet, self._labels, self._row = sheet, labels, SUMMARY_ROW + 1
        start_sheet(sheet, title)
        sheet.widths |= _WIDTHS
        sheet.heights |= {BANNER_ROW: 16, SUMMARY_ROW: 18}
        sheet.put(SUMMARY_ROW, LEFT, stamp, Style("subtitle"))

    def write(self, description: str, purposes: Mapping[str, str], rules_sheets: list[str]) -> None:
        """`purposes` says what each sheet to play on is for."""
        labels = self._labels
        if description:
            self._paragraph(description)
        self._section(labels["sheets"])
        for name, purpose in purposes.items():
            self._link(name, purpose)
        self._section(labels["guide"])
        for step in labels["steps"].split("\n"):
            self._paragraph(f"•  {step}")
        self._section(labels["colours"])
        roles: tuple[Role, ...] = ("input", "computed", "rule")
        for role in roles:
            self._sheet.put(self._next(19), LEFT, labels[role], Style(role, is_sample=True))
        if rules_sheets:
            self._section(labels["rules sheets"])
        for name in rules_sheets:
            self._link(name, "")

    def _next(self, height: float) -> int:
        self._row = self._sheet.last_printed_row = self._row + 1
        self._sheet.heights[self._row] = height
        return self._row

    def _section(self, title: str) -> None:
        self._next(9)
        row = self._next(21)
        self._sheet.put(row, LEFT, title, Style("header"))
        self._sheet.put(row, RIGHT, None, Style("header"))

    def _paragraph(self, text: str) -> None:
        row = self._next(5 + LINE_HEIGHT * lines_needed(text, sum(_WIDTHS.values())))
        self._sheet.put(row, LEFT, text, Style("text"))
        self._sheet.merged.append((row, LEFT, row, RIGHT))

    def _link(self, name: str, purpose: str) -> None:
        row = self._next(4 + LINE_HEIGHT * lines_needed(purpose, 1.1 * _WIDTHS[RIGHT]))
        self._sheet.put(row, LEFT, name, Style("link"))
        self._sheet.links[row, LEFT] = name
        self._sheet.put(row, RIGHT, purpose or None, Style("text"))
