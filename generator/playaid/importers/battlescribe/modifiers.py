"""Modifiers, alone or in groups, and what those that always hold make of a number, a text or a list of categories."""

import operator
import re
from collections.abc import Callable, Iterator, Sequence
from fractions import Fraction
from xml.etree.ElementTree import Element

from playaid.importers.battlescribe.files import lines_in, number
from playaid.importers.spelling import decimal

Guards = tuple[Element, ...]

_LONGEST_TEXT = 20_000  # letters: each `replace` could double it
_SCORE = re.compile(r"(?P<number>[-+]?[0-9]{1,9}(?:\.[0-9]+)?)(?P<unit>[+\"”″%]?)")
_ARITHMETIC: dict[str | None, Callable[[Fraction, Fraction], Fraction]] = {
    "set": lambda _, amount: amount,
    "increment": operator.add,
    "decrement": operator.sub,
    "multiply": operator.mul,
    "divide": lambda value, amount: value / (amount or 1),
    "floor": max,
    "ceil": min,
}


def modifiers_of(holder: Element, guards: Guards = ()) -> Iterator[tuple[Element, Guards]]:
    """Each, with those that have conditions or repeats among itself and the groups around it."""
    for modifier in holder.iterfind("modifiers/modifier"):
        yield modifier, guards + (modifier,) * _has_conditions(modifier)
    for group in holder.iterfind("modifierGroups/modifierGroup"):
        yield from modifiers_of(group, guards + (group,) * _has_conditions(group))


def changed(value: Fraction, modifier: Element, times: int = 1) -> Fraction:
    """Only a step up or down repeats."""
    how, amount = modifier.get("type"), number(modifier.get("value"))
    return _ARITHMETIC[how](value, amount * times if how in ("increment", "decrement") else amount)


def is_arithmetic(modifier: Element) -> bool:
    return modifier.get("type") in _ARITHMETIC and bool(_SCORE.fullmatch(modifier.get("value", "")))


class Modifiers:
    """Those of one thing and then of the link to it. Each that it applies is added to `applied`."""

    def __init__(self, parts: Sequence[Element], applied: set[Element]) -> None:
        self._parts, self._applied = parts, applied
        self.always: dict[str, list[Element]] = {}  # by the field that they change
        self.sometimes: dict[Element, Guards] = {}
        self.count = 0
        for modifier, guards in (its for part in parts for its in modifiers_of(part)):
            self.count += 1
            if modifier.get("affects") or (modifier.get("scope") or "self") != "self":
                continue  # it changes something else, once this is chosen
            if guards:
                self.sometimes[modifier] = guards
            else:
                self.always.setdefault(modifier.get("field", ""), []).append(modifier)

    def is_hidden(self) -> bool:
        self._applied.update(settings := self.always.get("hidden", []))
        return "true" in ([its.get("value") for its in settings[-1:]] or [its.get("hidden") for its in self._parts])

    def may_be_shown(self) -> bool:
        return any(its.get("field") == "hidden" and its.get("value") != "true" for its in self.sometimes)

    def may_be_hidden(self) -> bool:
        return any(its.get("field") == "hidden" and its.get("value") == "true" for its in self.sometimes)

    def number(self, field: str, value: Fraction) -> Fraction:
        for modifier in (its for its in self.always.get(field, ()) if its.get("type") in _ARITHMETIC):
            self._applied.add(modifier)
            value = number(decimal(changed(value, modifier)))
        return value

    def text(self, field: str, text: str) -> str:
        for modifier in self.always.get(field, ()):
            if (new := _changed_text(text, modifier)) is not None and len(new) <= _LONGEST_TEXT:
                self._applied.add(modifier)
                text = lines_in(new)
        return text

    def categories(self, primary: list[str], others: list[str]) -> tuple[list[str], list[str]]:
        """By their ids. The first list holds the unit's slot, the likeliest first."""
        slots, all_of_them = dict.fromkeys(reversed(primary)), dict.fromkeys([*primary, *others])
        for modifier in self.always.get("category", ()):
            id_, how = modifier.get("value", ""), modifier.get("type")
            if how in ("add", "set-primary", "remove", "unset-primary"):
                self._applied.add(modifier)
            if how in ("set-primary", "remove", "unset-primary"):
                slots.pop(id_, None)
            if how == "set-primary":
                slots[id_] = None
            if how == "remove":
                all_of_them.pop(id_, None)
            elif how in ("add", "set-primary"):
                all_of_them[id_] = None
        return list(reversed(slots)), list(all_of_them)


def _has_conditions(element: Element) -> bool:
    tests = (part for part in element if part.tag not in ("modifiers", "modifierGroups"))
    return element.get("repeat") == "true" or any(map(len, tests))


def _changed_text(text: str, modifier: Element) -> str | None:
    """None if it cannot be told, as when 1 is added to `D6`."""
    how, value, joint = modifier.get("type"), modifier.get("value", ""), modifier.get("join", " ") * bool(text)
    if how == "replace":
        old = modifier.get("arg")
        fits = old and text.count(old) * len(value) <= _LONGEST_TEXT and not modifier.get("position")
        return text.replace(old, value) if old and fits else None
    if how in ("set", "append", "prepend"):
        return {"set": value, "append": text + joint + value, "prepend": value + joint + text}[how]
    score, amount = _SCORE.fullmatch(text), _SCORE.fullmatch(value)
    if how not in _ARITHMETIC or not score or not amount:
        return None
    result = round(_ARITHMETIC[how](number(score["number"]), number(amount["number"])), 6)
    return "+" * (text.startswith("+") and result >= 0) + decimal(result) + score["unit"]
