"""What earlier builds wrote in a folder, and from what. It is believed only where the files still bear it out."""

import hashlib
import json
from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any

from playaid import outputs
from playaid.diagnostics import Diagnostic, Findings, Mistake

_CACHE = ".playaid-cache"  # beside the folder, which then holds only what is to be handed out


@dataclass(frozen=True)
class Entry:
    """One document's files, each with its hash."""

    folder: Path
    key: str
    files: dict[str, str]

    @staticmethod
    def of(folder: Path, key: str, written: Iterable[tuple[Path, bytes]]) -> "Entry":
        return Entry(folder, key, {path.relative_to(folder).as_posix(): _hash(data) for path, data in written})

    @property
    def paths(self) -> list[Path]:
        return [self.folder / name for name in self.files]

    def read(self, name: str) -> bytes | None:
        """The file, if it is as it was written."""
        path = self.folder / name
        with suppress(OSError, ValueError):
            is_ours = path.resolve().is_relative_to(self.folder.resolve()) and path.is_file()
            if is_ours and _hash(data := path.read_bytes()) == self.files[name]:
                return data
        return None

    @property
    def is_intact(self) -> bool:
        return bool(self.files) and all(self.read(name) is not None for name in self.files)


class Manifest:
    def __init__(self, folder: Path) -> None:
        self._folder, self._path = folder, folder.parent / _CACHE / f"{folder.name}.json"
        self._entries: dict[str, Entry] = {}
        self._build: dict[str, Any] = {}
        with suppress(OSError, ValueError, KeyError, TypeError, AttributeError):  # then everything is built
            stored = json.loads(self._path.read_bytes())
            self._entries = {
                id_: Entry(folder, its["key"], dict(its["files"])) for id_, its in stored["documents"].items()
            }
            self._build = dict(stored["build"])

    def entry(self, id_: str, *, other_than: Path | None) -> Entry | None:
        entry = self._entries.get(id_)
        if entry is None or (other_than and any(outputs.is_same_file(path, other_than) for path in entry.paths)):
            return None
        return entry if entry.key and entry.is_intact else None

    def last_build(self, source_key: str | None) -> tuple[dict[str, list[Path]], Findings] | None:
        """Its files and its warnings, if it had this source and all that it wrote is still there."""
        with suppress(KeyError, TypeError):
            entries = {id_: self._entries[id_] for id_ in self._build["documents"]}
            if source_key and self._build["source"] == source_key and all(its.is_intact for its in entries.values()):
                warnings = Findings(Diagnostic(**its) for its in self._build["warnings"])
                return {id_: entry.paths for id_, entry in entries.items()}, warnings
        return None

    def replace(self, id_: str, entry: Entry) -> None:
        """Files that the document no longer has go, such as the picture of a card taken out. A workbook never does."""
        if old := self._entries.get(id_):
            for name in old.files.keys() - entry.files.keys():
                if name.startswith(id_) and not name.endswith(".xlsx") and old.read(name) is not None:
                    with suppress(OSError):
                        (self._folder / name).unlink()
                        (self._folder / name).parent.rmdir()
        self._entries[id_], self._build = entry, {}
        self._save()

    def note_build(self, source_key: str, documents: Sequence[str], warnings: Sequence[Diagnostic]) -> None:
        self._build = {"source": source_key, "documents": documents, "warnings": list(map(asdict, warnings))}
        self._save()

    def _save(self) -> None:
        documents = {id_: {"key": its.key, "files": its.files} for id_, its in sorted(self._entries.items())}
        with suppress(Mistake):  # without it, the next build is only slower
            outputs.write_whole(self._path, json.dumps({"documents": documents, "build": self._build}).encode())


def _hash(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()
