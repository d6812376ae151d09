"""A game's pages, before they are HTML."""

from collections.abc import Collection, Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import count

from playaid.content.model import Heading, Part
from playaid.diagnostics import Findings
from playaid.documents import kind_of
from playaid.documents.kind import WebPage
from playaid.editions import Editions
from playaid.rules.evaluation import Evaluation
from playaid.rules.model import Document
from playaid.spelling import slug

HOME, DOWNLOADS, CHANGES = "index.html", "downloads.html", "changes.html"


@dataclass(frozen=True, kw_only=True)
class Page(WebPage):
    """Its body is worked out when first read, so that a preview does only the page that is open."""

    name: str
    kind: str  # its document's, or `changes`: for stylesheets
    edition: Evaluation
    document: str = ""
    is_book: bool = False

    @cached_property
    def body(self) -> tuple[Part, ...]:
        return self.in_full() if self.in_full else self.parts

    @property
    def headings(self) -> list[Heading]:
        return [part for part in self.body if isinstance(part, Heading)]


def document_pages(editions: Editions, findings: Findings) -> Iterator[Page]:
    """A page for each document that can be read on a screen. The others are only downloads."""
    taken = {HOME, DOWNLOADS, CHANGES}
    for document in (its for its in editions.main.rules.documents.values() if kind_of(its).has_web_page):
        with findings.catching(document.place):
            own = kind_of(document).web_page(editions.content_of(document, findings))
            taken.add(name := _free_name(document, taken))
            edition, is_book = editions.for_document(document), document.shown.is_book
            yield Page(
                **vars(own), name=name, kind=document.kind, edition=edition, document=document.id, is_book=is_book
            )


def _free_name(document: Document, taken: Collection[str]) -> str:
    stem = slug(document.id) or document.kind
    names = (f"{stem}-{number}.html" if number > 1 else f"{stem}.html" for number in count(1))
    return next(name for name in names if name not in taken)
