"""A workbook as a spreadsheet program saved it: what each cell shows, and which cells hold formulas."""

import io
import tempfile
import warnings
import zipfile
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path

from playaid.diagnostics import Place
from playaid.source.grids import cell_text, open_workbook, reading_workbook
from playaid.source.raw import Text

Position = tuple[int, int]  # row and column, from 0


@dataclass(frozen=True)
class SavedSheet:
    name: str
    place: Place
    cells: dict[Position, Text]  # the filled ones
    formulas: dict[Position, str] | None  # None if the file's format does not tell

    def row(self, row: int) -> dict[int, Text]:
        return {column: text for (at, column), text in self.cells.items() if at == row}


def read_saved(data: bytes, place: Place) -> list[SavedSheet]:
    with reading_workbook(place):
        book, formulas = open_workbook(data, place), _formulas(data)
        sheets = []
        for name in book.sheet_names:
            here = Place(f"{place.file} ({name})")
            rows = enumerate(book.get_sheet_by_name(name).to_python(skip_empty_area=False))
            cells = {
                (row, column): text
                for row, line in rows
                for column, value in enumerate(line)
                if value != "" and (text := cell_text(value, here.at(row + 1)))
            }
            sheets.append(SavedSheet(name, here, cells, formulas.get(name, {}) if formulas else None))
    return sheets


def _parts(data: bytes) -> list[str]:
    return zipfile.ZipFile(io.BytesIO(data)).namelist() if zipfile.is_zipfile(io.BytesIO(data)) else []


def has_comments(data: bytes) -> bool:
    return any("comments" in name.lower() for name in _parts(data))


def _formulas(data: bytes) -> dict[str, dict[Position, str]]:
    if "xl/workbook.xml" not in _parts(data):
        return {}
    import openpyxl

    with warnings.catch_warnings(action="ignore"):
        book = openpyxl.load_workbook(io.BytesIO(data), read_only=True)
        return {
            sheet.title: {
                (cell.row - 1, cell.column - 1): str(getattr(cell.value, "text", cell.value))
                for line in sheet.iter_rows()
                for cell in line
                if cell.data_type == "f" and cell.row and cell.column
            }
            for sheet in book.worksheets
        }


def with_results(sheets: list[SavedSheet], data: bytes) -> list[SavedSheet]:
    """For a file that was saved by a program which stores no results. Where they cannot be had, cells stay blank."""
    import ironcalc

    with tempfile.TemporaryDirectory() as folder, suppress(ironcalc.WorkbookError):
        (path := Path(folder) / "saved.xlsx").write_bytes(data)
        model = ironcalc.load_from_xlsx(str(path), "en", "UTC", "en")
        for number, row, column in model.get_all_cells():
            at, sheet = (row - 1, column - 1), sheets[number]
            if at not in sheet.cells and at not in (sheet.formulas or ()):
                model.clear_cell_contents(number, row, column)  # IronCalc takes openpyxl's empty cells for zeros
        model.evaluate()

        def results(number: int, sheet: SavedSheet) -> Iterator[tuple[Position, Text]]:
            for row, column in sheet.formulas or ():
                if (value := model.get_cell_value(number, row + 1, column + 1)) not in (None, ""):
                    yield (row, column), cell_text(value, sheet.place.at(row + 1))

        return [replace(its, cells=its.cells | dict(results(number, its))) for number, its in enumerate(sheets)]
    return sheets
