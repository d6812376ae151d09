"""One game in one language: all that its pages say."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import partial

from playaid.base.diagnostics import Findings
from playaid.build.editions import Editions
from playaid.content.lines import Lines
from playaid.content.model import Figure, Heading, Part, Stamp, Tag, parts_in, plain
from playaid.content.publications import cover_picture, stamp_of
from playaid.documents import kind_of
from playaid.documents.kind import mentions
from playaid.rules.evaluation import Evaluation
from playaid.rules.model import About, Image
from playaid.site.campaign import Campaign, read_campaign
from playaid.site.history import has_history, history
from playaid.site.pages import CHANGES, DOWNLOADS, HOME, Page, document_pages, free_name
from playaid.site.tools import tools_of
from playaid.site.tools.tool import Tool


@dataclass(frozen=True)
class ListedDocument:
    """A document, as the list of downloads names it."""

    title: str
    note: str  # what it is, if its title does not say: cards, counters, a poster
    description: tuple[Part, ...]


@dataclass(frozen=True)
class Game:
    edition: Evaluation
    stamp: Stamp
    authors: str
    description: tuple[Part, ...]
    picture: Image | None
    documents: Mapping[str, ListedDocument]  # by id
    pages: Mapping[str, Page]  # by name
    folder: str  # the rule set's, which is the same in every language
    tools: Mapping[str, Tool]  # by name
    campaign: Campaign | None = None  # its pages are among the others

    @property
    def list_of_tools(self) -> str:
        """The name of its page, if there are any."""
        return free_name("tools", self.pages) if self.tools else ""

    @property
    def page_names(self) -> list[str]:
        return [*self.pages, *filter(None, [self.list_of_tools]), *self.tools]

    @property
    def in_menu(self) -> list[str]:
        """A campaign comes first, and leads to its own other pages."""
        first, others = ([self.campaign.front], self.campaign.leaves) if self.campaign else ([], ())
        left_out = {*self.tools, *(its.name for its in (*first, *others))}
        return [*(its.name for its in first), *(name for name in self.page_names if name not in left_out)]

    @property
    def about(self) -> About:
        return self.edition.rules.about

    @property
    def text(self) -> str:
        """For the choice of letters in the fonts. It works out every page, and so raises PlayaidError if one fails."""
        titles = (its.title + plain(its.description) for its in self.documents.values())
        own = (self.about.title, self.about.subtitle, self.authors, plain(self.description), *vars(self.stamp).values())
        parts = [part for page in self.pages.values() for part in page.body]
        drawings = (its.image for its in parts if isinstance(its, Figure) and its.image)
        drawn = (its.data.decode(errors="ignore") for its in drawings if its.media_type == "image/svg+xml")
        numbers = (its.number for its in parts if isinstance(its, Heading))
        labels = (its for group in ("site", "tools") for its in self.about.labels[group].values())
        return "".join((*own, *titles, plain(parts), *drawn, *numbers, *labels))

    @property
    def has_small_capitals(self) -> bool:
        parts = parts_in([*self.description, *(part for page in self.pages.values() for part in page.body)])
        return any(isinstance(part, Tag) and part.name == "sc" for part in parts)


def read_game(editions: Editions, findings: Findings) -> Game:
    """Check first: this expects no errors. Only the documents and the campaign tell of any entries."""
    blank = editions.without_entries
    edition, about = blank.main, blank.main.rules.about
    lines, labels = Lines(editions.main, ()), about.labels["site"]
    pages = [
        replace(page, edition=blank.for_document(editions.main.rules.documents[page.document]))
        for page in document_pages(editions, findings)
    ]
    documents = dict(_listed(editions, pages, findings))
    pages = [replace(page, title=documents[page.document].title) for page in pages]
    campaign = None
    if editions.fill:
        reports = [page for page in pages if _is_report(page, blank)]
        campaign = read_campaign(editions, reports, {HOME, DOWNLOADS, CHANGES, *(its.name for its in pages)})
        pages += [campaign.front, *campaign.leaves]
    if has_history(blank):
        changes = partial(history, blank, tuple(pages))
        pages.append(Page(labels["changes"], (), in_full=changes, name=CHANGES, kind="changes", edition=edition))
    return Game(
        edition,
        stamp_of(lines, ""),
        edition.writer.list(about.authors) if about.authors else "",
        lines.prose(about.description),
        cover_picture(edition.rules),
        documents,
        {page.name: page for page in pages},
        editions.location.name,
        tools_of(blank),
        campaign,
    )


def _is_report(page: Page, blank: Editions) -> bool:
    """Whether it is a sheet that the entries have filled in."""
    if page.is_book or not page.holds_rules or not page.stamp:
        return False
    document = blank.main.rules.documents[page.document]
    with (unfilled := Findings()).catching(document.place):
        return page.stamp.fingerprint != blank.content_of(document, unfilled).fingerprint
    return True


def _listed(editions: Editions, pages: Sequence[Page], findings: Findings) -> Iterator[tuple[str, ListedDocument]]:
    """A title that an earlier document has taken is followed by the id."""
    labels, taken = editions.main.rules.about.labels["site"], set[str]()
    of_pages = {page.document: page.title for page in pages}
    for document in editions.main.rules.documents.values():
        edition = editions.for_document(document)
        document, description = edition.rules.documents.get(document.id, document), tuple[Part, ...]()
        title = of_pages.get(document.id) or document.title or labels.get(document.kind, document.id)
        with findings.catching(document.place):
            description = Lines(edition, ()).prose(document.description)
        kind = labels.get(document.kind, "") if kind_of(document).is_named_on_site else ""
        note = "" if mentions(title, kind) else kind.lower()
        yield document.id, ListedDocument(f"{title} ({document.id})" if title in taken else title, note, description)
        taken.add(title)
