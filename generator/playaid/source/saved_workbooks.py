"""A workbook as a spreadsheet program saved it: what each cell shows, and which cells hold formulas."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path

from playaid.diagnostics import Place
from playaid.source.raw import Text
from playaid.source.workbook_files import WorkbookFile, cell_text

Position = tuple[int, int]  # row and column, from 0


@dataclass(frozen=True)
class SavedSheet:
    name: str
    place: Place
    cells: dict[Position, Text]  # the filled ones
    formulas: dict[Position, str] | None  # None if the file's format does not tell

    def row(self, row: int) -> dict[int, Text]:
        return {column: text for (at, column), text in self.cells.items() if at == row}


def read_saved(book: WorkbookFile) -> list[SavedSheet]:
    filled, is_xlsx = book.sheets(), "xl/workbook.xml" in book.parts
    formulas: dict[str, dict[Position, str]] = {name: {} for name in filled}
    for name, cell in book.xlsx_cells(results=False) if is_xlsx else ():
        if cell.data_type == "f":
            formula = str(getattr(cell.value, "text", cell.value))
            formulas.setdefault(name, {})[cell.row - 1, cell.column - 1] = formula
    sheets = []
    for name, values in filled.items():
        here = Place(f"{book.place.file} ({name})")
        cells = {(row, at): text for row, at, value in values if (text := cell_text(value, here.at(row + 1)))}
        sheets.append(SavedSheet(name, here, cells, formulas[name] if is_xlsx else None))
    return sheets


def has_comments(book: WorkbookFile) -> bool:
    return any("comments" in name.lower() for name in book.parts)


def with_results(sheets: list[SavedSheet], data: bytes) -> list[SavedSheet]:
    """For a file that was saved by a program which stores no results. Where they cannot be had, cells stay blank."""
    import tempfile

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
