"""The formulas of an ODS file, which calamine does not give, with their references spelt as in Excel."""

import io
import re
from xml.etree.ElementTree import ParseError

from defusedxml import DefusedXmlException
from defusedxml.ElementTree import iterparse

from playaid.diagnostics import Mistake
from playaid.source.workbook_files import WorkbookFile

_TABLE = "{urn:oasis:names:tc:opendocument:xmlns:table:1.0}"
_REFERENCE = re.compile(r"\[\$?('(?:[^']|'')+'|[^.\]']*)\.([^\]]*)\]")


def ods_formulas(book: WorkbookFile) -> tuple[dict[str, dict[tuple[int, int], str]], dict[str, str]]:
    """Each sheet's formulas by row and column, and the defined names."""
    sheets: dict[str, dict[tuple[int, int], str]] = {}
    formulas: dict[tuple[int, int], str] = {}
    names: dict[str, str] = {}
    row = column = 0
    try:
        for _, element in iterparse(io.BytesIO(book.part("content.xml")), forbid_dtd=True):
            tag, said = element.tag.removeprefix(_TABLE), element.attrib
            if tag in ("table-cell", "covered-table-cell"):
                if formula := said.get(f"{_TABLE}formula"):
                    formulas[row, column] = _as_in_excel(formula.removeprefix("of:"))
                column += int(said.get(f"{_TABLE}number-columns-repeated", 1))
            elif tag == "table-row":
                row, column = row + int(said.get(f"{_TABLE}number-rows-repeated", 1)), 0
            elif tag == "table":
                sheets[said.get(f"{_TABLE}name", "")], formulas, row = formulas, {}, 0
            elif tag == "named-range":
                names[said.get(f"{_TABLE}name", "")] = _as_in_excel(f"[{said.get(f'{_TABLE}cell-range-address')}]")
            element.clear()
    except (ParseError, DefusedXmlException, ValueError) as error:
        hint = "Open it in your spreadsheet program and save it again."
        raise Mistake("unreadable-file", f"This workbook cannot be read: {error}.", hint, book.place) from None
    return sheets, names


def _as_in_excel(formula: str) -> str:
    formula = _REFERENCE.sub(lambda found: f"{found[1]}{'!' * bool(found[1])}{found[2].replace(':.', ':')}", formula)
    return formula.replace(";", ",")
