"""What translators are given, one piece at a time, and what they give back."""

import re
from collections.abc import Callable, Container
from dataclasses import dataclass

from playaid.diagnostics import Mistake, Place

Key = tuple[str | None, str]  # an entry's context and source text

# Beside letters: the marks that languages space or shape in their own way, and decimals.
_OF_A_LANGUAGE = re.compile(r"[^\W\d_¼-¾]|[;:!?%«»“”]|\d[.,]\d")


@dataclass(frozen=True)
class Unit:
    text: str
    place: Place
    note: str  # what it is, for the translator
    context: str | None = None
    advice: str = ""
    is_compared: bool = False  # so it must read the same wherever it stands

    def key_among(self, keys: Container[Key]) -> Key:
        """A translator may set it apart, by an entry with its note or its file's name for a context."""
        own = () if self.is_compared else ((self.note, self.text), (self.place.file, self.text))
        return next((key for key in own if key in keys), (self.context, self.text))


@dataclass(frozen=True)
class Translation:
    text: str
    place: Place


Lookup = Callable[[Unit], Translation | None]


def has_words(text: str) -> bool:
    return bool(_OF_A_LANGUAGE.search(text))


def mismatch(lost: list[str], added: list[str], place: Place) -> Mistake:
    """For formulas, references and pictures that a translation does not have as its source does."""
    lacks, has = (", ".join(f"`{its[:120]}`" for its in marks[:5]) for marks in (lost, added))
    message = f"This translation has {has} in place of {lacks}."
    if not (lost and added):
        message = f"This translation lacks {lacks}." if lost else f"This translation adds {has}."
    hint = "Copy each formula, reference and picture from the source text as it stands. Their order may change."
    return Mistake("bad-translation", message, hint, place)
