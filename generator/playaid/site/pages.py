"""A game's pages, before they are HTML."""

from collections.abc import Callable, Collection, Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import count

from playaid.content.model import Heading, Part, PrintedTable, Publication, Stamp
from playaid.content.pieces import PieceSet
from playaid.diagnostics import Findings
from playaid.editions import Editions
from playaid.rules.evaluation import Evaluation
from playaid.rules.model import Document
from playaid.site.cards import card_parts, card_pictures
from playaid.spelling import fold, slug

HOME, DOWNLOADS, CHANGES = "index.html", "downloads.html", "changes.html"


@dataclass(frozen=True)
class Page:
    """Its body is worked out when first read, so that a preview does only the page that is open."""

    name: str
    title: str
    kind: str  # its document's, or `changes`
    edition: Evaluation
    read: Callable[[], tuple[Part, ...]]
    searched: tuple[Part, ...] = ()  # what the search finds it by
    document: str = ""
    stamp: Stamp | None = None

    @cached_property
    def body(self) -> tuple[Part, ...]:
        return self.read()

    @property
    def headings(self) -> list[Heading]:
        return [part for part in self.body if isinstance(part, Heading)]

    @property
    def is_form(self) -> bool:
        """A sheet that is mostly lines to fill in by hand."""
        tables = [part for part in self.searched if isinstance(part, PrintedTable)]
        return self.kind == "sheet" and sum(its.blank_lines - len(its.lines) for its in tables) > 0


def document_pages(editions: Editions, findings: Findings) -> Iterator[Page]:
    """A page for each document that can be read on a screen. The others are only downloads."""
    taken = {HOME, DOWNLOADS, CHANGES}
    for document in editions.main.rules.documents.values():
        if document.kind not in ("rulebook", "sheet", "cards"):
            continue
        with findings.catching(document.place):
            content, edition = editions.content_of(document, findings), editions.for_document(document)
            taken.add(name := _free_name(document, taken))
            if isinstance(content, Publication):
                yield _prose_page(name, content, edition)
            elif isinstance(content, PieceSet):
                yield _cards_page(name, content, edition)


def _prose_page(name: str, publication: Publication, edition: Evaluation) -> Page:
    document, title = publication.document, publication.cover.document.text
    return Page(
        name, title, document.kind, edition, lambda: publication.body, publication.body, document.id, publication.stamp
    )


def _cards_page(name: str, cards: PieceSet, edition: Evaluation) -> Page:
    cards = replace(cards, pieces=tuple(its for its in cards.pieces if not its.is_blank))

    def pictured() -> tuple[Part, ...]:
        return card_parts(cards, card_pictures(cards))

    labels = cards.labels["site"]
    title = cards.title
    if not (cards.document.title or mentions(title, labels["cards"])):  # it is only its table's
        title = labels["cards"] + labels["colon"] + title
    return Page(name, title, "cards", edition, pictured, card_parts(cards), cards.document.id, cards.stamp)


def mentions(title: str, kind: str) -> bool:
    return fold(kind).removesuffix("s") in fold(title)


def _free_name(document: Document, taken: Collection[str]) -> str:
    stem = slug(document.id) or document.kind
    names = (f"{stem}-{number}.html" if number > 1 else f"{stem}.html" for number in count(1))
    return next(name for name in names if name not in taken)
