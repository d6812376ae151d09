"""The search index: a script, because a page opened from a folder may not fetch."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby
from urllib.parse import quote

from playaid.content.footnotes import is_note, without_notes
from playaid.content.model import Figure, Heading, Part, PrintedTable, Tag, parts_in, plain
from playaid.render.html.writer import on_one_line
from playaid.site.game import Game
from playaid.site.pages import CHANGES, sections_of
from playaid.site.scripts import data_script
from playaid.site.stems import endings_in, stems_in

_INLINE = {"a", "b", "code", "del", "em", "i", "mark", "s", "sc", "small", "span", "strong", "sub", "sup", "u"}

_Section = tuple[str, str, str, str]  # anchor, number, title, text


def search_index(game: Game, *, with_history: bool) -> bytes:
    """A section that reads the same in several pages is written once, and followed by the others that hold it.

    Comparing releases is slow, so without `with_history` the page of changes is found by its title alone.
    """
    labels = game.about.labels["site"]
    holders: dict[_Section, list[str]] = {}
    pages: dict[str, dict[str, object]] = {}
    editions = {game.edition.rules.applied: 0}
    for name, page in game.pages.items():
        edition = editions.setdefault(page.edition.rules.applied, len(editions))
        is_history = name == CHANGES
        pages[quote(name)] = {"title": page.title, "edition": edition, "isBook": page.is_book, "isPast": is_history}
        parts = page.body if is_history and with_history else page.parts
        for section in _sections(page.title, parts):
            holders.setdefault(section, []).append(quote(name))
    for name, tool in game.tools.items():
        edition = editions.setdefault(tool.edition.rules.applied, len(editions))
        pages[quote(name)] = {"title": f"{labels['tools']} · {labels[f'{tool.kind} tools']}", "edition": edition}
        holders.setdefault(("", "", tool.title, " ".join(tool.help.split())), []).append(quote(name))
    entries = [
        [first + (anchor and f"#{anchor}"), pages[first]["title"], number, title, text, *others]
        for (anchor, number, title, text), (first, *others) in holders.items()
    ]
    said, language = " ".join(f"{title} {text}" for *_, title, text in holders), game.about.language
    grammar = {"stems": stems_in(said, language), "endings": endings_in(language)}
    words = {"rule": labels["rule"], "inPart": labels["results in part"]}
    about = data_script("playaidSearch", {"pages": pages, "grammar": grammar, "words": words})
    return data_script("playaidIndex", entries) + about


def _sections(title: str, parts: Iterable[Part]) -> Iterator[_Section]:
    """The first is the page itself, with whatever stands above its first heading."""
    sections = list(sections_of(_unfolded(parts)))
    opening = sections.pop(0) if sections and not isinstance(sections[0][0], Heading) else []
    yield "", "", title, _searchable(opening)
    for heading, *rest in sections:
        assert isinstance(heading, Heading)
        if heading.anchor != "annex-index":  # it would match every term, and say nothing of it
            text = _searchable([*rest, *_notes([heading])])
            yield heading.anchor, heading.number, on_one_line(heading.children), text


def _unfolded(parts: Iterable[Part]) -> Iterator[Part]:
    for part in parts:
        if isinstance(part, Tag) and part.name == "details":
            yield from (its for its in part.children if not (isinstance(its, Tag) and its.name == "summary"))
        else:
            yield part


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
