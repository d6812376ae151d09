"""The theme's fonts for the web, cut down to the letters that the site needs."""

import io
import json
import re
from collections.abc import Callable, Iterable, Mapping
from functools import lru_cache

from playaid.diagnostics import Mistake
from playaid.fonts import SYMBOLS, TEXT, Face
from playaid.site.assets import asset_name

# A face's file: its name and its bytes.
FontMaker = Callable[[Face], tuple[str, bytes]]

# Enough for most European languages, so that games and versions can share their fonts.
_USUAL = {*map(chr, range(0x20, 0x7F)), *map(chr, range(0xA0, 0x180)), *"‐‑–—‘’“”„•…‹›€←→↑↓−≤≥≠≈′″⅓⅔ᵉʳˢ♠♥♦♣☐☑✓"}
_FEATURES = ["ccmp", "kern", "liga", "lnum", "locl", "mark", "tnum"]
# Arabic, Hebrew and the scripts of India and South-East Asia: their letters join, or carry marks.
_SHAPED = re.compile("[\u0590-\u1cff]")
_NAMES = [0, 1, 2, 3, 4, 5, 6, 13, 14]  # with the copyright and the licence


def web_faces(faces: Iterable[Face]) -> list[Face]:
    """Italics outside running text are rare enough for the browser to slant them, and it has its own symbols."""
    return [its for its in faces if its.family == TEXT or (its.family != SYMBOLS and its.style == "normal")]


def whole_font(face: Face) -> tuple[str, bytes]:
    return asset_name("font", ".ttf", data := face.read()), data


def small_fonts(text: str, earlier: Mapping[str, bytes]) -> FontMaker:
    """Cutting a font down is slow, so one of the `earlier` files is used again if it can be."""
    letters = "".join(sorted(_USUAL | set(filter(str.isprintable, set(text)))))

    def make(face: Face) -> tuple[str, bytes]:
        data = face.read()
        name = asset_name("font", ".woff2", data + json.dumps([letters, _FEATURES]).encode())
        return name, earlier.get(name) or _cut_down(data, letters)

    return make


@lru_cache(maxsize=32)
def _cut_down(data: bytes, letters: str) -> bytes:
    from fontTools.subset import Options, Subsetter
    from fontTools.ttLib import TTFont

    font = TTFont(io.BytesIO(data), recalcTimestamp=False, lazy=True)
    is_shaped = any(ord(letter) in font.getBestCmap() for letter in _SHAPED.findall(letters))
    options = Options(hinting=False, layout_features=["*"] if is_shaped else _FEATURES, name_IDs=_NAMES)
    options.drop_tables = [*options.drop_tables, "meta", "FFTM"]
    subsetter = Subsetter(options)
    subsetter.populate(text=letters)
    try:
        subsetter.subset(font)
        font.flavor = "woff2"
        font.save(small := io.BytesIO())
    except Exception as error:  # a damaged font fails in as many ways as it has tables
        message = f"One of the theme's fonts cannot be made into a web font: {error}."
        raise Mistake("unreadable-file", message, "Use another copy of it, or another font.") from None
    return small.getvalue()
