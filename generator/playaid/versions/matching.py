"""Which old row or rule is which new one, where no id says so."""

from collections import Counter, deque
from collections.abc import Callable, Collection, Hashable, Iterator, Mapping, Sequence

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


def new_ids(old: Mapping[str, str], new: Mapping[str, str], fixed: Collection[str] = ()) -> dict[str, str]:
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
