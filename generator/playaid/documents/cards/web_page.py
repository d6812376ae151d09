"""Cards as a page shows them: each one's picture, with its text beside it to read, search and copy."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace

from playaid.base.diagnostics import Findings
from playaid.base.spelling import slug
from playaid.content.model import Figure, Heading, Part, PrintedTable, RuleLink, Tag, Text
from playaid.content.pieces import Block, Piece, PieceSet, Side, Stat, words
from playaid.documents.kind import WebPage, mentions
from playaid.rules.model import Image

_DPI = 192  # twice a screen's, as most phones have


def cards_page(deck: PieceSet) -> WebPage | None:
    """None if no card says anything, as when its table waits for entries."""
    cards, title = replace(deck, pieces=tuple(its for its in deck.pieces if not its.is_blank)), deck.title
    if not cards.pieces:
        return None
    labels = cards.labels["site"]
    if not (cards.document.title or mentions(title, labels["cards"])):  # it is only its table's
        title = labels["cards"] + labels["colon"] + title
    return WebPage(title, _parts(cards), cards.stamp, lambda: _parts(cards, _pictures(cards)))


def _pictures(cards: PieceSet) -> list[Image]:
    """None at all of a set that is too large. Raises PlayaidError if a card's text does not fit on it."""
    from playaid.render.pieces.files import MAX_PICTURED, piece_pictures

    findings = Findings()
    drawn = [] if len(cards.pieces) > MAX_PICTURED else list(piece_pictures(cards, _DPI, findings))
    findings.stop_on_errors()
    return [Image(data, "image/png", *cards.size) for _, data in drawn]


def _parts(cards: PieceSet, pictures: Sequence[Image] = ()) -> tuple[Part, ...]:
    parts: list[Part] = []
    uses: Counter[str] = Counter()
    for at, card in enumerate(cards.pieces):
        uses[anchor := f"card-{slug(card.key)}"] += 1
        title = card.front.heading or words(card.name)
        parts.append(Heading(title, 1, anchor if uses[anchor] == 1 else f"{anchor}--{uses[anchor]}"))
        parts += [Tag("div", (Figure(pictures[at], (), is_inline=True),), "face")] if pictures else []
        parts.append(Tag("div", tuple(_says(card, cards.labels["site"])), "says"))
    return tuple(parts)


def _says(card: Piece, labels: Mapping[str, str]) -> Iterator[Part]:
    yield from _side(card.front, labels["colon"])
    if card.back and not card.back.is_ornamental:
        heading = card.back.heading
        yield Tag("p", (*words(labels["back"] + labels["colon"] * bool(heading)), *heading), "side")
        yield from _side(card.back, labels["colon"])
    if card.rule:
        named = card.rule.removeprefix(labels["rule"]).strip()
        yield Tag("p", (*words(card.rule.removesuffix(named)), RuleLink(Text(named, card.place), "")), "byline")
    if card.copies > 1:
        yield Tag("p", words(labels["copies"].replace("{count}", str(card.copies))), "byline")


def _side(side: Side, colon: str) -> Iterator[Part]:
    if side.category or side.corner:
        between = " · " if side.category and side.corner else ""
        yield Tag("p", (*side.category, *words(between), *side.corner), "byline")
    if side.size_and_cost:
        yield Tag("p", side.size_and_cost, "byline")
    if side.stats:
        yield Tag("ul", tuple(Tag("li", _stat(stat, " ")) for stat in side.stats), "stats")
    yield from (_block(its, colon) for its in (*side.body, *side.extras, *side.details))


def _block(its: Stat | Block, colon: str) -> Part:
    if isinstance(its, PrintedTable):
        return its
    return Tag("p", _stat(its, colon) if isinstance(its, Stat) else its)


def _stat(stat: Stat, between: str) -> tuple[Part, ...]:
    unit = f"\u00a0{stat.unit}" if stat.unit else ""
    return Tag("span", words(stat.label + between), "faint"), *stat.value, *words(unit)
