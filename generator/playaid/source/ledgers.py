"""A filled workbook of playaid's own, read by its hidden marks and not by its labels."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import islice

from playaid.diagnostics import Findings, Mistake, Place
from playaid.rules import ledger_format as marks
from playaid.source.grids import Grid
from playaid.source.literals import is_a_no
from playaid.source.raw import Text
from playaid.source.saved_workbooks import Position, SavedSheet, has_comments, read_saved, with_results
from playaid.source.workbook_files import WorkbookFile
from playaid.spelling import fold

_MAX_PER_SHEET = 10  # cells that are reported one by one
BY_HAND = "Copy it into the new workbook by hand, if it is still wanted. The old one is left as it is."


@dataclass
class Entries:
    """What users have entered, and what their workbook made of it."""

    is_ledger: bool = False  # they come from one of playaid's workbooks
    grids: dict[str, Grid] = field(default_factory=dict)
    keys: dict[str, dict[str, str]] = field(default_factory=dict)  # by table, then by folded name
    results: dict[str, list[tuple[Text, dict[str, Text | None]]]] = field(
        default_factory=dict
    )  # by table, for each row


def read_ledger(data: bytes, place: Place, findings: Findings) -> Entries:
    book = WorkbookFile.of(data, place)
    sheets = read_saved(book)
    listing = next((sheet for sheet in sheets if sheet.cells.get((0, 0)) == marks.MARKS_SHEET), None)
    if listing is None:
        hint = "Give a workbook that `playaid build` made, or a folder of CSV files named after the entry tables."
        raise Mistake("bad-fill", "This workbook does not carry playaid's marks.", hint, place)
    if (version := listing.cells.get((0, 1))) != str(marks.FORMAT):
        message = f"This playaid reads workbooks of format {marks.FORMAT}, not {version}."
        raise Mistake("bad-fill", message, "Install a newer playaid.", place)
    reader = _Reader(listing, findings)
    for sheet in sheets if listing.cells.get((0, 2)) == "2" else with_results(sheets, book.data):
        if sheet.name != listing.name:
            reader.read(sheet)
    if has_comments(book):
        findings.warning("not-carried", place, "The comments on this workbook's cells are not carried over.", BY_HAND)
    return reader.entries


class _Reader:
    def __init__(self, listing: SavedSheet, findings: Findings) -> None:
        self.entries, self._findings = Entries(is_ledger=True), findings
        self._as_made: dict[tuple[str, str], dict[Position, str]] = {}
        self._seen: set[str] = set()
        for row in sorted({row for row, _ in listing.cells}):
            kind, owner, first, second, content = (listing.cells.get((row, column), "") for column in range(5))
            if kind == marks.NAME:
                self.entries.keys.setdefault(owner, {})[fold(first)] = second
            elif kind in (marks.RULE, marks.GIVEN) and re.fullmatch(r"\d{1,7} \d{1,7}", f"{first} {second}"):
                self._as_made.setdefault((kind, owner), {})[int(first), int(second)] = content

    def read(self, sheet: SavedSheet) -> None:
        found = next(((at, text) for at, text in sheet.cells.items() if text.startswith(marks.MARKS_SHEET + ":")), None)
        if found is None or found[1] in self._seen:
            if sheet.cells or sheet.formulas:
                what = "is a copy of another" if found else "is not one of playaid's"
                self._lose(sheet.place, f"The sheet “{sheet.name}” {what}, and is not carried over.")
            return
        (id_row, _), mark = found
        _, kind, name = [*mark.split(":", 2), ""][:3]
        self._seen.update([mark] if kind != "other" else [])
        changed = [
            at for at, made in self._as_made.get((marks.RULE, mark), {}).items() if sheet.cells.get(at, "") != made
        ]
        for row, column in changed[:_MAX_PER_SHEET]:
            made, now = self._as_made[marks.RULE, mark][row, column], sheet.cells.get((row, column), "nothing")
            message = f"A rule was changed here from {made or 'nothing'} to {now}. That is not carried over."
            self._findings.warning("not-carried", sheet.place.at(row + 1), message, "Make it an amendment, to keep it.")
        given = self._as_made.get((marks.GIVEN, mark), {})
        if kind == "table":
            self._table(sheet, name, id_row, given)
        elif kind != "other":
            self._lines(sheet, kind, given)

    def _lose(self, place: Place, message: str) -> None:
        self._findings.warning("not-carried", place, message, BY_HAND)

    def _table(self, sheet: SavedSheet, name: str, id_row: int, given: dict[Position, str]) -> None:
        ids = {at: id_ for at, id_ in sheet.row(id_row).items() if not id_.startswith(marks.MARKS_SHEET + ":")}
        at_id, header = {str(id_): at for at, id_ in ids.items()}, id_row + 1
        rows = sorted({row for row, _ in (*sheet.cells, *(sheet.formulas or ())) if row > header})
        typed = {at: id_ for at, id_ in ids.items() if id_[0] not in (marks.COMPUTED, marks.OF_THE_RULES)}
        computed = {at: id_[1:] for at, id_ in ids.items() if id_[0] == marks.COMPUTED and id_ != marks.ROW_NAME}
        naming = next((at_id[id_] for id_ in (marks.ROW_NAME, "=name", marks.ROW_LABEL) if id_ in at_id), None)
        is_keyed = marks.ROW_INDEX not in at_id  # else users supply its rows
        columns = list(dict.fromkeys(id_.removesuffix(marks.TICK) for id_ in typed.values()))
        lines = [tuple(Text(id_, sheet.place.at(header + 1)) for id_ in (["@row"] * is_keyed + columns))]
        for row in rows:
            here, label = sheet.place.at(row + 1), sheet.cells.get((row, naming)) if naming is not None else None
            cells = dict(_typed_cells(sheet, row, header, typed, given if is_keyed else {}))
            if cells and (label or not is_keyed):
                lines.append(
                    (*([label] if label and is_keyed else []), *(cells.get(id_, Text("", here)) for id_ in columns))
                )
            if label and is_keyed:
                shown = {id_: sheet.cells.get((row, at)) for at, id_ in computed.items()}
                self.entries.results.setdefault(name, []).append((label, shown))
            if cells and not is_keyed and (row, at_id.get(marks.ROW_COUNTS, -1)) not in sheet.cells:
                self._left_out(here, "The workbook's own totals leave this row out: see its remarks.")
        if typed and (len(lines) > 1 or not is_keyed):
            self.entries.grids[name] = Grid(sheet.place, tuple(lines))
        index = at_id.get(marks.ROW_INDEX)
        numbered = [row for row in rows if index is None or (row, index) in sheet.cells]
        shifted = [row for row in numbered if index is not None and sheet.cells[row, index] != str(row - header)]
        if shifted:
            self._left_out(
                sheet.place.at(shifted[0]), "A row has been inserted here, so the workbook's totals may be wrong."
            )
        self._report_overwritten(sheet, numbered, computed, is_in_step=not shifted)
        self._report_own_cells(sheet, header, ids)

    def _left_out(self, place: Place, message: str) -> None:
        self._findings.warning(
            "outside-ledger", place, message, "playaid counts it all the same, and `build --fill` mends it."
        )

    def _report_overwritten(
        self, sheet: SavedSheet, rows: list[int], computed: dict[int, str], *, is_in_step: bool
    ) -> None:
        """An inserted row puts the formulas near it out of step, and then only a typed-over one can be told."""
        formulas = sheet.formulas or {}
        for column, name in computed.items() if formulas else ():
            shapes = {row: _shape(formulas.get((row, column), ""), row) for row in rows}
            usual = next(iter(Counter(filter(None, shapes.values())).most_common(1)), ("", 0))[0]
            odd = (row for row in rows if not shapes[row] or (is_in_step and shapes[row] != usual))
            for row in islice(odd, _MAX_PER_SHEET):
                if shown := formulas.get((row, column)) or sheet.cells.get((row, column)):
                    self._lose(sheet.place.at(row + 1), f"The formula of `{name}` was overwritten with {shown[:60]}.")

    def _report_own_cells(self, sheet: SavedSheet, header: int, ids: dict[int, Text]) -> None:
        contents = {**(sheet.formulas or {}), **sheet.cells}
        own = sorted((at for at in contents if at[0] >= header and at[1] not in ids), reverse=True)
        for column, row in {column: row for row, column in own}.items():
            self._lose(sheet.place.at(row + 1), f"“{contents[row, column][:40]}” stands in a column of your own.")

    def _lines(self, sheet: SavedSheet, kind: str, given: dict[Position, str]) -> None:
        """A form or the values: each line has a label, a cell and, further right, an id."""
        entered: dict[str, list[Text]] = {}
        for (row, column), id_ in sheet.cells.items():
            cell = row, marks.CELL_COLUMN
            if column != marks.ID_COLUMN or id_[0] == marks.OF_THE_RULES or not (text := sheet.cells.get(cell)):
                continue
            if id_[0] == marks.COMPUTED:
                if sheet.formulas is not None and cell not in sheet.formulas:
                    self._lose(text.place, f"The formula of `{id_[1:]}` was overwritten with {text[:60]}.")
            elif id_.endswith(marks.TICK):
                label = sheet.cells.get((row, marks.CELL_COLUMN - 1))
                entered.setdefault(id_[:-1], []).extend([label] if label and not is_a_no(text) else [])
            elif text != given.get(cell):
                entered[id_] = [text]
        entered = {id_: texts for id_, texts in entered.items() if texts}
        if kind == "settings" and entered:
            lines = [(Text(id_, texts[0].place), _joined(texts)) for id_, texts in entered.items()]
            self.entries.grids["values"] = Grid(sheet.place, tuple(lines))
        elif entered:
            self._lose(sheet.place, f"What was tried on the form “{sheet.name}” is not carried over.")


def _typed_cells(
    sheet: SavedSheet, row: int, header: int, typed: dict[int, Text], given: dict[Position, str]
) -> Iterator[tuple[str, Text]]:
    ticks: dict[str, list[Text]] = {}
    for column, id_ in typed.items():
        text = sheet.cells.get((row, column))
        if text and id_.endswith(marks.TICK) and not is_a_no(text):
            ticks.setdefault(id_[:-1], []).append(Text(sheet.cells.get((header, column), "?"), text.place))
        elif text and not id_.endswith(marks.TICK) and text != given.get((row, column)):
            yield id_, text
    yield from ((id_, _joined(names)) for id_, names in ticks.items())


def _joined(texts: list[Text]) -> Text:
    return texts[0] if len(texts) == 1 else Text("\n".join(texts), texts[0].place)


def _shape(formula: str, row: int) -> str:
    """The formula without the numbers of its own row and the one above, which is all that differs down a column."""
    return re.sub(r"(?<=[A-Z])\d{1,7}\b(?!\()", lambda found: str(int(found[0]) - row), formula)
