"""The files that pages load. Each is named after its content, so that no browser keeps an old one."""

import base64
import hashlib

from playaid.fonts import HEADINGS, Face
from playaid.rules.model import Image

PIXELS_PER_POINT = 4 / 3
_BITMAPS = {"image/png": ".png", "image/gif": ".gif", "image/webp": ".webp"}


class Assets:
    def __init__(self) -> None:
        self.files: dict[str, bytes] = {}
        self._pictures: dict[Image, str] = {}
        self._lettering: dict[str, bytes] = {}  # the fonts that figures are written in, by weight

    def add(self, stem: str, ending: str, data: bytes) -> str:
        """Its address, from the game's folder."""
        self.files[name := asset_name(stem, ending, data)] = data
        return name

    def font(self, face: Face, name: str, data: bytes) -> None:
        self.files[name] = data
        if face.family == HEADINGS:
            self._lettering[face.weight] = data

    def picture(self, image: Image) -> str:
        if image not in self._pictures:
            if image.media_type == "image/svg+xml":
                self._pictures[image] = self.add("picture", ".svg", _framed(image, self._lettered(image.data)))
            else:
                self._pictures[image] = self.add("picture", _BITMAPS.get(image.media_type, ".jpg"), image.data)
        return self._pictures[image]

    def _lettered(self, svg: bytes) -> bytes:
        """An image cannot use its page's fonts, so a drawing that names ours gets its own copy."""
        start, end, rest = svg.rpartition(b"</svg>")
        if not end or HEADINGS.encode() not in svg:
            return svg
        faces = (
            f"@font-face{{font-family:'{HEADINGS}';font-weight:{weight};src:url({_data_uri('font/sfnt', data)})}}"
            for weight, data in self._lettering.items()
        )
        return start + f"<style>{''.join(faces)}</style>".encode() + end + rest


def asset_name(stem: str, ending: str, content: bytes) -> str:
    return f"assets/{stem}-{hashlib.sha256(content).hexdigest()[:12]}{ending}"


def _framed(drawing: Image, svg: bytes) -> bytes:
    """Opened by itself, an SVG file runs its scripts and loads what it names. As an image in another, it cannot."""
    size = f'width="{drawing.width:g}" height="{drawing.height:g}"'
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {drawing.width:g} {drawing.height:g}">'
        f'<image {size} href="{_data_uri(drawing.media_type, svg)}"/></svg>'
    ).encode()


def _data_uri(media_type: str, data: bytes) -> str:
    return f"data:{media_type};base64,{base64.b64encode(data).decode()}"
