"""Fonts: their files, the letters that they have, and how wide text runs in them."""

import io
import unicodedata
from dataclasses import dataclass
from functools import lru_cache
from importlib import resources
from pathlib import Path

# As stylesheets and renderers call them. A theme chooses the font that plays each of the first three parts.
TEXT, HEADINGS, TABLES, SYMBOLS = "Playaid Text", "Playaid Sans", "Playaid Narrow", "Playaid Symbols"
DISPLAY = "Playaid Display"  # a design's own font for titles, if it has one
EXTRA = "Playaid Extra"  # with a number: a theme's fonts for the letters that the others lack
OWN = "Playaid Own"  # with a number: the fonts that a card's layout brings
STYLES = {
    ("400", "normal"): "Regular",
    ("400", "italic"): "Italic",
    ("600", "normal"): "SemiBold",
    ("600", "italic"): "SemiBoldItalic",
}
SHIPPED_FONTS = ("Spectral", "Fira Sans", "Fira Sans Condensed", "Crimson Text")


@dataclass(frozen=True)
class Face:
    family: str
    weight: str
    style: str
    file: Path | bytes  # a shipped font, or a rule set's own

    def read(self) -> bytes:
        return self.file if isinstance(self.file, bytes) else self.file.read_bytes()


Faces = tuple[Face, ...]


def _shipped_file(font: str, name: str) -> Path:
    return Path(str(resources.files("fontpkg_" + font.lower().replace(" ", "_")))) / "files" / name


def shipped_faces(family: str, font: str) -> Faces:
    return tuple(
        Face(family, weight, style, _shipped_file(font, f"{font.replace(' ', '')}-{name}.ttf"))
        for (weight, style), name in STYLES.items()
    )


FACES: Faces = (
    *shipped_faces(TEXT, "Spectral"),
    *shipped_faces(HEADINGS, "Fira Sans"),
    *shipped_faces(TABLES, "Fira Sans Condensed"),
    # For card suits and tick boxes, which the others lack.
    Face(SYMBOLS, "400", "normal", _shipped_file("Source Sans 3", "SourceSans3[wght].ttf")),
)
INSCRIBED = Face(DISPLAY, "400", "normal", _shipped_file("Cinzel", "Cinzel[wght].ttf"))


def face_of(faces: Faces, family: str, weight: str = "400") -> Face:
    return next(face for face in faces if (face.family, face.weight) == (family, weight))


@lru_cache(maxsize=32)
def own_advances(face: Face) -> dict[str, float]:
    """Each letter's width, in ems."""
    from fontTools.ttLib import TTFont

    font = TTFont(io.BytesIO(face.read()), lazy=True)
    metrics, em = font["hmtx"], font["head"].unitsPerEm
    return {chr(code): metrics[glyph][0] / em for code, glyph in font.getBestCmap().items()}


@lru_cache(maxsize=32)
def advances(face: Face) -> dict[str, float]:
    """The same in a table, where digits are all as wide as the widest."""
    widths = own_advances(face)
    digits = [digit for digit in "0123456789" if digit in widths]
    return widths | dict.fromkeys(digits, max((widths[digit] for digit in digits), default=0))


def text_width(text: str, face: Face) -> float:
    """In ems."""
    widths = advances(face)
    return sum(widths.get(letter, 0.24 if letter.isspace() else 0.9) for letter in text)


def is_shipped(letter: str, faces: Faces = FACES) -> bool:
    """Whether it prints without the help of this computer's fonts."""
    if letter <= "ÿ" or unicodedata.category(letter) in ("Cf", "Zs") or "\ufe00" <= letter <= "\ufe0f":
        return True
    families = (TABLES, TEXT, SYMBOLS, HEADINGS, *extra_families(faces))
    return any(letter in advances(face_of(faces, family)) for family in families)


def extra_families(faces: Faces) -> list[str]:
    return list(dict.fromkeys(face.family for face in faces if face.family.startswith(EXTRA)))
