import os
import shlex
import subprocess
from pathlib import Path

import pytest
from ruamel.yaml import YAML
from typer.testing import CliRunner

import playaid
from playaid.base import shipped
from playaid.base.shipped import STARTERS
from playaid.cli.main import app
from playaid.importers.starters import new_rule_set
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
    edit(tmp_path / "tables" / "units.csv", "Spears,Foot,10,3,10", "Pikes,Foot,8,5,14")
    edit(tmp_path / "game.yaml", "value: 100", "value: 150")
    assert playaid.check_rules(tmp_path) == []


@pytest.mark.parametrize("game", sorted(GAMES.iterdir()), ids=lambda path: path.name)
def test_a_shipped_game_is_copied_whole(tmp_path, game):
    assert run("new", tmp_path / "mine", "--like", game.name.replace("-", " ").title()).exit_code == 0
    for path in (path for path in game.rglob("*") if path.is_file() and "releases" not in path.parts):
        assert (tmp_path / "mine" / path.relative_to(game)).read_bytes().endswith(path.read_bytes())
    if game.name == "dbm-terrain":  # the quickest to check
        assert playaid.check_rules(tmp_path / "mine") == []


def test_what_working_on_a_shipped_game_left_in_it_is_not_copied(tmp_path, monkeypatch):
    leavings = ["output/a/rulebook.pdf", "tables/~$a.xlsx", "tables/.~lock.a.csv#", ".schemas/game.json"]
    write(
        tmp_path / "games" / "a", {"game.yaml": "title: A\n", "tables/a.csv": "a\n1\n"} | dict.fromkeys(leavings, "?")
    )
    monkeypatch.setattr(shipped, "GAMES", tmp_path / "games")
    written = new_rule_set(tmp_path / "mine", like="a")
    assert tmp_path / "mine" / "tables" / "a.csv" in written
    assert [path for path in written if path.read_text() == "?"] == []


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


def test_the_workflows_commands_fill_the_folders_that_it_uploads(tmp_path, monkeypatch):
    new_rule_set(tmp_path / "club")
    monkeypatch.chdir(tmp_path / "club")
    edit(Path("game.yaml"), "  rulebook:", "  # rulebook:")  # for speed
    edit(Path("game.yaml"), "  reference-sheet:", "  # reference-sheet:")
    commands = [shlex.split(step["run"]) for step in STEPS if step.get("run", "").startswith("playaid ")]
    assert [command[1] for command in commands] == ["check", "build", "site"]
    for command in commands:
        assert run(*(its.replace("$RUNNER_TEMP", str(tmp_path)) for its in command[1:])).exit_code == 0
    uploads = (step["with"]["path"] for step in STEPS if "upload" in step.get("uses", ""))
    documents, site = (Path(its.replace("${{ runner.temp }}", str(tmp_path))) for its in uploads)
    assert (documents / "club" / "unit-cards.pdf").is_file()
    assert "The Bridge" in (site / "index.html").read_text(encoding="utf-8")


@pytest.mark.parametrize(
    ("files", "is_needed"),
    [
        ({"game.yaml": "theme: {name: modern}", "theme/site/extra.css": "", "theme/a.ttf": ""}, False),
        ({"Theme/Extra.CSS": ""}, True),
        ({"game.yaml": 'theme:\n  engine: "CSS"'}, True),
    ],
)
def test_the_workflow_installs_pango_only_for_the_css_engine(tmp_path, files, is_needed):
    script = 'sudo() { echo "$@"; }\n' + next(step["run"] for step in STEPS if "Pango" in step.get("name", ""))
    result = subprocess.run(["bash", "-ec", script], cwd=write(tmp_path, files), capture_output=True, text=True)
    assert (result.returncode, "libpango" in result.stdout) == (0, is_needed)
