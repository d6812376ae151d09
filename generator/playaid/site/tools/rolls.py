"""A page for each table of dice, each table of playing cards, and each set of cards that makes a deck."""

from collections.abc import Iterator, Sequence
from functools import cache, partial

from playaid.base.spelling import slug
from playaid.build.editions import Editions
from playaid.documents import kind_of
from playaid.documents.kind import Deck
from playaid.formula.tree import Constant
from playaid.formula.types import TEXT, VALUES, Owner, Symbol
from playaid.rules.evaluation import Evaluation
from playaid.rules.model import Table
from playaid.rules.program import lineage
from playaid.rules.prose import Formula
from playaid.site.markup import ScreenWriter
from playaid.site.tools.entries_read import entries_read
from playaid.site.tools.formula_data import Data
from playaid.site.tools.rules_data import RulesData
from playaid.site.tools.served_rules import ServedRules
from playaid.site.tools.shelves import Shelf
from playaid.site.tools.tool import Tool, editions_of


def roll_tools(editions: Editions, shelves: Sequence[Shelf]) -> Iterator[Tool]:
    """A table is in the first edition that has it."""
    seen: set[str] = set()
    served = cache(ServedRules)
    for edition in editions_of(editions):
        for name, table in edition.rules.tables.items():
            if name not in seen and (table.dice or table.deck) and table.rows and edition.schema.tables[name].roll:
                seen.add(name)
                stem, settings = (
                    f"{'dice' if table.dice else 'deck'}-{name}",
                    partial(_of_table, table, edition, shelves),
                )
                help_ = table.help or _what_is_rolled(table, edition)
                yield Tool("roll", stem, table.title, help_, edition, settings, served(edition).of_table(name))
    for document in editions.main.rules.documents.values():
        edition = editions.for_document(document)
        document = edition.rules.documents.get(document.id, document)
        if not (deck := kind_of(document).deck(edition, document)) or sum(map(bool, deck.copies)) < 2:
            continue
        tables = list(lineage(edition.rules, edition.rules.tables[deck.table]))
        if any(table.deck for table in tables):  # those very cards have their page already
            continue
        said, printing = edition.outline.get(deck.rule), (served(edition).printing(its.name) for its in tables)
        rule = said.section.id if said else next(filter(None, printing), "")
        title, help_ = document.title or tables[0].title, _size_in_words(sum(deck.copies), edition)
        stem, is_aside = f"cards-{slug(document.id)}", _are_for_reference(tables, edition)
        yield Tool("roll", stem, title, help_, edition, partial(_of_cards, deck), rule, is_aside)


def _are_for_reference(tables: Sequence[Table], edition: Evaluation) -> bool:
    """Rows that something else names, such as nations, are chosen and not drawn, unless dice give them too."""
    names = {table.name for table in tables}
    outside = (type_ for symbol, type_ in edition.schema.types.items() if symbol.owner.name not in names)
    return not any(table.dice for table in tables) and any((its.table or its.of) in names for its in outside)


def _size_in_words(size: int, edition: Evaluation) -> str:
    return edition.rules.about.labels["site"]["cards to draw"].replace("{number}", str(size))


def _what_is_rolled(table: Table, edition: Evaluation) -> str:
    if not table.dice:
        return _size_in_words(len(table.deck or ()), edition)
    dice = edition.program.compile(table.dice, VALUES, TEXT)
    words = edition.rules.about.labels["site"]["dice to roll"]
    return words.replace("{dice}", str(dice.value)) if isinstance(dice, Constant) else ""


def _of_table(
    table: Table, edition: Evaluation, shelves: Sequence[Shelf], data: RulesData, writer: ScreenWriter
) -> Data:
    data.need(Owner("table", table.name))
    roll = edition.schema.tables[table.name].roll
    shown = [name for name, its in table.columns.items() if not its.hidden and name not in (roll, "name")]
    dice = [edition.program.compile(table.dice, VALUES, TEXT)] if table.dice else []
    lines = {name: {"table": table.name, "column": name} for name in shown}
    heading = lines.pop(table.key, None) if table.key and "name" not in table.columns else None
    face = {"table": table.name, "heading": heading, "lines": list(lines.values())}
    return {**face, **entries_read(table.name, edition, shelves, data, dice)}


def _of_cards(deck: Deck, data: RulesData, writer: ScreenWriter) -> Data:
    data.need(owner := Owner("table", deck.table))

    def line(source: Symbol | Formula) -> Data:
        if isinstance(source, Formula):
            return {"node": data.formula(source, owner)}
        data.need(source.owner)
        return {"table": source.owner.name, "column": source.name}

    heading = deck.heading and line(deck.heading)
    return {"table": deck.table, "copies": deck.copies, "heading": heading, "lines": list(map(line, deck.lines))}
