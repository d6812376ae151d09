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

from playaid.base.diagnostics import Mistake, Place, located
from playaid.formula.types import Symbol
from playaid.rules.model import Field

# A formula is a template until it is written. Unicode sets these characters aside for a program's own use.
THIS_ROW, ROW_ABOVE, _OPEN, _CLOSE = "\ufdd2", "\ufdd3", "\ufdd0", "\ufdd1"
_HASHED, _WRITTEN, _END = "\ufdd4", "\ufdd5", "\ufdd6"
RESERVED = THIS_ROW + ROW_ABOVE + _OPEN + _CLOSE + _HASHED + _WRITTEN + _END
_RESTATED = re.compile(f"{_HASHED}(.*?){_WRITTEN}(.*?){_END}", re.DOTALL)
FIXED_REFERENCE = re.compile(rf"{_OPEN}[^{_CLOSE}]*{_CLOSE}\$[A-Z]+\$\d+(?::\$[A-Z]+\$\d+)?(?![\d:])")

LINE_HEIGHT = 14.5

Role = Literal[
    "title", "subtitle", "section", "header", "tick header", "label", "text", "help", "link", "summary", "banner",
    "input", "rule", "fixed", "computed", "result", "message", "legend", "hidden",
]  # fmt: skip

MAX_IN_CELL, MAX_LITERAL, MAX_HELP, MAX_HELP_TITLE = 32_767, 255, 255, 32


@dataclass(frozen=True)
class Origin:
    name: str
    place: Place
    is_typed: bool = False


current_origin: ContextVar[Origin | None] = ContextVar("origin", default=None)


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


def restated(hashed: str, written: str) -> str:
    """A part of a formula that the fingerprint takes in a plainer form.

    Fingerprints are printed, and stand for the rules. They must not move when playaid reads a cell with more care.
    """
    return f"{_HASHED}{hashed}{_WRITTEN}{written}{_END}"


class Run(NamedTuple):
    """Cells that share a formula, one below the other."""

    column: int
    first: int
    last: int
    formula: Formula


Content = Formula | str | float | date | None


@dataclass(frozen=True)
class Style:
    role: Role
    number_format: str = "General"
    align: Literal["left", "center", "right"] = "left"
    finer: tuple[int, str] | None = None  # the format for a number with more decimals than this many
    is_sample: bool = False  # it only shows the role's colour, and is locked
    colour: str = ""  # of a legend's line


HIDDEN = Style("hidden")
Area = tuple[int, int, int, int]  # first row, first column, last row, last column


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
    name: str
    place: Place


@dataclass
class Sheet:
    name: str
    purpose: Literal["guide", "play", "rules", "hidden"]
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


def qualified(template: str) -> str:
    return template.replace(_OPEN, "").replace(_CLOSE, "")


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


def lines_needed(text: str, width: float) -> int:
    """At a column's width, which Excel counts in digits."""
    lines, used = 1, 0.0
    for word in re.split(r"(?<=[ -])", text):
        if used and used + len(word.rstrip()) > width:
            lines, used = lines + 1, 0
        used += len(word)
    return lines + text.count("\n")


def length(text: str) -> int:
    """As Excel counts: an emoji is two characters."""
    return len(text.encode("utf-16-le", "replace")) // 2


def head(text: str, room: int) -> str:
    return text[:room].encode("utf-16-le", "replace")[: 2 * room].decode("utf-16-le", "ignore")


def shortened(text: str, room: int) -> str:
    """Cut after a word, unless the first is already too long."""
    if length(text) <= room:
        return text
    words, _, _ = head(text.replace("\n", " "), room).rpartition(" ")
    return (text[: len(words)].rstrip(" ,;:\n\xa0\u202f") or head(text, room - 1)) + "…"


def require_fit_in_cell(content: object, place: Place | None = None) -> None:
    if isinstance(content, str) and 2 * len(content) > MAX_IN_CELL and length(content) > MAX_IN_CELL:
        message = f"“{shortened(content, 40)}” has {length(content):,} characters, and a cell holds {MAX_IN_CELL:,}."
        raise Mistake("not-in-excel", message, "Shorten it, or leave it out of the workbook.", place)
