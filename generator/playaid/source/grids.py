"""CSV files and spreadsheets, read as lines of text."""

import csv
import io
import re
import warnings
import zipfile
from collections import Counter
from collections.abc import Collection, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import date, datetime, time
from decimal import Decimal
from itertools import chain

from python_calamine import CalamineSheet, CalamineWorkbook

from playaid.diagnostics import Mistake, Place
from playaid.source.archives import is_archive, unzip, zipped
from playaid.source.files import Folder, tidy
from playaid.source.raw import Text
from playaid.spelling import identifier

TEXT_SUFFIXES = (".csv", ".tsv")
SUFFIXES = (*TEXT_SUFFIXES, ".xlsx", ".xls", ".ods")
MAX_ROWS = 50_000
MAX_COLUMNS = 200

_DELIMITERS = "\t;,|"  # on a tie the first wins: `Or;12,5` is two cells, parted by the semicolon
_LINES_ABOVE_HEADER = 20
_END = "\x01"  # a last line of our own: an unclosed quotation mark swallows it


class Stored(Text):
    """A number or date that a spreadsheet stored as one, so that its spelling is not in doubt."""


@dataclass(frozen=True)
class Grid:
    place: Place
    lines: tuple[tuple[Text, ...], ...]  # none is empty
    delimiter: str = ""


@dataclass(frozen=True)
class HeadedGrid:
    title: str
    header: tuple[Text, ...]
    lines: tuple[tuple[Text, ...], ...]


def read_grid(folder: Folder, name: str) -> Grid:
    """The file's one table. Of a workbook's several sheets, that is the one named after the file."""
    place = folder.place(name)
    if name.lower().endswith(TEXT_SUFFIXES):
        return _within_limits(_read_text(folder.read_text(name), place))
    return _within_limits(_read_workbook(folder.read_bytes(name), name, place))


def read_grids(folder: Folder, name: str) -> dict[str, Grid]:
    """Each filled sheet by its name. A CSV file is one sheet, named as the file is, without its suffix."""
    if name.lower().endswith(TEXT_SUFFIXES):
        return {name.rpartition("/")[2].rpartition(".")[0]: read_grid(folder, name)}
    data, place = folder.read_bytes(name), folder.place(name)
    with reading_workbook(place):
        workbook = open_workbook(data, place)
        sheets = [workbook.get_sheet_by_name(title) for title in workbook.sheet_names]
    grids = {tidy(its.name): _sheet_grid(its, data, folder.place(f"{name} ({its.name})")) for its in sheets}
    return {title: _within_limits(grid) for title, grid in grids.items() if grid.lines}


def _within_limits(grid: Grid) -> Grid:
    if len(grid.lines) > MAX_ROWS + 1 or any(len(line) > MAX_COLUMNS for line in grid.lines):
        raise _too_large(grid.place)
    return grid


def _too_large(place: Place) -> Mistake:
    return Mistake("limit", f"This table has over {MAX_ROWS} rows or {MAX_COLUMNS} columns.", "Split it.", place)


def _line(cells: list[Text]) -> tuple[Text, ...]:
    while cells and not cells[-1]:
        cells.pop()
    return tuple(cells)


def _read_text(text: str, place: Place) -> Grid:
    declared = re.match(r'"?sep=(.)"?[,;\t]*\n', text, re.IGNORECASE)
    if declared:
        text = "\n" + text[declared.end() :]
    delimiter = declared[1] if declared else max(_DELIMITERS, key=lambda mark: _regularity(text[:50_000], mark))
    reader = csv.reader(io.StringIO(f"{text}\n{_END}"), delimiter=delimiter, skipinitialspace=True)
    lines, start = [], 1
    try:
        for cells in reader:
            here = place.at(start)
            if line := _line([Text(cell.strip(), here) for cell in cells]):
                lines.append(line)
            if len(lines) > MAX_ROWS + 2:
                raise _too_large(place)
            start = reader.line_num + 1
    except csv.Error as error:
        hint = "Look for a quotation mark that is never closed."
        raise Mistake("csv-syntax", f"This row cannot be read: {error}.", hint, place.at(start)) from None
    if not lines or lines.pop() != (_END,):
        hint = 'Close it, or double it ("") and put the whole cell in quotes.'
        raise Mistake("csv-syntax", "A quotation mark opens here and is never closed.", hint, here)
    return Grid(place, tuple(lines), delimiter)


def _regularity(sample: str, delimiter: str) -> tuple[bool, float, int]:
    """How well a delimiter cuts the text into a table: lines of one width, the header among them."""
    try:
        lines = [line for line in csv.reader(io.StringIO(sample), delimiter=delimiter, skipinitialspace=True) if line]
    except csv.Error:
        return False, 0, 0
    headers = [len(line) for line in lines[:_LINES_ABOVE_HEADER] if len(line) > 1 and _reads_as_header(line)]
    if not headers:
        return False, 0, int(delimiter == ";")  # one column, which may hold decimal commas
    widths = Counter(map(len, lines))
    width = max(headers, key=lambda width: widths[width])
    shorter = sum(count for other, count in widths.items() if 1 < other < width)
    return True, (widths[width] + shorter / 2) / len(lines), width


def _reads_as_header(cells: Collection[str]) -> bool:
    """Not `0,5` cut in two."""
    return not all(re.fullmatch(r"[-+−]?[\d\s.,%]*", cell) for cell in cells)


@contextmanager
def reading_workbook(place: Place) -> Iterator[None]:
    try:
        yield
    except Mistake:
        raise
    except Exception as error:  # a damaged file fails in as many ways as the reader has layers
        hint = "Open it in your spreadsheet program and save it again, without a password."
        raise Mistake("unreadable-file", f"This is not a workbook that can be read: {error}.", hint, place) from None


def open_workbook(data: bytes, place: Place) -> CalamineWorkbook:
    return CalamineWorkbook.from_filelike(io.BytesIO(zipped(unzip(data, place)) if is_archive(data) else data))


def _read_workbook(data: bytes, name: str, place: Place) -> Grid:
    with reading_workbook(place):
        workbook = open_workbook(data, place)
        own = [sheet for sheet in workbook.sheet_names if identifier(sheet) == identifier(name.rpartition(".")[0])]
        sheets = [sheet for title in own or workbook.sheet_names if (sheet := workbook.get_sheet_by_name(title)).height]
    if len(sheets) > 1:
        message = f"This workbook has several filled sheets: {', '.join(sheet.name for sheet in sheets)}."
        raise Mistake("ambiguous-sheet", message, "Give the table's sheet the name of the file.", place)
    return _sheet_grid(sheets[0], data, place) if sheets else Grid(place, ())


def _sheet_grid(sheet: CalamineSheet, data: bytes, place: Place) -> Grid:
    if not sheet.height:
        return Grid(place, ())
    if sheet.height > 2 * MAX_ROWS or sheet.width > 2 * MAX_COLUMNS:
        raise _too_large(place)
    with reading_workbook(place):
        _check_results(data, sheet.name, place)
    first = (sheet.start or (0, 0))[0] + 1
    rows = enumerate(sheet.to_python(), first)
    return Grid(
        place, tuple(filter(None, (_line([cell_text(cell, place.at(at)) for cell in row]) for at, row in rows)))
    )


def _check_results(data: bytes, title: str, place: Place) -> None:
    """calamine reads an error, or a formula that was saved without its result, as an empty cell."""
    if not zipfile.is_zipfile(io.BytesIO(data)):
        return
    archive = zipfile.ZipFile(io.BytesIO(data))
    parts = (archive.read(name) for name in archive.namelist() if name.startswith("xl/worksheets/sheet"))
    if not any(re.search(rb't="e"|<f[ >]', part) for part in parts):
        return
    import openpyxl

    with warnings.catch_warnings(action="ignore"):
        typed, shown = (openpyxl.load_workbook(io.BytesIO(data), True, data_only=only)[title] for only in (False, True))
        for cell, result in zip(*(chain.from_iterable(sheet.iter_rows()) for sheet in (typed, shown)), strict=True):
            if result.data_type == "e" or (cell.data_type == "f" and result.value is None and result.data_type == "n"):
                message = f"The cell {cell.coordinate} holds {result.value or 'a formula with no stored result'}."
                hint = "Open the workbook in your spreadsheet program, correct the cell, and save it."
                raise Mistake("bad-cell", message, hint, place.at(cell.row or 1))


def cell_text(value: object, place: Place) -> Text:
    match value:
        case bool():
            return Text("yes" if value else "no", place)
        case int() | float():
            # Fifteen digits are all that a spreadsheet shows; beyond them lies 0.30000000000000004.
            return Stored(format(Decimal(f"{value:.15g}"), "f"), place)
        case datetime() if value.time() == time():
            return Stored(value.date().isoformat(), place)
        case date():
            return Stored(value.isoformat(), place)
    return Text(tidy(str(value)).strip(), place)


def find_header(grid: Grid, known: Collection[str]) -> HeadedGrid:
    """The header is the first line to name the most known columns or, with none known, the first wide line."""
    if not grid.lines:
        return HeadedGrid("", (), ())
    top = grid.lines[:_LINES_ABOVE_HEADER]
    filled = [sum(map(bool, line)) for line in top]
    named = [len({identifier(cell) for cell in line} & set(known)) for line in top]
    wide = [at for at, count in enumerate(filled) if count > 1 and count * 2 >= max(filled) - 1]
    at = wide[0] if wide else 0
    if max(named) > named[at] or (max(named) and max(filled) == 1):
        at = named.index(max(named))
    title = next((cell for cell in top[0] if cell), "") if at else ""
    return HeadedGrid(title, top[at], grid.lines[at + 1 :])
