"""One game in one language: all that its pages say."""

from collections.abc import Sequence
from dataclasses import dataclass

from playaid.content.lines import Lines
from playaid.content.model import Part, Stamp, plain
from playaid.content.publications import stamp_of
from playaid.diagnostics import Findings
from playaid.editions import Editions
from playaid.rules.evaluation import Evaluation
from playaid.rules.model import About, Image
from playaid.rules.prose import Picture
from playaid.content.site_labels import site_labels
from playaid.site.history import has_history, history
from playaid.site.pages import CHANGES, Page, document_pages


@dataclass(frozen=True)
class Listed:
    """A document, as the list of downloads names it."""

    id: str
    title: str
    description: tuple[Part, ...]


@dataclass(frozen=True)
class Game:
    edition: Evaluation
    stamp: Stamp
    authors: str
    description: tuple[Part, ...]
    picture: Image | None
    documents: Sequence[Listed]
    pages: Sequence[Page]

    @property
    def about(self) -> About:
        return self.edition.rules.about

    @property
    def text(self) -> str:
        """For the choice of letters in the fonts."""
        titles = (its.title + plain(its.description) for its in self.documents)
        own = (self.about.title, self.about.subtitle, self.authors, plain(self.description), *vars(self.stamp).values())
        return "".join((*own, *titles, *(plain(page.body) for page in self.pages)))


def read_game(editions: Editions, findings: Findings) -> Game:
    """Check first: this expects no errors."""
    edition, about = editions.main, editions.main.rules.about
    lines, labels = Lines(edition, ()), site_labels(about.language)
    documents = []
    for document in edition.rules.documents.values():
        its = editions.for_document(document)
        document = its.rules.documents.get(document.id, document)
        title = document.title or labels.get(document.kind, document.id)
        with findings.catching(document.place):
            documents.append(Listed(document.id, title, Lines(its, ()).prose(document.description)))
    pictures = (piece for piece in (about.cover.pieces if about.cover else ()) if isinstance(piece, Picture))
    pages = list(document_pages(editions, findings))
    if has_history(editions):
        pages.append(Page(CHANGES, labels["changes"], "changes", edition, lambda: history(editions)))
    return Game(
        edition,
        stamp_of(lines, ""),
        edition.writer.list(about.authors) if about.authors else "",
        lines.prose(about.description),
        next((edition.rules.images.get(picture.path) for picture in pictures), None),
        documents,
        pages,
    )
