"""The table of a catalogue's or a roster's units, and how it prints."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction

from playaid.importers.battlescribe.profiles import Profile
from playaid.importers.battlescribe.tables import ProfileTable, Tables, columns_for, listed, typed
from playaid.importers.cells import decimal
from playaid.importers.layouts import after_its_label
from playaid.importers.model import Cards, Column, Table, View
from playaid.importers.names import free_name, in_formula, table_name

_MOST_STATS = 30
_MOST_KINDS = 4  # of profiles that a unit's row lists
_MOST_SETTINGS = 50  # that a formula names
# In letters:
_LONGEST_IN_A_BOX = 7
_ACROSS_A_CARD = 72

_LEADING = ("line", "name", "nickname", "force", "category")
_COUNTS = ("min_size", "max_size", "models", "min_in_army", "max_in_army")
_TRAILING = ("equipment", "options", "rules", "notes")


@dataclass(frozen=True)
class Unit:
    cells: Mapping[str, str]  # under the names above
    costs: Mapping[str, Fraction]
    profile: Profile | None = None  # its own
    profiles: Sequence[Profile] = ()  # with those of its mounts and its weapons
    has_models: bool = False  # if not, and it is free, it is a setting: it gets no card and no line on the sheet

    @property
    def stats(self) -> list[tuple[str, str]]:
        return self.profile.brief if self.profile else []

    @property
    def others(self) -> list[Profile]:
        return [its for its in self.profiles if its.brief and its != self.profile]


def units_table(made: Tables, name: str, units: Sequence[Unit], points: str, kinds: Sequence[ProfileTable]) -> Table:
    """`points` is the main kind of cost."""
    taken = {"id", "points", "accept", *_LEADING, *_COUNTS, *_TRAILING}
    others = [cost for unit in units for cost, amount in unit.costs.items() if amount and cost != points]
    costs = {points: Column("points", made.words["points"])} | columns_for(others, taken, "cost")
    stats = dict(
        list(columns_for((key for unit in units for key, _ in unit.stats), taken, "stat").items())[:_MOST_STATS]
    )
    lists = _lists_of_profiles(made, units, kinds, taken)
    rows = [
        {
            **unit.cells,
            **{column.name: decimal(unit.costs.get(cost, 0)) for cost, column in costs.items()},
            **{stats[key].name: its for key, its in unit.stats if key in stats},
            **{column.name: listed(kind.ids.get(its, "") for its in unit.others) for column, kind in lists.items()},
        }
        for unit in units
    ]

    def own(names: Sequence[str]) -> list[Column]:
        labels = {**made.words, "name": made.words["unit"]}
        return [Column(its, labels[its], "number" if its in ("line", *_COUNTS) else "text") for its in names]

    priced = [replace(column, type="number") for column in dict.fromkeys(costs.values())]
    columns = [*own(_LEADING), *priced, *own(_COUNTS), *typed(stats.values(), rows), *lists, *own(_TRAILING)]
    table = made.plain(name, made.words[name], columns, rows)
    cost_names, stat_names = ([column.name for column in its.values()] for its in (costs, stats))
    where = _without_settings(table, units)
    return replace(
        _laid_out(table, cost_names, stat_names, where), cards=_cards(table, cost_names, stat_names, lists, where, made)
    )


def _lists_of_profiles(
    made: Tables, units: Sequence[Unit], kinds: Sequence[ProfileTable], taken: set[str]
) -> dict[Column, ProfileTable]:
    """A unit names its weapons' rows, so that one change to a weapon reaches every card."""
    places = {profile: at for at, kind in enumerate(kinds) for profile in kind.ids}
    uses = Counter(places[its] for unit in units for its in unit.others)
    chosen, lists = [kinds[at] for at, _ in uses.most_common(_MOST_KINDS)], {}
    for kind in sorted(chosen, key=lambda kind: all(profile.is_gear for profile in kind.ids)):
        taken.add(name := free_name(table_name(kind.kind or "profiles"), taken))
        lists[Column(name, kind.kind or made.words["profiles"], rows_of=kind.table.name)] = kind
    return lists


def _without_settings(table: Table, units: Sequence[Unit]) -> str:
    names = {unit.cells["name"] for unit in units if not unit.has_models}
    ids = [row["id"] for row in table.rows if row["name"] in names and row["points"] == "0"]
    return f"id not in {ids!r}" if 0 < len(ids) < min(len(table.rows), _MOST_SETTINGS) else ""


def _present(table: Table, *names: str) -> tuple[str, ...]:
    return tuple(name for name in dict.fromkeys(names) if table.cells(name))


def _laid_out(table: Table, costs: Sequence[str], stats: Sequence[str], where: str) -> Table:
    """A characteristic that few units have, or that takes words, is left to the tables of profiles."""
    most = max((len(table.cells(name)) for name in stats), default=0)
    usual = [name for name in stats if 2 * len(table.cells(name)) > most and _is_a_figure(table, name)]
    group = "category" if len(table.cells("category")) == len(table.rows) else ""
    numbers = View(_present(table, "name", *costs, *_COUNTS, *usual), group)
    words = View(_present(table, "name", "nickname", "force", *_TRAILING), group)
    on_sheet = View(_present(table, "name", "points", "models", "min_size", *usual), group, where)
    return replace(table, in_book=(numbers, words) if len(words.columns) > 1 else (numbers,), on_sheet=on_sheet)


def _is_a_figure(table: Table, name: str) -> bool:
    """An odd `special` or `(see rules)` does not make a column of words."""
    cells = table.cells(name)
    return 10 * sum(len(cell) > _LONGEST_IN_A_BOX for cell in cells) <= len(cells)


def _cards(
    table: Table,
    costs: Sequence[str],
    stats: Sequence[str],
    lists: Mapping[Column, ProfileTable],
    where: str,
    made: Tables,
) -> Cards:
    boxed = [name for name in stats if _is_a_figure(table, name)]
    counts = [name for name in _COUNTS if set(table.cells(name)) != {"1"}]
    body = _present(table, *(column.name for column in lists), "equipment", "rules", "notes")
    formulas = {name: after_its_label(table, table.column(name), made.words) for name in body}
    for column, kind in lists.items():
        if shown := kind.brief_columns(_ACROSS_A_CARD):
            formulas[column.name] = f"=show({in_formula(column.name)}, {', '.join(map(repr, shown))}, title='')"
    return Cards(
        "name",
        "category" if table.cells("category") else "",
        corner="points",
        stats=_present(table, *boxed),
        body=body,
        details=_present(table, "nickname", *(name for name in stats if name not in boxed), *costs[1:], *counts),
        where=where,
        formulas=formulas,
    )
