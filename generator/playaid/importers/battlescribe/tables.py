"""The tables of profiles and of special rules, which catalogues and rosters have in common."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace

from playaid.diagnostics import Place
from playaid.importers.battlescribe.profiles import Profile, Rule
from playaid.importers.layouts import narrowed
from playaid.importers.model import Column, Table, View
from playaid.importers.names import distinct, free_name, short_name, table_name
from playaid.source.literals import looks_like_number
from playaid.spelling import fold, slug

# In letters:
_LONGEST_BRIEF = 80
_LONGEST_OWNER = 24  # of its name, the end tells one army from another
_ACROSS_A_SHEET = 90


@dataclass(frozen=True)
class ProfileTable:
    table: Table
    kind: str
    ids: Mapping[Profile, str]

    def brief_columns(self, room: int) -> tuple[str, ...]:
        names = [its.name for its in self.table.columns[2:] if self.table.longest(its.name) <= _LONGEST_BRIEF]
        return narrowed(self.table, ["name", *names], room)


@dataclass(frozen=True)
class Tables:
    """Makes the tables of one file. `owner` names it, when others are imported with it."""

    place: Place
    words: Mapping[str, str]
    owner: str
    taken: set[str]  # the names of the whole import's tables, to which it adds

    def plain(self, name: str, title: str, columns: Sequence[Column], rows: Iterable[Mapping[str, str]]) -> Table:
        """A row that is there twice is kept once. Names repeat, so each row gets an id made from its name."""
        unique = [
            {key: cell for key, cell in row.items() if cell} for row in {_gist(its): its for its in rows}.values()
        ]
        ids = distinct((slug(short_name(row.get("name", ""), "unnamed")) for row in unique), "-")
        used = {"name", "points", *(key for row in unique for key in row)}
        owner = self.owner if len(self.owner) <= _LONGEST_OWNER else self.owner[-_LONGEST_OWNER:].split(" ", 1)[-1]
        self.taken.add(name := free_name(table_name(f"{owner} {name}"), self.taken))
        return Table(
            name,
            f"{self.owner}{self.words['colon']}{title}" if self.owner else title,
            self.place,
            (Column("id", "Id"), *(column for column in columns if column.name in used)),
            tuple({"id": id_, **row} for id_, row in zip(ids, unique, strict=True)),
            "id",
        )

    def profiles(self, profiles: Iterable[Profile]) -> list[ProfileTable]:
        """A table for each kind. Without the game system a kind has no name, and goes by its characteristics."""
        by_kind: dict[object, list[Profile]] = {}
        for profile in dict.fromkeys(profiles):
            by_kind.setdefault(fold(profile.kind) or tuple(dict(profile.characteristics)), []).append(profile)
        return [self._of_a_kind(alike, alike[0].kind) for alike in by_kind.values()]

    def _of_a_kind(self, profiles: Sequence[Profile], kind: str) -> ProfileTable:
        keys = (key for profile in profiles for key, _ in profile.characteristics)
        stats = columns_for(keys, {"id", "name", "points", "accept"}, "stat")
        rows = {
            profile: {"name": profile.name or "?", **{stats[key].name: its for key, its in profile.characteristics}}
            for profile in sorted(profiles, key=lambda profile: fold(profile.name))
        }
        columns = [Column("name", kind or self.words["name"]), *typed(stats.values(), [*rows.values()])]
        title = f"{self.words['profiles']}{self.words['colon']}{kind}" if kind else self.words["profiles"]
        table = self.plain(f"{kind} profiles", title, columns, rows.values())
        by_gist = {_gist(row): row["id"] for row in table.rows}
        made = ProfileTable(table, kind, {profile: by_gist[_gist(row)] for profile, row in rows.items()})
        shown = made.brief_columns(_ACROSS_A_SHEET)
        return replace(made, table=replace(table, on_sheet=View(shown) if len(shown) > 2 else None))

    def rules(self, rules: Iterable[Rule]) -> Iterator[Table]:
        rows = [{"name": its.name, "text": its.text} for its in sorted(rules, key=lambda its: fold(its.name))]
        if rows := [row for row in rows if row["text"]]:
            columns = [Column("name", self.words["name"]), Column("text", self.words["text"])]
            yield replace(self.plain("special_rules", self.words["rules"], columns, rows), on_sheet=None)


def _gist(row: Mapping[str, str]) -> frozenset[tuple[str, str]]:
    return frozenset((key, fold(cell)) for key, cell in row.items() if cell and key != "id")


def listed(names: Iterable[str], joint: str = ", ") -> str:
    return joint.join(dict.fromkeys(filter(None, names)))


def counted(counts: Iterable[tuple[str, int]]) -> str:
    return listed(f"{times}\u00a0×\u00a0{name}" if times > 1 else name for name, times in counts)


def columns_for(labels: Iterable[str], taken: set[str], otherwise: str) -> dict[str, Column]:
    """By label, and labels that differ only in case share one."""
    columns: dict[str, Column] = {}
    by_spelling: dict[str, Column] = {}
    for label in dict.fromkeys(labels):
        if fold(label) not in by_spelling:
            taken.add(name := free_name(short_name(label, otherwise), taken))
            by_spelling[fold(label)] = Column(name, label)
        columns[label] = by_spelling[fold(label)]
    return columns


def typed(columns: Iterable[Column], rows: Sequence[Mapping[str, str]]) -> Iterator[Column]:
    """A characteristic is text, such as `5+` or `-`, unless it is a whole number in every row."""
    for column in dict.fromkeys(columns):
        cells = (row[column.name] for row in rows if row.get(column.name))
        is_whole = all(its.isdigit() and looks_like_number(its) for its in cells)
        yield replace(column, type="number") if is_whole else column
