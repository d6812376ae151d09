"""XLSX, XLS and ODS files, read within limits.

`read_spreadsheet` takes three steps. It unpacks the file. calamine, which knows every format and the quirks of the
programs that write them, gives the values. An XML parser then adds what calamine does not tell: errors and formulas,
above all. An XLS file is not XML, and gives its values alone.
"""

import io
import pickle
import posixpath
import re
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from datetime import date, datetime, time
from decimal import Decimal
from pathlib import Path
from xml.etree.ElementTree import Element

from defusedxml.ElementTree import fromstring, iterparse
from openpyxl.formula.translate import Translator
from openpyxl.utils.cell import coordinate_to_tuple, get_column_letter
from openpyxl.utils.datetime import MAC_EPOCH, WINDOWS_EPOCH, from_excel

from playaid.base.diagnostics import Mistake, Place, budget
from playaid.source.files import tidy
from playaid.source.formats import calamine_process
from playaid.source.formats.raw import Stored, Text
from playaid.source.formats.zip_files import is_archive, unzip, zipped

Position = tuple[int, int]  # row and column, from 0

MAX_TAGS = 12_000_000

_MAX_TAGS_IN_A_ROW = 500_000  # a row is held whole
_GREGORIAN_REFORM = (1582, 10, 15)
_XLS_START = b"\xd0\xcf"
_ODS_TABLE = "{urn:oasis:names:tc:opendocument:xmlns:table:1.0}"
_ODS_RESULT_TYPE = "{urn:org:documentfoundation:names:experimental:calc:xmlns:calcext:1.0}value-type"
_ODS_REFERENCE = re.compile(r"\[\$?('(?:[^']|'')+'|[^.\]']*)\.([^\]]*)\]")


@dataclass
class Sheet:
    values: dict[Position, object] = field(default_factory=dict)  # of its filled cells, row by row
    failures: dict[Position, str] = field(default_factory=dict)  # an error, or "" for a formula with no stored result
    formulas: dict[Position, str] = field(default_factory=dict)  # spelt as in Excel, and read only from a ledger
    centred: set[Position] = field(default_factory=set)  # vertically, as playaid sets every cell that it writes

    def texts(self, place: Place) -> Iterator[tuple[Position, Text]]:
        """What its cells show, but for those that show only spaces."""
        return ((at, text) for at, value in self.values.items() if (text := _text(value, place.at(at[0] + 1))))

    def require_results(self, place: Place) -> None:
        """Or a cell that has failed would pass for a blank one."""
        for at, error in self.failures.items():
            message = f"The cell {address(at)} holds {error or 'a formula with no stored result'}."
            hint = "Open the workbook in your spreadsheet program, correct the cell, and save it."
            raise Mistake("bad-cell", message, hint, place.at(at[0] + 1))


@dataclass
class Spreadsheet:
    sheets: dict[str, Sheet]
    names: dict[str, str] = field(default_factory=dict)  # those that hold on every sheet, and what each stands for
    description: str = ""
    has_comments: bool = False
    has_text_boxes: bool = False


def read_spreadsheet(data: bytes, place: Place, *, is_ledger: bool = False) -> Spreadsheet:
    """A ledger is the user's own, so its size is not counted as work, and its formulas are worth their time."""
    parts = _unpack(data, place)
    tags = sum(part.count(b"<") for part in parts.values())  # which bounds the time and memory that parsing takes
    if tags > MAX_TAGS:
        raise _too_large(place)
    book = Spreadsheet(_read_values(zipped(parts) if parts else data, place))
    if not is_ledger:
        cells = sum(len(sheet.values) for sheet in book.sheets.values())
        budget.spend(budget.WORKBOOK + budget.CELL * tags + cells, place)
    parts = {_part_name(name): part for name, part in parts.items()}
    try:
        if "xl/workbook.xml" in parts:
            _add_from_xlsx(book, parts, with_formulas=is_ledger)
        elif "content.xml" in parts:
            _add_from_ods(book, parts, with_formulas=is_ledger)
    except Exception as error:  # a damaged file fails in as many ways as it has parts
        raise _unreadable(place, str(error)) from None
    return book


def address(at: Position) -> str:
    """Only a damaged file has a cell beyond the last column, XFD."""
    return f"{get_column_letter(at[1] + 1) if at[1] in range(2**14) else '?'}{at[0] + 1}"


def _unpack(data: bytes, place: Place) -> dict[str, bytes]:
    """An XLS file has no parts, though it may hold its theme as a zip file."""
    return unzip(data, place) if is_archive(data) and not data.startswith(_XLS_START) else {}


def _read_values(data: bytes, place: Place) -> dict[str, Sheet]:
    """In a process of its own, for the reason that `calamine_process` gives."""
    ended = subprocess.run([sys.executable, "-P", calamine_process.__file__], input=data, capture_output=True)
    answer = None if ended.returncode else pickle.loads(ended.stdout)  # only want of memory ends it early
    if answer is None:
        raise _too_large(place)
    if isinstance(answer, str):
        raise _unreadable(place, answer)
    return {name: Sheet(values) for name, values in answer.items()}


def _add_from_xlsx(book: Spreadsheet, parts: dict[str, bytes], *, with_formulas: bool) -> None:
    workbook = _tree(parts, "xl/workbook.xml")
    targets = {its.get("Id"): its.get("Target", "") for its in _tree(parts, "xl/_rels/workbook.xml.rels")}
    styles = enumerate(_tree(parts, "xl/styles.xml").iterfind("{*}cellXfs/{*}xf"))
    centred = {str(number) for number, style in styles if style.find("{*}alignment[@vertical='center']") is not None}
    is_from_1904 = any(its.get("date1904") in ("1", "true") for its in workbook.iterfind("{*}workbookPr"))
    for listed in workbook.iterfind("{*}sheets/{*}sheet"):
        said = {_bare(name): value for name, value in listed.items()}
        sheet, part = book.sheets.get(said["name"], Sheet()), _part_name(targets.get(said.get("id"), ""), "xl")
        shared: dict[str | None, Translator] = {}
        for at, cell in _xlsx_cells(parts[part]) if part in parts else ():
            inside = {_bare(its.tag): its for its in cell}
            formula, stored = inside.get("f"), (inside["v"].text if "v" in inside else None) or ""
            if cell.get("t") == "e" or (formula is not None and not stored and cell.get("t", "n") == "n"):
                sheet.failures[at] = stored
            if formula is not None and with_formulas:
                sheet.formulas[at] = _xlsx_formula(formula, at, shared)
            if cell.get("s", "0") in centred:
                sheet.centred.add(at)
            # LibreOffice stores a date before 1900 as a negative number, of which calamine keeps only the time.
            if stored.startswith("-") and isinstance(sheet.values.get(at), time):
                sheet.values[at] = from_excel(float(stored), MAC_EPOCH if is_from_1904 else WINDOWS_EPOCH)
    names = workbook.iterfind("{*}definedNames/{*}definedName")
    book.names = {its.get("name", ""): its.text or "" for its in names if "localSheetId" not in its.attrib}
    book.description = _tree(parts, "docprops/core.xml").findtext("{*}description", "")
    book.has_comments = any("comments" in name for name in parts)
    drawings = (_tree(parts, name) for name in parts if re.fullmatch(r"xl/drawings/[^/]+\.xml", name))
    book.has_text_boxes = any(drawing.find(".//{*}txBody//{*}t") is not None for drawing in drawings)


def _xlsx_cells(part: bytes) -> Iterator[tuple[Position, Element]]:
    """Those that hold anything. A row or a cell that does not give its place follows the one before."""
    row = 0
    for line in _elements(part, "row"):
        row, column = int(line.get("r", row + 1)), 0
        for cell in line:
            row, column = coordinate_to_tuple(cell.attrib["r"]) if "r" in cell.attrib else (row, column + 1)
            if len(cell):
                yield (row - 1, column - 1), cell


def _xlsx_formula(formula: Element, at: Position, shared: dict[str | None, Translator]) -> str:
    """Cells that share a formula give its number, and only the first spells it out."""
    text, number = f"={formula.text or ''}", formula.get("si")
    if formula.get("t") == "shared":
        if number in shared:
            return str(shared[number].translate_formula(address(at)))
        if formula.text:
            shared[number] = Translator(text, address(at))
    return text


def _add_from_ods(book: Spreadsheet, parts: dict[str, bytes], *, with_formulas: bool) -> None:
    failures, formulas, row = dict[Position, str](), dict[Position, str](), 0
    for element in _elements(parts["content.xml"], "table-row", "table", "named-range"):
        kind, name = _bare(element.tag), element.get(f"{_ODS_TABLE}name", "")
        if kind == "table-row":
            column = 0
            for cell in element:
                if cell.get(_ODS_RESULT_TYPE) == "error":
                    failures[row, column] = cell.findtext("{*}p") or "an error"
                if with_formulas and (formula := cell.get(f"{_ODS_TABLE}formula")):
                    formulas[row, column] = _as_in_excel(formula.removeprefix("of:"))
                book.has_comments |= any(_bare(its.tag) == "annotation" for its in cell)
                column += int(cell.get(f"{_ODS_TABLE}number-columns-repeated", 1))
            row += int(element.get(f"{_ODS_TABLE}number-rows-repeated", 1))
        elif kind == "table":
            sheet = book.sheets.get(name, Sheet())
            sheet.failures, sheet.formulas = failures, formulas
            failures, formulas, row = {}, {}, 0
        else:
            book.names[name] = _as_in_excel(f"[{element.get(f'{_ODS_TABLE}cell-range-address')}]")
    book.description = _tree(parts, "meta.xml").findtext(".//{*}description", "")


def _as_in_excel(formula: str) -> str:
    def reference(found: re.Match[str]) -> str:
        return f"{found[1]}{'!' * bool(found[1])}{found[2].replace(':.', ':')}"

    return _ODS_REFERENCE.sub(reference, formula).replace(";", ",")


def _part_name(path: str, folder: str = "") -> str:
    """Programs differ in their slashes and capitals."""
    return posixpath.join(folder, path.replace("\\", "/")).lstrip("/").lower()


def _tree(parts: dict[str, bytes], name: str) -> Element:
    return fromstring(parts[name], forbid_dtd=True) if parts.get(name) else Element("missing")


def _elements(part: bytes, *names: str) -> Iterator[Element]:
    """For a part that is too long to hold as a tree: each is given as it ends, and then emptied."""
    held = 0
    for _, element in iterparse(io.BytesIO(part), forbid_dtd=True):
        if _bare(element.tag) in names:
            yield element
            element.clear()
            held = 0
        elif (held := held + 1) > _MAX_TAGS_IN_A_ROW:
            raise ValueError("one of its rows has more cells than a sheet has columns")


def _bare(name: str) -> str:
    """Without its namespace, which is another in the files that Excel saves as Strict."""
    return name.rpartition("}")[2]


def _unreadable(place: Place, reason: str) -> Mistake:
    hint = "Open it in your spreadsheet program and save it again, without a password."
    return Mistake("unreadable-file", f"This is not a workbook that can be read: {reason}.", hint, place)


def _too_large(place: Place) -> Mistake:
    message = (
        f"This workbook has over {calamine_process.MAX_FILLED:,} cells, or spreads over {calamine_process.MAX_AREA:,}."
    )
    hint = "Look for a stray cell far from the rest (Ctrl+End), or copy the table alone into a new workbook."
    return Mistake("limit", message, hint, place)


def _text(value: object, place: Place) -> Text:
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


def add_results(book: Spreadsheet, data: bytes, place: Place) -> None:
    """For a ledger that a script has saved, which stores none. Where IronCalc cannot work them out, they stay blank."""
    import ironcalc

    sheets = list(book.sheets.values())
    with tempfile.TemporaryDirectory() as folder, suppress(ironcalc.WorkbookError):
        (path := Path(folder) / "saved.xlsx").write_bytes(zipped(_unpack(data, place)))
        model = ironcalc.load_from_xlsx(str(path), "en", "UTC", "en")
        for number, row, column in model.get_all_cells():
            at, sheet = (row - 1, column - 1), sheets[number]
            if not (at in sheet.values or at in sheet.formulas or at in sheet.failures):
                model.clear_cell_contents(number, row, column)  # IronCalc takes openpyxl's empty cells for zeros
        model.evaluate()
        for number, sheet in enumerate(sheets):
            results = ((at, model.get_cell_value(number, at[0] + 1, at[1] + 1)) for at in sheet.formulas)
            sheet.values |= {at: value for at, value in results if value not in (None, "")}
