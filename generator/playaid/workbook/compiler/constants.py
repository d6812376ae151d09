"""A known value, in the form that formulas use."""

from datetime import date
from fractions import Fraction

from playaid.formula.cards import DECKS, Card
from playaid.formula.types import Type
from playaid.formula.values import RowRef, Value
from playaid.workbook.compiler.context import Cells
from playaid.workbook.compiler.dates import serial
from playaid.workbook.compiler.expressions import BLANK, number, quoted

CARDS = sorted(DECKS["54"])  # a card is held as its position here


def held(cells: Cells, value: Value, type_: Type) -> bool | int | Fraction | str | None:
    match value:
        case RowRef():
            return value.index + 1
        case date():
            return serial(value)
        case Card():
            return CARDS.index(value) + 1
        case frozenset():
            return "".join("01"[card in value] for card in CARDS)
        case tuple():
            size = cells.table(type_.table).block.size if type_.table else 0
            chosen = {row.index for row in value}
            return "".join("01"[index in chosen] for index in range(size))
    assert value is None or isinstance(value, bool | int | Fraction | str)
    return value


def constant(cells: Cells, value: Value, type_: Type) -> str:
    match held(cells, value, type_):
        case bool(truth):
            return str(truth).upper()
        case int() | Fraction() as amount:
            return number(amount)
        case str(text):
            return quoted(text)
    return BLANK
