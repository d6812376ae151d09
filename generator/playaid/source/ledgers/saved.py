"""A workbook as it was saved, and as its last, hidden sheet says that it was built."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cached_property

from playaid.base.diagnostics import Place
from playaid.base.spelling import fold, identifier
from playaid.rules.model import Rename
from playaid.source.amendments.draft import Draft
from playaid.source.definitions.records import is_entry
from playaid.source.formats.raw import Pairs, Text
from playaid.source.formats.sheets import Position, Spreadsheet
from playaid.source.ledgers import format as marks
from playaid.source.ledgers.entries import Applied, Entries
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


@dataclass(frozen=True)
class Slot:
    """A column of a table's sheet, or a line of a form."""

    id: str  # with its sign, as in the sheet's hidden cell
    headings: frozenset[str]  # as identifiers
    position: int | None = None
    has_help: bool = True


@dataclass
class Made:
    """One of playaid's sheets."""

    mark: str
    name: str = ""  # known if users type on it
    slots: list[Slot] = field(default_factory=list)
    texts: set[str] | None = None  # the checksums of playaid's own. None in a workbook that does not list them
    rules: dict[Position, str] = field(default_factory=dict)
    given: dict[Position, str] = field(default_factory=dict)
    row_names: list[str] = field(default_factory=list)  # of a table whose rows are the rules'

    @property
    def kind(self) -> str:
        return [*self.mark.split(":"), ""][1]

    @property
    def id(self) -> str:
        return [*self.mark.split(":", 2), "", ""][2]

    @property
    def typed(self) -> list[Slot]:
        return [slot for slot in self.slots if marks.is_typed(slot.id)]

    def owns(self, sheet: SavedSheet, at: Position) -> bool:
        """Whether playaid wrote what this cell holds."""
        return at not in sheet.unformatted if self.texts is None else marks.checksum(sheet.cells[at]) in self.texts


class AsMade(dict[str, Made]):
    """By mark."""

    lists_sheets = False

    def __missing__(self, mark: str) -> Made:
        self[mark] = Made(mark, texts=set() if self.lists_sheets else None)
        return self[mark]


def read_listing(listing: SavedSheet, entries: Entries) -> AsMade:
    """What concerns the whole workbook goes into `entries`."""
    made = AsMade()
    made.lists_sheets = any(cells.get(0) == marks.DOCUMENT for cells in listing.rows.values())
    for cells in listing.rows.values():
        kind, owner, first, second, third = (str(cells.get(column, "")) for column in range(5))
        position = int(first) if re.fullmatch(r"-?\d{1,7}", first) else None
        if kind == marks.NAME:
            entries.keys.setdefault(owner, {})[fold(first)] = second
            made[marks.sheet_mark("table", owner)].row_names.append(fold(first))
        elif kind in (marks.RULE, marks.GIVEN) and position is not None and re.fullmatch(r"\d{1,7}", second):
            (made[owner].rules if kind == marks.RULE else made[owner].given)[position, int(second)] = third
        elif kind == marks.SHEET:
            made[owner].name = first
        elif kind == marks.FIELD and second:
            made[owner].slots.append(Slot(second, _headings(third), position))
        elif kind == marks.TEXTS:
            made[owner].texts = {*(made[owner].texts or ()), *first.split()}
        elif kind == marks.AMENDMENT:
            entries.built_with.append(Applied(owner, second == "erratum", position))
        elif kind == marks.RENAMED:
            entries.renames.append(Rename(owner, first, second))
        elif kind == marks.DOCUMENT:
            entries.document = owner
    return made


def guess_from_rules(made: AsMade, draft: Draft) -> None:
    """For a workbook that does not list its columns and lines, today's rules are the best guide to them."""
    for name, table in draft.definitions.pairs("tables").definitions():
        columns = table.pairs("columns").copy()
        for id_, header in draft.records[name].headers.items():
            columns.setdefault(id_, Pairs(header.place, label=header))
        slots = made[marks.sheet_mark("table", name)].slots
        slots += _slots(columns, are_all_typed="blank_rows" in table)
        slots += [Slot(marks.ROW_INDEX, frozenset())] if "blank_rows" in table else []
    for slot in _slots(draft.definitions.pairs("values"), are_all_typed=False):
        made[marks.sheet_mark("settings" if marks.is_typed(slot.id) else "values")].slots.append(slot)
    for name, calculator in draft.definitions.pairs("calculators").definitions():
        slots = made[marks.sheet_mark("form", name)].slots
        slots += _slots(calculator.pairs("inputs"), are_all_typed=True)
        slots += _slots(calculator.pairs("outputs"), are_all_typed=False)


def heading_key(text: str) -> str:
    return identifier(text) or text


def _slots(fields: Pairs, *, are_all_typed: bool) -> Iterator[Slot]:
    for name, its in fields.definitions():
        is_given = "formula" not in its and not str(its.get("value")).startswith("=")
        is_typed = is_entry(its) or (is_given and are_all_typed)
        is_tick = isinstance(its.get("type"), list) or str(its.get("type")).startswith("[")
        id_ = marks.field_mark(name, is_given=is_given, is_typed_by_users=is_typed, is_tick=is_tick)
        label = str(its.get("label") or name)
        headings = _headings(label, f"{label} {its.get('unit', '')}", "nom" * (label == "name"))
        yield Slot(id_, frozenset() if is_tick else headings, has_help=is_tick or "help" in its)


def _headings(*texts: str) -> frozenset[str]:
    return frozenset(map(heading_key, filter(None, texts)))
