"""Each way of saving a table, in each kind of file, through each door, gives the clean table."""

import csv
import datetime
import io
import json
import unicodedata
from dataclasses import dataclass, replace

import openpyxl
import pytest

from playaid import check_rules, evaluate_formulas
from playaid.build.editions import Editions
from playaid.check.sentences import paragraphs
from playaid.source.locations import Location
from source.excesses import ods
from spreadsheets import libreoffice
from support import where, write

COLUMNS = "columns:\n  name: text\n  cost: {type: number, label: Coût}\n  mounted: boolean\n  since: date\n"
HEADER = ["name", "cost", "mounted", "since"]
CLEAN = [["Légère à pied", "2.5", "no", "2026-03-01"], ["Cœur de lion", "1200", "yes", "2026-03-15"]]
ROWS = [["Légère à pied", "5/2", False, "2026-03-01"], ["Cœur de lion", "1200", True, "2026-03-15"]]


def typed(column, *cells):
    at = HEADER.index(column)
    return [HEADER, *([*row[:at], cell, *row[at + 1 :]] for row, cell in zip(CLEAN, cells, strict=True))]


# What is typed in the cells, which YAML can hold too.
CELLS = {
    "clean": [HEADER, *CLEAN],
    "decimal_comma": typed("cost", "2,5", "1200"),
    "thousands_space": typed("cost", "2,5", "1 200"),
    "thousands_no_break": typed("cost", "2,5", "1\xa0200"),
    "thousands_narrow": typed("cost", "2,5", "1\u202f200"),
    "thousands_comma": typed("cost", "2.5", "1,200"),
    "thousands_point": typed("cost", "2,5", "1.200,00"),
    "decomposed": typed("name", *(unicodedata.normalize("NFD", row[0]) for row in CLEAN)),
    "spaces_around": typed("cost", " 2.5", "1200\xa0"),
    "header_case": [["NAME", "Cost ", "MOUNTED", "Since"], *CLEAN],
    "oui": typed("mounted", "Non", "OUI"),
    "x": typed("mounted", "", "x"),
    "vrai": typed("mounted", "FAUX", "VRAI"),
    "french_dates": typed("since", "01/03/2026", "15/03/2026"),
    "short_dates": typed("since", "1.3.26", "15.3.26"),
    "french_months": typed("since", "1er mars 2026", "dimanche 15 mars 2026"),
}
GRIDS = CELLS | {
    "title": [["Nos troupes, en 1200"], [], HEADER, *CLEAN],
    "empty_rows": [[""] * 4, HEADER, [], CLEAN[0], [" "] * 4, CLEAN[1], [""] * 4],
    "empty_columns": [["", *row[:2], "", *row[2:], "", ""] for row in (HEADER, *CLEAN)],
}
SHEETS = GRIDS | {
    "stored": [
        HEADER,
        [CLEAN[0][0], 2.5, False, datetime.date(2026, 3, 1)],
        [CLEAN[1][0], 1200, True, datetime.datetime(2026, 3, 15)],
    ]
}


@dataclass(frozen=True)
class Saving:
    delimiter: str = ","
    encoding: str = "utf-8"
    line_end: str = "\n"
    start: str = ""

    def text(self, lines):
        out = io.StringIO()
        csv.writer(out, delimiter=self.delimiter, lineterminator=self.line_end).writerows(lines)
        return (self.start + out.getvalue()).encode(self.encoding)


ENCODINGS = {
    "utf8": Saving(),
    "bom": Saving(encoding="utf-8-sig"),
    "windows": Saving(encoding="cp1252", line_end="\r\n"),
    "utf16": Saving(encoding="utf-16-le", start="\ufeff", line_end="\r\n"),
    "utf16_big": Saving(encoding="utf-16-be", start="\ufeff"),
    "old_mac_lines": Saving(line_end="\r"),
}
DELIMITERS = {"commas": ",", "semicolons": ";", "tabs": "\t"}


def text_files(delimiter):
    files = {name: Saving(delimiter).text(lines) for name, lines in GRIDS.items()}
    french = CELLS["thousands_no_break"]
    files |= {name: replace(saving, delimiter=delimiter).text(french) for name, saving in ENCODINGS.items()}
    files["sep"] = Saving(delimiter, start=f"sep={delimiter}\n").text(french)
    return files | {"sep_bom": Saving(delimiter, "utf-8-sig", "\r\n", f"sep={delimiter}\r\n").text(french)}


@pytest.fixture(scope="module")
def workbook(tmp_path_factory):
    """A sheet for each spelling: a file's table is the sheet of its name."""
    book, path = openpyxl.Workbook(), tmp_path_factory.mktemp("saved") / "book.xlsx"
    for name, lines in SHEETS.items():
        sheet = book.create_sheet(name)
        for line in lines:
            sheet.append(line)
    book.save(path)
    return path


@pytest.fixture(scope="module", params=["csv commas", "csv semicolons", "csv tabs", "tsv tabs", "xlsx", "xls", "ods"])
def saved(request, workbook):
    suffix, _, delimiter = request.param.partition(" ")
    if delimiter:
        return {f"{name}.{suffix}": data for name, data in text_files(DELIMITERS[delimiter]).items()}
    data = (workbook if suffix == "xlsx" else libreoffice(workbook, suffix)).read_bytes()
    return {f"{name}.{suffix}": data for name in SHEETS}


def tables(files):
    return [name.partition(".")[0] for name in files]


def results(folder, names, formula, **options):
    return dict(zip(names, evaluate_formulas(folder, map(formula.format, names), **options), strict=True))


def test_declared_columns(rule_set, saved):
    files = {f"{name}.yaml": COLUMNS for name in tables(saved)} | saved
    folder = rule_set({f"tables/{name}": content for name, content in files.items()})
    assert results(folder, tables(saved), "show({})") == dict.fromkeys(tables(saved), ROWS)


def test_undeclared_columns(rule_set, saved):
    """They are numbers or text, so ticks and dates print as they were typed."""
    folder = rule_set({f"tables/{name}": content for name, content in saved.items()})
    found = results(folder, tables(saved), '[f"{{r.name}}: {{r.cost * 2}}" for r in {} if r.cost > 0]')
    assert found == {name: ["Légère à pied: 5", "Cœur de lion: 2400"] for name in tables(saved)}


def test_filled_tables(rule_set, tmp_path, saved):
    folder = rule_set({f"tables/{name}.yaml": f"blank_rows: 5\n{COLUMNS}" for name in tables(saved)})
    fill = write(tmp_path / "fill", {name.upper(): data for name, data in saved.items()})
    assert results(folder, tables(saved), "show({})", fill=fill) == dict.fromkeys(tables(saved), ROWS)


def yaml_rows(lines):
    rows = (json.dumps(dict(zip(lines[0], line, strict=True)), ensure_ascii=False) for line in lines[1:])
    return "rows:\n" + "".join(f"  - {row}\n" for row in rows)


def encoded(text, saving):
    return (saving.start + text.replace("\n", saving.line_end)).encode(saving.encoding)


@pytest.mark.parametrize("columns", [COLUMNS, ""], ids=["declared", "undeclared"])
def test_rows_in_yaml(rule_set, columns):
    files = {name: (columns + yaml_rows(lines)).encode() for name, lines in CELLS.items()}
    files |= {name: encoded(columns + yaml_rows(CELLS["decimal_comma"]), its) for name, its in ENCODINGS.items()}
    folder = rule_set({f"tables/{name}.yaml": data for name, data in files.items()})
    formula, rows = ("show({})", ROWS) if columns else ('show({}, "name", "cost")', [row[:2] for row in ROWS])
    assert results(folder, list(files), formula) == dict.fromkeys(files, rows)


PROSE = """# Légère à pied

Cœur : {{ coût }} écus, voir [[legere-a-pied]].

| Unité | Coût |
|---|---|
| Épée | 2,5 |
"""
SAVED_PROSE = {name: encoded(PROSE, saving) for name, saving in ENCODINGS.items()} | {
    "decomposed": unicodedata.normalize("NFD", PROSE).encode()
}


@pytest.mark.parametrize("name", SAVED_PROSE)
def test_markdown(rule_set, name):
    folder = rule_set({"game.yaml": "title: T\nvalues:\n  coût: 12\n", "rules.md": SAVED_PROSE[name]})
    edition = Editions(Location(folder)).main
    assert [its.text for its in paragraphs(edition)] == [
        "Légère à pied",
        "Cœur : 12 écus, voir \ufffc.",
        *("Unité", "Coût", "Épée", "2,5"),
    ]
    assert check_rules(folder) == []


@pytest.mark.parametrize(
    ("language", "type_", "text", "cause"),
    [
        ("en", "date", "n\n01/03/2026\n", "could start with the day or with the month"),
        ("fr", "number", 'n,b\n"1,200",a\n', "could be a decimal, or a whole number"),
        ("fr", "integer", "n,b\n35.000,a\n", "could be a decimal, or a whole number"),
        ("fr", None, "n;b\n1.200;a\n", "could be a decimal, or a whole number"),
        ("en", None, 'n,b\n"1,2",a\n3,b\n', "could be a decimal or two numbers"),
        ("fr", None, "n;b\n1,2;a\n3,4;b\n", "could be a decimal or two numbers"),
    ],
)
def test_what_is_ambiguous_names_its_cause(rule_set, language, type_, text, cause):
    columns = {"tables/t.yaml": f"columns:\n  n: {type_}\n"} if type_ else {}
    (found,) = check_rules(
        rule_set({"game.yaml": f"title: T\nlanguage: {language}\n", "tables/t.csv": text, **columns})
    )
    assert (found.code, found.line, cause in found.message) == ("ambiguous-cell", 2, True)


@pytest.mark.parametrize(
    ("text", "cells"),
    [
        ('n,b\n"1,2",a\n', ["1,2"]),
        ('n,b\n"1,2",a\n"0,5",b\n', ["6/5", "1/2"]),
        ("n;b\n1,2;a\n", ["6/5"]),
    ],
)
def test_two_results_of_a_die_are_no_decimal(rule_set, text, cells):
    assert evaluate_formulas(rule_set({"tables/t.csv": text}), ["[r.n for r in t]"]) == [cells]


@pytest.mark.parametrize("language", ["en", "fr"])
@pytest.mark.parametrize("text", ["n,b\n1.200,a\n35.000,b\n", "n;b\n1,200;a\n35,000;b\n"])
def test_one_whole_number_shows_how_its_column_groups_thousands(rule_set, language, text):
    game = {"game.yaml": f"title: T\nlanguage: {language}\n", "tables/t.yaml": "columns: {n: integer}"}
    assert evaluate_formulas(rule_set(game | {"tables/t.csv": text}), ["[r.n for r in t]"]) == [["1200", "35000"]]


def test_an_error_saved_in_a_csv_file_is_told(rule_set):
    (found,) = check_rules(rule_set({"tables/t.csv": "name;cost\na;1\nb;#VALEUR!\n"}))
    assert (found.severity, found.code, found.line) == ("warning", "bad-cell", 3)


def test_undeclared_ticks_say_what_to_declare(rule_set):
    folder = rule_set({"tables/t.csv": "name,ok\na,oui\n", "rules.md": "{{ count(r for r in t if r.ok) }}"})
    assert ["declare its type: boolean" in found.hint for found in check_rules(folder)] == [True]


def test_an_error_in_an_ods_file_is_not_a_blank(rule_set):
    cell = '<table:table-cell office:value-type="string" office:string-value="{}" calcext:value-type="{}"'
    cell += ' xmlns:calcext="urn:org:documentfoundation:names:experimental:calc:xmlns:calcext:1.0"/>'
    rows = (f"<table:table-row>{cell.format(*its)}</table:table-row>" for its in (("cost", "string"), ("", "error")))
    folder = rule_set({"tables/t.ods": ods("".join(rows))})  # as LibreOffice saves =1/0
    assert where(check_rules(folder)) == [("bad-cell", "tables/t.ods:2")]


LEFTOVERS = ["~${}", ".~lock.{}#", "{}~", "{}.bak", "#{}#", ".{}.swp", "{}.swp", "._{}", "__MACOSX/{}", "Thumbs.db"]


def test_locks_and_backups_are_ignored_everywhere(rule_set, tmp_path):
    def beside(folder, *names):
        return {folder + leftover.format(name): b"\0\1" for leftover in LEFTOVERS for name in names}

    files = {
        "tables/t.yaml": "blank_rows: 5\ncolumns: {n: integer}\n",
        "amendments/a/game.yaml": "title: A\nkind: optional\n",
    }
    for layer in ("", "amendments/a/"):
        files |= beside(layer, "rules.md", "game.yaml", "t.csv") | beside(
            f"{layer}tables/", "t.xlsx", "t.csv", "t.yaml"
        )
        files |= beside(f"{layer}calculators/", "c.yaml") | beside(f"{layer}figures/", "f.yaml")
    files |= beside("theme/", "extra.css") | beside("theme/site/", "site.css") | beside("translations/", "fr.po")
    files |= beside("releases/", "1")
    files |= {f"amendments/{name}/game.yaml": b"\0" for name in ("a.bak", "a~", "#a#", "._a", "__MACOSX")}
    fill = write(tmp_path / "fill", {"t.csv": "n\n7\n", **beside("", "t.csv", "t.xlsx")})
    assert check_rules(rule_set(files), fill=fill) == []
    assert evaluate_formulas(tmp_path / "game", ["show(t)"], fill=fill) == [[["7"]]]
