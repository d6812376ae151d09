"""The type of a spreadsheet's column, and its cells in one spelling."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import replace
from decimal import Context, Decimal
from fractions import Fraction

from playaid.diagnostics import Findings, Mistake
from playaid.importers.model import ColumnType, adapted
from playaid.source import literals
from playaid.source.grids import Stored
from playaid.source.literals import Habits
from playaid.source.raw import Text

_EXACT = Context(prec=200)
# What games put among numbers on purpose: a dash, 2D6+1, 5+, 4/6.
_CODE = re.compile(r"(?i)[-–—*]|\d{0,3}d\d{1,3}([-+]\d)?|\d{1,3}[+*]|\d{1,3}[-/]\d{1,3}")
_DAY_MONTH_YEAR = re.compile(r"\d\d?[-/.]\d\d?[-/.]\d{4}|\d\d/\d\d/\d\d|\d\d?(?:er)? [^\W\d]{3,9}\.? \d{4}")


def habits_of(columns: Iterable[Sequence[Text]], language: str, delimiter: str) -> Habits:
    """`2,5` in one column says how to read `1.200` in another."""
    numbers = [cell for cells in columns if all(map(literals.looks_like_number, cells)) for cell in cells]
    typed = [cell for cell in numbers if not literals.may_be_lists([cell], Habits())]
    return Habits(language, delimiter, Habits().learnt_from(typed).decimal_mark)


def read_column(
    cells: Sequence[Text], habits: Habits, findings: Findings, *, is_key: bool
) -> tuple[ColumnType, list[str]]:
    """`cells` are the filled ones. What is not wholly numbers, ticks or dates stays text, as typed."""
    if is_key:
        return "text", list(cells)  # `1.10` and `1.1` are two keys
    own = habits.learnt_from(cells)
    habits = replace(own, decimal_mark=own.decimal_mark or habits.decimal_mark)
    if cells and all(map(literals.looks_like_number, cells)):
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
    for fits, what in ((literals.looks_like_number, "a number"), (_is_a_tick, "yes or no"), (_is_a_date, "a date")):
        others = [cell for cell in cells if not fits(cell)]
        strays = [cell for cell in others if not _CODE.fullmatch(cell)]
        if strays and 2 * len(others) < len(cells):
            message = f"`{strays[0][:40]}` is not {what} like most of its column, so the column is text."
            hint = "It prints as typed. To compute with it, correct the cell and import again."
            adapted(findings, strays[0].place, message, hint)


def decimal(number: Fraction | int) -> str:
    quotient = _EXACT.divide(Decimal(number.numerator), Decimal(number.denominator))
    return format(quotient.normalize(_EXACT), "f")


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
