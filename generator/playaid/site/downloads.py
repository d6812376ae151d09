"""The documents that a site offers. They are built aside, so that one that fails leaves the site as it was."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path, PurePosixPath
from tempfile import TemporaryDirectory
from urllib.parse import quote

from babel.numbers import format_decimal

from playaid.base.diagnostics import Findings
from playaid.build.builder import OnProgress, Order, Outcome, build_all

_FOLDER = "downloads"
_CACHE = f".playaid-cache/{_FOLDER}.json"  # where a build notes what is up to date


@dataclass(frozen=True)
class Download:
    document: str
    file: str  # its name
    size: int

    @property
    def address(self) -> str:
        return f"{_FOLDER}/{quote(self.file)}"

    @property
    def format(self) -> str:
        return PurePosixPath(self.file).suffix[1:].upper()

    def size_in(self, language: str, labels: Mapping[str, str]) -> str:
        amount, unit = (max(1, round(self.size / 1e3)), "kB") if self.size < 999_500 else (self.size / 1e6, "MB")
        return f"{format_decimal(amount, '#,##0.#', language.replace('-', '_'))}\u00a0{labels[unit]}"


@dataclass(frozen=True)
class Downloads:
    findings: Findings
    offered: Sequence[Download] = ()
    files: Mapping[str, bytes] = field(default_factory=dict)  # from the game's folder

    def named(self, game: str, language: str) -> "Downloads":
        """Offers a copy of each file, under a name that tells it from another game's. Its plain address stays.

        A link's `download` could give that name, but browsers ignore it on a disk, and so does a PDF viewer.
        """
        offered, files = [], dict(self.files)
        for plain in self.offered:
            copy = replace(plain, file=saved_name(plain.file, game, language))
            while f"{_FOLDER}/{copy.file}" in files:  # another document has that id
                copy = replace(copy, file=f"_{copy.file}")
            files[f"{_FOLDER}/{copy.file}"] = files[f"{_FOLDER}/{plain.file}"]
            offered.append(copy)
        return replace(self, offered=offered, files=files)


def saved_name(file: str, game: str, language: str) -> str:
    """`mill-ledger-fr.xlsx`. `game` is its folder's name."""
    path = PurePosixPath(file)
    return f"{game}-{path.stem}-{language}{path.suffix}"


def build_downloads(
    wanted: Sequence[tuple[Order, Mapping[str, bytes]]], jobs: int | None, on_progress: OnProgress | None
) -> list[Downloads]:
    """Each order comes with the files that its game's folder had, of which those still up to date are kept."""
    with TemporaryDirectory(prefix="playaid-") as aside:
        folders = [Path(aside, str(at)) for at in range(len(wanted))]
        for folder, (_, earlier) in zip(folders, wanted, strict=True):
            for name, data in earlier.items():
                if name == _CACHE or name.startswith(f"{_FOLDER}/"):
                    (folder / name).parent.mkdir(parents=True, exist_ok=True)
                    (folder / name).write_bytes(data)
        orders = [replace(order, folder=folder / _FOLDER) for folder, (order, _) in zip(folders, wanted, strict=True)]
        return list(map(_collected, folders, build_all(orders, jobs, on_progress)))


def _collected(folder: Path, outcome: Outcome) -> Downloads:
    paths = [*outcome.files, *filter(Path.is_file, [folder / _CACHE])]
    offered = [
        Download(id_, path.name, path.stat().st_size)
        for id_, its in outcome.documents.items()
        for path in its
        if path.parent == folder / _FOLDER
    ]
    return Downloads(outcome.findings, offered, {its.relative_to(folder).as_posix(): its.read_bytes() for its in paths})
