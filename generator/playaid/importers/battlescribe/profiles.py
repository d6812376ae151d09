"""Profiles and special rules, and which of its profiles is a unit's own."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Self
from xml.etree.ElementTree import Element

from playaid.base.spelling import fold
from playaid.importers.battlescribe.files import Library, as_name, lines_in, name_of
from playaid.importers.battlescribe.marks import without_marks
from playaid.importers.battlescribe.modifiers import Modifiers
from playaid.importers.spelling import distinct

# In letters:
_LONGEST_STAT = 12
_LONGEST_BRIEF = 40

_OF_GEAR = re.compile(r"weapon|\barm(e|our|or|ure)s?\b|abilit|spell|gear|item|equip|psy|power|rule|magic|wound track")
_OF_MODELS = re.compile(r"model|unit|troop|figurine|vehic|machine|creature|character|hero|warrior|fighter")


@dataclass(frozen=True)
class Profile:
    name: str
    kind: str  # Model, Weapon and so on
    characteristics: tuple[tuple[str, str], ...]
    source: Element = field(compare=False, repr=False)

    @classmethod
    def read(cls, element: Element, library: Library, modifiers: Modifiers) -> Self:
        """Up to version 2.01 a value is an attribute, and the names of types may be in the game system only."""
        kind = as_name(element.get("typeName") or element.get("profileTypeName"))
        kind = kind or library.name(element.get("typeId") or element.get("profileTypeId"))
        labels, values = [], []
        for its in element.iterfind("characteristics/characteristic"):
            id_ = its.get("typeId") or its.get("characteristicTypeId") or its.get("characteristicId") or "?"
            labels.append(name_of(its) or library.name(id_) or "?")
            values.append(modifiers.text(id_, lines_in(its.get("value") or its.text)))
        characteristics = tuple(zip(_told_apart(labels), values, strict=True))
        return cls(as_name(modifiers.text("name", name_of(element))), kind, characteristics, element)

    @cached_property
    def brief(self) -> list[tuple[str, str]]:
        """What has room on a card."""
        return [(name, its) for name, its in self.characteristics if 0 < len(without_marks(its)) <= _LONGEST_BRIEF]

    @cached_property
    def stats(self) -> list[tuple[str, str]]:
        return [(name, its) for name, its in self.brief if len(without_marks(its)) <= _LONGEST_STAT]

    @property
    def is_gear(self) -> bool:
        return bool(_OF_GEAR.search(fold(self.kind))) or not (self.stats or self.is_of_a_model)

    @property
    def is_of_a_model(self) -> bool:
        return bool(_OF_MODELS.search(fold(self.kind)))


@dataclass(frozen=True)
class Rule:
    name: str
    text: str
    cited_as: str = field(compare=False)  # a link may make `Fear 2` of `Fear`, which is still one rule
    source: Element = field(compare=False, repr=False)

    @classmethod
    def read(cls, element: Element, own: Modifiers, with_link: Modifiers) -> Self:
        name, typed = name_of(element), lines_in(element.findtext("description"))
        cited_as, text = as_name(with_link.text("name", name)), with_link.text("description", typed)
        is_same_rule = text == own.text("description", typed)
        return cls(as_name(own.text("name", name)) if is_same_rule else cited_as, text, cited_as, element)


def main_profile(names: Sequence[str], included: Sequence[Profile], optional: Sequence[Profile] = ()) -> Profile | None:
    """`names` are the unit's, then its models'. The first profile may be a weapon's, a mount's or a champion's."""
    own = [_stems(name) for name in names]
    named = [profile for profile in optional if _stems(profile.name) in own and profile not in included]

    def aptness(profile: Profile) -> tuple[object, ...]:
        stems = _stems(profile.name)
        likeness = [len(stems & its) / len(stems | its) if its else 0 for its in own]
        is_model = profile.is_of_a_model or len(profile.stats) >= 5
        return is_model, profile not in named, likeness[0], max(likeness)

    return max((its for its in (*included, *named) if not its.is_gear), key=aptness, default=None)


def _stems(name: str) -> set[str]:
    """So that `Knightly Orders` is like `Knight`, and `Spearmen` like `Spearman`."""
    return {word.removesuffix("s")[:5] for word in re.findall(r"\w+", fold(name))} - {"the", "of"}


def _told_apart(labels: Sequence[str]) -> Iterator[str]:
    """Two characteristics of one name would share a cell."""
    folded = list(map(fold, labels))
    for label, plain, numbered in zip(labels, folded, distinct(folded, " "), strict=True):
        yield label + numbered.removeprefix(plain)
