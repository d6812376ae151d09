"""Small capitals for WeasyPrint, which prints small letters where a font has none of its own."""

import io
from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import groupby

from playaid.base.fonts import HEADINGS, TABLES, TEXT, Face, Faces
from playaid.content.model import Part, Tag, Text, rewritten


def with_small_capitals(parts: Iterable[Part], faces: Faces) -> tuple[Part, ...]:
    """Only the stylesheet knows which font a part is in, so if one font lacks them, all are made of capitals."""

    def spelt(part: Part) -> Iterator[Part]:
        if not (isinstance(part, Tag) and part.name == "sc"):
            yield part
        elif all(_has_small_capitals(face) for face in faces if face.family in (TEXT, HEADINGS, TABLES)):
            yield Tag("span", part.children, "small-capitals")
        else:
            yield Tag("span", rewritten(part.children, _in_reduced_capitals))

    return rewritten(parts, spelt)


def _in_reduced_capitals(part: Part) -> Iterator[Part]:
    if not isinstance(part, Text):
        yield part
        return
    for are_small, letters in groupby(part.text, str.islower):
        text = Text("".join(letters), part.place)
        yield Tag("span", (text,), "reduced-capitals") if are_small else text


@lru_cache(maxsize=32)
def _has_small_capitals(face: Face) -> bool:
    from fontTools.ttLib import TTFont

    try:
        features = TTFont(io.BytesIO(face.read()), lazy=True)["GSUB"].table.FeatureList.FeatureRecord
        return any(its.FeatureTag == "smcp" for its in features)
    except Exception:  # it has no such table, or one that is damaged in any of many ways
        return False
