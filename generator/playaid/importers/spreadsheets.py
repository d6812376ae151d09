"""A table from each sheet of a spreadsheet."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

from playaid.diagnostics import Findings
from playaid.importers.cells import habits_of, read_column
from playaid.importers.layouts import laid_out, named_like_names
from playaid.importers.model import Column, Table, adapted, some_of
from playaid.importers.names import distinct, short_name
from playaid.importers.sheet_lines import sheet_lines
from playaid.source.fields import label_from
from playaid.source.files import Folder
from playaid.source.grids import Grid, read_grids
from playaid.source.raw import Text
from playaid.spelling import fold
from playaid.translation.labels import labels_in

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
    words = labels_in(language)["import"]
    lines = sheet_lines(sheet.grid, words["category"], findings)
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
