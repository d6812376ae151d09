"""Old and new next to each other, a paragraph at a time."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby, zip_longest

from playaid.content.model import Figure, Part, PrintedTable, Tag, parts_in, plain
from playaid.versions.labels import Labels, words
from playaid.versions.marking import all_marked, marked
from playaid.versions.pairing import Pair, blocks_of, paired

ELIDED = "[…]"

_MAX_CONTEXT = 420  # letters of unchanged text that are shown rather than left out
# Past these, the old stands above the new: a pair that ran over the page would be read out of order.
_MAX_LETTERS = 1500
_MAX_LINES = 25
_MAX_COLUMNS = 5
_MAX_WIDTH = 185  # points

Parts = tuple[Part, ...]


def side_by_side(old: Sequence[Part], new: Sequence[Part], labels: Labels) -> list[Part]:
    """Nothing, if they read the same."""
    pairs = list(paired(list(blocks_of(old)), list(blocks_of(new))))
    if all(pair.is_same for pair in pairs):
        return []
    runs = [list(run) for _, run in groupby(pairs, lambda pair: (pair.is_same, bool(pair.old and pair.new)))]
    rows: list[Tag] = []
    for run, following in zip_longest(runs, runs[1:]):
        if not run[0].is_same:
            rows += (_stacked(*sides, labels) if is_large(sides) else _row(*sides, "pair") for sides in _sides(run))
        elif following or not _is_only_tables(run):
            rows += _context(run, leads_to_addition=bool(following and not following[0].old))
    heads = [_row(words(labels["before"]), words(labels["after"]), "pair heads")]
    return [*(heads if any(row.role != "stacked" for row in rows) else ()), *rows]


def across(parts: Sequence[Part]) -> list[Part]:
    """Together, and over the page's whole width."""
    return [Tag("div", tuple(parts), "comparison")] if parts else []


def _sides(run: list[Pair]) -> Iterable[tuple[Parts, Parts]]:
    if run[0].old and run[0].new:
        return (marked([pair.old], [pair.new]) for pair in run if pair.old and pair.new)
    gone = (all_marked([pair.old], "del") for pair in run if pair.old)
    come = ((Tag("div", (pair.new,), "added"),) for pair in run if pair.new)
    return zip_longest(gone, come, fillvalue=())


def _context(run: list[Pair], *, leads_to_addition: bool) -> Iterator[Tag]:
    """Unchanged text, if it is short; else only what an addition comes after."""
    if not _is_short(run):
        elided = (Tag("p", words(ELIDED)),)
        yield _row(elided, elided, "pair same")
        run = run[-1:] if leads_to_addition and _is_short(run[-1:]) else []
    yield from (_row((pair.old,), (pair.new,), "pair same") for pair in run if pair.old and pair.new)


def _is_only_tables(run: list[Pair]) -> bool:
    """Their cells may well have changed, and then they come next."""
    return all(isinstance(pair.new, PrintedTable) for pair in run)


def _is_short(run: list[Pair]) -> bool:
    blocks = [pair.new for pair in run if pair.new]
    return all(isinstance(block, Tag) for block in blocks) and len(plain(blocks)) <= _MAX_CONTEXT


def is_large(sides: tuple[Parts, Parts]) -> bool:
    return any(
        len(plain(side)) > _MAX_LETTERS or sum(map(_lines_of, parts_in(side))) > _MAX_LINES for side in sides
    ) or any(map(_is_wide, parts_in([*sides[0], *sides[1]])))


def _lines_of(part: Part) -> int:
    match part:
        case PrintedTable():
            return len(part.lines) + part.blank_lines
        case Figure(is_inline=False):
            return _MAX_LINES // 2
        case Tag("pre"):
            return plain([part]).count("\n")
    return isinstance(part, Tag) and part.name in ("p", "br")


def _is_wide(part: Part) -> bool:
    if isinstance(part, Figure):
        return bool(part.image and part.image.least_width > _MAX_WIDTH)
    return isinstance(part, PrintedTable) and len(part.columns) > _MAX_COLUMNS


def _row(old: Parts, new: Parts, role: str) -> Tag:
    return Tag("div", (Tag("div", old, "old"), Tag("div", new, "new")), role)


def _stacked(old: Parts, new: Parts, labels: Labels) -> Tag:
    if new and isinstance(new[0], Figure):  # the old one would take a page, and players have it
        old, new = (), (Tag("p", words(labels["after"]), "side"), *new)
    elif old and new:
        old, new = (Tag("p", words(labels["before"]), "side"), *old), (Tag("p", words(labels["after"]), "side"), *new)
    return Tag("div", (*old, *new), "stacked")
