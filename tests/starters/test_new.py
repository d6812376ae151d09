import os
import shutil
import subprocess

import pytest
from ruamel.yaml import YAML
from typer.testing import CliRunner

import playaid
from playaid.cli.main import app
from playaid.shipped import STARTERS
from support import GAMES, edit, pdf_text, write

WORKFLOW = STARTERS / "common" / ".github" / "workflows" / "publish.yml"
STEPS = YAML(typ="safe").load(WORKFLOW)["jobs"]["build"]["steps"]


def run(*arguments):
    return CliRunner().invoke(app, [str(argument) for argument in arguments], catch_exceptions=False)


@pytest.mark.parametrize(("language", "unit"), [("en", "knights"), ("fr", "chevaliers")])
def test_the_starter_is_clean_and_builds_at_once(tmp_path, language, unit):
    assert run("new", tmp_path / "game", "--lang", language).exit_code == 0
    assert run("check", tmp_path / "game", "--strict").exit_code == 0
    built = playaid.build_documents(tmp_path / "game", tmp_path / "out")
    assert built.warnings == ()
    assert sorted(file.suffix for file in built.files) == [".pdf", ".pdf", ".pdf", ".xlsx"]
    assert all(unit in pdf_text(file).lower() for file in built.files if file.suffix == ".pdf")


def test_a_first_edit_does_not_break_the_starter(tmp_path):
    run("new", tmp_path)
    edit(tmp_path / "tables" / "units.csv", "Spears,10,3,10", "Pikes,8,5,14")
    edit(tmp_path / "game.yaml", "value: 100", "value: 150")
    assert playaid.check_rules(tmp_path) == []


def test_a_shipped_game_is_copied_whole(tmp_path):
    assert run("new", tmp_path / "mine", "--like", "La Ville").exit_code == 0
    for path in (path for path in (GAMES / "la-ville").rglob("*") if path.is_file()):
        assert (tmp_path / "mine" / path.relative_to(GAMES / "la-ville")).read_bytes().endswith(path.read_bytes())
    assert playaid.check_rules(tmp_path / "mine") == []


@pytest.mark.parametrize("name", ["la-vile", "../templates", ""])
def test_an_unknown_game_is_refused(tmp_path, name):
    result = run("new", tmp_path / "mine", "--like", name)
    assert (result.exit_code, "la-ville" in result.stderr, list(tmp_path.iterdir())) == (1, True, [])


@pytest.mark.parametrize("name", ["mine", "mine/notes.md", "mine/.github/workflows/publish.yml"])
def test_nothing_is_overwritten_or_half_written(tmp_path, name):
    before = set(write(tmp_path, {name: "mine"}).rglob("*"))
    result = run("new", tmp_path / "mine")
    assert (result.exit_code, "already-exists" in result.stderr) == (1, True)
    assert (set(tmp_path.rglob("*")), (tmp_path / name).read_text()) == (before, "mine")


@pytest.mark.parametrize(("source", "status"), [("", 1), ("playaid", 1), ("git+file:///a/b", 0), ("a.whl", 0)])
def test_the_workflow_needs_a_place_to_install_from(source, status):
    environment = os.environ | {"PLAYAID_SOURCE": source}
    result = subprocess.run(["bash", "-ec", STEPS[0]["run"]], env=environment, capture_output=True, text=True)
    assert (result.returncode, "::error::Set the repository variable" in result.stdout) == (status, bool(status))


@pytest.mark.skipif(not shutil.which("actionlint"), reason="actionlint is not installed")
def test_the_workflow_is_well_made():
    subprocess.run(["actionlint", WORKFLOW], check=True)
