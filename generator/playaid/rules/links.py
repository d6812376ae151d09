"""Where a link leads: to a file of prose, or to a heading in one, named as GitHub, MkDocs or Obsidian would name it."""

import posixpath
import re
from bisect import bisect_left
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Generic, TypeVar
from urllib.parse import unquote

from playaid.base.spelling import fold, slug
from playaid.rules.prose import Section

Heading = TypeVar("Heading")

INDEX_NAMES = ("index", "_index", "readme")  # of the file that stands for its folder

_ELSEWHERE = re.compile(r"(?i)[a-z][a-z\d+.-]*://|//|(?:mailto|tel|data|javascript):")
_SUFFIX = re.compile(r"\.(md|markdown|mdx|txt|html?|docx)$")
_DEEPEST = 12  # folders of a path that tell it from another


def leads_elsewhere(address: str) -> bool:
    return bool(_ELSEWHERE.match(address))


def anchor_key(text: str) -> str:
    """Each program makes an anchor of a heading in its own way, but all keep its letters and digits."""
    return re.sub(r"[\W_]+", "", fold(text))


class Anchors(Generic[Heading]):
    """Finds one of a page's headings by what a link has after its `#`. The closest spelling wins."""

    def __init__(self, headings: Sequence[tuple[Heading, str, Iterable[str], Iterable[str]]]) -> None:
        """Each comes with its words, the ids that were given to it, and any other names that it may go by."""
        self._headings = [its[0] for its in headings]
        self._places: dict[tuple[str, str], list[int]] = {}
        times = Counter[tuple[str, str]]()
        for at, (_, words, ids, others) in enumerate(headings):
            keys = [("id", fold(its)) for its in ids] + [("other", anchor_key(its)) for its in (*ids, *others)]
            for kind, key, joint in (("github", _as_on_github(words), "-"), ("letters", anchor_key(words), "")):
                keys += [(kind, key), (kind, f"{key}{joint}{times[kind, key]}")][: 1 + bool(times[kind, key])]
                times[kind, key] += 1  # a page's second `Retreats` is `#retreats-1`
            for key_of_kind in [*keys, ("words", _as_typed(words))]:
                self._places.setdefault(key_of_kind, []).append(at)

    def find(self, anchor: str) -> Heading | None:
        """Obsidian may name the headings above the one that it means: `Melee#Modifiers`."""
        at: int | None = 0
        for part in anchor.split("#")[-_DEEPEST:]:
            at = self._place_of(part, at or 0)
        return None if at is None else self._headings[at]

    def _place_of(self, name: str, start: int) -> int | None:
        letters = anchor_key(name)
        keys = ("id", fold(name)), ("words", _as_typed(name)), ("github", _as_typed(name))
        for places in (self._places.get(its, ()) for its in (*keys, ("letters", letters), ("other", letters))):
            if letters and places:
                return places[min(bisect_left(places, start), len(places) - 1)]
        return None


def _as_typed(words: str) -> str:
    return " ".join(words.lower().split())


def _as_on_github(words: str) -> str:
    return re.sub(r"[^\w -]", "", _as_typed(words)).replace(" ", "-")


class Paths:
    """Finds one of these files by the path that someone typed in another, whatever its case and accents."""

    def __init__(self, names: Iterable[str]) -> None:
        self._whole: dict[str, str] = {}
        self._by_end: dict[str, str] = {}
        names = sorted(names, key=lambda name: name.count("/"))
        spellings = [(self._spelt(name), name) for name in names]
        spellings += [(posixpath.dirname(its), name) for its, name in spellings if _is_index(its)]
        for spelling, name in spellings:
            self._whole.setdefault(spelling, name)
            for end in _ends(spelling):
                self._by_end.setdefault(end, name)

    def find(self, typed: str, origin: str = "") -> str | None:
        """From the file `origin`, or a folder above it. Else one whose path ends so, or ends this site's address."""
        typed = typed.replace("\\", "/")
        folders = [] if typed.startswith("/") else posixpath.dirname(origin).split("/")
        for depth in range(len(folders), -1, -1)[:_DEEPEST]:
            if found := self._whole.get(self._spelt("/".join([*folders[:depth], typed]))):
                return found
        spelling = re.sub(r"^(\.\./)+", "", self._spelt(typed))
        shorter = (self._whole.get(end) for end in _ends(spelling) if typed.startswith("/"))
        return self._by_end.get(spelling) or next(filter(None, shorter), None)

    @staticmethod
    def _spelt(path: str) -> str:
        path = posixpath.normpath(path.lstrip("/"))
        return "" if path == "." else _SUFFIX.sub("", "/".join(map(fold, path.split("/"))))


def _is_index(spelling: str) -> bool:
    return posixpath.basename(spelling) in INDEX_NAMES


def _ends(spelling: str) -> Iterator[str]:
    """Every folder may have an index, so that name alone tells nothing."""
    parts = spelling.split("/")[-_DEEPEST:]
    return ("/".join(parts[at:]) for at in range(len(parts) - _is_index(spelling)))


class Targets:
    """The headings of a rule set's files."""

    def __init__(self, files: Mapping[str, Sequence[Section]]) -> None:
        self._paths = Paths(files)
        self._titled = {name: [its for its in sections if its.title] for name, sections in files.items()}
        self._in_file = {name: _anchors_of(sections) for name, sections in self._titled.items()}
        self._anywhere = _anchors_of([its for sections in self._titled.values() for its in sections])
        self._by_id = {its.id: its for sections in self._titled.values() for its in sections}
        self._file_at = {its.place.file: name for name, sections in files.items() for its in sections}

    def find(self, address: str, typed_in: str = "") -> Section | None:
        """`typed_in` is the file of the link's place."""
        path, anchor = split_address(address)
        origin = self._file_at.get(typed_in, "")
        if path and (file := self._paths.find(path, origin)):
            return self._in_file[file].find(anchor) if anchor else next(iter(self._titled[file]), None)
        if path and (anchor or "/" in path or _SUFFIX.search(path.lower())):
            return None
        by_id, name = self._by_id.get(slug(path or anchor)), path or anchor
        if by_id and by_id.has_own_id:
            return by_id
        return (self._in_file[origin].find(name) if origin else None) or by_id or self._anywhere.find(name)

    def choices(self, address: str, typed_in: str = "") -> list[str]:
        """What a link that leads nowhere may have meant: the headings of its file or, with no such file, the files."""
        path, _ = split_address(address)
        if not path:
            return [f"#{id_}" for id_ in self._by_id]
        file = self._paths.find(path, self._file_at.get(typed_in, ""))
        return [f"{file}#{its.id}" for its in self._titled[file][:100]] if file else list(self._titled)


def split_address(address: str) -> tuple[str, str]:
    """Its path and its anchor."""
    path, _, anchor = address.partition("#")
    return unquote(re.sub(r"\?\w+=.*", "", path)).strip(), unquote(anchor).strip()


def _anchors_of(sections: Sequence[Section]) -> Anchors[Section]:
    return Anchors(
        [
            (its, f"{its.number or ''} {its.typed_title}", [its.id] * its.has_own_id, [its.id, its.typed_title])
            for its in sections
        ]
    )
