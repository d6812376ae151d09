"""Work is counted only where it multiplies: each file that counts has a rule set that its count stops."""

import re
import sys
from collections import Counter
from pathlib import Path

import pytest

import playaid
from playaid.base.diagnostics import budget
from source.excesses import SHARE, TOO_MUCH_WORK, table

PACKAGE = Path(playaid.__file__).parent
STOPS = {
    # Reading
    "source/files.py": "paragraphs",
    "source/formats/markdown.py": "table cells",
    "source/formats/markdown_footnotes.py": "footnotes",
    "source/formats/spreadsheets.py": "workbooks",
    "source/formats/yaml_files.py": "repeated items",
    "pictures/bitmaps.py": "pixels",
    "pictures/svg_styles.py": "SVG variables",
    # Editions
    "source/amendments/conflicts.py": "rival options",
    "source/amendments/draft.py": "errata of one table",
    "source/definitions/tables.py": "tables from one",
    "rules/evaluation.py": "translations",
    # Formulas
    "formula/dice.py": "dice",
    "formula/evaluate.py": "each row with every other",
    "formula/operations.py": "lookups",
    "formula/typecheck.py": "unreadable formulas",
    "formula/types.py": "lists of lists",
    "rules/plain_results.py": "results of results",
    # Drawing
    "documents/cards/boxes.py": "boxes",
    "figures/drawing.py": "flow charts",
    "figures/geometry.py": "long lines",
    # Checking
    "base/diagnostics/findings.py": "warnings",
    "check/arithmetic.py": "sums",
    "check/sentences.py": "printed numbers",
    "check/typed_numbers.py": "values of one number",
}
EXPLAINING = "rules/explanation.py"


@pytest.fixture
def steps_by_file(monkeypatch):
    steps, spend = Counter(), budget.Budget.spend

    def noting(self, count, place=None):
        callers = [sys._getframe(1).f_code.co_filename, sys._getframe(2).f_code.co_filename]
        steps[next(its for its in callers if its != budget.__file__)] += count
        spend(self, count, place)

    monkeypatch.setattr(budget, "MAX_STEPS", int(budget.MAX_STEPS * SHARE))
    monkeypatch.setattr(budget.Budget, "spend", noting)
    return steps


def test_no_other_file_counts():
    counting = (its for its in PACKAGE.rglob("*.py") if re.search(r"budget\.spend\(", its.read_text(encoding="utf-8")))
    assert {its.relative_to(PACKAGE).as_posix() for its in counting} == {*STOPS, EXPLAINING}


@pytest.mark.parametrize("file", STOPS)
def test_its_count_is_most_of_some_work(rule_set, steps_by_file, file):
    assert [its.code for its in playaid.check_rules(rule_set(TOO_MUCH_WORK[STOPS[file]](SHARE)))] == ["limit"]
    assert steps_by_file.most_common(1)[0][0] == str(PACKAGE / file)


def test_explaining_counts_the_steps_that_it_keeps(rule_set, steps_by_file):
    with pytest.raises(playaid.PlayaidError, match="steps of work"):
        playaid.evaluate_formulas(rule_set(table(300)), ["sum(sum(a.n for a in t) for b in t)"])
    assert steps_by_file.most_common(1)[0][0] == str(PACKAGE / EXPLAINING)
