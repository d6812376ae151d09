"""The marks that a workbook carries, shared by the code that writes it and the code that reads it back.

Each sheet has a hidden row that starts with its mark. On a table's sheet, that row also has each column's id; on a
form, a hidden column has each line's. A last, hidden sheet lists what the workbook was made with.
"""

import zlib

from playaid.base.spelling import identifier

FORMAT = 1
SAVE_FORMAT = 1  # of the file that the site's tools export
MARKS_SHEET = "playaid"  # its first line: this word, the format, and a formula that shows whether results are stored

# What the other lines on that sheet start with.
NAME = "name"  # then a table, a row's name as the workbook shows it, and that row's key
RULE = "rule"  # then a sheet's mark, and the row, column and content of a rule that users may change
GIVEN = "given"  # the same, for a cell to fill that was not left empty
# The first workbooks of this format lack the lines below.
DOCUMENT = "document"  # then its id
AMENDMENT = "amendment"  # then its id, the turn from which it holds, and its kind
RENAMED = "renamed"  # then a table, an old id and its new one
SHEET = "sheet"  # then a mark, and the name of its sheet
FIELD = "field"  # then a sheet's mark, and the position, id and heading of one of its columns or lines
TEXTS = "texts"  # then a sheet's mark, and a checksum for each text or number that playaid put on it

# What stands around an id, unless users type a single thing in that column. A list has ticks, or picks: a name each.
COMPUTED, OF_THE_RULES, TICK, PICK = "=", "#", ":", "+"
ROW_NAME, ROW_LABEL, ROW_INDEX, ROW_COUNTS = "=@row", "#@row", "#@index", "#@counts"

ID_ROW, HEADER_ROW = 3, 4  # counted from 0
CELL_COLUMN, ID_COLUMN = 2, 5  # on a form


def sheet_mark(kind: str, name: str = "") -> str:
    return f"{MARKS_SHEET}:{kind}:{name}"


def is_typed(id_: str) -> bool:
    return not id_.startswith((COMPUTED, OF_THE_RULES))


def checksum(text: str) -> str:
    """Of its letters and digits, which no program changes when it saves the file."""
    return f"{zlib.crc32(identifier(text).encode()):x}"


def field_mark(name: str, *, is_given: bool, is_typed_by_users: bool, is_tick: bool = False) -> str:
    if is_typed_by_users:
        return name + TICK * is_tick
    return (OF_THE_RULES if is_given else COMPUTED) + name
