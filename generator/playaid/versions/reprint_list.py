"""What the errata page says to print again."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence

from playaid.content.model import Part, Tag
from playaid.content.pieces import Piece, PieceSet
from playaid.versions.labels import Labels, listed, words
from playaid.versions.pairing import blocks_of
from playaid.versions.reprints import Reprint

REPRINT = "reprint.pdf"

_FEW = 3  # pieces, which are named even if they are the whole set


def reprint_parts(reprints: Sequence[Reprint], labels: Labels) -> Iterator[Part]:
    """Documents that read alike share a line."""
    alike: dict[tuple[str, tuple[str, ...]], list[Reprint]] = {}
    for reprint in reprints:
        alike.setdefault((reprint.new.fingerprint, tuple(_remarks(reprint, labels))), []).append(reprint)
    items = []
    for (_, remarks), group in alike.items():
        said = labels["colon"] + labels["semicolon"].join(remarks) if remarks else ""
        where = [Tag("br", ()), Tag("span", words(files), "byline")] if (files := _files(group, labels)) else []
        items.append(Tag("li", (Tag("p", (Tag("strong", words(_name(group[0], labels))), *words(said), *where)),)))
    yield from blocks_of([Tag("ul", tuple(items))]) if items else [Tag("p", words(labels["no reprint"]))]


def _name(reprint: Reprint, labels: Labels) -> str:
    if isinstance(reprint.new, PieceSet):
        return reprint.new.title
    document = reprint.document
    is_known_by_kind = document.kind in ("rulebook", "sheet")  # as its own cover or masthead has it
    return document.title or (labels[document.kind] if is_known_by_kind else document.id.replace("-", " ").capitalize())


def _remarks(reprint: Reprint, labels: Labels) -> Iterator[str]:
    if reprint.old is None:
        yield labels["new document"]
    elif reprint.document.kind == "workbook":
        yield labels["replace workbook"]
    elif reprint.pieces and (pieces := reprint.pieces.pieces):
        is_whole = len(pieces) > _FEW and reprint.pieces == reprint.new
        yield labels["whole set"] if is_whole else _counted(pieces, labels)
    if reprint.withdrawn:
        yield f"{labels['take out']} {_counted(reprint.withdrawn, labels)}"


def _counted(pieces: Iterable[Piece], labels: Labels) -> str:
    """Two pieces may share a name, as the same marker does in two colours."""
    copies = Counter[str]()
    for piece in pieces:
        copies[piece.name] += piece.copies
    return listed([name if count == 1 else f"{name}\u00a0×{count}" for name, count in copies.items()], labels)


def _files(group: Sequence[Reprint], labels: Labels) -> str:
    """With the new fingerprint, by which a player can tell whether a copy is the latest."""
    if pieces := group[0].pieces:
        return REPRINT if pieces.pieces else ""
    names = (f"{its.document.id}.{'xlsx' if its.document.kind == 'workbook' else 'pdf'}" for its in group)
    return f"{', '.join(names)} · {labels['fingerprint']} {group[0].new.fingerprint}"
