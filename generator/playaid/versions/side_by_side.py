"""Old and new next to each other, a paragraph at a time."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby, zip_longest

from playaid.content.model import Figure, Part, PrintedTable, Tag, plain, rewritten
from playaid.versions.labels import Labels, words
from playaid.versions.marking import all_marked, marked
from playaid.versions.pairing import Pair, blocks_of, paired

ELIDED = "[…]"

_MAX_CONTEXT = 420  # letters of unchanged text that are shown rather than left out
# Past these, the old stands above the new: a pair that ran over the page would be read out of order.
_MAX_LETTERS = 1500
_MAX_LINES = 25
_MAX_COLUMNS = 5

Parts = tuple[Part, ...]


def side_by_side(old: Sequence[Part], new: Sequence[Part], labels: Labels) -> list[Part]:
    """Nothing, if they read the same."""
    pairs = list(paired(list(blocks_of(old)), list(blocks_of(new))))
    if all(pair.is_same for pair in pairs):
        return []
    runs = [list(run) for _, run in groupby(pairs, lambda pair: (pair.is_same, bool(pair.old and pair.new)))]
    rows: list[Part] = [_row(words(labels["before"]), words(labels["after"]), "pair heads")]
    for run, following in zip_longest(runs, runs[1:]):
        if run[0].is_same:
            rows += _context(run, leads_to_addition=bool(following and not following[0].old))
        else:
            rows += (_stacked(*sides, labels) if _is_large(sides) else _row(*sides, "pair") for sides in _sides(run))
    return rows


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


def _is_short(run: list[Pair]) -> bool:
    blocks = [pair.new for pair in run if pair.new]
    return all(isinstance(block, Tag) for block in blocks) and len(plain(blocks)) <= _MAX_CONTEXT


def _is_large(sides: tuple[Parts, Parts]) -> bool:
    return any(len(plain(side)) > _MAX_LETTERS or _lines_in(side) > _MAX_LINES for side in sides)


def _lines_in(parts: Parts) -> int:
    lines = []

    def count(part: Part) -> list[Part]:
        if isinstance(part, PrintedTable):
            lines.append(len(part.lines) + part.blank_lines + _MAX_LINES * (len(part.columns) > _MAX_COLUMNS))
        elif isinstance(part, Tag) and part.name == "pre":
            lines.append(plain([part]).count("\n"))
        else:
            lines.append(
                _MAX_LINES // 2 if isinstance(part, Figure) else isinstance(part, Tag) and part.name in ("p", "br")
            )
        return [part]

    rewritten(parts, count)
    return sum(lines)


def _row(old: Parts, new: Parts, role: str) -> Tag:
    return Tag("div", (Tag("div", old, "old"), Tag("div", new, "new")), role)


def _stacked(old: Parts, new: Parts, labels: Labels) -> Tag:
    if old and new:
        old, new = (Tag("p", words(labels["before"]), "side"), *old), (Tag("p", words(labels["after"]), "side"), *new)
    return Tag("div", (*old, *new), "stacked")
