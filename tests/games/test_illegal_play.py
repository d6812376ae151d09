"""A referee may overrule any rule, so any rows at all must post, in `eval` and in the workbook alike."""

import csv
import random
import shutil

import pytest

import playaid
from playaid.build.editions import Editions
from playaid.formula.types import Kind
from playaid.source.locations import Location
from support import GAMES, SAMPLES


def random_journal(game, fill, chance):
    evaluation = Editions(Location(GAMES / game), fill=fill).main
    columns = {name: its for name, its in evaluation.rules.tables["journal"].columns.items() if its.is_given}

    def cell(name, column):
        if column.optional and chance.random() < 0.2:
            return ""
        if column.type.kind is Kind.ROW:
            rows = evaluation.rows(column.type.of)
            return evaluation.name_of(chance.choice(rows if name == "action" else rows[:8]))
        if column.type.kind is Kind.NUMBER:
            first = 1087 if name == "year" else 1
            return chance.randint(first, first + 3) * (100 if name == "amount" else 1)
        return chance.choice(["yes", "no"])

    with (fill / "journal.csv").open("w", encoding="utf-8", newline="") as file:
        csv.writer(file).writerows([columns, *([cell(*its) for its in columns.items()] for _ in range(200))])


@pytest.mark.parametrize("game", ["an-mil", "terres-du-sud", "la-ville"])
def test_any_journal_warns_and_posts(game, tmp_path):
    fill = shutil.copytree(SAMPLES / "campaigns" / game, tmp_path / "fill")
    random_journal(game, fill, random.Random(1))
    # The build recalculates the ledger, and fails if a cell differs from the evaluator's.
    built = playaid.build_documents(GAMES / game, tmp_path, only=["ledger"], fill=fill)
    assert {found.code for found in built.warnings} == {"rule-warning"}
