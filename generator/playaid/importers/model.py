"""What the readers of each format make of a file, and names for it that a formula and every file system accept."""

import keyword
import re
from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from itertools import count
from typing import Literal

from playaid.base.diagnostics import Findings, Place
from playaid.base.spelling import identifier, slug

_LONGEST = 48
# Types, which a table's name must not hide, and the names that Windows keeps for devices.
_NOT_FOR_A_TABLE = re.compile(r"text|prose|integer|number|percent|boolean|date|roll|con|prn|aux|nul|com\d|lpt\d")

ColumnType = Literal["text", "number", "boolean", "date"]
_MOST_NAMED = 8


def short_name(text: str, otherwise: str) -> str:
    return identifier(identifier(text)[:_LONGEST]) or otherwise


def table_name(text: str) -> str:
    name = short_name(text, "table")
    if not name.isidentifier():
        name = "table_" + "".join(letter for letter in name if f"_{letter}".isidentifier())
    return identifier(f"{name}_table" if _NOT_FOR_A_TABLE.fullmatch(name) else name)


def file_stem(text: str, otherwise: str) -> str:
    stem = slug(short_name(text, otherwise))
    return f"{stem}-{otherwise}" if _NOT_FOR_A_TABLE.fullmatch(stem) else stem


def in_formula(name: str) -> str:
    """Names ignore case, so capitals get `class` past Python's parser."""
    return name.upper() if keyword.iskeyword(name) else name


def free_name(wanted: str, taken: Collection[str], joint: str = "_") -> str:
    return wanted if wanted not in taken else next(its for n in count(2) if (its := f"{wanted}{joint}{n}") not in taken)


def distinct(names: Iterable[str], joint: str = "_") -> Iterator[str]:
    """Each name, with a number after it from its second time on."""
    taken: set[str] = set()
    times: Counter[str] = Counter()
    for name in names:
        times[name] += 1
        chosen = free_name(name if times[name] == 1 else f"{name}{joint}{times[name]}", taken, joint)
        taken.add(chosen)
        yield chosen


@dataclass(frozen=True)
class Column:
    name: str
    label: str
    type: ColumnType = "text"
    rows_of: str = ""  # the table whose keys its cells list


@dataclass(frozen=True)
class View:
    """One way to print a table. With no columns named, it shows them all."""

    columns: tuple[str, ...] = ()
    group: str = ""
    where: str = ""


@dataclass(frozen=True)
class Cards:
    """The settings of a document of cards, by their names in game.yaml."""

    heading: str
    category: str = ""
    corner: str = ""
    stats: tuple[str, ...] = ()
    body: tuple[str, ...] = ()
    details: tuple[str, ...] = ()
    where: str = ""
    size: str = "poker"
    formulas: Mapping[str, str] = field(default_factory=dict)  # what prints a column of the body, if not its bare name


@dataclass(frozen=True)
class Table:
    """A row holds its filled cells. A number has a decimal point, a tick is `yes` or `no`, a date is year first."""

    name: str
    title: str
    place: Place
    columns: tuple[Column, ...]
    rows: tuple[Mapping[str, str], ...]
    key: str | None
    in_book: tuple[View, ...] = (View(),)
    on_sheet: View | None = View()
    cards: Cards | None = None
    is_roster: bool = False  # then a tracker adds up its points
    budget: str = ""  # the points agreed for it

    def cells(self, name: str) -> list[str]:
        return [row[name] for row in self.rows if name in row]

    def column(self, name: str) -> Column:
        return next(column for column in self.columns if column.name == name)

    def longest(self, name: str) -> int:
        return max(map(len, self.cells(name)), default=0)


@dataclass(frozen=True)
class Manuscript:
    name: str  # of its file, without the suffix
    markdown: str
    place: Place
    title: str = ""  # the game's, if the text gives it


@dataclass
class Haul:
    """All that is to be written."""

    language: str
    titles: list[str] = field(default_factory=list)
    tables: list[Table] = field(default_factory=list)
    manuscripts: list[Manuscript] = field(default_factory=list)
    pictures: dict[str, bytes] = field(default_factory=dict)


def some_of(names: Iterable[str]) -> str:
    """For a message: the first few, and how many more there are."""
    listed = [f"`{name[:60]}`" for name in dict.fromkeys(names)]
    more = f" and {len(listed) - _MOST_NAMED} more" if len(listed) > _MOST_NAMED else ""
    return ", ".join(listed[:_MOST_NAMED]) + more


def left_out(findings: Findings, place: Place, message: str, hint: str) -> None:
    findings.warning("left-out", place, message, hint)


def adapted(findings: Findings, place: Place, message: str, hint: str) -> None:
    findings.warning("adapted", place, message, hint)
