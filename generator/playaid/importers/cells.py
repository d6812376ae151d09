"""The type of a spreadsheet's column, and its cells in one spelling."""

import re
from collections.abc import Sequence
from decimal import Context, Decimal
from fractions import Fraction

from playaid.diagnostics import Findings, Mistake
from playaid.importers.model import ColumnType, adapted
from playaid.source import literals
from playaid.source.grids import Stored
from playaid.source.literals import Habits
from playaid.source.raw import Text

_EXACT = Context(prec=200)
_DAY_MONTH_YEAR = re.compile(r"\d\d?[-/.]\d\d?[-/.]\d{4}|\d\d/\d\d/\d\d|\d\d?(?:er)? [^\W\d]{3,9}\.? \d{4}")


def read_column(
    cells: Sequence[Text], habits: Habits, findings: Findings, *, is_key: bool
) -> tuple[ColumnType, list[str]]:
    """`cells` are the filled ones. What is not wholly numbers, ticks or dates stays text, as typed."""
    if is_key:
        return "text", list(cells)  # `1.10` and `1.1` are two keys
    habits = habits.learnt_from(cells)
    if cells and all(map(literals.looks_like_number, cells)):
        return "number", [_number(cell, habits, findings) for cell in cells]
    if cells and all(literals.looks_like_boolean(cell) or cell in ("x", "X", "✓", "✔") for cell in cells):
        return "boolean", ["yes" if literals.read_boolean(cell) else "no" for cell in cells]
    is_dated = cells and all(literals.looks_like_date(cell) or _DAY_MONTH_YEAR.fullmatch(cell) for cell in cells)
    if is_dated and (dates := _dates(cells, habits, findings)):
        return "date", dates
    mark = "." if habits.language.startswith("en") else ","
    return "text", [cell.replace(".", mark) if isinstance(cell, Stored) else str(cell) for cell in cells]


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
