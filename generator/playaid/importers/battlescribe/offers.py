"""A unit's sizes, prices and options, found by trying each on the unit and reading what it then costs."""

import math
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from fractions import Fraction
from itertools import combinations, pairwise, product
from xml.etree.ElementTree import Element

from playaid.importers.battlescribe import omissions
from playaid.importers.battlescribe.conditions import counted_by
from playaid.importers.battlescribe.entries import Choice, Entry, SmallestForms, is_model
from playaid.importers.battlescribe.omissions import Account
from playaid.importers.battlescribe.profiles import Profile, Rule
from playaid.importers.battlescribe.selections import Change, Path, Route, Selection, Selector

ANY_NUMBER = 99  # of times that an option with no maximum may be taken
MOST_BANDS = 6

_SIZES_TRIED = 100  # past the smallest
_TIMES_TRIED = 6
_MOST_PAIRS = 3_000  # of one unit's options, tried together


@dataclass(frozen=True)
class Price:
    """So much for each model, and a fixed part, which may change from some sizes on."""

    least: int
    most: float
    each: Fraction
    fixed: Fraction
    bands: tuple[tuple[int, Fraction], ...]
    varies: bool

    @property
    def of_smallest(self) -> Fraction:
        return self.fixed + self.each * self.least


@dataclass(eq=False)
class Offer:
    """An option, as one unit may take it."""

    route: Route
    before: Change  # which makes room for it: what it needs, and the headings that it stands under
    change: Change
    needs: "Offer | None"
    owner: str  # the part of the unit that takes it
    replaces: Entry | None
    is_more: bool  # of what the unit has already
    most: float
    one_of: tuple[Route, tuple[Entry, ...]] | None  # a group that allows one choice: where it is, and inside which
    cost: Fraction = field(default_factory=Fraction)
    is_per_model: bool = False
    varies: bool = False

    @property
    def entry(self) -> Entry:
        return self.route[-1].entry


class Trial:
    """Of one unit."""

    def __init__(self, root: Entry, selector: Selector, smallest: SmallestForms, account: Account) -> None:
        self._selector, self._forms, self._account = selector, smallest, account
        self.root, self.included = root, smallest.included(root)
        self._unit, self._least = selector.smallest(Choice(root)), smallest.form(root).models or 1
        self.hidden: set[Entry] = set()  # by a condition that always holds in this unit
        self._doubts: set[Element] = set()
        self._growth = self._ways_to_grow()
        self.price = self._fitted()
        bands = (size for size, _ in self.price.bands)
        top = int(min(self.price.most, self._least + _SIZES_TRIED))
        self._sized = {size: self._at(size) for size in sorted({self._least, min(top, self._least + 1), *bands, top})}
        self._largest = self._sized[top]
        self._seen: set[tuple[Entry, Offer | None]] = set()
        self.offers = list(self._offers((), (), None, 1))
        self._try_in_pairs()

    def costs_of(self, offer: Offer) -> dict[str, Fraction]:
        """Of every kind, as if no condition held."""
        costs = dict(self._forms.form(offer.entry).costs)
        for name, amount in self._forms.form(offer.replaces).costs.items() if offer.replaces else ():
            costs[name] = costs.get(name, Fraction()) - amount
        return {name: amount for name, amount in costs.items() if amount}

    def included_in(self, offer: Offer) -> dict[Entry, int]:
        return self._forms.included(offer.entry)

    def given_by(self, offer: Offer) -> tuple[Profile | Rule, ...]:
        parts = [offer.entry, *self.included_in(offer)]
        given: list[Profile | Rule] = [its for part in parts for its in part.profiles]
        return tuple(dict.fromkeys(given + [its for part in parts for its in part.rules]))

    def _ways_to_grow(self) -> dict[Route, float]:
        """The rank and file, then other models at their price, each with the room that it has."""
        unit, root = self._unit, self._unit.entry
        routes = list(self._models(unit, (), set()))
        followers = [its for its in self._forms.choices(root) if is_model(its.entry) and not its.entry.is_hidden]
        if not routes and len(followers) == 1 and (root.costs or root.type == "model"):
            routes = [(its,) for its in followers if its.entry.in_parent.most > 1 and not self._is_a_squad(its.entry)]
        routes.sort(key=lambda route: -unit.along(route)[-1].times)
        growth: dict[Route, float] = {}
        for route in routes:
            is_alike = self._forms.points(route[-1].entry) == self._forms.points(next(iter(growth), route)[-1].entry)
            if is_alike and (room := self._room_to_grow(route, growth)) > 0:
                growth[route] = room
        return growth

    def _models(self, parent: Selection, route: Route, seen: set[Entry]) -> Iterator[Route]:
        for its in (its for its in parent.inside if its.entry not in seen):
            seen.add(its.entry)
            if self._is_a_squad(its.entry):
                yield from self._models(its, (*route, its.choice), seen) if its.times == 1 else ()
            elif is_model(its.entry):
                yield (*route, its.choice)

    def _is_a_squad(self, entry: Entry) -> bool:
        return bool(self._forms.form(entry).models)

    def _room_to_grow(self, route: Route, growth: dict[Route, float]) -> float:
        """A group's other models may stand in its ranks, so their room counts too."""
        path, choice = self._unit.along(route[:-1]), route[-1]
        picks = Counter({its.choice: its.times for its in path[-1].inside})
        grown = {its[-1]: room for its, room in growth.items() if its[:-1] == route[:-1]}
        most = self._selector.most
        room = most(choice.entry, path) - picks[choice]
        if any(most(group, path) < math.inf for group in choice.groups) and room > 0:
            others = (its for its in self._forms.choices(path[-1].entry) if _in_ranks(its, choice) and not picks[its])
            room += sum(most(its.entry, path) for its in others)
        for depth, group in enumerate(choice.groups, 1):
            held = sum(n for its, n in (*picks.items(), *grown.items()) if its.groups[:depth] == choice.groups[:depth])
            room = min(room, most(group, path) - held if held < math.inf else 0)
        return room

    def _at(self, size: int) -> Selection:
        left, change = size - self._least, []
        for route, room in self._growth.items():
            change.append((route, added := int(min(left, room))))
            left -= added
        return self._selector.with_change(self._unit, tuple(change)) or self._unit

    def _fitted(self) -> Price:
        least, most = self._least, self._least + sum(self._growth.values())
        sizes = range(least, int(min(most, least + (1 if self._at(least + 1).is_plain else _SIZES_TRIED))) + 1)
        prices = [self._selector.price(self._at(size), self._doubts) for size in sizes]
        steps = Counter(after - before for before, after in pairwise(prices))
        even = prices[0] / least
        is_even = even.denominator == 1 or even in map(self._forms.points, (self.root, *self.included))
        each = max(steps, key=lambda step: (steps[step], -abs(step)), default=even * is_even)
        fixed = [price - each * size for size, price in zip(sizes, prices, strict=True)]
        bands = [(size, new) for size, (old, new) in zip(sizes[1:], pairwise(fixed), strict=True) if new != old]
        is_cut = len(bands) > MOST_BANDS
        most = bands[MOST_BANDS][0] - 1 if is_cut else most
        return Price(least, most, each, fixed[0], tuple(bands[:MOST_BANDS]), is_cut or bool(self._doubts))

    def _offers(self, route: Route, before: Change, needs: Offer | None, crowd: float) -> Iterator[Offer]:
        """Those inside what the route leads to. Other options may make `crowd` times as many of that."""
        unit = self._selector.with_change(self._largest, before)
        path = unit.along(route) if unit else ()
        if len(path) <= len(route) or (path[-1].entry, needs) in self._seen:
            return
        self._seen.add((path[-1].entry, needs))
        picks = Counter({its.choice: its.times for its in path[-1].inside})
        for choice in self._shown(path, path[-1].entry, ()):
            here = (*route, choice)
            offer = None if here in self._growth else self._offer(here, path, picks, before, needs)
            offer = offer and self._priced(offer, crowd)
            if picks[choice] or here in self._growth:
                more = offer if offer and (offer.cost or offer.varies or is_model(choice.entry)) else None
                yield from filter(None, [more])
                yield from self._offers(here, before, needs, crowd * (1 + more.most / picks[choice] if more else 1))
            elif not offer:
                continue
            elif self._is_a_heading(offer):
                self._account.dropped.setdefault(choice.entry.parts[-1], (omissions.GROUP_NAMES, choice.entry.name))
                yield from self._offers(here, before + offer.change, needs, crowd)
            else:
                yield offer
                yield from () if needs else self._offers(here, before + offer.change, offer, offer.most)
            self._hold_limits(choice)

    def _shown(self, path: Path, holder: Entry, groups: tuple[Entry, ...]) -> Iterator[Choice]:
        self._forms.spend(len(holder.inside))
        for entry in holder.inside:
            if not self._selector.may_show(entry, path):
                self.hidden.add(entry)
            elif entry.type == "group":
                yield from self._shown(path, entry, (*groups, entry))
            else:
                yield Choice(entry, groups)

    def _is_a_heading(self, offer: Offer) -> bool:
        """Such as `Magic items`, which is ticked only to open its lists."""
        entry = offer.entry
        has_more = entry.costs or entry.profiles or entry.rules or self._forms.form(entry).picks or is_model(entry)
        return bool(entry.inside) and not (has_more or offer.cost or offer.varies or offer.one_of or offer.replaces)

    def _offer(
        self, route: Route, path: Path, picks: Counter[Choice], before: Change, needs: Offer | None
    ) -> Offer | None:
        """None if there is no room for it."""
        choice, most = route[-1], self._selector.most
        room, one_of, varies = most(choice.entry, path) - picks[choice], None, False
        ranks = (its[-1] for its in self._growth if its[:-1] == route[:-1] and _in_ranks(choice, its[-1]))
        replaced = next(ranks, None)
        for depth, group in reversed(list(enumerate(choice.groups, 1))):
            held = {its: times for its, times in picks.items() if its.groups[:depth] == choice.groups[:depth]}
            spare = {its: n - its.entry.in_parent.least for its, n in held.items() if its != choice}
            free = most(group, path) - sum(held.values())
            if free <= 0 and replaced not in held:
                replaced = next((its for its, times in spare.items() if times > 0), None)
                varies = len({self._forms.points(its.entry) for its, times in spare.items() if times > 0}) > 1
            free += sum(max(0, times) for times in spare.values())
            room, one_of = min(room, free), (route[:-1], choice.groups[:depth]) if free == 1 else one_of
        if room < 1:
            return None
        change = ((route, 1), *[((*route[:-1], its), -1) for its in [replaced] if its])
        owner, gone = path[-1].entry.name * (len(path) > 1), replaced.entry if replaced else None
        return Offer(route, before, change, needs, owner, gone, bool(picks[choice]), room, one_of, varies=varies)

    def _priced(self, offer: Offer, crowd: float) -> Offer | None:
        """It costs once, for each model, or for each of the models that take it: whichever holds at every size."""
        doubts: set[Element] = set()
        found = []
        for size, unit in self._sized.items():
            without = self._selector.with_change(unit, offer.before)
            if without and (with_it := self._selector.with_change(without, offer.change)):
                known: set[Element] = set()
                price = self._selector.price(with_it, doubts) - self._selector.price(without, known)
                doubts -= known
                found.append((size, price, math.prod(its.times for its in without.along(offer.route[:-1]))))
        if not found:
            return None
        takers = math.ceil(found[-1][2] * crowd)
        once, per_model = {price for _, price, _ in found}, {price / size for size, price, _ in found}
        is_shared = takers == 1 or (offer.entry.is_collective and crowd == 1)
        if is_shared and 1 in (len(once), len(per_model)):
            offer.cost, offer.is_per_model = (once.pop(), False) if len(once) == 1 else (per_model.pop(), True)
        else:
            each = [price / copies for _, price, copies in found]
            offer.cost, offer.most, offer.varies = each[0], offer.most * takers, offer.varies or len(set(each)) > 1
            if takers > 1:
                self._each_for_itself(offer)
        if offer.most == math.inf and not (offer.cost or is_model(offer.entry) or takers > 1):
            offer.most = 1  # its author has only forgotten to say so
        offer.most = min(offer.most, ANY_NUMBER)
        offer.varies |= bool(doubts) or not self._adds_up(offer)
        return offer

    def _each_for_itself(self, offer: Offer) -> None:
        """One model's choice does not rule out another's."""
        for bound in offer.one_of[1][-1].bounds if offer.one_of else ():
            if bound.is_in_parent and bound.side == "max":
                self._account.note_limit(bound, omissions.GROUP_LIMITS)
        offer.one_of = None

    def _adds_up(self, offer: Offer) -> bool:
        """Whether it costs the same each time that it is taken."""
        prices, unit = [], self._selector.with_change(self._largest, offer.before)
        for _ in range(int(min(offer.most, _TIMES_TRIED)) + 1 if offer.most > 1 else 0):
            if unit:
                prices.append(self._selector.price(unit, set()))
                unit = self._selector.with_change(unit, offer.change)
        return len({after - before for before, after in pairwise(prices)}) < 2

    def _try_in_pairs(self) -> None:
        """One option may change the price of another."""
        selector, offers = self._selector, self.offers
        added = {its: selector.smallest(its.route[-1]) for its in offers}
        priced = [its for its in (self._largest, *added.values()) if not its.is_plain]
        entries = {entry for its in priced for entry in (its.entry, *self._forms.included(its.entry))}
        entries.update(its[-1].entry for its in self._growth)
        asked = {
            id_ for its in entries for modifier, _ in its.cost_modifiers for id_ in counted_by(its.guards[modifier])
        }
        causes = {its: None for its in offers if any(added[its].is_a(id_) or added[its].count(id_) for id_ in asked)}
        pairs = [*combinations(causes, 2), *product(causes, (its for its in offers if its not in causes))]
        in_ranks = [its for its in offers if its.replaces and is_model(its.replaces)]
        pairs += [(one, other) for one in in_ranks for other in offers if other.is_per_model]
        for at, (one, other) in enumerate(pairs):
            if at >= _MOST_PAIRS or self._interact(one, other):
                for offer in [its for its in (one, other) if not added[its].is_plain] or (one, other):
                    offer.varies = True
        for offer in (its for its in offers if its.varies):
            for modifier, _ in offer.entry.cost_modifiers:
                self._account.note(modifier, is_followed=False)

    def _interact(self, one: Offer, other: Offer) -> bool:
        if (one.one_of and one.one_of == other.one_of) or one.needs is other or other.needs is one:
            return False
        before = tuple(dict.fromkeys(one.before + other.before))
        for unit in dict.fromkeys([self._sized[self._least], self._largest]):
            changes = ((), one.change, other.change, one.change + other.change)
            units = [self._selector.with_change(unit, before + its) for its in changes]
            prices = [self._selector.price(its, set()) for its in units if its]
            if len(prices) == 4 and prices[0] + prices[3] != prices[1] + prices[2]:
                return True
        return False

    def _hold_limits(self, choice: Choice) -> None:
        """Notes which limits on a choice and on its groups the army list holds."""
        is_in_ranks = any(its[-1] == choice or _in_ranks(choice, its[-1]) for its in self._growth)
        for holder in (choice.entry, *choice.groups):
            is_of_sizes = is_in_ranks and any(holder in its[-1].groups for its in self._growth)
            is_held = holder is choice.entry or is_of_sizes or holder.in_parent.most == 1
            for bound in (its for its in holder.bounds if not its.is_in_army):
                if bound.field != "selections":
                    self._account.note_limit(bound, omissions.COST_CAPS)
                elif bound.is_in_parent:
                    self._account.note_limit(bound, None if is_held or bound.side == "min" else omissions.GROUP_LIMITS)


def _in_ranks(choice: Choice, of: Choice) -> bool:
    """Whether it is another model of the same group."""
    return choice != of and is_model(choice.entry) and bool(of.groups) and choice.groups[:1] == of.groups[:1]
