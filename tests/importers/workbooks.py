"""Workbooks made for a test."""

import io

import openpyxl
from PIL import Image

from spreadsheets import libreoffice
from support import write


def workbook(change=lambda book: None, /, **sheets):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for title, rows in sheets.items():
        sheet = book.create_sheet(title)
        for row in rows:
            sheet.append(row)
    change(book)
    book.save(data := io.BytesIO())
    return data.getvalue()


def merging(*areas):
    return lambda book: [book.worksheets[0].merge_cells(area) for area in areas]


def saved_as(suffix, data, folder):
    """XLS and ODS files are as LibreOffice saves them."""
    path = write(folder, {"club.xlsx": data}) / "club.xlsx"
    return path if suffix == "xlsx" else libreoffice(path, suffix)


def png(colour):
    Image.new("RGB", (40, 30), colour).save(data := io.BytesIO(), "PNG")
    return data.getvalue()
