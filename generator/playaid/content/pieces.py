"""Cards, counters and rulers, resolved to what each says. Lengths are in points."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from playaid.content.model import Align, Stamp
from playaid.diagnostics import Place
from playaid.rules.model import Document, Image, Theme
from playaid.rules.piece_plans import Shape, Sheets

CURRENT_COLOUR = re.compile(rb"(?i)currentColor")


@dataclass(frozen=True)
class Art:
    """A picture, told from others by its digest."""

    digest: str
    path: str = field(repr=False, compare=False)
    image: Image = field(repr=False, compare=False)
    is_icon: bool = False  # a drawing in `currentColor`, which takes its piece's colour


class Run(NamedTuple):
    """Text in one style, or a small picture inside the line."""

    text: str
    tags: tuple[str, ...] = ()  # those of HTML: strong, em, sup…
    art: Art | None = None


Runs = tuple[Run, ...]


def said(runs: Runs) -> str:
    return "".join(run.text for run in runs)


class Stat(NamedTuple):
    label: str
    value: Runs
    unit: str

    def with_unit(self, *tags: str) -> Runs:
        return (*self.value, Run(f"\u00a0{self.unit}", tags)) if self.unit else self.value


@dataclass(frozen=True)
class SmallTable:
    title: Runs
    header: tuple[Runs, ...]  # empty if it has none
    lines: tuple[tuple[Runs, ...], ...]  # one with a single cell is a subheading
    aligns: tuple[Align, ...]


@dataclass(frozen=True)
class Scale:
    length: float
    step: float
    angle: float  # in degrees; 0 for a straight ruler
    numbers: tuple[str, ...]  # at each step from 0, and at the end
    total: str  # the length with its unit
    marks: tuple[tuple[float, str], ...]


@dataclass(frozen=True)
class Side:
    """A front or a back."""

    colour: str
    heading: Runs = ()
    category: str = ""
    corner: Runs = ()
    picture: Art | str | None = None  # or what the frame says that stands in for it
    stats: tuple[Stat, ...] = ()
    body: tuple[Runs | SmallTable, ...] = ()
    details: tuple[Stat, ...] = ()
    scale: Scale | None = None

    @property
    def is_ornamental(self) -> bool:
        return not (self.stats or self.body or self.details or self.corner)

    @property
    def illustration(self) -> Art | str | None:
        """Its picture, unless that is an icon."""
        return None if isinstance(self.picture, Art) and self.picture.is_icon else self.picture

    def texts(self) -> Iterator[str]:
        yield from (said(self.heading), self.category, said(self.corner))
        for stat in (*self.stats, *self.details):
            yield from (stat.label, said(stat.value), stat.unit)
        for part in self.body:
            yield from map(
                said, (part.title, *part.header, *sum(part.lines, ())) if isinstance(part, SmallTable) else [part]
            )
        if self.scale:
            yield from (self.scale.total, *(label for _, label in self.scale.marks))


@dataclass(frozen=True)
class Piece:
    key: str  # its row's, so the same from one version to the next
    name: str
    copies: int
    front: Side
    back: Side | None
    rule: str  # as it prints: `Rule 2.1`
    fingerprint: str  # of what it says and how it looks; not of its copies, the version or the stamp
    place: Place

    @property
    def text(self) -> str:
        """All that it says, an item a line."""
        texts = (*self.front.texts(), self.rule, *(self.back.texts() if self.back else ()))
        return "\n".join(filter(None, texts))


@dataclass(frozen=True)
class PieceSet:
    """Any choice of its pieces makes a valid set, which keeps the whole document's stamp."""

    document: Document
    game: str
    title: str
    language: str
    theme: Theme
    logo: Art | None
    shape: Shape
    size: tuple[float, float]
    sheets: Sheets
    pieces: tuple[Piece, ...]
    stamp: Stamp

    @property
    def is_rectangular(self) -> bool:
        return self.shape in ("card", "square")

    @property
    def fingerprint(self) -> str:
        return self.stamp.fingerprint
