"""What a typesetter would hold against a layout, so that the best of several can be chosen."""

from collections.abc import Container, Iterator, Sequence
from itertools import pairwise

from playaid.pages.geometry import Geometry
from playaid.pages.typst.paging import LARGE_GAP, Block, Paging, Run, is_chapter

_FEW_LINES, _GAP_BEFORE_A_CHAPTER = 0.15, 0.35  # of a page
_TABLE_ADRIFT = 0.2  # counts as a gap of this size


def flaws_of(paging: Paging, runs: Sequence[Run]) -> float:
    """In wasted pages. `runs` are as they were before any page turned."""
    last = paging.start
    is_spilt = last.page > 0 and 0 < last.height < _FEW_LINES * paging.page.body_height
    return is_spilt + sum(_gaps(paging, runs)) + _TABLE_ADRIFT * len(rules_cut_from_tables(paging))


def _gaps(paging: Paging, runs: Sequence[Run]) -> Iterator[float]:
    """The large ones that the author did not ask for."""
    asked = {id(run.all_blocks[0]) for run in runs if run.starts_page or run.is_plate}
    for its, following in pairwise(paging.placed):
        first, gap = following.run.all_blocks[0], 1 - its.start.height / paging.page.body_height
        is_large = gap > (_GAP_BEFORE_A_CHAPTER if is_chapter(first) else LARGE_GAP)
        if is_large and following.trial.blocks[0].page > its.start.page and id(first) not in asked:
            yield gap


def rules_cut_from_tables(paging: Paging) -> set[str]:
    """The anchors of those with a table that starts a page, and so has none of their text above it."""
    anchors, rule = set(), ""
    for (before, above), (block, spot) in pairwise(paging.landed()):
        rule = before.node["anchor"] if before.node["kind"] == "heading" else rule
        starts_page = spot.page > above.page and spot.y < paging.page.top + 1
        if starts_page and block.node["kind"] == "table" != before.node["kind"]:
            anchors.add(rule)
    return anchors


def tie_to_tables(runs: Sequence[Run], anchors: Container[str], page: Geometry) -> None:
    """The text that opens each of these rules, if it is short, is to go wherever its table goes."""
    opening: list[Block] = []
    for block in (its for run in runs for its in run.all_blocks):
        if block.node["kind"] == "heading":
            opening = [block] if block.node["anchor"] in anchors else []
        elif block.node["kind"] == "table":
            for its in opening if sum(its.height for its in opening) < LARGE_GAP * page.body_height else ():
                its.node["sticks"] = True
            opening = []
        elif opening:
            opening.append(block)
