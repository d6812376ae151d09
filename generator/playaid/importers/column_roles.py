"""Which of a table's columns go where: on its cards, in the rulebook and on the reference sheet."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace

from playaid.importers.model import Cards, Column, Table, View
from playaid.importers.spelling import in_formula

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


def laid_out(table: Table, group: str, words: Mapping[str, str]) -> Table:
    """A spreadsheet's. Long descriptions are for the rulebook and not the sheet, unless they are all that it says."""
    names = [column.name for column in table.columns if column.name != group]
    shown = tuple(name for name in names if name != "id" or "name" not in names)
    brief = tuple(name for name in shown if table.longest(name) <= _LONGEST_ON_SHEET)
    whole = View(shown, group) if group else View()
    on_sheet = View(brief, group) if 2 < len(brief) < len(shown) else whole
    return replace(table, in_book=(whole,), on_sheet=on_sheet, cards=_cards(table, words))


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


def named_like_names(table: Table) -> Iterator[str]:
    texts = [column.name for column in table.columns if column.type == "text" and table.cells(column.name)]
    yield from sorted(filter(_NAME.fullmatch, texts), key=lambda name: name not in ("name", "nom"))


def _cards(table: Table, words: Mapping[str, str]) -> Cards | None:
    """For a table of named things. One of rolls or distances is for looking up, and makes no cards."""
    filled = [column for column in table.columns if table.cells(column.name)]
    by_aptness = sorted(filled, key=lambda column: column.name == "id")
    heading = next(named_like_names(table), None) or next(
        (its.name for its in by_aptness if _holds_names(table, its)), None
    )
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


def _holds_names(table: Table, column: Column) -> bool:
    """Whether most of its cells are different words, and none is a sentence."""
    worded = sum(bool(re.search(r"[^\W\d]{2}", cell)) for cell in set(table.cells(column.name)))
    return column.type == "text" and table.longest(column.name) <= _LONGEST_HEADING and 2 * worded > len(table.rows)


def _is_stat(table: Table, column: Column) -> bool:
    is_code = column.type == "text" and not _REMARK.search(column.name) and table.longest(column.name) <= _LONGEST_STAT
    return is_code or column.type == "number"
