"""What an army's roster and cards show, for the builder to fill in with the army of the moment."""

from playaid.base.paper import MM
from playaid.content import unit_blocks
from playaid.content.model import plain
from playaid.content.profiles import FLAVOUR
from playaid.content.typography import SIGNS
from playaid.content.unit_blocks import UnitBlocks
from playaid.content.unit_cards import UnitCard
from playaid.content.unit_columns import label_of_list, own_columns, unit_columns
from playaid.content.used_rules import list_columns, other_gifts
from playaid.documents import kind_of
from playaid.documents.kind import is_own_edition
from playaid.figures.drawing import image_at
from playaid.formula.types import RowRef
from playaid.rules.armies.muster import Muster
from playaid.rules.descriptions import described_by, wording_of
from playaid.site.markup import ScreenWriter
from playaid.site.tools.formula_data import Data, lean

_USUAL_SIZES = [[44.45, 63.5], [63.5, 88.9], [70, 120]]  # mini, poker and tarot, for units that have no deck
_MEASURES = {
    "dashes": unit_blocks.DASHES,
    "longestStatistic": unit_blocks.LONGEST_STATISTIC,
    "lettersInAStrip": unit_blocks.LETTERS_IN_A_STRIP,
    "fewBlanks": unit_blocks.FEW_BLANKS,
    "fewColumns": unit_blocks.FEW_COLUMNS,
    "mostBesideWords": unit_blocks.MOST_BESIDE_WORDS,
}


def roster_data(blocks: UnitBlocks, muster: Muster) -> Data:
    """Read by army/blocks.js. Cells are not written out here, since they may follow what a player enters."""
    edition, army = muster.evaluation, muster.army
    own, gifts = list_columns(edition, army.units.table), other_gifts(muster)
    described = described_by(edition, army.units.table)
    lists = [
        {"label": label_of_list(blocks, muster, name)}
        | (lean(column=name, whole=muster.added_to.get(name)) if name in own else {})
        | lean(gift=name in gifts and name)
        for name in dict.fromkeys([*own, *gifts])
    ]
    return {
        "measures": _MEASURES,
        "ofUnit": unit_columns(muster),
        "ofEntry": own_columns(muster),
        "category": army.units["category"] if army.units["category"] in described else "",
        "flavour": [its for its in described if its in FLAVOUR],
        "lists": lists,
        "tables": {name: _table(blocks, name) for name in _tables_shown(blocks, muster)},
    }


def _tables_shown(blocks: UnitBlocks, muster: Muster) -> list[str]:
    army = muster.army
    tables = [army.name, army.units.table, *(blocks.type_of(army.options.table, its).table or "" for its in army.gives)]
    for table in filter(None, tables):  # which grows meanwhile
        listed = (blocks.type_of(table, its).table or "" for its in list_columns(muster.evaluation, table))
        tables += [its for its in listed if its not in tables]
    return list(filter(None, tables))


def _table(blocks: UnitBlocks, table: str) -> Data:
    edition = blocks.evaluation
    return {
        "heading": blocks.name_of_rows(table),
        "wording": wording_of(edition, table),
        "isEquipment": blocks.is_equipment(table),
        "described": described_by(edition, table),
        "lists": list_columns(edition, table),
        "columns": {name: _column(blocks, table, name) for name in edition.rules.tables[table].columns},
    }


def _column(blocks: UnitBlocks, table: str, name: str) -> Data:
    column = blocks.column(table, name)
    heading = " – ".join(filter(None, map(plain, (column.over, column.heading))))
    sign = SIGNS.get(blocks.evaluation.rules.tables[table].columns[name].unit)
    is_statistic, is_long = blocks.is_statistic(table, name), blocks.is_long(table, name)
    return lean(heading=heading, sign=sign, isStatistic=is_statistic, isLong=is_long)


def cards_data(muster: Muster, writer: ScreenWriter) -> Data:
    """Read by army/cards.js. Sizes are in millimetres, and a `picture` is HTML."""
    edition, army = muster.evaluation, muster.army
    documents = (its for its in edition.rules.documents.values() if is_own_edition(edition.rules, its))
    decks = list(filter(None, (kind_of(its).unit_cards(edition, its, army) for its in documents)))

    def face(unit: RowRef) -> Data:
        card = next((its.cards[unit.index] for its in decks if unit.index in its.cards), UnitCard())
        in_profile = edition.rules.named_pictures.get(unit)
        picture = card.picture or (image_at(edition, in_profile.path) if in_profile else None)
        drawn = picture and writer.image(picture)
        return lean(picture=drawn, colour=card.colour, columns=card.hidden_columns, tracks=card.tracks)

    sizes = [[round(its / MM, 2) for its in decks[0].size]] if decks else _USUAL_SIZES
    return {"sizes": sizes, "faces": list(map(face, edition.rows(army.units.table)))}
