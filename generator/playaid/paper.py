"""Paper, in points, and how a document is to be printed on it."""

from dataclasses import dataclass
from typing import Literal

Paper = Literal["a4", "letter"]

MM = 72 / 25.4
PAPERS: dict[Paper, tuple[float, float]] = {"a4": (210 * MM, 297 * MM), "letter": (612.0, 792.0)}


def paper_size(paper: Paper) -> tuple[float, float]:
    """Its width and height."""
    return PAPERS[paper]


@dataclass(frozen=True)
class Printing:
    paper: Paper = "a4"
    economy: bool = False  # white pages, pictures kept
    booklet: bool = False


@dataclass(frozen=True)
class PageSettings:
    bleed: float = 0  # around the trimmed page, for a print shop
