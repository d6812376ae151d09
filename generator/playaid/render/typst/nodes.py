"""Nodes, the data that `parts.typ` draws, and about how tall each will be. Users' text is only ever a string in one."""

import math
import re
from collections.abc import Iterable
from itertools import chain
from typing import Any

from playaid.base.fonts import Face, text_width
from playaid.content.footnotes import without_notes
from playaid.content.model import CONTAINERS, Figure, Heading, Part, PrintedTable, Tag, plain
from playaid.render.pages.geometry import Geometry
from playaid.render.pages.tables import FittedTable

Node = dict[str, Any]

UNPRINTABLE = dict.fromkeys([*range(9), *range(14, 32), 127]) | {0x202F: "\u00a0"}  # few fonts have the narrow space
STYLES = frozenset(["strong", "em", "s", "u", "sub", "sup", "small", "sc", "mark", "code"])  # tags that are nodes

_SPACES = re.compile(r"[ \t\n\r\f\v\x85\u2028\u2029]+")
_RED_SUITS = re.compile("([♥♦])")
_SHORT_WORD = 16  # letters
_LONG_WORD = re.compile(rf"[^ \u0530-\u1dff\u2e80-\uffff]{{{_SHORT_WORD},}}")  # other scripts break by their own rules

_LETTER = 0.48  # its width, in ems
_LINE, _GAP, _ROW = 1.38, 0.5, 1.7


def node(kind: str, parts: Iterable[Any] = (), **settings: Any) -> Node:
    return {"kind": kind, "parts": list(parts), **settings}


def words_of(parts: Iterable[Part]) -> str:
    return _SPACES.sub(" ", plain(without_notes(parts))).translate(UNPRINTABLE).strip()


def title_of(heading: Heading) -> str:
    return f"{heading.number} {words_of(heading.children)}".strip()


def leads(block: Node) -> bool:
    """Whether it stays with the block that follows."""
    return block["kind"] == "heading" or bool(block.get("sticks"))


def printable(text: str, face: Face, ems: float) -> list[Any]:
    """For lines so many ems long. Typst would let a longer word run on over its neighbours."""

    def breakable(found: re.Match[str]) -> str:
        if text_width(word := found[0], face) <= ems:
            return word
        return _LONG_WORD.sub(breakable, word.replace("\u00a0", " ")) if "\u00a0" in word else _cut_anywhere(word)

    text = _LONG_WORD.sub(breakable, _SPACES.sub(" ", text).translate(UNPRINTABLE))
    if "♥" not in text and "♦" not in text:
        return [text]
    return [node("red-suit", [its]) if its in "♥♦" else its for its in _RED_SUITS.split(text) if its]


def trimmed(line: list[Any], spaces: str = " ") -> list[Any]:
    for at, strip in ((0, str.lstrip), (-1, str.rstrip)):
        if line and isinstance(line[at], str):
            line[at] = strip(line[at], spaces)
    return line


def word_by_word(line: Iterable[Any]) -> list[Node]:
    """Each with the space that follows it. What is styled stays whole."""
    words: list[Node] = []
    is_ended = True
    pieces = (re.findall(r"[^ ]* |[^ ]+", item) if isinstance(item, str) else [item] for item in line)
    for piece in chain.from_iterable(pieces):
        words += [node("group")] * is_ended
        words[-1]["parts"].append(piece)
        is_ended = isinstance(piece, str) and piece.endswith(" ")
    return words


def height_of(part: Part, room: float, page: Geometry) -> float:
    """In points, before it is set. It errs on the tall side."""
    em = page.font_size
    match part:
        case FittedTable():
            return part.height
        case PrintedTable():
            return _ROW * em * (2 + len(part.lines) + part.blank_lines)
        case Figure(image=image) if image:
            shown = page.picture_width(part, room) * image.height / image.width
            return shown + height_of(Tag("p", part.caption), room, page)
        case Heading():
            return 3 * em
        case Tag("pre"):
            return _LINE * em * (2 + plain([part]).count("\n"))
        case Tag(name) if name in CONTAINERS:
            return sum(height_of(child, room - em, page) for child in part.children)
        case Tag():
            breaks = sum(isinstance(child, Tag) and child.name == "br" for child in part.children)
            pictures = [child for child in part.children if isinstance(child, Figure) and not child.is_icon]
            lines = breaks + math.ceil(len(plain([part])) * _LETTER * em / max(room, em))
            return em * (_LINE * lines + _GAP) + sum(height_of(its, room, page) for its in pictures)
    return 0


def _cut_anywhere(word: str) -> str:
    """Unless its hyphens or slashes will do. An accent stays with its letter."""
    if max(map(len, re.split(r"(?<=[^\W\d][-/])", word))) < _SHORT_WORD:
        return word
    return re.sub(r"(?<=.)(?=[^\u0300-\u036f])", "\u200b", word)
