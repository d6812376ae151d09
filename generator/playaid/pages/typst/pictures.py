"""A picture, as Typst is given it."""

import base64
from pathlib import Path
from tempfile import TemporaryDirectory

import typst

from playaid.fonts import TABLES
from playaid.pictures.bitmaps import plain_bitmap
from playaid.pictures.drawings import plain_drawing
from playaid.rules.model import Image

_PIXEL = 0.75  # points


def for_typst(image: Image) -> tuple[str, bytes]:
    """The ending of its file's name, and its bytes."""
    if image.media_type == "image/svg+xml":
        narrow, known_as = (f'font-family="{its}"'.encode() for its in (TABLES, family_name(TABLES)))
        return ".svg", plain_drawing(image).data.replace(narrow, known_as)
    media_type, data = plain_bitmap(image.data)
    if data is image.data and not _is_readable(data):
        media_type, data = plain_bitmap(image.data, afresh=True)
    return ".jpg" if media_type == "image/jpeg" else ".png", data


def translucent(image: Image, ending: str, data: bytes, opacity: float) -> bytes:
    """What `for_typst` gave, inside a drawing: only that has opacity in Typst."""
    size = f'width="{image.width / _PIXEL:g}" height="{image.height / _PIXEL:g}"'
    if ending != ".svg":
        address = f"data:image/{'png' if ending == '.png' else 'jpeg'};base64,{base64.b64encode(data).decode()}"
        data = f'<image {size} preserveAspectRatio="none" href="{address}"/>'.encode()
    return f'<svg xmlns="http://www.w3.org/2000/svg" {size}><g opacity="{opacity:g}">'.encode() + data + b"</g></svg>"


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
