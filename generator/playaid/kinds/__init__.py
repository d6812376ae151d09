"""The kinds of document. Each module here lists its own in `KINDS`, and is found by being here."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from functools import cache
from importlib import import_module
from pkgutil import iter_modules
from typing import Any, Protocol

from playaid.content.publications import WithOption
from playaid.diagnostics import Findings
from playaid.paper import Printing
from playaid.rules.evaluation import Evaluation
from playaid.rules.model import Document
from playaid.source.documents import DocumentReader

# What follows the document's id in each file's name: `.pdf`, or `/01-spears.png` for one in a folder of its own.
Files = Mapping[str, bytes]


class Content(Protocol):
    """All that a document says. It must pickle, since the build cache hashes it that way."""

    @property
    def fingerprint(self) -> str: ...


@dataclass(frozen=True, kw_only=True)
class Kind(DocumentReader):
    """`check` loads every kind, so `resolve` and `render` import their heavy libraries themselves."""

    resolve: Callable[[Evaluation, Document, WithOption, Findings], Content]
    render: Callable[[Any, Printing, Findings], Files]  # not to be used if the findings gain an error
    check: Callable[[Evaluation, Document], None] = lambda evaluation, document: None
    # Finds what `render` would refuse, without making the files: for a kind in which that is quick.
    proofread: Callable[[Any, Printing, Findings], None] | None = None
    names_its_folder: Callable[[Document], bool] = lambda document: False  # in its files
    has_guides: bool = False  # `--guides` suits it
    folds: bool = False  # `--booklet` suits it
    effort: int = 0  # slow kinds are started first, so that no core is left to finish one alone

    def printing(self, asked: Printing) -> Printing:
        return replace(asked, booklet=asked.booklet and self.folds, guides=asked.guides and self.has_guides)


@cache
def kinds() -> Mapping[str, Kind]:
    modules = (import_module(f"{__name__}.{module.name}") for module in iter_modules(__path__))
    return {kind.name: kind for module in modules for kind in module.KINDS}
