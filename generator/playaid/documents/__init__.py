"""The kinds of document. Each is a folder here that gives its `KIND`, and is found by being here."""

from collections.abc import Iterator, Mapping
from functools import cache
from importlib import import_module
from pkgutil import iter_modules
from typing import Any

from playaid.base.diagnostics import Diagnostic
from playaid.documents.kind import Kind
from playaid.rules.evaluation import Evaluation
from playaid.rules.model import Document

AnyKind = Kind[Any, Any, Any]  # a document is only ever handed to its own kind


@cache
def kinds() -> Mapping[str, AnyKind]:
    folders = (import_module(f"{__name__}.{its.name}") for its in iter_modules(__path__) if its.ispkg)
    return {folder.KIND.name: folder.KIND for folder in folders}


def check_documents(edition: Evaluation) -> Iterator[Diagnostic]:
    for document in edition.rules.documents.values():
        yield from kind_of(document).check(edition, document)


def kind_of(document: Document) -> AnyKind:
    return kinds()[document.kind]
