"""A table from each sheet of a spreadsheet, told apart from the titles, subheadings and totals among its rows."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise, zip_longest

from playaid.base.diagnostics import Findings
from playaid.base.spelling import fold, identifier
from playaid.importers.columns import habits_of, laid_out, named_like_names, read_column
from playaid.importers.model import Column, Table, adapted, distinct, left_out, short_name, some_of
from playaid.source.definitions.fields import label_from
from playaid.source.files import Folder
from playaid.source.formats.grids import Grid, find_header, read_grids
from playaid.source.formats.literals import looks_like_number
from playaid.source.formats.yaml_files import Text
from playaid.translation.labels import labels_in

_UNNAMED_SHEET = re.compile(r"(sheet|feuil|feuille|tabelle|hoja|foglio|blad|arkusz) ?\d*")

Line = Sequence[Text]

_TOTAL = re.compile(r"(grand_|sub_?|sous_)?(totals?|totaux)(_general)?|sum|somme")
_LONGEST_SUBHEADING = 40


@dataclass(frozen=True)
class Sheet:
    name: str
    grid: Grid

    @property
    def words(self) -> str:
        return " ".join([self.name, *(cell for line in self.grid.lines[:200] for cell in line)])


def read_sheets(folder: Folder, name: str) -> list[Sheet]:
    """A lone sheet that nobody renamed goes by its file's name."""
    grids = read_grids(folder, name)
    return [
        Sheet(name.rpartition(".")[0] if len(grids) == 1 and _UNNAMED_SHEET.fullmatch(fold(title)) else title, grid)
        for title, grid in grids.items()
        if grid.lines
    ]


def table_from(sheet: Sheet, its_name: str, language: str, findings: Findings) -> Table:
    words = labels_in(language)["import"]
    lines = _sheet_lines(sheet.grid, words["category"], findings)
    headers = _headers(lines.header, lines.rows, words, findings)
    # A formula cannot name a column `2`, and a line of numbers would not be taken for a header.
    worded = {at: label if any(map(str.isalpha, label)) else "" for at, label in headers.items()}
    names = distinct(short_name(label, f"column_{at + 1}") for at, label in worded.items())
    filled = {at: {n: line[at] for n, line in enumerate(lines.rows) if at < len(line) and line[at]} for at in headers}
    habits = habits_of([[*cells.values()] for cells in filled.values()], language, sheet.grid.delimiter)
    columns, rows = [], [dict[str, str]() for _ in lines.rows]
    for (at, label), name in zip(headers.items(), names, strict=True):
        type_, texts = read_column([*filled[at].values()], habits, findings, is_key=name in ("id", "name"))
        columns.append(Column(name, label_from(label), type_))
        for number, text in zip(filled[at], texts, strict=True):
            rows[number][name] = str(text)
    title = " ".join(lines.title.split()) or label_from(sheet.name)
    table = Table(its_name, title, lines.header[0].place, tuple(columns), tuple(rows), None)
    return laid_out(replace(table, key=_key(table, findings)), columns[-1].name if lines.has_groups else "", words)


def _headers(
    header: Sequence[Text], lines: Sequence[Sequence[Text]], words: Mapping[str, str], findings: Findings
) -> dict[int, str]:
    """Each column's label, by its position. A column with neither a header nor a cell is only a gap."""
    labels = {at: " ".join(cell.split()) for at, cell in enumerate(header) if cell}
    for line in lines:
        for at, cell in enumerate(line):
            if cell and at not in labels:
                labels[at] = f"{words['column']} {at + 1}"
                message = f"`{cell[:40]}` has no header above it, so its column is called `{labels[at]}`."
                hint = "Rename it. If a decimal comma split a number, put the number in quotes and import again."
                adapted(findings, cell.place, message, hint)
    seen = [fold(label) for label in labels.values()]
    if twice := [label for label in labels.values() if seen.count(fold(label)) > 1]:
        message = f"These headers stand twice: {some_of(twice)}."
        adapted(findings, header[0].place, message, "Each prints as it is; formulas know the second with _2 after it.")
    return dict(sorted(labels.items()))


def _identifies(table: Table, name: str) -> bool:
    return len(set(map(fold, table.cells(name)))) == len(table.rows)


def _key(table: Table, findings: Findings) -> str | None:
    usual = [name for name in ("id", "name") if any(column.name == name for column in table.columns)]
    key = next((name for name in (*usual, *named_like_names(table)) if _identifies(table, name)), None)
    if usual and key != usual[0]:
        instead = f"`{key}` identifies the rows" if key else "the rows have no key"
        message = f"The column `{usual[0]}` has blanks or repeats, so {instead}. Every row is kept."
        hint = f"To name rows by it, correct it and remove `key` from tables/{table.name}.yaml."
        adapted(findings, table.place, message, hint)
    return key


@dataclass(frozen=True)
class SheetLines:
    title: str
    header: Line
    rows: list[Line]
    has_groups: bool  # then the last column holds the subheading that each row stood under


def _sheet_lines(grid: Grid, group_label: str, findings: Findings) -> SheetLines:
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
