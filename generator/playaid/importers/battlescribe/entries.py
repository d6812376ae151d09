"""A catalogue's entries with their links followed, and the smallest legal form of each."""

import math
from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from fractions import Fraction
from xml.etree.ElementTree import Element

from playaid.base.diagnostics import Mistake
from playaid.importers.battlescribe.files import MAX_NUMBER, Library, Profile, Rule, children, name_of, number, words_in

MAX_LINK_DEPTH = 50
MAX_STEPS = 3_000_000

_ENTRIES = ("selectionEntry", "entry", "selectionEntryGroup", "entryGroup")
_INSIDE = ("selectionEntries/*", "entries/*", "entryLinks/*", "selectionEntryGroups/*", "entryGroups/*")
_INFO = ("profiles/*", "rules/*", "infoGroups/*", "infoLinks/*")
_OLD_LIMITS = {
    "minSelections": ("min", "parent"),
    "maxSelections": ("max", "parent"),
    "minInForce": ("min", "force"),
    "maxInForce": ("max", "force"),
    "minInRoster": ("min", "roster"),
    "maxInRoster": ("max", "roster"),
}


@dataclass(frozen=True)
class Limits:
    least: int = 0
    most: float = math.inf


@dataclass(frozen=True, eq=False)
class Entry:
    name: str
    type: str  # unit, model or upgrade, as its author thought; or group
    costs: Mapping[str, Fraction]  # of one, without what is inside it
    in_parent: Limits
    in_army: Limits
    category: str
    inside: tuple["Entry", ...]
    profiles: tuple[Profile, ...]
    rules: tuple[Rule, ...]
    is_hidden: bool
    may_show: bool  # in some armies, if not in all
    cost_varies: bool


Picks = Counter[Entry]  # groups are not among them, only what is picked from them


@dataclass(frozen=True)
class Form:
    picks: Picks
    costs: dict[str, Fraction]  # with all that is picked
    models: int  # among the picks, at any depth
    most_models: float


class Entries:
    """Each element is read once, however many links lead to it."""

    def __init__(self, library: Library) -> None:
        self._library, self._steps = library, 0
        self._read: dict[Element, Entry | None] = {}
        self._open: dict[Element, None] = {}
        self.loops: list[str] = []
        self.conditional: set[Element] = set()

    def spend(self, steps: int = 1) -> None:
        self._steps += steps
        if self._steps > MAX_STEPS or len(self._open) > MAX_LINK_DEPTH:
            message = f"These entries are linked over {MAX_LINK_DEPTH} deep, or take over {MAX_STEPS:,} steps to read."
            raise Mistake("limit", message, "Split the catalogue, or import fewer at a time.")

    def inside(self, element: Element) -> Iterator[Entry]:
        links = (its for its in element.iterfind("links/*") if its.get("linkType", "").startswith("entry"))
        return filter(None, map(self._entry, [*children(element, *_INSIDE), *links]))

    def _entry(self, element: Element) -> Entry | None:
        self.spend()
        target = self._library.target(element) if "targetId" in element.attrib else element
        if target is None or target.tag not in _ENTRIES:
            return None
        if target in self._open:
            self.loops.append(name_of(target))
            return None
        if element not in self._read:
            self._open[target] = None
            self._read[element] = self._merged(list(dict.fromkeys([target, element])))
            del self._open[target]
        return self._read[element]

    def _merged(self, parts: list[Element]) -> Entry:
        """`parts` are an entry and, after it, the link to it, which may add to it."""
        self.spend(sum(len(child) + 1 for part in parts for child in part))
        modifiers = [its for part in parts for its in children(part, "modifiers/*", "modifierGroups//modifier")]
        always = [its for part in parts for its in part.iterfind("modifiers/*") if _is_unconditional(its)]
        sometimes = set(modifiers) - set(always)
        self.conditional |= sometimes
        costs, cost_fields = self._costs(parts, always)
        info = [its for part in parts for its in self.info(part)]
        set_to = [its.get("value") for its in always if its.get("field") == "hidden"]
        is_hidden = "true" in (set_to[-1:] or [part.get("hidden") for part in parts])
        return Entry(
            _renamed(name_of(parts[0]) or name_of(parts[-1]), always),
            "group" if parts[0].tag.endswith("Group") else parts[0].get("type", "upgrade"),
            costs,
            _limits(parts, always, {"parent", *(its.get("id", "") for its in list(self._open)[-3:-1])}),
            _limits(parts, always, {"force", "roster"}),
            self._category(parts),
            tuple(entry for part in parts for entry in self.inside(part)),
            tuple(its for its in info if isinstance(its, Profile)),
            tuple(its for its in info if isinstance(its, Rule)),
            is_hidden,
            not is_hidden or any(its.get("field") == "hidden" and its.get("value") != "true" for its in sometimes),
            any(its.get("field") in cost_fields for its in sometimes),
        )

    def _costs(self, parts: list[Element], always: list[Element]) -> tuple[dict[str, Fraction], set[str]]:
        names, amounts = {"points": "pts"}, {"points": number(parts[0].get("points"))}
        for cost in (cost for part in parts for cost in part.iterfind("costs/cost")):
            id_ = cost.get("typeId") or cost.get("costTypeId") or name_of(cost)
            names[id_], amounts[id_] = self._library.name(id_) or name_of(cost) or id_, number(cost.get("value"))
        modified = {names[id_]: amount for id_ in amounts if (amount := _modified(amounts[id_], id_, always))}
        return modified, set(names)

    def _category(self, parts: list[Element]) -> str:
        links = [its for part in parts[::-1] for its in part.iterfind("categoryLinks/*[@primary='true']")]
        ids = [*(its.get("targetId") for its in links), *(part.get("categoryId") for part in parts[::-1])]
        names = [*map(self._library.name, ids), *map(name_of, links)]
        return next((name for name in names if name not in ("", "New CategoryLink", "(No Category)")), "")

    def info(self, element: Element, depth: int = 0) -> Iterator[Profile | Rule]:
        links = (its for its in element.iterfind("links/*") if its.get("linkType") in ("profile", "rule"))
        for its in (*children(element, *_INFO), *links):
            target = self._library.target(its) if "targetId" in its.attrib else its
            self.spend(1 if target is None else 1 + sum(map(len, target)))
            if target is None or "true" in (its.get("hidden"), target.get("hidden")):
                continue
            if target.tag == "profile":
                yield Profile.read(target, self._library)
            elif target.tag == "rule":
                yield Rule.read(target)
            elif target.tag == "infoGroup" and depth < 5:
                yield from self.info(target, depth + 1)


class SmallestForms:
    """All that is compulsory in an entry, and the cheapest of each choice that must be made."""

    def __init__(self, entries: Entries, points: str) -> None:
        self._entries, self._points = entries, points
        self._forms: dict[Entry, Form] = {}

    def form(self, entry: Entry) -> Form:
        if entry not in self._forms:
            picks, costs = self._compulsory(entry), dict(entry.costs)
            for pick, times in picks.items():
                for name, amount in self.form(pick).costs.items():
                    costs[name] = costs.get(name, Fraction()) + times * amount
            models = sum(times * self._counts_as(pick) for pick, times in picks.items())
            if models > MAX_NUMBER or any(abs(amount) > MAX_NUMBER for amount in costs.values()):
                message = f"The smallest `{entry.name[:60]}` has a cost or a size of over {MAX_NUMBER:,}."
                raise Mistake("limit", message, "Correct the minimums inside it.")
            self._forms[entry] = Form(picks, costs, models, max(models, self._most_models(entry)))
        return self._forms[entry]

    def points(self, entry: Entry) -> Fraction:
        return self.form(entry).costs.get(self._points, Fraction())

    def included(self, entry: Entry) -> dict[Entry, int]:
        """Everything in the smallest form, nearest first, with how many of it its parent has."""
        found, level = dict[Entry, int](), [entry]
        while level:
            picks = {its: times for parent in level for its, times in self.form(parent).picks.items()}
            self._entries.spend(len(picks))
            level = [pick for pick in picks if pick not in found]
            found |= {pick: picks[pick] for pick in level}
        return found

    def _counts_as(self, entry: Entry) -> int:
        return self.form(entry).models or int(is_model(entry))

    def _compulsory(self, parent: Entry) -> Picks:
        self._entries.spend(len(parent.inside))
        picks = Picks()
        for entry in (its for its in parent.inside if not its.is_hidden):
            least = int(min(entry.in_parent.least, entry.in_parent.most))
            picks += self._from_group(entry, least) if entry.type == "group" else Picks({entry: least})
        return picks

    def _from_group(self, group: Entry, least: int) -> Picks:
        picks = Picks(self.form(group).picks)
        choices = list(self._choices(group, ())) if picks.total() < least else []
        for entry, groups in sorted(choices, key=lambda its: (its[0].is_hidden, self._cost_of_choosing(its[0]))):
            self._entries.spend(len(picks))
            room = [entry.in_parent.most - picks[entry], least - picks.total()]
            room += [its.in_parent.most - self._picked_from(its, picks) for its in groups]
            picks[entry] += int(max(0, min(room)))
            picks = +picks
            if picks.total() >= least:
                break
        return picks

    def _cost_of_choosing(self, entry: Entry) -> tuple[Fraction, bool]:
        return self.points(entry), entry.cost_varies

    def _picked_from(self, group: Entry, picks: Picks) -> int:
        return sum(picks[entry] for entry, _ in self._choices(group, ()))

    def _choices(self, group: Entry, within: tuple[Entry, ...]) -> Iterator[tuple[Entry, tuple[Entry, ...]]]:
        """Each entry that the group offers, with the inner groups that it stands in."""
        self._entries.spend(len(group.inside))
        for entry in (its for its in group.inside if its.may_show):
            yield from self._choices(entry, (*within, entry)) if entry.type == "group" else [(entry, within)]

    def _most_models(self, parent: Entry) -> float:
        total, chosen_from = 0.0, []
        for entry in (its for its in parent.inside if not its.is_hidden and its.in_parent.most):
            inner = self.form(entry).most_models
            each = inner or int(is_model(entry))
            chosen_from.append(each)
            total += inner if entry.type == "group" else each and each * entry.in_parent.most
        if parent.type == "group" and total and parent.in_parent.most < math.inf:
            return min(total, parent.in_parent.most * max(chosen_from) if parent.in_parent.most else 0)
        return total


def is_model(entry: Entry) -> bool:
    """Authors often leave the type at `upgrade`. What must be bought several times over is a model all the same."""
    return entry.type == "model" or (entry.type != "group" and entry.in_parent.least > 2 and bool(entry.costs))


def _is_unconditional(modifier: Element) -> bool:
    return modifier.get("repeat") != "true" and not any(len(part) for part in modifier)


def _renamed(name: str, always: list[Element]) -> str:
    for modifier in (its for its in always if its.get("field") == "name"):
        name = words_in(f"{name if modifier.get('type') == 'append' else ''} {modifier.get('value', '')}") or name
    return name


def _modified(value: Fraction, field: str | None, always: list[Element]) -> Fraction:
    for modifier in (its for its in always if its.get("field") == field):
        amount = number(modifier.get("value"))
        changes = {"set": amount, "increment": value + amount, "decrement": value - amount}
        value = changes.get(modifier.get("type", ""), value)
    return value


def _limits(parts: list[Element], always: list[Element], scopes: set[str]) -> Limits:
    """Every constraint holds, so the tightest counts. -1 is no limit."""
    stated = [(key, *_OLD_LIMITS[key], its) for part in parts for key, its in part.items() if key in _OLD_LIMITS]
    stated += [
        (its.get("id", ""), its.get("type", ""), its.get("scope", ""), its.get("value", "-1"))
        for part in parts
        for its in part.iterfind("constraints/*[@field='selections']")
        if its.get("percentValue") != "true"
    ]
    bounds = [(side, _modified(number(value), id_, always)) for id_, side, scope, value in stated if scope in scopes]
    least = max([0, *(math.ceil(value) for side, value in bounds if side == "min")])
    most = min([math.inf, *(math.floor(value) for side, value in bounds if side == "max" and value >= 0)])
    return Limits(least, most)
