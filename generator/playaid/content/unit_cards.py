"""What a deck gives the cards of an army list's units, besides their text."""

from collections.abc import Mapping
from dataclasses import dataclass

from playaid.rules.model import Image


@dataclass(frozen=True)
class UnitCard:
    colour: str = ""
    picture: Image | None = None
    hidden_columns: tuple[str, ...] = ()  # that it prints all the same
    tracks: tuple[tuple[str, int], ...] = ()  # boxes to tick off, such as wounds: their label, and how many


@dataclass(frozen=True)
class UnitCards:
    size: tuple[float, float]  # in points
    cards: Mapping[int, UnitCard]  # by the unit's row, for those that the deck has
