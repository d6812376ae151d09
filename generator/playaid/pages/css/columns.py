"""A quicker way to fill columns, lent to WeasyPrint while it lays out our pages.

Its own sets every page's text three times, copies all that is still to come for each page, and balances the last
columns a few pixels at a time. This sets a full page once, and finds the balance by halving.
"""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any

from weasyprint.layout import block, column, percent

_USUAL_WINDOW = 60  # blocks: more than most columns hold
_NEAR_ENOUGH = 1.5  # ems between a height that is too low and one that fits


@contextmanager
def quick_columns() -> Iterator[None]:
    block.columns_layout = _lay_out
    try:
        yield
    finally:
        block.columns_layout = column.columns_layout


@dataclass(frozen=True)
class _Filled:
    columns: list[Any]
    rest: dict[int, Any] | None  # where the next page takes up
    next_page: Any
    positioned: tuple[list[Any], list[Any]]  # absolute boxes, such as bullets, and fixed ones

    @property
    def heights(self) -> list[float]:
        return [its.margin_height() for its in self.columns]


def _lay_out(
    context: Any, box: Any, bottom_space: float, start: Any, container: Any, page_is_empty: bool, *others: Any
) -> Any:
    if not _is_plain(box):
        return column.columns_layout(context, box, bottom_space, start, container, page_is_empty, *others)
    absolutes, fixed, margins_above, first_letter, first_line = others
    blocks, count, em = box.children, box.style["column_count"], box.style["font_size"]
    box = box.copy_with_children(())
    box.position_y += block.collapse_margin(margins_above)
    block.block_level_width(box, container)
    gap = percent.percentage(box.style["column_gap"], box.style, box.width)
    width, top = max(0, box.width - (count - 1) * gap) / count, box.content_box_y()
    room = context.page_bottom - top - bottom_space

    def fill(height: float, must_place: bool, window: int = _USUAL_WINDOW) -> _Filled | None:
        columns: list[Any] = []
        positioned: tuple[list[Any], list[Any]] = [], []
        rest = start or {0: None}
        while rest and len(columns) < count:
            [(first, inside)] = rest.items()
            children = [child.copy() for child in blocks[first : first + window]]
            empty = column._create_column_box(box, container, children, width, top)
            empty.position_x += len(columns) * (width + gap)
            skip = {0: inside} if inside or first else None
            placed, left, next_page, *_ = block.block_box_layout(
                context, empty, bottom_space + room - height, skip, container, must_place, *positioned, None,
                first_letter, first_line, discard=False, max_lines=None,
            )  # fmt: skip
            if placed is None:
                return None
            if left is None and first + window < len(blocks):
                return fill(height, must_place, 2 * window)
            columns.append(placed)
            rest = left and {first + at: inside for at, inside in left.items()}
        return _Filled(columns, rest, next_page, positioned)

    context.in_column = True
    filled = fill(room, page_is_empty)
    if filled and not filled.rest:
        filled = _balanced(filled, lambda height: fill(height, height == room and page_is_empty), room, count, em)
    context.in_column = False
    if filled is None:
        return None, (0, None), {"break": "any", "page": None}, [], False
    absolutes += filled.positioned[0]
    fixed += filled.positioned[1]
    box.children, tallest = filled.columns, max(filled.heights)
    box.height = min(room, tallest)
    for its in filled.columns:
        its.height = tallest
    return box, filled.rest, filled.next_page, [], False


def _balanced(
    full: _Filled, fill: Callable[[float], _Filled | None], room: float, count: int, em: float
) -> _Filled | None:
    best, best_height, latest = full, room, room
    too_low, step = sum(full.heights) / count - em, 2.5 * em
    while (fits := min(room, max(best.heights))) - too_low > _NEAR_ENOUGH * em:
        latest = min(too_low + step, (too_low + fits) / 2)
        if (attempt := fill(latest)) and not attempt.rest and max(attempt.heights) < fits:
            best, best_height = attempt, latest
        else:
            too_low, step = latest, 2 * step
    # The attempts share some boxes, which only the latest has left in their places.
    return best if latest == best_height else fill(best_height)


def _is_plain(box: Any) -> bool:
    """As our stylesheets make them. A rule set's theme may ask for more."""
    wanted = {
        "column_width": "auto",
        "height": "auto",
        "column_fill": "balance",
        "position": "static",
        "direction": "ltr",
    }
    return (
        bool(box.children)
        and box.style["column_gap"] != "normal"
        and all(box.style[name] == value for name, value in wanted.items())
        and all(child.style["column_span"] != "all" and child.is_in_normal_flow() for child in box.children)
    )
