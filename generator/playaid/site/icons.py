"""A game's icons for a phone's home screen: its theme's logo, or else its initials on its accent."""

import io
import re
from dataclasses import dataclass
from functools import lru_cache
from math import hypot

from PIL import Image, ImageDraw, ImageFont

from playaid.base.fonts import HEADINGS, advances, face_of
from playaid.pictures.bitmaps import decoded, plain_bitmap
from playaid.rules import model
from playaid.site.look import accents_of

_SIDE = 1024  # pixels, as it is drawn
_SAFE = 0.78  # of the side: the circle that no phone's mask cuts into is 0.8 across
_FILLED = 0.76  # of the side, where no mask is laid on


@dataclass(frozen=True)
class Icon:
    side: int
    purpose: str  # as a manifest says it, or `apple`
    png: bytes


@lru_cache(maxsize=4)
def icons_of(title: str, theme: model.Theme) -> tuple[Icon, ...]:
    """Raises Mistake if the logo cannot be drawn."""
    accent = accents_of(theme.accent).day
    mark = _pixels(theme.logo, theme) if theme.logo else _initials(title, theme) or _pips()
    mark = mark.crop(mark.getbbox())
    ground = accent if _is_pale(mark) else "white"
    masked = _centred(mark, ground, _SAFE / hypot(*mark.size) * (1 if theme.logo else 0.9))
    square = _centred(mark, ground, _FILLED / max(mark.size)) if theme.logo else masked
    rounded, corners = square.copy(), Image.new("L", square.size)
    ImageDraw.Draw(corners).rounded_rectangle((0, 0, _SIDE, _SIDE), _SIDE // 5, fill=255)
    rounded.putalpha(corners)
    wanted = ((192, "any", rounded), (512, "any", rounded), (512, "maskable", masked), (180, "apple", square))
    return tuple(Icon(side, purpose, _png(picture, side)) for side, purpose, picture in wanted)


def _pixels(logo: model.Image, theme: model.Theme) -> Image.Image:
    if logo.media_type != "image/svg+xml":
        pixels = decoded(plain_bitmap(logo.data)[1]).convert("RGBA")
        pixels.thumbnail((_SIDE, _SIDE))
        return pixels
    import pypdfium2

    from playaid.render.typst.press import opened

    with opened(theme) as press:
        drawn = f'#image("{press.picture(logo)["file"]}", width: 100%, height: 100%, fit: "contain")'
        paper = f"#set page(width: {_SIDE}pt, height: {_SIDE}pt, margin: 0pt, fill: none)"
        press.put("icon.typ", f"{paper}\n{drawn}".encode())
        pdf = press.pdf("icon.typ", is_tagged=False)
    with pypdfium2.PdfDocument(pdf) as document:
        page: Image.Image = document[0].render(fill_color=(0, 0, 0, 0)).to_pil()
        return page.convert("RGBA")


def _initials(title: str, theme: model.Theme) -> Image.Image | None:
    """Of its first two words with a capital. None in a script that has no capitals, or that the font lacks."""
    firsts = [word[0] for word in re.findall(r"\w+", title[:1].upper() + title[1:])]
    letters, face = "".join(filter(str.isupper, firsts))[:2], face_of(theme.faces, HEADINGS, "600")
    if not letters or any(letter not in advances(face) for letter in letters):
        return None
    font = ImageFont.truetype(io.BytesIO(face.read()), _SIDE // 2, layout_engine=ImageFont.Layout.BASIC)
    mark = Image.new("RGBA", (2 * _SIDE, _SIDE), "#fff0")
    ImageDraw.Draw(mark).text((_SIDE, _SIDE // 2), letters, "white", font, anchor="mm")
    return mark


def _pips() -> Image.Image:
    mark = Image.new("RGBA", (_SIDE, _SIDE), "#fff0")
    for at in (0.2, 0.5, 0.8):
        ImageDraw.Draw(mark).circle((at * _SIDE, at * _SIDE), _SIDE / 8, "white")
    return mark


def _is_pale(mark: Image.Image) -> bool:
    """Whether it would not show on white."""
    on_white = Image.alpha_composite(Image.new("RGBA", mark.size, "white"), mark)
    return not any(on_white.convert("L").histogram()[:200])


def _centred(mark: Image.Image, ground: str, zoom: float) -> Image.Image:
    """`zoom` is in sides of the icon for each of the mark's pixels."""
    width, height = (max(1, round(length * zoom * _SIDE)) for length in mark.size)
    icon, mark = Image.new("RGB", (_SIDE, _SIDE), ground), mark.resize((width, height))
    icon.paste(mark, ((_SIDE - width) // 2, (_SIDE - height) // 2), mark)
    return icon


def _png(picture: Image.Image, side: int) -> bytes:
    picture.resize((side, side), reducing_gap=1).save(file := io.BytesIO(), "PNG")
    return file.getvalue()
