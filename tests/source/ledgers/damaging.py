"""Damages a ledger in LibreOffice. Arguments: soffice, the ledger, and a JSON file of copies and steps."""

import json
import sys
from functools import partial
from pathlib import Path

from office import desktop_of, saved_as


def move(sheet, lines, whole, start, end):
    """Cut, and insert the cut cells, so that the line ends up at `end`."""
    target = end + (end > start)
    lines.insertByIndex(target, 1)
    source = start + (target <= start)
    sheet.moveRange(whole(target).getCellByPosition(0, 0).CellAddress, whole(source).RangeAddress)
    lines.removeByIndex(source, 1)


def used_part(sheet, thing, at):
    """A whole line has up to a million cells, and takes seconds to move."""
    return sheet.getCellRangeByPosition(*((0, at, 99, at) if thing == "row" else (at, 0, at, 99)))


def take(book, verb, thing, name, at, to):
    sheets, sheet = book.Sheets, book.Sheets.getByName(name)
    if thing == "sheet":
        {
            "copy": lambda: sheets.copyByName(name, to, at),
            "move": lambda: sheets.moveByName(name, at),
            "rename": lambda: sheet.setName(to),
            "delete": lambda: sheets.removeByName(name),
        }[verb]()
        return
    lines = sheet.Rows if thing == "row" else sheet.Columns
    if verb == "move":
        move(sheet, lines, partial(used_part, sheet, thing), at, to)
    else:
        (lines.insertByIndex if verb == "insert" else lines.removeByIndex)(at, 1)


def main(soffice, ledger, plan):
    with desktop_of(soffice, plan.parent) as desktop:
        for name, steps in json.loads(plan.read_text(encoding="utf-8")).items():
            with saved_as(desktop, ledger, plan.with_name(name)) as book:
                for step in steps:
                    take(book, *step)


if __name__ == "__main__":
    main(sys.argv[1], Path(sys.argv[2]), Path(sys.argv[3]))
