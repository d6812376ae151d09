"""Pictures that their author has placed: beside some text, or out of the list or the box where they are typed."""

import math
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

from playaid.content.footnotes import without_notes
from playaid.content.model import Figure, Part, PrintedTable, Tag, parts_in, plain

# A usual column and its type, in points. The true ones would make a book's fingerprint depend on its paper.
_COLUMN, _GAP, _LETTER, _LINE = 240, 10, 4.6, 13
_USUAL_SHARE = 0.4  # of the column, for a picture that is given no width
_TEXT_BLOCKS = ("p", "ul", "ol", "blockquote", "aside")
_CONTAINERS = ("ul", "ol", "li", "blockquote", "aside", "div")


def is_at_side(part: Part) -> bool:
    return isinstance(part, Figure) and part.placing in ("left", "right")


def beside(figures: Sequence[Figure], blocks: Iterable[Part]) -> Iterator[Part]:
    """Text has two sides, so any more pictures stand above it."""
    yield from (Tag("div", (figure,), "beside") for figure in figures[:-2])
    for figure in reversed(figures[-2:]):
        blocks = [Tag("div", (figure, *blocks), "beside")]
    yield from blocks


def with_text_beside(parts: Iterable[Part]) -> Iterator[Part]:
    """A left or right picture that stands alone takes the blocks after it, until they are about as tall."""
    waiting = list(parts)[::-1]
    while waiting:
        if not (isinstance(figure := waiting.pop(), Figure) and is_at_side(figure)):
            yield figure
            continue
        width, room = _size_of(figure)
        letters, blocks = max(10, (_COLUMN - _GAP - width) / _LETTER), list[Part]()
        while waiting and _is_text(waiting[-1]):
            height = _lines_in(waiting[-1], letters) * _LINE
            if blocks and height / 2 > room:
                break
            blocks.append(waiting.pop())
            room -= height
        yield from beside([figure], blocks)


def _size_of(figure: Figure) -> tuple[float, float]:
    natural = (figure.image.width, figure.image.height) if figure.image else (_COLUMN, _COLUMN / 2)
    width = figure.width or figure.share * _COLUMN or min(natural[0], _USUAL_SHARE * _COLUMN)
    caption = math.ceil(len(plain(without_notes(figure.caption))) * _LETTER / max(width, _LETTER))
    return width, width * natural[1] / max(natural[0], 1) + caption * _LINE


def _is_text(part: Part) -> bool:
    if not (isinstance(part, Tag) and part.name in _TEXT_BLOCKS):
        return False
    inside = parts_in([part])
    return not any(isinstance(its, PrintedTable) or (isinstance(its, Figure) and not its.is_inline) for its in inside)


def _lines_in(block: Part, letters: float) -> float:
    if isinstance(block, Tag) and block.name in _CONTAINERS:
        return sum(_lines_in(child, letters - 2) for child in block.children)
    breaks = sum(isinstance(its, Tag) and its.name == "br" for its in parts_in([block]))
    return math.ceil(len(plain(without_notes([block]))) / max(letters, 5)) + breaks + 0.4


def with_large_pictures_freed(parts: Iterable[Part]) -> Iterator[Part]:
    """A list or a box is no wider than its column. So a wide picture follows its box, or its item of the list."""
    for part in parts:
        if not (isinstance(part, Tag) and _large_pictures(part)):
            yield part
        elif part.name in ("ul", "ol"):
            first = 0
            for at, item in enumerate(part.children):
                if (freed := _large_pictures(item)) or at == len(part.children) - 1:
                    items = tuple(map(_without_large_pictures, part.children[first : at + 1]))
                    yield from (replace(part, children=items, start=part.start + first * (part.name == "ol")), *freed)
                    first = at + 1
        else:
            yield from (_without_large_pictures(part), *_large_pictures(part))


def _is_large(part: Part) -> bool:
    return isinstance(part, Figure) and part.placing in ("wide", "full-page")


def _large_pictures(part: Part) -> list[Part]:
    if isinstance(part, Tag) and part.name in _CONTAINERS:
        return [its for child in part.children for its in _large_pictures(child)]
    return [part] if _is_large(part) else []


def _without_large_pictures(part: Part) -> Part:
    if not (isinstance(part, Tag) and part.name in _CONTAINERS):
        return part
    return replace(part, children=tuple(_without_large_pictures(its) for its in part.children if not _is_large(its)))
