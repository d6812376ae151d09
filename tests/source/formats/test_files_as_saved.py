"""A file as people really save it gives the clean file's result, or a message that names the cause."""

import datetime
import html
import io
import unicodedata

import openpyxl
import pytest

from playaid import check_rules, evaluate_formulas
from playaid.base.diagnostics import Place
from playaid.content.model import plain
from playaid.importers.xml_files import read_xml
from support import OUTSIDE_DATA, SAMPLES, content_of, needs_outside_data, pdf_text, where, write

COLUMNS = "columns:\n  name: text\n  cost: {type: number, label: Coût, unit: pts}\n  mounted: boolean\n  since: date\n"
CLEAN = "name,cost,mounted,since\nLégère à pied,2.5,no,2026-03-01\nCœur de lion,1200,yes,2026-03-15\n"
FRENCH = "name;cost;mounted;since\nLégère à pied;2,5;non;01/03/2026\nCœur de lion;1 200;oui;15/03/2026\n"
ROWS = [["Légère à pied", "5/2", False, "2026-03-01"], ["Cœur de lion", "1200", True, "2026-03-15"]]


def workbook(rows):
    book, saved = openpyxl.Workbook(), io.BytesIO()
    for row in rows:
        book.active.append(row)
    book.save(saved)
    return saved.getvalue()


SAVED = {
    "clean.csv": CLEAN.encode(),
    "bom.csv": CLEAN.encode("utf-8-sig"),
    "windows.csv": FRENCH.replace("\n", "\r\n").encode("cp1252"),
    "unicode text.tsv": CLEAN.replace(",", "\t").encode("utf-16"),
    "old mac.csv": CLEAN.replace("\n", "\r").encode(),
    "decomposed.csv": unicodedata.normalize("NFD", CLEAN).encode(),
    "sep line.csv": f"sep=;\n{FRENCH}".encode(),
    "title and gaps.csv": ("Nos troupes;;;\n;;;\n" + FRENCH.replace("\n", "\n;;;\n")).encode(),
    "empty columns.csv": "".join(f";{line};;\n" for line in FRENCH.splitlines()).encode(),
    "headers.CSV": CLEAN.replace("name,cost,mounted", " NAME ,coût (pts),Mounted").encode(),
    "typed.csv": (
        'name, cost, mounted, since\nLégère à pied, 2½, , 1er mars 2026\nCœur de lion, "1,200", X, "March 15, 2026"'
    ).encode(),
    "book.xlsx": workbook(
        [
            ["Nos troupes"],
            [],
            ["Name", "Coût", "Mounted", "Since"],
            ["Légère à pied", 2.5, False, datetime.date(2026, 3, 1)],
            ["Cœur de lion", 1200, True, datetime.datetime(2026, 3, 15)],
        ]
    ),
}


@pytest.mark.parametrize("name", SAVED)
def test_a_table(rule_set, name):
    folder = rule_set({"tables/troops.yaml": COLUMNS, f"tables/troops.{name.rpartition('.')[2]}": SAVED[name]})
    assert evaluate_formulas(folder, ["show(troops)"]) == [ROWS]


@pytest.mark.parametrize("name", SAVED)
def test_a_filled_table(rule_set, tmp_path, name):
    folder = rule_set({"tables/troops.yaml": f"blank_rows: 5\n{COLUMNS}"})
    fill = write(tmp_path / "fill", {f"Troops.{name.rpartition('.')[2]}": SAVED[name]})
    assert evaluate_formulas(folder, ["show(troops)"], fill=fill) == [ROWS]


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_settings_in_any_encoding(rule_set, encoding):
    folder = rule_set({"game.yaml": "Title\xa0:\xa0Été\r\nvalues:\r\n  Devise: Écu d’or\r\n".encode(encoding)})
    assert evaluate_formulas(folder, ["devise"]) == ["Écu d’or"]


@pytest.mark.parametrize("name", ["⚔", "⚔⚔⚔", "斥浩喊昂"])
def test_a_few_signs_do_not_make_utf_8_pass_for_another_encoding(rule_set, name):
    folder = rule_set({"tables/t.csv": f"name,cost\n{name},5\nSpears,4\n"})
    assert evaluate_formulas(folder, ["show(t)"])[0][0][0] == name


@pytest.mark.parametrize("words", ["3→2", "5″", "½", "é", "≥ 4 ×2", "Ã©"])
def test_valid_utf_8_is_utf_8_in_every_kind_of_file(rule_set, words):
    files = {
        "game.yaml": f"title: T\nvalues:\n  motto: a {words}\n",
        "tables/t.csv": f"name,note\nSpears,a {words}\n",
        "rules.md": f"# Shooting\n\nStrength drops {words} in woods.\n",
        "translations/de.po": f'msgid "Shooting"\nmsgstr "a {words}"\n',
    }
    folder = rule_set(files)
    assert evaluate_formulas(folder, ["motto", 't["Spears"].note']) == [f"a {words}"] * 2
    printed = " ".join(plain(content_of(folder, language="de").body).split())
    assert f"a {words}Strength drops {words} in woods." in printed


@pytest.mark.parametrize(
    ("declared", "saved", "words"),
    [
        ("UTF-8", "utf-8", "3→2"),
        ("iso-8859-1", "utf-8", "3→2"),
        ("ISO-8859-2", "iso-8859-2", "Łuk"),
        ("UTF-16", "utf-16", "3→2"),
    ],
)
def test_so_it_is_in_xml_whatever_that_declares(rule_set, declared, saved, words):
    start = f'<?xml version="1.0" encoding="{declared}"?>'
    drawing = f'{start}<svg xmlns="http://www.w3.org/2000/svg"><text y="9">{words}</text></svg>'.encode(saved)
    (figure,) = content_of(rule_set({"r.md": "![](a.svg)", "a.svg": drawing})).body
    assert words in html.unescape(figure.image.data.decode())
    assert read_xml(f"{start}<roster>{words}</roster>".encode(saved), Place("r.ros")).text == words


def test_the_sample_that_was_misread_prints_its_arrow(build):
    assert "Strength drops 3→2 in woods." in pdf_text(build(SAMPLES / "imports" / "utf8-misread"))


@pytest.mark.parametrize("data", [b"", b"\xef\xbb\xbf"])
def test_an_empty_file_is_read_in_silence(rule_set, caplog, data):
    assert check_rules(rule_set({"a.md": data, "b.md": "# B\n"})) == []
    assert caplog.records == []


def test_results_of_a_die_say_nothing_of_decimals_in_another_column(rule_set):
    folder = rule_set({"tables/t.tsv": "name\tweight\thits\nSpears\t1.125\t1,2\nBows\t2\t3\n"})
    write(folder, {"tables/t.yaml": "columns: {name: text, weight: number, hits: number}"})
    assert evaluate_formulas(folder, ['t["Spears"].weight * 8']) == ["9"]


def test_a_stray_nul_costs_nothing(rule_set):
    folder = rule_set({"tables/t.csv": "name,note\nSpears\0,Steady from the front and weak on the flank\n"})
    assert evaluate_formulas(folder, ["[its.name for its in t]"]) == [["Spears"]]


def test_front_matter_may_have_spaces_after_its_lines(rule_set):
    assert plain(content_of(rule_set({"r.md": "---  \ntitle: A  \n---  \nGo.\n"})).body) == "Go."


def test_a_line_break_pasted_from_a_word_processor_is_a_space(rule_set):
    folder = rule_set({"game.yaml": "title: T\nvalues:\n  motto: Dieu\u2028le veut\n"})
    assert evaluate_formulas(folder, ["motto"]) == ["Dieu le veut"]


def test_yaml_does_not_retype_what_was_typed(rule_set):
    table = "columns: {name: text, odds: text}\nrows:\n- {name: no, odds: '3:1'}\n- {name: 1.10, odds: +1}\n"
    assert evaluate_formulas(rule_set({"tables/t.yaml": table}), ["show(t)"]) == [[["no", "3:1"], ["1.10", "+1"]]]


def test_excels_macintosh_csv_is_named(rule_set):
    (found,) = check_rules(rule_set({"tables/t.csv": "name\nLégère\n".encode("mac_roman")}))
    assert (found.code, "Macintosh" in found.hint) == ("unreadable-file", True)


@needs_outside_data
def test_real_cost_tables(rule_set):
    folder = rule_set({"tables/costs.csv": (OUTSIDE_DATA / "dbm" / "costs-3.4.csv").read_bytes()})
    assert check_rules(folder) == []
    assert evaluate_formulas(folder, ["len(costs)", "sum(c.cost for c in costs)"]) == ["112", "1291/2"]


@pytest.mark.parametrize("cell", ["#DIV/0!", "=1+1"])
def test_a_cell_with_no_result_is_not_a_blank(rule_set, cell):
    folder = rule_set({"tables/t.xlsx": workbook([["name", "cost"], ["a", 1], ["b", cell]])})
    assert where(check_rules(folder)) == [("bad-cell", "tables/t.xlsx:3")]
