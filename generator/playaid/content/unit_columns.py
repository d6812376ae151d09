"""Which columns a unit of an army is described by, on a roster and in the builder."""

from playaid.content.profiles import FLAVOUR, picture_column
from playaid.content.unit_blocks import UnitBlocks
from playaid.content.used_rules import list_columns, other_gifts
from playaid.rules.armies.muster import Muster
from playaid.rules.army_lists import ROLES_IN_FRENCH
from playaid.rules.descriptions import described_by


def own_columns(muster: Muster) -> list[str]:
    """Those that the author has added to the army's."""
    roles = muster.army.entries.roles.values()
    described = described_by(muster.evaluation, muster.army.name)
    return [name for name in described if name not in roles and not muster.table.columns[name].is_derived]


def unit_columns(muster: Muster) -> list[str]:
    """Those that a unit's block prints as statistics or as lines of their own."""
    evaluation, units = muster.evaluation, muster.army.units
    lists = (*list_columns(evaluation, units.table), *other_gifts(muster))
    unsaid = {*units.roles.values(), *lists, *FLAVOUR, picture_column(evaluation, units.table), *own_columns(muster)}
    return [name for name in described_by(evaluation, units.table) if name not in unsaid]


def label_of_list(blocks: UnitBlocks, muster: Muster, name: str) -> str:
    """A gift that joins none of the unit's lists goes by its own column or, as `gives` says nothing, its table."""
    tables, army = muster.evaluation.rules.tables, muster.army
    if name in tables[army.units.table].columns:
        return blocks.label_of(army.units.table, name)
    if name not in ("gives", ROLES_IN_FRENCH["gives"]):
        return blocks.label_of(army.options.table, name)
    return tables[blocks.type_of(army.options.table, name).table or army.options.table].title
