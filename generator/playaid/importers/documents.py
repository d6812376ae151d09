"""The documents that print what was imported, and the prose that shows its tables."""

import keyword
import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import asdict

from playaid.importers.model import Cards, Table, View
from playaid.importers.table_files import scalar, sequence
from playaid.spelling import slug


def in_formula(name: str) -> str:
    """Names ignore case, so capitals get `class` past Python's parser."""
    return name.upper() if keyword.iskeyword(name) else name


def book_prose(tables: Sequence[Table], words: Mapping[str, str]) -> str:
    parts = [f"<!-- {words['about prose']} -->"]
    for table in tables:
        parts += [f"# {_heading(table.title)}", *(_shown(table, view, 'title=""') for view in table.in_book)]
    return "\n\n".join(parts) + "\n"


def sheet_prose(tables: Sequence[Table], words: Mapping[str, str]) -> str:
    parts = [f"<!-- {words['about prose']} -->"]
    for table in tables:
        parts += [f"## {_heading(table.title)}", _shown(table, table.on_sheet, 'title=""')] if table.on_sheet else []
    return "\n\n".join(parts) + "\n"


def _heading(title: str) -> str:
    """A title is text: nothing in it is markup, and a number in front is not the chapter's."""
    text = re.sub(r"[\\`*_~\[\]&#]", r"\\\g<0>", title)
    return re.sub(r"[<{}]|^\d(?=\d*[.)]| +[-–—])", lambda found: f"&#{ord(found[0])};", text)


def _shown(table: Table, view: View, title: str) -> str:
    group = [f"group={in_formula(view.group)}"] if view.group else []
    columns = [f'"{name}"' for name in view.columns] if len(view.columns) < 90 else []
    return f"{{{{ show({', '.join([in_formula(table.name), *columns, *group, title])}) }}}}"


def text_document(id_: str, kind: str, files: Sequence[str]) -> str:
    return f"  {id_}: {{kind: {kind}, text: {sequence(files)}}}"


def cards_document(id_: str, table: str, cards: Cards) -> Iterator[str]:
    yield from (f"  {scalar(id_)}:", "    kind: cards", f"    table: {scalar(table)}")
    for setting, value in asdict(cards).items():
        if value or (setting == "stats" and not cards.body + cards.details):  # with none of them, cards choose
            yield f"    {setting}: {scalar(value) if isinstance(value, str) else sequence(value)}"


def cards_id(table: Table, words: Mapping[str, str]) -> str:
    return f"{words['cards']}-{slug(table.name)}"


def total_name(table: Table) -> str:
    return f"{table.name}_total"


def total_calculator(table: Table, words: Mapping[str, str]) -> str:
    labels = {column.name: scalar(column.label) for column in table.columns}
    outputs = (
        f"  {name}: {{label: {labels[name]}, formula: =sum(unit.{name} for unit in {table.name})}}\n"
        for name in table.totals
    )
    return f"title: {words['total']}\noutputs:\n{''.join(outputs)}"


def tracker_document(table: Table, words: Mapping[str, str]) -> str:
    sheets = sequence([table.name, total_name(table)])
    return f"  {words['tracker']}-{slug(table.name)}: {{kind: workbook, sheets: {sheets}}}"
