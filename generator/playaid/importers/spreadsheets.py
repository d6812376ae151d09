"""A table from each sheet of a spreadsheet."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

from playaid.diagnostics import Findings
from playaid.importers.cells import read_column
from playaid.importers.layouts import cards_for, named_like_names, on_sheet
from playaid.importers.model import Column, Table, adapted, left_out, some_of
from playaid.importers.names import distinct, short_name
from playaid.importers.words import words_for
from playaid.source.fields import label_from
from playaid.source.files import Folder
from playaid.source.grids import Grid, find_header, read_grids
from playaid.source.literals import Habits
from playaid.source.raw import Text
from playaid.spelling import fold

_UNNAMED_SHEET = re.compile(r"(sheet|feuil|feuille|tabelle|hoja|foglio|blad|arkusz) ?\d*")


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
    headed, words = find_header(sheet.grid, ()), words_for(language)
    lines = _rows(sheet.grid, headed.header, headed.lines, headed.title, findings)
    headers = _headers(headed.header, lines, words, findings)
    names = distinct(short_name(label, f"column_{at + 1}") for at, label in headers.items())
    habits = Habits(language, sheet.grid.delimiter)
    columns, rows = [], [dict[str, str]() for _ in lines]
    for (at, label), name in zip(headers.items(), names, strict=True):
        filled = [(row, line[at]) for row, line in zip(rows, lines, strict=True) if at < len(line) and line[at]]
        cells = [cell for _, cell in filled]
        type_, texts = read_column(cells, habits, findings, is_key=name in ("id", "name"))
        columns.append(Column(name, label_from(label), type_))
        for (row, _), text in zip(filled, texts, strict=True):
            row[name] = str(text)
    title = " ".join(headed.title.split()) or label_from(sheet.name)
    table = Table(its_name, title, headed.header[0].place, tuple(columns), tuple(rows), None)
    table = replace(table, key=_key(table, findings))
    return replace(table, cards=cards_for(table, words), on_sheet=on_sheet(table))


def _rows(
    grid: Grid, header: Sequence[Text], lines: Sequence[Sequence[Text]], title: str, findings: Findings
) -> list[Sequence[Text]]:
    above = [cell for line in grid.lines[: -len(lines) - 1] for cell in line if cell and cell is not title]
    if above:
        message = f"Left out what stands above the header: {some_of(above)}."
        left_out(findings, above[0].place, message, "If it is a rule, put it in a Markdown file of the rule set.")
    if again := next((line for line in lines if line == header), None):
        left_out(findings, again[0].place, "Left out the header where it stands again.", "There is nothing to do.")
    return [line for line in lines if line != header]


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
