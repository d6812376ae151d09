"""Someone else's rule set is safe to check: it reads nothing outside its folder, and stops at the limits."""

import os

import pytest

from playaid import check_rules, evaluate_formulas
from playaid.diagnostics import findings, work
from playaid.source import files
from source.excesses import PAST_A_LIMIT, TITLE, TOO_MUCH_WORK, options, table, values, workbook
from support import GAMES, where, write

SHARE = 1 / 60  # of the true limit on work, so that these tests are quick


@pytest.fixture
def little_work(monkeypatch):
    monkeypatch.setattr(work, "MAX_STEPS", int(work.MAX_STEPS * SHARE))


def steps(folder, **options):
    check_rules(folder, **options)
    return work.current().spent


@pytest.mark.parametrize("name", PAST_A_LIMIT)
def test_past_a_limit_there_is_one_message(rule_set, name):
    assert [found.code for found in check_rules(rule_set(PAST_A_LIMIT[name]()))] == ["limit"]


@pytest.mark.parametrize("name", TOO_MUCH_WORK)
def test_too_much_work_is_one_message(rule_set, little_work, name):
    (found,) = check_rules(rule_set(TOO_MUCH_WORK[name](SHARE)))
    assert (found.code, "steps of work" in found.message) == ("limit", True)


def test_the_message_is_at_the_costly_formula(rule_set, little_work):
    folder = rule_set(table(900, "count(o for o in t if o.n + n > 9)"))
    assert where(check_rules(folder)) == [("limit", "tables/t.yaml:2")]
    assert check_rules(write(folder, table(50))) == []


def test_work_adds_up_over_editions(rule_set, little_work):
    folder = rule_set(table(100, "count(o for o in t if o.n + n > 9)"))
    assert check_rules(folder) == []
    assert [found.code for found in check_rules(write(folder, options(9)))] == ["limit"]


def test_the_count_repeats_and_leaves_room():
    first, second = steps(GAMES / "dbm-terrain"), steps(GAMES / "dbm-terrain")
    assert first == second < work.MAX_STEPS / 10


def test_each_entered_row_allows_more_work(rule_set, little_work, tmp_path):
    folder = rule_set({"tables/t.yaml": "blank_rows: 9\ncolumns:\n  n: integer\n  c: =sum(o.n for o in earlier)\n"})
    fill = write(tmp_path / "fill", {"t.csv": "n\n" + "1\n" * 6000})
    assert steps(folder, fill=fill) > work.MAX_STEPS
    assert evaluate_formulas(folder, ["t[6000].c"], fill=fill) == ["5999"]


def test_endless_mistakes_stop(rule_set, monkeypatch):
    monkeypatch.setattr(findings, "MAX_ERRORS", 20)
    found = check_rules(rule_set({"tables/t.yaml": "columns: {n: integer}", "tables/t.csv": "n\n" + "a\n" * 99}))
    assert [its.code for its in found] == ["bad-cell"] * 21 + ["limit"]


@pytest.mark.parametrize(("limit", "most"), [("MAX_TOTAL_BYTES", 1000), ("MAX_FILES", 5)])
def test_files_add_up_over_amendments(rule_set, monkeypatch, limit, most):
    monkeypatch.setattr(files, limit, most)
    assert check_rules(rule_set(options(2, "#" * 300))) == []
    assert [found.code for found in check_rules(rule_set(options(5, "#" * 300)))] == ["limit"]


def test_a_sheet_may_claim_any_size(rule_set):
    """Excel does, once a whole row and column have been formatted."""
    data = workbook(
        {"A1": "n", "A2": "=1+1"},
        lambda name, part: (
            part.replace(b'"A1:A2"', b'"A1:XFD1048576"').replace(b"<v />", b"<v>2</v>").replace(b"<v></v>", b"<v>2</v>")
        ),
    )
    assert evaluate_formulas(rule_set({"tables/t.xlsx": data}), ["show(t)"]) == [[["2"]]]


def test_a_far_cell_in_a_filled_workbook(rule_set, tmp_path):
    fill = write(tmp_path, {"ledger.xlsx": workbook({"A1": "name", "CV900000": 1})}) / "ledger.xlsx"
    assert [found.code for found in check_rules(rule_set(values()), fill=fill)] == ["limit"]


OUTSIDE = {
    "game.yaml": "title: SECRET\nkind: erratum\ndate: 2026-01-01\nvalues: {SECRET: 1}\n",
    "rules.md": "# SECRET {{ SECRET }}\n",
    "tables/t.csv": "SECRET,SECRET\n1,2\n",
    "tables/u.yaml": "SECRET: 1\n",
    "calculators/c.yaml": "SECRET: 1\n",
}
LINKS = [*OUTSIDE, "tables", "calculators"]


@pytest.mark.parametrize("layer", ["", "amendments/a/"])
@pytest.mark.parametrize("name", LINKS)
def test_no_link_leads_outside(rule_set, tmp_path, layer, name):
    folder, outside = rule_set({"amendments/a/game.yaml": f"{TITLE}kind: optional\n"}), write(tmp_path / "out", OUTSIDE)
    (link := folder / layer / name).parent.mkdir(exist_ok=True)
    link.unlink(missing_ok=True)
    link.symlink_to(outside / name)
    found = check_rules(folder)
    assert {its.code for its in found} == {"outside-folder"}
    assert "secret" not in str(found).lower()


@pytest.mark.parametrize(("link", "target"), [("amendments", "."), ("amendments/a", "out")])
def test_no_amendment_is_outside(rule_set, tmp_path, link, target):
    folder = rule_set({})
    write(tmp_path / "out", OUTSIDE)
    (folder / link).parent.mkdir(exist_ok=True)
    (folder / link).symlink_to(tmp_path / target)
    assert {found.code for found in check_rules(folder)} == {"outside-folder"}


@pytest.mark.parametrize("layer", ["", "amendments/a/"])
@pytest.mark.parametrize(
    "path", ["../out/rules.md", "..\\out\\rules.md", "../../../out/rules.md", "{out}/rules.md", "link/rules.md"]
)
def test_no_document_names_text_outside(rule_set, tmp_path, layer, path):
    outside = write(tmp_path / "out", OUTSIDE)
    documents = f"documents:\n  book:\n    kind: rulebook\n    text: '{path.format(out=outside)}'\n"
    folder = rule_set({f"{layer}game.yaml": TITLE + "kind: optional\n" * bool(layer) + documents})
    (folder / layer / "link").symlink_to(outside)
    found = check_rules(folder)
    assert [its.severity for its in found] == ["error"]
    assert "secret" not in str(found).lower()


def test_no_link_leads_to_gits_own_files(rule_set):
    folder = rule_set({".git/config": "password"})
    (folder / "rules.md").symlink_to(".git/config")
    assert where(check_rules(folder)) == [("outside-folder", "rules.md:1")]


def test_no_link_leads_out_of_a_fill_folder(rule_set, tmp_path):
    folder = rule_set({"tables/t.yaml": "blank_rows: 9\ncolumns: {secret: text}\n"})
    (fill := tmp_path / "fill").mkdir()
    (fill / "t.csv").symlink_to(write(tmp_path / "out", OUTSIDE) / "tables/t.csv")
    assert [found.code for found in check_rules(folder, fill=fill)] == ["outside-folder"]


def test_a_link_inside_is_followed_but_no_loop_or_pipe(rule_set):
    folder = rule_set({"parts/a.txt": "{{ nothing }}"})
    (folder / "a.md").symlink_to("parts/a.txt")
    (folder / "b.md").symlink_to("b.md")
    os.mkfifo(folder / "c.md")
    assert where(check_rules(folder)) == [
        ("unknown-name", "a.md:1"),
        ("unreadable-file", "b.md:1"),
        ("limit", "c.md:1"),
    ]
