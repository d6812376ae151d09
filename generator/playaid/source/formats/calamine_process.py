"""A program of its own: a workbook's bytes in, its cells' values out. It imports nothing of playaid, to start quickly.

calamine sets aside memory for every cell between the first and the last, and ends the whole process if there is not
enough. An XLS file of a few kilobytes can ask for 3 GiB, and no check can see that without reading it. So
calamine runs apart, and within a limit where the system has one.
"""

import io
import pickle
import re
import sys
from contextlib import suppress
from typing import Any

MAX_MEMORY = 700 * 2**20
MAX_AREA = 5_000_000  # of all sheets, each from A1 to its last filled cell
MAX_FILLED = 1_500_000
MAX_LETTERS = 40_000_000

LOCKED = "locked"
XLS_START = b"\xd0\xcf"

Sheets = dict[str, dict[str, Any]]  # by name, the fields of each `Sheet`


def is_percent_format(code: str) -> bool:
    """A sign in quotes, or after a backslash, is only printed: it does not multiply by 100."""
    return "%" in re.sub(r'"[^"]*"|\\.', "", code)


def _read_sheets(data: bytes) -> Sheets:
    """Raises MemoryError past a limit."""
    from python_calamine import CalamineWorkbook, SheetVisibleEnum

    book, sheets = CalamineWorkbook.from_filelike(io.BytesIO(data)), Sheets()
    area = filled = letters = 0
    for listed in book.sheets_metadata:
        sheet = book.get_sheet_by_name(listed.name)
        last_row, last_column = sheet.end or (0, 0)
        if (area := area + (last_row + 1) * (last_column + 1)) > MAX_AREA:
            raise MemoryError
        top, left = sheet.start or (0, 0)
        rows = enumerate(sheet.to_python(), top)
        values = {(row, at): value for row, line in rows for at, value in enumerate(line, left) if value != ""}
        sheets[listed.name] = {"values": values, "is_hidden": listed.visible != SheetVisibleEnum.Visible}
        filled += len(values)
        letters += sum(len(value) for value in values.values() if isinstance(value, str))
        if filled > MAX_FILLED or letters > MAX_LETTERS:
            raise MemoryError
    if data.startswith(XLS_START):
        try:
            _add_from_xls(sheets, data)
        except Exception:  # xlrd is stricter than calamine, whose values are still good
            for fields in sheets.values():
                fields["unread"] = "errors, merged cells, comments and pictures"
    return sheets


def _add_from_xls(sheets: Sheets, data: bytes) -> None:
    """calamine gives an error as a blank."""
    import xlrd

    book = xlrd.open_workbook(file_contents=data, formatting_info=True, ragged_rows=True, logfile=io.StringIO())
    codes = {key: its.format_str or "" for key, its in book.format_map.items()}
    percents = {at for at, style in enumerate(book.xf_list) if is_percent_format(codes.get(style.format_key, ""))}
    has_pictures = b"\x89PNG\r\n" in data or b"\xff\xd8\xff\xe0" in data
    for sheet in book.sheets():
        cells = [
            ((row, at), cell) for row in range(sheet.nrows) for at, cell in enumerate(sheet.row(row)) if cell.ctype
        ]
        sheets.get(sheet.name, {}).update(
            failures={
                at: xlrd.error_text_from_code.get(cell.value, "an error")
                for at, cell in cells
                if cell.ctype == xlrd.XL_CELL_ERROR
            },
            percents={at for at, cell in cells if cell.xf_index in percents},
            merges=[(range(top, bottom), range(left, right)) for top, bottom, left, right in sheet.merged_cells],
            hidden_rows=[range(at, at + 1) for at, row in sheet.rowinfo_map.items() if row.hidden],
            hidden_columns=[range(at, at + 1) for at, column in sheet.colinfo_map.items() if column.hidden],
            comments={at: note.text for at, note in sheet.cell_note_map.items()},
            links={(its.frowx, its.fcolx): its.url_or_path for its in sheet.hyperlink_list if its.type == "url"},
            unread="pictures" if has_pictures else "",
        )


def _is_a_locked_xls(data: bytes) -> bool:
    """calamine only says that it knows no such format."""
    import xlrd

    try:
        xlrd.open_workbook(file_contents=data, on_demand=True, logfile=io.StringIO())
    except Exception as error:
        return "encrypted" in str(error)
    return False


def _answer(data: bytes) -> Sheets | str | None:
    """The sheets, or why they cannot be read, or None if they are too large."""
    from python_calamine import PasswordError

    if sys.platform != "win32":
        import resource

        with suppress(ValueError, OSError):  # macOS refuses it
            resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
            resource.setrlimit(resource.RLIMIT_AS, (MAX_MEMORY, MAX_MEMORY))
    try:
        return _read_sheets(data)
    except MemoryError:
        return None
    except PasswordError:
        return LOCKED
    except BaseException as error:  # a panic in Rust is no Exception
        if "limit exceeded" in str(error):  # calamine's own, which is far higher
            return None
        return LOCKED if data.startswith(XLS_START) and _is_a_locked_xls(data) else str(error)


if __name__ == "__main__":
    pickle.dump(_answer(sys.stdin.buffer.read()), sys.stdout.buffer)
