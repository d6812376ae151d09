"""What formulas compute with, besides Python's own text, booleans, dates and None."""

from dataclasses import dataclass
from fractions import Fraction
from typing import Any

from playaid.base.diagnostics import Mistake, budget
from playaid.formula.types import Type

Number = int | Fraction
# The type checker has vouched for a value's kind before the evaluator sees it.
Value = Any
Frame = dict[str, Value]  # the variables, at one point of a formula

MAX_DIGITS = 300
MAX_BITS = MAX_DIGITS * 10 // 3
_SMALL = 2**60
_BITS_PER_STEP = 50


def too_large() -> Mistake:
    return Mistake("limit", f"A number here has more than {MAX_DIGITS} digits.", "Use smaller numbers or powers.")


def exact(number: Number) -> Number:
    """A whole number as an int, which is many times quicker than a Fraction."""
    if type(number) is int and -_SMALL < number < _SMALL:
        return number
    bits = max(number.numerator.bit_length(), number.denominator.bit_length())
    if bits > MAX_BITS:
        raise too_large()
    budget.spend(budget.CELL + bits // _BITS_PER_STEP)
    return number.numerator if number.denominator == 1 else number


@dataclass(frozen=True, slots=True)
class RowRef:
    table: str
    index: int


@dataclass(eq=False, slots=True)
class Call:
    """A calculator with its inputs. Outputs join them in `members` as they are asked for."""

    calculator: str
    members: dict[str, Value]


@dataclass(frozen=True, slots=True)
class Roll:
    """Results of a die. A missing end is open, as in `10+`."""

    low: int | None
    high: int | None

    def __contains__(self, result: Number) -> bool:
        return (self.low is None or self.low <= result) and (self.high is None or result <= self.high)

    def __str__(self) -> str:
        if self.high is None:
            return f"{self.low}+"
        if self.low is None:
            return f"≤{self.high}"
        return str(self.low) if self.low == self.high else f"{self.low}-{self.high}"


@dataclass(frozen=True, slots=True)
class Quotation:
    """Prose, with the row or calculator that its formulas may read."""

    prose: Any
    context: RowRef | Call | None


@dataclass(frozen=True, slots=True)
class Passage:
    """Text with prose in it. It stays in parts until it prints, so that its references remain links."""

    parts: tuple[str | Quotation, ...]


def weigh(value: Value) -> Value:
    """The value, once the work of going through it is counted. A list of lists is quick to make, but not to print."""
    if type(value) is Passage:
        weigh(tuple(part if isinstance(part, str) else part.prose.source for part in value.parts))
    elif type(value) is str:
        budget.spend(2 + len(value) // budget.LETTERS_PER_STEP)
    elif type(value) is tuple:
        budget.spend(len(value))
        for item in value:
            if type(item) in (str, tuple, Passage):
                weigh(item)
    return value


@dataclass(frozen=True)
class ViewColumn:
    label: str
    type: Type
    unit: str = ""
    heading: "tuple[Value, Type] | None" = None  # in a grid, the input's value that this column stands for
    under: str = ""  # a heading above its label


@dataclass(frozen=True)
class ViewRow:
    cells: tuple[Value, ...]
    row: RowRef | None = None
    group: "tuple[Value, Type] | None" = None


@dataclass(frozen=True)
class View:
    """A table chosen for printing."""

    title: str
    columns: tuple[ViewColumn, ...]
    rows: tuple[ViewRow, ...]
    wide: bool | None = None
    across: str = ""  # in a grid, the label of the input that runs along the top
    shown: tuple[str, ...] = ()  # the names of the table's columns that print
    lines: int | None = None  # with blank ones added up to this many
