"""The documents that a rule set asks for."""

import re
from collections.abc import Callable, Collection, Hashable, Mapping
from dataclasses import dataclass, replace
from typing import Any

from playaid.diagnostics import Findings
from playaid.rules.evaluation import Evaluation
from playaid.rules.model import Document, Name
from playaid.rules.prose import Picture
from playaid.source.raw import Pairs, Text
from playaid.source.schema import DocumentSpec, validate
from playaid.spelling import did_you_mean, fold, identifier

_RESERVED_ON_WINDOWS = re.compile(r"(?i)(con|prn|aux|nul|com\d|lpt\d)(\..*)?")


@dataclass(frozen=True, kw_only=True)
class DocumentReader:
    """How one kind of document is read. `read` is given its settings as `spec` types them, and the prose files."""

    name: str
    spec: type[DocumentSpec]
    read: Callable[[Document, Any, Collection[str], Findings], Document]
    pictures: Callable[[Evaluation, Document], Mapping[Hashable, Picture]] = lambda *_: {}  # beside those in prose


Readers = Mapping[str, DocumentReader]


def read_documents(
    definitions: Pairs, files: Collection[str], readers: Readers, findings: Findings
) -> dict[str, Document]:
    if not definitions:
        book = Document("rulebook", "rulebook", definitions.place, files=tuple(files), shows_every_table=True)
        return {book.id: book}
    documents: dict[str, Document] = {}
    for id_, definition in definitions.definitions():
        is_file_name = re.fullmatch(r"\w[\w .-]{0,80}", id_) and not _RESERVED_ON_WINDOWS.fullmatch(id_)
        if not is_file_name or fold(id_) in map(fold, documents):
            hint = "Use letters, digits and hyphens, and a name that no other document has."
            findings.error("schema", definition.place, f"`{id_}` cannot be the name of a document's file.", hint)
        elif document := _document(id_, definition, files, readers, findings):
            documents[id_] = document
    named = {name for document in documents.values() for name in document.files}
    rest = tuple(name for name in files if name not in named)
    return {
        id_: replace(document, files=rest) if document.shows_every_table and document.kind == "rulebook" else document
        for id_, document in documents.items()
    }


def _document(
    id_: str, definition: Pairs, files: Collection[str], readers: Readers, findings: Findings
) -> Document | None:
    kind = fold(str(definition.get("kind", "")))
    if kind not in readers:
        message = f"`{kind}` is not a kind of document." if kind else f"The document `{id_}` needs a `kind`."
        findings.error("schema", definition.place_of("kind"), message, did_you_mean(kind, readers))
        return None
    spec = validate(readers[kind].spec, definition, f"a {kind}" if kind[-1] != "s" else kind, findings)
    if spec is None:
        return None
    chosen = tuple(map(str, spec.amendments))
    document = Document(id_, kind, definition.place, str(spec.title or ""), amendments=chosen, paper=spec.paper)
    return readers[kind].read(document, spec, files, findings)


def name_from(text: Text) -> Name:
    return Name(identifier(text), text.place)
