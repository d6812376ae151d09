"""Does to a ledger's journal what people do, in LibreOffice, and saves a copy after each.

It runs under the system's Python, which has LibreOffice's `uno`. Arguments: soffice, the ledger, a folder.
"""

import subprocess
import sys
import time
import uuid
from pathlib import Path

import uno
from com.sun.star.beans import PropertyValue
from com.sun.star.connection import NoConnectException
from com.sun.star.table import TableSortField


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


def connect(pipe):
    local = uno.getComponentContext()
    resolver = local.ServiceManager.createInstanceWithContext("com.sun.star.bridge.UnoUrlResolver", local)
    for _ in range(600):
        try:
            remote = resolver.resolve(f"uno:pipe,name={pipe};urp;StarOffice.ComponentContext")
            return remote.ServiceManager.createInstanceWithContext("com.sun.star.frame.Desktop", remote)
        except NoConnectException:
            time.sleep(0.2)
    raise TimeoutError("LibreOffice did not start")


def main(soffice, ledger, folder):
    pipe, profile = f"playaid{uuid.uuid4().hex}", (folder / "profile").as_uri()
    office = subprocess.Popen(
        [soffice, f"-env:UserInstallation={profile}", "--headless", f"--accept=pipe,name={pipe};urp"]
    )
    desktop = connect(pipe)
    try:
        for action in (cut_and_paste, copy_and_paste, sort, sort_whole_rows, delete_rows, insert_row, insert_column):
            book = desktop.loadComponentFromURL(
                ledger.as_uri(), "_blank", 0, (PropertyValue(Name="Hidden", Value=True),)
            )
            sheet = book.Sheets.getByName("Journal")
            sheet.unprotect("")
            action(sheet)
            as_xlsx = PropertyValue(Name="FilterName", Value="Calc MS Excel 2007 XML")
            book.storeToURL((folder / f"{action.__name__}.xlsx").as_uri(), (as_xlsx,))
            book.close(True)
    finally:
        desktop.terminate()
        office.wait(60)


if __name__ == "__main__":
    main(sys.argv[1], Path(sys.argv[2]), Path(sys.argv[3]))
