"""Old and new next to each other, a paragraph at a time, with the words that differ marked."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import groupby, islice, zip_longest

from playaid.base.diagnostics import Place
from playaid.content.model import Figure, Part, PrintedTable, RuleLink, Tag, Text, parts_in, plain, rewritten, texts_of
from playaid.versions.diff.alignment import gaps
from playaid.versions.diff.version import gist

Labels = Mapping[str, str]
Parts = tuple[Part, ...]

ELIDED = "[…]"

_LOOK_AHEAD = 12  # blocks
_ALIKE = 0.4  # the share of its words that a block must keep, to be called the same block reworded

_MAX_CONTEXT = 420  # letters of unchanged text that are shown rather than left out
# Past these, the old stands above the new: a pair that ran over the page would be read out of order.
_MAX_LETTERS = 1500
_MAX_LINES = 25
_MAX_COLUMNS = 5
_MAX_WIDTH = 185  # points

_WORD = re.compile(r"[−+]?\d+(?:[.,/]\d+)*(?!\w)|\w+|\S")
_SHORT_ISLAND = 4  # letters in common between two changes, which read better as one change


@dataclass(frozen=True)
class Pair:
    old: Part | None
    new: Part | None
    is_same: bool = False


@dataclass(frozen=True)
class _Word:
    key: str
    start: int
    end: int


def side_by_side(old: Sequence[Part], new: Sequence[Part], labels: Labels) -> list[Part]:
    """Nothing, if they read the same."""
    pairs = list(pair_blocks(list(blocks_of(old)), list(blocks_of(new))))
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


def marked(old: Sequence[Part], new: Sequence[Part]) -> tuple[Parts, Parts]:
    """The old with `del` around the words that go, and the new with `ins` around those that come."""
    before, after = _placed_words(old), _placed_words(new)
    stretches: list[tuple[range, range]] = []
    for gone, come, _ in gaps([word.key for word in before], [word.key for word in after]):
        if not (gone or come):
            continue
        island = before[stretches[-1][0].stop : gone.start] if stretches else []
        if 0 < len(island) <= 2 and sum(word.end - word.start for word in island) <= _SHORT_ISLAND:
            earlier = stretches.pop()
            gone, come = range(earlier[0].start, gone.stop), range(earlier[1].start, come.stop)
        stretches.append((gone, come))
    return (
        _with_marks(old, before, (gone for gone, _ in stretches), "del"),
        _with_marks(new, after, (come for _, come in stretches), "ins"),
    )


def all_marked(parts: Iterable[Part], tag: str, role: str = "") -> Parts:
    return rewritten(parts, lambda part: [Tag(tag, (part,), role)] if isinstance(part, Text | RuleLink) else [part])


def pair_blocks(old: Sequence[Part], new: Sequence[Part]) -> Iterator[Pair]:
    for gone, come, same in gaps(list(map(block_key, old)), list(map(block_key, new))):
        yield from _reworded([old[at] for at in gone], [new[at] for at in come])
        if same:
            yield Pair(old[same[0]], new[same[1]], is_same=True)


def blocks_of(parts: Iterable[Part]) -> Iterator[Part]:
    """Each item of a list is a block of its own, so that it can be marked or left out alone."""
    for part in parts:
        if isinstance(part, Tag) and part.name in ("ul", "ol"):
            for at, item in enumerate(part.children):
                role = "last item" if at == len(part.children) - 1 else "item"
                yield Tag(part.name, (item,), role, start=part.start + at if part.name == "ol" else 1)
        else:
            yield part


def block_key(block: Part) -> str:
    if isinstance(block, PrintedTable) and block.source:
        return gist([replace(block, lines=(), title=(), source="")]) + block.source
    return gist(block.children if isinstance(block, Tag) and block.role.endswith("item") else [block])


def is_large(sides: tuple[Parts, Parts]) -> bool:
    return any(
        len(plain(side)) > _MAX_LETTERS or sum(map(_lines_of, parts_in(side))) > _MAX_LINES for side in sides
    ) or any(map(_is_wide, parts_in([*sides[0], *sides[1]])))


def across(parts: Sequence[Part]) -> list[Part]:
    """Together, and over the page's whole width."""
    return [Tag("div", tuple(parts), "comparison")] if parts else []


def words(text: str) -> Parts:
    return (Text(text, Place(".")),) if text else ()


def _reworded(old: list[Part], new: list[Part]) -> Iterator[Pair]:
    theirs, done = list(map(_telling_words, new)), 0
    for block in old:
        own = _telling_words(block)
        likeness = {
            at: len(own & theirs[at]) / max(1, min(len(own), len(theirs[at])), max(len(own), len(theirs[at])) / 3)
            for at in range(done, min(len(new), done + _LOOK_AHEAD))
            if _sort_of(new[at]) == _sort_of(block)
        }
        best = max(likeness, key=lambda at: likeness[at], default=None)
        is_only_one = len(old) == len(new) == 1 and best is not None and len(own) <= 3
        if best is None or (likeness[best] < _ALIKE and not is_only_one):
            yield Pair(block, None)
            continue
        yield from (Pair(None, added) for added in new[done:best])
        yield Pair(block, new[best])
        done = best + 1
    yield from (Pair(None, added) for added in new[done:])


def _sort_of(block: Part) -> tuple[type, bool]:
    """An example uses its rule's words, but is not that rule reworded."""
    return type(block), isinstance(block, Tag) and block.name == "aside"


def _telling_words(block: Part) -> set[str]:
    """Short words are in every sentence, so they say nothing."""
    return {word for text in texts_of([block]) for word in re.findall(r"\w{4,}|\d+", text.text.casefold())}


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


def _placed_words(parts: Iterable[Part]) -> list[_Word]:
    """Each with its place among all the letters. A reference is one word, and counts by the rule that it names."""
    placed, at = [], 0
    for leaf in (part for part in parts_in(parts) if isinstance(part, Text | RuleLink)):
        if isinstance(leaf, RuleLink):
            placed.append(_Word(leaf.anchor or leaf.label.text, at, at + 1))
        else:
            placed += [_Word(found[0], at + found.start(), at + found.end()) for found in _WORD.finditer(leaf.text)]
        at += len(leaf.text) if isinstance(leaf, Text) else 1
    return placed


def _with_marks(parts: Iterable[Part], placed: list[_Word], stretches: Iterable[range], tag: str) -> Parts:
    is_marked = bytearray(placed[-1].end if placed else 0)
    for stretch in filter(None, stretches):
        start, end = placed[stretch[0]].start, placed[stretch[-1]].end
        is_marked[start:end] = b"\1" * (end - start)
    flags = iter(is_marked)

    def mark(part: Part) -> Iterable[Part]:
        if isinstance(part, RuleLink):
            yield Tag(tag, (part,)) if next(flags, 0) else part
        elif isinstance(part, Text):
            letters = zip(part.text, bytes(islice(flags, len(part.text))).ljust(len(part.text), b"\0"), strict=True)
            for flag, run in groupby(letters, lambda its: its[1]):
                text = Text("".join(letter for letter, _ in run), part.place)
                yield Tag(tag, (text,)) if flag else text
        else:
            yield part

    return rewritten(parts, mark)
