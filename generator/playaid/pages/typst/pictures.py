"""A picture, as Typst is given it."""

from pathlib import Path
from tempfile import TemporaryDirectory

import typst

from playaid.fonts import TABLES
from playaid.pictures.bitmaps import plain_bitmap
from playaid.pictures.drawings import plain_drawing
from playaid.rules.model import Image


def for_typst(image: Image) -> tuple[str, bytes]:
    """The ending of its file's name, and its bytes."""
    if image.media_type == "image/svg+xml":
        narrow, known_as = (f'font-family="{its}"'.encode() for its in (TABLES, family_name(TABLES)))
        return ".svg", plain_drawing(image).data.replace(narrow, known_as)
    media_type, data = plain_bitmap(image.data)
    if data is image.data and not _is_readable(data):
        media_type, data = plain_bitmap(image.data, afresh=True)
    return ".jpg" if media_type == "image/jpeg" else ".png", data


def family_name(family: str) -> str:
    """Typst takes a closing "Narrow" for a style, and drops it."""
    return family.replace(" Narrow", " Tables")


def _is_readable(jpeg: bytes) -> bool:
    """Browsers read on past damage at which Typst stops."""
    with TemporaryDirectory(prefix="playaid-", ignore_cleanup_errors=True) as folder:
        Path(folder, "it.jpg").write_bytes(jpeg)
        Path(folder, "main.typ").write_bytes(b'#image("it.jpg", width: 1cm, height: 1cm)')
        try:
            typst.compile(Path(folder, "main.typ"), format="pdf", ignore_system_fonts=True)
        except RuntimeError:
            return False
    return True
