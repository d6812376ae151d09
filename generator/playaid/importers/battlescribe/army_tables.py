"""An army list's tables of units and of options, with the columns that a builder reads."""

import math
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace

from playaid.importers.battlescribe.factions import Factions, OptionRow, UnitRow
from playaid.importers.battlescribe.profiles import Profile, Rule
from playaid.importers.battlescribe.tables import ProfileTable, RuleTable, TableMaker, cost_columns, listed, units_table
from playaid.importers.column_roles import after_its_label
from playaid.importers.model import Column, Table
from playaid.importers.spelling import decimal, free_name, table_name

Listable = ProfileTable | RuleTable

_MOST_LISTS = 6  # of profiles and rules, in one row
_UNSAID = ("points", "min_in_army", "max_in_army", "options")  # a roster and a profile say it their own way


class UnitsTable:
    """`faction`, `counts_as`, `cost` and `price` hold those columns' names, since a statistic has first claim."""

    def __init__(
        self, factions: Factions, maker: TableMaker, kinds: Sequence[ProfileTable], lists: Sequence[Listable]
    ) -> None:
        self._units, self._words = factions.units, maker.words
        units = [
            replace(its.listed.unit, cells={**its.listed.unit.cells, "id": its.id, "name": its.name})
            for its in self._units
        ]
        maker = replace(maker, words={**maker.words, "equipment": maker.words["smallest"]})
        table = units_table(maker, "units", units, factions.points, kinds)
        self._columns, self._rows = list(table.columns), [dict(its) for its in table.rows]
        self.faction = self._add(
            Column("faction", self._words["faction"]), (its.faction for its in self._units), "category"
        )
        self.counts_as = self._add_categories()
        self.cost, self._fixed, self._bands = self._add_prices()
        of_rules = self._add_lists(lists)
        unsaid = {*_UNSAID, *["rules"] * bool(of_rules), *["category"] * bool(self.counts_as)}
        self.price = self._add_price_in_words() if self._fixed else ""
        columns = (replace(its, hidden=True) if its.name in unsaid else its for its in self._columns)
        smallest = f"={self.cost} * min_size" + f" + {self._fixed}" * bool(self._fixed)
        columns = (replace(its, formula=smallest) if its.name == "points" else its for its in columns)
        table = replace(table, columns=tuple(columns), rows=tuple(self._rows))
        if table.cards and of_rules:  # on an army's card, lists gain what the options give
            body = (name for its in table.cards.body for name in (of_rules if its == "rules" else [its]))
            named = {its: after_its_label(table, table.column(its), self._words) for its in of_rules}
            table = replace(
                table, cards=replace(table.cards, body=tuple(body), formulas={**table.cards.formulas, **named})
            )
        self.table = table

    @property
    def formula(self) -> str:
        """For the price of an army's row without its options. Blank if that is only so much a model."""
        bands = (
            f"unit.{its} if unit.{start} != None and models >= unit.{start} else " for start, its in self._bands[::-1]
        )
        fixed = f"({''.join(bands)}unit.{self._fixed})" if self._bands else f"unit.{self._fixed}"
        return f"=unit.{self.cost} * models + {fixed}" if self._fixed else ""

    @property
    def shown(self) -> tuple[str, ...]:
        """In a profile."""
        names = [its.name for its in self.table.columns if not its.hidden and its.name not in ("id", "name")]
        return (self.price, *(its for its in names if its != self.cost)) if self.price else tuple(names)

    def _add(self, column: Column, cells: Iterable[str], before: str = "") -> str:
        """Its name. Blank if it is not added, since it has nothing to hold."""
        names = [its.name for its in self._columns]
        name = free_name(column.name, {"accept", *names})
        filled = [(row, cell) for row, cell in zip(self._rows, cells, strict=True) if cell]
        for row, cell in filled:
            row[name] = cell
        if not (filled or column.formula):
            return ""
        self._columns.insert(names.index(before) if before in names else len(names), replace(column, name=name))
        return name

    def _add_categories(self) -> str:
        if all(its.categories in ([], [its.listed.unit.cells["category"]]) for its in self._units):
            return ""
        cells = (listed(map(one_word, its.categories)) for its in self._units)
        return self._add(Column("counts_as", self._words["counts_as"]), cells, "points")

    def _add_prices(self) -> tuple[str, str, list[tuple[str, str]]]:
        prices = [its.listed.trial.price for its in self._units]

        def add(name: str, cells: Iterable[str], number: int = 0) -> str:
            label = f"{self._words[name]} {number or ''}".strip()
            column = Column(f"{name}_{number}" if number else name, label, "number", hidden=name != "cost")
            return self._add(column, cells, "min_size")

        def band(at: int, name: str, part: int) -> str:
            return add(name, (decimal(its.bands[at][part]) if at < len(its.bands) else "" for its in prices), at + 2)

        cost, has_fixed = (
            add("cost", (decimal(its.each) for its in prices)),
            any(its.fixed or its.bands for its in prices),
        )
        fixed = add("fixed", (decimal(its.fixed) for its in prices)) if has_fixed else ""
        most = max(len(its.bands) for its in prices)
        return cost, fixed, [(band(at, "from_size", 0), band(at, "fixed", 1)) for at in range(most)]

    def _add_price_in_words(self) -> str:
        """For a profile, where the cost of one model would mislead."""
        words, cost = self._words, self.cost
        one, many = (words[its].format(points="{points}", size="{min_size}") for its in ("price of one", "price"))
        parts = [f"(f{one!r} if min_size == 1 else f{many!r})"]
        for start, fixed in self._bands:
            said = words["price from"].format(points=f"{{{fixed} + {cost} * {start}}}", size=f"{{{start}}}")
            parts.append(f"(f{said!r} if {start} != None else '')")
        has_most = any(its.listed.trial.price.most < math.inf for its in self._units)
        said = words["price of more"].format(points=f"{{{cost}}}")
        parts.append(f"(f{said!r} if {cost} != 0{' and max_size != min_size' * has_most} else '')")
        column = Column("price", words["price label"], hidden=True, formula=f"={' + '.join(parts)}")
        return self._add(column, [""] * len(self._rows))

    def _add_lists(self, lists: Sequence[Listable]) -> list[str]:
        """The columns that between them say what `rules` does. A roster spells out the rules that a list names."""
        known, units = {its.rows_of for its in self._columns}, self._units
        added = [its for its in _most_used(lists, (unit.listed.gives for unit in units)) if its.table.name not in known]
        names = [
            self._add(_list_of(kind, self._words), (_ids_among(its.listed.gives, kind) for its in units))
            for kind in added
        ]
        if added:
            named = [*added, *(its for its in lists if its.table.name in known)]
            others = (_other_rules(its, named) for its in units)
            names.append(self._add(Column("other_rules", self._words["other_rules"]), others))
        return list(filter(None, names))


def options_table(factions: Factions, maker: TableMaker, units: Table, lists: Sequence[Listable]) -> Table:
    words, options = maker.words, factions.options
    terms = [
        Column("per_model", words["per_model"], "boolean"),
        Column("max", words["max"], "number"),
        *(Column(key, words[key], hidden=True) for key in ("one_of", "replaces", "equipment", "needs")),
        Column("taken_by", words["taken_by"], rows_of=units.name),
    ]
    taken = {"id", "name", "accept", "group", *(its.name for its in terms)}
    costs, gifts = cost_columns((its.costs for its in options), factions.points, words, taken), {}
    for kind in _most_used(lists, (its.gives for its in options)):
        like = next((its for its in units.columns if its.rows_of == kind.table.name), _list_of(kind, words))
        taken.add(name := free_name(like.name, taken))
        gifts[replace(like, name=name)] = kind
    had = {its: set(its.listed.gives) for its in factions.units}

    def row(option: OptionRow) -> dict[str, str]:
        offer, common = option.offer, set.intersection(*(had[its] for its in option.takers))
        # A rule that its takers have, or a weapon that they keep, would print as if they had two.
        new = [its for its in option.gives if its not in common or (isinstance(its, Profile) and not offer.replaces)]
        return {
            "id": option.id,
            "group": option.group,
            "name": option.name,
            **{column.name: decimal(option.costs.get(cost, 0)) for cost, column in costs.items()},
            "per_model": "yes" * offer.is_per_model,
            "max": str(int(offer.most)) * (offer.most > 1),
            "one_of": option.one_of,
            "replaces": offer.replaces.name if offer.replaces else "",
            "equipment": option.equipment,
            "needs": listed(factions.option_of[its].id for its in option.needs),
            "taken_by": listed(its.id for its in option.takers),
            **{column.name: _ids_among(new, kind) for column, kind in gifts.items()},
        }

    named = [Column("group", words["group"], hidden=True), Column("name", words["option"])]
    table = maker.plain("options", words["options"], [*named, *costs.values(), *terms, *gifts], map(row, options))
    columns = (replace(its, rows_of=table.name) if its.name == "needs" else its for its in table.columns)
    return replace(table, columns=tuple(columns), on_sheet=None)


def one_word(category: str) -> str:
    """In a cell where commas part several."""
    return category.replace(",", " /")


def _most_used(lists: Sequence[Listable], held: Iterable[Sequence[Profile | Rule]]) -> list[Listable]:
    places = {thing: at for at, kind in enumerate(lists) for thing in kind.ids}
    uses = Counter(places[its] for things in held for its in things if its in places)
    return [lists[at] for at in sorted(dict(uses.most_common(_MOST_LISTS)))]


def _list_of(kind: Listable, words: Mapping[str, str]) -> Column:
    if isinstance(kind, RuleTable):
        return Column("special_rules", words["rules"], rows_of=kind.table.name)
    return Column(table_name(kind.kind or "profiles"), kind.kind or words["profiles"], rows_of=kind.table.name)


def _ids_among(things: Iterable[Profile | Rule], kind: Listable) -> str:
    if isinstance(kind, RuleTable):
        return listed(kind.ids.get(its, "") for its in things if isinstance(its, Rule))
    return listed(kind.ids.get(its, "") for its in things if isinstance(its, Profile))


def _other_rules(unit: UnitRow, lists: Sequence[Listable]) -> str:
    """What its lists of rows cannot say: a rule with no wording, or the 2 of `Fear 2`."""
    gives = unit.listed.gives
    said = {its.name for its in gives if any(its in kind.ids for kind in lists)}
    names = [*unit.listed.unit.rules, *(its.name for its in gives)]
    return listed(its for its in names if its.removesuffix("*") not in said)
