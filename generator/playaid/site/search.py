"""The search index: a script, because a page opened from a folder may not fetch."""

import json
from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby
from urllib.parse import quote

from playaid.content.footnotes import is_note, without_notes
from playaid.content.model import Figure, Heading, Part, PrintedTable, Tag, parts_in, plain
from playaid.render.html.writer import on_one_line
from playaid.site.pages import Page, sections_of

_INLINE = {"a", "b", "code", "del", "em", "i", "mark", "s", "sc", "small", "span", "strong", "sub", "sup", "u"}


def search_index(pages: Iterable[Page]) -> bytes:
    """A section that reads the same in two rulebooks is found once, in the first."""
    entries: dict[tuple[str, ...], list[str]] = {}
    for page in pages:
        for anchor, number, title, text in _sections(page):
            address = quote(page.name) + (f"#{anchor}" if anchor else "")
            entries.setdefault((anchor, number, title, text), [address, page.title, number, title, text])
    # In ASCII, it reads the same whatever encoding the host claims.
    listed = json.dumps(list(entries.values()), separators=(",", ":")).replace("<", "\\u003c")
    return f"window.playaidIndex={listed};\n".encode()


def _sections(page: Page) -> Iterator[tuple[str, str, str, str]]:
    for first, *rest in sections_of(page.parts):
        if not isinstance(first, Heading):
            yield "", "", page.title, _searchable([first, *rest])
        elif first.anchor != "annex-index":  # it would match every term, and say nothing of it
            yield first.anchor, first.number, on_one_line(first.children), _searchable([*rest, *_notes([first])])


def _searchable(parts: Sequence[Part]) -> str:
    """A line for each paragraph or row, for a result to quote. Notes go last, so that none cuts a sentence in two."""
    ordered = [*without_notes(parts), *notes] if (notes := _notes(parts)) else parts
    lines = (" ".join(line.split()) for line in "".join(_spaced(ordered)).split("\n"))
    return "\n".join(filter(None, lines))


def _notes(parts: Iterable[Part]) -> list[Part]:
    return list(filter(is_note, parts_in(parts)))


def _spaced(parts: Iterable[Part]) -> Iterator[str]:
    for part in parts:
        match part:
            case Tag():
                gap = "" if part.name in _INLINE else "\n"
                yield from (gap, *_spaced(part.children), gap)
            case PrintedTable():
                yield from ("\n", *_spaced(part.title), "\n", *_spaced(part.across))
                above = [over for over, _ in groupby(its.over for its in part.columns)]
                for cells in (above, [its.heading for its in part.columns], *(line.cells for line in part.lines)):
                    yield "\n" + " · ".join(filter(None, (" ".join("".join(_spaced(its)).split()) for its in cells)))
                yield from ("\n", *_spaced(part.notes))
            case Figure():
                yield from (" ", *_spaced(part.caption), " " if part.is_inline else "\n")
            case _:
                yield plain([part]).replace("\n", " ")
