"""The documents that print what was imported, and the prose that shows its tables."""

import re
from collections.abc import Iterator, Mapping, Sequence

from playaid.importers.model import Cards, Table, View
from playaid.importers.names import in_formula
from playaid.importers.table_files import scalar, sequence
from playaid.spelling import slug

_MOST_NAMED_COLUMNS = 90  # a function takes 100 arguments


def book_prose(tables: Sequence[Table], words: Mapping[str, str]) -> str:
    parts = [f"<!-- {words['about prose']} -->"]
    for table in tables:
        parts += [f"# {_heading(table.title)}", *(_shown(table, view) for view in table.in_book)]
    return "\n\n".join(parts) + "\n"


def sheet_prose(tables: Sequence[Table], words: Mapping[str, str]) -> str:
    parts = [f"<!-- {words['about prose']} -->"]
    for table in tables:
        parts += [f"## {_heading(table.title)}", _shown(table, table.on_sheet)] if table.on_sheet else []
    return "\n\n".join(parts) + "\n"


def _heading(title: str) -> str:
    """A title is text: nothing in it is markup, and a number in front is not the chapter's."""
    text = re.sub(r"[\\`*_~\[\]&#]", r"\\\g<0>", title)
    return re.sub(r"[<{}]|^\d(?=\d*[.)]| +[-–—])", lambda found: f"&#{ord(found[0])};", text)


def _shown(table: Table, view: View) -> str:
    columns = [f'"{name}"' for name in view.columns] if len(view.columns) < _MOST_NAMED_COLUMNS else []
    choices = {"where": view.where, "group": in_formula(view.group), "title": '""'}
    arguments = [in_formula(table.name), *columns, *(f"{name}={its}" for name, its in choices.items() if its)]
    return f"{{{{ show({', '.join(arguments)}) }}}}"


def text_document(id_: str, kind: str, files: Sequence[str]) -> str:
    return f"  {id_}: {{kind: {kind}, text: {sequence(files)}}}"


def cards_document(id_: str, table: str, cards: Cards) -> Iterator[str]:
    yield from (f"  {scalar(id_)}:", "    kind: cards", f"    table: {scalar(table)}")
    named = {"size": cards.size, "where": cards.where and f"={cards.where}", "heading": cards.heading}
    for setting, value in (named | {"category": cards.category, "corner": cards.corner}).items():
        if value:
            yield f"    {setting}: {scalar(value)}"
    if cards.stats or not cards.body + cards.details:  # with none of the three, cards choose for themselves
        yield f"    stats: {sequence(cards.stats)}"
    if cards.body:
        yield "    body:"
        yield from (f"      - {scalar(cards.formulas.get(name, name))}" for name in cards.body)
    if cards.details:
        yield f"    details: {sequence(cards.details)}"


def total_name(table: Table) -> str:
    return f"{table.name}_total"


def total_calculator(table: Table, words: Mapping[str, str]) -> str:
    outputs = {"points": f"sum(unit.points for unit in {table.name})"}
    outputs |= {"budget": table.budget, "left": "budget - points"} if table.budget else {}
    lines = (f"  {name}: {{label: {words[name]}, formula: ={formula}}}\n" for name, formula in outputs.items())
    return f"title: {words['total']}\noutputs:\n{''.join(lines)}"


def tracker_document(table: Table, words: Mapping[str, str]) -> str:
    sheets = sequence([table.name, total_name(table)])
    return f"  {words['tracker']}-{slug(table.name)}: {{kind: workbook, sheets: {sheets}}}"
