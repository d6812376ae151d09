"""Where a link leads: to a file of prose, or to a heading in one, named as GitHub, MkDocs or Obsidian would name it."""

import posixpath
import re
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from urllib.parse import unquote

from playaid.base.spelling import fold, slug
from playaid.rules.prose import Section

INDEX_NAMES = ("index", "_index", "readme")  # of the file that stands for its folder

_ELSEWHERE = re.compile(r"(?i)[a-z][a-z\d+.-]*://|//|(?:mailto|tel|data|javascript):")
_SUFFIX = re.compile(r"\.(md|markdown|mdx|txt|html?|docx)$")
_DEEPEST = 12  # folders of a path that tell it from another


def leads_elsewhere(address: str) -> bool:
    return bool(_ELSEWHERE.match(address))


def anchor_key(text: str) -> str:
    """Each program makes an anchor of a heading in its own way, but all keep its letters and digits."""
    return re.sub(r"[\W_]+", "", fold(text))


def with_repeats_numbered(keys: Iterable[str]) -> Iterator[str]:
    """A page's second `Retreats` is `#retreats-1`."""
    times = Counter[str]()
    for key in keys:
        yield f"{key}{times[key] or ''}"
        times[key] += 1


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
        """From the file `origin`, or a folder above it. Else any file whose path ends so, or is how this one ends."""
        typed = typed.replace("\\", "/")
        folders = [] if typed.startswith("/") else posixpath.dirname(origin).split("/")
        for depth in range(len(folders), -1, -1)[:_DEEPEST]:
            if found := self._whole.get(self._spelt("/".join([*folders[:depth], typed]))):
                return found
        spelling = re.sub(r"^(\.\./)+", "", self._spelt(typed))
        shorter = (self._whole.get(end) for end in _ends(spelling))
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
        self._in_file = {name: _by_anchor(sections) for name, sections in self._titled.items()}
        self._anywhere = _by_anchor([its for sections in self._titled.values() for its in sections])
        self._by_id = {its.id: its for sections in self._titled.values() for its in sections}
        self._file_at = {its.place.file: name for name, sections in files.items() for its in sections}

    def find(self, address: str, typed_in: str = "") -> Section | None:
        """`typed_in` is the file of the link's place."""
        path, anchor = split_address(address)
        origin, key = self._file_at.get(typed_in, ""), anchor_key(anchor)
        if path and (file := self._paths.find(path, origin)):
            return self._in_file[file].get(key) if anchor else next(iter(self._titled[file]), None)
        if path and (anchor or _SUFFIX.search(path.lower())):
            return None
        by_id, key = self._by_id.get(slug(path or anchor)), anchor_key(path or anchor)
        if by_id and by_id.has_own_id:
            return by_id
        return self._in_file.get(origin, {}).get(key) or by_id or self._anywhere.get(key)

    def choices(self, address: str, typed_in: str = "") -> list[str]:
        """What a link that leads nowhere may have meant: the headings of its file or, with no such file, the files."""
        path, _ = split_address(address)
        if not path:
            return [f"#{id_}" for id_ in self._by_id]
        file = self._paths.find(path, self._file_at.get(typed_in, ""))
        return [f"{file}#{its.id}" for its in self._titled[file][:100]] if file else list(self._titled)


def split_address(address: str) -> tuple[str, str]:
    """Its path and its anchor. Obsidian may name the headings above the one that it means."""
    path, *anchors = address.split("#")
    return unquote(re.sub(r"\?\w+=.*", "", path)).strip(), unquote(anchors[-1]).strip() if anchors else ""


def _by_anchor(sections: Sequence[Section]) -> dict[str, Section]:
    typed = [anchor_key(f"{its.number or ''} {its.typed_title}") for its in sections]
    spellings = (
        [anchor_key(its.id) * its.has_own_id for its in sections],
        typed,
        list(with_repeats_numbered(typed)),
        [anchor_key(its.id) for its in sections],
        [anchor_key(its.typed_title) for its in sections],
    )
    found: dict[str, Section] = {}
    for keys in spellings:
        for key, section in zip(keys, sections, strict=True):
            found.setdefault(key, section)
    found.pop("", None)
    return found
