"""Prose as a tree, with its formulas and references still unresolved."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from typing import Literal

from playaid.base.diagnostics import Place, budget

Placing = Literal["", "wide", "full-page", "left", "right"]
PLACINGS: tuple[Placing, ...] = ("wide", "full-page", "left", "right")
_INLINE_TAGS = frozenset(["a", "br", "code", "em", "footnote", "mark", "s", "sc", "small", "strong", "sub", "sup", "u"])


@dataclass(frozen=True)
class Wording:
    """What a translation puts in place of some words in a formula."""

    text: str
    repeat: int  # which of them, if the formula has the same words more than once
    parts: tuple[str | int, ...]  # a number stands for that `{…}` of an f-string


@dataclass(frozen=True)
class Formula:
    text: str  # without the leading `=`
    place: Place
    wording: tuple[Wording, ...] = ()


@dataclass(frozen=True)
class Words:
    text: str
    place: Place


class CellBreak(Words):
    """The space where a cell's line ends. Print breaks the line there, and to all else it is a space."""


@dataclass(frozen=True)
class Insert:
    """`{{ formula }}`"""

    formula: Formula
    alone: bool  # on a line of its own, where a table may stand

    @property
    def place(self) -> Place:
        return self.formula.place


@dataclass(frozen=True)
class Reference:
    """`[[id]]`"""

    id: str
    place: Place


@dataclass(frozen=True)
class Layout:
    """What an author asks for a picture. Lengths are in points."""

    width: float = 0
    height: float = 0
    share: float = 0  # of the column's width
    placing: Placing = ""


@dataclass(frozen=True)
class Picture:
    path: str  # from the rule set's folder
    children: "tuple[Piece, ...]"  # its caption
    place: Place
    layout: Layout = Layout()
    is_anywhere: bool = False  # as `![[ford.png]]` is: its name is enough


@dataclass(frozen=True)
class Element:
    """A paragraph, list, box, emphasis and so on, named by its HTML tag. A `footnote` stands where it is cited."""

    tag: str
    children: "tuple[Piece, ...]"
    place: Place
    attributes: Mapping[str, str] = field(default_factory=dict)
    last_line: int = 0  # of a block


Piece = Words | Insert | Reference | Picture | Element


@dataclass(frozen=True)
class Prose:
    """A line of prose: a cell, a heading, a ruling."""

    pieces: tuple[Piece, ...]
    source: str
    place: Place


@dataclass(frozen=True)
class Section:
    """A heading and what stands under it, up to the next heading. Text above a file's first heading has no title."""

    id: str
    title: Prose | None
    body: tuple[Piece, ...]
    level: int
    place: Place
    has_own_id: bool = False  # else it was made from the title
    number: str | None = None  # pinned by the author
    marks: frozenset[str] = frozenset()
    after: str | None = None
    source: str = ""
    amended_by: tuple[str, ...] = ()
    typed_title: str = ""  # its words, before any translation or amendment: links name it by them


def is_block(piece: Piece) -> bool:
    return isinstance(piece, Element) and piece.tag not in _INLINE_TAGS


def is_note(piece: Piece) -> bool:
    return isinstance(piece, Element) and piece.tag == "footnote"


def without_notes(pieces: Iterable[Piece]) -> tuple[Piece, ...]:
    return tuple(
        replace(piece, children=without_notes(piece.children)) if isinstance(piece, Element | Picture) else piece
        for piece in pieces
        if not is_note(piece)
    )


def reworded(pieces: Iterable[Piece], change: Callable[[str], str]) -> tuple[Piece, ...]:
    def changed(piece: Piece) -> Piece:
        if isinstance(piece, Element | Picture):
            return replace(piece, children=reworded(piece.children, change))
        return replace(piece, text=change(piece.text)) if isinstance(piece, Words) else piece

    return tuple(map(changed, pieces))


def words_in(pieces: Iterable[Piece]) -> str:
    """Not those of footnotes."""
    return "".join(piece.text for piece in pieces_in(without_notes(pieces)) if isinstance(piece, Words))


def steps_in(pieces: Iterable[Piece]) -> int:
    """The work of going through them."""
    letters = (len(piece.text) if isinstance(piece, Words) else 0 for piece in pieces_in(pieces))
    return sum(budget.PIECE + count // budget.LETTERS_PER_STEP for count in letters)


def pieces_in(pieces: Iterable[Piece]) -> Iterator[Piece]:
    for piece in pieces:
        yield piece
        if isinstance(piece, Element | Picture):
            yield from pieces_in(piece.children)
