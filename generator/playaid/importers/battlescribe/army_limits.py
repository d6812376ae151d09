"""The catalogues' limits as an army's file has them."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from typing import NamedTuple

from playaid.importers.battlescribe.army_tables import one_word
from playaid.importers.battlescribe.catalogues import Catalogue
from playaid.importers.battlescribe.factions import Factions
from playaid.importers.battlescribe.forces import BUDGET, Cap
from playaid.importers.model import Army, Settings
from playaid.importers.spelling import as_words

_MOST_NAMED = 3  # units of one limit, before one name stands for them


class _Subject(NamedTuple):
    setting: str  # blank for the whole army
    names: str | tuple[str, ...]
    called: str = ""  # in its sentence, if not by those names


def limits_of(factions: Factions, army: Army, labels: Mapping[str, str]) -> list[Settings]:
    """What holds for every faction is there once, and a cap on one faction's own units need not name it."""
    holders: dict[tuple[tuple[str, str | tuple[str, ...]], ...], list[str]] = defaultdict(list)
    for catalogue, faction in factions.names.items():
        for its in _of_faction(factions, catalogue, army, labels):
            holders[tuple(its.items())].append(faction)
    whose, limits = {its.id: its.faction for its in factions.units}, list[Settings]()
    for settings, names in holders.items():
        limit = dict(settings)
        is_own = "min" not in limit and {whose[its] for its in limit.get("unit", ())} == set(names)
        is_for_all = is_own or len(names) == len(factions.names) or not any(whose.values())
        limits += [limit] if is_for_all else [limit | {"faction": its} for its in names if its in whose.values()]
    return sorted(limits, key=lambda its: ("option" in its, "unit" in its))


def _of_faction(factions: Factions, catalogue: Catalogue, army: Army, labels: Mapping[str, str]) -> Iterator[Settings]:
    """A minimum and a maximum on the same thing are one limit."""
    members: dict[str, set[str]] = defaultdict(set)
    for unit in (factions.unit_of[its.trial] for its in catalogue.units):
        for name in unit.categories:
            members[name].add(unit.id)
    found: dict[tuple[_Subject, str, bool], list[dict[str, str]]] = defaultdict(list)
    for cap in (its for its in catalogue.caps if army.budget or not (BUDGET in its.amount or "%" in its.amount)):
        amount = cap.amount.replace(BUDGET, army.budget_name)
        alike = found[_subject(cap, factions, members, army), cap.count, amount.endswith("%")]
        if (bounds := next((its for its in alike if its.get(cap.side, amount) == amount), None)) is None:
            alike.append(bounds := {})
        bounds[cap.side] = amount
    for (subject, count, is_share), alike in found.items():
        for bounds in alike:
            limit: dict[str, str | tuple[str, ...]] = {subject.setting: subject.names} if subject.setting else {}
            limit |= {side: bounds[side] for side in ("min", "max") if side in bounds}
            limit |= {"count": count} if count == "points" and not is_share else {}
            yield limit | ({"say": _sentence(subject.called, bounds, count, labels)} if subject.called else {})


def _subject(cap: Cap, factions: Factions, members: Mapping[str, set[str]], army: Army) -> _Subject:
    if units := tuple(dict.fromkeys(factions.unit_of[its].id for its in cap.units)):
        if set(units) == members.get(cap.category):
            return _Subject("category", one_word(cap.category) if "category" in army.units else cap.category)
        return _Subject("unit", units, cap.category or cap.units[0].root.name * (len(units) > _MOST_NAMED))
    if options := tuple(dict.fromkeys(factions.option_of[its].id for its in cap.offers)):
        return _Subject("option", options, cap.category or cap.offers[0].entry.name * (len(options) > 1))
    return _Subject("", ())


def _sentence(name: str, bounds: Mapping[str, str], count: str, labels: Mapping[str, str]) -> str:
    """`low` and `high` are the limit's own, so the sentence follows a change to it."""
    noun = labels["many points" if count == "points" else "in the army"]
    amount = labels["amount"].format(number="{{ high }}" if "max" in bounds else "{{ low }}", noun=noun)
    label = "at least" if "max" not in bounds else "between" if "min" in bounds else "at most"
    label = "exactly" if bounds.get("min") == bounds.get("max") else label
    return labels["sentence"].format(
        name=f"**{as_words(name)}**", rule=labels[label].format(amount=amount, low="{{ low }}")
    )
