"""Does to a ledger's journal what people do, in LibreOffice, and saves a copy after each.

It runs under the system's Python, which has LibreOffice's `uno`. Arguments: soffice, the ledger, a folder.
"""

import sys
from pathlib import Path

import uno
from com.sun.star.beans import PropertyValue
from com.sun.star.table import TableSortField
from office import desktop_of, saved_as


def cut_and_paste(sheet):
    sheet.moveRange(sheet.getCellRangeByName("B30").CellAddress, sheet.getCellRangeByName("B6:F6").RangeAddress)


def copy_and_paste(sheet):
    sheet.copyRange(sheet.getCellRangeByName("B30").CellAddress, sheet.getCellRangeByName("B6:F7").RangeAddress)


def sort(sheet, cells="B6:F20"):
    by_player = uno.Any("[]com.sun.star.table.TableSortField", (TableSortField(Field=2, IsAscending=True),))
    sheet.getCellRangeByName(cells).sort((PropertyValue(Name="SortFields", Value=by_player),))


def sort_whole_rows(sheet):
    sort(sheet, "B6:AZ20")


def delete_rows(sheet):
    sheet.Rows.removeByIndex(7, 1)
    sheet.Rows.removeByIndex(5, 1)


def insert_row(sheet):
    sheet.Rows.insertByIndex(7, 1)
    sheet.getCellRangeByName("B8:E8").setDataArray(((1, "Wins a battle", "Blue", "Red"),))


def insert_column(sheet):
    sheet.Columns.insertByIndex(3, 1)
    sheet.getCellRangeByName("D7").String = "a note"


def main(soffice, ledger, folder):
    with desktop_of(soffice, folder) as desktop:
        for action in (cut_and_paste, copy_and_paste, sort, sort_whole_rows, delete_rows, insert_row, insert_column):
            with saved_as(desktop, ledger, folder / f"{action.__name__}.xlsx") as book:
                action(book.Sheets.getByName("Journal"))


if __name__ == "__main__":
    main(sys.argv[1], Path(sys.argv[2]), Path(sys.argv[3]))
