"""Other people's files, against what was counted in them independently."""

import json
import re
from collections import Counter
from fractions import Fraction

import pytest
from markdown_it import MarkdownIt

from playaid.base.spelling import fold, identifier
from support import OUTSIDE_DATA, needs_outside_data, pdf_text

pytestmark = needs_outside_data
EXPECTED = json.loads((OUTSIDE_DATA / "expected.json").read_text(encoding="utf-8")) if OUTSIDE_DATA.is_dir() else {}


def each(*suffixes):
    return pytest.mark.parametrize("name", [name for name in EXPECTED if name.endswith(suffixes)])


@each(".csv")
def test_tables(imported, name):
    game, expected = imported([OUTSIDE_DATA / name]), EXPECTED[name]
    table = identifier((OUTSIDE_DATA / name).stem)
    assert (game.language, game.warnings) == ("en", ())
    assert all(len(game.column(table, column)) == expected["data_rows"] for column in expected["header"])
    assert Fraction(game(f"sum(its.cost for its in {table})")) == Fraction(expected["cost_sum"])
    assert Counter(game.column(table, "drill")) == expected["rows_by_drill"]


@each(".ros", ".rosz")
def test_rosters(imported, name):
    game, expected = imported([OUTSIDE_DATA / name]), EXPECTED[name]
    units = expected["top_level_selections"]
    assert game.column("roster", "name") == [unit["name"] for unit in units]
    for cost, total in expected["sum_over_selections"].items():
        if total:
            column = "points" if identifier(cost) == "pts" else identifier(cost)
            assert game.column("roster", column) == [str(unit["cost"].get(cost, 0)) for unit in units]
            assert game(f"sum(its.{column} for its in roster)") == str(total)
    for cost, limit in expected["cost_limits"].items():
        assert game("roster_total().left") == str(limit - expected["sum_over_selections"][cost])
    assert bool(game.said("adapted")) != expected["stated_equals_selections_plus_forces"]
    assert f"title: {expected['roster_name']}\n" in game.text("game.yaml")


@each(".md")
def test_rulebooks(imported, build, name):
    game, expected = imported([OUTSIDE_DATA / name]), EXPECTED[name]
    assert game.language == ("fr" if "fr-FR" in name else "en")
    tokens = MarkdownIt("commonmark").enable("table").parse(game.text(name.rpartition("/")[2]))
    kinds = Counter(token.type for token in tokens)
    outline = [[int(its.tag[1]), tokens[at + 1].content] for at, its in enumerate(tokens) if its.type == "heading_open"]
    assert outline == expected["outline"]
    assert [kinds[f"{kind}_open"] for kind in ("table", "list_item", "blockquote")] == [
        expected[key] for key in ("tables", "list_items", "block_quotes")
    ]
    assert kinds["td_open"] == sum(shape["columns"] * shape["body_rows"] for shape in expected["table_shapes"])
    lines = (
        "".join(its.content if its.type in ("text", "code_inline") else " " * ("break" in its.type) for its in inline)
        for inline in (token.children for token in tokens if token.children)
    )
    words = [word for line in lines for word in line.split() if any(map(str.isalnum, word))]
    assert len(words) == expected["words"]
    missing = ["missing-picture"] * len(expected["images"])
    printed = fold(pdf_text(build(game.path, "livret" if game.language == "fr" else "rulebook", warnings=missing)))
    letters = re.sub(r"\W", "", printed)
    assert [word for word in words if re.sub(r"\W", "", fold(word)) not in letters] == []
    assert "xmlns" not in printed
