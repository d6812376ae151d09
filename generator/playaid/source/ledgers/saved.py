"""A workbook as a spreadsheet program saved it: what each cell shows, and what its formulas read."""

import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import cached_property
from pathlib import Path

from playaid.diagnostics import Place
from playaid.source.ledgers.opendocument import ods_formulas
from playaid.source.raw import Text
from playaid.source.workbook_files import WorkbookFile, cell_text

Position = tuple[int, int]  # row and column, from 0

BROKEN = "#REF!"  # what is left of a reference to something that has been deleted
_MANY_FORMULAS = 2000
_QUOTED = re.compile(r"""('(?:[^']|'')*'!)|"[^"]*\"""")
_SHEET = re.compile(r"'((?:[^']|'')+)'!|(?<![\w.#])([\w.]+)!")
_WORD = re.compile(r"(?<![\w.$])[^\W\d][\w.]*(?![\w.(!$])")


@dataclass(frozen=True)
class SavedSheet:
    name: str
    place: Place
    cells: dict[Position, Text]  # the filled ones
    formulas: dict[Position, str] | None  # None if the file's format does not tell
    unformatted: frozenset[Position] = frozenset()  # filled cells that lack the alignment which all of ours have
    names: dict[str, str] = field(default_factory=dict)  # the workbook's defined names, and what each stands for

    @cached_property
    def rows(self) -> dict[int, dict[int, Text]]:
        rows: dict[int, dict[int, Text]] = {}
        for (row, column), text in sorted(self.cells.items()):
            rows.setdefault(row, {})[column] = text
        return rows

    def is_typed(self, at: Position) -> bool:
        return at in self.cells and at not in (self.formulas or ())

    @cached_property
    def references(self) -> str:
        """Its formulas without their quoted texts, and what the names in them stand for."""
        formulas = list((self.formulas or {}).values())
        if len(formulas) > _MANY_FORMULAS:  # a table's, which differ down each column only by their rows
            cells = (self.formulas or {}).items()
            formulas = list({(at[1], its.encode().translate(None, b"0123456789")): its for at, its in cells}.values())
        text = _QUOTED.sub(lambda found: found[1] or "", "\n".join(formulas))
        return "\n".join([text, *(self.names[its] for its in set(_WORD.findall(text)) if its in self.names)])

    @cached_property
    def reads(self) -> frozenset[str]:
        """The names of the other sheets that its formulas read."""
        named = {quoted.replace("''", "'") or bare for quoted, bare in _SHEET.findall(self.references)}
        return frozenset(named - {self.name})


def sheet_of(reference: str) -> str:
    found = _SHEET.match(reference)
    return (found[1] or found[2]).replace("''", "'") if found else ""


def read_saved(book: WorkbookFile) -> list[SavedSheet]:
    filled = book.sheets()
    formulas: dict[str, dict[Position, str]] = {}
    unformatted: dict[str, set[Position]] = {}
    names: dict[str, str] = {}
    if "xl/workbook.xml" in book.parts:
        formulas, names = {name: {} for name in filled}, book.defined_names()
        for name, cell in book.xlsx_cells(results=False):
            at = cell.row - 1, cell.column - 1
            if cell.data_type in ("f", "e"):  # calamine reads an error as an empty cell
                formulas.setdefault(name, {})[at] = str(getattr(cell.value, "text", cell.value))
            elif cell.value is not None and cell.alignment.vertical != "center":
                unformatted.setdefault(name, set()).add(at)
    elif "content.xml" in book.parts:
        formulas, names = ods_formulas(book)
    sheets = []
    for name, values in filled.items():
        here = Place(f"{book.place.file} ({name})")
        cells = {(row, at): text for row, at, value in values if (text := cell_text(value, here.at(row + 1)))}
        # An export may drop all formulas or all formats, and then their absence tells nothing.
        its, bare = formulas.get(name) if any(formulas.values()) else None, frozenset(unformatted.get(name, ()))
        is_stripped = all(at in bare or at in (its or ()) for at in cells)
        sheets.append(SavedSheet(name, here, cells, its, frozenset() if is_stripped else bare, names))
    return sheets


def has_comments(book: WorkbookFile) -> bool:
    return any("comments" in name.lower() for name in book.parts) or b"<office:annotation" in book.part("content.xml")


def has_text_boxes(book: WorkbookFile) -> bool:
    drawings = (book.part(name) for name in book.parts if re.fullmatch(r"xl/drawings/[^/]+\.xml", name))
    return any(b"<a:t>" in drawing and b"<xdr:txBody" in drawing for drawing in drawings)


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
