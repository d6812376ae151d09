"""A unit as a player would select it, and what BattleScribe would make of it in an army of its own."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from functools import cached_property
from xml.etree.ElementTree import Element

from playaid.importers.battlescribe.conditions import Answer, Question, holds, repeats
from playaid.importers.battlescribe.entries import Choice, Entries, Entry, SmallestForms
from playaid.importers.battlescribe.modifiers import changed, is_arithmetic
from playaid.importers.battlescribe.omissions import Account

Route = tuple[Choice, ...]  # from a unit down to something in it
Change = tuple[tuple[Route, int], ...]  # how many are added at each, or taken away

_ARMY = ("force", "roster")
_BY_TYPE = {"model": ("model",), "unit": ("unit",), "upgrade": ("upgrade",), "model-or-unit": ("model", "unit")}


@dataclass(frozen=True, eq=False)
class Selection:
    choice: Choice
    times: int  # in one of its parent
    inside: tuple["Selection", ...] = ()
    _counts: dict[str, int] = field(default_factory=dict)

    @property
    def entry(self) -> Entry:
        return self.choice.entry

    @cached_property
    def is_plain(self) -> bool:
        """No condition bears on any cost in it."""
        return not self.entry.cost_modifiers and all(its.is_plain for its in self.inside)

    def is_a(self, id_: str) -> bool:
        return id_ in self.entry.ids or id_ in ("any", self.entry.type) or self.is_from(id_)

    def is_from(self, id_: str) -> bool:
        return any(id_ in group.ids for group in self.choice.groups)

    def count(self, id_: str) -> int:
        """Of those inside it, at any depth."""
        if id_ not in self._counts:
            self._counts[id_] = sum(its.times * (its.is_a(id_) + its.count(id_)) for its in self.inside)
        return self._counts[id_]

    def along(self, route: Route) -> "Path":
        """Itself, and as much of the route as it holds."""
        found = next((its for its in self.inside if (its.choice,) == route[:1]), None)
        return (self, *found.along(route[1:])) if found else (self,)


Path = tuple[Selection, ...]  # a unit first, and each of the others inside the one before


class Selector:
    """`context` has the ids of the army's force and of its catalogue."""

    def __init__(
        self, entries: Entries, smallest: SmallestForms, points: str, context: set[str], account: Account
    ) -> None:
        self._entries, self._smallest, self._points, self._account = entries, smallest, points, account
        self._context = context
        self._insides: dict[Entry, tuple[Selection, ...]] = {}
        self._plain: dict[tuple[Selection, ...], Fraction] = {}

    def smallest(self, choice: Choice, times: int = 1) -> Selection:
        if choice.entry not in self._insides:
            picks = self._smallest.form(choice.entry).picks
            self._insides[choice.entry] = tuple(self.smallest(*its) for its in picks.items())
        return Selection(choice, times, self._insides[choice.entry])

    def with_change(self, unit: Selection, change: Change) -> Selection | None:
        """None if a part of it is for something that the unit does not hold."""
        for route, times in change:
            self._entries.spend(len(route))
            path = unit.along(route)
            if len(path) < len(route) + (times < 0):
                return None
            old = path[-1] if len(path) > len(route) else self.smallest(route[-1], 0)
            unit = Selection(old.choice, max(0, old.times + times), old.inside)
            for parent in reversed(path[: len(route)]):
                others = tuple(its for its in parent.inside if its.choice != unit.choice)
                unit = Selection(parent.choice, parent.times, others + (unit,) * bool(unit.times))
        return unit

    def price(self, unit: Selection, doubts: set[Element]) -> Fraction:
        """`doubts` gains the modifiers that the rest of an army may decide otherwise."""
        return self._price((unit,), doubts)

    def _price(self, path: Path, doubts: set[Element]) -> Fraction:
        selection = path[-1]
        self._entries.spend()
        total = selection.entry.costs.get(self._points, Fraction())
        for modifier in (its for its, cost in selection.entry.cost_modifiers if cost == self._points):
            guards = selection.entry.guards[modifier]
            applies = holds(guards, lambda question: self._in_unit(question, path))
            times = applies != 0 and repeats(guards, lambda question: self._in_unit(question, path))
            if applies is None or times is None:
                doubts.add(modifier)
                applies, times = (its(guards, lambda question: self._alone(question, path)) for its in (holds, repeats))
            self._account.note(modifier, is_followed=modifier not in doubts)
            total = changed(total, modifier, int(times)) if applies and times else total
        if not selection.is_plain:
            return total + sum(its.times * self._price((*path, its), doubts) for its in selection.inside)
        if selection.inside not in self._plain:
            self._plain[selection.inside] = Fraction(
                sum(its.times * self._price((its,), doubts) for its in selection.inside)
            )
        return total + self._plain[selection.inside]

    def may_show(self, entry: Entry, parents: Path) -> bool:
        """In some army of this force and catalogue."""
        may_show = not entry.is_hidden
        for modifier, applies in self._possible(entry, "hidden", parents):
            shows = modifier.get("value") != "true"
            may_show = shows if applies else may_show or shows
        return may_show

    def most(self, entry: Entry, parents: Path) -> float:
        """In its parent, with every condition in its favour: better a choice too many than a legal one refused."""
        most, path = math.inf, (*parents, Selection(Choice(entry), 1))
        for bound in (its for its in entry.bounds if its.side == "max" and its.is_in_parent):
            value = bound.value
            for modifier, applies in self._possible(entry, bound.id, parents):
                times = repeats(entry.guards[modifier], lambda question: self._alone(question, path))
                new = changed(value, modifier, max(1, int(times or 0)))
                new = max(new, Fraction()) if modifier.get("type") == "decrement" else new
                value = new if applies or (value >= 0 and not 0 <= new <= value) else value
            most = min(most, math.floor(value) if value >= 0 else math.inf)
        return most

    def _possible(self, entry: Entry, field: str, parents: Path) -> Iterator[tuple[Element, bool]]:
        """The modifiers of that field that may apply, and whether each is sure to, whatever is chosen."""
        path = (*parents, Selection(Choice(entry), 1))
        for modifier in (its for its in entry.changes(field) if field == "hidden" or is_arithmetic(its)):
            self._entries.spend()
            applies = holds(entry.guards[modifier], lambda question: self.settled(question, path))
            is_sure = bool(applies) and repeats(entry.guards[modifier], lambda _: None) is not None
            self._account.note(modifier, is_followed=is_sure or applies == 0)
            yield from [(modifier, is_sure)] if applies != 0 else []

    def settled(self, question: Question, path: Path = ()) -> Answer:
        """What no choice of a player's can change."""
        scope, child = question.scope, question.child
        if not question.is_of_kind:
            return int(child == "any" or child in self._context) if question.field == "forces" else None
        if scope in ("force", "primary-catalogue") or (scope == "parent" and len(path) == 1):
            return child in self._context
        asked = path[:-1] if scope == "ancestor" else _in_scope(scope, path)
        if any(its.is_a(child) for its in asked) or (scope == "ancestor" and child in self._context):
            return True
        may_join = any(child in its.entry.may_join for its in asked)
        return None if may_join or not (asked or (path and scope == "ancestor")) else False

    def _in_unit(self, question: Question, path: Path) -> Answer:
        if question.is_of_kind or question.field != "selections":
            return self.settled(question, path)
        scope, child = question.scope, question.child
        counted: Sequence[Selection]
        if found := _in_scope(scope, path):
            counted = found[0].inside
        elif grouped := [at for at, its in enumerate(path) if its.is_from(scope)]:
            counted = [its for its in path[grouped[-1] - 1].inside if its.is_from(scope)]
        else:
            return None
        return sum(its.times * (its.is_a(child) + question.is_deep * its.count(child)) for its in counted)

    def _alone(self, question: Question, path: Path) -> Answer:
        """In an army that holds nothing else."""
        if question.field == "selections" and question.scope in _ARMY and not question.is_of_kind:
            return path[0].is_a(question.child) + question.is_deep * path[0].count(question.child)
        return self._in_unit(question, path)


def _in_scope(scope: str, path: Path) -> Path:
    """The one selection that it means, if that is in the unit."""
    fixed = {"self": path[-1:], "parent": path[-2:-1], "root-entry": path[:1], "primary-category": path[:1]}
    if scope in fixed:
        return fixed[scope]
    return tuple(its for its in path if scope in its.entry.ids or its.entry.type in _BY_TYPE.get(scope, ()))[-1:]
