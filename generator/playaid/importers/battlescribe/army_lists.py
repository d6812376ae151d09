"""Catalogues as one army list: the tables of its units and options, and its limits in their words."""

import math
import statistics
from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from typing import TypeVar

from playaid.base.diagnostics import Findings
from playaid.base.spelling import fold
from playaid.importers.battlescribe.catalogues import Catalogue, Listed
from playaid.importers.battlescribe.forces import BUDGET, Cap
from playaid.importers.battlescribe.offers import Offer, Trial
from playaid.importers.battlescribe.profiles import Profile, Rule
from playaid.importers.battlescribe.tables import (
    ProfileTable,
    RuleTable,
    TableMaker,
    cost_columns,
    counted,
    ids_for,
    listed,
    units_table,
)
from playaid.importers.model import Army, Column, Settings, Table, adapted, left_out, some_of
from playaid.importers.spelling import as_words, decimal, distinct, free_name, table_name
from playaid.source.armies.limits import MAX_LIMITS

_Thing = TypeVar("_Thing")
_Subject = tuple[str, str | tuple[str, ...], str]  # a setting, the names in it, and one name for them if they are many
_MOST_LISTS = 6  # of profiles and rules that an option may give
_MOST_NAMED = 3  # subjects of a limit, before their category stands for them
_USUAL_ARMY = 15  # times the price of a middling unit
_UNSAID = ("points", "min_in_army", "max_in_army", "options")  # a roster and a profile say it their own way


@dataclass(eq=False)
class _Option:
    """One row: the offers that have the same terms."""

    offer: Offer
    costs: Mapping[str, Fraction]
    one_of: str
    equipment: str
    gives: tuple[Profile | Rule, ...]
    takers: dict[str, str]  # their names, by their ids
    needs: list[Offer]

    @property
    def group(self) -> str:
        return next((its.name for its in reversed(self.offer.route[-1].groups)), "")


class ArmyList:
    def __init__(
        self, catalogues: Sequence[Catalogue], maker: TableMaker, labels: Mapping[str, str], findings: Findings
    ) -> None:
        """`labels` are those of an army's sentences."""
        self._maker, self._words, self._labels, self._findings = maker, maker.words, labels, findings
        self._catalogues = [its for its in catalogues if its.units]
        self._points = (self._catalogues or catalogues)[0].points
        self._factions = dict(zip(self._catalogues, distinct((its.name for its in self._catalogues), " "), strict=True))
        self._units, self._unit_ids = self._merged_units()
        self._options, self._option_of = self._merged_options()
        self._categories = self._limited_categories()
        self._had = {id_: set(unit.gives) for id_, (unit, _) in self._units.items()}
        self._option_ids: dict[_Option, str] = {}
        self._names: dict[str, str] = {}  # of the columns that the army reads, by what they hold
        info = [its for catalogue in catalogues for its in catalogue.info]
        kinds = maker.profiles([its for its in info if isinstance(its, Profile)])
        rules = list(maker.rules(its for its in info if isinstance(its, Rule)))
        self._lists: list[ProfileTable | RuleTable] = [
            *(its for its in kinds if its.is_of_figures or its.is_of_wordings),
            *rules,
        ]
        self.units = self._units_table(kinds) if self._units else None
        self.options = self._options_table(self.units) if self.units and self._options else None
        tables = [self.units, *(its.table for its in kinds), self.options, *(its.table for its in rules)]
        self.tables = list(filter(None, tables))

    def _merged_units(self) -> tuple[dict[str, tuple[Listed, str]], dict[Trial, str]]:
        """By id, each with its faction. What every faction has alike is there once, with none."""
        alike: dict[Hashable, dict[Catalogue, Listed]] = defaultdict(dict)
        for catalogue in self._catalogues:
            for at, unit in enumerate(catalogue.units):
                key = (unit.trial.root.parts, unit.terms)
                alike[(key, at) if catalogue in alike[key] else key][catalogue] = unit
        rows: list[tuple[list[Listed], str]] = []
        for same in alike.values():
            is_common = len(same) == len(self._catalogues)
            rows += [([*same.values()], "")] if is_common else [([its], self._factions[of]) for of, its in same.items()]
        order = {name: at for at, name in enumerate([*self._factions.values(), ""])}
        rows.sort(key=lambda row: order[row[1]])
        by_id = dict(zip(ids_for(same[0].unit.cells["name"] for same, _ in rows), rows, strict=True))
        ids = {trial: id_ for id_, (same, _) in by_id.items() for its in same for trial in its.trials}
        return {id_: (same[0], faction) for id_, (same, faction) in by_id.items()}, ids

    def _limited_categories(self) -> dict[str, list[str]]:
        """For each unit's id: its own category, then the others in whose limits it counts."""
        found = {id_: [unit.unit.cells["category"]] for id_, (unit, _) in self._units.items()}
        for cap in (cap for its in self._catalogues for cap in its.caps if cap.category):
            for trial in cap.units:
                found[self._unit_ids[trial]] += [cap.category] * (
                    cap.category in (trial.root.category, *trial.root.keywords)
                )
        return {id_: list(dict.fromkeys(filter(None, names))) for id_, names in found.items()}

    def _merged_options(self) -> tuple[list[_Option], dict[Offer, _Option]]:
        rows: dict[Hashable, _Option] = {}
        row_of: dict[Offer, _Option] = {}
        for trial, id_ in self._unit_ids.items():
            groups, times = _names_of_groups(trial.offers), Counter[Hashable]()
            for offer in trial.offers:
                costs, gives = trial.costs_of(offer) | {self._points: offer.cost}, trial.given_by(offer)
                one_of, is_capped = groups.get(offer.one_of, ""), any(its.is_in_army for its in offer.entry.bounds)
                terms = (offer.entry.name, frozenset(costs.items()), offer.is_per_model, offer.most, one_of, gives)
                equipment = listed(counted(its.name, number) for its, number in trial.included_in(offer).items())
                key = (
                    terms,
                    equipment,
                    offer.varies,
                    offer.is_more,
                    bool(offer.needs),
                    is_capped and offer.entry.parts[0],
                )
                times[key] += not offer.needs  # a second place for the same thing is a second option
                row = row_of[offer] = rows.setdefault(
                    (key, times[key]), _Option(offer, costs, one_of, equipment, gives, {}, [])
                )
                row.takers[id_] = trial.root.name
                row.needs += [offer.needs] if offer.needs else []
        return sorted(
            rows.values(), key=lambda its: (bool(its.needs), fold(its.group), fold(its.offer.entry.name))
        ), row_of

    def _units_table(self, kinds: Sequence[ProfileTable]) -> Table:
        def of(id_: str) -> Listed:
            return self._units[id_][0]

        names = _told_apart(
            {id_: of(id_).unit.cells["name"] for id_ in self._units},
            lambda id_: self._units[id_][1],
            lambda id_: of(id_).unit.cells["category"],
            lambda id_: self._priced(of(id_).trial.price.of_smallest),
        )
        units = [replace(of(id_).unit, cells={**of(id_).unit.cells, "id": id_, "name": names[id_]}) for id_ in names]
        maker = replace(self._maker, words={**self._words, "equipment": self._words["smallest"]})
        table = units_table(maker, "units", units, self._points, kinds)
        taken, rows = {"accept", *(its.name for its in table.columns)}, [dict(row) for row in table.rows]

        def column(role: str, like: Column, cells: Iterable[str]) -> list[Column]:
            name = free_name(like.name, taken)
            filled = [(row, cell) for row, cell in zip(rows, cells, strict=True) if cell]
            for row, cell in filled:
                row[name] = cell
            taken.add(name)
            self._names |= {role: name} if filled else {}
            return [replace(like, name=name)] if filled else []

        faction = column(
            "faction", Column("faction", self._labels["faction"]), (its for _, its in self._units.values())
        )
        counts_as = [listed(map(_one_word, self._categories[id_])) for id_ in self._units]
        is_more = any(its not in ([], [of(id_).unit.cells["category"]]) for id_, its in self._categories.items())
        categories = column("category", Column("counts_as", self._words["counts_as"]), counts_as) if is_more else []
        prices = [its for role, like, cells in self._prices() for its in column(role, like, cells)]
        lists = []
        for kind in self._most_used(unit.gives for unit, _ in self._units.values()):
            if all(its.rows_of != kind.table.name for its in table.columns):
                cells = (_ids_among(unit.gives, kind) for unit, _ in self._units.values())
                lists += column(kind.table.name, self._list_of(kind), cells)
        if lists:
            kinds_named = {its.rows_of for its in (*table.columns, *lists)}
            named = [its for its in self._lists if its.table.name in kinds_named]
            others = (_other_rules(unit, named) for unit, _ in self._units.values())
            lists += column("other_rules", Column("other_rules", self._words["other_rules"]), others)
        columns = []
        for its in table.columns:
            is_unsaid = its.name in _UNSAID or bool({"rules": lists, "category": categories}.get(its.name))
            formula = self._price_formula("", "min_size", with_bands=False) if its.name == "points" else ""
            columns += [replace(its, hidden=is_unsaid, formula=formula)]
            columns += {"name": [*faction, *categories], "points": prices}.get(its.name, [])
        columns += [*lists, *self._price_in_words(free_name("price", taken))]
        return replace(table, columns=tuple(columns), rows=tuple(rows))

    def _prices(self) -> Iterator[tuple[str, Column, list[str]]]:
        words, prices = self._words, [unit.trial.price for unit, _ in self._units.values()]
        yield "cost", Column("cost", words["cost"], "number"), [decimal(its.each) for its in prices]
        if any(its.fixed or its.bands for its in prices):
            yield (
                "fixed",
                Column("fixed", words["fixed"], "number", hidden=True),
                [decimal(its.fixed) for its in prices],
            )
        for at in range(max(len(its.bands) for its in prices)):
            for part, name in enumerate(("from_size", "fixed")):
                column = Column(role := f"{name}_{at + 2}", f"{words[name]} {at + 2}", "number", hidden=True)
                yield role, column, [decimal(its.bands[at][part]) if at < len(its.bands) else "" for its in prices]

    @property
    def _bands(self) -> list[tuple[str, str]]:
        numbers = (role.removeprefix("from_size_") for role in self._names if role.startswith("from_size_"))
        return [(self._names[f"from_size_{its}"], self._names[f"fixed_{its}"]) for its in numbers]

    def _price_formula(self, row: str, size: str, *, with_bands: bool = True) -> str:
        price = f"{row}{self._names['cost']} * {size}"
        if "fixed" not in self._names:
            return f"={price}"
        bands = reversed(self._bands if with_bands else [])
        steps = "".join(f"{row}{its} if {row}{start} != None and {size} >= {row}{start} else " for start, its in bands)
        fixed = f"{steps}{row}{self._names['fixed']}"
        return f"={price} + " + (f"({fixed})" if steps else fixed)

    def _price_in_words(self, name: str) -> Iterator[Column]:
        """For a profile, where the cost of one model would mislead."""
        if "fixed" in self._names:
            words, cost = self._words, self._names["cost"]
            one, many = (words[its].format(points="{points}", size="{min_size}") for its in ("price of one", "price"))
            parts = [f"(f{one!r} if min_size == 1 else f{many!r})"]
            for start, fixed in self._bands:
                said = words["price from"].format(points=f"{{{fixed} + {cost} * {start}}}", size=f"{{{start}}}")
                parts.append(f"(f{said!r} if {start} != None else '')")
            said = words["price of more"].format(points=f"{{{cost}}}")
            may_grow = " and max_size != min_size" * any(
                its.trial.price.most < math.inf for its, _ in self._units.values()
            )
            parts.append(f"(f{said!r} if {cost} != 0{may_grow} else '')")
            self._names["price"] = name
            yield Column(name, words["price label"], hidden=True, formula=f"={' + '.join(parts)}")

    def _most_used(self, held: Iterable[Sequence[Profile | Rule]]) -> list[ProfileTable | RuleTable]:
        places = {thing: at for at, kind in enumerate(self._lists) for thing in kind.ids}
        uses = Counter(places[its] for things in held for its in things if its in places)
        return [self._lists[at] for at in sorted(dict(uses.most_common(_MOST_LISTS)))]

    def _list_of(self, kind: ProfileTable | RuleTable) -> Column:
        label = (kind.kind or self._words["profiles"]) if isinstance(kind, ProfileTable) else self._words["rules"]
        name = table_name(kind.kind or "profiles") if isinstance(kind, ProfileTable) else "special_rules"
        return Column(name, label, rows_of=kind.table.name)

    def _options_table(self, units: Table) -> Table:
        words, options = self._words, self._options

        def called(offer: Offer) -> str:
            name = offer.entry.name or "?"
            return words["one more"].format(name) if offer.is_more else name

        names = _told_apart(
            {its: called(its.offer) for its in options},
            lambda its: self._priced(its.offer.cost) + f" {self._labels['per model']}" * its.offer.is_per_model,
            lambda its: next(iter(its.takers.values())) * (len(its.takers) == 1),
            lambda its: words["instead of"].format(its.offer.replaces.name) if its.offer.replaces else "",
            lambda its: its.offer.owner * (len(its.takers) == 1 or bool(its.needs)),
            lambda its: self._labels["at most"].format(amount=int(its.offer.most)) * (its.offer.most > 1),
            lambda its: its.one_of or its.group,
        )
        self._option_ids = dict(zip(options, ids_for(called(its.offer) for its in options), strict=True))
        terms = [Column("per_model", words["per_model"], "boolean"), Column("max", words["max"], "number")]
        terms += [Column(key, words[key], hidden=True) for key in ("one_of", "replaces", "equipment")]
        terms += [
            Column("needs", words["needs"], rows_of="?", hidden=True),
            Column("taken_by", words["taken_by"], rows_of=units.name),
        ]
        taken = {"id", "name", "accept", "group", *(its.name for its in terms)}
        costs = cost_columns((its.costs for its in options), self._points, words, taken)
        gifts = {}
        for kind in self._most_used(its.gives for its in options):
            like = next((its for its in units.columns if its.rows_of == kind.table.name), self._list_of(kind))
            gifts[replace(like, name=free_name(like.name, taken), hidden=False)] = kind
            taken.update(its.name for its in gifts)
        rows = [
            {
                "id": self._option_ids[its],
                "group": its.group,
                "name": names[its] + "*" * its.offer.varies,
                **{column.name: decimal(its.costs.get(cost, 0)) for cost, column in costs.items()},
                "per_model": "yes" * its.offer.is_per_model,
                "max": decimal(int(its.offer.most)) * (its.offer.most > 1),
                "one_of": its.one_of,
                "replaces": its.offer.replaces.name if its.offer.replaces else "",
                "equipment": its.equipment,
                "needs": listed(self._option_ids[self._option_of[parent]] for parent in its.needs),
                "taken_by": listed(its.takers),
                **{column.name: _ids_among(self._new_in(its), kind) for column, kind in gifts.items()},
            }
            for its in options
        ]
        columns = [
            Column("group", words["group"], hidden=True),
            Column("name", words["option"]),
            *costs.values(),
            *terms,
            *gifts,
        ]
        table = self._maker.plain("options", words["options"], columns, rows)
        columns = [replace(its, rows_of=table.name) if its.name == "needs" else its for its in table.columns]
        return replace(table, columns=tuple(columns), on_sheet=None)

    def _new_in(self, option: _Option) -> list[Profile | Rule]:
        """A rule that its takers have, or a weapon that they keep, would print as if they had two."""
        had = set.intersection(*(self._had[id_] for id_ in option.takers))
        return [
            its for its in option.gives if its not in had or (isinstance(its, Profile) and not option.offer.replaces)
        ]

    def _priced(self, points: Fraction) -> str:
        return f"{decimal(points)} {self._points}".replace("-", "−")

    def army(self) -> Army | None:
        if not (units := self.units):
            return None
        name = self._maker.name_for("army")
        has = {its.name for its in self.options.columns} if self.options else set()
        gives = (its.name for its in self.options.columns if its.rows_of) if self.options else ()
        roles = {"cost": "points", "per_model": "per_model", "taken_by": "taken_by", "group": "one_of", "max": "max"}
        options: Settings = {
            "table": self.options.name if self.options else "",
            **{role: column if column in has else "none" for role, column in roles.items()},
            "gives": tuple(its for its in gives if its not in ("needs", "taken_by")) or "none",
        }
        of_units = {"table": units.name, "cost": self._names["cost"], "faction": self._names.get("faction", "none")}
        of_units |= {"category": self._names["category"]} if "category" in self._names else {}
        points = self._price_formula("unit.", "models") if "fixed" in self._names else ""
        each = " * (models if option.per_model else 1)" * ("per_model" in has)
        points += f" + sum(option.points * times(options, option){each} for option in options)" * bool(points and has)
        warnings = self._needs() if "needs" in has else ()
        army = Army(name, self._maker.titled(self._words["army title"]), units.place, of_units, options if has else {})
        army = replace(army, budget=self._budget(), points=points, warnings=warnings, shown=self._shown(units))
        self._tell_of_prices()
        return replace(army, limits=self._limits(army))

    def _shown(self, units: Table) -> tuple[str, ...]:
        """A price that is more than so much a model is spelt out."""
        unsaid = {"id", "name", *([self._names["cost"]] if "price" in self._names else [])}
        names = [its.name for its in units.columns if not its.hidden and its.name not in unsaid]
        return tuple([self._names["price"], *names] if "price" in self._names else names)

    def _needs(self) -> tuple[Settings, ...]:
        lacks = "len(option.needs) > 0 and not any(other in option.needs for other in options)"
        said = self._words["lacks"].format(
            unit="{{ unit }}", options=f"{{{{ [option for option in options if {lacks}] }}}}"
        )
        return ({"when": f"=any({lacks} for option in options)", "say": said},)

    def _budget(self) -> str:
        """If the files give none, a round number that buys a usual army, and any one unit."""
        prices = [price for unit, _ in self._units.values() if (price := unit.trial.price.of_smallest) > 0]
        if (stated := self._catalogues[0].force.budget) or not (prices or any(its.offer.cost for its in self._options)):
            return decimal(stated) if stated else ""
        middling = statistics.median_low(prices or [abs(its.offer.cost) for its in self._options if its.offer.cost])
        wanted = math.ceil(_USUAL_ARMY * middling)
        scale = 10 ** math.floor(math.log10(wanted))
        return str(next(step * scale for step in (1, 2, 3, 5, 10) if step * scale >= wanted))

    def _limits(self, army: Army) -> tuple[Settings, ...]:
        """What holds for every faction is there once. So is what names only one faction's units."""
        holders: dict[tuple[tuple[str, str | tuple[str, ...]], ...], list[str]] = defaultdict(list)
        for catalogue, faction in self._factions.items():
            for limit in self._limits_of(catalogue, army):
                holders[tuple(limit.items())].append(faction)
        limits: list[Settings] = []
        for settings, factions in holders.items():
            limit = dict(settings)
            is_for_all = len(factions) == len(self._factions) or "faction" not in self._names
            is_own = "min" not in limit and len(factions) == 1 and self._is_own(limit, factions[0])
            limits += [limit] if is_for_all or is_own else [limit | {"faction": its} for its in factions]
        limits.sort(key=lambda its: ("option" in its, "unit" in its))
        if len(limits) > MAX_LIMITS:
            over = len(limits) - MAX_LIMITS
            message = f"Left out the limits past the {MAX_LIMITS:,} that an army list may have ({over:,})."
            left_out(self._findings, army.place, message, "Import fewer catalogues at a time.")
        return tuple(limits[:MAX_LIMITS])

    def _is_own(self, limit: Settings, faction: str) -> bool:
        return "unit" in limit and all(self._units[id_][1] == faction for id_ in limit["unit"])

    def _limits_of(self, catalogue: Catalogue, army: Army) -> Iterator[Settings]:
        """A minimum and a maximum on the same thing are one limit."""
        slots: dict[str, set[str]] = defaultdict(set)
        for unit in catalogue.units:
            for name in self._categories[id_ := self._unit_ids[unit.trial]]:
                slots[name].add(id_)
        found: dict[tuple[_Subject, str, bool], list[dict[str, str]]] = defaultdict(list)
        for cap in (its for its in catalogue.caps if army.budget or not (BUDGET in its.amount or "%" in its.amount)):
            amount = cap.amount.replace(BUDGET, army.budget_name)
            alike = found[self._subject(cap, slots), cap.count, amount.endswith("%")]
            if (open_ := next((its for its in alike if its.get(cap.side, amount) == amount), None)) is None:
                alike.append(open_ := {})
            open_[cap.side] = amount
        for ((role, names, category), count, is_share), alike in found.items():
            for bounds in alike:
                limit: dict[str, str | tuple[str, ...]] = {role: names} if role else {}
                limit |= dict(sorted(bounds.items(), reverse=True))
                limit |= {"count": count} if count == "points" and not is_share else {}
                yield limit | ({"say": self._sentence(category, bounds, count)} if category else {})

    def _subject(self, cap: Cap, slots: Mapping[str, set[str]]) -> _Subject:
        units = tuple(dict.fromkeys(self._unit_ids[its] for its in cap.units))
        if cap.category and set(units) == slots.get(cap.category):
            return "category", _one_word(cap.category) if "category" in self._names else cap.category, ""
        names = units or tuple(dict.fromkeys(self._option_ids[self._option_of[its]] for its in cap.offers))
        subject = cap.category or (cap.units[0].root.name if units else cap.offers[0].entry.name if names else "")
        is_many = len(names) > (_MOST_NAMED if units else 1) or bool(cap.category)
        return "unit" if units else "option" if names else "", names, subject if is_many else ""

    def _sentence(self, name: str, bounds: Mapping[str, str], count: str) -> str:
        """`low` and `high` are the limit's own, so the sentence follows a change to it."""
        labels = self._labels
        amount = "{{ high }}" if "max" in bounds else "{{ low }}"
        amount = labels["amount"].format(
            number=amount, noun=labels["many points" if count == "points" else "in the army"]
        )
        label = "at least" if "max" not in bounds else "between" if "min" in bounds else "at most"
        label = "exactly" if bounds.get("min") == bounds.get("max") else label
        rule = labels[label].format(amount=amount, low="{{ low }}")
        return labels["sentence"].format(name=f"**{as_words(name)}**", rule=rule)

    def _tell_of_prices(self) -> None:
        place, trials = self._maker.place, [unit.trial for unit, _ in self._units.values()]
        hint = "Each has the price that it has alone, at the smallest size. Check it when you take one."
        for what, names in (
            (
                "units whose price the rest of the army may change",
                [its.root.name for its in trials if its.price.varies],
            ),
            (
                "options, marked *, whose price other choices may change",
                [its.offer.entry.name for its in self._options if its.offer.varies],
            ),
        ):
            if names:
                adapted(self._findings, place, f"The army list has {what} ({len(names):,}: {some_of(names)}).", hint)
        if swaps := [its.offer.entry.name for its in self._options if its.offer.replaces]:
            message = (
                f"Compulsory choices come ready made, so some options replace one ({len(swaps):,}: {some_of(swaps)})."
            )
            hint = "Each costs the difference. A card or a roster still shows what it `replaces`, beside what it gives."
            adapted(self._findings, place, message, hint)


def _other_rules(unit: Listed, lists: Sequence[ProfileTable | RuleTable]) -> str:
    """What its lists of rows cannot say: a rule with no wording, or the 2 of `Fear 2`."""
    said = {its.name for its in unit.gives if any(its in kind.ids for kind in lists)}
    names = [*unit.unit.rules, *(its.name for its in unit.gives)]
    return listed(its for its in names if its.removesuffix("*") not in said)


def _one_word(category: str) -> str:
    """In a cell where commas part several."""
    return category.replace(",", " /")


def _ids_among(things: Iterable[Profile | Rule], kind: ProfileTable | RuleTable) -> str:
    ids: Mapping[Hashable, str] = kind.ids  # type: ignore[assignment]
    return listed(ids.get(its, "") for its in things)


def _names_of_groups(offers: Sequence[Offer]) -> dict[Hashable, str]:
    """Of one unit's either/or groups, where no two may share a name."""
    members = Counter(its.one_of for its in offers if its.one_of)
    groups = {key: key[1][-1].name or "?" for key, count in members.items() if count > 1}
    names = _told_apart(
        groups,
        lambda key: key[0][-1].entry.name if key[0] else "",
        lambda key: key[1][-2].name if len(key[1]) > 1 else "",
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
