"""What of a spreadsheet's table goes where, on its cards and on the reference sheet."""

import re
from collections.abc import Iterator

from playaid.importers.model import Cards, Column, Table, View

_NAME = re.compile(r"(\w+_)?name|nom(_\w+)?|unit|unite|troops?|troupes?|title|titre|carte|card|nombre_\w+|nome")
_CATEGORY = re.compile(r"category|categorie|type|faction|class|classe|role|army|armee|nation|camp|side")
_COST = re.compile(r"(cost|cout|points|pts|prix|price)(_(en_)?(pts|points))?")
_REMARK = re.compile(r"note|rule|regle|special|descr|effe|text|remar|capacit|abilit")
_MOST_STATS = 12
# In letters:
_LONGEST_STAT = 7
_LONGEST_HEADING = 60
_LONGEST_ON_SHEET = 160


def named_like_names(table: Table) -> Iterator[str]:
    texts = [column.name for column in table.columns if column.type == "text" and table.cells(column.name)]
    yield from sorted(filter(_NAME.fullmatch, texts), key=lambda name: name not in ("name", "nom"))


def cards_for(table: Table) -> Cards | None:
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
    body = [its for its in left if its.type == "text" and _REMARK.search(its.name)][:1]
    return Cards(
        heading,
        category[0].name if category else "",
        stats=tuple(its.name for its in stats + cost),
        body=tuple(its.name for its in body),
        details=tuple(its.name for its in left if its not in body),
    )


def _names(table: Table, column: Column) -> bool:
    """Whether most of its cells are different words, and none is a sentence."""
    worded = sum(bool(re.search(r"[^\W\d]{2}", cell)) for cell in set(table.cells(column.name)))
    return column.type == "text" and table.longest(column.name) <= _LONGEST_HEADING and 2 * worded > len(table.rows)


def _is_stat(table: Table, column: Column) -> bool:
    is_code = column.type == "text" and not _REMARK.search(column.name) and table.longest(column.name) <= _LONGEST_STAT
    return is_code or column.type == "number"


def on_sheet(table: Table) -> View:
    """Long descriptions are for the rulebook, unless they are all that the table says."""
    names = [column.name for column in table.columns]
    shown = [name for name in names if name != "id" or "name" not in names]
    brief = tuple(name for name in shown if table.longest(name) <= _LONGEST_ON_SHEET)
    return View(brief) if 2 < len(brief) < len(shown) else View()
