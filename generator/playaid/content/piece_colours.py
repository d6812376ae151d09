"""The colours of pieces."""

import colorsys
from functools import cache

from playaid.content.colours import palette_of

CATEGORY_COLOURS = ("#8c2f2b", "#27567d", "#3c6b35", "#8a5f14", "#5d3f7d", "#1f6b6b", "#8a3b62", "#4d535c")


@cache
def deepened(colour: str) -> str:
    """Dark enough to bear white letters. Mixed with black, a pastel would turn to mud."""
    hue, lightness, saturation = colorsys.rgb_to_hls(*(its / 255 for its in bytes.fromhex(colour[1:])))
    while palette_of(colour).accent != colour.lower():
        lightness = max(0, min(lightness - 0.02, 0.4))
        colour = (
            "#" + bytes(round(its * 255) for its in colorsys.hls_to_rgb(hue, lightness, min(saturation, 0.55))).hex()
        )
    return colour.lower()
