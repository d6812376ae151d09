"""Any size of paper, wherever one is asked for."""

import openpyxl
import pytest
from typer.testing import CliRunner

import playaid
from cutting import deck, near, sheets
from playaid.base.paper import MM, paper_size, read_paper
from playaid.cli.main import app

RULER = "  ruler: {kind: rulers, length: 60, unit: cm}\n"


@pytest.mark.parametrize(
    ("typed", "size"),
    [
        ("A3", (297, 420)),
        (" Legal", (215.9, 355.6)),
        ("170 x 240 mm", (170, 240)),
        ("17,5cm×24 CM", (175, 240)),
        ("6x9in", (152.4, 228.6)),
        ('6" x 9"', (152.4, 228.6)),
        ("240x170", (240, 170)),
        ([170, 240.5], (170, 240.5)),
        (["6in", "9 in"], (152.4, 228.6)),
    ],
)
def test_spellings(typed, size):
    assert [side / MM for side in paper_size(read_paper(typed))] == pytest.approx(size)


@pytest.mark.parametrize(
    ("setting", "size"), [("a5", (148, 210)), ("[170, 240]", (170, 240)), ("tabloid", (279.4, 431.8))]
)
def test_every_kind_of_piece_prints_on_the_rule_sets_paper(rule_set, tmp_path, setting, size):
    files = deck("back: {heading: reverse}, calibration: yes", 5)
    files["game.yaml"] += f"  counters: {{kind: counters, table: troops}}\n{RULER}paper: {setting}\n"
    built = playaid.build_documents(rule_set(files), tmp_path / "out")
    assert (len(built.files), built.warnings) == (3, ())
    for sheet in (sheet for file in built.files for sheet in sheets(file)):
        assert sheet.size == near(size)
        assert all(0 < its.box.left < its.box.right < size[0] and 0 < its.box.bottom < size[1] for its in sheet.words)


def test_the_command_and_the_api_override_it(rule_set, build, tmp_path):
    folder = rule_set(deck("paper: a5"))
    assert sheets(build(folder, "deck", paper=(170, 240)))[0].size == near((170, 240))
    assert CliRunner().invoke(app, ["build", str(folder), "--out", str(tmp_path), "--paper", "6x9in"]).exit_code == 0
    assert sheets(tmp_path / "game" / "deck.pdf")[0].size == near((152.4, 228.6))


@pytest.mark.parametrize(("typed", "said"), [("a44", "170x240mm"), ("6x9", "from 100"), ("2000x200", "to 1200")])
def test_wrong_paper_is_refused_with_a_hint(rule_set, build, typed, said):
    folder = rule_set(deck())
    with pytest.raises(playaid.PlayaidError, match=said):
        build(folder, "deck", paper=typed)
    assert CliRunner().invoke(app, ["build", str(folder), "--paper", typed]).exit_code == 2
    (found,) = playaid.check_rules(rule_set(deck(top=f"paper: {typed}")))
    assert (found.line, said in found.hint) == (5, True)


def test_a_card_larger_than_the_paper_says_so(rule_set, build):
    with pytest.raises(playaid.PlayaidError, match="140 × 200 mm, and does not fit on paper of 148 × 210 mm"):
        build(rule_set(deck("size: [140, 200]")), "deck", paper="a5")


def test_the_calibration_sheet_needs_room(rule_set, build):
    with pytest.raises(playaid.PlayaidError, match="at least 145 mm"):
        build(rule_set(deck("back: yes, calibration: yes")), "deck", paper="105x148")


@pytest.mark.parametrize(("paper", "code"), [("a3", 8), ("legal", 5), ("6x9in", 11)])
def test_a_workbook_takes_the_nearest_paper_that_excel_knows(rule_set, build, paper, code):
    folder = rule_set({"game.yaml": "title: T\ndocuments: {book: {kind: workbook, sheets: t}}", "t.csv": "name\nA\n"})
    assert openpyxl.load_workbook(build(folder, "book", paper=paper)).active.page_setup.paperSize == code
