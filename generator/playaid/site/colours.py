"""A game's accent, made readable on a screen by day and by night."""

import colorsys
from dataclasses import dataclass

from playaid.rules.model import DEFAULT_ACCENT

# Relative luminances that keep WCAG's 4.5:1, with some to spare, against every tint of the stylesheet.
_DARK_ENOUGH, _LIGHT_ENOUGH = 0.11, 0.42


@dataclass(frozen=True)
class Accents:
    day: str
    night: str


def accents_of(colour: str) -> Accents:
    channels = (channel / 255 for channel in bytes.fromhex((colour or DEFAULT_ACCENT).removeprefix("#")))
    hue, lightness, saturation = colorsys.rgb_to_hls(*channels)
    darker = (colorsys.hls_to_rgb(hue, lightness * (1 - step / 100), saturation) for step in range(101))
    lighter = (colorsys.hls_to_rgb(hue, step / 100, min(saturation, 0.62)) for step in range(101))
    return Accents(
        _written(next(its for its in darker if _luminance(its) <= _DARK_ENOUGH)),
        _written(next(its for its in lighter if _luminance(its) >= _LIGHT_ENOUGH)),
    )


def _luminance(colour: tuple[float, float, float]) -> float:
    red, green, blue = (its / 12.92 if its <= 0.04045 else ((its + 0.055) / 1.055) ** 2.4 for its in colour)
    return float(0.2126 * red + 0.7152 * green + 0.0722 * blue)


def _written(colour: tuple[float, float, float]) -> str:
    return "#" + bytes(round(channel * 255) for channel in colour).hex()
