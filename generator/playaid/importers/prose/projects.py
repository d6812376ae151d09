"""The project that a file or a folder belongs to: pictures and settings may be read there, and nowhere else."""

import os
import posixpath
from collections import Counter
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cached_property
from itertools import islice
from pathlib import Path

from playaid.base.diagnostics import Mistake, Place
from playaid.base.spelling import fold
from playaid.rules.links import Paths
from playaid.source.files import Folder

MAX_SEEN = 20_000  # files
MAX_DEPTH = 12
PICTURE_SUFFIXES = (".png", ".jpg", ".jpeg", ".jfif", ".gif", ".webp", ".svg", ".bmp", ".tif", ".tiff", ".avif")

_REPOSITORY = (".git", ".github", ".gitignore")
_MKDOCS = ("mkdocs.yml", "mkdocs.yaml")
_SITE = (".obsidian", *_MKDOCS, "book.toml", "_config.yml", "hugo.toml", "package.json")
_MADE_BY_TOOLS = ("node_modules", "_site", "__pycache__", "venv", "vendor", "site-packages")


@dataclass(eq=False)
class Project:
    folder: Folder
    named: str  # the folder in it that the user named, or whose file they named: "" or `rules/`
    is_marked: bool  # else it is only the folder above that one, and may hold anything
    is_vault: bool = False  # kept in Obsidian
    _found: dict[str, str | None] = field(default_factory=dict)

    @staticmethod
    def unzipped(folder: Path, archive: Path) -> "Project":
        return Project(Folder(folder, folder, f"{archive}/"), "", True, _has_any(folder, [".obsidian"]))

    @staticmethod
    def around(named: Path) -> "Project":
        home = named.resolve()
        above = [home, *(its for its in home.parents[:MAX_DEPTH] if not _holds_all_of_the_users(its))]
        marked = (its for marks in (_REPOSITORY, _SITE) for its in above if _has_any(its, marks))
        root = found if (found := next(marked, None)) else above[:2][-1]
        inner = home.relative_to(root).parts
        shown = os.path.normpath(named.joinpath(*[".."] * len(inner)))
        folder = Folder(root, root, "" if shown == "." else shown.rstrip("/\\") + "/")
        is_vault = any(_has_any(its, [".obsidian"]) for its in above[: len(inner) + 1])
        return Project(folder, "".join(f"{part}/" for part in inner), found is not None, is_vault)

    @cached_property
    def mkdocs_settings(self) -> str:
        """As they are typed. It is empty if there are none that can be read."""
        with suppress(Mistake):
            if name := next(filter(None, (self.find(its, self.named) for its in _MKDOCS)), None):
                return self.folder.read_text(name) or "\n"
        return ""

    @property
    def place(self) -> Place:
        """Of the folder that was named."""
        return Place(self.folder.place(self.named).file.rstrip("/") or ".")

    @staticmethod
    def above(path: str) -> list[str]:
        """The folders that hold it, the nearest first, each with its last slash."""
        parts = path.split("/")[:-1]
        return ["".join(f"{its}/" for its in parts[:depth]) for depth in range(len(parts), -1, -1)]

    def find(self, typed: str, origin: str, *under: str) -> str | None:
        """From the folder of the file `origin`, or one above it, which may be a site's root; or from one `under` it."""
        typed = typed.replace("\\", "/")
        typed, above = typed.lstrip("/"), self.above(origin)[:: -1 if typed.startswith("/") else 1]
        for path in (posixpath.normpath(its + inner + typed) for its in above for inner in ("", *under)):
            if path not in self._found:
                self._found[path] = self.folder.find(path)
            if self._found[path]:
                return self._found[path]
        return None

    def picture_like(self, typed: str) -> str | None:
        """One whose path ends alike or, if no other has its name, one of that name."""
        paths, named_once = self._pictures
        return paths.find(typed) or named_once.get(fold(posixpath.basename(typed.replace("\\", "/"))))

    @cached_property
    def _pictures(self) -> tuple[Paths, dict[str, str]]:
        start = "" if self.is_marked else self.named
        searched = self.folder.inside(start.rstrip("/")) if start else self.folder
        files = islice(searched.walk(lambda inner: not is_made_by_tools(inner.path)), MAX_SEEN)
        pictures = [start + name for name in files if name.lower().endswith(PICTURE_SUFFIXES)]
        names = [fold(posixpath.basename(its)) for its in pictures]
        times = Counter(names)
        return Paths(pictures), {name: its for name, its in zip(names, pictures, strict=True) if times[name] == 1}


def is_made_by_tools(folder: Path) -> bool:
    """Libraries, and the web pages that were built from the text."""
    is_built = folder.name in ("site", "book", "build", "public", "dist") and _has_any(folder, ["404.html"])
    return is_built or folder.name in _MADE_BY_TOOLS


def _has_any(folder: Path, names: Iterable[str]) -> bool:
    return any(os.path.lexists(folder / name) for name in names)


def _holds_all_of_the_users(folder: Path) -> bool:
    return folder == folder.parent or Path(os.path.expanduser("~")).resolve().is_relative_to(folder)  # noqa: PTH111 - it never raises
