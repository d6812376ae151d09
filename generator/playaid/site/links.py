"""Where references lead. On paper, one to a rule in another document is only its number; here it is a link."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from urllib.parse import quote

from playaid.content.model import RuleLink
from playaid.rules.evaluation import Evaluation
from playaid.rules.quoting import plain_text
from playaid.site.pages import Page


@dataclass(frozen=True)
class Links:
    base: str = ""  # from the page to the game's folder
    holders: Mapping[str, str] = field(default_factory=dict)  # each anchor's page; empty for this one
    anchors: Mapping[str, str] = field(default_factory=dict)  # by the label that a reference prints

    def to_rule(self, link: RuleLink) -> str:
        anchor = link.anchor or self.anchors.get(link.label.text, "")
        return self.anchored(f"#{anchor}") if anchor in self.holders else ""

    def anchored(self, address: str) -> str:
        holder = self.holders.get(address[1:]) if address.startswith("#") else None
        return f"{self.base}{quote(holder)}{address}" if holder else address


def links_from(page: Page | None, edition: Evaluation, pages: Sequence[Page], base: str = "") -> Links:
    """A rule that several pages hold is sought in this one, then in the rulebooks with the same amendments."""
    nearest_last = sorted(
        (its for its in reversed(pages) if its.holds_rules),
        key=lambda its: (its is page, its.edition.rules.applied == edition.rules.applied, its.is_book),
    )
    holders = {heading.anchor: "" if its is page else its.name for its in nearest_last for heading in its.headings}
    labelled = [
        (rule.number or plain_text(edition, rule.section.title.pieces, None).strip(), id_)
        for id_, rule in edition.outline.by_id.items()
        if rule.section.title
    ]
    in_books = {rule.section.id for book in edition.outline.books.values() for rule in book}
    # A sheet's heading may repeat a rule's title. Where two rules of the books share a label, neither is guessed.
    uses = Counter(label for label, id_ in labelled if id_ in in_books)
    return Links(base, holders, {label: f"rule-{id_}" for label, id_ in reversed(labelled) if uses[label] <= 1})
