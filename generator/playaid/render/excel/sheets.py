"""A workbook as plain data, between laying it out and writing it. Rows and columns count from 0."""

import re
from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass, field
from datetime import date
from itertools import pairwise
from typing import Literal, NamedTuple

from xlsxwriter.utility import xl_col_to_name

from playaid.base.diagnostics import Place, located
from playaid.formula.types import Symbol
from playaid.render.excel.texts import require_fit_in_cell
from playaid.rules.model import Field

# A formula is a template until it is written. Unicode sets these characters aside for a program's own use.
THIS_ROW, ROW_ABOVE, _OPEN, _CLOSE = "\ufdd2", "\ufdd3", "\ufdd0", "\ufdd1"
_HASHED, _WRITTEN, _END = "\ufdd4", "\ufdd5", "\ufdd6"
RESERVED = THIS_ROW + ROW_ABOVE + _OPEN + _CLOSE + _HASHED + _WRITTEN + _END
_RESTATED = re.compile(f"{_HASHED}(.*?){_WRITTEN}(.*?){_END}", re.DOTALL)
FIXED_REFERENCE = re.compile(rf"{_OPEN}[^{_CLOSE}]*{_CLOSE}\$[A-Z]+\$\d+(?::\$[A-Z]+\$\d+)?(?![\d:])")

Role = Literal[
    "title", "subtitle", "section", "header", "tick header", "label", "text", "help", "link", "summary", "banner",
    "input", "rule", "fixed", "computed", "result", "message", "tally", "legend", "hidden",
]  # fmt: skip
Purpose = Literal["guide", "play", "rules", "hidden"]
Area = tuple[int, int, int, int]  # first row, first column, last row, last column


@dataclass(frozen=True)
class Origin:
    """The line of the source that a formula is made for, where what Excel refuses is reported."""

    name: str
    place: Place
    is_typed: bool = False


current_origin: ContextVar[Origin | None] = ContextVar("origin", default=None)


@dataclass(frozen=True)
class Formula:
    template: str
    origin: Origin | None = field(default_factory=current_origin.get, compare=False)

    @property
    def hashed(self) -> "Formula":
        """As the fingerprint takes it."""
        return Formula(_RESTATED.sub(r"\1", self.template))

    @property
    def written(self) -> str:
        return _RESTATED.sub(r"\2", self.template)


Content = Formula | str | float | date | None


class Run(NamedTuple):
    """Cells that share a formula, one below the other."""

    column: int
    first: int
    last: int
    formula: Formula


@dataclass(frozen=True)
class Style:
    role: Role
    number_format: str = "General"
    align: Literal["left", "center", "right"] = "left"
    finer: tuple[int, str] | None = None  # the format for a number with more decimals than this many
    is_sample: bool = False  # it only shows the role's colour, and is locked
    colour: str = ""  # of a legend's line


HIDDEN = Style("hidden")


@dataclass(frozen=True)
class Validation:
    area: Area
    title: str
    help: str
    complaint: str = ""
    kind: Literal["any", "list", "integer", "decimal", "date"] = "any"
    choices: str | tuple[str, ...] = ()  # a range, or words that are yet to be given one
    low: str = "-1E+15"
    high: str = "1E+15"


@dataclass(frozen=True)
class Chart:
    x_label: str
    y_label: str
    series: tuple[tuple[str, str, str], ...]  # the ranges of each one's name, x and y
    row: int


@dataclass(frozen=True)
class Expected:
    """What the evaluator makes of a cell, for the guard."""

    value: float | str
    origin: Origin


@dataclass
class Sheet:
    name: str
    purpose: Purpose
    cells: dict[tuple[int, int], tuple[Content, Style]] = field(default_factory=dict)
    widths: dict[int, float] = field(default_factory=dict)
    heights: dict[int, float] = field(default_factory=dict)  # 0 hides a row
    hidden_columns: set[int] = field(default_factory=set)
    merged: list[Area] = field(default_factory=list)
    links: dict[tuple[int, int], str] = field(default_factory=dict)  # to a sheet, by its name
    validations: list[Validation] = field(default_factory=list)
    prompt: str = ""  # how a message starts that only asks for something, and is no alarm
    charts: list[Chart] = field(default_factory=list)
    expected: dict[tuple[int, int], Expected] = field(default_factory=dict)
    entered: set[tuple[int, int]] = field(default_factory=set)  # the cells that --fill has filled
    header_row: int | None = None  # frozen, and repeated in print
    frozen_columns: int = 0
    last_printed_row: int = 0

    @property
    def prefix(self) -> str:
        return f"{_OPEN}{self.quoted}!{_CLOSE}"

    @property
    def quoted(self) -> str:
        return "'" + self.name.replace("'", "''") + "'"

    def put(self, row: int, column: int, content: Content, style: Style) -> None:
        require_fit_in_cell(content)
        self.cells[row, column] = content, style
        if style.role == "hidden":
            self.hidden_columns.add(column)

    def put_down(self, rows: range, column: int, formula: Formula, style: Style) -> None:
        self.cells.update(dict.fromkeys(((row, column) for row in rows), (formula, style)))
        if rows and style.role == "hidden":
            self.hidden_columns.add(column)

    def runs(self) -> Iterator[Run]:
        """Column by column, from the top."""
        columns: dict[int, dict[int, Formula]] = defaultdict(dict)
        for (row, column), (content, _) in self.cells.items():
            if isinstance(content, Formula):
                columns[column][row] = content
        for column, formulas in sorted(columns.items()):
            rows = sorted(formulas)
            starts = [at for at, row in enumerate(rows) if formulas.get(row - 1) is not formulas[row]]
            for start, end in pairwise([*starts, len(rows)]):
                yield Run(column, rows[start], rows[end - 1], formulas[rows[start]])

    def cell(self, row: int, column: int) -> str:
        return f"{self.prefix}${xl_col_to_name(column)}${row + 1}"

    def area(self, row: int, column: int, last_row: int, last_column: int) -> str:
        return f"{self.cell(row, column)}:${xl_col_to_name(last_column)}${last_row + 1}"

    def spell(self, template: str, row: int = 0) -> str:
        """A reference to its own sheet goes without the name, or sorting the rows would not move it."""
        return qualified(template.replace(self.prefix, "")).replace(THIS_ROW, str(row + 1)).replace(ROW_ABOVE, str(row))


@dataclass(frozen=True)
class Workbook:
    title: str
    stamp: str
    fingerprint: str
    accent: str
    sheets: tuple[Sheet, ...]
    names: dict[str, str]  # the values, and their cells

    @property
    def holds_entries(self) -> bool:
        return any(sheet.entered for sheet in self.sheets)


def origin_of(symbol: Symbol, field: Field) -> Origin:
    return Origin(str(symbol), field.formula.place if field.formula else field.place, field.is_given)


@contextmanager
def coming_from(origin: Origin) -> Iterator[None]:
    """The formulas and the mistakes that are made inside the block, on whichever sheet, are this origin's."""
    before = current_origin.set(origin)
    try:
        with located(origin.place):
            yield
    finally:
        current_origin.reset(before)


def restated(hashed: str, written: str) -> str:
    """A part of a formula that the fingerprint takes in a plainer form.

    Fingerprints are printed, and stand for the rules. They must not move when playaid reads a cell with more care.
    """
    return f"{_HASHED}{hashed}{_WRITTEN}{written}{_END}"


def qualified(template: str) -> str:
    return template.replace(_OPEN, "").replace(_CLOSE, "")
