"""Typing into a built workbook, and having a spreadsheet engine work it out from scratch."""

import os
import shutil
import subprocess
import tempfile
from datetime import date, datetime
from fractions import Fraction
from pathlib import Path

import ironcalc
import openpyxl
import pytest

from playaid.formula.types import RowRef

ID_ROW, HEADER_ROW, LABEL, CELL, ID = 4, 5, 2, 3, 6
ENGINES = ["ironcalc", "libreoffice"]
SOFFICE = shutil.which("soffice") or shutil.which("soffice", path="/Applications/LibreOffice.app/Contents/MacOS")


def require(is_there, what):
    if not is_there:
        (pytest.fail if os.environ.get("CI") else pytest.skip)(f"{what} is not installed")


def libreoffice(path, to="xlsx"):
    """The copy that LibreOffice saves."""
    require(SOFFICE, "LibreOffice")
    out = Path(tempfile.mkdtemp(dir=path.parent))
    profile = Path(tempfile.gettempdir()) / f"playaid-office-{os.environ.get('PYTEST_XDIST_WORKER', 'main')}"
    command = [SOFFICE, f"-env:UserInstallation={profile.as_uri()}", "--headless", "--convert-to", to]
    subprocess.run([*command, "--outdir", out, path], check=True, capture_output=True, timeout=300)
    return out / f"{path.stem}.{to}"


class Book:
    """A workbook in a user's hands. Saving it through openpyxl strips its stored results."""

    def __init__(self, path):
        self.book, self.folder, self.values = openpyxl.load_workbook(path), path.parent, None

    def sheet(self, kind, name=""):
        return next(sheet for sheet in self.book if sheet.cell(ID_ROW, 1).value == f"playaid:{kind}:{name}")

    def columns(self, table, name):
        return [cell.column for cell in self.sheet("table", table)[ID_ROW] if str(cell.value).strip("=#:+") == name]

    def cell(self, table, position, name):
        return self.sheet("table", table).cell(HEADER_ROW + position, self.columns(table, name)[0])

    def lines(self, form, name):
        sheet = self.sheet(form) if form in ("settings", "values") else self.sheet("form", form)
        rows = (row for row in range(1, sheet.max_row + 1) if str(sheet.cell(row, ID).value).strip("=#:") == name)
        return [sheet.cell(row, CELL) for row in rows]

    def type_row(self, table, position, /, **cells):
        sheet = self.sheet("table", table)
        for name, value in cells.items():
            columns = self.columns(table, name)
            if isinstance(value, list) and sheet.cell(ID_ROW, columns[0]).value.endswith("+"):
                assert len(value) <= len(columns)
                for column, label in zip(columns, value, strict=False):
                    self.type(sheet.cell(HEADER_ROW + position, column), label)
            elif isinstance(value, list):
                ticks = {sheet.cell(HEADER_ROW, column).value: column for column in self.columns(table, name)}
                for label in value:
                    self.type(sheet.cell(HEADER_ROW + position, ticks[label]), "x")
            else:
                self.type(self.cell(table, position, name), value)

    def type_form(self, form, /, **cells):
        for name, value in cells.items():
            for cell in self.lines(form, name):
                label = cell.parent.cell(cell.row, LABEL).value
                self.type(cell, ("x" if label in value else None) if isinstance(value, list) else value)

    @staticmethod
    def type(cell, value):
        assert not cell.protection.locked
        cell.value = value
        if isinstance(value, str):
            cell.data_type = "s"  # as in a cell that is formatted as text

    def save(self, name="typed.xlsx"):
        self.book.save(self.folder / name)
        return self.folder / name

    def recalculate(self, engine="ironcalc"):
        """Fails if any cell, hidden or not, holds an error."""
        if engine == "libreoffice":
            self.saved = libreoffice(self.save())
            saved = openpyxl.load_workbook(self.saved, data_only=True, read_only=True)
            cells = ((sheet.title, cell) for sheet in saved for row in sheet.iter_rows() for cell in row)
            self.values = {
                (title, cell.row, cell.column): cell.value for title, cell in cells if cell.value is not None
            }
        else:
            model = ironcalc.load_from_xlsx(str(self.save()), "en", "UTC", "en")
            for at, sheet in enumerate(self.book):
                for cell in (cell for cell in sheet._cells.values() if cell.value is None):
                    model.clear_cell_contents(at, cell.row, cell.column)  # it takes openpyxl's empty cells for zeros
            model.evaluate()
            titles = self.book.sheetnames
            self.values = {
                (titles[at], row, column): model.get_cell_value(at, row, column)
                for at, row, column in model.get_all_cells()
            }
        errors = {at: value for at, value in self.values.items() if isinstance(value, str) and value[:2] in _ERRORS}
        assert not errors, dict(list(errors.items())[:5])
        return self

    def value(self, cell):
        value = self.values.get((cell.parent.title, cell.row, cell.column))
        return None if value == "" else value

    def shown(self, table, position, name):
        return self.value(self.cell(table, position, name))

    def result(self, form, name):
        return self.value(self.lines(form, name)[0])

    def remark(self, table, position):
        sheet = self.sheet("table", table)
        heading = next(cell for cell in sheet[HEADER_ROW] if cell.value in ("Remarks", "Remarques"))
        return self.value(sheet.cell(HEADER_ROW + position, heading.column))

    def texts(self, sheet):
        """What shows on a sheet."""
        hidden = {at for its in sheet.column_dimensions.values() if its.hidden for at in range(its.min, its.max + 1)}
        cells = sorted(at for at in self.values if at[0] == sheet.title and at[2] not in hidden and at[1] != ID_ROW)
        return [self.values[at] for at in cells if self.values[at] not in ("", None)]

    @property
    def banner(self):
        return self.value(self.book.worksheets[0]["B2"])


_ERRORS = ("#N", "#V", "#R", "#D", "#C", "#E", "#S")


def as_shown(evaluation, value):
    """What a cell is to show for one of the evaluator's values; for an input, what a user would type."""
    if isinstance(value, bool):
        return evaluation.writer.boolean(value)
    if isinstance(value, RowRef):
        return evaluation.name_of(value)
    if isinstance(value, date) and value < date(1900, 3, 1):
        return value.isoformat()
    if isinstance(value, tuple):
        return [as_shown(evaluation, item) for item in value]
    return float(value) if isinstance(value, int | Fraction) else value or None


def agree(found, expected):
    if isinstance(expected, date):
        return found in ((expected - date(1899, 12, 30)).days, datetime(*expected.timetuple()[:3]))
    return found == (pytest.approx(expected, abs=1e-9) if isinstance(expected, float) else expected)


def type_entries(book, evaluation):
    """Types the rows that the evaluation was given into the workbook's cells."""
    for name, table in evaluation.rules.tables.items():
        for at, row in enumerate(table.rows, 1):
            cells = {column: as_shown(evaluation, cell.value) for column, cell in row.cells.items() if cell.is_entered}
            if cells:
                book.type_row(name, at, **cells)
    for name, cell in evaluation.rules.value_cells.items():
        if cell.is_entered:
            book.type_form("settings", **{name: as_shown(evaluation, cell.value)})
