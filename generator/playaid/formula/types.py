"""The types of formulas."""

from dataclasses import dataclass, replace
from enum import Enum
from typing import Literal, NamedTuple

Style = Literal["", "plain", "percent", "signed", "fraction"]


class Kind(Enum):
    """Each value is the words that a message uses."""

    UNKNOWN = "something unknown"  # not inferred yet, or broken and already reported
    BLANK = "a blank"
    NUMBER = "a number"
    TEXT = "text"
    PROSE = "prose"
    BOOLEAN = "yes or no"
    DATE = "a date"
    ROLL = "a roll"
    CARDS = "a set of playing cards"
    CARD = "a playing card"
    ROW = "a row"
    LIST = "a list"
    RESULT = "a calculator's result"
    VIEW = "a printed table"


@dataclass(frozen=True)
class Type:
    kind: Kind
    of: str = ""  # the table of a row, the calculator of a result
    item: "Type | None" = None
    style: Style = ""  # how a number prints
    earlier: bool = False  # the row is known to stand above the current one

    def __str__(self) -> str:
        if self.kind is Kind.ROW:
            return f"a row of `{self.of}`"
        if self.item and self.item.kind is Kind.ROW:
            return f"a list of rows of `{self.item.of}`"
        return str(self.kind.value)

    @property
    def is_open(self) -> bool:
        """Whether any other type may stand beside this one."""
        return self.kind in (Kind.UNKNOWN, Kind.BLANK)

    @property
    def depth(self) -> int:
        """How many lists stand inside one another."""
        return self.item.depth + 1 if self.item else 0

    @property
    def table(self) -> str | None:
        """The table, if this is a list of its rows."""
        return self.item.of if self.item and self.item.kind is Kind.ROW else None


UNKNOWN = Type(Kind.UNKNOWN)
BLANK = Type(Kind.BLANK)
NUMBER = Type(Kind.NUMBER)
PERCENT = Type(Kind.NUMBER, style="percent")
TEXT = Type(Kind.TEXT)
PROSE = Type(Kind.PROSE)
BOOLEAN = Type(Kind.BOOLEAN)
DATE = Type(Kind.DATE)
ROLL = Type(Kind.ROLL)
CARDS = Type(Kind.CARDS)
CARD = Type(Kind.CARD)
VIEW = Type(Kind.VIEW)


def row_of(table: str, *, earlier: bool = False) -> Type:
    return Type(Kind.ROW, table, earlier=earlier)


def result_of(calculator: str) -> Type:
    return Type(Kind.RESULT, calculator)


def list_of(item: Type) -> Type:
    return Type(Kind.LIST, item=item)


def common_type(first: Type, second: Type) -> Type | None:
    """The type of something that is one or the other, or None if they do not go together."""
    if first is second:
        return first
    if first.kind is Kind.UNKNOWN or second.is_open:
        return second if first.kind is Kind.UNKNOWN else first
    if first.kind is Kind.BLANK:
        return second
    if {first.kind, second.kind} == {Kind.TEXT, Kind.PROSE}:
        return PROSE
    if (first.kind, first.of) != (second.kind, second.of):
        return None
    if first.item and second.item:
        item = common_type(first.item, second.item)
        return list_of(item) if item else None
    return replace(first, style=first.style or second.style, earlier=first.earlier and second.earlier)


def any_row(type_: Type) -> Type:
    """The type without the promise that its rows are earlier ones, which only holds where it was made."""
    return list_of(any_row(type_.item)) if type_.item else replace(type_, earlier=False)


class Owner(NamedTuple):
    """What has named members: a table, a calculator, or the rule set with its values."""

    kind: Literal["values", "table", "calculator"]
    name: str = ""

    @staticmethod
    def of(type_: Type) -> "Owner":
        return Owner("table" if type_.kind is Kind.ROW else "calculator", type_.of)

    @property
    def type(self) -> Type:
        return row_of(self.name) if self.kind == "table" else result_of(self.name)


VALUES = Owner("values")


class Symbol(NamedTuple):
    """A value, a column, or a calculator's input or output."""

    owner: Owner
    name: str

    def __str__(self) -> str:
        return f"{self.owner.name}.{self.name}" if self.owner.name else self.name
