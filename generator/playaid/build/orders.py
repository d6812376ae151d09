"""What a build is asked for, and what comes of it."""

from dataclasses import dataclass, field
from pathlib import Path

from playaid.diagnostics import Findings
from playaid.paper import Paper
from playaid.source.locations import Location


@dataclass(frozen=True)
class Order:
    """One rule set's documents, to be written in one folder."""

    location: Location
    folder: Path
    amendments: tuple[str, ...] = ()
    language: str | None = None
    fill: Path | None = None
    only: tuple[str, ...] = ()
    paper: Paper | None = None
    economy: bool = False
    booklet: bool = False
    force: bool = False  # even those that are up to date
    reuse: tuple[Path, ...] = ()  # other builds' folders, from which a document that is up to date may be copied
    without: tuple[str, ...] = ()  # options that the filled workbook remembers, and that are no longer played
    accept_loss: bool = False
    guides: bool = False


@dataclass
class Outcome:
    findings: Findings
    documents: dict[str, list[Path]] = field(default_factory=dict)  # their files, written now or up to date
    written: list[Path] = field(default_factory=list)
    changes: list[str] | None = None  # in the results of a filled workbook, if one was given

    @property
    def files(self) -> list[Path]:
        return [path for paths in self.documents.values() for path in paths]
