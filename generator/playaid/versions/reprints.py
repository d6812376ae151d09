"""The documents whose content has changed."""

from collections.abc import Mapping
from dataclasses import dataclass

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


def contents_of(editions: Editions, findings: Findings) -> Contents:
    contents = {}
    for id_, document in editions.main.rules.documents.items():
        with findings.catching(document.place):
            own = editions.for_document(document).rules.documents.get(id_, document)
            contents[id_] = own, editions.content_of(document, findings)
    return contents


def reprints_between(old: Contents, new: Contents) -> list[Reprint]:
    pairs = (Reprint(document, old[id_][1] if id_ in old else None, its) for id_, (document, its) in new.items())
    return [its for its in pairs if not its.old or its.old.fingerprint != its.new.fingerprint]
