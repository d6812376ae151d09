"""The theme's fonts, and which of them has each letter."""

import hashlib
import io
import unicodedata
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import lru_cache
from itertools import groupby
from typing import Any, NamedTuple, cast

from reportlab.pdfbase.ttfonts import TTFError, TTFont

from playaid.diagnostics import Mistake
from playaid.fonts import FACES, TABLES, TEXT, Face

_SPACES_LIKE = {"\u2011": "-", "\u2010": "-"}


class Style(NamedTuple):
    family: str
    bold: bool = False
    italic: bool = False
    spacing: float = 0  # between letters, in ems


TEXT_FONT, TITLE_FONT = Style(TEXT), Style(TEXT, bold=True)
LABEL_FONT, FIGURE_FONT, CAPTION_FONT = Style(TABLES), Style(TABLES, bold=True), Style(TABLES, spacing=0.04)


@lru_cache(maxsize=64)
def font_of(face: Face) -> TTFont:
    return _font(face.read())


@lru_cache(maxsize=64)
def _font(data: bytes) -> TTFont:
    """One for each file, however many parts it plays: ReportLab fails on two fonts of one name."""
    digest = hashlib.sha256(data).hexdigest()[:12]
    try:
        font: Any = TTFont(f"playaid-{digest}", io.BytesIO(data), asciiReadable=False)
    except TTFError as error:
        hint = "Cards, counters and rulers need a TrueType font (.ttf) that allows embedding."
        raise Mistake("unreadable-file", f"A font of the theme cannot be used: {error}.", hint) from None
    font.face.name += f".{digest}".encode()
    return cast(TTFont, font)


class Lettering:
    """`missing` gathers the letters that no font has."""

    def __init__(self, faces: Sequence[Face]) -> None:
        # A shipped font whose part the theme has recast still lends the letters that the new one lacks.
        self._faces = [*faces, *(replace(face, family="") for face in FACES if face not in faces)]
        self._chains: dict[Style, list[Face]] = {}
        self._letters: dict[Style, dict[str, tuple[TTFont, str, float]]] = {}
        self.missing: set[str] = set()

    def font(self, style: Style) -> TTFont:
        return font_of(self._chain(style)[0])

    def spell(self, text: str, style: Style) -> Iterator[tuple[TTFont, str, float]]:
        """The text in stretches of one font, each with its width in ems."""
        known = self._letters.setdefault(style, {})
        letters = [known.get(letter) or known.setdefault(letter, self._letter(letter, style)) for letter in text]
        for font, stretch in groupby(letters, lambda letter: letter[0]):
            _, spelt, widths = zip(*stretch, strict=True)
            yield font, "".join(spelt), sum(widths)

    def _letter(self, letter: str, style: Style) -> tuple[TTFont, str, float]:
        letter = letter.replace("\u202f", "\u00a0")  # our fonts make the narrow space too thin to see
        category = unicodedata.category(letter)
        if category in ("Cf", "Cc") or "\ufe00" <= letter <= "\ufe0f":
            return self.font(style), "", 0
        for face in self._chain(style):
            font = font_of(face)
            for spelt in letter + _SPACES_LIKE.get(letter, " " if category.startswith("Z") else ""):
                if font.face.charToGlyph.get(ord(spelt)):
                    drawn = " " if spelt == "\u00a0" else spelt
                    return font, drawn, font.stringWidth(drawn, 1) + style.spacing
        self.missing.add(letter)
        return self.font(style), "", 0

    def _chain(self, style: Style) -> list[Face]:
        """The family's nearest face first. Fonts load only when a letter is looked for in them."""

        def distance(face: Face) -> tuple[bool, int]:
            is_bold, is_italic = face.weight.isdigit() and int(face.weight) >= 600, face.style != "normal"
            return face.family != style.family, 2 * (is_italic != style.italic) + (is_bold != style.bold)

        if style not in self._chains:
            self._chains[style] = sorted(self._faces, key=distance)
        return self._chains[style]
