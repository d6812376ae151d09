"""The documents whose content has changed."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, replace
from functools import partial

from playaid.diagnostics import Findings
from playaid.documents import kind_of
from playaid.documents.kind import Content, Notice
from playaid.editions import Editions
from playaid.rules.model import Document

Contents = Mapping[str, tuple[Document, Content]]


@dataclass(frozen=True)
class Reprint:
    document: Document
    old: Content | None  # None for a new document
    new: Content
    notice: Notice


def contents_of(editions: Editions, findings: Findings) -> Contents:
    contents = {}
    for id_, document in editions.main.rules.documents.items():
        with findings.catching(document.place):
            own = editions.for_document(document).rules.documents.get(id_, document)
            contents[id_] = own, editions.content_of(document, findings)
    return contents


def reprints_between(
    old: Contents, new: Contents, labels: Mapping[str, str], new_keys: Callable[[str, str], Mapping[str, str]]
) -> Iterator[Reprint]:
    """`new_keys` gives, for a document's id and a table, the new key of each row that is renamed."""
    for id_, (document, content) in new.items():
        had = old[id_][1] if id_ in old else None
        if had and had.fingerprint == content.fingerprint:
            continue
        if notice := kind_of(document).notice(document, had, content, labels, partial(new_keys, id_)):
            yield Reprint(document, had, content, notice if had else replace(notice, remarks=(labels["new document"],)))
