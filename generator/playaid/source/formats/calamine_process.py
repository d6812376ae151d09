"""A program of its own: a workbook's bytes in, its cells' values out. It imports nothing of playaid, to start quickly.

calamine sets aside memory for every cell between the first and the last, and ends the whole process if there is not
enough. An XLS file of a few kilobytes can ask for 3 GiB, and no check can see that without reading it. So
calamine runs apart, and within a limit where the system has one.
"""

import io
import pickle
import sys
from contextlib import suppress

MAX_MEMORY = 700 * 2**20
MAX_AREA = 5_000_000  # of all sheets, each from A1 to its last filled cell
MAX_FILLED = 1_500_000
MAX_LETTERS = 40_000_000

Cells = dict[tuple[int, int], object]  # by row and column, from 0


def _read_sheets(data: bytes) -> dict[str, Cells]:
    """Raises MemoryError past a limit."""
    from python_calamine import CalamineWorkbook

    book, sheets = CalamineWorkbook.from_filelike(io.BytesIO(data)), dict[str, Cells]()
    area = filled = letters = 0
    for name in book.sheet_names:
        sheet = book.get_sheet_by_name(name)
        last_row, last_column = sheet.end or (0, 0)
        if (area := area + (last_row + 1) * (last_column + 1)) > MAX_AREA:
            raise MemoryError
        top, left = sheet.start or (0, 0)
        rows = enumerate(sheet.to_python(), top)
        sheets[name] = {(row, at): value for row, line in rows for at, value in enumerate(line, left) if value != ""}
        filled += len(sheets[name])
        letters += sum(len(value) for value in sheets[name].values() if isinstance(value, str))
        if filled > MAX_FILLED or letters > MAX_LETTERS:
            raise MemoryError
    return sheets


def _answer(data: bytes) -> dict[str, Cells] | str | None:
    """The sheets, or why they cannot be read, or None if they are too large."""
    if sys.platform != "win32":
        import resource

        with suppress(ValueError, OSError):  # macOS refuses it
            resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
            resource.setrlimit(resource.RLIMIT_AS, (MAX_MEMORY, MAX_MEMORY))
    try:
        return _read_sheets(data)
    except MemoryError:
        return None
    except BaseException as error:  # a panic in Rust is no Exception
        return None if "limit exceeded" in str(error) else str(error)  # calamine's own, which is far higher


if __name__ == "__main__":
    pickle.dump(_answer(sys.stdin.buffer.read()), sys.stdout.buffer)
