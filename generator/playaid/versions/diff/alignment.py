"""Which old word, row or rule is which new one, where no id says so, in time that grows with their number."""

from bisect import bisect_left
from collections import Counter, deque
from collections.abc import Callable, Collection, Hashable, Iterator, Mapping, Sequence
from difflib import SequenceMatcher
from itertools import pairwise

_MAX_COMPARED = 400  # items on each side: difflib's time grows as their square
_MAX_ROUNDS = 3

Items = Sequence[Hashable]


def common_positions(old: Items, new: Items, rounds: int = _MAX_ROUNDS) -> Iterator[tuple[int, int]]:
    """The positions, in order, of the items that both have."""
    if len(old) * len(new) <= _MAX_COMPARED**2 and max(len(old), len(new)) <= 10 * _MAX_COMPARED:
        for start, other, size in SequenceMatcher(None, old, new, autojunk=False).get_matching_blocks():
            yield from ((start + at, other + at) for at in range(size))
    elif rounds:
        anchors = _anchors(old, new)
        for (a, b), (next_a, next_b) in pairwise([(-1, -1), *anchors, (len(old), len(new))]):
            yield from (
                (a + 1 + i, b + 1 + j)
                for i, j in common_positions(old[a + 1 : next_a], new[b + 1 : next_b], rounds - 1)
            )
            if next_a < len(old):
                yield next_a, next_b


def gaps(old: Items, new: Items) -> Iterator[tuple[range, range, tuple[int, int] | None]]:
    """Each stretch that differs, maybe empty, with the common item that follows it, if any."""
    for (a, b), (next_a, next_b) in pairwise([(-1, -1), *common_positions(old, new), (len(old), len(new))]):
        yield range(a + 1, next_a), range(b + 1, next_b), (next_a, next_b) if next_a < len(old) else None


def match_rows(old: Sequence[Items], new: Sequence[Items]) -> dict[int, int]:
    """For rows without a key: each new row's position, with that of its old self.

    Equal rows pair off first, then those that differ in one cell, then those that start alike.
    """
    waiting, unmatched, pairs = list(range(len(old))), list(range(len(new))), dict[int, int]()
    for old_likeness, new_likeness in zip(_likenesses(old), _likenesses(new), strict=False):
        if not (waiting and unmatched):
            break
        alike: dict[Hashable, deque[int]] = {}
        for at in waiting:
            alike.setdefault(old_likeness(at), deque()).append(at)
        for at in unmatched:
            if candidates := alike.get(new_likeness(at)):
                pairs[at] = candidates.popleft()
        waiting = sorted(at for candidates in alike.values() for at in candidates)
        unmatched = [at for at in unmatched if at not in pairs]
    return pairs


def ids_by_text(old: Mapping[str, str], new: Mapping[str, str], fixed: Collection[str] = ()) -> dict[str, str]:
    """For each old id, the one that its text now goes by: an id made from a title changes with it, or on a move."""
    gone, come = (
        {id_: text for id_, text in side.items() if other.get(id_) != text and id_ not in fixed}
        for side, other in ((old, new), (new, old))
    )
    in_gone, in_come, heirs = Counter(gone.values()), Counter(come.values()), {text: id_ for id_, text in come.items()}
    ids = {id_: heirs[text] for id_, text in gone.items() if in_gone[text] == in_come[text] == 1}
    taken = set(ids.values())
    freed = (id_ for id_ in list(ids) if id_ not in taken)
    return {id_: ids[id_] if id_ in ids else next(freed) if id_ in taken else id_ for id_ in old}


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


def _likenesses(rows: Sequence[Items]) -> Iterator[Callable[[int], Hashable]]:
    yield lambda at: tuple(rows[at])
    width = len(rows[0]) if rows else 0
    # A sum of hashes lets a cell be left out at no cost, however wide the table.
    hashes = [[hash(f"{column}:{cell!r}") for column, cell in enumerate(row)] for row in rows]
    sums = [sum(row) for row in hashes]
    # Of two columns, the second alone says too little: many rows give the same result.
    for column in range(width - 1, -1 if width > 2 else 0, -1):
        yield lambda at, column=column: sums[at] - hashes[at][column]  # type: ignore[misc]
    if width > 2:
        yield lambda at: rows[at][0]
