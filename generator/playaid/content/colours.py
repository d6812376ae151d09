"""A game's one colour, the tints that go with it, and mixtures."""

from dataclasses import dataclass
from functools import lru_cache

from playaid.rules.model import DEFAULT_ACCENT

WHITE, CLEAR, INK = "#ffffff", "#ffffff00", "#1e1a16"
_MAX_BRIGHTNESS = 110  # of 255: dark enough for headings on white, and for white on it


@dataclass(frozen=True)
class Palette:
    accent: str
    shade: str
    tint: str


def palette_of(colour: str) -> Palette:
    colour = colour or DEFAULT_ACCENT
    channels = bytes.fromhex(colour.removeprefix("#"))

    def towards(grey: int, share: float) -> str:
        return "#" + bytes(round(channel + (grey - channel) * share) for channel in channels).hex()

    darkening = 1 - _MAX_BRIGHTNESS / max(brightness(colour), _MAX_BRIGHTNESS)
    return Palette(towards(0, darkening), towards(255, 0.8), towards(255, 0.92))


def brightness(colour: str) -> float:
    """As the eye sees it, from 0 to 255."""
    red, green, blue = bytes.fromhex(colour.removeprefix("#"))[:3]
    return 0.3 * red + 0.59 * green + 0.11 * blue


@lru_cache(maxsize=1024)
def mixed(colour: str, other: str, share: float) -> str:
    """With so much of the other. What is clear thins a colour, and does not tint it."""
    mine, its = (bytes.fromhex(one[1:].ljust(8, "f")) for one in (colour, other))
    mine, its = (its[:3] + mine[3:] if not mine[3] else mine), (mine[:3] + its[3:] if not its[3] else its)
    made = bytes(round(a + (b - a) * share) for a, b in zip(mine, its, strict=True))
    return "#" + (made[:3] if made[3] == 255 else made).hex()
