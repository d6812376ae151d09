"""Which paragraph of a rule became which."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace

from playaid.content.model import Part, PrintedTable, Tag, texts_of
from playaid.versions.alignment import gaps
from playaid.versions.wording import wording

_LOOK_AHEAD = 12  # blocks
_ALIKE = 0.4  # the share of its words that a block must keep, to be called the same block reworded


@dataclass(frozen=True)
class Pair:
    old: Part | None
    new: Part | None
    is_same: bool = False


def blocks_of(parts: Iterable[Part]) -> Iterator[Part]:
    """Each item of a list is a block of its own, so that it can be marked or left out alone."""
    for part in parts:
        if isinstance(part, Tag) and part.name in ("ul", "ol"):
            for at, item in enumerate(part.children):
                role = "last item" if at == len(part.children) - 1 else "item"
                yield Tag(part.name, (item,), role, start=part.start + at if part.name == "ol" else 1)
        else:
            yield part


def key_of(block: Part) -> str:
    if isinstance(block, PrintedTable) and block.source:
        return wording([replace(block, lines=(), title=(), source="")]) + block.source
    return wording(block.children if isinstance(block, Tag) and block.role.endswith("item") else [block])


def paired(old: Sequence[Part], new: Sequence[Part]) -> Iterator[Pair]:
    for gone, come, same in gaps(list(map(key_of, old)), list(map(key_of, new))):
        yield from _reworded([old[at] for at in gone], [new[at] for at in come])
        if same:
            yield Pair(old[same[0]], new[same[1]], is_same=True)


def _reworded(old: list[Part], new: list[Part]) -> Iterator[Pair]:
    words, done = list(map(_words, new)), 0
    for block in old:
        own = _words(block)
        likeness = {
            at: len(own & words[at]) / max(1, min(len(own), len(words[at])), max(len(own), len(words[at])) / 3)
            for at in range(done, min(len(new), done + _LOOK_AHEAD))
            if _kind(new[at]) == _kind(block)
        }
        best = max(likeness, key=lambda at: likeness[at], default=None)
        is_only_one = len(old) == len(new) == 1 and best is not None and len(own) <= 3
        if best is None or (likeness[best] < _ALIKE and not is_only_one):
            yield Pair(block, None)
            continue
        yield from (Pair(None, added) for added in new[done:best])
        yield Pair(block, new[best])
        done = best + 1
    yield from (Pair(None, added) for added in new[done:])


def _kind(block: Part) -> tuple[type, bool]:
    """An example uses its rule's words, but is not that rule reworded."""
    return type(block), isinstance(block, Tag) and block.name == "aside"


def _words(block: Part) -> set[str]:
    """Short words are in every sentence, so they say nothing."""
    return {word for text in texts_of([block]) for word in re.findall(r"\w{4,}|\d+", text.text.casefold())}
