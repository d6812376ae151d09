"""What playaid asks of libraries beyond their manuals. Run these before raising a bound in pyproject.toml."""

import re
import zipfile

import pytest

from playaid import themes as sandbox
from playaid.base.diagnostics import Mistake
from playaid.rules.model import Theme
from playaid.themes import render

WORKBOOK = {
    "game.yaml": """
        title: T
        documents:
          w:
            kind: workbook
            sheets: [sales]
            charts: [{title: Gold, calculator: purse, show: gold, lines: good, along: turn, from: =1, to: =3}]
    """,
    "tables/goods.csv": "name,price\nSalt,2\nWool,3",
    "tables/sales.yaml": "blank_rows: 150\ncolumns: {good: goods, price: =good.price}",
    "calculators/purse.yaml": "inputs: {good: goods, turn: integer}\noutputs: {gold: =turn * 111}",
}


@pytest.fixture
def xml_of(rule_set, build):
    with zipfile.ZipFile(build(rule_set(WORKBOOK), "w")) as file:
        yield lambda start: "".join(file.read(name).decode() for name in file.namelist() if name.startswith(start))


def test_xlsxwriter_writes_cells_through_xml_number_element(xml_of):
    assert re.search(r'<c r="\w+"[^>]*><f t="shared" si="\d+"/><v>', xml_of("xl/worksheets/sheet"))


def test_xlsxwriter_fills_charts_through_get_range_data(xml_of):
    assert set(re.findall(r"<c:v>(\d{3})\b", xml_of("xl/charts/chart"))) == {"111", "222", "333"}


def test_xlsxwriter_calls_write_ignored_errors(xml_of):
    assert '<ignoredError sqref="A1:XFD1048576"' in xml_of("xl/worksheets/sheet")


def test_xlsxwriter_hides_a_name_by_the_last_item_in_defined_names(xml_of):
    assert set(re.findall(r'<definedName name="range\.\d+"([^>]*)>', xml_of("xl/workbook.xml"))) == {' hidden="1"'}


def rendered(template):
    return render(Theme(files=(("a.html", template),)), "a.html")


def test_jinja_loads_templates_through_compile(monkeypatch):
    monkeypatch.setattr(sandbox, "MAX_STEPS", 1000)
    with pytest.raises(Mistake, match="too much work"):
        rendered("{% for _ in range(1000) %}{% endfor %}")


@pytest.mark.parametrize("call", ["'{:9}'.format(1)", "'{a:9}'['format_map']({'a': 1})"])
def test_jinja_hands_out_format_only_through_wrap_str_format(call):
    with pytest.raises(Mistake, match="is unsafe"):
        rendered("{{ " + call + " }}")
