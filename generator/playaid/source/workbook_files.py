"""XLSX, XLS and ODS files, opened within limits."""

import html
import io
import pickle
import re
import sys
import warnings
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import date, datetime, time
from decimal import Decimal
from itertools import islice
from typing import Any

from playaid.diagnostics import Mistake, Place, PlayaidError, work
from playaid.source import sheet_reader
from playaid.source.archives import is_archive, unzip, zipped
from playaid.source.files import tidy
from playaid.source.raw import Stored, Text

MAX_TAGS = 12_000_000
_GREGORIAN_REFORM = (1582, 10, 15)


@dataclass(frozen=True)
class WorkbookFile:
    """Its parts, if it is a zip file, are read once and packed again, so that no library meets a false size."""

    place: Place
    data: bytes
    parts: frozenset[str] = frozenset()
    tags: int = 0  # of XML, which says how long it takes to read
    may_lack_results: bool = False
    ods_sheets_in_error: frozenset[str] = frozenset()

    @staticmethod
    def of(data: bytes, place: Place) -> "WorkbookFile":
        if not is_archive(data) or data.startswith(b"\xd0\xcf"):  # an XLS file may hold its theme as a zip file
            return WorkbookFile(place, data)
        parts = unzip(data, place)
        if (tags := sum(part.count(b"<") for part in parts.values())) > MAX_TAGS:
            raise _too_large(place)
        sheets = (part for name, part in parts.items() if name.startswith("xl/worksheets/"))
        may_lack_results = any(re.search(rb't="e"|<f[ >]', part) for part in sheets)
        in_error = frozenset(_ods_sheets_in_error(parts.get("content.xml", b"")))
        return WorkbookFile(place, zipped(parts), frozenset(parts), tags, may_lack_results, in_error)

    def part(self, name: str) -> bytes:
        return zipfile.ZipFile(io.BytesIO(self.data)).read(name) if name in self.parts else b""

    def defined_names(self) -> dict[str, str]:
        """Those of an XLSX file that hold on every sheet, and what each stands for."""
        from defusedxml.ElementTree import fromstring

        with _reading(self.place):
            found = fromstring(self.part("xl/workbook.xml"), forbid_dtd=True).iterfind(".//{*}definedName")
            return {its.get("name", ""): its.text or "" for its in found if "localSheetId" not in its.attrib}

    def sheets(self) -> dict[str, sheet_reader.Cells]:
        answer = _read_apart(self.data)
        if answer is None:
            raise _too_large(self.place)
        if isinstance(answer, str):
            raise _unreadable(self.place, answer)
        times = {(name, *cell[:2]) for name, cells in answer.items() for cell in cells if isinstance(cell[2], time)}
        return self._with_old_dates(answer, times) if times and "xl/workbook.xml" in self.parts else answer

    def _with_old_dates(
        self, sheets: dict[str, sheet_reader.Cells], times: set[tuple[str, int, int]]
    ) -> dict[str, sheet_reader.Cells]:
        """LibreOffice stores a date before 1900 as a negative number, of which calamine keeps only the time."""
        found = ((name, cell.row - 1, cell.column - 1, cell.value) for name, cell in self.xlsx_cells(results=True))
        dates = {cell[:3]: cell[3] for cell in found if cell[:3] in times}
        return {
            name: [(row, column, dates.get((name, row, column), value)) for row, column, value in cells]
            for name, cells in sheets.items()
        }

    def xlsx_cells(self, *, results: bool) -> Iterator[tuple[str, Any]]:
        """openpyxl's cells, each with its sheet's name. Unlike calamine's, they tell formulas and errors."""
        import openpyxl

        area = 0
        with _reading(self.place):
            with warnings.catch_warnings(action="ignore"):
                book: Any = openpyxl.load_workbook(io.BytesIO(self.data), True, data_only=results, keep_links=False)
            for sheet in book.worksheets:
                sheet.reset_dimensions()  # or every row is padded to the size that the file claims
                for line in _quietly(sheet.iter_rows()):
                    if (area := area + len(line) + 1) > sheet_reader.MAX_AREA:
                        raise _too_large(self.place)
                    yield from ((sheet.title, cell) for cell in line if hasattr(cell, "row"))


@work.once
def _read_apart(data: bytes) -> dict[str, sheet_reader.Cells] | str | None:
    import subprocess

    ended = subprocess.run([sys.executable, "-P", sheet_reader.__file__], input=data, capture_output=True)
    return None if ended.returncode else pickle.loads(ended.stdout)  # only want of memory ends it early


def _ods_sheets_in_error(content: bytes) -> Iterator[str]:
    for sheet in content.split(b'<table:table table:name="')[1:]:
        if b'calcext:value-type="error"' in sheet:
            yield html.unescape(sheet.partition(b'"')[0].decode(errors="replace"))


def _quietly(lines: Iterator[Any]) -> Iterator[Any]:
    """openpyxl warns of every extension that it passes over."""
    while True:
        with warnings.catch_warnings(action="ignore"):
            some = list(islice(lines, 50))  # LibreOffice may leave a million empty ones
        if not some:
            return
        yield from some


@contextmanager
def _reading(place: Place) -> Iterator[None]:
    try:
        yield
    except (Mistake, PlayaidError):
        raise
    except Exception as error:  # a damaged file fails in as many ways as the reader has layers
        raise _unreadable(place, str(error)) from None


def _unreadable(place: Place, reason: str) -> Mistake:
    hint = "Open it in your spreadsheet program and save it again, without a password."
    return Mistake("unreadable-file", f"This is not a workbook that can be read: {reason}.", hint, place)


def _too_large(place: Place) -> Mistake:
    message = f"This workbook has over {sheet_reader.MAX_FILLED:,} cells, or spreads over {sheet_reader.MAX_AREA:,}."
    hint = "Look for a stray cell far from the rest (Ctrl+End), or copy the table alone into a new workbook."
    return Mistake("limit", message, hint, place)


def cell_text(value: object, place: Place) -> Text:
    match value:
        case bool():
            return Text("yes" if value else "no", place)
        case int() | float():
            # Fifteen digits are all that a spreadsheet shows; beyond them lies 0.30000000000000004.
            return Stored(format(Decimal(f"{value:.15g}"), "f"), place)
        case date() if (value.year, value.month, value.day) < _GREGORIAN_REFORM:
            return Stored(_as_julian(value), place)
        case datetime() if value.time() == time():
            return Stored(value.date().isoformat(), place)
        case date():
            return Stored(value.isoformat(), place)
    return Text(tidy(str(value)).strip(), place)


def _as_julian(day: date) -> str:
    """As LibreOffice showed it to whoever typed it. The years are counted from March, so a leap day comes last."""
    years, rest = divmod(4 * (day.toordinal() + 307) + 3, 1461)
    month, days = divmod(5 * (rest // 4) + 2, 153)
    return f"{years + (month > 9):04}-{(month + 2) % 12 + 1:02}-{days // 5 + 1:02}"
