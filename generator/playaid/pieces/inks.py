"""The colours of a piece. In economy, nothing is filled."""

from dataclasses import dataclass
from functools import cache

WHITE, BLACK, TEXT, SOFT, CUT = "#ffffff", "#000000", "#1e1a16", "#5a5148", "#8c8c8c"
_CREAM, _GOLD = "#fffcf4", "#c8a559"


@dataclass(frozen=True)
class Inks:
    colour: str
    ground: str | None  # a card's border, the same all through a deck so that a stray cut does not show
    band: str | None
    on_band: str
    paper: str
    tint: str | None
    shade: str | None
    trim: str
    hairline: str


def mixed(colour: str, other: str, share: float) -> str:
    pairs = zip(bytes.fromhex(colour[1:]), bytes.fromhex(other[1:]), strict=True)
    return "#" + bytes(round(mine + (its - mine) * share) for mine, its in pairs).hex()


@cache
def inks_of(colour: str, accent: str, economy: bool) -> Inks:
    if economy:
        return Inks(colour, None, None, colour, WHITE, None, None, colour, mixed(colour, WHITE, 0.55))
    tint, shade, hairline = (mixed(colour, _CREAM, share) for share in (0.9, 0.83, 0.6))
    return Inks(colour, mixed(accent, BLACK, 0.5), colour, _CREAM, _CREAM, tint, shade, _GOLD, hairline)


@cache
def rgb(colour: str) -> str:
    return " ".join(f"{channel / 255:.3f}" for channel in bytes.fromhex(colour[1:]))
