"""Opening BattleScribe's files, and finding things, profiles and special rules by id across them."""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from decimal import Decimal, InvalidOperation
from fractions import Fraction
from itertools import islice
from typing import Self
from xml.etree.ElementTree import Element

from playaid.base.diagnostics import Mistake, Place
from playaid.base.spelling import fold
from playaid.importers.xml_files import read_xml
from playaid.source.files import Folder, tidy
from playaid.source.formats.zip_files import unzip

SUFFIXES = (".cat", ".gst", ".ros", ".catz", ".gstz", ".rosz")
MAX_NUMBER = 10**9

_ROOTS = ("catalogue", "gameSystem", "roster")

# In letters:
_LONGEST_STAT = 12
_LONGEST_BRIEF = 40

_OF_GEAR = re.compile(r"weapon|\barm(e|our|or|ure)s?\b|abilit|spell|gear|item|equip|psy|power|rule|magic|wound track")
_OF_MODELS = re.compile(r"model|unit|troop|figurine|vehic|machine|creature|character|hero|warrior|fighter")


@dataclass(frozen=True)
class DataFile:
    root: Element
    place: Place

    @property
    def sample(self) -> str:
        """To guess the language from."""
        return " ".join(f"{its.get('name', '')} {(its.text or '').strip()}" for its in islice(self.root.iter(), 20_000))


class Library:
    """A link looks in its own file first: catalogues are often copies of each other, ids included."""

    def __init__(self, own: DataFile, others: Sequence[DataFile]) -> None:
        linked = {own.root.get("gameSystemId"), *(its.get("targetId") for its in own.root.iter("catalogueLink"))}
        files = [own, *sorted(others, key=lambda file: file.root.get("id") not in linked)]
        self._by_id: dict[str | None, Element] = {}
        for element in (element for file in files for element in file.root.iter() if "id" in element.attrib):
            if "targetId" not in element.attrib and element.tag != "constraint":
                self._by_id.setdefault(element.get("id"), element)
        self.broken_links: dict[Element, None] = {}

    def name(self, id_: str | None) -> str:
        return name_of(self._by_id[id_]) if id_ in self._by_id else ""

    def target(self, link: Element) -> Element | None:
        if (found := self._by_id.get(link.get("targetId"))) is None:
            self.broken_links[link] = None
        return found


@dataclass(frozen=True)
class Profile:
    name: str
    kind: str  # Model, Weapon and so on
    characteristics: tuple[tuple[str, str], ...]

    @classmethod
    def read(cls, element: Element, library: Library) -> Self:
        """Up to version 2.01 a value is an attribute, and the names of types may be in the game system only."""
        kind = words_in(element.get("typeName") or element.get("profileTypeName"))
        kind = kind or library.name(element.get("typeId") or element.get("profileTypeId"))
        characteristics = tuple(
            (
                name_of(its) or library.name(its.get("typeId") or its.get("characteristicTypeId")) or "?",
                words_in(its.get("value") or its.text),
            )
            for its in element.iterfind("characteristics/characteristic")
        )
        return cls(name_of(element), kind, characteristics)

    @property
    def stats(self) -> list[tuple[str, str]]:
        return [(name, value) for name, value in self.characteristics if 0 < len(value) <= _LONGEST_STAT]

    @property
    def brief(self) -> list[tuple[str, str]]:
        """What has room on a card."""
        return [(name, value) for name, value in self.characteristics if 0 < len(value) <= _LONGEST_BRIEF]

    @property
    def is_gear(self) -> bool:
        return bool(_OF_GEAR.search(fold(self.kind))) or not (self.stats or self.is_of_a_model)

    @property
    def is_of_a_model(self) -> bool:
        return bool(_OF_MODELS.search(fold(self.kind)))


@dataclass(frozen=True)
class Rule:
    name: str
    text: str

    @classmethod
    def read(cls, element: Element) -> Self:
        return cls(name_of(element), words_in(element.findtext("description")))


def read_data_file(folder: Folder, name: str) -> DataFile:
    """Its first bytes say whether it is zipped: its suffix may lie."""
    data, place = folder.read_bytes(name), folder.place(name)
    if data.startswith(b"PK"):
        members = {path: its for path, its in unzip(data, place).items() if not path.startswith("__MACOSX/")}
        wanted = [its for path, its in members.items() if len(members) == 1 or path.lower().endswith(SUFFIXES)]
        if len(wanted) != 1:
            message = f"This archive holds {len(wanted)} BattleScribe files, where there should be one."
            raise Mistake("unreadable-file", message, "Unzip it, and import the files that you want.", place)
        data = wanted[0]
    root = read_xml(data, place)
    if root.tag not in _ROOTS:
        message = f"This is not a BattleScribe catalogue, game system or roster: it starts with `<{root.tag[:40]}>`."
        raise Mistake("unreadable-file", message, "If it was downloaded, download the raw file, not its page.", place)
    return DataFile(root, place)


def words_in(text: str | None) -> str:
    """Authors mark a weapon's modes with fancy arrows, which no book font has."""
    return " ".join(re.sub("[➔-➾►▶]", "→", tidy(text or "")).split())


def name_of(element: Element) -> str:
    return words_in(element.get("name"))


def number(text: str | None) -> Fraction:
    with suppress(InvalidOperation):
        read = Decimal(text or 0)
        if read.is_finite() and read.copy_abs() < MAX_NUMBER:
            return Fraction(round(read, 6))
    message = f"`{str(text)[:40]}` stands where a cost or a limit should, and is not a number under {MAX_NUMBER:,}."
    raise Mistake("bad-cell", message, "Correct it in BattleScribe's data editor.")


def children(element: Element, *paths: str) -> Iterator[Element]:
    return (child for path in paths for child in element.iterfind(path))
