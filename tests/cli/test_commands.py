import json
import subprocess
import sys

import pytest
from typer.testing import CliRunner

from playaid.base import doctor
from playaid.cli.main import app
from support import FORD, SAMPLES, edit, write


def run(*arguments):
    return CliRunner().invoke(app, [str(argument) for argument in arguments], catch_exceptions=False)


def test_check_exits_by_what_it_finds(ford):
    assert run("check", "--strict", ford).exit_code == 0
    edit(ford / "rules.md", "Roll two dice", "2 + 2 = 5. Roll two dice")
    assert (run("check", ford).exit_code, run("check", "--strict", ford).exit_code) == (0, 1)
    edit(ford / "rules.md", "[[armies]]", "[[armys]]")
    result = run("check", ford)
    assert result.exit_code == 1
    assert f"{ford / 'rules.md'}:17: error: No rule has the id `armys`." in result.stdout
    assert json.loads(run("check", ford, "--json").stdout)[1] == {
        "severity": "error",
        "code": "broken-reference",
        "file": "rules.md",
        "line": 17,
        "message": "No rule has the id `armys`.",
        "hint": "Did you mean `armies`?",
    }


@pytest.mark.parametrize(
    "arguments", [["check"], ["eval", FORD], ["eval", FORD, "1", "--jsno"], ["build", FORD, "--paper", "a33"], ["bild"]]
)
def test_wrong_usage(arguments):
    assert run(*arguments).exit_code == 2


@pytest.mark.parametrize("command", ["check", "build"])
def test_a_folder_that_is_no_rule_set(tmp_path, command):
    for folder, cause in ((tmp_path, "game.yaml:1: error: This file is missing."), (tmp_path / "no", "does not exist")):
        result = run(command, folder)
        assert (result.exit_code, cause in result.output) == (1, True)


def test_eval_prints_json_alone_on_standard_output():
    formulas = ["-1/2", 'weather["rain"].odds', 'standings["Red"].last_hired', "1 > 2", "None", "army_points"]
    fill = SAMPLES / "campaigns" / "ford"
    result = run("eval", FORD, *formulas, "--json", "--explain", "--with", "night-fighting", "--fill", fill)
    assert json.loads(result.stdout) == ["-1/2", "1/6", "bow", False, None, "80"]
    assert "army_points = 80  (amendments/night-fighting/game.yaml:5)" in result.stderr


def test_eval_tells_of_a_calculators_warning(tmp_path):
    result = run("eval", FORD, "army().points", "--fill", write(tmp_path, {"roster.csv": "troop,elements\nknight,10"}))
    assert (result.exit_code, result.stdout) == (0, "110\n")
    assert "The army is over 100 points." in result.stderr


def test_build_makes_each_rule_set_that_is_sound(ford, tmp_path):
    write(tmp_path / "broken", {"game.yaml": "title: B", "rules.md": "{{ nothing }}"})
    out = tmp_path / "out"
    result = subprocess.run(
        [sys.executable, "-m", "playaid", "build", tmp_path, "--out", out, "--jobs", "2"],
        capture_output=True,
        text=True,
    )
    assert result.returncode == 1
    assert "Nothing is called `nothing`" in result.stderr
    made = sorted(path.relative_to(out).as_posix() for path in out.glob("[!.]*/*"))
    names = ["ledger.xlsx", "quick-reference.pdf", "report.pdf", "rulebook.pdf", "tracker.xlsx", "troop-cards.pdf"]
    assert made == [f"ford/{name}" for name in names]


def test_build_names_an_unknown_document_and_an_unwritable_folder(tmp_path):
    assert "Did you mean `rulebook`?" in run("build", FORD, "--only", "rulbook", "--out", tmp_path).stderr
    write(tmp_path, {"ford": "a file in the way"})
    result = run("build", FORD, "--only", "report", "--out", tmp_path)
    assert (result.exit_code, "ford` is a file, where a folder is needed" in result.stderr) == (1, True)


def without(monkeypatch, module):
    def import_module(name):
        if name == module:
            raise OSError(f"cannot load {name}")

    monkeypatch.setattr(doctor, "import_module", import_module)


def test_without_pango_doctor_is_content_and_says_who_needs_it(monkeypatch, rule_set, tmp_path):
    assert "ok       Pango" in run("doctor").stdout
    without(monkeypatch, "weasyprint")
    result = run("doctor")
    assert result.exit_code == 0
    advice = ("optional Pango", "apt-get install libpango", "DYLD_FALLBACK_LIBRARY_PATH", r"msys64\ucrt64\bin")
    assert all(words in result.stdout for words in advice)
    refused = run("build", rule_set({"rules.md": "Text.", "theme/extra.css": "p {}"}), "--out", tmp_path / "out")
    assert all(words in " ".join(refused.stderr.split()) for words in ("`theme/`", "engine: typst", "playaid doctor"))


@pytest.mark.parametrize("module", ["typst", "fontpkg_cinzel", "fontpkg_crimson_text"])
def test_doctor_names_a_missing_package(monkeypatch, module):
    without(monkeypatch, module)
    result = run("doctor")
    assert (result.exit_code, f"cannot load {module}" in result.stdout) == (1, True)


def test_check_does_not_load_the_pdf_libraries():
    script = "import sys, playaid.cli.main; playaid.check_rules(sys.argv[1]); sys.exit('weasyprint' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", script, FORD]).returncode == 0
