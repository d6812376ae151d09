"""What is typed on a sheet that reads downwards: the settings, the values or a form."""

import re
from collections import Counter
from collections.abc import Iterable

from openpyxl.utils import column_index_from_string

from playaid.source.formats.grids import Grid
from playaid.source.formats.literals import is_a_no
from playaid.source.formats.raw import Text
from playaid.source.formats.spreadsheets import Position, address
from playaid.source.ledgers import format as marks
from playaid.source.ledgers.as_made import Made, heading_key
from playaid.source.ledgers.entries import UNDO, Entries, Losses, counted
from playaid.source.ledgers.saved import BROKEN, SavedSheet, sheet_of

_NO_TICKS = ","  # a list of nothing, where a blank would mean the rules' own
_TO_ID = marks.ID_COLUMN - marks.CELL_COLUMN


class LineSheet:
    """Each line has a label, a cell, a note and, further right, a hidden id."""

    def __init__(self, sheet: SavedSheet, made: Made) -> None:
        self.sheet, self._made = sheet, made
        self.placed: set[Position] = set()  # the cells that need no further word
        known, headed = {slot.id for slot in made.slots}, {its: slot.id for slot in made.slots for its in slot.headings}
        typed = {at: text for at, text in sheet.cells.items() if sheet.is_typed(at)}
        self._id_column = _commonest(at[1] for at, text in typed.items() if text in known and at[1] > marks.CELL_COLUMN)
        if self._id_column is None and made.texts is None and any(at[1] == marks.ID_COLUMN for at in typed):
            self._id_column = marks.ID_COLUMN  # today's rules may know none of its ids
        labels = {at: text for at, text in typed.items() if at[1] != self._id_column and heading_key(text) in headed}
        self._label_column = _commonest(column for _, column in labels)
        self._ids = {row: headed[heading_key(text)] for (row, at), text in labels.items() if at == self._label_column}
        if self._id_column is not None:
            ids = {row: str(text) for (row, at), text in typed.items() if at == self._id_column}
            ids = {row: id_ for row, id_ in ids.items() if id_ in known or made.texts is None}
            self._ids = {row: id_ for row, id_ in self._ids.items() if id_ not in ids.values()} | ids
        self._column = self._cell_column()
        self._given = self._given_by_id()

    def typed_rows(self) -> list[tuple[tuple[str, str], ...]]:
        """In a form in which two sheets can be compared."""
        return [((id_, text),) for id_, text in self._entered().items()]

    def read(self, entries: Entries, losses: Losses) -> None:
        sheet = self.sheet
        for row, id_ in self._ids.items():
            at = row, self._column
            self.placed.update([at] if id_[0] != marks.OF_THE_RULES else [])
            if id_[0] == marks.COMPUTED and sheet.tells_formulas and sheet.is_typed(at):
                text = sheet.cells[at]
                losses.leave(text.place, f"The formula of `{id_[1:]}` was overwritten with {text[:60]}.")
        if self._made.kind == "settings":
            self._check_lines(losses)
            if entered := self._entered():
                lines = tuple((Text(id_, text.place), text) for id_, text in entered.items())
                entries.grids["values"] = Grid(sheet.place, lines)
        elif self._entered():
            losses.leave(sheet.place, f"What was tried on the form “{sheet.name}” is not carried over.")

    def own_cells(self) -> set[Position]:
        """Where playaid's texts are not listed: what stands in the place of a help that the rules do not give."""
        bare = {slot.id for slot in self._made.slots if not slot.has_help} if self._made.texts is None else set()
        notes = ((row, self._column + 1) for row, id_ in self._ids.items() if id_ in bare)
        return set(filter(self.sheet.is_typed, notes))

    def _cell_column(self) -> int:
        """The one that the workbook's formulas read, if anything stands in it; else the one beside the labels."""
        sheet, typed = self.sheet, {row for row, id_ in self._ids.items() if marks.is_typed(id_)}
        named = (its.partition("!")[2] for its in sheet.names.values() if sheet_of(its) == sheet.name)
        read = re.findall(r"(?<![!:])\$([A-Z]{1,3})\$(\d{1,7})", " ".join([*sheet.formulas.values(), *named]))
        cells = {(int(row) - 1, column_index_from_string(letters) - 1) for letters, row in read}
        working = {column for row, column in sheet.formulas if (row, column) in cells}
        column = _commonest(at[1] for at in cells if at[0] in typed and at[1] not in (*working, self._label_column))
        if column is not None and column != self._id_column and any((row, column) in sheet.cells for row in typed):
            return column
        if self._label_column is not None:
            return self._label_column + 1
        return marks.CELL_COLUMN if self._id_column is None else self._id_column - _TO_ID

    def _given_by_id(self) -> dict[str, str]:
        made_at = {slot.position: slot.id for slot in self._made.typed if slot.position is not None} or self._ids
        return {made_at[row]: content for (row, _), content in self._made.given.items() if row in made_at}

    def _entered(self) -> dict[str, Text]:
        sheet, entered, ticks = self.sheet, dict[str, Text](), dict[str, list[str]]()
        for row, id_ in self._ids.items():
            text = sheet.entry((row, self._column))
            if id_.endswith(marks.TICK):
                label = sheet.cells.get((row, self._column - 1 if self._label_column is None else self._label_column))
                names = ticks.setdefault(id_, [])
                names += [label or "?"] if text and not is_a_no(text) else []
                if names or id_ in self._given:
                    entered[id_[:-1]] = Text("\n".join(names) or _NO_TICKS, sheet.place.at(row + 1))
            elif marks.is_typed(id_) and text and text != self._given.get(id_):
                entered[id_] = text
        return entered

    def _check_lines(self, losses: Losses) -> None:
        sheet, made, column = self.sheet, self._made, self._column
        lacking = Counter(slot.id for slot in made.typed) - Counter(self._ids.values())
        lost = [*sheet.references.split("\n"), *(its for its in sheet.names.values() if sheet_of(its) == sheet.name)]
        is_cut = any(f"TRIM({BROKEN})" in its or its.endswith(f"!{BROKEN}") for its in lost)
        if lacking and (made.texts is not None or self._id_column is None or is_cut or not self._ids):
            message = f"{counted(len(lacking), 'setting')} cannot be read: `{next(iter(lacking))}` has lost its line."
            losses.lose(sheet.place, message, UNDO)
            return
        edges = [its for its in (self._label_column, self._id_column) if its is not None]
        is_reshaped = any(its not in (column - 1, column + _TO_ID) for its in edges)
        unplaced = []
        for row, id_ in ((row, id_) for row, id_ in self._ids.items() if marks.is_typed(id_)):
            at, is_tick = (row, column), id_.endswith(marks.TICK)
            beside = filter(sheet.is_typed, ((row, its) for its in sheet.rows[row] if its not in (column, *edges)))
            is_blank = at not in sheet.cells or (is_reshaped and made.owns(sheet, at) and made.texts is not None)
            is_astray = any(not made.owns(sheet, its) and its[1] < column + _TO_ID for its in beside)
            is_gone = is_reshaped and column + _TO_ID > (self._id_column or 0)
            if is_cut or is_gone or sheet.is_unreadable(at) or (is_blank and (is_astray or is_reshaped)):
                unplaced.append(at)
            elif is_blank and id_ in self._given and not is_tick:
                message = f"`{id_}` has been left blank, so the workbook's own results may be wrong."
                losses.findings.warning("outside-ledger", sheet.place.at(row + 1), message, "playaid takes the rules'.")
        if unplaced:
            message = f"{counted(len(unplaced), 'setting')} cannot be read, such as that in {address(unplaced[0])}."
            remedy = "Each needs its value in the cell right beside its name, and no column deleted or moved."
            losses.lose(sheet.place.at(unplaced[0][0] + 1), message, remedy)
            self._ids = {row: id_ for row, id_ in self._ids.items() if (row, column) not in unplaced}


def _commonest(columns: Iterable[int]) -> int | None:
    return next((column for column, _ in Counter(columns).most_common(1)), None)
