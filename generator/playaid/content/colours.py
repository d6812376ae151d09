"""A game's one colour, and the tints that go with it."""

from dataclasses import dataclass

from playaid.rules.model import DEFAULT_ACCENT

_MAX_BRIGHTNESS = 110  # of 255: dark enough for headings on white, and for white on it


@dataclass(frozen=True)
class Palette:
    accent: str
    shade: str
    tint: str


def palette_of(colour: str) -> Palette:
    channels = bytes.fromhex((colour or DEFAULT_ACCENT).removeprefix("#"))

    def mixed(grey: int, share: float) -> str:
        return "#" + bytes(round(channel + (grey - channel) * share) for channel in channels).hex()

    brightness = 0.3 * channels[0] + 0.59 * channels[1] + 0.11 * channels[2]
    return Palette(mixed(0, 1 - _MAX_BRIGHTNESS / max(brightness, _MAX_BRIGHTNESS)), mixed(255, 0.8), mixed(255, 0.92))
