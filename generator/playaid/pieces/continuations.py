"""A card that says too much, as several that are numbered."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Callable, Iterable
from dataclasses import replace
from functools import cache, lru_cache

from playaid.content.boxes import Box, Length, Style, Words
from playaid.content.colours import WHITE
from playaid.content.model import Part, Tag, Text
from playaid.content.pieces import words
from playaid.paper import MM

MAX_PARTS = 30

_LINE_OF_A_TABLE = "x\n"
# Between words, or between the letters of a script that has no spaces.
_CUT = re.compile(r"[ \n]+|(?<=[\u3001\u3002\u3040-\u9fff])(?=[\u3040-\u9fff])")
_ENDS = (re.compile(r"\n"), re.compile(r"[.!?…][»”)]? |。"))
_MOST_LEFT_EMPTY = 0.25  # of a card's text, so that it ends with a paragraph or a sentence
_NEAR_THE_CORNER = Length(3 * MM)
_NUMBER = Style(
    right=_NEAR_THE_CORNER,
    bottom=_NEAR_THE_CORNER,
    width=Length(is_auto=True),
    padding=(Length(1),) * 4,
    fill=(WHITE,),
    font="tables",
    font_size=Length(7),
)
_WHOLE_CARD = Style()


class Flow:
    """What may go on from a face to further ones, as one text. Where the layout names nothing, that is its longest."""

    def __init__(self, face: Box) -> None:
        self._face, boxes = face, list(_outer_leaves(face))
        texts = [box for box in boxes if box.paragraphs and box.part != "heading" and box.style.continues is None]
        longest = sorted(texts, key=lambda box: len(_spelt_box(box)))[-1:]
        self._starts, self._text = dict[Box, int](), ""
        for box in dict.fromkeys([box for box in boxes if box.part == "flow"] or longest):
            self._starts[box], self._text = len(self._text), self._text + _spelt_box(box)
        self._cuts = sorted({found.end() for found in _CUT.finditer(self._text)})
        self._has_heading = any(box.part == "heading" for box in boxes)
        self._part, self._cut = cache(self._made_part), cache(self._cut_box)

    def parts(self, fits: Callable[[Box], bool]) -> list[Box] | None:
        """None if even a word is too much, and empty if they would be too many.

        `fits` may be asked the same again, and should remember.
        """
        ends = [0]
        while ends[-1] < len(self._text) and len(ends) <= MAX_PARTS:
            start = ends[-1]
            cuts = self._cuts[bisect_right(self._cuts, start) :]
            count = bisect_left(cuts, True, key=lambda end: not fits(self._part(start, end, "88/88")))
            if not count:
                return None
            ends.append(self._tidy_end(start, cuts[count - 1]))
        if len(ends) < 2 or ends[-1] < len(self._text):
            return []
        numbers = [f"{at}/{len(ends) - 1}" * (len(ends) > 2) for at in range(1, len(ends))]
        return list(map(self._part, ends, ends[1:], numbers))

    def _tidy_end(self, start: int, end: int) -> int:
        earliest = end - int((end - start) * _MOST_LEFT_EMPTY)
        tidy = (max((its.end() for its in pattern.finditer(self._text, earliest, end)), default=0) for pattern in _ENDS)
        return end if end == len(self._text) else next(filter(None, tidy), end)

    def _made_part(self, start: int, end: int, number: str) -> Box:
        face = self._kept(self._face, start, end, number) or replace(self._face, boxes=())
        if self._has_heading or not number:
            return face
        return Box("boxes", _WHOLE_CARD, face.place, boxes=(face, Box("text", _NUMBER, face.place, (words(number),))))

    def _kept(self, box: Box, start: int, end: int, number: str) -> Box | None:
        if ("is_continued", not start) in box.when:
            return None
        own = self._starts.get(box)
        if own is not None:
            kept = self._cut(box, max(0, start - own), min(len(_spelt_box(box)), end - own))
        elif box.part == "heading" and number:
            kept = _numbered(box, number)
        elif box.kind in ("stack", "row", "boxes"):
            inside = tuple(filter(None, (self._kept(its, start, end, number) for its in box.boxes)))
            kept = box if inside == box.boxes else replace(box, boxes=inside) if inside else None
        else:
            kept = box
        when = tuple(its for its in box.when if its[0] != "is_continued")
        return replace(kept, when=when) if kept and when != box.when else kept

    def _cut_box(self, box: Box, start: int, end: int) -> Box | None:
        """A table keeps its header."""
        if start >= end:
            return None
        if box.kind == "table":
            header, lines = ([its for its in box.boxes if bool(its.part) == is_header] for is_header in (True, False))
            return replace(box, boxes=(*header, *lines[start // len(_LINE_OF_A_TABLE) : end // len(_LINE_OF_A_TABLE)]))
        paragraphs, at = [], 0
        for parts in box.paragraphs:
            paragraphs.append(_between(parts, start - at, end - at))
            at += len(_spelt(parts)) + 1
        is_whole = not start and end >= at
        style = box.style if is_whole or box.style.align != "auto" else _from_the_top(box.style)
        return replace(box, style=style, paragraphs=tuple(filter(None, paragraphs))) if any(paragraphs) else None


@lru_cache(maxsize=16)
def _from_the_top(style: Style) -> Style:
    """The end of a long text is not a short text, to be centred."""
    return replace(style, align="left", valign="top")


def _outer_leaves(box: Box) -> Iterable[Box]:
    return (
        (leaf for its in box.boxes for leaf in _outer_leaves(its)) if box.kind in ("stack", "row", "boxes") else [box]
    )


def _numbered(heading: Box, number: str) -> Box:
    *others, last = heading.paragraphs
    return replace(heading, paragraphs=(*others, (*last, *words(" "), Tag("small", words(f"({number})")))))


def _spelt_box(box: Box) -> str:
    if box.kind == "table":
        return _LINE_OF_A_TABLE * sum(not its.part for its in box.boxes)
    return "".join(_spelt(parts) + "\n" for parts in box.paragraphs)


def _spelt(parts: Iterable[Part]) -> str:
    """With one letter for each thing that cannot be cut."""
    return "".join(
        its.text
        if isinstance(its, Text)
        else _spelt(its.children) or "\n" * (its.name == "br")
        if isinstance(its, Tag)
        else "x"
        for its in parts
    )


def _between(parts: Words, start: int, end: int) -> Words:
    kept: list[Part] = []
    for part in parts:
        length = len(_spelt([part]))
        if start < length and end > 0:
            if isinstance(part, Text):
                part = replace(part, text=part.text[max(0, start) : end])
            kept.append(replace(part, children=_between(part.children, start, end)) if isinstance(part, Tag) else part)
        start, end = start - length, end - length
    return tuple(kept)
