"""The roster before an army is filled in: lines to write on, the limits to tick off, and a short list's prices."""

from collections.abc import Iterator

from playaid.content.model import Column, Line, Part, PrintedTable
from playaid.content.typography import capitalised
from playaid.content.unit_blocks import UnitBlocks, span_of
from playaid.content.unit_columns import own_columns
from playaid.content.unit_options import Options
from playaid.formula.types import PROSE, Kind, RowRef
from playaid.rules.armies.muster import Muster
from playaid.rules.descriptions import described_by

_MOST_LINES = 20
_MOST_LIMITS = _MOST_PRICES = 30  # a longer list of limits, units or options is the rulebook's to give


def blank_form(blocks: UnitBlocks, muster: Muster) -> Iterator[Part]:
    army, labels = muster.army, blocks.labels
    heads = [labels["player"], labels["army name"]]
    heads += [labels["faction"]] * (len(army.factions_in_use) > 1)
    heads += [labels["budget"]] * bool(army.budget) + [labels["total"]]
    columns = tuple(Column(blocks.words(its), is_to_fill=True) for its in heads)
    yield PrintedTable((), columns, (), wide=True, blank_lines=1, role="form")
    yield _lines(blocks, muster)
    yield from _limits(blocks, muster)
    yield from _units(blocks, muster)
    yield from _options(blocks, muster)


def _lines(blocks: UnitBlocks, muster: Muster) -> PrintedTable:
    entries, columns = muster.army.entries, []
    names = [entries[role] for role in ("line", "unit", "label", "models", "options")]
    names += [name for name in own_columns(muster) if muster.table.columns[name].is_given]
    for name in filter(None, [*names, entries["points"]]):
        is_number = blocks.type_of(entries.table, name).kind is Kind.NUMBER
        columns.append(Column(blocks.column(entries.table, name).heading, "right" if is_number else "left", True))
    return PrintedTable(
        (), tuple(columns), (), wide=True, blank_lines=min(muster.table.blank_rows, _MOST_LINES), role="form"
    )


def _limits(blocks: UnitBlocks, muster: Muster) -> Iterator[PrintedTable]:
    """Those of the faction, if one is chosen. A catalogue has hundreds, each on one unit or option."""
    member, table = muster.evaluation.member, muster.limits
    rows = [its for its in muster.evaluation.rows(table.name) if not muster.faction or member(its, "applies")]
    if len(shown := rows) > _MOST_LIMITS:
        subjects = [name for name in ("covers", "kits") if name in table.columns]
        shown = [row for row in rows if sum(len(member(row, its)) for its in subjects) != 1][:_MOST_LIMITS]
    said = [(*blocks.words("☐\u00a0"), *blocks.lines.cell(member(row, "rule"), PROSE, blocks.place)) for row in shown]
    if len(shown) < len(rows):
        said.append(blocks.words("☐\u00a0" + blocks.said("more limits", number=str(len(rows) - len(shown)))))
    if said:
        columns = (Column(blocks.words(blocks.labels["limits"])),)
        yield PrintedTable((), columns, tuple(Line((its,)) for its in said), wide=False, role="form")


def _units(blocks: UnitBlocks, muster: Muster) -> Iterator[PrintedTable]:
    """Faction by faction."""
    army, evaluation, rows = muster.army, muster.evaluation, muster.units_of(muster.faction)
    if not army.units["cost"] or muster.is_priced_by_author or len(rows) > _MOST_PRICES:
        return
    category = [army.units["category"]] * (army.units["category"] in described_by(evaluation, army.units.table))
    has_sizes, unit = army.has_sizes, blocks.unit_of_points(army.units.table, army.units["cost"])
    columns = [Column(blocks.words(blocks.name_of_rows(army.units.table)))]
    columns += (Column(blocks.column(army.units.table, name).heading) for name in category)
    columns += [blocks.column(army.name, army.entries["models"])] * has_sizes
    columns.append(
        Column(blocks.words(capitalised(f"{unit} {blocks.each_of(muster)}" if has_sizes else unit)), "right")
    )
    factions: dict[RowRef | None, list[Line]] = {}
    for row in rows:
        size = [blocks.words(span_of(evaluation, *muster.sizes(row)))] * has_sizes
        cells = (
            blocks.name(row),
            *(blocks.cell(row, its) for its in category),
            *size,
            blocks.cell(row, army.units["cost"]),
        )
        factions.setdefault(army.factions_of.get(row), []).append(Line(cells))
    lines: list[Line] = []
    for faction, some in factions.items():
        name = blocks.name(faction) if faction else blocks.words(blocks.labels["any faction"])
        lines += [*[Line((name,), is_group=True)] * (len(factions) > 1), *some]
    yield PrintedTable((), tuple(columns), tuple(lines), wide=False, role="form")


def _options(blocks: UnitBlocks, muster: Muster) -> Iterator[Part]:
    if muster.army.options:
        offered = {its for unit in muster.units_of(muster.faction) for its in muster.offered(unit)}
        if len(offered) <= _MOST_PRICES:
            yield from Options(blocks, muster).printed(sorted(offered, key=lambda its: its.index))
