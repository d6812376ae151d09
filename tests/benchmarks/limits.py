"""What `check` takes to refuse each rule set that asks too much, against checking a shipped game."""

import subprocess
import sys
import tempfile
from pathlib import Path

from measuring import PLAYAID, ROOT, best_of, measures_in, report, watched

sys.path.append(str(ROOT / "tests"))
from source.excesses import PAST_A_LIMIT, TITLE, TOO_MUCH_WORK
from support import GAMES, write


def refusing(folder):
    done = subprocess.run(watched(*PLAYAID, "check", folder), capture_output=True, text=True, check=False)
    if "[limit]" not in done.stdout + done.stderr:
        sys.exit(f"No limit was met:\n{done.stdout[:500]}{done.stderr[:500]}")
    return measures_in(done.stderr)


def main(wanted):
    [usual] = best_of(3, (*PLAYAID, "check", GAMES / "an-mil"))
    cases = PAST_A_LIMIT | {name: lambda make=make: make(1) for name, make in TOO_MUCH_WORK.items()}
    for name in wanted or cases:
        with tempfile.TemporaryDirectory() as folder:
            report(name, refusing(write(Path(folder), {"game.yaml": TITLE, **cases[name]()})), "check an-mil", usual)


if __name__ == "__main__":
    main(sys.argv[1:])
