"""Tables as they print: those of the rule set, and those typed in Markdown."""

import re
from collections.abc import Iterator
from dataclasses import replace

from playaid.base.diagnostics import Place
from playaid.content.footnotes import without_notes
from playaid.content.lines import Lines
from playaid.content.model import CELL_BREAK, Align, Column, Line, Part, PrintedTable, Tag, Text, plain
from playaid.formula.counts import with_count
from playaid.formula.types import Kind, Owner, RowRef, Symbol, Value, View, ViewColumn
from playaid.rules.evaluation import Evaluation
from playaid.rules.model import Table
from playaid.rules.program import origin
from playaid.rules.prose import Element

_USUAL_BLANK_LINES = 20
_ALIGNS: dict[Kind, Align] = {Kind.NUMBER: "right", Kind.ROLL: "center", Kind.BOOLEAN: "center"}
_NUMERIC = re.compile(r"[-+−–]?\s?[\d\s.,/½¼¾]+(%|\")?|[-–—]")
# A short code or score is centred; words read from the left.
_CODE = re.compile(r"(?![^\W\d]{4}).{0,5}")


def printed_table(lines: Lines, view: View, table: Table | None, place: Place) -> PrintedTable:
    """`table` is the one that the view shows; a grid has none."""
    symbols = [Symbol(Owner("table", table.name), name) for name in view.shown] if table else []
    to_fill = [_is_to_fill(lines.evaluation, symbol) for symbol in symbols] or [False] * len(view.columns)
    changes: dict[str, list[str]] = {}
    printed: list[Line] = []
    for at, row in enumerate(view.rows):
        if row.group and (at == 0 or row.group != view.rows[at - 1].group) and row.group[0] is not None:
            printed.append(Line((lines.cell(*row.group, place),), is_group=True))
        here = table.rows[row.row.index].place if table and row.row else place
        cells = [_cell(lines, *cell, here) for cell in zip(row.cells, view.columns, to_fill, strict=True)]
        cells = [tuple(with_breaks(cell)) for cell in cells] if table else cells
        if not table and row.cells and row.cells[0] is None:
            cells[0] = lines.typed(lines.labels["none"], place)
        named = view.shown.index("name") if "name" in view.shown else 0
        if row.row and row.row.times != 1 and view.columns[named].type.kind is not Kind.NUMBER:
            cells[named] = (*lines.typed(with_count("", row.row.times), here), *cells[named])
        if table and row.row:
            _mark_amended(lines, table, row.row, symbols, cells, changes, place)
        printed.append(Line(tuple(cells)))
    for symbol, column in zip(symbols, view.columns, strict=False):
        for id_ in lines.origins.of_values_read(symbol):
            changes.setdefault(id_, []).append(" – ".join(filter(None, [column.under, column.label])))
    changes.pop(place.amendment or "", None)
    body = [line.cells for line in printed if not line.is_group]
    room = origin(lines.evaluation.rules, table).blank_rows if table and not table.rows else 0
    blank_lines = min(room, _USUAL_BLANK_LINES) if view.lines is None else max(0, view.lines - len(body))
    columns = tuple(
        Column(
            heading_of(lines, column, place),
            _align(column, at, [cell for cells in body for cell in (cells[1:] if column.heading else [cells[at]])]),
            not body or (to_fill[at] and column.type.kind in _ALIGNS) or _is_entry(table, view, at),
            lines.typed(column.under, place),
        )
        for at, column in enumerate(view.columns)
    )
    title, across = lines.typed(view.title, place), lines.typed(view.across, place)
    return PrintedTable(title, columns, tuple(printed), across, view.wide, blank_lines, lines.origins.notes(changes))


def typed_table(lines: Lines, element: Element) -> PrintedTable:
    head, *rest = ([_elements(row) for row in _elements(part)] for part in _elements(element))
    printed = tuple(_typed_line(lines, row) for part in rest for row in part)
    columns = []
    for at, (cell, column) in enumerate(zip(head[-1], _typed_columns(lines, head), strict=True)):
        own = (line.cells[at] for line in printed if not line.spans or line.spans[at][0] == 1)
        texts = list(filter(None, (plain(without_notes(its)).strip() for its in own)))
        if (chosen := cell.attributes.get("align")) in ("center", "right"):
            column = replace(column, align="center" if chosen == "center" else "right")
        elif not chosen and texts and all(map(_NUMERIC.fullmatch, texts)):
            column = replace(column, align="right" if at else "center")
        columns.append(column)
    return PrintedTable((), tuple(columns), printed)


def _is_entry(table: Table | None, view: View, at: int) -> bool:
    return bool(table and view.shown[at] in table.columns and table.columns[view.shown[at]].entry)


def _is_to_fill(evaluation: Evaluation, symbol: Symbol) -> bool:
    """Whether the column is filled in by users, or follows from what they fill in, and nothing is filled in yet."""
    field, node = evaluation.program.fields.get(symbol), evaluation.program.nodes.get(symbol)
    if field and field.entry:
        return not any(cell.is_entered for cell in evaluation.typed_cells(symbol))
    rows = evaluation.rows(symbol.owner.name)
    is_empty = node and all(
        evaluation.is_computed(its, symbol.name) and evaluation.member(its, symbol.name) is None for its in rows
    )
    return bool(node and is_empty and evaluation.awaits_entries(node))


def _cell(lines: Lines, value: Value, column: ViewColumn, is_to_fill: bool, place: Place) -> tuple[Part, ...]:
    if is_to_fill and (value is None or value is False):
        return (Text("☐", place),) if column.type.kind is Kind.BOOLEAN else ()
    if value is None:
        return (Tag("span", (Text("–", place),), "faint"),) if column.type.kind in _ALIGNS else ()
    parts = lines.cell(value, column.type, place)
    return (Tag("span", parts, "faint"),) if value is False else parts


def with_breaks(cell: tuple[Part, ...]) -> Iterator[Part]:
    """Text prints as typed, with its lines."""
    for part in cell:
        if isinstance(part, Text) and "\n" in part.text:
            *ended, last = part.text.split("\n")
            yield from (its for line in ended for its in (Text(f"{line} ", part.place), CELL_BREAK))
            part = Text(last, part.place)
        yield part


def _mark_amended(
    lines: Lines,
    table: Table,
    row: RowRef,
    symbols: list[Symbol],
    cells: list[tuple[Part, ...]],
    changes: dict[str, list[str]],
    place: Place,
) -> None:
    """A changed cell is marked; of a new row, only the first; of a new table, none."""
    for at, symbol in enumerate(symbols):
        id_ = lines.origins.of_cell(symbol, row)
        if id_ is None or id_ == place.amendment:
            continue
        changed = changes.setdefault(id_, [])
        if id_ != table.place.amendment:
            changed += [lines.evaluation.name_of(row)] if table.keys else []
            if at == 0 or id_ != table.rows[row.index].place.amendment:
                cells[at] = (Tag("span", cells[at], "amended"),)


def heading_of(lines: Lines, column: ViewColumn, place: Place) -> tuple[Part, ...]:
    if column.heading:
        return lines.cell(*column.heading, place) or lines.typed(lines.labels["none"], place)
    # These two labels follow from column names that playaid gives a meaning, so they are ours to translate.
    label = lines.labels[column.label.lower()] if column.label in ("Name", "Roll") else column.label
    if not column.unit:
        return lines.typed(label, place)
    return (*lines.typed(f"{label} ", place), Tag("span", lines.typed(f"({column.unit})", place), "unit"))


def _align(column: ViewColumn, at: int, cells: list[tuple[Part, ...]]) -> Align:
    filled = list(filter(None, (plain(without_notes(cell)) for cell in cells)))
    if column.type.kind is Kind.NUMBER or (filled and all(map(_NUMERIC.fullmatch, filled))):
        return "right" if at and column.type.kind is not Kind.ROLL else "center"
    return _ALIGNS.get(column.type.kind, "center" if at and filled and all(map(_CODE.fullmatch, filled)) else "left")


def _elements(parent: Element) -> list[Element]:
    return [child for child in parent.children if isinstance(child, Element)]


def _spans(cell: Element) -> tuple[int, int]:
    return int(cell.attributes.get("colspan", 1)), int(cell.attributes.get("rowspan", 1))


def _typed_line(lines: Lines, row: list[Element]) -> Line:
    spans = tuple(map(_spans, row))
    cells = tuple(lines.line(cell.children, pages=False) for cell in row)
    return Line(cells, spans=() if set(spans) == {(1, 1)} else spans)


def _typed_columns(lines: Lines, head: list[list[Element]]) -> list[Column]:
    """Of two header rows, an upper cell with nothing under it is its columns' only heading."""
    columns = [Column(lines.line(cell.children, pages=False), span=_spans(cell)[0]) for cell in head[-1]]
    for first, cell in enumerate(head[0] if len(head) > 1 else ()):
        width, over = _spans(cell)[0], lines.line(cell.children, pages=False)
        under = columns[first : first + width]
        if _spans(cell)[1] > 1 or (over and all(its == Column(()) for its in under)):
            columns[first : first + width] = [Column(over, span=width), *[Column((), span=0)] * (width - 1)]
        else:
            columns[first : first + width] = [replace(its, over=over) for its in under]
    return columns
