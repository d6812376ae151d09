"""A sheet's header and rows, told apart from what people put among them: titles, subheadings and totals."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise, zip_longest

from playaid.diagnostics import Findings
from playaid.importers.model import adapted, left_out, some_of
from playaid.source.grids import Grid, find_header
from playaid.source.literals import looks_like_number
from playaid.source.raw import Text
from playaid.spelling import identifier

Line = Sequence[Text]

_TOTAL = re.compile(r"(grand_|sub_?|sous_)?(totals?|totaux)(_general)?|sum|somme")
_LONGEST_SUBHEADING = 40


@dataclass(frozen=True)
class SheetLines:
    title: str
    header: Line
    rows: list[Line]
    has_groups: bool  # then the last column holds the subheading that each row stood under


def sheet_lines(grid: Grid, group_label: str, findings: Findings) -> SheetLines:
    headed = find_header(grid, ())
    header, rows = headed.header, list[Line](headed.lines)
    above = [cell for line in grid.lines[: -len(rows) - 1] for cell in line if cell and cell is not headed.title]
    if _goes_on_below(header, rows):
        pairs = list(zip_longest(header, rows.pop(0)))
        above += [upper for upper, lower in pairs if upper and lower]
        header = tuple(lower or upper or Text("", header[0].place) for upper, lower in pairs)
    if above:
        message = f"Left out what stands above the header: {some_of(above)}."
        left_out(findings, above[0].place, message, "If it is a rule, put it in a Markdown file of the rule set.")
    if again := next((line for line in rows if line == header), None):
        left_out(findings, again[0].place, "Left out the header where it stands again.", "There is nothing to do.")
    if totals := [_filled(line)[0] for line in rows[1:] if _is_a_total(line)]:
        hint = "If it is a row like the others, add it to the table's CSV file."
        left_out(findings, totals[0].place, f"Left out the totals: {some_of(totals)}.", hint)
    rows = [line for at, line in enumerate(rows) if line != header and not (at and _is_a_total(line))]
    if not _has_subheadings(header, rows):
        return SheetLines(headed.title, header, rows, False)
    grouped = _grouped(header, rows, group_label, findings)
    return SheetLines(headed.title, grouped[0], grouped[1:], True)


def _filled(line: Line) -> list[Text]:
    return [cell for cell in line if cell]


def _goes_on_below(header: Line, rows: Sequence[Line]) -> bool:
    """As when `Combat` spans `Melee` and `Shooting`: words under a gap in the header, and only numbers under them."""
    if len(rows) < 2 or any(map(looks_like_number, rows[0])):
        return False
    gaps = (at for at, cell in enumerate(rows[0]) if cell and not (at < len(header) and header[at]))
    columns = ([line[at] for line in rows[1:] if at < len(line) and line[at]] for at in gaps)
    return any(cells and all(map(looks_like_number, cells)) for cells in columns)


def _is_a_total(line: Line) -> bool:
    label, *others = _filled(line)
    return bool(others and _TOTAL.fullmatch(identifier(label))) and all(map(looks_like_number, others))


def _has_subheadings(header: Line, rows: Sequence[Line]) -> bool:
    """The table starts with one, and has more; else they are rows that are not yet filled in."""
    lone = [len(_filled(line)) == 1 for line in rows]
    if len(_filled(header)) < 3 or sum(lone) < 2 or not lone[0] or lone[-1] or any(map(all, pairwise(lone))):
        return False
    headings = (_filled(line)[0] for line, is_lone in zip(rows, lone, strict=True) if is_lone)
    return all(len(its) <= _LONGEST_SUBHEADING and not looks_like_number(its) for its in headings)


def _grouped(header: Line, rows: Sequence[Line], label: str, findings: Findings) -> list[Line]:
    width, headings, lines = max(map(len, (header, *rows))), [Text(label, header[0].place)], list[Line]()
    for line in (header, *rows):
        if len(filled := _filled(line)) == 1:
            headings.append(filled[0])
        else:
            lines.append((*line, *[Text("", line[0].place)] * (width - len(line)), headings[-1]))
    message = f"Took {some_of(headings[1:])} for subheadings, and put them in a column, `{label}`."
    adapted(findings, headings[1].place, message, "If they are rows like the others, add them to the table's CSV file.")
    return lines
