"""What the errata page says to print again."""

from collections.abc import Iterator, Sequence

from playaid.content.model import Part, Tag
from playaid.documents import kind_of
from playaid.versions.labels import Labels, words
from playaid.versions.pairing import blocks_of
from playaid.versions.reprints import Reprint

REPRINT = "reprint.pdf"


def reprint_parts(reprints: Sequence[Reprint], labels: Labels) -> Iterator[Part]:
    """Documents that read alike share a line."""
    alike: dict[tuple[str, tuple[str, ...]], list[Reprint]] = {}
    for reprint in reprints:
        alike.setdefault((reprint.new.fingerprint, reprint.notice.remarks), []).append(reprint)
    items = []
    for (_, remarks), group in alike.items():
        said = labels["colon"] + labels["semicolon"].join(remarks) if remarks else ""
        where = [Tag("br", ()), Tag("span", words(files), "byline")] if (files := _files(group, labels)) else []
        items.append(Tag("li", (Tag("p", (Tag("strong", words(group[0].notice.name)), *words(said), *where)),)))
    yield from blocks_of([Tag("ul", tuple(items))]) if items else [Tag("p", words(labels["no reprint"]))]


def _files(group: Sequence[Reprint], labels: Labels) -> str:
    """With the new fingerprint, by which a player can tell whether a copy is the latest."""
    if pieces := group[0].notice.pieces:
        return REPRINT if pieces.pieces else ""
    names = (its.document.id + kind_of(its.document).suffix for its in group)
    return f"{', '.join(names)} · {labels['fingerprint']} {group[0].new.fingerprint}"
