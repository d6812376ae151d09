"""Lining up two sequences, in time that grows with their length."""

from bisect import bisect_left
from collections import Counter
from collections.abc import Hashable, Iterator, Sequence
from difflib import SequenceMatcher
from itertools import pairwise

_MAX_COMPARED = 400  # items on each side: difflib's time grows as their square
_MAX_ROUNDS = 3

Items = Sequence[Hashable]


def common(old: Items, new: Items, rounds: int = _MAX_ROUNDS) -> Iterator[tuple[int, int]]:
    """The positions, in order, of the items that both have."""
    if len(old) * len(new) <= _MAX_COMPARED**2 and max(len(old), len(new)) <= 10 * _MAX_COMPARED:
        for start, other, size in SequenceMatcher(None, old, new, autojunk=False).get_matching_blocks():
            yield from ((start + at, other + at) for at in range(size))
    elif rounds:
        anchors = _anchors(old, new)
        for (a, b), (next_a, next_b) in pairwise([(-1, -1), *anchors, (len(old), len(new))]):
            yield from ((a + 1 + i, b + 1 + j) for i, j in common(old[a + 1 : next_a], new[b + 1 : next_b], rounds - 1))
            if next_a < len(old):
                yield next_a, next_b


def _anchors(old: Items, new: Items) -> list[tuple[int, int]]:
    """The same start and end, else the longest run in order of the items that stand once on each side."""
    shorter = min(len(old), len(new))
    start = next((at for at in range(shorter) if old[at] != new[at]), shorter)
    end = next((at for at in range(shorter - start) if old[-1 - at] != new[-1 - at]), shorter - start)
    if start or end:
        return [(at, at) for at in range(start)] + [(len(old) - at, len(new) - at) for at in range(end, 0, -1)]
    in_old, in_new, positions = Counter(old), Counter(new), {item: at for at, item in enumerate(new)}
    single = [(at, positions[item]) for at, item in enumerate(old) if in_old[item] == in_new[item] == 1]
    ends: list[tuple[int, int]] = []  # of the best run of each length
    previous = {}
    for pair in single:
        length = bisect_left(ends, pair[1], key=lambda its: its[1])
        previous[pair] = ends[length - 1] if length else None
        ends[length : length + 1] = [pair]
    run, last = [], ends[-1] if ends else None
    while last:
        run.append(last)
        last = previous[last]
    return run[::-1]


def gaps(old: Items, new: Items) -> Iterator[tuple[range, range, tuple[int, int] | None]]:
    """Each stretch that differs, maybe empty, with the common item that follows it, if any."""
    for (a, b), (next_a, next_b) in pairwise([(-1, -1), *common(old, new), (len(old), len(new))]):
        yield range(a + 1, next_a), range(b + 1, next_b), (next_a, next_b) if next_a < len(old) else None
