"""A workbook as a spreadsheet program saved it: what each cell shows, and what its formulas read."""

import re
from dataclasses import dataclass
from functools import cached_property

from playaid.base.diagnostics import Place
from playaid.source.formats.raw import Text
from playaid.source.formats.spreadsheets import Position, Spreadsheet
from playaid.source.ledgers.format import MARKS_SHEET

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
    formulas: dict[Position, str]
    tells_formulas: bool  # false where the file's format does not
    unformatted: frozenset[Position]  # filled cells that lack the alignment which all of ours have
    names: dict[str, str]  # the workbook's defined names, and what each stands for

    @cached_property
    def rows(self) -> dict[int, dict[int, Text]]:
        rows: dict[int, dict[int, Text]] = {}
        for (row, column), text in sorted(self.cells.items()):
            rows.setdefault(row, {})[column] = text
        return rows

    @cached_property
    def mark(self) -> tuple[int, int, str] | None:
        """Its row, its column and its text."""
        start = MARKS_SHEET + ":"
        return next(((*at, str(text)) for at, text in self.cells.items() if text.startswith(start)), None)

    def row(self, row: int | None) -> dict[int, Text]:
        return {} if row is None else self.rows.get(row, {})

    def entry(self, at: Position) -> Text | None:
        return None if self.is_unreadable(at) else self.cells.get(at)

    def is_unreadable(self, at: Position) -> bool:
        """A formula that a user has typed may have failed, or been saved without its result."""
        return at in self.formulas and self.cells.get(at, "" if '""' in self.formulas[at] else "#").startswith("#")

    def is_typed(self, at: Position) -> bool:
        return at in self.cells and at not in self.formulas

    @cached_property
    def references(self) -> str:
        """Its formulas without their quoted texts, and what the names in them stand for."""
        formulas = list(self.formulas.values())
        if len(formulas) > _MANY_FORMULAS:  # a table's, which differ down each column only by their rows
            cells = self.formulas.items()
            formulas = list({(at[1], its.encode().translate(None, b"0123456789")): its for at, its in cells}.values())
        text = _QUOTED.sub(lambda found: found[1] or "", "\n".join(formulas))
        return "\n".join([text, *(self.names[its] for its in set(_WORD.findall(text)) if its in self.names)])

    @cached_property
    def reads(self) -> frozenset[str]:
        """The names of the other sheets that its formulas read."""
        named = {quoted.replace("''", "'") or bare for quoted, bare in _SHEET.findall(self.references)}
        return frozenset(named - {self.name})


def saved_sheets(book: Spreadsheet, place: Place) -> list[SavedSheet]:
    """An export may drop all formulas or all formats, and then their absence tells nothing."""
    has_formulas = any(sheet.formulas or sheet.failures for sheet in book.sheets.values())
    sheets = []
    for name, sheet in book.sheets.items():
        here = Place(f"{place.file} ({name})")
        cells, formulas = dict(sheet.texts(here)), sheet.failures | sheet.formulas  # an error counts as a formula
        typed = cells.keys() - formulas.keys()
        unformatted = frozenset(typed - sheet.centred if typed & sheet.centred else ())
        sheets.append(SavedSheet(name, here, cells, formulas, has_formulas, unformatted, book.names))
    return sheets


def sheet_of(reference: str) -> str:
    found = _SHEET.match(reference)
    return (found[1] or found[2]).replace("''", "'") if found else ""
