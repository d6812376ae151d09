"""A table's rows as renderers draw them: each merged cell once, with the room that it takes."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import groupby

from playaid.content.model import Line, Part, PrintedTable


@dataclass(frozen=True)
class Box:
    parts: tuple[Part, ...]
    column: int  # its first
    across: int = 1
    down: int = 1


def header_rows(table: PrintedTable) -> list[list[Box]]:
    """None, one or two. Above the columns that share no heading, the upper row has empty boxes."""
    if not table.has_header:
        return []
    columns = table.columns
    lower = [Box(column.heading, at, column.span) for at, column in enumerate(columns) if column.span]
    above = [column.over or (table.across if at else ()) for at, column in enumerate(columns)]
    runs = (list(run) for _, run in groupby(range(len(columns)), above.__getitem__))
    return [[Box(above[run[0]], run[0], len(run)) for run in runs], lower] if any(above) else [lower]


def boxes_of(line: Line, table: PrintedTable) -> list[Box]:
    if line.is_group:
        return [Box(line.cells[0], 0, len(table.columns))]
    spans = line.spans or [(1, 1)] * len(line.cells)
    return [Box(cell, at, *span) for at, (cell, span) in enumerate(zip(line.cells, spans, strict=True)) if all(span)]


def cells_in_full(lines: Sequence[Line]) -> list[list[tuple[Part, ...]]]:
    """What each line says: a merged cell stands in every place that it covers."""
    rows = [list(line.cells) for line in lines]
    for top, line in enumerate(lines):
        for left, (across, down) in enumerate(line.spans):
            for row in rows[top : top + down]:
                row[left : left + across] = [line.cells[left]] * across
    return rows
