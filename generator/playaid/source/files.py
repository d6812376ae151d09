"""A folder's files. Nothing else opens one, and nothing outside the folder is read."""

import os
import re
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from charset_normalizer import from_bytes

from playaid.diagnostics import Mistake, Place
from playaid.spelling import fold, natural_order

MAX_FILE_BYTES = 20 * 2**20

_LEFTOVER = re.compile(r"^[.~#]|~$")  # hidden files, Office's locks, editors' backups
_CONTROL = re.compile(r"[\x00-\x08\x0b\x0c\x0e-\x1f\x7f\ufdd0\ufdd1\ufeff\ufffe\uffff]")


@dataclass(frozen=True)
class Folder:
    path: Path
    fence: Path  # no link may lead out of this folder
    prefix: str = ""  # how messages name this folder
    amendment: str | None = None

    def place(self, name: str, line: int = 1) -> Place:
        return Place(self.prefix + name, line, self.amendment)

    def inside(self, name: str, amendment: str | None = None) -> "Folder":
        return Folder(self.path / name, self.fence, f"{self.prefix}{name}/", amendment or self.amendment)

    def names(self, *suffixes: str) -> list[str]:
        files = (entry.name for entry in self._entries() if not entry.is_dir())
        return sorted((name for name in files if not suffixes or name.lower().endswith(suffixes)), key=natural_order)

    def folders(self) -> list[str]:
        return sorted(entry.name for entry in self._entries() if entry.is_dir())

    def _entries(self) -> Iterator[Path]:
        if not os.path.isdir(self.path):  # noqa: PTH112 - unlike Path.is_dir, it never raises
            return iter(())
        try:
            return (
                entry for entry in list(self._confined(self.path, "").iterdir()) if not _LEFTOVER.search(entry.name)
            )
        except OSError as error:
            raise _unreadable(self.place(""), error) from None

    def find(self, name: str) -> str | None:
        """The file's real name. Case and the form of accents are ignored, as Windows and macOS ignore them."""
        folder, _, wanted = name.rpartition("/")
        if not self.holds(name):
            return None
        parent = self
        for part in filter(None, folder.split("/")):
            parent = parent.inside(_best_spelling(part, parent.folders()) or part)
        found = _best_spelling(wanted, parent.names())
        return parent.prefix.removeprefix(self.prefix) + found if found else None

    def holds(self, name: str) -> bool:
        return "\0" not in name and Path(os.path.realpath(self.path / name)).is_relative_to(self.fence)

    def _confined(self, path: Path, name: str) -> Path:
        if not self.holds(name):
            hint = "Copy it into the folder: a rule set reads nothing outside its own."
            raise Mistake("outside-folder", "This is a link to somewhere outside the folder.", hint, self.place(name))
        return path

    def read_bytes(self, name: str) -> bytes:
        path = self._confined(self.path / name, name)
        try:
            if path.stat().st_size > MAX_FILE_BYTES or not path.is_file():
                message = f"This is not an ordinary file of at most {MAX_FILE_BYTES // 2**20} MiB."
                raise Mistake("limit", message, "Split it, or save it smaller.", self.place(name))
            return path.read_bytes()
        except OSError as error:
            raise _unreadable(self.place(name), error) from None

    def read_text(self, name: str) -> str:
        data = self.read_bytes(name)
        encodings = ["utf_8", "utf_16", "cp1252"]
        decoded = from_bytes(data, cp_isolation=encodings, threshold=10, preemptive_behaviour=False).best()
        if decoded is None or "\0" in str(decoded):
            hint = "Save it again as text, in UTF-8. Renaming a workbook or a Word file does not convert it."
            raise Mistake("unreadable-file", "This file is not text.", hint, self.place(name))
        return tidy(str(decoded))


def tidy(text: str) -> str:
    """One spelling for line ends and accents, and nothing that cannot print."""
    return unicodedata.normalize("NFC", _CONTROL.sub("", text.replace("\r\n", "\n").replace("\r", "\n")))


def _best_spelling(wanted: str, names: list[str]) -> str | None:
    return wanted if wanted in names else next((name for name in names if fold(name) == fold(wanted)), None)


def _unreadable(place: Place, error: OSError) -> Mistake:
    hint = "Close it in other programs, and see that you are allowed to read it."
    return Mistake("unreadable-file", f"This cannot be read: {error.strerror}.", hint, place)
