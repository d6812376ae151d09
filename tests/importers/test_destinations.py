import shutil
from pathlib import Path

import pytest
from typer.testing import CliRunner

import playaid
from playaid.cli.main import app
from playaid.importers import rule_set_files
from playaid.importers.club_files import import_files
from support import FORD, edit, write

SHIPS = "name,cost\nCog,5\nGalley,8\n"


def run(*arguments):
    return CliRunner().invoke(app, ["import", *map(str, arguments)], catch_exceptions=False)


def contents(folder):
    return {path.relative_to(folder): path.is_file() and path.read_bytes() for path in folder.rglob("*")}


@pytest.fixture
def ships(tmp_path):
    return write(tmp_path, {"ships.csv": SHIPS}) / "ships.csv"


def test_the_command_says_what_it_wrote_and_what_is_next(ships, tmp_path):
    result = run(ships, "--into", tmp_path / "my game", "--lang", "français")
    assert result.exit_code == 0
    assert f"Wrote {tmp_path / 'my game' / 'tables' / 'ships.csv'}" in result.stdout
    assert f"playaid build '{tmp_path / 'my game'}'" in result.stdout
    assert "language: fr" in (tmp_path / "my game" / "game.yaml").read_text()


def test_every_bad_file_is_reported_and_nothing_is_written(ships, tmp_path):
    write(tmp_path, {"old.doc": "?", "cut.xlsx": "PK"})
    before = contents(tmp_path)
    result = run(ships, *(tmp_path / name for name in ("old.doc", "cut.xlsx", "gone.md")), "--into", tmp_path / "a/b")
    assert result.exit_code == 1
    assert all(its in result.stderr for its in (".docx", "cut.xlsx:1: error", "gone.md:1: error", "Nothing was"))
    assert contents(tmp_path) == before


def test_an_unknown_language_is_refused(refused):
    assert "not a language" in refused({"u.csv": SHIPS}, language="klingon")[0].message


def test_lock_files_and_backups_are_passed_over(imported):
    leftovers = ["~$u.xlsx", ".~lock.u.ods#", "._u.csv", "u.csv~", "u.csv.bak", "Thumbs.db"]
    game = imported({"#1 fleet.csv": SHIPS} | dict.fromkeys(leftovers, b"\0"))
    assert sorted(Path(found.file).name for found in game.warnings) == sorted(leftovers)
    assert game("len(table_1_fleet)") == "2"


def test_the_same_files_give_the_same_bytes(imported):
    first, second = (imported({"u.csv": SHIPS, "r.md": "# A\n"}, into=f"{its}/game").path for its in "ab")
    assert contents(first) == contents(second)


def test_a_rule_set_only_gains_files_and_the_advice_works(ships, ford, build):
    before = contents(ford)
    advice = import_files([ships], ford).to_add
    assert before.items() < contents(ford).items()
    assert "add ships.md to the `text`" in advice
    edit(ford / "game.yaml", "documents:\n", "documents:\n" + advice.partition("`documents`:\n")[2] + "\n")
    edit(ford / "game.yaml", "[rules.md]", "[rules.md, ships.md]")
    assert playaid.check_rules(ford) == []
    assert build(ford, "cards-ships").is_file()


def test_the_advice_keeps_the_rulebook_of_a_rule_set_without_documents(ships, rule_set, tmp_path):
    folder = rule_set({"rules.md": "# Sailing\n"})
    advice = import_files([ships], folder).to_add
    write(folder, {"game.yaml": "title: Test\n" + advice.partition("\n")[2]})
    built = playaid.build_documents(folder, tmp_path / "out")
    assert sorted(file.stem for file in built.files) == ["cards-ships", "rulebook"]


@pytest.mark.parametrize("name", ["Troops.csv", "army_points.csv", "combat.csv", "Rules.md"])
def test_a_name_that_is_taken_stops_everything(ships, ford, tmp_path, name):
    result = run(ships, shutil.copy(ships, tmp_path / name), "--into", ford)
    assert (result.exit_code, "already-exists" in result.stderr) == (1, True)
    assert contents(ford) == contents(FORD)


def test_a_table_beside_game_yaml_is_not_hidden(ships, rule_set):
    folder = rule_set({"troops.csv": SHIPS})
    assert run(ships, "--into", folder).exit_code == 1
    assert playaid.evaluate_formulas(folder, ["len(troops)"]) == ["2"]


def test_the_folder_of_the_file_itself_will_do(ships, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    assert run("ships.csv", "--into", ".").exit_code == 0
    assert (playaid.check_rules("."), ships.read_text()) == ([], SHIPS)


@pytest.mark.parametrize("into", ["ford", "new/game"])
def test_a_result_that_fails_check_is_taken_back(ships, ford, tmp_path, monkeypatch, into):
    monkeypatch.setattr(rule_set_files, "_book_prose", lambda *_: ["{{ nothing }}"])
    before = contents(tmp_path)
    assert run(ships, "--into", tmp_path / into).exit_code == 1
    assert contents(tmp_path) == before


def test_a_full_disk_leaves_nothing(ships, ford, monkeypatch):
    real = Path.open

    def failing(path, mode="r", *others, **named):
        if mode == "xb" and path == ford / "ships.md":
            raise OSError(28, "No space left on device")
        return real(path, mode, *others, **named)

    monkeypatch.setattr(Path, "open", failing)
    assert "No space left" in run(ships, "--into", ford).stderr
    assert contents(ford) == contents(FORD)
