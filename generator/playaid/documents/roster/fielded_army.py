"""The roster of an army that is filled in: whether it is legal, its totals, its units, and the rules that they use."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from playaid.base.spelling import natural_order
from playaid.content.model import Column, Heading, Line, Part, PrintedTable, Tag, bullets
from playaid.content.unit_blocks import Parts, UnitBlocks, size_of
from playaid.content.unit_columns import label_of_list, own_columns, unit_columns
from playaid.content.unit_options import Options
from playaid.content.used_rules import lists_carried, rules_used
from playaid.formula.counts import joined
from playaid.formula.types import NUMBER, Kind, RowRef
from playaid.rules.armies.muster import Fielded, Muster
from playaid.rules.descriptions import described_by


def fielded_army(blocks: UnitBlocks, muster: Muster) -> Iterator[Part]:
    roster = _Roster(blocks, muster)
    yield Tag("div", (roster.verdict(), *roster.totals()), "page-wide")
    yield from roster.in_lines() if muster.army.lines else map(roster.block, muster.fielded)
    if rules := roster.rules():
        yield Heading(blocks.words(blocks.labels["rules used"]), 2, "roster-rules")
        yield from (replace(its, role="definition") for its in rules)


class _Roster:
    def __init__(self, blocks: UnitBlocks, muster: Muster) -> None:
        self._blocks, self._muster, self._army, self._evaluation = blocks, muster, muster.army, muster.evaluation
        units = self._army.units
        self._unit = blocks.unit_of_points(units.table, units["cost"])
        self._lists = {its.entry: lists_carried(muster, its) for its in muster.fielded}
        self._of_unit, self._of_entry = unit_columns(muster), own_columns(muster)

    def verdict(self) -> Tag:
        blocks = self._blocks
        said = [blocks.lines.prose(caution.say, row) for caution, row in self._muster.breaches()]
        if not said:
            return Tag("p", blocks.words(f"✓ {blocks.labels['legal']}"), "legal")
        return Tag("div", (Tag("p", blocks.words(blocks.labels["illegal"]), "illegal"), bullets(said)), "breaches")

    def totals(self) -> Iterator[PrintedTable]:
        blocks, muster, labels = self._blocks, self._muster, self._blocks.labels
        points, budget, faction = muster.points, muster.budget, muster.faction
        figures = {labels["faction"]: self._evaluation.name_of(faction)} if faction else {}
        figures |= {} if self._army.lines else {labels["units"]: str(len(muster.fielded))}
        figures[self._label("models")] = self._evaluation.write(sum(its.models for its in muster.fielded), NUMBER)
        if points is not None:
            figures[labels["total"]] = blocks.amount(points, self._unit)
        if points is not None and budget is not None:
            figures[labels["budget"]] = blocks.amount(budget, self._unit)
            figures[labels["left" if points <= budget else "excess"]] = blocks.amount(
                max(budget - points, points - budget), self._unit
            )
        yield blocks.strip([(Column(blocks.words(label)), blocks.words(text)) for label, text in figures.items()])

    def block(self, fielded: Fielded) -> Tag:
        blocks, unit, category = self._blocks, fielded.unit, self._army.units["category"]
        facts = [
            blocks.name(unit) if fielded.label else (),
            blocks.cell(unit, category) if category in described_by(self._evaluation, unit.table) else (),
            blocks.words(size_of(self._evaluation, self._muster, fielded.models, fielded.models)),
        ]
        cost = blocks.words("" if fielded.points is None else blocks.amount(fielded.points, self._unit))
        parts: list[Part] = [blocks.head(blocks.words(fielded.label) or blocks.name(unit), cost, facts)]
        cells = self._cells(fielded)
        parts += blocks.statistics([(row, name) for row, name in cells if blocks.is_figure(row, name)])
        parts += self._equipment([fielded])
        if fielded.options:
            parts.append(blocks.entry(self._label("options"), blocks.words(self._evaluation.listed(fielded.options))))
        for name, rows in self._lists[fielded.entry].items():
            if rows and not blocks.is_equipment(rows[0].table):
                label = label_of_list(blocks, self._muster, name)
                parts.append(blocks.entry(label, blocks.words(self._evaluation.listed(rows))))
        parts += (its for row, name in cells if not blocks.is_figure(row, name) for its in blocks.notes(row, [name]))
        return Tag("div", tuple(parts), "profile")

    def in_lines(self) -> Iterator[Part]:
        """One table, since such an army is so many elements of each troop."""
        blocks, every, listed = self._blocks, self._muster.fielded, self._evaluation.listed

        def column(cells: Sequence[tuple[RowRef, str]]) -> tuple[Column, list[Parts]]:
            table, name = cells[0][0].table, cells[0][1]
            is_number = blocks.type_of(table, name).kind is Kind.NUMBER
            heading = replace(blocks.column(table, name), align="right" if is_number else "left")
            return heading, [blocks.cell(*its) for its in cells]

        def of_roles(*roles: str) -> list[tuple[Column, list[Parts]]]:
            names = filter(None, (self._army.entries[role] for role in roles))
            return [column([(its.entry, name) for its in every]) for name in names]

        columns = of_roles("line", "unit", "label", "models", "options")
        columns += map(column, zip(*map(self._cells, every), strict=True))
        for name in self._lists[every[0].entry]:
            cells = [blocks.words(listed(self._lists[its.entry][name])) for its in every]
            columns.append((Column(blocks.words(label_of_list(blocks, self._muster, name))), cells))
        columns += of_roles("points")
        heads, cells_down = zip(*(its for its in columns if any(its[1])), strict=True)
        yield PrintedTable((), heads, tuple(map(Line, zip(*cells_down, strict=True))), wide=True)
        yield from (replace(its, role="") for its in self._equipment(every))

    def rules(self) -> list[Tag]:
        blocks, units = self._blocks, self._army.units.table
        used = (row for lists in self._lists.values() for row in rules_used(self._evaluation, lists, units))
        named = {(self._evaluation.name_of(row), row): blocks.rule(row) for row in used}
        options = Options(blocks, self._muster) if self._army.options else None
        for option in dict.fromkeys(its for fielded in self._muster.fielded for its in fielded.options):
            if options and (effects := options.effects(option)):
                name = self._evaluation.name_of(option)
                named[name, option] = blocks.entry(name, effects)
        return [named[key] for key in sorted(named, key=lambda its: natural_order(its[0]))]

    def _cells(self, fielded: Fielded) -> list[tuple[RowRef, str]]:
        return [*((fielded.unit, its) for its in self._of_unit), *((fielded.entry, its) for its in self._of_entry)]

    def _equipment(self, some: Sequence[Fielded]) -> Iterator[PrintedTable]:
        """Counts are those of one unit, so a table for several has none."""
        rows = joined(listed for its in some for listed in self._lists[its.entry].values())
        rows = rows if len(some) == 1 else tuple(replace(its, times=1) for its in rows)
        for table in filter(self._blocks.is_equipment, dict.fromkeys(its.table for its in rows)):
            yield from self._blocks.equipment([its for its in rows if its.table == table])

    def _label(self, role: str) -> str:
        return self._muster.table.columns[self._army.entries[role]].label
