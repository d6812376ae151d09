"""An army builder for each army list. Its limits and points are the interpreter's to work out."""

from collections.abc import Iterator, Sequence
from functools import partial

from playaid.base.spelling import fold, identifier
from playaid.content.lines import Lines
from playaid.content.model import plain
from playaid.content.publications import stamp_of
from playaid.content.typography import dotted
from playaid.content.unit_blocks import UnitBlocks
from playaid.content.unit_options import Options
from playaid.formula.types import VALUES, Owner, RowRef
from playaid.rules.armies.muster import Muster
from playaid.rules.army_lists import Part
from playaid.rules.reach import Reach
from playaid.site.markup import ScreenWriter
from playaid.site.tools.army_sheets import cards_data, roster_data
from playaid.site.tools.formula_data import Data, lean
from playaid.site.tools.rules_data import RulesData
from playaid.site.tools.shelves import Shelf
from playaid.site.tools.tool import Tool


def army_tools(shelves: Sequence[Shelf]) -> Iterator[Tool]:
    for shelf in (its for its in shelves if not its.tracker):
        muster = Muster(shelf.edition, shelf.edition.rules.armies[shelf.tables[0]])
        # playaid's own help is about a workbook's rows.
        help_ = (muster.table.as_written or muster.table).help
        yield Tool("army", shelf.stem, shelf.title, help_, shelf.edition, partial(_settings, shelf, muster))


def _settings(shelf: Shelf, muster: Muster, data: RulesData, writer: ScreenWriter) -> Data:
    """Read by army/muster.js."""
    edition, rules, army = muster.evaluation, muster.evaluation.rules, muster.army
    blocks = UnitBlocks(Lines(edition, ()), army.place)
    stamp, summaries, roster = stamp_of(blocks.lines, ""), _summaries(muster), roster_data(blocks, muster)
    tables = {what: name for what in ("limits", "units", "lines") if (name := army.derived(what)) in rules.tables}
    values = {what: name for what in ("budget", "faction") if (name := army.derived(what)) in rules.values}
    data.need_entries()
    for owner in (*(Owner("table", its) for its in tables.values()), *(Owner("calculator", its) for its in summaries)):
        data.need(owner)
    for name in values.values():
        data.need(VALUES, name)
    return {
        "shelf": shelf.id,
        "stamp": dotted(rules.about.title, stamp.version, stamp.amendments),
        "parts": {what: _part(getattr(army, what)) for what in ("entries", "units", "options", "lines")},
        "derived": tables | values,
        "values": Reach(edition, [*tables.values(), *roster["tables"], *summaries]).values,
        "budget": army.budget and identifier(army.budget.text),  # one of the values, if players choose it
        "summaries": summaries,
        "factions": [its.index for its in army.factions_in_use],
        "unitOfPoints": blocks.unit_of_points(army.units.table, army.units["cost"]),
        "wordForModels": muster.word_for_models,
        "categories": _categories(blocks, muster),
        "options": _options(blocks, muster, writer),
        "roster": roster,
        "cards": cards_data(muster, writer),
    }


def _part(part: Part) -> Data | None:
    return {"table": part.table, "roles": dict(part.roles)} if part else None


def _summaries(muster: Muster) -> list[str]:
    """The calculators that need nothing but the army."""
    edition = muster.evaluation
    alone = (name for name, its in edition.rules.calculators.items() if not its.inputs)
    return [name for name in alone if Reach(edition, [name]).tables == (muster.army.name,)]


def _categories(blocks: UnitBlocks, muster: Muster) -> list[Data]:
    """In the table's order. A unit of several stands under its first."""
    edition, units, found = muster.evaluation, muster.army.units, dict[str, Data]()
    for unit in edition.rows(units.table):
        cell = muster.cell(unit, units, "category")
        if isinstance(first := cell[0] if isinstance(cell, tuple) and cell else cell, RowRef):
            name = edition.name_of(first)
        else:
            name = plain(blocks.cell(unit, units["category"])).partition(",")[0].strip() if units["category"] else ""
        found.setdefault(fold(name), {"name": name, "units": []})["units"].append(unit.index)
    return sorted(found.values(), key=lambda its: not its["name"])


def _options(blocks: UnitBlocks, muster: Muster, writer: ScreenWriter) -> list[Data]:
    """What a profile says of each: `about` and `effects` are HTML."""
    if not muster.army.options:
        return []
    options, groups = Options(blocks, muster), muster.army.groups_of
    return [
        lean(
            about=writer.html(options.about(its)),
            effects=writer.html(options.effects(its)),
            group=groups.get(its),
            choice=its in groups and options.choice([its]),
        )
        for its in muster.evaluation.rows(muster.army.options.table)
    ]
