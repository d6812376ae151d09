"""A game's pages before they are HTML, and where their references lead."""

from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from functools import cached_property, partial
from itertools import count
from urllib.parse import quote

from playaid.base.diagnostics import Findings
from playaid.base.spelling import slug
from playaid.build.editions import Editions
from playaid.content.model import Heading, Part, RuleLink
from playaid.content.term_links import anchors_in
from playaid.documents import kind_of
from playaid.documents.kind import WebPage
from playaid.rules.evaluation import Evaluation
from playaid.rules.plain_results import plain_text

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

    @cached_property
    def anchors(self) -> list[str]:
        return [*(heading.anchor for heading in self.headings), *anchors_in(self.body)]


@dataclass(frozen=True)
class Links:
    """On paper, a reference to a rule in another document is only its number. Here it is a link."""

    base: str = ""  # from the page to the game's folder
    holders: Mapping[str, str] = field(default_factory=dict)  # each anchor's page; empty for this one
    anchors: Mapping[str, str] = field(default_factory=dict)  # by the label that a reference prints

    def to_rule(self, link: RuleLink) -> str:
        return self.to_anchor(link.anchor or self.anchors.get(link.label.text, ""))

    def to_anchor(self, anchor: str) -> str:
        return self.anchored(f"#{anchor}") if anchor in self.holders else ""

    def anchored(self, address: str) -> str:
        holder = self.holders.get(address[1:]) if address.startswith("#") else None
        return f"{self.base}{quote(holder)}{address}" if holder else address


def document_pages(editions: Editions, findings: Findings) -> Iterator[Page]:
    """A page for each document that can be read on a screen. The others are only downloads."""
    taken = {HOME, DOWNLOADS, CHANGES}
    for document in editions.main.rules.documents.values():
        with findings.catching(document.place):
            if not (own := kind_of(document).web_page(partial(editions.content_of, document, findings))):
                continue
            taken.add(name := free_name(slug(document.id) or document.kind, taken))
            edition, id_, is_book = editions.for_document(document), document.id, document.shown.is_book
            yield Page(**vars(own), name=name, kind=document.kind, edition=edition, document=id_, is_book=is_book)


def sections_of(parts: Iterable[Part]) -> Iterator[list[Part]]:
    section: list[Part] = []
    for part in parts:
        if isinstance(part, Heading) and section:
            yield section
            section = []
        section.append(part)
    yield from filter(None, [section])


def links_from(page: Page | None, edition: Evaluation, pages: Iterable[Page], base: str = "") -> Links:
    """A rule that several pages hold is sought in this one, then in the rulebooks with the nearest amendments."""

    def nearness(other: Page) -> tuple[int, ...]:
        wanted, held = set(edition.rules.applied), set(other.edition.rules.applied)
        return other is page, -len(wanted - held), -len(held - wanted), other.is_book

    nearest_last = sorted((its for its in reversed(list(pages)) if its.holds_rules), key=nearness)
    holders = {anchor: "" if its is page else its.name for its in nearest_last for anchor in its.anchors}
    labelled = [
        (rule.number or plain_text(edition, rule.section.title.pieces, None).strip(), id_)
        for id_, rule in edition.outline.by_id.items()
        if rule.section.title
    ]
    in_books = {rule.section.id for book in edition.outline.books.values() for rule in book}
    # A sheet's heading may repeat a rule's title. Where two rules of the books share a label, neither is guessed.
    uses = Counter(label for label, id_ in labelled if id_ in in_books)
    return Links(base, holders, {label: f"rule-{id_}" for label, id_ in reversed(labelled) if uses[label] <= 1})


def free_name(stem: str, taken: Collection[str]) -> str:
    names = (f"{stem}-{number}.html" if number > 1 else f"{stem}.html" for number in count(1))
    return next(name for name in names if name not in taken)
