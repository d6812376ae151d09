"""Tables as they print: those of the rule set, and those typed in Markdown."""

import re
from collections.abc import Iterator
from dataclasses import replace

from playaid.content.lines import Lines
from playaid.content.model import Align, Column, Line, Part, PrintedTable, Tag, Text, plain
from playaid.diagnostics import Place
from playaid.formula.types import Kind, Owner, Symbol
from playaid.formula.values import View, ViewColumn, ViewRow
from playaid.rules.model import Table
from playaid.rules.program import origin
from playaid.rules.prose import Element

MAX_BLANK_LINES = 20

_ALIGNS: dict[Kind, Align] = {Kind.NUMBER: "right", Kind.ROLL: "center", Kind.BOOLEAN: "center"}
_NUMERIC = re.compile(r"[-+−–]?\s?[\d\s.,/½¼¾]+(%|\")?|[-–—]")
# A short code or score is centred; words read from the left.
_CODE = re.compile(r"(?![^\W\d]{4}).{0,5}")


def printed_table(lines: Lines, view: View, table: Table | None, place: Place) -> PrintedTable:
    """`table` is the one that the view shows; a grid has none."""
    changes: dict[str, list[str]] = {}
    printed: list[Line] = []
    for at, row in enumerate(view.rows):
        if row.group and (at == 0 or row.group != view.rows[at - 1].group) and row.group[0] is not None:
            printed.append(Line((lines.cell(*row.group, place),), is_group=True))
        printed.append(Line(tuple(_cells(lines, view, row, place, changes))))
    for name, column in zip(view.shown, view.columns, strict=False) if table else ():
        assert table
        for id_ in lines.origins.of_values_read(Symbol(Owner("table", table.name), name)):
            changes.setdefault(id_, []).append(column.label)
    changes.pop(place.amendment or "", None)
    columns = tuple(
        Column(
            _heading(lines, column, place),
            _align(column, at, [line.cells[at] for line in printed if not line.is_group]),
        )
        for at, column in enumerate(view.columns)
    )
    room = origin(lines.evaluation.rules, table).blank_rows if table and not table.rows else 0
    title, across = lines.typed(view.title, place), lines.typed(view.across, place)
    blank_lines = min(room, MAX_BLANK_LINES)
    return PrintedTable(title, columns, tuple(printed), across, view.wide, blank_lines, lines.origins.notes(changes))


def _cells(
    lines: Lines, view: View, row: ViewRow, place: Place, changes: dict[str, list[str]]
) -> Iterator[tuple[Part, ...]]:
    ref, evaluation = row.row, lines.evaluation
    table = evaluation.rules.tables[ref.table] if ref else None
    here = table.rows[ref.index].place if table and ref else place
    for at, (value, column) in enumerate(zip(row.cells, view.columns, strict=True)):
        parts = lines.cell(value, column.type, here)
        if value is None and column.type.kind in _ALIGNS:
            parts = (Text("–", here),)
        if value is False or value is None:
            parts = (Tag("span", parts, "faint"),) if parts else ()
        id_ = lines.origins.of_cell(Symbol(Owner("table", ref.table), view.shown[at]), ref) if ref else None
        if id_ and ref and table and id_ != place.amendment:
            is_new = id_ == table.place.amendment
            changes.setdefault(id_, []).extend([] if is_new or not table.keys else [evaluation.name_of(ref)])
            parts = parts if is_new else (Tag("span", parts, "amended"),)
        yield parts


def _heading(lines: Lines, column: ViewColumn, place: Place) -> tuple[Part, ...]:
    if column.heading:
        return lines.cell(*column.heading, place)
    # These two labels follow from column names that playaid gives a meaning, so they are ours to translate.
    label = lines.labels[column.label.lower()] if column.label in ("Name", "Roll") else column.label
    if not column.unit:
        return lines.typed(label, place)
    return (*lines.typed(f"{label} ", place), Tag("span", lines.typed(f"({column.unit})", place), "unit"))


def _align(column: ViewColumn, at: int, cells: list[tuple[Part, ...]]) -> Align:
    if column.type.kind is Kind.NUMBER and at == 0:
        return "center"
    is_code = at > 0 and cells and all(_CODE.fullmatch(plain(cell)) for cell in cells)
    return _ALIGNS.get(column.type.kind, "center" if is_code else "left")


def typed_table(lines: Lines, element: Element) -> PrintedTable:
    header, *body = (
        [cell for cell in row.children if isinstance(cell, Element)]
        for part in element.children
        if isinstance(part, Element)
        for row in part.children
        if isinstance(row, Element)
    )
    printed = tuple(Line(tuple(lines.line(cell.children, pages=False) for cell in row)) for row in body)
    columns = []
    for at, cell in enumerate(header):
        column = Column(lines.line(cell.children, pages=False))
        texts = list(filter(None, (plain(line.cells[at]).strip() for line in printed)))
        if (chosen := cell.attributes.get("align")) in ("center", "right"):
            column = replace(column, align="center" if chosen == "center" else "right")
        elif not chosen and texts and all(map(_NUMERIC.fullmatch, texts)):
            column = replace(column, align="right" if at else "center")
        columns.append(column)
    return PrintedTable((), tuple(columns), printed)
