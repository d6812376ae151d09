"""`profiles(units)`: a block for each unit, as in an army book."""

import posixpath
import re
from collections import Counter
from collections.abc import Hashable, Iterator, Sequence
from dataclasses import replace
from functools import cached_property

from playaid.base.diagnostics import Place
from playaid.content.lines import Lines
from playaid.content.model import Figure, Part, Tag, plain, texts_of
from playaid.content.unit_blocks import Parts, UnitBlocks, size_of
from playaid.content.unit_options import Options
from playaid.content.used_rules import has_wording, lists_of
from playaid.formula.tree import Member, Tabulation, walk
from playaid.formula.types import Kind, RowRef, View, weigh
from playaid.rules.armies.muster import musters_of
from playaid.rules.army_lists import ROLES_IN_FRENCH
from playaid.rules.descriptions import described_by, wording_of
from playaid.rules.evaluation import Evaluation
from playaid.rules.model import Document
from playaid.rules.prose import Insert, Picture, pieces_in

FLAVOUR = ("flavour", "flavor", "flavour_text", "flavor_text", "description", "background", "lore", "ambiance")

_PICTURES = ("picture", "image", "illustration", "portrait")
_PICTURE_FILE = re.compile(r"(?i).+\.(png|jpe?g|gif|webp|svg)")
_PRICES = ("points", "price", "prix")  # the head takes one of these, if there is no cost of a model
_ROLES = ("cost", "min_size", "max_size", "faction", "category")
_BRIEF_RULE = 160  # letters: a longer one that several units share is left to the glossary
_MOST_OPTIONAL = 12  # weapons, whose figures follow those of the unit's own
_PANORAMA = 1.5  # so much wider than tall, a picture takes the block's width


class Profiles:
    def __init__(self, lines: Lines, node: Tabulation, place: Place) -> None:
        self._blocks, self._node, self._evaluation = UnitBlocks(lines, place), node, lines.evaluation
        self._table = table = self._evaluation.rules.tables[node.rows.item.type.of]
        self._musters = musters_of(self._evaluation, table.name)
        self._muster = next(iter(self._musters), None)
        offering = (its for its in self._musters if its.army.options and node.has_options)
        self._options = [(its, Options(self._blocks, its)) for its in offering]
        shown = [name for name in node.shown if name in table.columns]
        roles = self._muster.army.units.roles if self._muster else self._usual_roles()
        self._roles = {role: name for role, name in roles.items() if name in shown}
        if price := "cost" not in self._roles and next((its for its in _PRICES if its in shown), ""):
            is_number = self._blocks.type_of(table.name, price).kind is Kind.NUMBER
            self._roles["total" if is_number else "price in words"] = price
        picture = picture_column(self._evaluation, table.name)
        self._has_picture = not node.are_columns_chosen or picture in shown
        unsaid = {"name", "id", table.key, picture, *self._roles.values()}
        unsaid |= {node.group.symbol.name} if isinstance(node.group, Member) else set()
        meant = shown if node.are_columns_chosen else described_by(self._evaluation, table.name)
        self._columns = [name for name in meant if name not in unsaid]

    def of(self, view: View) -> Iterator[Part]:
        role = "profile page-wide" if view.wide else "profile"
        if self._node.has_title and view.title and view.rows:
            yield Tag("p", self._blocks.words(view.title), "profile-group")
        for at, (row, group) in enumerate((its.row, its.group) for its in view.rows):
            if group and (at == 0 or group != view.rows[at - 1].group):
                name = self._blocks.lines.cell(*group, self._blocks.place)
                yield Tag("p", name or self._blocks.words(self._blocks.labels["others"]), "profile-group")
            assert row
            block = Tag("div", (self._head(row), *self._body(row)), role)
            weigh(tuple(its.text for its in texts_of([block])))  # every unit may print every option and rule
            yield block

    def _usual_roles(self) -> dict[str, str]:
        """Without an army list, the columns are known by their names."""
        named = {role: (role, ROLES_IN_FRENCH.get(role)) for role in _ROLES}
        found = {role: name for role, names in named.items() for name in names if name and name in self._table.columns}
        is_number = {name: self._blocks.type_of(self._table.name, name).kind is Kind.NUMBER for name in found.values()}
        return {role: name for role, name in found.items() if is_number[name] or role in ("faction", "category")}

    def _head(self, unit: RowRef) -> Tag:
        blocks, roles, group = self._blocks, self._roles, self._node.group
        grouped_by = group.symbol.name if isinstance(group, Member) else ""
        named = [roles.get("faction") if self._has_factions else None, roles.get("category")]
        facts = [blocks.cell(unit, name) for name in named if name and name != grouped_by]
        price = blocks.cell(unit, roles["price in words"]) if "price in words" in roles else ()
        return blocks.head(blocks.name(unit), self._cost(unit), [*facts, self._size(unit), price])

    @cached_property
    def _has_factions(self) -> bool:
        rows, name = self._evaluation.rows(self._table.name), self._roles.get("faction")
        return bool(name) and len({self._evaluation.member(row, str(name)) for row in rows}) > 1

    def _cost(self, unit: RowRef) -> Parts:
        blocks, name = self._blocks, self._roles.get("cost") or self._roles.get("total")
        if not name or (cost := self._evaluation.member(unit, name)) is None:
            return ()
        parts = blocks.marked(unit, name, blocks.words(blocks.amount(cost, blocks.unit_of_points(unit.table, name))))
        is_several = self._muster and self._muster.sizes(unit) != (1, 1)
        has_sizes = self._muster and self._muster.army.has_sizes
        each = Tag("span", blocks.words(f" {blocks.each_of(self._muster)}"), "unit")
        return (*parts, each) if is_several and has_sizes and "cost" in self._roles else parts

    def _size(self, unit: RowRef) -> Parts:
        names = [self._roles.get(role) for role in ("min_size", "max_size")]
        least, most = (self._evaluation.member(unit, name) if name else None for name in names)
        if least is None and most is None:
            return ()
        parts = self._blocks.words(size_of(self._evaluation, self._muster, 1 if least is None else least, most))
        for name in filter(None, names):
            parts = self._blocks.marked(unit, name, parts)
        return parts

    def _body(self, unit: RowRef) -> Iterator[Part]:
        blocks, table = self._blocks, unit.table
        statistics = [name for name in self._columns if blocks.is_figure(unit, name) and name not in FLAVOUR]
        lists = {name: its for name in self._columns if (its := blocks.type_of(table, name).table) and its != table}
        offers = self._offers(unit)
        gifts = [gift for options, offered in offers for option in offered for gift in options.gifts(option)]
        held: dict[str, list[RowRef]] = {its: [] for its in lists.values()} | {its.table: [] for its in gifts}
        texts: list[Part] = []
        for name in (its for its in self._columns if its not in statistics and its not in FLAVOUR):
            rows = (self._evaluation.member(unit, name) or ()) if name in lists else ()
            if blocks.is_equipment(lists.get(name)):
                held[lists[name]] += rows
                texts += (blocks.rule(its) for its in rows if self._is_in_full(its))
            else:
                texts += self._rules(unit, name, rows) if rows else blocks.notes(unit, [name])
        said = (blocks.cell(unit, name) for name in self._columns if name in FLAVOUR)
        flavour: list[Part] = [Tag("p", words, "flavour") for words in said if words]
        figure = self._picture(unit)
        if figure and figure.is_at_side and (flavour or texts):
            yield Tag("div", (figure, *flavour, *texts), "beside")
            texts = []
        else:
            yield from [replace(figure, placing="", share=max(figure.share, 0.5)), *flavour] if figure else flavour
        yield from blocks.statistics([(unit, name) for name in statistics])
        for name, rows in held.items():
            optional = [RowRef(name, its.index, rating=its.rating) for its in dict.fromkeys(gifts) if its.table == name]
            optional = [its for its in optional if its not in rows]
            if blocks.is_equipment(name) and name != table:
                yield from blocks.equipment(rows, optional if len(optional) <= _MOST_OPTIONAL else ())
        yield from texts
        for options, offered in offers:
            yield from options.printed(offered)

    def _offers(self, unit: RowRef) -> list[tuple[Options, Sequence[RowRef]]]:
        """Several army lists may offer it the same options."""
        offers: dict[Sequence[RowRef], Options] = {}
        for muster, options in self._options:
            offers.setdefault(muster.offered(unit), options)
        return [(options, offered) for offered, options in offers.items()]

    def _rules(self, unit: RowRef, column: str, rows: Sequence[RowRef]) -> Iterator[Tag]:
        blocks = self._blocks
        if named := [its for its in rows if not self._is_in_full(its)]:
            names = blocks.marked(unit, column, blocks.words(self._evaluation.listed(named)))
            yield blocks.entry(blocks.label_of(unit.table, column), names)
        for rule in (blocks.rule(its) for its in rows if its not in named):
            yield replace(rule, children=(*blocks.marked(unit, column, rule.children[:1]), *rule.children[1:]))

    def _is_in_full(self, row: RowRef) -> bool:
        if self._node.rules == "names" or not has_wording(self._evaluation, row):
            return False
        text = self._blocks.cell(row, wording_of(self._evaluation, row.table))
        is_in_glossary = self._evaluation.rules.tables[row.table].terms and self._users[row] > 1
        return self._node.rules == "full" or not is_in_glossary or len(plain(text)) <= _BRIEF_RULE

    @cached_property
    def _users(self) -> Counter[RowRef]:
        units = self._evaluation.rows(self._table.name)
        return Counter(row for unit in units for listed in lists_of(self._evaluation, unit).values() for row in listed)

    def _picture(self, unit: RowRef) -> Figure | None:
        if not (self._has_picture and (picture := self._evaluation.rules.named_pictures.get(unit))):
            return None
        figure = self._blocks.lines.figure(picture, None, is_inline=False)
        if figure.image and figure.image.width >= _PANORAMA * figure.image.height:
            return replace(figure, share=1)
        return replace(figure, share=0.38, placing="right")


def picture_column(evaluation: Evaluation, table: str) -> str:
    """Known by its name, if it holds the paths of pictures."""
    names = (name for name in _PICTURES if name in evaluation.rules.tables[table].columns)
    return next(
        (its for its in names if any(map(_PICTURE_FILE.fullmatch, _texts(evaluation, table, its).values()))), ""
    )


def pictures_in_profiles(evaluation: Evaluation, document: Document) -> dict[Hashable, Picture]:
    """By row, for `RuleSet.named_pictures`."""
    pieces = (piece for section in evaluation.rules.sections(document) for piece in pieces_in(section.body))
    nodes = (evaluation.program.try_compile(its.formula) for its in pieces if isinstance(its, Insert) and its.alone)
    views = (its for node in nodes if node and node.type.kind is Kind.VIEW for its in walk(node))
    names = {its.rows.item.type.of for its in views if isinstance(its, Tabulation) and its.form == "profiles"}
    found: dict[Hashable, Picture] = {}
    for table in sorted(names):
        column = picture_column(evaluation, table)
        for row, path in _texts(evaluation, table, column).items() if column else ():
            place = evaluation.rules.tables[table].rows[row.index].place
            found[row] = Picture(posixpath.normpath(path.replace("\\", "/")), (), place)
    return found


def _texts(evaluation: Evaluation, table: str, column: str) -> dict[RowRef, str]:
    cells = {
        row: evaluation.member(row, column) for row in evaluation.rows(table) if evaluation.is_computed(row, column)
    }
    return {row: text for row, text in cells.items() if text and isinstance(text, str)}
