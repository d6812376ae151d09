"""Which row of the old table is which row of the new."""

from collections import deque
from collections.abc import Callable, Hashable, Iterator, Sequence

Cells = Sequence[Hashable]


def match_rows(old: Sequence[Cells], new: Sequence[Cells]) -> dict[int, int]:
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


def _likenesses(rows: Sequence[Cells]) -> Iterator[Callable[[int], Hashable]]:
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
