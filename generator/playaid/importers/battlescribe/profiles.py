"""Profiles and special rules, and which profile is a unit's own."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from xml.etree.ElementTree import Element

from playaid.importers.battlescribe.files import Library, name_of, words_in
from playaid.spelling import fold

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

    @property
    def stats(self) -> list[tuple[str, str]]:
        return [(name, value) for name, value in self.characteristics if 0 < len(value) <= _LONGEST_STAT]

    @property
    def brief(self) -> list[tuple[str, str]]:
        """What has room on a card."""
        return [(name, value) for name, value in self.characteristics if 0 < len(value) <= _LONGEST_BRIEF]

    @property
    def is_gear(self) -> bool:
        is_worded = not self.stats and not _OF_MODELS.search(fold(self.kind))
        return bool(_OF_GEAR.search(fold(self.kind))) or is_worded


@dataclass(frozen=True)
class Rule:
    name: str
    text: str


def profile_from(element: Element, library: Library) -> Profile:
    """Up to version 2.01 a value is an attribute, and the names of types may be in the game system only."""
    kind = words_in(element.get("typeName") or element.get("profileTypeName"))
    kind = kind or library.name(element.get("typeId") or element.get("profileTypeId"))
    characteristics = tuple(
        (
            name_of(its) or library.name(its.get("typeId") or its.get("characteristicTypeId")) or "?",
            words_in(its.get("value") or its.text),
        )
        for its in element.iterfind("characteristics/characteristic")
    )
    return Profile(name_of(element), kind, characteristics)


def rule_from(element: Element) -> Rule:
    return Rule(name_of(element), words_in(element.findtext("description")))


def main_profile(names: Sequence[str], included: Sequence[Profile], optional: Sequence[Profile] = ()) -> Profile | None:
    """`names` are the unit's, then its models'. The first profile may be a weapon's, a mount's or a champion's."""
    own = [_stems(name) for name in names]
    named = [profile for profile in optional if _stems(profile.name) in own and profile not in included]

    def aptness(profile: Profile) -> tuple[object, ...]:
        stems = _stems(profile.name)
        likeness = [len(stems & its) / len(stems | its) if its else 0 for its in own]
        is_model = bool(_OF_MODELS.search(fold(profile.kind))) or len(profile.stats) >= 5
        return is_model, profile not in named, likeness[0], max(likeness)

    return max((its for its in (*included, *named) if not its.is_gear), key=aptness, default=None)


def abilities(profiles: Sequence[Profile]) -> list[str]:
    """Some games keep their special rules as profiles."""
    return [profile.name for profile in profiles if not profile.brief]


def _stems(name: str) -> set[str]:
    """So that `Knightly Orders` is like `Knight`, and `Spearmen` like `Spearman`."""
    return {word.removesuffix("s")[:5] for word in re.findall(r"\w+", fold(name))} - {"the", "of"}
