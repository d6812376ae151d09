"""The fonts that come with playaid: their files, the letters that they have, and how wide text runs in them."""

import unicodedata
from dataclasses import dataclass
from functools import cache
from importlib import resources
from pathlib import Path


@dataclass(frozen=True)
class Face:
    family: str  # as the stylesheets call it
    weight: str
    style: str
    file: Path | bytes  # a shipped font, or a rule set's own

    def read(self) -> bytes:
        return self.file if isinstance(self.file, bytes) else self.file.read_bytes()


def _faces(family: str, package: str, files: dict[tuple[str, str], str]) -> list[Face]:
    folder = Path(str(resources.files(package))) / "files"
    return [Face(family, weight, style, folder / name) for (weight, style), name in files.items()]


def _static(prefix: str) -> dict[tuple[str, str], str]:
    return {
        ("400", "normal"): f"{prefix}-Regular.ttf",
        ("400", "italic"): f"{prefix}-Italic.ttf",
        ("600", "normal"): f"{prefix}-SemiBold.ttf",
        ("600", "italic"): f"{prefix}-SemiBoldItalic.ttf",
    }


FACES = (
    *_faces("Playaid Text", "fontpkg_spectral", _static("Spectral")),
    *_faces("Playaid Sans", "fontpkg_fira_sans", _static("FiraSans")),
    *_faces("Playaid Narrow", "fontpkg_fira_sans_condensed", _static("FiraSansCondensed")),
    # For card suits and tick boxes, which the others lack.
    *_faces("Playaid Symbols", "fontpkg_source_sans_3", {("400", "normal"): "SourceSans3[wght].ttf"}),
)


@cache
def _advances(family: str, weight: str = "400") -> dict[str, float]:
    """Each letter's width, in ems."""
    from fontTools.ttLib import TTFont

    font = TTFont(next(face.file for face in FACES if (face.family, face.weight) == (family, weight)), lazy=True)
    metrics, em = font["hmtx"], font["head"].unitsPerEm
    advances = {chr(code): metrics[glyph][0] / em for code, glyph in font.getBestCmap().items()}
    font.close()
    return advances | dict.fromkeys("0123456789", max(advances[digit] for digit in "0123456789"))


def table_text_width(text: str, *, bold: bool = False) -> float:
    """In ems, in the tables' font."""
    advances = _advances("Playaid Narrow", "600" if bold else "400")
    return sum(advances.get(letter, 0.24 if letter.isspace() else 0.9) for letter in text)


def is_shipped(letter: str) -> bool:
    if letter.isascii() or unicodedata.category(letter) in ("Cf", "Zs") or "\ufe00" <= letter <= "\ufe0f":
        return True
    return any(letter in _advances(family) for family in ("Playaid Narrow", "Playaid Text", "Playaid Symbols"))
