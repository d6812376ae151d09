"""Where a rule set is: a folder, or one version of it."""

from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from playaid.diagnostics import Mistake
from playaid.source.files import Folder
from playaid.source.layer import GAME_FILES, game_file


@dataclass(frozen=True)
class Location:
    """`DIR`, or `DIR@base` for the folder without its amendments."""

    path: Path
    version: str = ""

    @staticmethod
    def parse(given: str | Path) -> "Location":
        folder, at, version = str(given).rpartition("@")
        if at and Path(folder).is_dir() and not Path(given).exists():
            return Location(Path(folder), version)
        is_game_file = Path(given).name.lower() in GAME_FILES and Path(given).is_file()
        return Location(Path(given).parent if is_game_file else Path(given))

    def __str__(self) -> str:
        return f"{self.path}@{self.version}" if self.version else str(self.path)

    @property
    def folder(self) -> Folder:
        return Folder(self.path.resolve(), self.path.resolve())

    @property
    def name(self) -> str:
        return self.path.resolve().name + (f"@{self.version}" if self.version else "")

    @property
    def has_amendments(self) -> bool:
        return self.version != "base"

    def rule_sets(self) -> Iterator["Location"]:
        """Itself or, if it is a folder of rule sets, each of them."""
        try:
            inside = (
                []
                if game_file(self.folder)
                else [Location(self.path / name, self.version) for name in self.folder.folders()]
            )
            yield from [location for location in inside if game_file(location.folder)] or [self]
        except Mistake:
            yield self  # reading it says what is wrong


def check_location(location: Location) -> None:
    if not location.path.is_dir():
        message = "This is a file, not a folder." if location.path.exists() else "This folder does not exist."
        raise Mistake("missing-file", message, "Give the folder that holds game.yaml.")
    if location.version not in ("", "base"):
        hint = "The one version that can be named is @base: the folder without its amendments."
        raise Mistake("missing-file", f"There is no release `{location.version}`.", hint)
