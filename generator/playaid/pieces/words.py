"""A box's words, as the data that `words.typ` sets. Users' text is only ever a string in it."""

import re
from collections.abc import Callable, Iterable, Iterator
from typing import Any

from playaid.content.boxes import Box, Style
from playaid.content.model import Figure, Part, Tag, Text, plain
from playaid.content.pieces import PieceSet, dotted, said
from playaid.fonts import FACES, HEADINGS, OWN, face_of
from playaid.pages.typst.jobs import job_for
from playaid.pages.typst.nodes import UNPRINTABLE, node
from playaid.paper import Printing
from playaid.rules.model import Image

_STYLES = frozenset(["strong", "em", "s", "u", "sub", "sup", "small", "mark", "code"])
_DEEPEST = 8
_UNEVEN = re.compile(r"[^\S \u00a0]|  ")
_SPACES, _LINE_END = re.compile(r"[ \t\r\f\v\x85\u2028\u2029]+"), re.compile(r" ?\n ?")
_WIDEST_ICON = 4  # ems
_USUAL_GAP = 0.45  # ems, between paragraphs


class Wording:
    """`job` holds the settings that every piece shares, and grows as more looks are met."""

    def __init__(self, piece_set: PieceSet) -> None:
        theme, stamp = piece_set.theme, piece_set.stamp
        self.job: dict[str, Any] = job_for(theme, piece_set.language, Printing()) | {"looks": []}
        fonts = self.job["fonts"]
        fonts["title"] = fonts["text" if face_of(theme.faces, HEADINGS) in FACES else "headings"]
        fonts |= {its.family: [its.family, *fonts["text"]] for its in theme.faces if its.family.startswith(OWN)}
        self._stamp = dotted(stamp.version, stamp.fingerprint)
        self._looks, self._texts = dict[Style, int](), dict[Box, str]()

    def text(self, box: Box) -> str:
        if box not in self._texts:
            is_stamp = any(isinstance(part, Tag) and part.role == "stamp" for its in box.paragraphs for part in its)
            text = "\n".join(filter(None, [*map(said, box.paragraphs), self._stamp * is_stamp]))
            self._texts[box] = text.upper() if box.style.capitals else text
        return self._texts[box]

    def look(self, style: Style) -> int:
        if style not in self._looks:
            self._looks[style] = len(self._looks)
            gap = style.gap.of(0, 10) / 10 if style.gap else _USUAL_GAP
            names = ("font", "bold", "italic", "capitals", "line_height", "letter_spacing")
            self.job["looks"].append({"gap": gap, **{name: getattr(style, name) for name in names}})
        return self._looks[style]

    def paragraphs(self, box: Box, file_of: Callable[[Image], object] = lambda _: None) -> list[Any]:
        """Each is a string or a node. With no file, a picture only takes its room."""
        paragraphs = []
        for parts in box.paragraphs:
            inside = list(self._inline(parts, file_of, 0))
            for at, strip in ((0, str.lstrip), (-1, str.rstrip)):
                if inside and isinstance(inside[at], str):
                    inside[at] = strip(inside[at], " \n")
            paragraphs.append(inside[0] if len(inside) == 1 else node("group", inside))
        return paragraphs

    def _inline(self, parts: Iterable[Part], file_of: Callable[[Image], object], depth: int) -> Iterator[Any]:
        waiting = ""
        for part in parts:
            match part:
                case Text(text):
                    waiting += text
                case Tag("br"):
                    waiting += "\n"
                case Tag(role="stamp"):
                    waiting += self._stamp
                case Tag(name, children, role) if depth < _DEEPEST:
                    yield from [_evenly_spaced(waiting)] if waiting else []
                    kind, waiting = name if name in _STYLES else "unit" if role == "unit" else "group", ""
                    yield node(kind, self._inline(children, file_of, depth + 1))
                case Figure(Image() as image):
                    yield from [_evenly_spaced(waiting)] if waiting else []
                    width, waiting = min(_WIDEST_ICON, image.width / image.height), ""
                    yield node("icon", image=file_of(image), width=width, height=width * image.height / image.width)
                case _:
                    waiting += said([part]) if isinstance(part, Tag) else plain([part])
        yield from [_evenly_spaced(waiting)] if waiting else []


def _evenly_spaced(text: str) -> str:
    text = _LINE_END.sub("\n", _SPACES.sub(" ", text)) if _UNEVEN.search(text) else text
    return text if text.isprintable() else text.translate(UNPRINTABLE)
