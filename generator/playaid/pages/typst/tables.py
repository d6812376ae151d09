"""A table, as the node that `tables.typ` draws."""

from collections.abc import Callable, Iterable, Sequence
from itertools import groupby

from playaid.content.grids import Box, boxes_of, header_rows
from playaid.pages.tables import FittedTable
from playaid.pages.typst.nodes import Node, node


def table_node(
    table: FittedTable, title: Node, notes: Node, cell: Callable[[Box, bool], Node], tall_row: float, tall_table: float
) -> Node:
    """`cell` writes a box, which may be a heading. A row or a table above the last two heights may break."""
    cells, rows = list[Node](), list[Node]()
    heads, is_merged = header_rows(table), any(line.spans for line in table.lines)

    def add(kind: str, boxes: Iterable[Box], *, is_changed: bool = False) -> None:
        placed = []
        for box in boxes:
            placed.append((len(cells) if box.parts else None, box.column, box.across, box.down))
            cells.extend([cell(box, kind != "line")] if box.parts else [])
        is_striped = (len(rows) - len(heads)) % 2 == 1 and not is_merged
        rows.append({"kind": kind, "boxes": placed, "is_changed": is_changed, "is_striped": is_striped})

    for row in heads:
        add("header" if row is heads[-1] else "over", row)
    for line in table.lines:
        add("group" if line.is_group else "line", boxes_of(line, table), is_changed=line.is_changed)
    for _ in range(table.blank_lines):
        add("blank", (Box((), at) for at in range(len(table.columns))))
    is_whole = table.is_short and table.height < tall_table
    return node(
        "table",
        [title, notes, *cells],
        rows=rows,
        ties=[] if is_whole or table.tallest_row > tall_row / 2 else _ties(rows, len(heads)),
        shares=table.shares,
        aligns=[column.align for column in table.columns],
        width=table.width,
        size=table.font_size,
        is_merged=is_merged,
        is_whole=is_whole,
        is_changed=table.is_changed,
        has_tall_rows=table.tallest_row > tall_row,
    )


def _ties(rows: Sequence[Node], heads: int) -> list[tuple[int, int]]:
    """The runs of rows that no break may part: the first two, the last two, and a group's heading with its first."""
    tied = {heads, len(rows) - 2} | {at for at, row in enumerate(rows) if row["kind"] == "group"}
    tied = {at for at in tied if heads <= at < len(rows) - 1}
    runs = (list(run) for is_tied, run in groupby(range(len(rows)), tied.__contains__) if is_tied)
    return [(run[0], len(run) + 1) for run in runs if len(run) < 4]
