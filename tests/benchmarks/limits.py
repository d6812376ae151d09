"""What `check` takes to refuse each rule set that asks too much: CPU time against a shipped game's, and peak memory."""

import os
import subprocess
import sys
import tempfile
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[1]))

from source.excesses import PAST_A_LIMIT, TITLE, TOO_MUCH_WORK
from support import GAMES, write


def check(folder):
    """Its seconds, its MiB and the first line that it prints."""
    with tempfile.TemporaryFile() as said:
        process = subprocess.Popen([sys.executable, "-m", "playaid", "check", folder], stdout=said, stderr=said)
        _, _, usage = os.wait4(process.pid, 0)
        said.seek(0)
        lines = said.read().decode().replace(f"{folder}/", "").splitlines()
    return usage.ru_utime + usage.ru_stime, usage.ru_maxrss // 1024, f"{lines[0][:70]} | {lines[-1][-40:]}"


def main(wanted):
    usual, _, _ = check(GAMES / "an-mil")
    cases = PAST_A_LIMIT | {name: lambda make=make: make(1) for name, make in TOO_MUCH_WORK.items()}
    for name in wanted or cases:
        with tempfile.TemporaryDirectory() as folder:
            seconds, memory, said = check(write(Path(folder), {"game.yaml": TITLE, **cases[name]()}))
        print(f"{name:28} {seconds / usual:5.1f} times ({seconds:.1f} s) {memory:5} MiB  {said}", flush=True)


if __name__ == "__main__":
    main(sys.argv[1:])
