"""Whole processes, timed and weighed."""

import os
import subprocess
import sys
import time
from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
PLAYAID = (sys.executable, "-m", "playaid")


@dataclass(frozen=True, order=True)
class Run:
    seconds: float
    mebibytes: float  # the peak of its largest process

    def __str__(self):
        return f"{self.seconds:.2f} s, {self.mebibytes:.0f} MiB"


def run(*command):
    start = time.perf_counter()
    with subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE, text=True) as process:
        said = process.stderr.read()
        _, status, usage = os.wait4(process.pid, 0)
        process.returncode = status
    if status:
        sys.exit(f"{' '.join(map(str, command))} failed:\n{said}")
    return Run(time.perf_counter() - start, usage.ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10))


def best_of(times, *commands):
    """They take turns, so that a change in the machine's load falls on all alike."""
    rounds = [[run(*command) for command in commands] for _ in range(times)]
    return [min(runs) for runs in zip(*rounds, strict=True)]


def report(work, ours, against, other, aim=None):
    ratio = ours.seconds / other.seconds
    verdict = "" if aim is None else f", aim {aim:g}: {'met' if ratio <= aim else 'MISSED'}"
    print(f"{work} ({ours}) / {against} ({other}) = {ratio:.3g}{verdict}", flush=True)
