"""Marking the words in which two passages differ."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from itertools import groupby, islice

from playaid.content.model import Part, RuleLink, Tag, Text, parts_in, rewritten
from playaid.versions.alignment import gaps

_WORD = re.compile(r"[−+]?\d+(?:[.,/]\d+)*(?!\w)|\w+|\S")
_SHORT_ISLAND = 4  # letters in common between two changes, which read better as one change


@dataclass(frozen=True)
class _Word:
    key: str
    start: int
    end: int


def marked(old: Sequence[Part], new: Sequence[Part]) -> tuple[tuple[Part, ...], tuple[Part, ...]]:
    """The old with `del` around the words that go, and the new with `ins` around those that come."""
    before, after = _words(old), _words(new)
    stretches: list[tuple[range, range]] = []
    for gone, come, _ in gaps([word.key for word in before], [word.key for word in after]):
        if not (gone or come):
            continue
        island = before[stretches[-1][0].stop : gone.start] if stretches else []
        if 0 < len(island) <= 2 and sum(word.end - word.start for word in island) <= _SHORT_ISLAND:
            earlier = stretches.pop()
            gone, come = range(earlier[0].start, gone.stop), range(earlier[1].start, come.stop)
        stretches.append((gone, come))
    return (
        _with_marks(old, before, (gone for gone, _ in stretches), "del"),
        _with_marks(new, after, (come for _, come in stretches), "ins"),
    )


def all_marked(parts: Iterable[Part], tag: str, role: str = "") -> tuple[Part, ...]:
    return rewritten(parts, lambda part: [Tag(tag, (part,), role)] if isinstance(part, Text | RuleLink) else [part])


def without_marks_of_amendments(parts: Iterable[Part]) -> tuple[Part, ...]:
    """Their underlining and their bars would be taken for those of changes."""

    def unmarked(part: Part) -> Iterable[Part]:
        if isinstance(part, Tag) and part.role == "amended":
            return part.children
        role = {"appended": "", "origin": "origin unbarred"}.get(part.role) if isinstance(part, Tag) else None
        return [replace(part, role=role) if isinstance(part, Tag) and role is not None else part]

    return rewritten(parts, unmarked)


def _words(parts: Iterable[Part]) -> list[_Word]:
    """Each with its place among all the letters. A reference is one word, and counts by the rule that it names."""
    words, at = [], 0
    for leaf in (part for part in parts_in(parts) if isinstance(part, Text | RuleLink)):
        if isinstance(leaf, RuleLink):
            words.append(_Word(leaf.anchor or leaf.label.text, at, at + 1))
        else:
            words += [_Word(found[0], at + found.start(), at + found.end()) for found in _WORD.finditer(leaf.text)]
        at += len(leaf.text) if isinstance(leaf, Text) else 1
    return words


def _with_marks(parts: Iterable[Part], words: list[_Word], stretches: Iterable[range], tag: str) -> tuple[Part, ...]:
    is_marked = bytearray(words[-1].end if words else 0)
    for stretch in filter(None, stretches):
        start, end = words[stretch[0]].start, words[stretch[-1]].end
        is_marked[start:end] = b"\1" * (end - start)
    flags = iter(is_marked)

    def mark(part: Part) -> Iterable[Part]:
        if isinstance(part, RuleLink):
            yield Tag(tag, (part,)) if next(flags, 0) else part
        elif isinstance(part, Text):
            letters = zip(part.text, bytes(islice(flags, len(part.text))).ljust(len(part.text), b"\0"), strict=True)
            for flag, run in groupby(letters, lambda its: its[1]):
                text = Text("".join(letter for letter, _ in run), part.place)
                yield Tag(tag, (text,)) if flag else text
        else:
            yield part

    return rewritten(parts, mark)
