"""The documents whose content has changed."""

from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace

from playaid.content.pieces import Piece, PieceSet
from playaid.diagnostics import Findings
from playaid.editions import Editions
from playaid.kinds import Content
from playaid.rules.model import Document

Contents = Mapping[str, tuple[Document, Content]]


@dataclass(frozen=True)
class Reprint:
    document: Document
    old: Content | None  # None for a new document
    new: Content
    pieces: PieceSet | None = None  # of cards or counters, those that players do not have
    withdrawn: tuple[Piece, ...] = ()  # those that go, and that none replaces


def contents_of(editions: Editions, findings: Findings) -> Contents:
    contents = {}
    for id_, document in editions.main.rules.documents.items():
        with findings.catching(document.place):
            own = editions.for_document(document).rules.documents.get(id_, document)
            contents[id_] = own, editions.content_of(document, findings)
    return contents


def reprints_between(old: Contents, new: Contents, new_keys: Callable[[str], Mapping[str, str]]) -> list[Reprint]:
    """`new_keys` gives, for a document's id, the new key of each piece whose row is renamed."""
    reprints = []
    for id_, (document, content) in new.items():
        reprint = Reprint(document, old[id_][1] if id_ in old else None, content)
        if reprint.old and reprint.old.fingerprint == content.fingerprint:
            continue
        if isinstance(content, PieceSet):
            had = reprint.old.pieces if isinstance(reprint.old, PieceSet) else ()
            lacking = tuple(_beyond(content.pieces, had))
            renewed = {piece.key for piece in lacking}
            keys, spare = new_keys(id_) if had else {}, _beyond(had, content.pieces)
            withdrawn = tuple(its for its in spare if keys.get(its.key, its.key) not in renewed)
            if not (lacking or withdrawn):
                continue  # once they are cut out, their order is nothing
            reprint = replace(reprint, pieces=replace(content, pieces=lacking), withdrawn=withdrawn)
        reprints.append(reprint)
    return reprints


def _beyond(pieces: Sequence[Piece], others: Sequence[Piece]) -> Iterator[Piece]:
    """The copies that the others do not have. A piece counts by what it shows, whatever its row is called."""
    stock = Counter[str]()
    for piece in others:
        stock[piece.fingerprint] += piece.copies
    for piece in pieces:
        stock[piece.fingerprint] -= (taken := min(piece.copies, stock[piece.fingerprint]))
        if piece.copies > taken:
            yield replace(piece, copies=piece.copies - taken)
