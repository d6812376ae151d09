"""A table's columns: the type of each, its cells in one spelling, and where it goes on cards and on the sheet."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from decimal import Context, Decimal
from fractions import Fraction

from playaid.base.diagnostics import Findings, Mistake
from playaid.importers.model import Cards, Column, ColumnType, Table, View, adapted, in_formula
from playaid.source.formats import literals
from playaid.source.formats.grids import Stored
from playaid.source.formats.literals import Habits
from playaid.source.formats.yaml_files import Text

_EXACT = Context(prec=200)
# What games put among numbers on purpose: a dash, 2D6+1, 5+, 4/6.
_CODE = re.compile(r"(?i)[-–—*]|\d{0,3}d\d{1,3}([-+]\d)?|\d{1,3}[+*]|\d{1,3}[-/]\d{1,3}")
_DAY_MONTH_YEAR = re.compile(r"\d\d?[-/.]\d\d?[-/.]\d{4}|\d\d/\d\d/\d\d|\d\d?(?:er)? [^\W\d]{3,9}\.? \d{4}")

_NAME = re.compile(r"(\w+_)?name|nom(_\w+)?|unit|unite|troops?|troupes?|title|titre|carte|card|nombre_\w+|nome")
_CATEGORY = re.compile(r"category|categorie|type|faction|class|classe|role|army|armee|nation|camp|side")
_COST = re.compile(r"(cost|cout|points|pts|prix|price)(_(en_)?(pts|points))?")
_REMARK = re.compile(r"note|rule|regle|special|descr|effe|text|remar|capacit|abilit")
_MOST_STATS = 12
# In letters:
_LONGEST_STAT = 7
_LONGEST_DETAIL = 30
_LONGEST_HEADING = 60
_LONGEST_ON_SHEET = 160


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


def named_like_names(table: Table) -> Iterator[str]:
    texts = [column.name for column in table.columns if column.type == "text" and table.cells(column.name)]
    yield from sorted(filter(_NAME.fullmatch, texts), key=lambda name: name not in ("name", "nom"))


def laid_out(table: Table, group: str, words: Mapping[str, str]) -> Table:
    """A spreadsheet's. Long descriptions are for the rulebook and not the sheet, unless they are all that it says."""
    names = [column.name for column in table.columns if column.name != group]
    shown = tuple(name for name in names if name != "id" or "name" not in names)
    brief = tuple(name for name in shown if table.longest(name) <= _LONGEST_ON_SHEET)
    whole = View(shown, group) if group else View()
    on_sheet = View(brief, group) if 2 < len(brief) < len(shown) else whole
    return replace(table, in_book=(whole,), on_sheet=on_sheet, cards=_cards(table, words))


def _cards(table: Table, words: Mapping[str, str]) -> Cards | None:
    """For a table of named things. One of rolls or distances is for looking up, and makes no cards."""
    filled = [column for column in table.columns if table.cells(column.name)]
    by_aptness = sorted(filled, key=lambda column: column.name == "id")
    heading = next(named_like_names(table), None) or next((its.name for its in by_aptness if _names(table, its)), None)
    left = [column for column in filled if column.name not in (heading, "id")]
    if not heading or not left:
        return None
    category = [its for its in left if _CATEGORY.fullmatch(its.name) and its.type == "text"]
    category = [its for its in category if table.longest(its.name) <= _LONGEST_HEADING / 2][:1]
    cost = [its for its in left if _COST.fullmatch(its.name) and its.type == "number"][:1]
    left = [column for column in left if column not in category + cost]
    stats = [its for its in left if _is_stat(table, its)][: _MOST_STATS - len(cost)]
    left = [column for column in left if column not in stats]
    remark = [its for its in left if its.type == "text" and _REMARK.search(its.name) and its.name.isidentifier()][:1]
    long = [its for its in left if its not in remark and table.longest(its.name) > _LONGEST_DETAIL]
    long = [its for its in long if its.name.isidentifier()]
    return Cards(
        heading,
        category[0].name if category else "",
        stats=tuple(its.name for its in stats + cost),
        body=tuple(its.name for its in long + remark),
        details=tuple(its.name for its in left if its not in long + remark),
        formulas={its.name: after_its_label(table, its, words) for its in long + remark if long},
    )


def after_its_label(table: Table, column: Column, words: Mapping[str, str]) -> str:
    """A paragraph for a card, where `details` would squeeze a long text into a narrow column."""
    name = in_formula(column.name)
    is_filled = f"len({name}) > 0" if column.rows_of else f"{name} != None"
    text = f"join((its.name for its in {name}), ', ')" if column.rows_of else name
    unless_blank = f" if {is_filled} else ''" * (len(table.cells(column.name)) < len(table.rows))
    return f"={column.label + words['colon']!r} + {text}{unless_blank}"


def narrowed(table: Table, names: Sequence[str], room: int) -> tuple[str, ...]:
    """The columns that fit in so many letters, once the wordiest are left out; none, if figures alone do not fit."""

    def width(name: str) -> int:
        return 2 + max(len(word) for text in (table.column(name).label, *table.cells(name)) for word in text.split())

    widths = {name: width(name) for name in names}
    worded = sorted((name for name in names[1:] if table.longest(name) > _LONGEST_STAT), key=table.longest)
    while sum(widths.values()) > room and worded:
        del widths[worded.pop()]
    return tuple(widths) if sum(widths.values()) <= room and len(widths) > 1 else ()


def _names(table: Table, column: Column) -> bool:
    """Whether most of its cells are different words, and none is a sentence."""
    worded = sum(bool(re.search(r"[^\W\d]{2}", cell)) for cell in set(table.cells(column.name)))
    return column.type == "text" and table.longest(column.name) <= _LONGEST_HEADING and 2 * worded > len(table.rows)


def _is_stat(table: Table, column: Column) -> bool:
    is_code = column.type == "text" and not _REMARK.search(column.name) and table.longest(column.name) <= _LONGEST_STAT
    return is_code or column.type == "number"
