"""What a drawing is made of, once everything has its position on paper."""

from dataclasses import dataclass

from playaid.drawing.geometry import Box, Point

INK = "#222222"
WHITE = "#ffffff"


@dataclass(frozen=True)
class Path:
    runs: tuple[tuple[Point, ...], ...]
    stroke: str = INK
    width: float = 0.6
    fill: str = ""
    is_closed: bool = False
    dashes: tuple[float, ...] = ()
    is_round: bool = False  # at its ends
    is_ground: bool = False  # its fill is left out to save ink


@dataclass(frozen=True)
class Disc:
    centre: Point
    radius: float
    fill: str
    stroke: str = INK
    width: float = 0.6


@dataclass(frozen=True)
class Writing:
    """One line of text, which fills its box."""

    text: str
    box: Box
    size: float
    bold: bool = False
    colour: str = INK
    halo: bool = False


Mark = Path | Disc | Writing


@dataclass(frozen=True)
class Drawing:
    width: float
    top: float  # above zero when labels stand above the shapes
    height: float
    marks: tuple[Mark, ...]
    frame: Box | None = None  # which cuts off the marks
    footer: tuple[Mark, ...] = ()


def brightness(colour: str) -> float:
    red, green, blue = bytes.fromhex(colour[1:])
    return (0.3 * red + 0.59 * green + 0.11 * blue) / 255


def ink_of(colour: str) -> str:
    """A colour deep enough for a thin line or for text."""
    if not colour or brightness(colour) < 0.45:
        return colour or INK
    channels = bytes.fromhex(colour[1:])
    top = max(channels)
    return "#" + bytes(round(top * 0.56 * (channel / top) ** 3) for channel in channels).hex()


def tint_of(colour: str, share: float) -> str:
    """A share of the colour, on white."""
    return "#" + bytes(round(255 - (255 - channel) * share) for channel in bytes.fromhex(colour[1:])).hex()


def ink_on(colour: str) -> str:
    return WHITE if brightness(colour) < 0.5 else INK
