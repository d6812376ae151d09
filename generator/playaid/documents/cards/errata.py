"""Which pieces players must print again, and which they take out."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace

from playaid.content.pieces import Piece, PieceSet
from playaid.content.typography import listed
from playaid.documents.kind import Notice, Revision

_FEW = 3  # pieces, which are named even if they are the whole set


def notice_of(revision: Revision[PieceSet]) -> Notice | None:
    old, new, labels = revision.old, revision.new, revision.labels
    had, keys = (old.pieces, revision.new_keys(old.table)) if isinstance(old, PieceSet) else ((), {})
    lacking = tuple(_beyond(new.pieces, had))
    renewed = {piece.key for piece in lacking}
    withdrawn = [its for its in _beyond(had, new.pieces) if keys.get(its.key, its.key) not in renewed]
    if not (lacking or withdrawn):
        return None  # once they are cut out, their order is nothing
    remarks = []
    if lacking:
        is_whole = len(lacking) > _FEW and lacking == new.pieces
        remarks.append(labels["whole set"] if is_whole else _counted(lacking, labels))
    if withdrawn:
        remarks.append(f"{labels['take out']} {_counted(withdrawn, labels)}")
    return Notice(new.title, tuple(remarks), replace(new, pieces=lacking))


def _beyond(pieces: Sequence[Piece], others: Sequence[Piece]) -> Iterator[Piece]:
    """The copies that the others do not have. A piece counts by what it shows, whatever its row is called."""
    stock = Counter[str]()
    for piece in others:
        stock[piece.fingerprint] += piece.copies
    for piece in pieces:
        stock[piece.fingerprint] -= (taken := min(piece.copies, stock[piece.fingerprint]))
        if piece.copies > taken:
            yield replace(piece, copies=piece.copies - taken)


def _counted(pieces: Iterable[Piece], labels: Mapping[str, str]) -> str:
    """Two pieces may share a name, as the same marker does in two colours."""
    copies = Counter[str]()
    for piece in pieces:
        copies[piece.name] += piece.copies
    return listed([name if count == 1 else f"{name}\u00a0×{count}" for name, count in copies.items()], labels)
