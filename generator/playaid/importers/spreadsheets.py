"""A table from each sheet of a spreadsheet: its rows, without titles and totals, and the type of each column."""

import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise, zip_longest

from playaid.base.diagnostics import Findings, Mistake
from playaid.base.spelling import fold, identifier
from playaid.importers.column_roles import laid_out, named_like_names
from playaid.importers.model import Column, ColumnType, Table, adapted, left_out, some_of
from playaid.importers.spelling import decimal, distinct, printable, short_name, table_name
from playaid.source.definitions.fields import label_from
from playaid.source.files import Folder
from playaid.source.formats import literals
from playaid.source.formats.grids import Grid, find_header, read_grids
from playaid.source.formats.literals import Habits, looks_like_number
from playaid.source.formats.raw import Stored, Text
from playaid.translation.labels import labels_in

Line = Sequence[Text]

_UNNAMED_SHEET = re.compile(r"(sheet|feuil|feuille|tabelle|hoja|foglio|blad|arkusz) ?\d*")
_TOTAL = re.compile(r"(grand_|sub_?|sous_)?(totals?|totaux)(_general)?|sum|somme")
_LONGEST_SUBHEADING = 40
# What games put among numbers on purpose: a dash, 2D6+1, 5+, 4/6.
_CODE = re.compile(r"(?i)[-–—*]|\d{0,3}d\d{1,3}([-+]\d)?|\d{1,3}[+*]|\d{1,3}[-/]\d{1,3}")
_DAY_MONTH_YEAR = re.compile(r"\d\d?[-/.]\d\d?[-/.]\d{4}|\d\d/\d\d/\d\d|\d\d?(?:er)? [^\W\d]{3,9}\.? \d{4}")


@dataclass(frozen=True)
class Sheet:
    name: str
    grid: Grid

    @property
    def sample(self) -> str:
        """To guess the language from."""
        return " ".join([self.name, *(cell for line in self.grid.lines[:200] for cell in line)])


@dataclass(frozen=True)
class _SheetLines:
    title: str
    header: Line
    rows: list[Line]
    has_groups: bool  # then the last column holds the subheading that each row stood under


class Spreadsheets:
    """The sheets of one import: those that `wanted` names or, if it names none, all."""

    def __init__(self, wanted: Sequence[str], findings: Findings) -> None:
        self.sheets: list[Sheet] = []
        self._wanted, self._findings = set(map(fold, wanted)), findings

    def read(self, folder: Folder, name: str) -> bool:
        """Whether the file holds anything. A lone sheet that nobody renamed goes by its file's name."""
        grids = {title: grid for title, grid in read_grids(folder, name).items() if grid.lines}
        for title, grid in grids.items():
            if not self._wanted or fold(title) in self._wanted:
                is_unnamed = len(grids) == 1 and _UNNAMED_SHEET.fullmatch(fold(title))
                self.sheets.append(Sheet(printable(name.rpartition(".")[0] if is_unnamed else title), grid))
        return bool(grids)

    def tables(self, language: str) -> list[Table]:
        names = distinct(table_name(sheet.name) for sheet in self.sheets)
        return [table_from(*named, language, self._findings) for named in zip(self.sheets, names, strict=True)]


def table_from(sheet: Sheet, its_name: str, language: str, findings: Findings) -> Table:
    words = labels_in(language)["import"]
    lines = _sheet_lines(sheet.grid, words["category"], findings)
    headers = _headers(lines.header, lines.rows, words, findings)
    # A formula cannot name a column `2`, and a line of numbers would not be taken for a header.
    worded = {at: label if any(map(str.isalpha, label)) else "" for at, label in headers.items()}
    names = distinct(short_name(label, f"column_{at + 1}") for at, label in worded.items())
    filled = {at: {n: line[at] for n, line in enumerate(lines.rows) if at < len(line) and line[at]} for at in headers}
    habits = _habits_of([[*cells.values()] for cells in filled.values()], language, sheet.grid.delimiter)
    columns, rows = [], [dict[str, str]() for _ in lines.rows]
    for (at, label), name in zip(headers.items(), names, strict=True):
        type_, texts = _read_column([*filled[at].values()], habits, findings, is_key=name in ("id", "name"))
        columns.append(Column(name, label_from(label), type_))
        for number, text in zip(filled[at], texts, strict=True):
            rows[number][name] = str(text)
    title = " ".join(lines.title.split()) or label_from(sheet.name)
    table = Table(its_name, title, lines.header[0].place, tuple(columns), tuple(rows), None)
    return laid_out(replace(table, key=_key(table, findings)), columns[-1].name if lines.has_groups else "", words)


def _sheet_lines(grid: Grid, group_label: str, findings: Findings) -> _SheetLines:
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
        return _SheetLines(headed.title, header, rows, False)
    grouped = _grouped(header, rows, group_label, findings)
    return _SheetLines(headed.title, grouped[0], grouped[1:], True)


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


def _headers(header: Line, lines: Sequence[Line], words: Mapping[str, str], findings: Findings) -> dict[int, str]:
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


def _key(table: Table, findings: Findings) -> str | None:
    usual = table.usual_keys
    candidates = (*usual, *named_like_names(table))
    key = next((name for name in candidates if len(set(map(fold, table.cells(name)))) == len(table.rows)), None)
    if usual and key != usual[0]:
        instead = f"`{key}` identifies the rows" if key else "the rows have no key"
        message = f"The column `{usual[0]}` has blanks or repeats, so {instead}. Every row is kept."
        hint = f"To name rows by it, correct it and remove `key` from tables/{table.name}.yaml."
        adapted(findings, table.place, message, hint)
    return key


def _habits_of(columns: Iterable[Sequence[Text]], language: str, delimiter: str) -> Habits:
    """`2,5` in one column says how to read `1.200` in another."""
    numbers = [cell for cells in columns if all(map(looks_like_number, cells)) for cell in cells]
    typed = [cell for cell in numbers if not literals.may_be_lists([cell], Habits())]
    return Habits(language, delimiter, Habits().learnt_from(typed).decimal_mark)


def _read_column(
    cells: Sequence[Text], habits: Habits, findings: Findings, *, is_key: bool
) -> tuple[ColumnType, list[str]]:
    """`cells` are the filled ones. What is not wholly numbers, ticks or dates stays text, as typed."""
    if is_key:
        return "text", list(cells)  # `1.10` and `1.1` are two keys
    own = habits.learnt_from(cells)
    habits = replace(own, decimal_mark=own.decimal_mark or habits.decimal_mark)
    if cells and all(map(looks_like_number, cells)):
        return "number", [_number(cell, habits, findings) for cell in cells]
    if cells and all(map(_is_a_tick, cells)):
        return "boolean", ["yes" if literals.read_boolean(cell) else "no" for cell in cells]
    if all(map(_is_a_date, cells)) and (dates := _dates(cells, habits, findings)):
        return "date", dates
    _tell_of_strays(cells, findings)
    mark = "." if habits.language.startswith("en") else ","
    return "text", [cell.replace(".", mark) if isinstance(cell, Stored) else str(cell) for cell in cells]


def _is_a_tick(cell: str) -> bool:
    return literals.looks_like_boolean(cell) or cell in ("x", "X", "✓", "✔")


def _is_a_date(cell: str) -> bool:
    return literals.looks_like_date(cell) or bool(_DAY_MONTH_YEAR.fullmatch(cell))


def _tell_of_strays(cells: Sequence[Text], findings: Findings) -> None:
    for fits, what in ((looks_like_number, "a number"), (_is_a_tick, "yes or no"), (_is_a_date, "a date")):
        others = [cell for cell in cells if not fits(cell)]
        strays = [cell for cell in others if not _CODE.fullmatch(cell)]
        if strays and 2 * len(others) < len(cells):
            message = f"`{strays[0][:40]}` is not {what} like most of its column, so the column is text."
            hint = "It prints as typed. To compute with it, correct the cell and import again."
            adapted(findings, strays[0].place, message, hint)


def _number(cell: Text, habits: Habits, findings: Findings) -> str:
    """It keeps what sets how the column prints: a plus sign, a percent sign, a fraction."""
    style = literals.style_of([cell])
    with findings.catching(cell.place):
        number = literals.read_number(cell, habits)
        if re.search(r"[¼-¾⅐-⅞]", cell):
            return str(cell)
        digits = f"{decimal(number * 100)}%" if style == "percent" else decimal(number)
        return f"+{digits}" if cell.startswith("+") else digits
    return str(cell)


def _dates(cells: Sequence[Text], habits: Habits, findings: Findings) -> list[str]:
    dates = []
    for cell in cells:
        try:
            dates.append(literals.read_date(cell, habits).isoformat())
        except Mistake as mistake:
            if mistake.code == "ambiguous-cell":
                hint = f"{mistake.hint} Or give --lang: fr, en-GB or en-US."
                adapted(findings, cell.place, f"{mistake.message} Its column is kept as text.", hint)
            return []
    return dates
