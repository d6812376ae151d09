"""Where a table's header and columns now stand on its sheet, by its hidden ids and its visible headings."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass

from playaid.source.ledgers import format as marks
from playaid.source.ledgers.saved import Made, SavedSheet, heading_key

_ROWS_SEARCHED = 60


@dataclass(frozen=True)
class Frame:
    id_row: int | None
    header_row: int | None
    ids: dict[int, str]  # by column
    doubtful: list[int]  # columns whose heading is that of one column, and whose hidden id that of another

    @property
    def top(self) -> int:
        """The rows of the table stand below this one."""
        return next(row for row in (self.header_row, self.id_row, marks.ID_ROW - 1) if row is not None)

    def column(self, id_: str) -> int | None:
        return next((at for at, its in self.ids.items() if its == id_), None)


def find_frame(sheet: SavedSheet, made: Made) -> Frame:
    known = {slot.id for slot in made.slots}
    id_row = _id_row(sheet, known)
    ids = {at: str(id_) for at, id_ in sheet.row(id_row).items()}
    ids = {at: id_ for at, id_ in ids.items() if not id_.startswith(marks.MARKS_SHEET + ":")}
    if made.texts is not None:  # else a note could pass for an id
        ids = {at: id_ for at, id_ in ids.items() if id_ in known or not marks.is_typed(id_)}
    header_row = _header_row(sheet, made, id_row, ids)
    meant: dict[str, list[str]] = {}
    for slot in made.slots:
        for heading in slot.headings:
            meant.setdefault(heading, []).append(slot.id)
    doubtful: dict[int, str] = {}
    lacking = Counter(slot.id for slot in made.slots) - Counter(ids.values())
    for at, heading in sheet.row(header_row).items():
        options = meant.get(heading_key(heading), [])
        if at not in ids and (id_ := next((its for its in options if lacking[its] > 0), None)):
            ids[at] = id_
            lacking[id_] -= 1
        elif at in ids and options and ids[at] not in options and any(map(marks.is_typed, [*options, ids[at]])):
            doubtful[at] = options[0]
    # Where headings are guessed from today's labels, one may have passed to another column since.
    is_sure = made.texts is not None or {ids[at] for at in doubtful} == set(doubtful.values())
    return Frame(id_row, header_row, ids, list(doubtful) if is_sure else [])


def likeness(sheet: SavedSheet, made: Made) -> float:
    """From 0 to 1: how well the ids or the headings of a sheet that has no mark are those of this one."""
    groups: dict[int, list[str]] = {}
    for (row, column), text in sheet.cells.items():
        if row < _ROWS_SEARCHED and sheet.is_typed((row, column)):
            groups.setdefault(row if made.kind == "table" else column, []).append(text)
    ids, headed = {slot.id for slot in made.slots}, [slot for slot in made.slots if slot.headings]
    best = 0.0
    for texts in groups.values():
        keys, its_ids = set(map(heading_key, texts)), {text for text in texts if not text.startswith("#")}
        shown, known = {id_ for id_ in ids if id_[0] != "#"}, sum(bool(slot.headings & keys) for slot in headed)
        best = max(best, len(its_ids & shown) / len(its_ids | shown | {""}), known / max(len(keys), len(headed)))
    return best


def has_working(sheet: SavedSheet, row: int, ids: dict[int, str]) -> bool:
    """Each row of a table has cells in its hidden columns. The header has one in these at most: the remarks'."""
    hidden = ((row, at) for at, id_ in ids.items() if id_ == marks.OF_THE_RULES or id_.startswith("#@"))
    return sum(at in sheet.cells or at in sheet.formulas for at in hidden) > 1


def _id_row(sheet: SavedSheet, known: set[str]) -> int | None:
    if mark := sheet.mark:
        return mark[0]
    signs = {marks.OF_THE_RULES, marks.ROW_INDEX, marks.ROW_LABEL, marks.ROW_NAME}
    signs |= {id_ for id_ in known if not marks.is_typed(id_)}
    return _best((row, sum(text in signs for text in cells.values()) - 1) for row, cells in sheet.rows.items())


def _header_row(sheet: SavedSheet, made: Made, id_row: int | None, ids: dict[int, str]) -> int | None:
    headings = {heading for slot in made.slots for heading in slot.headings}
    usual = marks.HEADER_ROW if id_row is None else id_row + 1
    rows = [row for row in sheet.rows if row != id_row and not has_working(sheet, row, ids)]
    scores = {row: len(headings & set(map(heading_key, sheet.rows[row].values()))) for row in rows}
    # A sheet's title may be the same word as its only heading.
    likely = (
        (row, scores[row])
        for row in sorted(rows, key=lambda row: abs(row - usual + 0.1))
        if 2 * scores[row] >= min(len(headings), len(sheet.rows[row])) and (scores[row] > 1 or row > (id_row or 0))
    )
    if (best := _best(likely)) is not None or id_row is None:
        return best
    below = next((row for row in sheet.rows if row > id_row), None)  # its headings may be in another language
    is_headed = below in scores and any(not marks.is_typed(ids.get(at, "?")) for at in sheet.rows[below])
    return below if is_headed else None


def _best(scores: Iterable[tuple[int, int]]) -> int | None:
    row, score = max(scores, key=lambda its: its[1], default=(0, 0))
    return row if score > 0 else None
