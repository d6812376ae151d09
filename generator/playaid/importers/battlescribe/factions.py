"""The units and options of one game's catalogues, merged into rows, each with an id and a name of its own."""

from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Mapping, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from typing import TypeVar

from playaid.base.spelling import fold
from playaid.importers.battlescribe.catalogues import Catalogue, Listed
from playaid.importers.battlescribe.offers import Offer, Trial
from playaid.importers.battlescribe.profiles import Profile, Rule
from playaid.importers.battlescribe.tables import counted, ids_for, listed
from playaid.importers.spelling import decimal, distinct
from playaid.rules.model import Labels

_Thing = TypeVar("_Thing")


@dataclass(eq=False)
class UnitRow:
    listed: Listed
    faction: str
    categories: list[str]  # its own, then the others in whose limits it counts
    id: str = ""
    name: str = ""


@dataclass(eq=False)
class OptionRow:
    """The offers that have the same terms."""

    offer: Offer
    costs: Mapping[str, Fraction]
    one_of: str
    equipment: str
    gives: tuple[Profile | Rule, ...]
    takers: dict[UnitRow, None] = field(default_factory=dict)
    needs: list[Offer] = field(default_factory=list)
    id: str = ""
    name: str = ""

    @property
    def group(self) -> str:
        return next((its.name for its in reversed(self.offer.route[-1].groups)), "")

    @property
    def sole_taker(self) -> str:
        return next(iter(self.takers)).listed.trial.root.name if len(self.takers) == 1 else ""


class Factions:
    def __init__(self, catalogues: Sequence[Catalogue], labels: Labels) -> None:
        self.names = dict(zip(catalogues, distinct((its.name for its in catalogues), " "), strict=True))
        self.points = catalogues[0].points
        self.unit_of: dict[Trial, UnitRow] = {}
        self.option_of: dict[Offer, OptionRow] = {}
        self.units = self._merged_units()
        self.options = self._merged_options()
        self._name_units()
        self._name_options(labels["import"], labels["army"])

    def _merged_units(self) -> list[UnitRow]:
        """What every faction has alike is there once, with no faction."""
        alike: dict[Hashable, dict[Catalogue, Listed]] = defaultdict(dict)
        for catalogue in self.names:
            for at, unit in enumerate(catalogue.units):
                key = (unit.trial.root.parts, unit.terms)
                alike[(key, at) if catalogue in alike[key] else key][catalogue] = unit
        for same in alike.values():
            row = None
            for catalogue, unit in same.items():
                is_common, slot = len(same) == len(self.names), unit.unit.cells["category"]
                if not (row and is_common):
                    row = UnitRow(unit, "" if is_common else self.names[catalogue], [slot] if slot else [])
                self.unit_of |= dict.fromkeys(unit.trials, row)
        for cap in (cap for its in self.names for cap in its.caps):
            for trial in (its for its in cap.units if cap.category in its.root.keywords):
                row = self.unit_of[trial]
                row.categories += [] if cap.category in row.categories else [cap.category]
        order = {name: at for at, name in enumerate([*self.names.values(), ""])}
        return sorted(dict.fromkeys(self.unit_of.values()), key=lambda its: order[its.faction])

    def _merged_options(self) -> list[OptionRow]:
        rows: dict[Hashable, OptionRow] = {}
        for trial, unit in self.unit_of.items():
            groups, places = _names_of_groups(trial.offers), Counter[Hashable]()
            for offer in trial.offers:
                costs = trial.costs_of(offer) | {self.points: offer.cost}
                equipment = listed(counted(its.name, times) for its, times in trial.included_in(offer).items())
                row = OptionRow(offer, costs, groups.get(offer.one_of, ""), equipment, trial.given_by(offer))
                terms = _terms(row)
                places[terms] += not offer.needs  # a second place for the same thing is a second option
                row = self.option_of[offer] = rows.setdefault((terms, places[terms]), row)
                row.takers[unit] = None
                row.needs += [offer.needs] if offer.needs else []
        return sorted(rows.values(), key=lambda its: (bool(its.needs), fold(its.group), fold(its.offer.entry.name)))

    def _name_units(self) -> None:
        plain = {its: its.listed.unit.cells["name"] for its in self.units}
        names = _told_apart(
            plain,
            lambda its: its.faction,
            lambda its: its.listed.unit.cells["category"],
            lambda its: self._priced(its.listed.trial.price.of_smallest),
        )
        for row, id_ in zip(plain, ids_for(plain.values()), strict=True):
            row.id, row.name = id_, names[row]

    def _name_options(self, words: Mapping[str, str], labels: Mapping[str, str]) -> None:
        plain = {
            its: (words["one more"] if its.offer.is_more else "{}").format(its.offer.entry.name or "?")
            for its in self.options
        }
        names = _told_apart(
            plain,
            lambda its: self._priced(its.offer.cost) + f" {labels['per model']}" * its.offer.is_per_model,
            lambda its: its.sole_taker,
            lambda its: words["instead of"].format(its.offer.replaces.name) if its.offer.replaces else "",
            lambda its: its.offer.owner if its.sole_taker or its.needs else "",
            lambda its: labels["at most"].format(amount=int(its.offer.most)) if its.offer.most > 1 else "",
            lambda its: its.one_of or its.group,
        )
        for row, id_ in zip(plain, ids_for(plain.values()), strict=True):
            row.id, row.name = id_, names[row] + "*" * row.offer.varies

    def _priced(self, points: Fraction) -> str:
        return f"{decimal(points).replace('-', '−')} {self.points}"


def _terms(row: OptionRow) -> Hashable:
    """With whatever an army's limit may count it by."""
    offer, entry = row.offer, row.offer.entry
    capped = {its.source for holder in (entry, *offer.route[-1].groups) for its in holder.bounds if its.is_in_army}
    price = frozenset(row.costs.items()), offer.is_per_model, offer.varies
    room = offer.most, row.one_of, offer.is_more, bool(offer.needs)
    return entry.name, price, room, row.equipment, row.gives, entry.category, entry.keywords, frozenset(capped)


def _names_of_groups(offers: Sequence[Offer]) -> dict[Hashable, str]:
    """Of one unit's either/or groups, where no two may share a name."""
    members = Counter(its.one_of for its in offers if its.one_of)
    names = _told_apart(
        {group: group[1][-1].name or "?" for group, count in members.items() if count > 1},
        lambda group: group[0][-1].entry.name if group[0] else "",
        lambda group: group[1][-2].name if len(group[1]) > 1 else "",
    )
    return dict(names.items())


def _told_apart(names: Mapping[_Thing, str], *traits: Callable[[_Thing], str]) -> dict[_Thing, str]:
    """Where names repeat, each gets in brackets the traits that tell it from the others, and at worst a number."""
    added: dict[_Thing, list[str]] = {its: [] for its in names}

    def full(thing: _Thing) -> str:
        return f"{names[thing]} ({', '.join(filter(None, added[thing]))})" if any(added[thing]) else names[thing]

    def namesakes() -> list[list[_Thing]]:
        found: dict[str, list[_Thing]] = defaultdict(list)
        for thing in names:
            found[fold(full(thing))].append(thing)
        return [its for its in found.values() if len(its) > 1]

    for trait in traits:
        for things in (its for its in namesakes() if len(set(map(trait, its))) > 1):
            for thing in things:
                added[thing].append(trait(thing).translate({ord("("): "", ord(")"): ""}))
    while repeated := namesakes():
        for things in repeated:
            for at, thing in enumerate(things[1:], 2):
                added[thing].append(f"#{at}")
    return {its: full(its) for its in names}
