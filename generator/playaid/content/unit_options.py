"""A unit's options, as its profile prints them: what each costs and gives, and which exclude each other."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from playaid.base.spelling import containing
from playaid.content.model import Column, Line, Part, PrintedTable, Tag, plain
from playaid.content.typography import capitalised
from playaid.content.unit_blocks import Parts, UnitBlocks
from playaid.formula.types import NUMBER, Kind, RowRef
from playaid.rules.armies.muster import Muster

_MOST_IN_A_TABLE = 12  # more are run together, a paragraph to a group
_BRIEF_EFFECT = 100  # letters: in such a paragraph, a longer text is left to the table of options and the roster
_SHORT_NAME = 24  # letters that stay on one line


class Options:
    def __init__(self, blocks: UnitBlocks, muster: Muster) -> None:
        self._blocks, self._muster, self._evaluation = blocks, muster, muster.evaluation
        self._others = muster.option_effects()

    def gifts(self, option: RowRef) -> list[RowRef]:
        cells = (self._evaluation.member(option, name) for name in self._muster.army.gives)
        return [row for cell in cells for row in cell or ()]

    def effects(self, option: RowRef) -> Parts:
        """What its other columns say: a sentence as it is, and a figure after its label."""
        blocks, said = self._blocks, []
        for name in self._others:
            label = blocks.words(blocks.label_of(option.table, name))
            if not (cell := blocks.with_unit(option, name)):
                continue
            if (kind := blocks.type_of(option.table, name).kind) is Kind.BOOLEAN:
                said.append(label)
            elif kind in (Kind.PROSE, Kind.TEXT) and not blocks.is_figure(option, name):
                said.append(cell)
            else:
                said.append(blocks.joined([label, cell], blocks.labels["colon"] if kind is Kind.LIST else "\u00a0"))
        return blocks.joined(said, blocks.semicolon)

    def printed(self, offered: Sequence[RowRef]) -> Iterator[Part]:
        blocks, army = self._blocks, self._muster.army
        groups: dict[int | None, list[RowRef]] = {}
        for option in offered:
            groups.setdefault(army.groups_of.get(option), []).append(option)
        free = [its for group, some in groups.items() if group is None or len(some) == 1 for its in some]
        sets = [("", free)] * bool(free)
        sets += [(self.choice(some), some) for group, some in groups.items() if group is not None and len(some) > 1]
        unit = blocks.unit_of_points(army.units.table, army.units["cost"])
        title = blocks.words(self._evaluation.rules.tables[army.options.table].title)
        columns = [Column(title)]
        if len(offered) > _MOST_IN_A_TABLE:
            aside = blocks.words(f" ({unit})") if army.options["cost"] else ()
            yield Tag("p", (*title, Tag("span", aside, "unit")), "profile-subhead")
            yield from (self._run_together(*its) for its in sets)
        elif offered:
            columns += [Column(blocks.words(capitalised(unit)), "right")] * bool(army.options["cost"])
            lines: list[Line] = []
            for heading, some in sets:
                lines += [Line((blocks.words(heading),), is_group=True)] * bool(heading)
                lines += (Line((self._described(its), self._price(its))[: len(columns)]) for its in some)
            yield PrintedTable((), tuple(columns), tuple(lines), role="options")

    def _run_together(self, heading: str, options: Sequence[RowRef]) -> Tag:
        blocks = self._blocks
        items = (blocks.joined([self._described(its, is_brief=True), self._price(its)], "\u00a0") for its in options)
        return blocks.entry(heading or blocks.labels["any of"], blocks.joined(items, "\u00a0· "))

    def choice(self, group: Sequence[RowRef]) -> str:
        options = self._muster.army.options
        column = self._evaluation.rules.tables[options.table].columns[options["group"]]
        value = self._evaluation.member(group[0], column.name)
        name = self._evaluation.write(value, self._blocks.type_of(options.table, column.name))
        is_named = not column.hidden and len(name) > 1 and not name.isdigit()
        return self._blocks.said("one of group", group=name) if is_named else self._blocks.labels["one of"]

    def about(self, option: RowRef, *, is_brief: bool = False) -> Parts:
        """What it gives and does, as far as its name does not say."""
        blocks, name = self._blocks, self._evaluation.name_of(option)
        told = [
            its for its in self.gifts(option) if not (its.is_plain and _repeats(self._evaluation.name_of(its), name))
        ]
        gifts, effects = self._evaluation.listed(told), self.effects(option)
        effects = () if is_brief and len(plain(effects)) > _BRIEF_EFFECT else effects
        return blocks.joined([blocks.words(gifts), effects], blocks.semicolon)

    def _described(self, option: RowRef, *, is_brief: bool = False) -> Parts:
        blocks, name, most = self._blocks, self._evaluation.name_of(option), self._muster.offer(option).most
        about = self.about(option, is_brief=is_brief)
        name = name.replace(" ", "\u00a0") if is_brief and len(name) <= _SHORT_NAME and "-" not in name else name
        if most > 1:
            name += f" ({blocks.said('up to', number=self._evaluation.write(most, NUMBER))})"
        if is_brief and about:
            return (*blocks.words(f"{name} ("), *about, *blocks.words(")"))
        return blocks.joined([blocks.words(name), about], blocks.labels["colon"])

    def _price(self, option: RowRef) -> Parts:
        blocks, offer, column = self._blocks, self._muster.offer(option), self._muster.army.options["cost"]
        if not column:
            return ()
        if not offer.cost:
            return (Tag("span", blocks.words(blocks.labels["free"]), "faint"),)
        cost = blocks.words(self._evaluation.write(offer.cost, replace(NUMBER, style="signed")))
        price = Tag("strong", blocks.marked(option, column, cost))
        each = blocks.each_of(self._muster).replace(" ", "\u00a0")
        return (price, *blocks.words(f"\u00a0{each}")) if offer.is_per_model else (price,)


def _repeats(gift: str, option: str) -> bool:
    """`Heavy armour (knights)` need not say that it gives `Heavy armour`."""
    return bool(containing(gift.partition("(")[0], [option]))
