"""From pages of marks to a PDF, by Typst."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Any

from playaid.content.pieces import CURRENT_COLOUR, is_icon
from playaid.pieces.marks import Group, Letters, Mark, Picture, Placed, Shape, Strokes
from playaid.pieces.studio import Studio
from playaid.rules.model import Image


def typeset(studio: Studio, pages: Sequence[Group]) -> bytes:
    press, script = studio.press, _Script(studio)
    sizes = [(page.width, page.height, script.number(page)) for page in pages]
    press.give("job", studio.gauge.wording.job)
    if script.drawings:
        press.give("drawings", list(script.drawings.values()))
        press.put("drawings.pdf", press.pdf("pieces/drawings.typ", is_tagged=False))
    if script.sketches:
        from playaid.pieces.sketch import sketched

        press.put("sketches.pdf", sketched(script.sketches))
    press.give("marks", (f"{studio.set.game} – {studio.set.title}", script.marks, sizes))
    return press.pdf("pieces/sheets.typ", is_tagged=False)


class _Script:
    """Marks as `sheets.typ` reads them."""

    def __init__(self, studio: Studio) -> None:
        self._press, self._wording = studio.press, studio.gauge.wording
        self._numbers: dict[object, int] = {}
        self._pages: dict[str, int] = {}
        self.marks: list[tuple[Any, ...]] = []
        self.drawings: dict[str, object] = {}
        self.sketches: list[Strokes] = []

    def number(self, mark: Mark | Strokes) -> int:
        if (number := self._numbers.get(mark)) is None:
            self.marks.append(self._spelt(mark))
            number = self._numbers[mark] = len(self.marks) - 1
        return number

    def _spelt(self, mark: Mark | Strokes) -> tuple[Any, ...]:
        match mark:
            case Group(width, height, placed, clip, turn):
                inside = [(round(x, 3), round(y, 3), self.number(its)) for x, y, its in _flattened(placed, 0, 0)]
                return "group", width, height, inside, clip and (clip.name, clip.corners), turn
            case Letters(box, size, width, align, colour, hyphenate, halo, strong_colour):
                words = self._wording.paragraphs(box, lambda image: self._file(image, colour[:7], box.style.opacity))
                manners = ("spread", "justified") if align == "justify" else ("plain", "hyphenated")
                look = self._wording.look(box.style)
                return "letters", look, words, size, manners[hyphenate], width, align, colour, halo, strong_colour
            case Shape():
                return "shape", *mark
            case Picture(image, width, height, colour, opacity):
                return "picture", self._file(image, colour, opacity), width, height
        self.sketches.append(mark)
        return "picture", {"file": "sketches.pdf", "page": len(self.sketches)}, *mark.page_size

    def _file(self, image: Image, colour: str, opacity: float) -> object:
        if colour and is_icon(image):
            image = replace(image, data=CURRENT_COLOUR.sub(colour.encode(), image.data))
        file = self._press.picture(image, opacity=opacity)
        if not file["file"].endswith(".svg"):
            return {"file": file["file"], "page": 1}
        self.drawings[file["file"]] = file
        return {"file": "drawings.pdf", "page": self._pages.setdefault(file["file"], len(self._pages) + 1)}


def _flattened(placed: Sequence[Placed], left: float, top: float) -> Iterator[Placed]:
    """Typst takes longer over a group than over the one or two marks in it."""
    for x, y, mark in placed:
        if type(mark) is Group and len(mark.placed) < 3 and not (mark.clip or mark.turn):
            yield from _flattened(mark.placed, left + x, top + y)
        else:
            yield left + x, top + y, mark
