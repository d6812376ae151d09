"""What a workbook holds, whatever its format."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from datetime import date, datetime, time
from decimal import Decimal

from playaid.base.diagnostics import Place
from playaid.source.files import tidy
from playaid.source.formats.raw import Stored, Text

Position = tuple[int, int]  # row and column, from 0

_GREGORIAN_REFORM = (1582, 10, 15)


@dataclass
class Sheet:
    values: dict[Position, object] = field(default_factory=dict)  # of its filled cells, row by row
    failures: dict[Position, str] = field(default_factory=dict)  # an error, or "" for a formula with no stored result
    formulas: dict[Position, str] = field(default_factory=dict)  # spelt as in Excel, and read only from a ledger
    centred: set[Position] = field(default_factory=set)  # vertically, as playaid sets every cell that it writes
    percents: set[Position] = field(default_factory=set)  # where 0.25 shows as 25%
    tallies: set[Position] = field(default_factory=set)  # formulas that count rows, or sum those of another sheet
    merges: list[tuple[range, range]] = field(default_factory=list)  # the rows and the columns of each
    is_hidden: bool = False
    hidden_rows: list[range] = field(default_factory=list)
    hidden_columns: list[range] = field(default_factory=list)
    comments: dict[Position, str] = field(default_factory=dict)
    links: dict[Position, str] = field(default_factory=dict)
    pictures: list[tuple[Position, bytes]] = field(default_factory=list)  # each with the cell under its corner
    text_boxes: list[str] = field(default_factory=list)
    margins: list[str] = field(default_factory=list)  # what it prints at the head and the foot of each page
    charts: int = 0
    unread: str = ""  # what else it may hold, which its file does not let us see

    @property
    def is_empty(self) -> bool:
        return not any((self.values, self.failures, self.comments, self.pictures, self.text_boxes, self.charts))

    def texts(self, place: Place) -> Iterator[tuple[Position, Text]]:
        """What its cells show, but for those that show only spaces."""
        return ((at, text) for at, value in self.values.items() if (text := _text(value, place.at(at[0] + 1))))


@dataclass
class Spreadsheet:
    sheets: dict[str, Sheet]
    names: dict[str, str] = field(default_factory=dict)  # those that hold on every sheet, and what each stands for
    description: str = ""


def column_letters(column: int) -> str:
    """Only a damaged file has a cell beyond the last column, XFD."""
    from openpyxl.utils.cell import get_column_letter  # it is slow to load, and most rule sets have no workbook

    return get_column_letter(column + 1) if column in range(2**14) else "?"


def address(at: Position) -> str:
    return f"{column_letters(at[1])}{at[0] + 1}"


def _text(value: object, place: Place) -> Text:
    match value:
        case bool():
            return Text("yes" if value else "no", place)
        case int() | float():
            # Fifteen digits are all that a spreadsheet shows; beyond them lies 0.30000000000000004.
            return Stored(format(Decimal(f"{value:.15g}"), "f"), place)
        case date() if (value.year, value.month, value.day) < _GREGORIAN_REFORM:
            return Stored(_as_julian(value), place)
        case datetime() if value.time() == time():
            return Stored(value.date().isoformat(), place)
        case date():
            return Stored(value.isoformat(), place)
    return Text(tidy(str(value)).strip(), place)


def _as_julian(day: date) -> str:
    """As LibreOffice showed it to whoever typed it. The years are counted from March, so a leap day comes last."""
    years, rest = divmod(4 * (day.toordinal() + 307) + 3, 1461)
    month, days = divmod(5 * (rest // 4) + 2, 153)
    return f"{years + (month > 9):04}-{(month + 2) % 12 + 1:02}-{days // 5 + 1:02}"
