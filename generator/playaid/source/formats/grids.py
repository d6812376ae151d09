"""CSV files and spreadsheets, read as lines of text."""

import csv
import io
import re
from collections import Counter
from collections.abc import Collection
from dataclasses import dataclass
from itertools import groupby
from typing import TYPE_CHECKING

from playaid.base.diagnostics import Mistake, Place
from playaid.base.spelling import identifier
from playaid.source.files import Folder, tidy
from playaid.source.formats.raw import Text

if TYPE_CHECKING:
    from playaid.source.formats.spreadsheets import Sheet

TEXT_SUFFIXES = (".csv", ".tsv")
SUFFIXES = (*TEXT_SUFFIXES, ".xlsx", ".xls", ".ods")
MAX_ROWS = 50_000
MAX_COLUMNS = 200

_DELIMITERS = "\t;,|"  # on a tie the first wins: `Or;12,5` is two cells, parted by the semicolon
_LINES_ABOVE_HEADER = 20
_END = "\x01"  # a last line of our own: an unclosed quotation mark swallows it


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
        return _read_csv(folder.read_text(name), place)
    sheets = _read_sheets(folder, name)
    own = [title for title in sheets if identifier(title) == identifier(_stem(name))]
    filled = [title for title in own or sheets if sheets[title].values]
    if len(filled) > 1:
        message = f"This workbook has several filled sheets: {', '.join(filled)}."
        raise Mistake("ambiguous-sheet", message, "Give the table's sheet the name of the file.", place)
    return _sheet_grid(sheets[filled[0]], place) if filled else Grid(place, ())


def read_grids(folder: Folder, name: str) -> dict[str, Grid]:
    """Each filled sheet by its name. A CSV file is one sheet, named as the file is, without its suffix."""
    if name.lower().endswith(TEXT_SUFFIXES):
        return {_stem(name): read_grid(folder, name)}
    sheets = _read_sheets(folder, name)
    places = {title: folder.place(f"{name} ({title})") for title in sheets if sheets[title].values}
    grids = {tidy(title): _sheet_grid(sheets[title], place) for title, place in places.items()}
    return {title: grid for title, grid in grids.items() if grid.lines}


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


def _stem(name: str) -> str:
    return name.rpartition("/")[2].rpartition(".")[0]


def _too_large(place: Place) -> Mistake:
    return Mistake("limit", f"This table has over {MAX_ROWS} rows or {MAX_COLUMNS} columns.", "Split it.", place)


def _line(cells: list[str], place: Place) -> tuple[Text, ...]:
    while cells and not cells[-1].strip():
        cells.pop()
    if len(cells) > MAX_COLUMNS:
        raise _too_large(place)
    return tuple(Text(cell.strip(), place) for cell in cells)


def _read_csv(text: str, place: Place) -> Grid:
    declared = re.match(r'"?sep=(.)"?[,;\t]*\n', text, re.IGNORECASE)
    if declared:
        text = "\n" + text[declared.end() :]
    delimiter = declared[1] if declared else max(_DELIMITERS, key=lambda mark: _regularity(text[:20_000], mark))
    reader = csv.reader(io.StringIO(f"{text}\n{_END}"), delimiter=delimiter, skipinitialspace=True)
    lines, start = [], 1
    try:
        for cells in reader:
            if line := _line(cells, here := place.at(start)):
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


def _read_sheets(folder: Folder, name: str) -> dict[str, "Sheet"]:
    from playaid.source.formats.spreadsheets import read_spreadsheet

    return read_spreadsheet(folder.read_bytes(name), folder.place(name)).sheets


def _sheet_grid(sheet: "Sheet", place: Place) -> Grid:
    sheet.require_results(place)
    left = min(column for _, column in sheet.values)
    lines: list[tuple[Text, ...]] = []
    for row, in_row in groupby(sheet.texts(place), lambda cell: cell[0][0]):
        here, texts = place.at(row + 1), {column - left: text for (_, column), text in in_row}
        width, blank = max(texts) + 1, Text("", here)
        if width > MAX_COLUMNS or len(lines) > MAX_ROWS:
            raise _too_large(here)
        lines.append(tuple(texts.get(column, blank) for column in range(width)))
    return Grid(place, tuple(lines))
