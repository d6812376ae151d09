"""What calamine does not tell of a workbook, and what it cannot be trusted with."""

import struct

import pytest

from playaid import check_rules, evaluate_formulas
from playaid.base.diagnostics import Place
from playaid.source.formats.spreadsheets import read_spreadsheet
from playaid.source.formats.zip_files import unzip, zipped
from source.excesses import ods, workbook
from spreadsheets import libreoffice
from support import where, write

HERE = Place("t.xlsx")
FAILED = {"A1": "name", "B1": "cost", "A2": "a", "B2": 1, "A4": "b", "B4": "#DIV/0!"}


def respelt(cells, *changes):
    """The workbook with these bytes replaced, in the names of its parts and in the parts."""
    parts = unzip(workbook(cells), HERE)
    for old, new in changes:
        before = parts
        parts = {name.encode().replace(old, new).decode(): part.replace(old, new) for name, part in parts.items()}
        assert parts != before
    return zipped(parts)


SPELLINGS = {
    "strict": [
        (b"schemas.openxmlformats.org/spreadsheetml/2006/main", b"purl.oclc.org/ooxml/spreadsheetml/main"),
        (b"schemas.openxmlformats.org/officeDocument/2006/rel", b"purl.oclc.org/ooxml/officeDocument/rel"),
    ],
    "single quotes": [(b't="e"', b"t='e'")],
    "capitals": [(b"sheet1.xml", b"Sheet1.xml")],
    "cells that do not give their place": [(b' r="A4"', b""), (b' r="B4"', b"")],
}


@pytest.mark.parametrize("spelling", SPELLINGS)
def test_an_error_is_found_however_the_file_is_spelt(rule_set, spelling):
    (found,) = check_rules(rule_set({"tables/t.xlsx": respelt(FAILED, *SPELLINGS[spelling])}))
    assert (found.line, found.message) == (4, "The cell B4 holds #DIV/0!.")


def test_an_error_in_an_ods_file_has_its_cell(rule_set, tmp_path):
    saved = libreoffice(write(tmp_path, {"t.xlsx": workbook(FAILED | {"B4": "=1/0"})}) / "t.xlsx", "ods")
    (found,) = check_rules(rule_set({"tables/t.ods": saved.read_bytes()}))
    assert (found.line, found.message) == (4, "The cell B4 holds #DIV/0!.")


def test_an_error_beyond_the_last_column_is_no_part_of_the_table(rule_set):
    result = 'xmlns:c="urn:org:documentfoundation:names:experimental:calc:xmlns:calcext:1.0" c:value-type="error"'
    cells = '<table:table-cell office:value-type="float" office:value="1"/>'
    cells += f'<table:table-cell table:number-columns-repeated="20000"/><table:table-cell {result}/>'
    folder = rule_set({"tables/t.ods": ods(f"<table:table-row>{cells}</table:table-row>")})
    assert list(check_rules(folder)) == []


def test_a_formula_may_give_an_empty_text(rule_set):
    data = respelt({"A1": "name", "B1": "note", "A2": "a", "B2": '=""'}, (b'r="B2"', b'r="B2" t="str"'))
    assert evaluate_formulas(rule_set({"tables/t.xlsx": data}), ["len(t)"]) == ["1"]


def test_each_cell_has_its_own_spelling_of_a_shared_formula():
    first, second = b'<f t="shared" ref="B1:B2" si="0">A1+$A$1</f>', b'<f t="shared" si="0"/>'
    data = respelt({"B1": "=1", "B2": "=2"}, (b"<f>1</f>", first), (b"<f>2</f>", second))
    (sheet,) = read_spreadsheet(data, HERE, is_ledger=True).sheets.values()
    assert sheet.formulas == {(0, 1): "=A1+$A$1", (1, 1): "=A2+$A$1"}


def test_a_sheet_that_is_cut_short_is_refused(rule_set):
    folder = rule_set({"tables/t.xlsx": respelt({"A1": "name"}, (b"</worksheet>", b""))})
    assert where(check_rules(folder)) == [("unreadable-file", "tables/t.xlsx:1")]


def test_a_far_cell_in_an_xls_file_ends_only_the_reader(rule_set, tmp_path):
    saved = libreoffice(write(tmp_path, {"t.xlsx": workbook({"A1": "name", "B2": 0.123})}) / "t.xlsx", "xls")
    near, far = (struct.pack("<4H", 0x203, 14, *at) for at in ((1, 1), (65535, 1500)))  # a number's row and column
    folder = rule_set({"tables/t.xls": saved.read_bytes().replace(near, far)})
    assert where(check_rules(folder)) == [("limit", "tables/t.xls:1")]


def test_a_row_of_endless_empty_cells_is_refused(rule_set):
    data = respelt({"A1": "name", "A2": "a"}, (b'<row r="2">', b'<row r="2">' + b"<x/>" * 500_001))
    (found,) = check_rules(rule_set({"tables/t.xlsx": data}))
    assert "more cells than a sheet has columns" in found.message
