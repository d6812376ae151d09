import shutil

import pytest
from typer.testing import CliRunner

from playaid.cli.main import app
from support import write


@pytest.fixture
def run():
    return lambda *arguments: CliRunner().invoke(app, list(map(str, arguments)), catch_exceptions=False)


@pytest.fixture
def two_versions(tmp_path):
    """Two folders: the files, and the same with some of them replaced or, where given None, taken away."""

    def folders(files, changed):
        old = write(tmp_path / "old", {"game.yaml": "title: Test\n", **files})
        new = shutil.copytree(old, tmp_path / "new")
        for name in (name for name, content in changed.items() if content is None):
            (new / name).unlink()
        return old, write(new, {name: content for name, content in changed.items() if content is not None})

    return folders
