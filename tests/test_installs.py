"""An installed playaid does the main job far from its checkout. It borrows this environment's libraries."""

import os
import shutil
import subprocess
import sys
import sysconfig
from importlib.util import find_spec

import pytest
from ruamel.yaml import YAML

from support import GAMES, ROOT, pdf_text, write

# With hatchling at hand, pip need not fetch it for each build.
PIP_BUILD = [
    "--quiet",
    "--disable-pip-version-check",
    "--no-deps",
    *["--no-build-isolation"] * bool(find_spec("hatchling")),
]


def run(*command, **options):
    result = subprocess.run(list(map(str, command)), capture_output=True, text=True, **options)
    assert result.returncode == 0, result.stdout + result.stderr
    return result.stdout


def files_in(folder):
    paths = (path.relative_to(folder) for path in folder.rglob("*") if path.is_file())
    return {path for path in paths if "output" not in path.parts}


def wheel(scratch):
    run(sys.executable, "-m", "pip", "wheel", *PIP_BUILD, "--wheel-dir", scratch, ROOT)
    return next(scratch.glob("playaid-*.whl"))


def repository(scratch):
    """A new one, so that the checkout may be shallow, have changes, or be no repository at all."""
    for name in ("generator", "templates", "rules_src"):
        shutil.copytree(ROOT / name, scratch / name)
    for name in ("pyproject.toml", "README.md", "LICENSE", ".gitignore", "constraints.txt"):
        shutil.copy(ROOT / name, scratch)
    git = ["git", "-C", scratch, "-c", "user.name=Test", "-c", "user.email=test@example.org", "-c", "commit.gpgsign=0"]
    for arguments in (["init"], ["add", "."], ["commit", "--message", "All"]):
        run(*git, *arguments)
    return f"git+{scratch.as_uri()}"


@pytest.mark.parametrize("source", [wheel, repository])
def test_an_install_makes_and_builds_a_rule_set(source, tmp_path):
    scratch, target, club = (tmp_path / name for name in ("source", "installed", "club"))
    scratch.mkdir()
    run(sys.executable, "-m", "pip", "install", *PIP_BUILD, "--no-compile", "--target", target, source(scratch))
    shutil.rmtree(scratch)
    write(club, {"units.csv": "name,cost\nSpears,5\n"})
    # -S skips the .pth file by which an editable install would lead back to the checkout.
    paths = [str(target), sysconfig.get_path("purelib"), sysconfig.get_path("platlib")]
    environment = os.environ | {"PYTHONPATH": os.pathsep.join(paths)}

    def playaid(*arguments):
        return run(sys.executable, "-S", target / "bin" / "playaid", *arguments, cwd=club, env=environment)

    playaid("import", "units.csv", "--into", "mine")
    playaid("build", "mine", "--jobs", "1")
    for name in ("cards-units", "reference-sheet", "rulebook"):
        assert "Spears" in pdf_text(club / "output" / "mine" / f"{name}.pdf")
    playaid("new", "copy", "--like", "dbm-terrain")
    assert (club / "copy" / "rules.md").read_bytes() == (GAMES / "dbm-terrain" / "rules.md").read_bytes()
    steps = YAML(typ="safe").load(club / "copy" / ".github" / "workflows" / "publish.yml")["jobs"]["build"]["steps"]
    install = next(step["run"] for step in steps if "pip install" in step.get("run", ""))
    # In place of pip, this prints the constraints that it is given.
    python = 'python() { if [ "$2" != pip ]; then "$0" -S "$@"; elif [ "$4" = --constraint ]; then cat "$5"; fi; }\n'
    constraints = run("bash", "-ec", python + install, sys.executable, cwd=club, env=environment)
    assert constraints == (ROOT / "constraints.txt").read_text(encoding="utf-8")
    for name in ("rules_src", "templates"):
        assert files_in(target / "playaid" / name) == files_in(ROOT / name)
