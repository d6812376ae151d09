"""A PO file brought up to date with the source, with nothing lost that a translator wrote."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from difflib import SequenceMatcher
from itertools import pairwise

from polib import POEntry

from playaid.spelling import fold

_CHANGED, _VARIANT = 0.55, 0.85  # how alike a text must be to one that is gone, and to one that stays
_MAX_HOLDERS, _MAX_TRIED = 50, 5  # these keep the search from taking quadratic time
_MAX_WORDS = 400


def merged(old: Sequence[POEntry], wanted: Sequence[POEntry]) -> list[POEntry]:
    """`wanted`, with the translator's work carried into it, then the obsolete entries."""
    known = {(its.msgctxt, its.msgid): its for its in sorted(old, key=lambda its: not its.obsolete)}
    matches = [(entry, known.get((entry.msgctxt, entry.msgid))) for entry in wanted]
    staying = {id(its) for _, its in matches if its is not None}
    forerunners, taken = _Forerunners([its for its in old if its.msgstr], staying), set(staying)
    for entry, its in matches:
        if its is not None:
            _carry(its, entry)
        elif (its := forerunners.of(entry)) is not None:
            _carry(its, entry)
            entry.previous_msgid = its.previous_msgid or its.msgid
            entry.previous_msgctxt = its.previous_msgctxt if its.previous_msgid else its.msgctxt
            entry.flags = list(dict.fromkeys(["fuzzy", *entry.flags]))
            taken.add(id(its))
    gone = [its for its in old if id(its) not in taken and (its.msgstr or its.msgstr_plural or its.tcomment)]
    for its in gone:
        its.obsolete, its.occurrences, its.comment = True, [], ""
    return [*wanted, *gone]


def _carry(old: POEntry, new: POEntry) -> None:
    new.msgstr, new.tcomment, new.flags = old.msgstr, old.tcomment, list(old.flags)
    if old.fuzzy:
        new.previous_msgid, new.previous_msgctxt = old.previous_msgid, old.previous_msgctxt


class _Forerunners:
    """Finds the entry that a new text was before: the most alike, else the one that stood in its place."""

    def __init__(self, entries: list[POEntry], staying: set[int]) -> None:
        self._entries, self._staying = entries, staying
        self._holders: dict[str, list[int]] = {}
        for at, entry in enumerate(entries):
            for clue in (*_stems(entry.msgid), *(() if id(entry) in staying else _posts(entry))):
                self._holders.setdefault(clue, []).append(at)

    def of(self, new: POEntry) -> POEntry | None:
        in_its_place = [at for post in _posts(new) for at in self._holders.get(post, ())[:_MAX_TRIED]]
        holders = (self._holders.get(stem, ()) for stem in _stems(new.msgid))
        shared = Counter(at for its in holders if len(its) <= _MAX_HOLDERS for at in its)
        scored = []
        for at in dict.fromkeys([*in_its_place, *(at for at, _ in shared.most_common(_MAX_TRIED))]):
            is_gone, likeness = (
                id(self._entries[at]) not in self._staying,
                _likeness(self._entries[at].msgid, new.msgid),
            )
            if likeness >= (_CHANGED if is_gone else _VARIANT) or at in in_its_place:
                scored.append((is_gone and likeness >= _CHANGED, likeness, -at))
        return self._entries[-max(scored)[2]] if scored else None


def _stems(text: str) -> Iterable[str]:
    words = re.findall(r"\w+", fold(text))
    return dict.fromkeys([*(word[:5] for word in words), *(f"{a} {b}" for a, b in pairwise(words))])


def _posts(entry: POEntry) -> list[str]:
    """Its lines, each with what kind of text it is."""
    return [f"{file}:{line}:{entry.comment[:12]}" for file, line in entry.occurrences]


def _likeness(old: str, new: str) -> float:
    if max(len(old), len(new)) < 80:
        return SequenceMatcher(None, old, new).ratio()
    return SequenceMatcher(None, old.split()[:_MAX_WORDS], new.split()[:_MAX_WORDS], autojunk=False).ratio()
