"""The same source gives the same bytes, and whatever befalls a build, each output is whole."""

import errno
import os
import shutil
import subprocess
import sys
import time
from pathlib import Path

import pytest

import playaid
from support import edit, pdf_text

ONLY = ["--only", "rulebook", "--only", "troop-cards", "--only", "tracker"]


def start(folder, out, *options, program=("-m", "playaid"), **variables):
    command = [sys.executable, *program, "build", folder, "--out", out, *ONLY, *options]
    return subprocess.Popen(command, env=os.environ | variables, stdout=subprocess.PIPE, text=True)


def contents(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir()}


def test_the_same_source_gives_the_same_bytes_even_from_two_builds_at_once(ford, tmp_path):
    moved = shutil.copytree(ford, tmp_path / "elsewhere" / "ford")
    builds = [
        start(ford, tmp_path / "a", "--jobs", "1", PYTHONHASHSEED="1", TZ="UTC"),
        start(moved, tmp_path / "b", "--jobs", "2", PYTHONHASHSEED="2", TZ="Asia/Tokyo", LC_ALL="C"),
        start(moved, tmp_path / "b", "--jobs", "1", PYTHONHASHSEED="3"),
    ]
    assert [(build.communicate(), build.returncode)[1] for build in builds] == [0, 0, 0]
    assert len(contents(tmp_path / "a" / "ford")) == 3
    assert contents(tmp_path / "a" / "ford") == contents(tmp_path / "b" / "ford")
    edit(ford / "game.yaml", "values:", "# Another process finds the same keys.\nvalues:")
    assert "Wrote" not in start(ford, tmp_path / "a", PYTHONHASHSEED="4").communicate()[0]


def test_a_build_killed_while_it_writes_leaves_the_old_file(ford, tmp_path):
    book = playaid.build_documents(ford, tmp_path, only=["rulebook"]).files[0]
    old = book.read_bytes()
    edit(ford / "game.yaml", "title: The Ford", "title: The Bridge")
    dies = "import os; from playaid.cli.main import app; os.fsync = lambda file: os._exit(9); app()"
    killed = start(ford, tmp_path, "--jobs", "1", program=("-c", dies))
    assert (killed.communicate(), killed.returncode)[1] == 9
    assert book.read_bytes() == old
    [draft] = book.parent.glob(".*")
    os.utime(draft, (0, 0))
    playaid.build_documents(ford, tmp_path, only=["rulebook"])
    assert "The Bridge" in pdf_text(book)
    assert not draft.exists()


@pytest.mark.skipif(sys.platform != "linux", reason="it reads /proc")
def test_workers_end_with_a_killed_build(ford, tmp_path):
    def wait_for(condition):
        deadline = time.monotonic() + 60
        while not (found := condition()) and time.monotonic() < deadline:
            time.sleep(0.02)
        return found

    def is_running(worker):
        try:
            return Path(f"/proc/{worker}/stat").read_text().split()[2] != "Z"
        except OSError:
            return False

    with start(ford, tmp_path / "out", "--jobs", "2") as build:
        children = ["pgrep", "-P", str(build.pid)]
        workers = wait_for(lambda: subprocess.run(children, capture_output=True, text=True).stdout.split()[1:])
        build.kill()
    assert workers
    assert wait_for(lambda: not any(map(is_running, workers)))


@pytest.mark.parametrize(("call", "number"), [("fsync", errno.ENOSPC), ("replace", errno.EACCES)])
def test_a_full_disk_or_a_file_held_open_leaves_the_old_file(ford, tmp_path, monkeypatch, call, number):
    def fail(*_):
        raise OSError(number, os.strerror(number))

    folder = playaid.build_documents(ford, tmp_path / "out", only=["troop-cards", "tracker"]).files[0].parent
    old = contents(folder)
    edit(ford / "tables" / "troops.csv", "Knights,3,11", "Knights,3,12")
    with monkeypatch.context() as patch, pytest.raises(playaid.PlayaidError) as raised:
        patch.setattr(os, call, fail)
        playaid.build_documents(ford, tmp_path / "out", only=["troop-cards", "tracker"])
    assert [found.code for found in raised.value.diagnostics] == ["unwritable-file"] * 2
    assert contents(folder) == old
    playaid.build_documents(ford, tmp_path / "out", only=["troop-cards", "tracker"])
    assert all(data != old[name] for name, data in contents(folder).items())


def test_a_file_given_as_the_output_folder_is_named_and_kept(ford, tmp_path):
    (tmp_path / "out").write_text("mine")
    with pytest.raises(playaid.PlayaidError, match="out` is a file, where a folder is needed"):
        playaid.build_documents(ford, tmp_path / "out", only=["troop-cards"])
    assert (tmp_path / "out").read_text() == "mine"
