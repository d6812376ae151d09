"""Whole processes, timed and weighed."""

import subprocess
import sys
from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
PLAYAID = (sys.executable, "-m", "playaid")
# A process starts with its parent's peak memory, so a small one stands between.
_WATCHER = """
import os, signal, sys, time
start, child = time.perf_counter(), os.posix_spawnp(sys.argv[1], sys.argv[1:], os.environ)
signal.signal(signal.SIGTERM, lambda *_: os.kill(child, signal.SIGTERM))
_, status, usage = os.wait4(child, 0)
print(f"\\n{time.perf_counter() - start} {usage.ru_maxrss}", file=sys.stderr)
sys.exit(status != 0)
"""


@dataclass(frozen=True, order=True)
class Run:
    seconds: float
    mebibytes: float  # the peak of its largest process

    def __str__(self):
        return f"{self.seconds:.2f} s, {self.mebibytes:.0f} MiB"


def watched(*command):
    """The command that runs this one, and then adds its seconds and peak memory to standard error."""
    return sys.executable, "-I", "-S", "-c", _WATCHER, *command


def capped(mebibytes, *command):
    """The command that runs this one with so much memory at most, and ten minutes of processor time."""
    return "sh", "-c", f'ulimit -d {1024 * mebibytes}; ulimit -t 600; exec "$@"', "sh", *command


def measures_in(said):
    seconds, peak = map(float, said.split()[-2:])
    return Run(seconds, peak / (2**20 if sys.platform == "darwin" else 2**10))


def run(*command):
    done = subprocess.run(watched(*command), stdout=subprocess.DEVNULL, stderr=subprocess.PIPE, text=True, check=False)
    if done.returncode:
        sys.exit(f"{' '.join(map(str, command))} failed:\n{done.stderr}")
    return measures_in(done.stderr)


def best_of(times, *commands):
    """They take turns, so that a change in the machine's load falls on all alike."""
    rounds = [[run(*command) for command in commands] for _ in range(times)]
    return [min(runs) for runs in zip(*rounds, strict=True)]


def report(work, ours, against, other, aim=None):
    ratio = ours.seconds / other.seconds
    verdict = "" if aim is None else f", aim {aim:g}: {'met' if ratio <= aim else 'MISSED'}"
    print(f"{work} ({ours}) / {against} ({other}) = {ratio:.3g}{verdict}", flush=True)
