"""The entry table of an army: what each unit costs and carries, and what may be wrong with it alone."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from functools import cached_property
from types import MappingProxyType

from playaid.formula.counts import joined
from playaid.formula.schema import Keys
from playaid.formula.types import NUMBER, TEXT, RowRef, Type, Value, list_of, row_of
from playaid.rules.armies.drafting import Drafter, spelt
from playaid.rules.army_lists import Named, Part
from playaid.rules.model import Caution, Cell, Field, Row, Table

FIRST_FACTION = "first_faction"  # a column: the faction of the first unit, so far, that has one
_USUAL_MOST_PICKS = 8
_Columns = Mapping[Field, Mapping[RowRef, Value]]  # each with its cells


class EntryTables(Drafter):
    def tables(self) -> Iterator[Table]:
        army = self.army
        yield self._entries()
        if army.options or army.factions:
            yield self._of_units()
        if army.groups_of:
            cells = {its: self.cell(army.options, "group", its.index) for its in army.groups_of}
            names = {
                its: self.name(Named(cell)) if isinstance(cell, RowRef) else str(cell) for its, cell in cells.items()
            }
            columns: _Columns = {self.typed("group", NUMBER): army.groups_of, self.typed("group_name", TEXT): names}
            yield self._beside(army.options, "options", columns)
        if army.lines["faction"] and army.factions:
            yield self._beside(army.lines, "lines", {self.typed("faction", row_of(army.factions)): army.factions_of})
        if army.factions == army.derived("factions"):
            yield replace(self.rules.tables[army.factions], title=self.labels["factions"])

    def faction(self) -> Field:
        """The value that a player may choose. Left blank, it follows the first unit."""
        army, labels = self.army, self.labels
        label = labels["faction"] if len(self.rules.armies) == 1 else f"{labels['faction']} ({self._written.title})"
        first = self.formula(f"last((entry.{FIRST_FACTION} for entry in {spelt(army.name)}), default=None)")
        value = self.typed(army.derived("faction"), row_of(army.factions))
        return replace(value, label=label, help=labels["faction help"], formula=first, hidden=False, entry=True)

    @property
    def _written(self) -> Table:
        return self.rules.tables[self.army.name]

    def _entries(self) -> Table:
        army, table = self.army, self._written
        columns, rows = dict(table.columns), table.rows
        for role, name in army.entries.roles.items():
            own = columns[name]
            label, help_ = own.label or self.labels[role], own.help or self.labels.get(f"{role} help", "")
            columns[name] = replace(own, label=label, help=help_)
        models = columns[army.entries["models"]]
        if models.default is None and not models.formula:
            least = self.formula(self.read(self.own("unit"), army.units, "min_size", "1"))
            columns[models.name] = replace(models, formula=least)
        if (points := columns.get(army.entries["points"])) and points.formula and not points.formula.text:
            unit = points.unit or self.unit_of_points
            columns[points.name] = replace(points, formula=self.formula(self._points()), unit=unit)
        if name := army.entries["options"]:
            rows = tuple(_with_counts_added(row, name) for row in rows)
            columns[name] = replace(columns[name], picks=self._picks(rows))
        columns |= {its.name: its for its in self._working() if its.name not in columns}
        warnings = (*self._cautions(), *table.warnings)
        help_ = table.help or self.labels["help"]
        return replace(
            table, columns=MappingProxyType(columns), rows=rows, warnings=warnings, help=help_, as_written=table
        )

    def _points(self) -> str:
        army = self.army
        points = f"{self.own('unit')}.{spelt(army.units['cost'])} * {self.own('models')}" if army.units["cost"] else "0"
        return points + f" + sum({self.price()} for option in {self.own('options')})" * bool(army.options["cost"])

    def _picks(self, rows: tuple[Row, ...]) -> int:
        """As many as any unit may take, within reason, and as any has taken."""
        army, offers = self.army, self._offers
        lists = offers.values() if offers is not None else [_rows_of(self.rules.tables[army.options.table])]
        most = max((len({army.groups_of.get(option, option) for option in its}) for its in lists), default=1)
        taken = (row.cells[army.entries["options"]].value for row in rows)
        wanted = army.option_columns or min(most, _USUAL_MOST_PICKS)
        return max(1, wanted, *(len(its) for its in taken if isinstance(its, tuple)))

    def _working(self) -> Iterator[Field]:
        army, options = self.army, self.own("options")
        if army.factions:
            first = f"entry.{FIRST_FACTION} for entry in earlier if entry.{FIRST_FACTION} != None"
            side = self._faction_of("unit")
            if army.lines["faction"]:
                side = f"({side} if {self._faction_of('line')} == None else {self._faction_of('line')})"
            yield self.computed(FIRST_FACTION, row_of(army.factions), f"last(({first}), default={side})")
        for name, gifts in self._lists_added_to().items():
            given = (f"sum(option.{spelt(its)} * times({options}, option) for option in {options})" for its in gifts)
            own = self.rules.tables[army.units.table].columns[name]
            whole = self.computed(
                carried_name(name, self._written),
                own.type or NUMBER,
                " + ".join([f"{self.own('unit')}.{spelt(name)}", *given]),
            )
            yield replace(whole, label=own.label)

    def _lists_added_to(self) -> dict[str, list[str]]:
        """The units' columns of lists, each with the options' columns that add to it."""
        army, added = self.army, dict[str, list[str]]()
        units = self.rules.tables[army.units.table].columns
        for gift in army.gives:
            type_ = self.rules.tables[army.options.table].columns[gift].type
            alike = [name for name, column in units.items() if column.type == type_]
            if alike:
                added.setdefault(gift if gift in alike else alike[0], []).append(gift)
        return added

    def _faction_of(self, role: str) -> str:
        """Of the row's `unit`, or of its `line`."""
        return f"{spelt(self.army.derived(f'{role}s'))}[{self.own(role)}].faction"

    def _cautions(self) -> Iterator[Caution]:
        army, unit, models = self.army, self.own("unit"), self.own("models")
        for role, sign, label in (("min_size", "<", "too small"), ("max_size", ">", "too large")):
            if army.units[role]:
                end = f"{unit}.{spelt(army.units[role])}"
                yield self.caution(f"{end} != None and {models} {sign} {end}", label, unit=unit, size=models, end=end)
        if army.lines["choices"]:
            choices = f"{self.own('line')}.{spelt(army.lines['choices'])}"
            yield self.caution(
                f"{unit} not in {choices}", "not in line", unit=unit, line=self.own("line"), choices=choices
            )
        for role in (role for role, part in (("unit", army.units), ("line", army.lines)) if part["faction"]):
            yield from [self._of_faction(role)] if army.factions else []
        if army.options:
            yield from self._of_options(unit, self.own("options"))

    def _of_faction(self, role: str) -> Caution:
        own, chosen = self._faction_of(role), spelt(self.army.derived("faction"))
        when = f"{own} != None and {chosen} != None and {own} != {chosen}"
        return self.caution(when, "other faction", name=self.own(role), own=own, chosen=chosen)

    def _of_options(self, unit: str, options: str) -> Iterator[Caution]:
        army = self.army

        def about(test: str, label: str, item: str = "option", also: str = "", **more: str) -> Caution:
            when = f"any({test} for option in {options}){also}"
            return self.caution(when, label, unit=unit, options=f"[{item} for option in {options} if {test}]", **more)

        offered = f"{spelt(army.derived('units'))}[{unit}].offered"
        yield about(f"option not in {offered}", "not offered", also=f" and len({offered}) > 0", offered=offered)
        yield about(f"option not in {offered}", "none offered", also=f" and len({offered}) == 0")
        if army.groups_of:
            group, others = (f"{spelt(army.derived('options'))}[{its}].group" for its in ("option", "other"))
            clashes = f"{group} != None and count(other for other in {options} if {others} == {group}) > 1"
            yield about(clashes, "one of a group", f'f"{{option.name}} ({{{group}_name}})"')
        most = self.read("option", army.options, "max", "1")
        yield about(f"times({options}, option) > {most}", "too often", f'f"{{option.name}} (max. {{{most}}})"')

    @cached_property
    def _offers(self) -> Mapping[RowRef, tuple[RowRef, ...]] | None:
        """Each unit's options. None if a formula tells who takes them."""
        army, takers = self.army, self.column(self.army.options, "taken_by")
        if takers and takers.formula:
            return None
        units, options = (_rows_of(self.rules.tables[its.table]) for its in (army.units, army.options))
        if not takers:
            return dict.fromkeys(units, options)
        offers: dict[RowRef, dict[RowRef, None]] = {unit: {} for unit in units}
        for option in options:
            for unit in named if isinstance(named := self.cell(army.options, "taken_by", option.index), tuple) else ():
                offers[unit][option] = None
        return {unit: tuple(its) for unit, its in offers.items()}

    def _of_units(self) -> Table:
        army, columns = self.army, dict[Field, Mapping[RowRef, Value]]()
        if army.factions:
            columns[self.typed("faction", row_of(army.factions))] = army.factions_of
        type_: Type = list_of(row_of(army.options.table))
        if army.options and (offers := self._offers) is not None:
            columns[self.typed("offered", type_)] = offers
        elif army.options:
            offered = (
                f"[option for option in {spelt(army.options.table)} if row in option.{spelt(army.options['taken_by'])}]"
            )
            columns[self.computed("offered", type_, offered)] = {}
        return self._beside(army.units, "units", columns)

    def _beside(self, part: Part, what: str, columns: _Columns) -> Table:
        """A table with a row for each of the part's."""
        source, name = self.rules.tables[part.table], self.army.derived(what)
        rows = tuple(
            Row(
                {its.name: Cell(cells.get(row), typed.place) for its, cells in columns.items() if its.is_given},
                typed.place,
            )
            for row, typed in zip(_rows_of(source), source.rows, strict=True)
        )
        keys = source.keys and Keys(name, source.keys.keys, source.keys.names, source.keys.source_names)
        fields = MappingProxyType({its.name: its for its in columns})
        return Table(name, name, self.army.place, fields, rows, None, keys, part.table)


def carried_name(column: str, entries: Table) -> str:
    """Of the army's column that holds a unit's list with what its options add. Its own name may be taken."""
    return f"all_{column}" if column in entries.columns else column


def _rows_of(table: Table) -> tuple[RowRef, ...]:
    return tuple(RowRef(table.name, index) for index in range(len(table.rows)))


def _with_counts_added(row: Row, column: str) -> Row:
    """`Pistol, Pistol` is `2x Pistol`."""
    cell = row.cells[column]
    if not isinstance(cell.value, tuple) or len(set(cell.value)) == len(cell.value):
        return row
    return replace(row, cells={**row.cells, column: replace(cell, value=joined([cell.value]))})
