"""Footnotes get their numbers last, so that a new one changes nothing else that a rule says."""

from collections.abc import Iterable
from dataclasses import replace
from itertools import count
from typing import TypeGuard

from playaid.base.diagnostics import Place
from playaid.content.fingerprints import digest
from playaid.content.model import Heading, Part, Tag, Text, parts_in, rewritten, texts_of


def is_note(part: Part) -> TypeGuard[Tag]:
    return isinstance(part, Tag) and part.name == "footnote"


def without_notes(parts: Iterable[Part]) -> tuple[Part, ...]:
    """For a heading that is quoted elsewhere: in the contents, a bookmark or a running head."""
    return rewritten(parts, lambda part: [] if is_note(part) else [part])


def with_notes_in_brackets(parts: Iterable[Part]) -> tuple[Part, ...]:
    """For where there is no foot of a page, as on a card."""

    def bracketed(part: Part) -> list[Part]:
        if not is_note(part):
            return [part]
        place = next((its.place for its in texts_of(part.children)), Place("."))
        return [Text(" ", place), Tag("small", (Text("[", place), *part.children, Text("]", place)))]

    return rewritten(parts, bracketed)


def with_numbered_notes(body: Iterable[Part]) -> tuple[Part, ...]:
    """Each note has its number as `start`. One that a rule cites again keeps its number, and is left empty."""
    numbers, in_this_rule = count(1), dict[str, int]()

    def numbered(part: Part) -> list[Part]:
        if not is_note(part):
            return [part]
        if (said := digest(part.children)) in in_this_rule:
            return [replace(part, children=(), start=in_this_rule[said])]
        in_this_rule[said] = next(numbers)
        return [replace(part, start=in_this_rule[said])]

    parts: list[Part] = []
    for part in body:
        if isinstance(part, Heading):
            in_this_rule.clear()
        parts += rewritten([part], numbered) if any(map(is_note, parts_in([part]))) else [part]
    return tuple(parts)
