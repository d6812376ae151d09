"""A workbook as a spreadsheet program saved it: what each cell shows, what its formulas read, and its stamp."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property

from playaid.base.diagnostics import Place
from playaid.base.spelling import fold
from playaid.source.formats.spreadsheets import Position, Spreadsheet
from playaid.source.formats.yaml_files import Text

BROKEN = "#REF!"  # what is left of a reference to something that has been deleted
_MANY_FORMULAS = 2000
_QUOTED = re.compile(r"""('(?:[^']|'')*'!)|"[^"]*\"""")
_SHEET = re.compile(r"'((?:[^']|'')+)'!|(?<![\w.#])([\w.]+)!")
_WORD = re.compile(r"(?<![\w.$])[^\W\d][\w.]*(?![\w.(!$])")

_STAMP = re.compile(r".+ · [0-9a-f]{8}", re.DOTALL)
_TITLES = re.compile(r" · [^·:]{1,20}: (.+) · [0-9a-f]{8}$")
_COUNT_OF_ERRATA = re.compile(r"\d+ \S+")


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


def saved_sheets(book: Spreadsheet, place: Place) -> list[SavedSheet]:
    """An export may drop all formulas or all formats, and then their absence tells nothing."""
    has_formulas = any(sheet.formulas or sheet.failures for sheet in book.sheets.values())
    sheets = []
    for name, sheet in book.sheets.items():
        here = Place(f"{place.file} ({name})")
        cells, formulas = dict(sheet.texts(here)), sheet.failures | sheet.formulas  # an error counts as a formula
        typed = cells.keys() - formulas.keys()
        unformatted = frozenset(typed - sheet.centred if typed & sheet.centred else ())
        sheets.append(SavedSheet(name, here, cells, formulas if has_formulas else None, unformatted, book.names))
    return sheets


def stamp_in(description: str, sheets: list[SavedSheet]) -> str:
    """On the first sheet or, should that be gone, in the file's properties."""
    texts = [str(text) for sheet in sheets for (row, _), text in sheet.cells.items() if row < 10]
    return next((text for text in (*texts, description) if _STAMP.fullmatch(text)), "")


def amendments_in(stamp: str, ids_by_title: Mapping[str, str]) -> tuple[list[str], list[str]]:
    """The ids of those that it names, and the titles that are no longer known."""
    found = _TITLES.search(fold(stamp))
    rest, ids = f" + {found[1]} + " if found else "", []
    for title in sorted(ids_by_title, key=len, reverse=True):  # a title may itself hold a plus sign
        if (listed := f" + {fold(title)} + ") in rest:
            rest = rest.replace(listed, " + ")
            ids.append(ids_by_title[title])
    return ids, [title for title in rest.split(" + ") if title and not _COUNT_OF_ERRATA.fullmatch(title)]
