"""The constraints on an entry, a category or a force, which version 1.15 writes as attributes."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from xml.etree.ElementTree import Element

from playaid.importers.battlescribe.files import number_or
from playaid.importers.battlescribe.modifiers import Modifiers

Source = tuple[Element, str]  # a constraint, or an element and its attribute

_OLD = {
    "Selections": ("selections", "parent"),
    "InForce": ("selections", "force"),
    "InRoster": ("selections", "roster"),
    "Points": ("points", "parent"),
    "Percentage": ("points", "parent"),
}
_ATTRIBUTES = {f"{side}{name}": (side, *its) for name, its in _OLD.items() for side in ("min", "max")}


@dataclass(frozen=True)
class Bound:
    source: Source
    id: str
    side: str  # min or max
    field: str  # selections, or the id of a cost
    scope: str
    value: Fraction
    is_share: bool

    @property
    def is_in_parent(self) -> bool:
        return self.scope == "parent" and self.field == "selections" and not self.is_share

    @property
    def is_in_army(self) -> bool:
        return self.scope in ("force", "roster")

    @property
    def is_binding(self) -> bool:
        return self.value > 0 or (self.value == 0 and self.side == "max")


def stated_bounds(element: Element) -> Iterator[Bound]:
    for key, value in (its for its in element.items() if its[0] in _ATTRIBUTES):
        yield Bound((element, key), key, *_ATTRIBUTES[key], number_or(-1, value), key.endswith("Percentage"))
    for its in element.iterfind("constraints/*"):
        id_, side, field, scope = (its.get(key, "") for key in ("id", "type", "field", "scope"))
        amount = number_or(-1, its.get("value", "-1"))
        yield Bound((its, ""), id_, side, field, scope, amount, its.get("percentValue") == "true")


def bounds_of(parts: Sequence[Element], modifiers: Modifiers, parents: Collection[str] = ()) -> tuple[Bound, ...]:
    """With the modifiers that always hold. `parents` are the ids that stand for its parent."""
    return tuple(
        replace(its, value=modifiers.number(its.id, its.value), scope="parent" if its.scope in parents else its.scope)
        for part in parts
        for its in stated_bounds(part)
    )
