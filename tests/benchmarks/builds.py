"""The shipped games: checking one, and building all, cold, as the first release did, and with nothing changed."""

import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from measuring import PLAYAID, ROOT, best_of, report

GAMES = sorted((ROOT / "rules_src").iterdir())
FIRST_RELEASE = "bf6cbe9"
NEEDED_THEN = ("svglib==2.6.0", "lxml==6.2.1")


def first_release(folder):
    """The command that runs it."""
    subprocess.run(["git", "archive", "--output", folder.with_suffix(".zip"), FIRST_RELEASE], cwd=ROOT, check=True)
    shutil.unpack_archive(folder.with_suffix(".zip"), folder)
    install = [sys.executable, "-m", "pip", "install", "--quiet", "--no-deps", "--target", folder / "generator"]
    subprocess.run([*install, *NEEDED_THEN], check=True)
    subprocess.run([sys.executable, "-m", "compileall", "-q", folder / "generator"], check=True)
    return "env", f"PYTHONPATH={folder / 'generator'}", *PLAYAID


def main(out):
    importing, *checks = best_of(
        5, (sys.executable, "-c", "import weasyprint"), *((*PLAYAID, "check", game) for game in GAMES)
    )
    for game, check in zip(GAMES, checks, strict=True):
        report(f"check {game.name}", check, "importing WeasyPrint", importing, 1)
    before = (*first_release(out / "first"), "build", out / "first" / "rules_src", "--out", out / "then")
    in_both = (game for game in GAMES if (out / "first" / "rules_src" / game.name).is_dir())
    build = (*PLAYAID, "build", *in_both, "--out", out / "now")
    cold, first = best_of(3, *((*its, "--force", "--jobs", "2") for its in (build, before)))
    report("a cold build", cold, FIRST_RELEASE, first, 0.5)
    alone, first_alone = best_of(2, *((*its, "--force", "--jobs", "1") for its in (build, before)))
    report("a cold build, --jobs 1", alone, FIRST_RELEASE, first_alone, 0.5)
    report("a cold build, --jobs 2", cold, "--jobs 1", alone, 0.6)
    report("nothing changed", *best_of(3, build), "a cold build", cold, 0.05)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as temporary:
        main(Path(temporary))
