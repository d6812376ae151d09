"""The glossary, the abbreviations and the index, from the tables that declare `terms`."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

from playaid.base.spelling import fold, natural_order
from playaid.content.footnotes import without_notes
from playaid.content.lines import Lines
from playaid.content.model import Column, Line, Part, PrintedTable, Tag, plain, texts_of
from playaid.content.terms import Term, stems
from playaid.rules.outline import Rule

# A term that is in more rules than this is listed only where a title names it, and where it comes first.
_MAX_MENTIONS = 8


def glossary(lines: Lines, terms: Sequence[Term]) -> Iterator[Part]:
    for term in terms:
        if term.definition:
            short = f" ({term.abbreviation})" if term.abbreviation else ""
            name = Tag("span", lines.typed(term.name + short, term.place), "term")
            words = (name, *lines.typed(lines.labels["colon"], term.place), *term.definition)
            yield Tag("p", words, "definition", anchor=term.anchor)


def abbreviations(lines: Lines, terms: Sequence[Term]) -> Iterator[Part]:
    short = {(term.abbreviation, term.name): term.place for term in terms if term.abbreviation}
    printed = tuple(
        Line(((Tag("strong", lines.typed(abbreviation, place)),), lines.typed(name, place)))
        for (abbreviation, name), place in sorted(short.items(), key=lambda item: natural_order(item[0][0]))
    )
    if printed:
        yield PrintedTable((), (Column(()), Column(())), printed, wide=False)


def index(lines: Lines, terms: Sequence[Term], sections: Sequence[tuple[Rule, list[Part]]]) -> Iterator[Part]:
    """Each term with the rules that mention it; without terms, each rule's title."""
    titled = [(rule, parts) for rule, parts in sections if rule.section.title]
    terms = terms or sorted(
        (Term(plain(without_notes(parts[:1])), rule.section.place) for rule, parts in titled),
        key=lambda term: natural_order(term.name),
    )
    titles = _Concordance([without_notes(parts[:1]) for _, parts in titled])
    bodies = _Concordance([parts for _, parts in titled])
    entries = []
    for term in {fold(term.name): term for term in terms}.values():
        main, mentions = titles.find(term), sorted(bodies.find(term))
        kept = [at for at in mentions if at in main or len(mentions) <= _MAX_MENTIONS or at in mentions[:3]]
        parts = [*lines.typed(term.name, term.place)]
        for at in kept:
            link = lines.link(titled[at][0].section.id, term.place)
            if fold(link.label.text) == fold(term.name):  # a rule without a number, whose title would only repeat it
                parts[0] = Tag("strong", (replace(link, page="comma"),))
            else:
                parts += [*lines.typed(", ", term.place), Tag("strong", (link,)) if at in main else link]
        entries += [Tag("p", tuple(parts), "index-entry")] if kept else []
    if entries:
        yield Tag("p", lines.typed(lines.labels["index intro"], terms[0].place), "byline")
        yield from entries


class _Concordance:
    """The passages in which each word stands, so that a long book is not searched once for every term."""

    def __init__(self, passages: Sequence[Sequence[Part]]) -> None:
        texts = [" ".join(text.text for text in texts_of(parts)) for parts in passages]
        self._stemmed = [f" {' '.join(stems(text))} " for text in texts]
        self._texts = texts
        self._holders: dict[str, set[int]] = {}
        for at, stemmed in enumerate(self._stemmed):
            for stem in stemmed.split():
                self._holders.setdefault(stem, set()).add(at)

    def find(self, term: Term) -> set[int]:
        found = {at for spelling in (re.split(r"\s\(", term.name)[0], *term.also) for at in self._holding(spelling)}
        # An abbreviation keeps its case: `Or` and `El` are also ordinary words.
        exact = re.compile(rf"(?<![^\W\d]){re.escape(term.abbreviation)}(?![^\W\d])")
        short = term.abbreviation if len(term.abbreviation) > 1 else ""  # one letter may be anything
        return found | {at for at in self._holding(short) if exact.search(self._texts[at])}

    def _holding(self, phrase: str) -> Iterator[int]:
        if words := stems(phrase):
            wanted = f" {' '.join(words)} "
            rarest = min((self._holders.get(stem, set()) for stem in words), key=len)
            yield from (at for at in rarest if wanted in self._stemmed[at])
