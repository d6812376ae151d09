"""The guide's three examples, each added to a copy of the package and nothing else touched."""

import json
import os
import re
import shutil
import subprocess
import sys

from spreadsheets import Book
from support import ROOT, write

GUIDE = (ROOT / "docs" / "development.md").read_text(encoding="utf-8")
GAME = {
    "game.yaml": "title: T\ndocuments:\n  list: {kind: names}\n  tracker: {kind: workbook, sheets: [drift, ships]}",
    "tables/ships.csv": "name,cost\nCog,4",
    "calculators/drift.yaml": "inputs: {wind: integer}\noutputs: {way: =sign(wind)}",
}


def test_a_function_a_check_and_a_kind_each_take_one_piece(tmp_path):
    function, check, kind = re.findall(r"```python\n(.*?)```", GUIDE, re.DOTALL)
    package = shutil.copytree(ROOT / "generator" / "playaid", tmp_path / "generator" / "playaid")
    shutil.copytree(ROOT / "templates", tmp_path / "templates")
    functions = (package / "formula" / "functions.py").read_text(encoding="utf-8")
    write(
        package,
        {
            "formula/functions.py": functions + function,
            "check/lone_rows.py": check,
            "documents/names/__init__.py": kind,
        },
    )
    game, out = write(tmp_path / "game", GAME), tmp_path / "output" / "game"

    def run(*arguments):
        command, environment = [sys.executable, "-m", "playaid"], os.environ | {"PYTHONPATH": str(package.parent)}
        done = subprocess.run([*command, *arguments], env=environment, cwd=tmp_path, capture_output=True, text=True)
        assert done.returncode == 0, done.stderr
        return done.stdout

    assert json.loads(run("eval", game, "sign(-4)", "--json")) == ["-1"]
    assert [found["code"] for found in json.loads(run("check", game, "--json"))] == ["lone-row"]
    run("build", game, "--jobs", "1")
    assert (out / "list.txt").read_text() == "ships"
    book = Book(out / "tracker.xlsx")
    book.type_form("drift", wind=-4)
    assert book.recalculate().result("drift", "way") == -1
    write(game, {"tables/carts.csv": "name\nWain\nDray"})
    shutil.copytree(game, tmp_path / "old", ignore=shutil.ignore_patterns("carts.csv"))
    assert json.loads(run("diff", "old", game, "--json"))["reprint"] == ["list"]
