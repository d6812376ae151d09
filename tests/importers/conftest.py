from dataclasses import dataclass
from pathlib import Path

import pytest

import playaid
from playaid.importers.club_files import import_files
from support import write


@dataclass
class Game:
    path: Path
    warnings: tuple
    language: str

    def __call__(self, formula):
        return playaid.evaluate_formulas(self.path, [formula])[0]

    def column(self, table, name):
        return self(f"[its.{name} for its in {table}]")

    def text(self, name):
        return (self.path / name).read_text(encoding="utf-8-sig")

    def said(self, code):
        return " ".join(f"{found.message} {found.hint}" for found in self.warnings if found.code == code)


@pytest.fixture
def imported(tmp_path):
    """Imports files, given as paths or as contents by name, and sees that the result has no error."""

    def run(files, *, beside=(), into="game", **options):
        if isinstance(files, dict):
            folder = write(tmp_path / "given", files | dict(beside))
            files = [folder / name for name in files]
        result = import_files(files, tmp_path / into, **options)
        assert [found for found in playaid.check_rules(tmp_path / into) if found.severity == "error"] == []
        return Game(tmp_path / into, result.warnings, result.language)

    return run


@pytest.fixture
def refused(imported, tmp_path):
    """The errors of an import that must fail, and leave nothing behind."""

    def run(files, **options):
        with pytest.raises(playaid.PlayaidError) as raised:
            imported(files, **options)
        assert {path.name for path in tmp_path.iterdir()} <= {"given"}
        return [found for found in raised.value.diagnostics if found.severity == "error"]

    return run
