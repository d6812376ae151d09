"""Links from the words of a rule to the glossary. Like page numbers they follow from the rest, so they come last."""

import re
from collections.abc import Container, Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import pairwise

from playaid.content.model import Heading, Line, Part, PrintedTable, Spelling, Tag, Text, parts_in, texts_of
from playaid.content.terms import stems

_WORD = re.compile(r"[^\W\d]+|\d+")
_WITHIN_A_TERM = re.compile(r"[\s'’(/-]*")
_RATING = re.compile(r"\s?\([^()]{1,12}\)|[\s-]\d+\+?(?!\w|[.,]\d)")
_UNLINKED = ("a", "code", "pre", "header", "del")
_UNLINKED_ROLES = ("term", "origin", "profile-head", "profile-group", "index-entry", "credit")
_UNLINKED_ANNEXES = ("annex-abbreviations", "annex-amendments", "annex-index")


def anchors_in(parts: Iterable[Part]) -> list[str]:
    """Those of the terms that the parts define."""
    return [part.anchor for part in parts_in(parts) if isinstance(part, Tag) and part.anchor]


def with_terms_linked(body: Sequence[Part], spellings: Iterable[Spelling], anchors: Container[str]) -> Sequence[Part]:
    """A term links once in each rule, profile, definition or row, and never in a rule whose title names it."""
    if not (reachable := [its for its in spellings if its.anchor in anchors]):
        return body
    linker, linked, seen, is_skipped = _Linker(reachable), list[Part](), set[str](), False
    for part in body:
        if isinstance(part, Heading):
            seen = {its.anchor for text in texts_of([part]) for _, _, its in linker.found_in(text.text)}
            is_skipped = part.anchor in _UNLINKED_ANNEXES
        linked += [part] if is_skipped else linker.linked([part], seen)
    return linked


class _Linker:
    def __init__(self, spellings: Iterable[Spelling]) -> None:
        self._by_first: dict[str, list[tuple[list[str], Spelling]]] = {}
        for words, spelling in sorted(((stems(its.words), its) for its in spellings), key=lambda its: -len(its[0])):
            if words:
                self._by_first.setdefault(words[0], []).append((words, spelling))
        self._stems: dict[str, str] = {}

    def linked(self, parts: Iterable[Part], seen: set[str], *, only_keywords: bool = False) -> tuple[Part, ...]:
        """`seen` gains the terms that it links. Among figures, an everyday word of the glossary is only clutter."""
        return tuple(its for part in parts for its in self._part(part, seen, only_keywords))

    def found_in(self, text: str) -> Iterator[tuple[int, int, Spelling]]:
        """Where each term starts and ends, with its rating. Of two that start together, the longer."""
        words, end = list(_WORD.finditer(text)), 0
        stemmed = [self._stem(its[0]) for its in words]
        for at, first in enumerate(words):
            for wanted, spelling in self._by_first.get(stemmed[at], ()) if first.start() >= end else ():
                if stemmed[at : at + len(wanted)] == wanted and _spells(words[at : at + len(wanted)], spelling):
                    end = words[at + len(wanted) - 1].end()
                    end += "(" in text[first.start() : end] and text.startswith(")", end)
                    end = rating.end() if spelling.is_rated and (rating := _RATING.match(text, end)) else end
                    yield first.start(), end, spelling
                    break

    def _stem(self, word: str) -> str:
        if word not in self._stems:
            self._stems[word] = "".join(stems(word))
        return self._stems[word]

    def _part(self, part: Part, seen: set[str], only_keywords: bool) -> Iterator[Part]:
        match part:
            case Text():
                yield from self._text(part, seen, only_keywords)
            case PrintedTable():
                yield replace(part, lines=tuple(map(self._line, part.lines)))
            case Tag() if part.name not in _UNLINKED and part.role not in _UNLINKED_ROLES:
                seen = {part.anchor} if part.is_profile or part.anchor else seen
                children = self.linked(part.children, seen, only_keywords=only_keywords or part.is_profile)
                yield replace(part, children=children)
            case _:
                yield part

    def _line(self, line: Line) -> Line:
        """Its first cell is its name."""
        seen, names = set[str](), 0 if line.is_remark else 1
        others = (self.linked(cell, seen, only_keywords=True) for cell in line.cells[names:])
        return replace(line, cells=(*line.cells[:names], *others))

    def _text(self, text: Text, seen: set[str], only_keywords: bool) -> Iterator[Part]:
        done = 0
        for start, end, spelling in self.found_in(text.text):
            if spelling.anchor not in seen and (spelling.is_keyword or not only_keywords):
                seen.add(spelling.anchor)
                yield from [replace(text, text=text.text[done:start])] if start > done else []
                yield Tag("a", (replace(text, text=text.text[start:end]),), "keyword", f"#{spelling.anchor}")
                done = end
        if not done or done < len(text.text):
            yield replace(text, text=text.text[done:])


def _spells(words: Sequence[re.Match[str]], spelling: Spelling) -> bool:
    """A keyword keeps its capital: `Fly` and `Reload` are also ordinary words. An abbreviation keeps all of them."""
    text, start = words[0].string, words[0].start()
    if spelling.words.isupper() and not text.startswith(spelling.words, start):
        return False
    if spelling.is_keyword and spelling.words[0].isupper() and not text[start].isupper():
        return False
    return all(_WITHIN_A_TERM.fullmatch(text, its.end(), after.start()) for its, after in pairwise(words))
