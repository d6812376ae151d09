"""The tables that catalogues and rosters have in common: units, profiles and special rules."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction

from playaid.diagnostics import Place
from playaid.importers.battlescribe.profiles import Profile, Rule
from playaid.importers.cells import decimal
from playaid.importers.model import Cards, Column, Table, View, free_name
from playaid.importers.names import distinct, short_name, table_name
from playaid.source.literals import looks_like_number
from playaid.spelling import fold, slug

_MOST_STATS = 30
_LONGEST_IN_A_BOX = 7  # letters
_COUNTS = ("line", "min_size", "max_size", "models", "min_in_army", "max_in_army")
_LEADING = ("line", "name", "nickname", "force", "category")
_TRAILING = ("equipment", "profiles", "options", "rules", "notes")


@dataclass(frozen=True)
class Unit:
    cells: Mapping[str, str]  # under the names above
    costs: Mapping[str, Fraction]
    profile: Profile | None


@dataclass(frozen=True)
class Tables:
    """Makes the tables of one file. `owner` names it, when others are imported with it."""

    place: Place
    words: Mapping[str, str]
    owner: str = ""

    def plain(self, name: str, title: str, columns: Sequence[Column], rows: Iterable[Mapping[str, str]]) -> Table:
        """A row that is there twice is kept once. Names repeat, so each row gets an id made from its name."""
        filled = [{key: cell for key, cell in row.items() if cell} for row in rows]
        unique = list({tuple((key, fold(cell)) for key, cell in row.items()): row for row in filled}.values())
        ids = distinct((slug(short_name(row.get("name", ""), "unnamed")) for row in unique), "-")
        used = {"name", "points", *(key for row in unique for key in row)}
        return Table(
            table_name(f"{self.owner[-26:]} {name}"),
            f"{self.owner}{self.words['colon']}{title}" if self.owner else title,
            self.place,
            (Column("id", "Id"), *(column for column in columns if column.name in used)),
            tuple({"id": id_, **row} for id_, row in zip(ids, unique, strict=True)),
            "id",
        )

    def units(self, name: str, title: str, units: Sequence[Unit], points: str) -> Table:
        taken = {"id", "points", "accept", *_LEADING, *_COUNTS, *_TRAILING}
        others = [cost for unit in units for cost, amount in unit.costs.items() if amount and cost != points]
        costs = {points: Column("points", self.words["points"], "number")} | _columns(others, taken, "cost")
        stats = _columns((key for unit in units if unit.profile for key, _ in unit.profile.stats), taken, "stat")
        stats = dict(list(stats.items())[:_MOST_STATS])
        rows = [
            {
                **unit.cells,
                **{column.name: decimal(unit.costs.get(cost, 0)) for cost, column in costs.items()},
                **{stats[key].name: its for key, its in (unit.profile.stats if unit.profile else ()) if key in stats},
            }
            for unit in units
        ]
        columns = [
            *(self._own(key) for key in _LEADING),
            *(replace(column, type="number") for column in costs.values()),
            *(self._own(key) for key in _COUNTS[1:]),
            *(_typed(column, rows) for column in stats.values()),
            *(self._own(key) for key in _TRAILING),
        ]
        table = self.plain(name, title, columns, rows)
        free = [unit for unit in units if not unit.costs.get(points)]
        # What is free and has no profile is a setting, or a heading, and needs no card.
        has_settings = 0 < len(free) < len(units) and not any(unit.profile for unit in free)
        cost_names, stat_names = ([column.name for column in its.values()] for its in (costs, stats))
        return _laid_out(table, cost_names, stat_names, "=points != 0" if has_settings else "")

    def _own(self, name: str) -> Column:
        label = self.words["unit" if name == "name" else name]
        return Column(name, label, "number" if name in _COUNTS else "text")

    def profiles(self, profiles: Iterable[Profile]) -> Iterator[Table]:
        """A table for each kind. Without the game system a kind has no name, and goes by its characteristics."""
        by_kind: dict[object, list[Profile]] = {}
        for profile in dict.fromkeys(profiles):
            by_kind.setdefault(fold(profile.kind) or tuple(dict(profile.characteristics)), []).append(profile)
        for alike in by_kind.values():
            keys = (key for profile in alike for key, _ in profile.characteristics)
            stats, kind = _columns(keys, {"id", "name", "points", "accept"}, "stat"), alike[0].kind
            rows = [
                {"name": profile.name, **{stats[key].name: its for key, its in profile.characteristics}}
                for profile in sorted(alike, key=lambda profile: fold(profile.name))
            ]
            columns = [Column("name", self.words["name"]), *(_typed(column, rows) for column in stats.values())]
            title = f"{self.words['profiles']}{self.words['colon']}{kind}" if kind else self.words["profiles"]
            table = self.plain(f"{kind} profiles", title, columns, rows)
            is_brief = all(table.longest(column.name) <= 80 for column in columns) and len(table.columns) > 3
            yield replace(table, on_sheet=View() if is_brief else None)

    def rules(self, rules: Iterable[Rule]) -> Iterator[Table]:
        rows = [{"name": its.name, "text": its.text} for its in sorted(rules, key=lambda its: fold(its.name))]
        if rows := [row for row in rows if row["text"]]:
            columns = [Column("name", self.words["name"]), Column("text", self.words["text"])]
            yield replace(self.plain("special_rules", self.words["rules"], columns, rows), on_sheet=None)


def listed(names: Iterable[str], joint: str = ", ") -> str:
    return joint.join(dict.fromkeys(filter(None, names)))


def _columns(labels: Iterable[str], taken: set[str], otherwise: str) -> dict[str, Column]:
    """By label, and labels that differ only in case share one."""
    columns: dict[str, Column] = {}
    by_spelling: dict[str, Column] = {}
    for label in dict.fromkeys(labels):
        if fold(label) not in by_spelling:
            taken.add(name := free_name(short_name(label, otherwise), taken))
            by_spelling[fold(label)] = Column(name, label)
        columns[label] = by_spelling[fold(label)]
    return columns


def _typed(column: Column, rows: Sequence[Mapping[str, str]]) -> Column:
    """A characteristic is text, such as `5+` or `-`, unless it is a whole number in every row."""
    cells = [row[column.name] for row in rows if row.get(column.name)]
    return replace(column, type="number") if all(its.isdigit() and looks_like_number(its) for its in cells) else column


def _laid_out(table: Table, costs: list[str], stats: list[str], where: str) -> Table:
    def present(*names: str) -> tuple[str, ...]:
        return tuple(name for name in dict.fromkeys(names) if table.cells(name))

    boxed = [name for name in stats if table.longest(name) <= _LONGEST_IN_A_BOX]
    worded = [name for name in stats if name not in boxed]
    group = "category" if len(table.cells("category")) == len(table.rows) else ""
    numbers = View(present("name", *costs, *_COUNTS[1:], *stats), group)
    words = View(present("name", "nickname", "force", *_TRAILING), group)
    counts = [name for name in _COUNTS[1:] if set(table.cells(name)) != {"1"}]
    cards = Cards(
        "name",
        "category" if table.cells("category") else "",
        stats=present(*boxed),
        corner="points",
        details=present("nickname", *worded, *costs[1:], *counts, "equipment", "profiles", "rules", "notes"),
        where=where,
    )
    on_sheet = View(present("name", "points", "models", "min_size", *stats), group)
    in_book = (numbers, words) if len(words.columns) > 1 else (numbers,)
    return replace(table, in_book=in_book, on_sheet=on_sheet, cards=cards)
