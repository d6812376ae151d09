"""A poster, at the size at which it is to print, and how it is shared out over sheets of paper. All is in points."""

import math
import re
from collections.abc import Mapping
from dataclasses import dataclass, replace

from playaid.base.diagnostics import AlreadyReported, Mistake
from playaid.base.paper import MM, Paper, paper_size
from playaid.content.lines import Lines
from playaid.content.model import Stamp, fingerprint
from playaid.content.publications import stamp_of
from playaid.figures.drawing import image_at
from playaid.rules.evaluation import Evaluation
from playaid.rules.model import Document, Image, Theme
from playaid.rules.prose import Picture

MAX_SHEETS = 64
MARGIN = 10 * MM
FOOT = 6 * MM  # above the bottom margin, for the sheet's name and its bar
OVERLAP = 10 * MM

_LINE_OF_TEXT = re.compile(rb'<text x="(\S+)" y="(\S+)" font-size="(\S+)"[^>]* textLength="(\S+)PX"[^>]*>[^<]*</text>')


@dataclass(frozen=True)
class PosterPlan:
    picture: Picture
    overview: Picture | None
    width: float | None  # in millimetres


@dataclass(frozen=True)
class Poster:
    document: Document
    language: str
    theme: Theme
    game: str
    title: str
    picture: Image
    width: float  # in points
    overview: Image | None
    pale: tuple[Image, Image | None]  # the two again, to save ink
    labels: Mapping[str, str]
    stamp: Stamp

    @property
    def height(self) -> float:
        return self.width * self.picture.height / self.picture.width

    @property
    def fingerprint(self) -> str:
        return self.stamp.fingerprint


def resolve_poster(evaluation: Evaluation, document: Document[PosterPlan]) -> Poster:
    plan, about = document.settings, evaluation.rules.about
    picture, pale, overview, pale_overview = (
        image_at(evaluation, its.path, economy=economy) if its else None
        for its in (plan.picture, plan.overview)
        for economy in (False, True)
    )
    if picture is None or pale is None:
        raise AlreadyReported
    labels = about.labels["poster"]
    title, width = document.title or labels["poster"], plan.width * MM if plan.width else picture.width
    stamp = stamp_of(Lines(evaluation, ()), fingerprint((about.title, title, picture, width, overview)))
    pales = pale, pale_overview
    return Poster(
        document, about.language, about.theme, about.title, title, picture, width, overview, pales, labels, stamp
    )


@dataclass(frozen=True)
class Tile:
    name: str
    left: float  # in the picture
    top: float
    width: float
    height: float
    east: str  # the sheets that are glued over it
    south: str


@dataclass(frozen=True)
class Tiling:
    width: float  # of a sheet
    height: float
    tiles: tuple[Tile, ...]


def tiling(width: float, height: float, paper: Paper) -> Tiling:
    """On the fewest sheets, upright if that takes no more. The tiles are all of one size, so none is a sliver."""

    def counts(sheet: tuple[float, ...]) -> tuple[int, int]:
        return _count(width, sheet[0] - 2 * MARGIN), _count(height, sheet[1] - 2 * MARGIN - FOOT)

    sheet = min(paper_size(paper), paper_size(paper)[::-1], key=lambda its: math.prod(counts(its)))
    columns, rows = counts(sheet)
    if columns * rows > MAX_SHEETS:
        message = f"This poster would take {columns * rows} sheets; the limit is {MAX_SHEETS}."
        raise Mistake("limit", message, "Give it a smaller `width`.")
    across, down = (width - OVERLAP) / columns, (height - OVERLAP) / rows

    def name(column: int, row: int) -> str:
        letters = chr(ord("A") + column % 26) * (1 + column // 26)
        return f"{letters}{row + 1}" if column < columns and row < rows else ""

    tiles = (
        Tile(name(x, y), x * across, y * down, across + OVERLAP, down + OVERLAP, name(x + 1, y), name(x, y + 1))
        for y in range(rows)
        for x in range(columns)
    )
    return Tiling(sheet[0], sheet[1], tuple(tiles))


def with_text_of(tile: Tile | None, picture: Image, width: float) -> Image:
    """A figure that prints so wide, without the text that the tile does not show: most of the work of drawing it."""
    if not picture.least_width:
        return picture
    scale, top = picture.width / width, float(picture.data.partition(b'viewBox="0 ')[2].split(maxsplit=1)[0])

    def kept(text: re.Match[bytes]) -> bytes:
        x, y, size, length = map(float, text.groups())
        y -= top
        if tile is None:
            return b""
        is_beside = x + length + size < tile.left * scale or x - size > (tile.left + tile.width) * scale
        is_above_or_below = y + size < tile.top * scale or y - 2 * size > (tile.top + tile.height) * scale
        return b"" if is_beside or is_above_or_below else text[0]

    return replace(picture, data=_LINE_OF_TEXT.sub(kept, picture.data))


def _count(length: float, room: float) -> int:
    return max(1, math.ceil(round((length - OVERLAP) / (room - OVERLAP), 4)))
