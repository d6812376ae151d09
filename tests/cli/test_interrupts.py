"""Ctrl-C ends a command with status 130 and no traceback. Each run interrupts itself, at a chosen point."""

import os
import signal
import subprocess
import sys
import tomllib

import pytest

from support import FORD, ROOT, write

pytestmark = pytest.mark.skipif(os.name == "nt", reason="Windows cannot send Ctrl-C to one group of processes")

ENTRY_POINT = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]["scripts"]["playaid"]
SCRIPT = ["-c", "from {0} import {1}; {1}()".format(*ENTRY_POINT.split(":"))]
MODULE = ["-m", "playaid"]

PRELUDE = f"""
import os, sys

def ctrl_c(*_):
    os.killpg(0, {signal.SIGINT:d})

class InAClass:
    __set_name__ = ctrl_c

def at_import(is_chosen, interrupt=ctrl_c):
    sys.addaudithook(lambda event, arguments: event == "import" and is_chosen(arguments[0]) and interrupt())
"""


@pytest.fixture
def run(tmp_path):
    """Python, in a group of its own as in a terminal. It and its workers run `hook` as they start."""

    def python(hook, *arguments):
        folder = write(tmp_path / "hook", {"sitecustomize.py": PRELUDE + hook})
        paths = os.pathsep.join(filter(None, [str(folder), os.environ.get("PYTHONPATH")]))
        result = subprocess.run(
            [sys.executable, *arguments],
            env=os.environ | {"PYTHONPATH": paths},
            capture_output=True,
            text=True,
            start_new_session=True,
            preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),  # a shell's background job ignores it
        )
        return result.returncode, result.stderr

    return python


@pytest.mark.parametrize("program", [SCRIPT, MODULE], ids=["script", "module"])
@pytest.mark.parametrize(
    "hook",
    [
        pytest.param("at_import(lambda name: 'playaid' in sys.modules and name != 'playaid.__main__')", id="first"),
        pytest.param("at_import('pydantic'.__eq__)", id="library"),
        pytest.param("at_import('pydantic'.__eq__, lambda: type('A', (), {'a': InAClass()}))", id="class"),
        pytest.param("at_import('playaid.build.checking'.__eq__)", id="command"),
    ],
)
def test_during_an_import(run, program, hook):
    assert run(hook, *program, "check", FORD) == (130, "")


def test_a_program_that_imports_playaid_gets_its_own_ctrl_c(run):
    program = """
import playaid, signal
try:
    playaid.check_rules
except KeyboardInterrupt:
    raise SystemExit(7 if signal.getsignal(signal.SIGINT) is signal.default_int_handler else 8)
"""
    assert run("at_import('playaid.api'.__eq__)", "-c", program) == (7, "")


@pytest.mark.parametrize(
    "hook",
    [
        pytest.param("at_import('typst'.__eq__)", id="at work"),
        pytest.param("sys.addaudithook(lambda event, _: event == 'os.rename' and ctrl_c())", id="one is idle"),
        pytest.param("os.register_at_fork(after_in_child=ctrl_c)", id="forked"),
        pytest.param(
            "import threading; threading.active_count = lambda: 2  # a process with threads does not fork\n"
            "at_import(lambda name: name == 'playaid' and '--multiprocessing-fork' in sys.orig_argv)",
            id="spawned",
        ),
    ],
)
def test_during_a_build_with_workers(run, tmp_path, hook):
    only = ["--only", "report", "--only", "quick-reference"]
    assert run(hook, *MODULE, "build", FORD, *only, "--out", tmp_path / "out", "--jobs", "2") == (130, "")
