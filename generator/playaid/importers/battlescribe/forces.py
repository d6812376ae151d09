"""The limits on a whole army: those of its kind of force, of its categories, and of each unit and option."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import partial
from xml.etree.ElementTree import Element

from playaid.importers.battlescribe import omissions
from playaid.importers.battlescribe.bounds import Bound, bounds_of, stated_bounds
from playaid.importers.battlescribe.conditions import Answer, Question, holds, repeats
from playaid.importers.battlescribe.entries import Entry
from playaid.importers.battlescribe.files import DataFile, Library, children, name_of, number, number_or
from playaid.importers.battlescribe.modifiers import Guards, Modifiers, changed, is_arithmetic
from playaid.importers.battlescribe.offers import Offer, Trial
from playaid.importers.battlescribe.omissions import Account
from playaid.importers.battlescribe.selections import Selector
from playaid.importers.spelling import decimal

BUDGET = "{budget}"  # in a formula, until the army has a name

_NO_LIMIT = 99_999  # stands for -1 where only some budgets have a maximum
_LONGEST_FORMULA = 600
_FORCES = ("forceEntries/*", "forceTypes/*")


@dataclass(frozen=True)
class Cap:
    """With no units and no offers, it is on the whole army."""

    category: str
    units: tuple[Trial, ...]
    offers: tuple[Offer, ...]
    count: str = ""  # units or points
    side: str = ""
    amount: str = ""  # as an army's file has it
    bound: Bound | None = None


def first_force(files: Iterable[DataFile]) -> Element | None:
    """BattleScribe offers them in this order, and the usual one comes first."""
    forces = (its for file in files for its in children(file.root, *_FORCES))
    return next((its for its in forces if its.get("hidden") != "true"), None)


def note_other_forces(force: Element | None, files: Iterable[DataFile], account: Account) -> None:
    own = {force, *children(force, "categoryLinks/*", "categories/*")} if force is not None else set()
    for element in (part for file in files for its in children(file.root, *_FORCES) for part in its.iter()):
        for bound in () if element in own else stated_bounds(element):
            account.note_limit(bound, omissions.OTHER_FORCES)


class Force:
    def __init__(
        self, force: Element | None, library: Library, selector: Selector, points: str, account: Account
    ) -> None:
        self._force, self._library, self._selector, self._account = force, library, selector, account
        self._points, self._choosable = points, {"any", "unit", "model", "upgrade"}
        self._holders: dict[str, dict[Trial, None]] = defaultdict(dict)  # the units that include an entry, by its ids

    @property
    def budget(self) -> Fraction:
        """Zero if the files suggest none."""
        kinds = (its for its in self._library.all("costType") if name_of(its) == self._points)
        stated = [number_or(-1, its.get("defaultCostLimit")) for its in kinds]
        bounds = stated_bounds(self._force) if self._force is not None else ()
        stated += [
            its.value for its in bounds if its.side == "max" and self._count(its) == "points" and not its.is_share
        ]
        return next((its for its in stated if its > 0), Fraction())

    def caps(self, trials: Sequence[Trial]) -> Iterator[Cap]:
        units: dict[str, list[Trial]] = defaultdict(list)
        offers: dict[str, list[Offer]] = defaultdict(list)
        for trial in trials:
            for id_ in trial.root.ids | trial.root.may_join:
                units[id_].append(trial)
            for offer in trial.offers:
                for id_ in offer.entry.ids:
                    offers[id_].append(offer)
            for entry in trial.included:
                for id_ in entry.ids:
                    self._holders[id_][trial] = None
        self._choosable.update(units, offers, self._holders)
        if self._force is not None:
            self._account.kept.add(self._force)
            for bound, guards in self._stated(self._force):
                yield from self._held(bound, guards, Cap("", (), ()))
        for cap in self._of_categories(units, offers):
            if (cap.side, cap.amount) == ("max", "0") and 2 * len(cap.units) > len(trials) and cap.bound:
                self._account.note_limit(cap.bound, omissions.UNMET_LIMITS)  # this catalogue is meant for another force
            else:
                yield cap
        yield from self._of_entries(trials)

    def _of_categories(self, units: Mapping[str, list[Trial]], offers: Mapping[str, list[Offer]]) -> Iterator[Cap]:
        in_force = children(self._force, "categoryLinks/*", "categories/*") if self._force is not None else ()
        for holder in (*in_force, *self._library.all("categoryEntry")):
            id_ = holder.get("targetId") or holder.get("id", "")
            name = self._library.name(id_) or name_of(holder) or "?"
            for bound, guards in self._stated(holder):
                if holder.tag != "categoryEntry" or bound.is_in_army:
                    cap = Cap(name, tuple(units.get(id_, ())), tuple(offers.get(id_, ())))
                    yield from self._of_category(id_, bound, guards, cap)

    def _of_category(self, id_: str, bound: Bound, guards: Mapping[Element, Guards], cap: Cap) -> Iterator[Cap]:
        """A unit that is in it only in some armies, or only in part, meets its minimum and is free of its maximum."""
        in_part = [its for its in self._holders.get(id_, ()) if its not in cap.units]
        if not (cap.units or cap.offers or in_part):
            self._account.note_limit(bound, omissions.UNMET_LIMITS if bound.side == "min" else None)
            return
        self._account.names.add(cap.category)
        if in_part or (cap.units and cap.offers):
            self._account.note_limit(bound, omissions.MIXED_LIMITS)
        if bound.side == "min":
            units = (*cap.units, *in_part) if cap.units or not cap.offers else ()
            offers = () if units or in_part else cap.offers
        else:
            units = tuple(its for its in cap.units if id_ not in its.root.may_join)
            offers = () if units else cap.offers
        if units or offers:
            yield from self._held(bound, guards, Cap(cap.category, units, offers))
        else:
            self._account.note_limit(bound, omissions.VARYING_LIMITS)

    def _of_entries(self, trials: Sequence[Trial]) -> Iterator[Cap]:
        """An entry may be linked in many places, and its limit is on them all."""
        found: dict[tuple[Bound, tuple[Element, ...]], tuple[Entry, list[Trial], list[Offer]]] = {}

        def subjects(entry: Entry, bound: Bound) -> tuple[Entry, list[Trial], list[Offer]]:
            is_apart = bound.source[0].get("shared") == "false"
            return found.setdefault((bound, entry.parts if is_apart else entry.changes(bound.id)), (entry, [], []))

        for trial in trials:
            for bound in (its for its in trial.root.bounds if its.is_in_army or its.is_in_parent):
                subjects(trial.root, bound)[1].append(trial)
            for offer in trial.offers:
                for holder in (offer.entry, *offer.route[-1].groups):
                    for bound in (its for its in holder.bounds if its.is_in_army):
                        subjects(holder, bound)[2].append(offer)
        for (bound, _), (entry, units, offers) in found.items():
            name = entry.name if entry.type == "group" and not units else ""
            is_included = entry.parts[0].get("id") in self._holders
            if is_included or (units and offers):
                self._account.note_limit(bound, omissions.MIXED_LIMITS)
            if not (is_included and bound.side == "min"):
                yield from self._held(bound, entry.guards, Cap(name, tuple(units), () if units else tuple(offers)))

    def _stated(self, holder: Element) -> Iterator[tuple[Bound, Mapping[Element, Guards]]]:
        modifiers = Modifiers([holder], self._account.kept)
        return ((bound, modifiers.sometimes) for bound in bounds_of([holder], modifiers))

    def _count(self, bound: Bound) -> str:
        """Blank for what an army list does not count."""
        if bound.field == "selections":
            return "" if bound.is_share else "units"
        id_ = bound.field.removeprefix("limit::")
        return "points" if self._points in (self._library.name(id_), id_) or id_ == "points" else ""

    def _held(self, bound: Bound, guards: Mapping[Element, Guards], cap: Cap) -> Iterator[Cap]:
        if not (count := self._count(bound)) or bound.field.startswith("limit::"):
            return
        amount = self._amount(bound, guards)
        self._account.note_limit(bound, omissions.VARYING_LIMITS if amount is None else None)
        if isinstance(amount, str):
            if re.search(r"-\d", amount):  # below zero is no limit
                amount = f"({amount}) if ({amount}) >= 0 else {_NO_LIMIT if bound.side == 'max' else 0}"
            formula = f"=({amount}) * {BUDGET} / 100" if bound.is_share else f"={amount}"
            yield replace(cap, count=count, side=bound.side, bound=bound, amount=formula)
        elif amount is not None and replace(bound, value=amount).is_binding:
            yield replace(cap, count=count, side=bound.side, bound=bound, amount=decimal(amount) + "%" * bound.is_share)

    def _amount(self, bound: Bound, guards: Mapping[Element, Guards]) -> Fraction | str | None:
        """A formula if it follows the budget. None if it follows the units, or only a setting makes sense of it."""
        value: Fraction | str = bound.value
        has_settings = False
        for modifier in (its for its in guards if its.get("field") == bound.id and is_arithmetic(its)):
            applies = holds(guards[modifier], self._ask)
            times = applies != 0 and repeats(guards[modifier], self._ask)
            unset = partial(self._ask, are_settings_off=False)
            known = holds(guards[modifier], unset)
            is_settled = known == 0 or None not in (known, repeats(guards[modifier], unset))
            self._account.note(modifier, is_followed=is_settled)
            has_settings |= not is_settled
            if applies is None or times is None:
                return None
            if not (applies and times):
                continue
            if isinstance(value, Fraction) and isinstance(applies, int) and isinstance(times, int):
                value = changed(value, modifier, times)
            elif not (value := _written(value, modifier, applies, times)) or len(value) > _LONGEST_FORMULA:
                return None
        return None if has_settings and isinstance(value, Fraction) and value <= 0 and bound.side == "max" else value

    def _ask(self, question: Question, *, are_settings_off: bool = True) -> Answer:
        """No setting is imported, so none is ever chosen."""
        if question.is_of_kind or question.field == "forces":
            return self._selector.settled(question)
        if question.field in ("points limit", "limit::points") or (
            question.field.startswith("limit::") and self._library.name(question.field[7:]) == self._points
        ):
            return BUDGET
        is_setting = question.field == "selections" and question.child not in self._choosable
        return 0 if is_setting and are_settings_off else None


def _written(value: Fraction | str, modifier: Element, applies: int | str, times: int | str) -> str:
    """Blank if no formula is known for it."""
    how, amount = modifier.get("type"), decimal(number(modifier.get("value")))
    before = value if isinstance(value, str) else decimal(value)
    if how == "set":
        return f"({amount} if {applies} else {before})" if isinstance(applies, str) else amount
    if how not in ("increment", "decrement"):
        return ""
    step = " * ".join(its for its in (amount, str(times)) if its != "1") or "1"
    step = f"({step} if {applies} else 0)" if isinstance(applies, str) else step
    return f"{before} {'+' if how == 'increment' else '-'} {step}".removeprefix("0 + ")
